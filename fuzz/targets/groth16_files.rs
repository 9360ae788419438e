//! The readers of keys, proofs and inputs.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    pairlane_fuzz::files::groth16(data);
});
