//! Every host function, on each arithmetic and on arkworks.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    pairlane_fuzz::host::agree(data);
});
