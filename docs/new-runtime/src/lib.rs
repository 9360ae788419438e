//! The least that a runtime needs to verify Groth16 proofs with Pairlane.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

use alloc::{borrow::Cow, vec::Vec};

use frame_support::{
    derive_impl, parameter_types,
    traits::{ConstU32, ConstU64, LinearStoragePrice, fungible::HoldConsideration},
};
use pallet_groth16::{Input, KeyHash, Proof, Verdict};
use sp_runtime::{AccountId32, MultiAddress, MultiSignature, generic, traits};
use sp_version::RuntimeVersion;
#[cfg(not(any(feature = "rfc163", feature = "wasm")))]
use {pairlane_host::Host as Backend, pallet_groth16::weights::host_portable::Weights};
#[cfg(feature = "rfc163")]
use {pairlane_host::Rfc163 as Backend, pallet_groth16::weights::rfc163::Weights};
#[cfg(feature = "wasm")]
use {pairlane_host::Wasm as Backend, pallet_groth16::weights::wasm::Weights};

#[cfg(feature = "std")]
include!(concat!(env!("OUT_DIR"), "/wasm_binary.rs"));

parameter_types! {
    pub const KeyHold: RuntimeHoldReason = RuntimeHoldReason::Groth16(pallet_groth16::HoldReason::Key);
}

impl pallet_groth16::Config for Runtime {
    type Backend = Backend;
    type WeightInfo = Weights<Self>;
    type Consideration = HoldConsideration<AccountId32, Balances, KeyHold, Price>;
    type MaxInputs = ConstU32<64>;
    type MaxCommitments = ConstU32<4>;
    type MaxBatch = ConstU32<16>;
    type MaxBatchInputs = ConstU32<1024>;
}

/// For each key, and for each of its bytes.
type Price = LinearStoragePrice<ConstU64<1_000_000>, ConstU64<100>, u64>;

frame_support::construct_runtime!(
    pub enum Runtime {
        System: frame_system,
        Balances: pallet_balances,
        Groth16: pallet_groth16,
    }
);

sp_api::impl_runtime_apis! {
    impl pallet_groth16::Groth16Api<Block> for Runtime {
        fn check(key_hash: KeyHash, proof: Proof, inputs: Vec<Input>) -> Verdict {
            Groth16::check(&key_hash, &proof, &inputs)
        }
    }

    impl sp_api::Core<Block> for Runtime {
        fn version() -> RuntimeVersion {
            VERSION
        }

        fn execute_block(block: <Block as traits::Block>::LazyBlock) {
            Executive::execute_block(block)
        }

        fn initialize_block(header: &Header) -> sp_runtime::ExtrinsicInclusionMode {
            Executive::initialize_block(header)
        }
    }
}

// The rest has nothing to do with Pairlane. A real chain has consensus, fees and more.

#[sp_version::runtime_version]
pub const VERSION: RuntimeVersion = RuntimeVersion {
    spec_name: Cow::Borrowed("new-runtime"),
    impl_name: Cow::Borrowed("new-runtime"),
    authoring_version: 1,
    spec_version: 1,
    impl_version: 1,
    apis: RUNTIME_API_VERSIONS,
    transaction_version: 1,
    system_version: 1,
};

type Header = generic::Header<u32, traits::BlakeTwo256>;
type Extensions = (frame_system::CheckNonce<Runtime>, frame_system::CheckWeight<Runtime>);
type Address = MultiAddress<AccountId32, ()>;
type Extrinsic = generic::UncheckedExtrinsic<Address, RuntimeCall, MultiSignature, Extensions>;
type Block = generic::Block<Header, Extrinsic>;
type Context = frame_system::ChainContext<Runtime>;
type Executive = frame_executive::Executive<Runtime, Block, Context, Runtime, AllPalletsWithSystem>;

#[derive_impl(frame_system::config_preludes::SolochainDefaultConfig)]
impl frame_system::Config for Runtime {
    type Block = Block;
    type AccountData = pallet_balances::AccountData<u64>;
}

#[derive_impl(pallet_balances::config_preludes::TestDefaultConfig)]
impl pallet_balances::Config for Runtime {
    type AccountStore = System;
}
