//! Makes every small change to the built-in cards, one at a time, and lists those that no case in
//! `tests/cases` notices. Both simulators read the same cards, so nothing else would.
//!
//!     mutate_cards [SLUG]...
//!
//! It exits with 1 if the cases catch less than 95%.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Format};
use toml::{Table, Value};

/// The percentage of the mutants that must be caught.
const REQUIRED: usize = 95;
/// These say which decks may hold a card and what it is called, and no more.
const NOT_PLAYED: [&str; 6] = ["name", "class", "legendary", "token", "lent-to", "deck-codes"];
/// Each word is also replaced by the other.
const OPPOSITES: [[&str; 2]; 14] = [
    ["own", "enemy"],
    ["friendly", "enemy"],
    ["own", "both"],
    ["own-hero", "enemy-hero"],
    ["own-hand", "enemy-hand"],
    ["own-deck", "enemy-deck"],
    ["own-secrets", "enemy-secrets"],
    ["minions", "characters"],
    ["this", "target"],
    ["subject", "other"],
    ["turn-start", "turn-end"],
    ["summon", "after-summon"],
    ["play", "after-spell"],
    ["minion", "spell"],
];

struct Case {
    text: String,
    format: &'static str,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let mut cases = Vec::new();
    read_cases(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"), &mut cases)?;

    let (mut caught, mut missed, mut invalid) = (0, 0, 0);
    for ((card, pack), formats) in definitions() {
        if !wanted.is_empty() && !wanted.iter().any(|slug| slug == card.slug()) {
            continue;
        }
        let mut pack: Table = pack.parse()?;
        let cases = cases_for(card, &formats, &cases);
        for (change, mutant) in mutants(&pack["cards"][card.slug()].clone(), "") {
            pack["cards"][card.slug()] = mutant;
            let text = pack.to_string();
            let amended = formats.iter().map(|format| format.with_pack(text.as_bytes()));
            match amended.collect::<Result<Vec<_>, _>>() {
                Err(_) => invalid += 1,
                // It only spells the card in another way.
                Ok(formats) if formats[0].amended().is_empty() => invalid += 1,
                Ok(formats) if cases.iter().any(|case| fails(case, &formats)) => caught += 1,
                Ok(formats) => {
                    println!("{} {card} {change}", formats[0].name());
                    missed += 1;
                }
            }
        }
    }
    let all = caught + missed;
    println!("caught {caught} of {all}; {invalid} more are no valid card, or the same one");
    Ok(if caught * 100 >= all * REQUIRED { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read_cases(path: &Path, cases: &mut Vec<Case>) -> Result<(), Box<dyn Error>> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| read_cases(&entry?.path(), cases));
    }
    let text = fs::read_to_string(path)?;
    let named = |error: &dyn Error| format!("{}: {error}", path.display());
    let log = Log::parse(text.as_bytes()).map_err(|error| named(&error))?;
    // A case that fails anyway would catch every mutant.
    log.replay(Reference::new).map_err(|error| named(&error))?;
    // A mutant would take the place of a case's own version of the card.
    if log.start().format.amended().is_empty() {
        cases.push(Case { format: log.start().format.name(), text });
    }
    Ok(())
}

/// Each version of each card as a pack, with the formats that have it.
fn definitions() -> BTreeMap<(CardId, String), Vec<&'static Format>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for format in Format::built_in_names().filter_map(Format::built_in) {
        for &card in format.cards() {
            all.entry((card, format.pack(&[card]))).or_default().push(format);
        }
    }
    all
}

/// The cases that name the card, or a card whose text does.
fn cases_for<'a>(card: CardId, formats: &[&Format], cases: &'a [Case]) -> Vec<&'a Case> {
    let quoted = format!("\"{card}\"");
    let mut slugs = vec![card.slug()];
    for format in formats {
        let names_it = |other: &&CardId| format.pack(&[**other]).contains(&quoted);
        slugs.extend(format.cards().iter().filter(names_it).map(|other| other.slug()));
    }
    // Heroes and their powers come with a class.
    let is_unnamed = !formats[0].card(card).kind.is_playable();
    let concerns = |case: &&Case| is_unnamed || slugs.iter().any(|slug| case.text.contains(slug));
    cases.iter().filter(concerns).collect()
}

fn fails(case: &Case, formats: &[Format]) -> bool {
    formats.iter().filter(|format| format.name() == case.format).any(|format| {
        let log = Log::parse_in(format, case.text.as_bytes());
        log.ok().is_none_or(|log| log.replay(Reference::new).is_err())
    })
}

/// Each change to a value, with its description: a number one more or less, a word's opposite, and
/// a key or an element left out.
fn mutants(value: &Value, path: &str) -> Vec<(String, Value)> {
    let replaced = |by: Value| (format!("{path}: {by} for {value}"), by);
    let mut all = Vec::new();
    match value {
        Value::Integer(number) => {
            all.extend([number - 1, number + 1].map(|it| replaced(it.into())))
        }
        Value::String(word) => {
            let pairs = OPPOSITES.iter().filter(|pair| pair.contains(&word.as_str()));
            all.extend(pairs.flatten().filter(|it| *it != word).map(|&it| replaced(it.into())));
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let (path, mut rest) = (format!("{path}[{index}]"), items.clone());
                for (change, mutant) in mutants(item, &path) {
                    rest[index] = mutant;
                    all.push((change, rest.clone().into()));
                }
                rest.remove(index);
                // A list's only element goes with its key.
                if !rest.is_empty() {
                    all.push((format!("{path}: without {item}"), rest.into()));
                }
            }
        }
        Value::Table(table) => {
            let is_played = |key: &str| !path.is_empty() || !NOT_PLAYED.contains(&key);
            for (key, item) in table.iter().filter(|(key, _)| is_played(key)) {
                let (path, mut rest) = (format!("{path}.{key}"), table.clone());
                for (change, mutant) in mutants(item, &path) {
                    rest[key] = mutant;
                    all.push((change, rest.clone().into()));
                }
                rest.remove(key);
                all.push((format!("{path}: left out"), rest.into()));
            }
        }
        _ => {}
    }
    all
}
