//! Blocks, consensus, balances and fees.

use frame_support::{
    derive_impl,
    dispatch::DispatchClass,
    parameter_types,
    traits::{ConstBool, ConstU8, ConstU16, ConstU32, ConstU64, ConstU128, VariantCountOf},
    weights::{
        ConstantMultiplier, IdentityFee, Weight,
        constants::{ParityDbWeight, WEIGHT_REF_TIME_PER_SECOND},
    },
};
use frame_system::{
    WeightInfo,
    limits::{BlockLength, BlockWeights},
};
use pallet_transaction_payment::{ConstFeeMultiplier, FungibleAdapter, Multiplier};
use sp_runtime::Perbill;
use sp_version::RuntimeVersion;

use crate::{
    weights::{BlockExecutionWeight, ExtrinsicBaseWeight},
    *,
};

const SLOT_MILLISECONDS: u64 = 6_000;
/// A third of a slot, of which ordinary calls get 1.5 s. No relay chain limits the proof size.
const BLOCK_WEIGHT: Weight = Weight::from_parts(2 * WEIGHT_REF_TIME_PER_SECOND, u64::MAX);
const NORMAL_SHARE: Perbill = Perbill::from_percent(75);
const BLOCK_BYTES: u32 = 5 << 20;

type MaxAuthorities = ConstU32<32>;

/// What the runtime spends on an extrinsic's bytes: copying them, and hashing them for its
/// signature and for the block's roots. `pairlane-benchmarks weights` checks it.
pub fn bytes_weight(bytes: u32) -> Weight {
    const AS_MANY_HASHINGS: u64 = 4;
    let hashing = weights::frame_system::Weights::remark_with_event;
    hashing(bytes).saturating_sub(hashing(0)).saturating_mul(AS_MANY_HASHINGS)
}

/// No call's weight covers its bytes, so each block is charged for as many as it can hold. The node
/// gets as long again to store them, which `pairlane-benchmarks blocks` checks.
fn base_block() -> Weight {
    BlockExecutionWeight::get().saturating_add(bytes_weight(BLOCK_BYTES).saturating_mul(2))
}

parameter_types! {
    pub const Version: RuntimeVersion = VERSION;
    pub const FeeMultiplier: Multiplier = Multiplier::from_u32(1);
    pub Weights: BlockWeights = BlockWeights::builder()
        .base_block(base_block())
        .for_class(DispatchClass::all(), |class| class.base_extrinsic = ExtrinsicBaseWeight::get())
        .for_class(DispatchClass::Normal, |class| class.max_total = Some(NORMAL_SHARE * BLOCK_WEIGHT))
        .for_class(DispatchClass::Operational, |class| {
            class.max_total = Some(BLOCK_WEIGHT);
            class.reserved = Some(BLOCK_WEIGHT - NORMAL_SHARE * BLOCK_WEIGHT);
        })
        .avg_block_initialization(Perbill::from_percent(10))
        .build_or_panic();
    pub Length: BlockLength = BlockLength::builder()
        .max_length(BLOCK_BYTES)
        .modify_max_length_for_class(DispatchClass::Normal, |most| {
            *most = NORMAL_SHARE * BLOCK_BYTES
        })
        .build();
}

#[derive_impl(frame_system::config_preludes::SolochainDefaultConfig)]
impl frame_system::Config for Runtime {
    type Block = Block;
    type Version = Version;
    type BlockWeights = Weights;
    type BlockLength = Length;
    type BlockHashCount = ConstU32<4096>;
    type DbWeight = ParityDbWeight;
    type AccountData = pallet_balances::AccountData<Balance>;
    type SS58Prefix = ConstU16<SS58_PREFIX>;
    type SystemWeightInfo = weights::frame_system::Weights;
    type ExtensionsWeightInfo = weights::Extensions;
}

impl pallet_timestamp::Config for Runtime {
    type Moment = u64;
    type OnTimestampSet = Aura;
    type MinimumPeriod = ConstU64<{ SLOT_MILLISECONDS / 2 }>;
    type WeightInfo = weights::pallet_timestamp::Weights;
}

impl pallet_aura::Config for Runtime {
    type AuthorityId = sp_consensus_aura::sr25519::AuthorityId;
    type MaxAuthorities = MaxAuthorities;
    type DisabledValidators = ();
    type AllowMultipleBlocksPerSlot = ConstBool<false>;
    type SlotDuration = ConstU64<SLOT_MILLISECONDS>;
}

/// The validators are fixed at genesis and have no stake, so equivocation is not reported.
impl pallet_grandpa::Config for Runtime {
    type RuntimeEvent = RuntimeEvent;
    type WeightInfo = ();
    type MaxAuthorities = MaxAuthorities;
    type MaxNominators = ConstU32<0>;
    type MaxSetIdSessionEntries = ConstU64<0>;
    type KeyOwnerProof = sp_core::Void;
    type EquivocationReportSystem = ();
}

impl pallet_balances::Config for Runtime {
    type RuntimeEvent = RuntimeEvent;
    type RuntimeHoldReason = RuntimeHoldReason;
    type RuntimeFreezeReason = RuntimeFreezeReason;
    type WeightInfo = weights::pallet_balances::Weights;
    type Balance = Balance;
    type DustRemoval = ();
    type ExistentialDeposit = ConstU128<{ UNIT / 1_000 }>;
    type AccountStore = System;
    type ReserveIdentifier = [u8; 8];
    type FreezeIdentifier = RuntimeFreezeReason;
    type MaxLocks = ConstU32<50>;
    type MaxReserves = ConstU32<0>;
    type MaxFreezes = VariantCountOf<RuntimeFreezeReason>;
    type DoneSlashHandler = ();
}

/// A second of weight costs one token, and so does a megabyte. Fees are burnt.
impl pallet_transaction_payment::Config for Runtime {
    type RuntimeEvent = RuntimeEvent;
    type OnChargeTransaction = FungibleAdapter<Balances, ()>;
    type WeightToFee = IdentityFee<Balance>;
    type LengthToFee = ConstantMultiplier<Balance, ConstU128<{ UNIT / 1_000_000 }>>;
    type FeeMultiplierUpdate = ConstFeeMultiplier<FeeMultiplier>;
    type OperationalFeeMultiplier = ConstU8<5>;
    type WeightInfo = weights::Extensions;
}

impl pallet_sudo::Config for Runtime {
    type RuntimeEvent = RuntimeEvent;
    type RuntimeCall = RuntimeCall;
    type WeightInfo = weights::pallet_sudo::Weights;
}
