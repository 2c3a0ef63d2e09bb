//! `--cards FILE`: the cards that another simulator has.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use serde_json::Value;
use stoker_engine::classic::{CardId, Class};
use stoker_engine::text::Text;
use stoker_search::classic::generate::Pool;

use crate::common::input::Input;
use crate::common::output;

const MAX_BYTES: usize = 4 << 20;
/// "Druid of the Claw Bear" has the most.
const MOST_WORDS: usize = 5;
/// A note names this many of the cards that are left out.
const NAMED: usize = 8;

/// The listed cards, or all. It says on standard error what it makes of a list.
pub fn pool(list: Option<&Path>, chance: bool) -> anyhow::Result<Pool> {
    let keep = |pool: &Pool| if chance { Ok(pool.clone()) } else { pool.without_chance() };
    let Some(path) = list else { return Ok(keep(Pool::all())?) };
    let Input { name, reader } = Input::open(Some(path))?;
    let load = || {
        let mut bytes = Vec::new();
        reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= MAX_BYTES, "a list of cards may take {} MiB", MAX_BYTES >> 20);
        let listed = Pool::new(&parse(&bytes)?)?;
        Ok((keep(&listed)?, listed))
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

fn parse(bytes: &[u8]) -> anyhow::Result<Vec<CardId>> {
    let text = Text::decode(bytes)?;
    if text.as_str().trim_start().starts_with('[') {
        let entries: Vec<Value> =
            serde_json::from_str(text.as_str()).context("this is no JSON array")?;
        let read = |(number, entry): (usize, &Value)| {
            let name = [entry, &entry["slug"], &entry["name"]].into_iter().find_map(Value::as_str);
            let card = name.context("it has no `slug`").and_then(|name| Ok(name.parse()?));
            card.with_context(|| format!("entry {number}"))
        };
        return (1..).zip(&entries).map(read).collect();
    }
    let mut cards = Vec::new();
    for line in text.lines() {
        for item in line.content().split([',', ';', '\t', '|']) {
            read_item(item, &mut cards).map_err(|cause| line.error(cause))?;
        }
    }
    Ok(cards)
}

/// Reads any number of slugs, names and classes. Bullets and a deck file's counts are skipped.
fn read_item(item: &str, cards: &mut Vec<CardId>) -> Result<(), String> {
    let words: Vec<&str> = item.split_whitespace().collect();
    let mut rest = &words[..];
    while let [word, later @ ..] = rest {
        let is_slug = |word: &&str| CardId::from_slug(word).is_some();
        // Slugs in a row are separate cards: `treant charge` is not `treant-charge`.
        let longest = if rest.iter().take(2).all(is_slug) { 1 } else { rest.len().min(MOST_WORDS) };
        let named = (1..=longest).rev().find_map(|n| Some((rest[..n].join(" ").parse().ok()?, n)));
        let class = Class::PLAYABLE.into_iter().find(|it| it.name().eq_ignore_ascii_case(word));
        rest = match (named, class) {
            (Some((card, length)), _) => {
                cards.push(card);
                &rest[length..]
            }
            (None, Some(class)) => {
                cards.extend(class.hero_and_power().map(|(hero, _)| hero));
                later
            }
            (None, None) if is_filler(word) => later,
            (None, None) => {
                let typed =
                    if word.contains('-') { word.to_string() } else { rest[..longest].join(" ") };
                return typed.parse::<CardId>().map(drop).map_err(|unknown| unknown.to_string());
            }
        };
    }
    Ok(())
}

fn is_filler(word: &str) -> bool {
    let headings = ["class", "class:", "slug", "name"];
    !word.trim_matches(['x', 'X']).contains(char::is_alphabetic)
        || headings.iter().any(|heading| heading.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;
    use CardId::*;

    #[test]
    fn lists_are_read_however_they_are_typed() {
        let forms = [
            "wisp\nsenjin-shieldmasta\nsi7-agent\n",
            "wisp senjin-shieldmasta si7-agent",
            "\u{feff}# mine\r\nWISP, Sen'jin Shieldmasta; SI:7 Agent // all\r\n",
            "slug\n- \"Wisp\"\n2x Sen'jin Shieldmasta SI:7 Agent",
            r#"[{"slug": "wisp", "cost": 0}, {"name": "Sen'jin Shieldmasta"}, "si7-agent"]"#,
        ];
        for form in forms {
            assert_eq!(
                parse(form.as_bytes()).unwrap(),
                [Wisp, SenjinShieldmasta, Si7Agent],
                "{form}"
            );
        }
        assert_eq!(parse(b"class Mage\ntreant charge").unwrap(), [JainaProudmoore, Treant, Charge]);
    }

    #[test]
    fn a_misspelt_card_is_named_with_its_line() {
        let message = format!("{:#}", parse(b"wisp\nChilwind Yeti\n").unwrap_err());
        assert!(message.contains("line 2") && message.contains("`chillwind-yeti`"), "{message}");
    }
}
