//! The fast engine against the reference, on legal and illegal operations.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    stoker_fuzz::report(env!("CARGO_BIN_NAME"), stoker_search::basic::oracle::engines(data));
});
