//! The runtime of Pairlane's dev chain: accounts, fees, sudo, Aura and GRANDPA, and Pairlane's
//! pallets on its host functions.

#![cfg_attr(not(feature = "std"), no_std)]
#![allow(missing_docs, reason = "FRAME generates undocumented items")]

extern crate alloc;

mod apis;
#[cfg(feature = "runtime-benchmarks")]
mod benchmarks;
mod config;
pub mod genesis;
mod weights;

use alloc::{borrow::Cow, vec::Vec};

pub use apis::*;
pub use config::{Limits, WEIGHT_SET, bytes_weight};
use sp_runtime::{MultiAddress, MultiSignature, generic, traits::BlakeTwo256};
use sp_version::RuntimeVersion;

/// The runtime as Wasm.
#[cfg(feature = "std")]
pub mod wasm {
    include!(concat!(env!("OUT_DIR"), "/wasm_binary.rs"));
}

/// The runtime's version.
#[sp_version::runtime_version]
pub const VERSION: RuntimeVersion = RuntimeVersion {
    spec_name: Cow::Borrowed("pairlane"),
    impl_name: Cow::Borrowed("pairlane"),
    authoring_version: 1,
    spec_version: 4,
    impl_version: 1,
    apis: apis::RUNTIME_API_VERSIONS,
    transaction_version: 1,
    system_version: 1,
};

/// Decimal places of the token.
pub const DECIMALS: u32 = 12;
/// One whole token.
pub const UNIT: Balance = 10u128.pow(DECIMALS);
/// The SS58 prefix of addresses: the generic one.
pub const SS58_PREFIX: u16 = 42;

/// An account.
pub type AccountId = sp_runtime::AccountId32;
/// An amount of the token.
pub type Balance = u128;
/// An account's count of transactions.
pub type Nonce = u32;
/// A block's header.
pub type Header = generic::Header<u32, BlakeTwo256>;
/// A block.
pub type Block = generic::Block<Header, Extrinsic>;
/// A block as the node sees it, with extrinsics that it need not understand.
pub type OpaqueBlock = generic::Block<Header, sp_runtime::OpaqueExtrinsic>;
/// An extrinsic.
pub type Extrinsic = generic::UncheckedExtrinsic<
    MultiAddress<AccountId, ()>,
    RuntimeCall,
    MultiSignature,
    Extensions,
>;

/// Only the standard extensions, so that every client can sign without being taught.
pub type Extensions = (
    frame_system::CheckNonZeroSender<Runtime>,
    frame_system::CheckSpecVersion<Runtime>,
    frame_system::CheckTxVersion<Runtime>,
    frame_system::CheckGenesis<Runtime>,
    frame_system::CheckMortality<Runtime>,
    frame_system::CheckNonce<Runtime>,
    frame_system::CheckWeight<Runtime>,
    pallet_transaction_payment::ChargeTransactionPayment<Runtime>,
);

type Executive = frame_executive::Executive<
    Runtime,
    Block,
    frame_system::ChainContext<Runtime>,
    Runtime,
    AllPalletsWithSystem,
>;

frame_support::construct_runtime!(
    pub enum Runtime {
        System: frame_system = 0,
        Timestamp: pallet_timestamp = 1,
        Aura: pallet_aura = 2,
        Grandpa: pallet_grandpa = 3,
        Balances: pallet_balances = 4,
        TransactionPayment: pallet_transaction_payment = 5,
        Sudo: pallet_sudo = 6,

        Bls12381: pallet_bls12_381 = 10,
        Groth16: pallet_groth16 = 11,
        Accumulator: pallet_accumulator = 12,
        Signature: pallet_signature = 13,

        Voting: pallet_voting = 20,
        Allowlist: pallet_allowlist = 21,
    }
);

sp_runtime::impl_opaque_keys! {
    pub struct SessionKeys {
        pub aura: Aura,
        pub grandpa: Grandpa,
    }
}
