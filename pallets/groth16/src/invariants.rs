//! What must hold of the configuration, and of the stored state.

use frame_support::traits::Get;
use pairlane_groth16::{MAX_COMMITMENTS, MAX_INPUTS, PreparedKey};
use pairlane_weights::assert_fits_block;

use crate::{Config, MAX_BATCH, Pallet, Shape};

impl<T: Config> Pallet<T> {
    /// Panics unless the limits are ones that the verifier takes, and the largest calls fit a block.
    pub(crate) fn assert_limits_fit() {
        let max = Self::max_shape();
        let batch_inputs = T::MaxBatchInputs::get();
        assert!(
            max.fits(Shape { inputs: MAX_INPUTS, commitments: MAX_COMMITMENTS }),
            "MaxInputs can be at most {MAX_INPUTS}, and MaxCommitments {MAX_COMMITMENTS}"
        );
        let batch = T::MaxBatch::get();
        assert!((2..=MAX_BATCH).contains(&batch), "MaxBatch must be from 2 to {MAX_BATCH}");
        assert!(batch_inputs >= max.inputs, "MaxBatchInputs must be at least MaxInputs");

        let key_bytes = PreparedKey::max_bytes(max) as usize;
        let proof_bytes = 256 + 48 * max.commitments as usize;
        let batch_bytes = 32 * batch_inputs as usize + proof_bytes * batch as usize;
        assert_fits_block::<T>("register_key", Self::get_register_weight(max), key_bytes);
        assert_fits_block::<T>("unregister_key", Self::get_unregister_weight(), 32);
        assert_fits_block::<T>("verify_batch", Self::batch_weight(max, batch), batch_bytes);
    }

    /// Checks that records, keys, deposits and pins agree.
    #[cfg(any(test, feature = "try-runtime"))]
    pub(crate) fn check_state() -> sp_runtime::DispatchResult {
        use frame_support::ensure;

        use crate::{Deposits, Keys, Pins, PreparedKeys, RevokedKeys};

        for (hash, info) in Keys::<T>::iter().chain(RevokedKeys::<T>::iter()) {
            ensure!(info.holders > 0 || info.pins > 0, "a key has no holder and no pin");
            let deposits = Deposits::<T>::iter_prefix(hash).count();
            ensure!(deposits == info.holders as usize, "a key's holders and deposits differ");
            ensure!(
                Self::count_owned_pins(&hash) <= info.pins,
                "a key's owners have too many pins"
            );
        }
        for (hash, info) in Keys::<T>::iter() {
            ensure!(!RevokedKeys::<T>::contains_key(hash), "a revoked key is registered");
            ensure!(PreparedKeys::<T>::contains_key(hash), "a record has no key");
            // A key over the limits may exceed its storage bound, and is never read.
            if info.shape.fits(Self::max_shape()) {
                let bytes = PreparedKeys::<T>::get(hash).unwrap_or_default();
                let key =
                    PreparedKey::from_trusted_bytes(&bytes).map_err(|_| "a key is damaged")?;
                ensure!(
                    key.hash() == hash && key.shape() == info.shape,
                    "a key and its record differ"
                );
            }
        }
        ensure!(PreparedKeys::<T>::iter_keys().all(Keys::<T>::contains_key), "a key has no record");
        let mut hashes =
            Deposits::<T>::iter_keys().map(|(hash, _)| hash).chain(Pins::<T>::iter_keys());
        ensure!(
            hashes.all(|hash| Self::get_record(&hash).is_some()),
            "a deposit or pin has no key"
        );
        Ok(())
    }
}
