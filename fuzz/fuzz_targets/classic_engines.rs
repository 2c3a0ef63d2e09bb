//! The fast engine against the reference, on a position and moves that the bytes spell out.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    stoker_fuzz::report(env!("CARGO_BIN_NAME"), stoker_search::classic::oracle::engines(data));
});
