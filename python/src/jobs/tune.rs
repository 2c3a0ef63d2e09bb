//! `stoker.tune`.

use std::path::PathBuf;

use pyo3::prelude::*;
use stoker_engine::classic::{CardId, Format};
use stoker_harness::choice;
use stoker_harness::play::MAX_GAMES;
use stoker_harness::tune::{MAX_SWAPS, Tuner};

use super::equipment::equipment;
use super::{Dict, run};
use crate::caller::Call;
use crate::errors::{bad_choice, invalid};
use crate::keywords::{Keywords, argument};
use crate::options::{self, format_for, load_each, one_or_many};

/// Tunes a deck.
#[pyfunction]
pub fn tune<'py>(deck: Bound<'py, PyAny>, keywords: Keywords<'py>) -> Dict<'py> {
    let against = keywords.raw("against");
    let (deck, opponents) = ([deck], one_or_many(against.as_ref())?);
    let choice = keywords.with_game(|options| options.format_choice())?;
    let format = format_for(&choice, &[&deck[..], &opponents].concat())?;
    let [deck] = load_each("deck", &deck, &format)?
        .try_into()
        .map_err(|_| invalid("deck is one deck, not all of them"))?;
    let field = match against {
        Some(_) => load_each("against", &opponents, &format)?,
        None => choice::archetypes(&format).map_err(bad_choice)?,
    };

    let mut tuner = Tuner::new(deck, field)
        .equipment(equipment(&keywords, &format)?)
        .seed(keywords.seed()?)
        .cutting(cards(&keywords, "cut", &format)?)
        .adding(cards(&keywords, "add", &format)?);
    if let Some(name) = keywords.get::<String>("agent")? {
        tuner = tuner.agent(options::agent(&name)?);
    }
    if let Some(swaps) = keywords.number("swaps", 1..=MAX_SWAPS as u64)? {
        tuner = tuner.swaps(swaps as usize);
    }
    tuner = keywords.number("games", 1..=MAX_GAMES)?.into_iter().fold(tuner, Tuner::games);
    tuner = keywords.get::<PathBuf>("out")?.into_iter().fold(tuner, Tuner::out);
    run(Call::new(), &keywords, |runner| tuner.run(runner))
}

fn cards(keywords: &Keywords<'_>, name: &str, format: &Format) -> PyResult<Vec<CardId>> {
    let given = keywords.raw(name);
    let items = one_or_many(given.as_ref())?;
    if given.is_some() && items.is_empty() {
        return Err(invalid(format!("{name} takes at least one card, or None for any")));
    }
    let find = |item| {
        let card = format.find(&argument::<String>(name, item)?);
        card.map_err(|why| invalid(format!("{name}: {why}")))
    };
    items.iter().map(find).collect()
}
