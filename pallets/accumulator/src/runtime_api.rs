//! The free checks for clients.

use alloc::vec::Vec;

use codec::{Decode, Encode};
use scale_info::TypeInfo;
use sp_runtime::{DispatchError, DispatchResult};

use crate::{Absence, AccumulatorId, Commitment, Config, Element, Error, OpeningClaim, SetupId};

/// What a check of a witness found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, TypeInfo)]
pub enum Verdict {
    /// The witness holds.
    Valid,
    /// The witness is well formed, and false.
    False,
    /// The call would fail with this error, which the chain's metadata names.
    Refused(DispatchError),
}

impl Verdict {
    /// The verdict in a result of [`VerifyAccumulator`](crate::VerifyAccumulator).
    pub fn of<T: Config>(result: DispatchResult) -> Self {
        match result {
            Ok(()) => Self::Valid,
            Err(error) if error == Error::<T>::FalseProof.into() => Self::False,
            Err(error) => Self::Refused(error),
        }
    }
}

sp_api::decl_runtime_apis! {
    /// Checks witnesses with no transaction and no fee. `MaxSubset` bounds the work.
    pub trait AccumulatorApi {
        /// What the `verify_membership` call would find.
        fn check_membership(
            id: AccumulatorId,
            current: Commitment,
            elements: Vec<Element>,
            witness: Commitment,
        ) -> Verdict;

        /// What the `verify_non_membership` call would find.
        fn check_non_membership(
            id: AccumulatorId,
            current: Commitment,
            elements: Vec<Element>,
            witness: Absence,
        ) -> Verdict;

        /// What the `verify_opening` call would find.
        fn check_opening(setup: SetupId, claim: OpeningClaim) -> Verdict;
    }
}
