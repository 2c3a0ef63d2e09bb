//! The pack reader against the printer, and the cards that it accepts on both simulators.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    stoker_fuzz::report(env!("CARGO_BIN_NAME"), stoker_search::classic::oracle::packs(data));
});
