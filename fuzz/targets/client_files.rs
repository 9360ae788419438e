//! The readers of witness files and hex files.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    pairlane_fuzz::files::client(data);
});
