//! Shrinks a format's amended cards as a TOML tree, so that a new word needs no entry here.

use stoker_engine::classic::Format;
use toml::{Table, Value};

use crate::classic::panics::caught;

/// A word's arguments, and the lists of effects among them, lie up to this far below it.
const HOISTED_LEVELS: u32 = 4;
/// Stands in for other cards, so that those can go.
const PLAIN_CARD: &str = "wisp";

/// The format with the fewest and smallest amended cards found for which `fails` holds, as it must
/// for `failing`. The cards that stay keep their ids.
pub fn shrink_cards(failing: &Format, fails: impl Fn(&Format) -> bool) -> Format {
    let built_in = Format::built_in(failing.name());
    let base = built_in.expect("every format amends a built-in one");
    let mut best = failing.clone();
    shrink_pack(&failing.pack(failing.amended()), |pack| {
        let read = caught(|| base.with_pack(pack.as_bytes()).ok());
        read.ok().flatten().filter(&fails).map(|format| best = format).is_some()
    });
    best
}

/// The smallest pack found that `fails`, which is the last one that did. It need not be valid.
pub(crate) fn shrink_pack(pack: &str, mut fails: impl FnMut(&str) -> bool) -> String {
    let Ok(mut tree) = pack.parse::<Table>() else { return pack.into() };
    let Some(Value::Table(mut cards)) = tree.remove("cards") else { return pack.into() };
    let mut best = pack.to_string();
    let mut attempt = |cards: &Table| {
        tree.insert("cards".into(), cards.clone().into());
        let text = tree.to_string();
        fails(&text).then(|| best = text).is_some()
    };
    // Every edit makes the tree smaller, so this ends.
    loop {
        let before = cards.clone();
        for slug in before.keys() {
            let fewer = without(&cards, slug);
            if attempt(&fewer) {
                cards = fewer;
            }
        }
        // Editing is dear, so it waits until no card can go.
        if cards.len() == before.len() {
            before.keys().for_each(|slug| edit_card(&mut cards, slug, &mut attempt));
        }
        if cards == before {
            return best;
        }
    }
}

/// Goes once through a card's edits, and makes them anew after each gain.
fn edit_card(cards: &mut Table, slug: &str, attempt: &mut impl FnMut(&Table) -> bool) {
    let mut done = 0;
    while let Some(card) = cards[slug].as_table() {
        // A card's id goes with its name.
        let edits =
            smaller_tables(card).into_iter().filter(|it| it.get("name") == card.get("name"));
        let candidates = edits.skip(done).map(|edited| with(cards, slug, edited.into()));
        let found = candidates.enumerate().find(|(_, candidate)| attempt(candidate));
        let Some((index, smaller)) = found else { return };
        (*cards, done) = (smaller, done + index);
    }
}

/// The values that are one edit smaller, the boldest first.
fn smaller(value: &Value) -> Vec<Value> {
    let mut found = Vec::new();
    match value {
        &Value::Integer(number) => {
            let mut lower = vec![0, 1, number / 16, number / 2, number - number / 8];
            lower.push(number - number.signum());
            lower.retain(|it| it.unsigned_abs() < number.unsigned_abs());
            lower.dedup();
            found.extend(lower.into_iter().map(Value::from));
        }
        Value::String(word) if word != PLAIN_CARD => found.extend([1.into(), PLAIN_CARD.into()]),
        Value::Table(table) => {
            found.extend([1.into(), PLAIN_CARD.into()]);
            found.extend(descendants(value, HOISTED_LEVELS).into_iter().cloned());
            found.extend(smaller_tables(table).into_iter().map(Value::from));
        }
        Value::Array(items) => {
            found.extend(descendants(value, HOISTED_LEVELS).into_iter().cloned());
            found.extend(smaller_lists(items).into_iter().map(Value::from));
        }
        _ => {}
    }
    found
}

fn smaller_tables(table: &Table) -> Vec<Table> {
    let edited = table
        .iter()
        .flat_map(|(key, value)| smaller(value).into_iter().map(|value| with(table, key, value)));
    table.keys().map(|key| without(table, key)).chain(edited).collect()
}

fn smaller_lists(items: &[Value]) -> Vec<Vec<Value>> {
    let spliced = |at: usize, new: &[Value]| [&items[..at], new, &items[at + 1..]].concat();
    let mut found: Vec<_> = (0..items.len()).map(|at| spliced(at, &[])).collect();
    for (at, item) in items.iter().enumerate() {
        let lists = descendants(item, HOISTED_LEVELS).into_iter().filter_map(Value::as_array);
        found.extend(lists.filter(|list| list.len() > 1).map(|list| spliced(at, list)));
        found.extend(smaller(item).into_iter().map(|item| spliced(at, &[item])));
    }
    found
}

fn descendants(value: &Value, levels: u32) -> Vec<&Value> {
    let children: Vec<&Value> = match value {
        Value::Table(table) if levels > 0 => table.values().collect(),
        Value::Array(items) if levels > 0 => items.iter().collect(),
        _ => Vec::new(),
    };
    let deeper = children.iter().flat_map(|child| descendants(child, levels - 1));
    children.iter().copied().chain(deeper).collect()
}

fn with(table: &Table, key: &str, value: Value) -> Table {
    let mut table = table.clone();
    table.insert(key.into(), value);
    table
}

fn without(table: &Table, key: &str) -> Table {
    let mut table = table.clone();
    table.remove(key);
    table
}
