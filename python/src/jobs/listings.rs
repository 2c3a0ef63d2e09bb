//! `stoker.cards` and `stoker.decks`.

use pyo3::prelude::*;
use stoker_engine::classic::Format;
use stoker_harness::choice::{self, CardListing};

use super::Dict;
use crate::errors::bad_choice;
use crate::json::to_python;
use crate::keywords::Keywords;

fn format(keywords: &Keywords<'_>) -> PyResult<Format> {
    keywords.with_game(|options| options.format_choice()?.load().map_err(bad_choice))
}

/// Every card of a format.
#[pyfunction]
pub fn cards(keywords: Keywords<'_>) -> Dict<'_> {
    let format = format(&keywords)?;
    let cards: Vec<_> = format.cards().iter().map(|&it| CardListing::new(it, &format)).collect();
    to_python(keywords.py(), &cards)
}

/// Every built-in deck of a format.
#[pyfunction]
pub fn decks(keywords: Keywords<'_>) -> Dict<'_> {
    let decks = choice::built_in_decks(&format(&keywords)?).map_err(bad_choice)?;
    to_python(keywords.py(), &decks.iter().map(choice::deck_listing).collect::<Vec<_>>())
}

/// Whether a deck of this name is read from a file.
#[pyfunction]
pub fn is_deck_file(word: &str) -> bool {
    !word.eq_ignore_ascii_case("all") && choice::is_deck_file(word)
}
