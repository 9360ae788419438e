//! Commitments and witnesses, computed natively on Pairlane's engine.

mod bulk;
mod polynomial;
mod spectrum;

use std::{collections::HashSet, sync::OnceLock};

use pairlane_host::{Fr, G1};
use rayon::prelude::*;
pub use spectrum::ProverGroup;

use crate::{Bezout, Setup, SourceGroup, kzg::Opening, subset};

/// Why a commitment or a witness cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The setup has too few powers for this set or polynomial.
    #[error("{size} elements are too many for one set: the setup's limit is {limit}")]
    SetTooLarge {
        /// The number of elements, or the polynomial's degree.
        size: usize,
        /// The most that the setup allows.
        limit: usize,
    },
    /// The subset's element at this index is not in the set.
    #[error("the subset's element at index {0} is not in the set")]
    Absent(usize),
    /// The subset's element at this index is in the set.
    #[error("the subset's element at index {0} is in the set")]
    Present(usize),
    /// The verifier would refuse the statement.
    #[error(transparent)]
    Refused(#[from] subset::Error),
    /// The system refused to start the threads.
    #[error("cannot start the prover's threads: {0}")]
    Threads(String),
}

impl From<pairlane_host::Error> for Error {
    fn from(error: pairlane_host::Error) -> Self {
        Self::Refused(error.into())
    }
}

/// Told the share of a long job that has just been done. The shares add up to one.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// A set and a setup that holds it, with the accumulator in the group `A`.
pub struct Prover<'a, A: SourceGroup> {
    powers: &'a [A],
    other_powers: &'a [A::Other],
    elements: &'a [Fr],
    members: HashSet<Fr>,
    coefficients: OnceLock<Result<Vec<Fr>, Error>>,
}

impl<'a, A: SourceGroup> Prover<'a, A> {
    /// Checks that `elements` are distinct and fit the setup. There may be none.
    pub fn new(setup: &'a Setup, elements: &'a [Fr]) -> Result<Self, Error> {
        check_size(elements.len(), setup.max_set::<A>())?;
        let members: HashSet<Fr> = elements.iter().copied().collect();
        if members.len() != elements.len() {
            return Err(subset::Error::RepeatedElement.into());
        }
        let (powers, other_powers) = (setup.powers(), setup.powers());
        Ok(Self { powers, other_powers, elements, members, coefficients: OnceLock::new() })
    }

    /// The set's accumulator.
    pub fn commit(&self) -> Result<A, Error> {
        polynomial::commit(self.powers, self.coefficients()?)
    }

    /// One witness that all of `subset` is in the set. It is also the accumulator of the rest.
    pub fn prove_membership(&self, subset: &[Fr]) -> Result<A, Error> {
        subset::check_elements(subset, self.other_powers.len())?;
        polynomial::commit(self.powers, &self.rest(subset)?)
    }

    /// One witness that none of `subset` is in the set.
    pub fn prove_non_membership(&self, subset: &[Fr]) -> Result<Bezout<A>, Error> {
        subset::check_elements(subset, self.other_powers.len())?;
        self.check_absent(subset)?;
        let (a, b) = polynomial::bezout(self.coefficients()?, subset)?;
        let (a, b) =
            (polynomial::commit(self.other_powers, &a), polynomial::commit(self.powers, &b));
        Ok(Bezout { a: a?, b: b? })
    }

    /// The accumulator with `subset` added, and the witness that it was absent before.
    pub fn prove_addition(&self, subset: &[Fr]) -> Result<(A, Bezout<A>), Error> {
        let absence = self.prove_non_membership(subset)?;
        let union = [self.elements, subset].concat();
        check_size(union.len(), self.powers.len() - 1)?;
        Ok((polynomial::commit(self.powers, &polynomial::of(&union)?)?, absence))
    }

    /// A witness of its own for each of `members`, which may be the whole set, on every thread.
    /// For n elements that takes O(n log² n) group operations.
    pub fn prove_each_member(&self, members: &[Fr], progress: Progress) -> Result<Vec<A>, Error>
    where
        A: ProverGroup,
    {
        subset::check_elements(members, usize::MAX)?;
        let rest = self.rest(members)?;
        on_every_thread(|| bulk::witnesses(self.powers, &rest, members, progress))
    }

    /// A witness of its own for each of `strangers`, on every thread. Each takes one MSM over
    /// the set.
    pub fn prove_each_non_member(
        &self,
        strangers: &[Fr],
        progress: Progress,
    ) -> Result<Vec<Bezout<A>>, Error> {
        subset::check_elements(strangers, usize::MAX)?;
        self.check_absent(strangers)?;
        self.coefficients()?;
        let prove = |one| {
            self.prove_non_membership(one).inspect(|_| progress(1.0 / strangers.len() as f64))
        };
        on_every_thread(|| strangers.par_chunks(1).map(prove).collect())
    }

    fn coefficients(&self) -> Result<&[Fr], Error> {
        let coefficients = self.coefficients.get_or_init(|| polynomial::of(self.elements));
        coefficients.as_deref().map_err(Clone::clone)
    }

    /// The polynomial of the set without `subset`, all of which must be in it.
    fn rest(&self, subset: &[Fr]) -> Result<Vec<Fr>, Error> {
        if let Some(index) = subset.iter().position(|element| !self.members.contains(element)) {
            return Err(Error::Absent(index));
        }
        let taken: HashSet<&Fr> = subset.iter().collect();
        let rest: Vec<Fr> = self.elements.iter().filter(|e| !taken.contains(e)).copied().collect();
        polynomial::of(&rest)
    }

    fn check_absent(&self, subset: &[Fr]) -> Result<(), Error> {
        let present = subset.iter().position(|element| self.members.contains(element));
        present.map_or(Ok(()), |index| Err(Error::Present(index)))
    }
}

/// Commits to the polynomial with these coefficients, lowest first, and opens it at `point`.
pub fn open(setup: &Setup, coefficients: &[Fr], point: Fr) -> Result<Opening, Error> {
    let commitment = polynomial::commit::<G1>(setup.powers(), coefficients)?;
    let (quotient, value) = polynomial::divide(&polynomial::to_ark(coefficients), -point.to_ark());
    let proof = polynomial::commit(setup.powers(), &polynomial::from_ark(&quotient))?;
    Ok(Opening { commitment, point, value: Fr::from_ark(value), proof })
}

fn check_size(size: usize, limit: usize) -> Result<(), Error> {
    if size > limit { Err(Error::SetTooLarge { size, limit }) } else { Ok(()) }
}

/// Runs `job` on as many threads as the engine is set to use.
fn on_every_thread<T: Send>(job: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let threads = pairlane_host::settings::current().threads;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Threads(error.to_string()))?.install(job)
}
