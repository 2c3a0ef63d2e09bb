//! Vector lanes against the scalar engine.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    stoker_fuzz::report(env!("CARGO_BIN_NAME"), stoker_search::basic::oracle::lanes(data));
});
