//! `--cards FILE`: the cards that another simulator has.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::{MAX_CARD_LIST_BYTES, sift_card_list};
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
        let (cards, others) = sift_card_list(format, &bytes)?;
        notes::show(&name, &cards.notes);
        note_some(&format!("skipped, as the {} format lacks them", format.name()), &others);
        let listed = Pool::new_in(format, &cards.value)?;
        anyhow::Ok((keep(&listed)?, listed))
    };
    let (pool, listed) = load().context(name)?;

    let classes: Vec<_> = pool.classes().iter().map(|class| class.name()).collect();
    output::note(format_args!("cards: {}; classes: {}", pool.cards().len(), classes.join(", ")));
    let random = listed.cards().iter().filter(|card| !pool.cards().contains(card));
    let random: Vec<_> = random.map(|card| card.slug()).collect();
    note_some("left out, as they can involve chance", &random);
    Ok(pool)
}

fn note_some(why: &str, cards: &[impl AsRef<str>]) {
    let named =
        cards.iter().take(NAMED).map(|card| output::shown(format!("{:.60}", card.as_ref())));
    let (named, more) =
        (named.collect::<Vec<_>>().join(", "), if cards.len() > NAMED { ", …" } else { "" });
    if !cards.is_empty() {
        output::note(format_args!("{why}: {} ({named}{more})", cards.len()));
    }
}
