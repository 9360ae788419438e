//! Pairlane's pallets.

use frame_support::{
    parameter_types,
    traits::{ConstU32, ConstU128, LinearStoragePrice, fungible::HoldConsideration},
};
use frame_system::EnsureRoot;

use super::backend::{Backend, LIMITS, weights};
use crate::*;

/// One token for each thing stored, and one for each ten kilobytes.
type Price = LinearStoragePrice<ConstU128<UNIT>, ConstU128<{ UNIT / 10_000 }>, Balance>;
/// The examples store a small record for each user, at a hundredth of a token plus its bytes.
type RecordPrice =
    LinearStoragePrice<ConstU128<{ UNIT / 100 }>, ConstU128<{ UNIT / 10_000 }>, Balance>;

parameter_types! {
    pub const KeyHold: RuntimeHoldReason = RuntimeHoldReason::Groth16(pallet_groth16::HoldReason::Key);
    pub const AccumulatorHold: RuntimeHoldReason =
        RuntimeHoldReason::Accumulator(pallet_accumulator::HoldReason::Accumulator);
    pub const VoteHold: RuntimeHoldReason = RuntimeHoldReason::Voting(pallet_voting::HoldReason::Vote);
    pub const AllowlistHold: RuntimeHoldReason =
        RuntimeHoldReason::Allowlist(pallet_allowlist::HoldReason::Record);
}

impl pallet_bls12_381::Config for Runtime {
    type Backend = Backend;
    type WeightInfo = weights::Bls12381;
    type MaxScalars = ConstU32<{ LIMITS.scalars }>;
    type MaxBinomials = ConstU32<{ LIMITS.scalars }>;
    type MaxPoints = ConstU32<{ LIMITS.points }>;
    type MaxPairs = ConstU32<{ LIMITS.pairs }>;
    type MaxMessage = ConstU32<{ LIMITS.message }>;
}

impl pallet_groth16::Config for Runtime {
    type Backend = Backend;
    type WeightInfo = weights::Groth16;
    type Consideration = HoldConsideration<AccountId, Balances, KeyHold, Price>;
    type MaxInputs = ConstU32<{ LIMITS.inputs }>;
    type MaxCommitments = ConstU32<4>;
    type MaxBatch = ConstU32<{ LIMITS.batch }>;
    type MaxBatchInputs = ConstU32<{ LIMITS.batch_inputs }>;
}

impl pallet_accumulator::Config for Runtime {
    type Backend = Backend;
    type WeightInfo = weights::Accumulator;
    type Consideration = HoldConsideration<AccountId, Balances, AccumulatorHold, Price>;
    type SetupOrigin = EnsureRoot<AccountId>;
    type MaxSubset = ConstU32<{ LIMITS.subset }>;
    type MaxUpload = ConstU32<{ LIMITS.upload }>;
}

impl pallet_signature::Config for Runtime {
    type Backend = Backend;
    type WeightInfo = weights::Signature;
    type MaxKeys = ConstU32<{ LIMITS.keys }>;
    type MaxMessages = ConstU32<{ LIMITS.messages }>;
    type MaxMessageBytes = ConstU32<1024>;
}

impl pallet_voting::Config for Runtime {
    type WeightInfo = weights::Voting;
    type Verifier = Groth16;
    type Consideration = HoldConsideration<AccountId, Balances, VoteHold, RecordPrice>;
    type AdminOrigin = EnsureRoot<AccountId>;
}

impl pallet_allowlist::Config for Runtime {
    type WeightInfo = weights::Allowlist;
    type Accumulators = Accumulator;
    type Consideration = HoldConsideration<AccountId, Balances, AllowlistHold, RecordPrice>;
}
