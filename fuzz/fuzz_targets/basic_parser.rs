//! The log readers: no panic, and printing and reading round-trip.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    stoker_fuzz::report(env!("CARGO_BIN_NAME"), stoker_search::basic::oracle::parser(data));
});
