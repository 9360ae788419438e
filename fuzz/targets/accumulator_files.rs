//! The readers of setups and sets.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    pairlane_fuzz::files::accumulator(data);
});
