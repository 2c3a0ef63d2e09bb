//! Makes `CardId`, and the facts that `const` code can read, from the packs in `cards/`. So a
//! built-in card has one definition, in the same form as anybody's.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use toml::{Table, Value};

/// The folders of `cards/`. Each format is the one before it, with its own packs.
const FORMATS: [&str; 2] = ["classic", "gvg"];
/// Ids for the cards that packs add.
const SPARE_IDS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=cards");
    // A card's id and facts are those of the first format that has it.
    let (mut cards, mut packs) = (BTreeMap::new(), String::new());
    for (number, format) in FORMATS.into_iter().enumerate() {
        let mut files = Vec::new();
        for entry in fs::read_dir(Path::new("cards").join(format))? {
            let path = entry?.path();
            let pack: Table = fs::read_to_string(&path)?.parse()?;
            for (slug, card) in pack["cards"].as_table().cloned().unwrap_or_default() {
                cards.entry(slug).or_insert((number, card));
            }
            files.push(format!("include_str!({:?})", std::path::absolute(path)?));
        }
        files.sort();
        writeln!(packs, "{format:?} [{}]", files.join(", "))?;
    }

    let mut rows = [(); FORMATS.len()].map(|()| String::new());
    for (rank, (slug, (format, card))) in cards.iter().enumerate() {
        writeln!(
            rows[*format],
            "{} {rank} {slug:?} {} {}",
            pascal(slug),
            card["name"],
            facts(card)
        )?;
    }
    let spare: String = (0..SPARE_IDS).map(|number| format!("Added{number} ")).collect();
    let built_in = rows.iter().flat_map(|rows| rows.lines()).filter_map(|it| it.split(' ').next());
    let ids = built_in.chain(spare.split_whitespace());
    let numbers: String = ids.enumerate().map(|(number, id)| format!("{number} {id} ")).collect();
    let classic = cards.values().filter(|(format, _)| *format == 0).count();
    let rows = rows.concat();
    let code = format!("card_ids! {{ {classic} [{rows}] [{spare}] [{numbers}] [{packs}] }}");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("card_ids.rs"), code)?)
}

/// The fields of a `Card`. A test compares them with what the reader of packs makes.
fn facts(card: &Value) -> String {
    let word = |field| card.get(field).and_then(Value::as_str);
    let number = |field| card.get(field).and_then(Value::as_integer).unwrap_or(0);
    let has = |field| card.get(field).is_some();
    let kind = word("type").unwrap_or_default();
    let keywords = card.get("keywords").and_then(Value::as_array).into_iter().flatten();
    let keywords = keywords.filter_map(Value::as_str).map(|it| it.to_uppercase().replace('-', "_"));
    let fields = [
        format!("class: Class::{}", pascal(word("class").unwrap_or("neutral"))),
        format!("kind: Kind::{}", pascal(kind)),
        format!("cost: {}", number("cost")),
        format!("attack: {}", number("attack")),
        format!("health: {}", number("health")),
        word("tribe")
            .map_or("tribe: None".into(), |it| format!("tribe: Some(Tribe::{})", pascal(it))),
        keywords.fold("keywords: Keywords::empty()".into(), |all, it| {
            format!("{all}.union(Keywords::{it})")
        }),
        format!("spell_damage: {}", number("spell-damage")),
        format!("overload: {}", number("overload")),
        format!("legendary: {}", has("legendary")),
        format!("collectible: {}", !has("token") && !kind.starts_with("hero")),
        format!("secret: {}", kind == "spell" && has("triggers")),
        format!("choose_one: {}", has("choose")),
    ];
    format!("{{ {} }}", fields.join(", "))
}

fn pascal(slug: &str) -> String {
    slug.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
