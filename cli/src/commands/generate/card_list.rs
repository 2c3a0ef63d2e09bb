//! `--cards FILE`: the cards that another simulator has.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::{MAX_CARD_LIST_BYTES, parse_card_list_in};
use stoker_search::classic::generate::Pool;

use crate::common::input::Input;
use crate::common::{notes, output};

/// A note names this many of the cards that are left out.
const NAMED: usize = 8;

/// The listed cards, or all. It says on standard error what it makes of a list.
pub fn pool(format: &Format, list: Option<&Path>, chance: bool) -> anyhow::Result<Pool> {
    let keep = |pool: &Pool| if chance { Ok(pool.clone()) } else { pool.without_chance() };
    let Some(path) = list else { return Ok(keep(&Pool::of(format))?) };
    let Input { name, reader } = Input::open(Some(path))?;
    let load = || {
        let mut bytes = Vec::new();
        reader.take(MAX_CARD_LIST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let cards = parse_card_list_in(format, &bytes)?;
        notes::show(&name, &cards.notes);
        let listed = Pool::new_in(format, &cards.value)?;
        anyhow::Ok((keep(&listed)?, listed))
    };
    let (pool, listed) = load().context(name)?;

    let classes: Vec<_> = pool.classes().iter().map(|class| class.name()).collect();
    output::note(format_args!("cards: {}; classes: {}", pool.cards().len(), classes.join(", ")));
    let random: Vec<_> =
        listed.cards().iter().filter(|card| !pool.cards().contains(card)).collect();
    if !random.is_empty() {
        let named: Vec<_> = random.iter().take(NAMED).map(|card| card.slug()).collect();
        let more = if random.len() > NAMED { ", …" } else { "" };
        let (count, named) = (random.len(), named.join(", "));
        output::note(format_args!("left out, as they can involve chance: {count} ({named}{more})"));
    }
    Ok(pool)
}
