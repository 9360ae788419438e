//! The weights of the SDK's pallets, of an empty block and of an empty extrinsic.

#[rustfmt::skip]
mod block_weights;
#[rustfmt::skip]
mod extrinsic_weights;
pub mod frame_system;
pub mod pallet_balances;
pub mod pallet_sudo;
pub mod pallet_timestamp;

pub use block_weights::BlockExecutionWeight;
pub use extrinsic_weights::ExtrinsicBaseWeight;
use frame_support::weights::{Weight, constants::ParityDbWeight};

/// The weights of the transaction extensions. [`ExtrinsicBaseWeight`] is measured with them all in
/// place, so only their use of the database is left to charge.
pub struct Extensions;

macro_rules! in_base_weight {
    ($($name:ident),+) => {
        $(fn $name() -> Weight {
            Weight::zero()
        })+
    };
}

impl ::frame_system::ExtensionsWeightInfo for Extensions {
    in_base_weight!(
        check_genesis,
        check_mortality_immortal_transaction,
        check_non_zero_sender,
        check_spec_version,
        check_tx_version,
        check_weight,
        weight_reclaim
    );

    /// The hash of the block in which the era began.
    fn check_mortality_mortal_transaction() -> Weight {
        ParityDbWeight::get().reads(1)
    }

    /// The signer's account, which the fee comes from too.
    fn check_nonce() -> Weight {
        ParityDbWeight::get().reads_writes(1, 1)
    }
}

impl pallet_transaction_payment::WeightInfo for Extensions {
    in_base_weight!(charge_transaction_payment);
}
