//! The cards that a simulator says it has, and random outcomes by name.

use serde_json::{Value, json};
use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::{Picked, Reference};
use stoker_engine::classic::{CardId, Class, Format, HandCard, Kind, Position};
use stoker_search::classic::generate::{Playthrough, Pool};

use super::lines::KEYWORDS;
use crate::files::shown;
use crate::simulator::{Extras, Printed};
use crate::stress::compare::Discrepancy;
use crate::stress::rule_set::Misprint;
use crate::{Error, Runner};

/// A warning names this many of the cards that are skipped.
const NAMED: usize = 5;

/// The part of `pool` that the simulator has.
pub fn pool(pool: &Pool, extras: &Extras, runner: &Runner) -> Result<Pool, Error> {
    let is_known = |word: &&String| KEYWORDS.iter().any(|(name, _)| name == word);
    if let Some(word) = extras.keywords.iter().flatten().find(|word| !is_known(word)) {
        let names = KEYWORDS.map(|(name, _)| name).join(", ");
        return Err(Error::BadGreeting(format!(
            "`{}` is none of the keywords {names}",
            shown(word)
        )));
    }
    let Some(declared) = &extras.cards else { return Ok(pool.clone()) };
    let format = pool.format();
    let others: Vec<_> = declared.iter().filter(|it| find(format, it).is_none()).collect();
    if !others.is_empty() {
        let names: Vec<_> = others.iter().take(NAMED).map(|it| shown(&it.name)).collect();
        let more = if others.len() > NAMED { ", …" } else { "" };
        runner.warn(format_args!(
            "the program's cards that the {} format lacks are skipped: {} ({}{more})",
            format.name(),
            others.len(),
            names.join(", "),
        ));
    }
    let cards: Vec<_> = declared.iter().filter_map(|it| find(format, it)).collect();
    let common = Pool::new_in(format, &cards).and_then(|theirs| {
        let heroes: Vec<_> = theirs.classes().iter().filter_map(|it| it.hero_and_power()).collect();
        pool.keeping(|card| {
            cards.contains(&card)
                || heroes.iter().any(|&(hero, power)| card == hero || card == power)
        })
    });
    common.map_err(|_| Error::BadGreeting("none of its `cards` is among those to test".into()))
}

/// A class stands for its hero.
fn find(format: &Format, card: &Printed) -> Option<CardId> {
    let class = Class::PLAYABLE.into_iter().find(|it| it.name().eq_ignore_ascii_case(&card.name));
    class.and_then(Class::hero_and_power).map(|(hero, _)| hero).or(format.find(&card.name).ok())
}

pub fn misprints(pool: &Pool, extras: &Extras) -> Vec<Misprint<Playthrough>> {
    let format = pool.format();
    let misprint = |theirs: &Printed| {
        let card = format.card(find(format, theirs).filter(|it| pool.cards().contains(it))?);
        let has_body = card.kind != Kind::Spell;
        let values = [
            ("cost", card.cost, theirs.cost),
            ("attack", card.attack, theirs.attack.filter(|_| has_body)),
            ("health", card.health, theirs.health.filter(|_| has_body)),
        ];
        let differing = values.into_iter().filter_map(|(name, ours, theirs)| {
            let theirs = theirs.filter(|&it| it != i64::from(ours))?;
            let [ours, theirs] = [ours.into(), theirs].map(|it| format!("{} {name} {it}", card.id));
            Some(Discrepancy::new(&format!("printed-{name}"), 0, &ours, &theirs))
        });
        let discrepancies = Some(differing.collect::<Vec<_>>()).filter(|it| !it.is_empty())?;
        let mut start = format.position([pool.classes()[0]; 2]);
        start.sides[0].hand.push(HandCard::new(card.id));
        Some(Misprint { card: card.id.slug(), case: set_up(&start)?, discrepancies })
    };
    let mut found: Vec<_> = extras.cards.iter().flatten().filter_map(misprint).collect();
    found.sort_by_key(|it| it.card);
    found.dedup_by_key(|it| it.card);
    found
}

/// A game without a move.
pub fn set_up(start: &Position) -> Option<Playthrough> {
    Playthrough::from_log(&Log::new(start).ok()?).ok()
}

pub fn outcomes(game: &Playthrough) -> Vec<Vec<Value>> {
    let mut reference = Reference::new(game.start()).expect("a case's set-up is valid");
    let rolls = game.moves().map(|(mv, mut chance)| reference.play_naming_rolls(mv, &mut chance));
    rolls.map(|picks| picks.into_iter().map(outcome).collect()).collect()
}

fn outcome(picked: Picked) -> Value {
    match picked {
        Picked::Character(card, player, place) => {
            json!({ "card": card.slug(), "player": player as u8 + 1, "place": place.0 })
        }
        Picked::Card(card, Some(place)) => json!({ "card": card.slug(), "place": place }),
        Picked::Card(card, None) => json!({ "card": card.slug() }),
        Picked::Number(number) => json!({ "number": number }),
        Picked::Option(option) => json!({ "option": option }),
        Picked::Gap(above) => json!({ "gap": above }),
        _ => json!({}),
    }
}
