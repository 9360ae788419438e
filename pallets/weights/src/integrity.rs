//! The check that a call fits a block as a signed extrinsic.

use frame_support::{dispatch::DispatchClass, traits::Get, weights::Weight};
use frame_system::{Config, ExtensionsWeightInfo};

/// An upper bound on an extrinsic's address, signature, extension data and length prefixes.
const ENVELOPE_BYTES: usize = 256;

/// For `integrity_test`: checks a normal call of this `weight`, with `length` bytes of arguments.
/// As `CheckWeight` does, it adds the extensions' weight, and the extrinsic's length as proof size.
///
/// # Panics
///
/// If the signed extrinsic exceeds the block's weight or length limit.
pub fn assert_fits_block<T: Config>(call: &str, weight: Weight, length: usize) {
    let extrinsic_length = length.saturating_add(ENVELOPE_BYTES);
    let limit = *T::BlockLength::get().max.get(DispatchClass::Normal);
    assert!(
        extrinsic_length <= limit as usize,
        "the largest {call} has {length} bytes, and {extrinsic_length} when signed: over {limit}"
    );

    let weight = weight
        .saturating_add(get_extension_weight::<T::ExtensionsWeightInfo>())
        .saturating_add_proof_size(extrinsic_length as u64);
    let block = T::BlockWeights::get();
    let limit = block.get(DispatchClass::Normal).max_extrinsic.unwrap_or(block.max_block);
    assert!(weight.all_lte(limit), "the largest {call} weighs {weight} when signed: over {limit}");
}

/// A pallet can name only `frame_system`'s extensions. Counting them twice allows for the others,
/// such as fee payment.
fn get_extension_weight<W: ExtensionsWeightInfo>() -> Weight {
    let weights = [
        W::check_genesis(),
        W::check_mortality_mortal_transaction().max(W::check_mortality_immortal_transaction()),
        W::check_non_zero_sender(),
        W::check_nonce(),
        W::check_spec_version(),
        W::check_tx_version(),
        W::check_weight(),
        W::weight_reclaim(),
    ];
    weights.into_iter().fold(Weight::zero(), Weight::saturating_add).saturating_mul(2)
}
