//! Deck codes and deck files against the forms in which a deck is written.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    stoker_fuzz::report(env!("CARGO_BIN_NAME"), stoker_search::classic::oracle::decks(data));
});
