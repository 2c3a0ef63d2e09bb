//! The log reader against the printer, and what it reads on both simulators.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    stoker_fuzz::report(env!("CARGO_BIN_NAME"), stoker_search::classic::oracle::parser(data));
});
