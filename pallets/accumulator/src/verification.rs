//! Checking a statement against a stored accumulator.

use alloc::vec::Vec;

use frame_support::{ensure, traits::Get};
use pairlane_accumulator::{Error as Refusal, SourceGroup, Subset};
use pairlane_host::{Fr, G1, G2, Group, Point};

use crate::{Absence, Commitment, Config, Element, Error, Pallet, Record};

/// What is claimed of some elements, with its witness.
#[derive(Clone, Copy)]
pub(crate) enum Statement<'a> {
    /// They are in the set, and the witness is the set without them.
    Members(&'a Commitment),
    /// None is in the set.
    Absent(&'a Absence),
    /// None is in the set, and the commitment is the set with them.
    Added(&'a Commitment, &'a Absence),
}

impl<AccountId> Record<AccountId> {
    pub(crate) fn verify<T: Config>(
        mut self,
        elements: &[Element],
        statement: Statement,
    ) -> Result<(), Error<T>> {
        self.advance(elements, statement)
    }

    /// Verifies, and moves this copy of the record to the set that the statement leads to.
    pub(crate) fn advance<T: Config>(
        &mut self,
        elements: &[Element],
        statement: Statement,
    ) -> Result<(), Error<T>> {
        match self.commitment.group() {
            Group::G1 => self.advance_in::<T, G1>(elements, statement),
            Group::G2 => self.advance_in::<T, G2>(elements, statement),
        }
    }

    fn advance_in<T: Config, A: SourceGroup>(
        &mut self,
        elements: &[Element],
        statement: Statement,
    ) -> Result<(), Error<T>> {
        let available = Pallet::<T>::ready_setup(self.setup)?.progress(A::Other::GROUP).total;
        let limit = T::MaxSubset::get().min(available.saturating_sub(1));
        ensure!(elements.len() <= limit as usize, Error::SubsetTooLarge);
        let elements = elements.iter().map(Fr::from_bytes).collect::<Result<Vec<_>, _>>()?;
        let powers = Pallet::<T>::powers(self.setup, 0..elements.len() as u32 + 1)?;
        let subset = Subset::<A>::commit::<T::Backend>(&powers, &elements)?;

        let current: A = self.point()?;
        let (holds, next) = match statement {
            Statement::Members(witness) => {
                let witness = witness.open::<T::Backend, A>()?;
                (subset.verify_membership::<T::Backend>(&current, &witness)?, witness)
            }
            Statement::Absent(absence) => {
                let absence = absence.open::<T::Backend, A>()?;
                (subset.verify_non_membership::<T::Backend>(&current, &absence)?, current)
            }
            Statement::Added(new, absence) => {
                let (new, absence) =
                    (new.open::<T::Backend, A>()?, absence.open::<T::Backend, A>()?);
                (subset.verify_addition::<T::Backend>(&current, &new, &absence)?, new)
            }
        };
        ensure!(holds, Error::FalseProof);
        self.set(next)
    }
}

impl<T> From<Refusal> for Error<T> {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::EmptySubset => Self::EmptySubset,
            Refusal::RepeatedElement => Self::RepeatedElement,
            Refusal::SubsetTooLarge { .. } => Self::SubsetTooLarge,
            Refusal::AccumulatorAtInfinity => Self::AccumulatorAtInfinity,
            Refusal::Backend(error) => error.into(),
        }
    }
}

impl<T> From<pairlane_host::Error> for Error<T> {
    fn from(error: pairlane_host::Error) -> Self {
        match error {
            pairlane_host::Error::InvalidScalar => Self::ScalarOutOfRange,
            pairlane_host::Error::InvalidPoint => Self::MalformedPoint,
            // The lengths of all lists are checked before they reach the backend.
            _ => Self::DamagedStorage,
        }
    }
}
