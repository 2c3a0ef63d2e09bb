//! A snapshot as the lines that `expect` can assert.

use std::fmt::Display;

use stoker_engine::Player;
use stoker_engine::classic::log::Answer;
use stoker_engine::classic::{Boons, Current, Format, Keywords, Minion, Side, Snapshot};

/// The answer's lines.
pub(super) fn answer(state: &Snapshot) -> Vec<String> {
    Answer(state).to_string().lines().map(String::from).collect()
}

/// A line for each further fact.
pub(super) fn details(state: &Snapshot) -> Vec<String> {
    let position = &state.position;
    let mut lines = vec![
        format!("turn {}", position.turn),
        format!("mover {}", position.mover),
        format!("phase {:?}", position.phase).to_lowercase(),
        format!("this-turn cards-played={}", position.cards_played),
        format!("this-turn {}", flag("minion-played", position.minion_played)),
        format!("this-turn {}", flag("power-used", position.power_used)),
        format!("this-turn headcracks={}", position.headcracks),
    ];
    let format = &position.format;

    for player in Player::BOTH {
        let side = &position.sides[player];
        lines.extend(of_side(side, &state.current[player]).map(|fact| format!("{player} {fact}")));
        for (place, minion) in (1..).zip(&side.board) {
            lines.extend(
                of_minion(minion, format).map(|fact| format!("{player} minion {place} {fact}")),
            );
        }
    }
    lines
}

fn of_side(side: &Side, now: &Current) -> impl Iterator<Item = String> {
    let hero = side.hero;
    let facts = [
        list("deck", &side.deck),
        list("costs", &now.costs),
        format!("hero {}", hero.card),
        format!("power {}", side.power),
        format!("max-health {}", hero.max_health),
        format!("crystals {}", side.crystals),
        format!("overload {}", side.overload),
        format!("fatigue {}", side.fatigue),
        format!("attack {}", now.hero_attack),
        format!("spell-damage {}", now.spell_damage),
        format!("status turn-attack={}", hero.attack),
        format!("status attacks-made={}", hero.attacks_made),
    ];
    let keywords = (Keywords::FROZEN | Keywords::IMMUNE).iter_names();
    let keywords = keywords.map(move |(name, it)| flag(name, hero.keywords.contains(it)));
    let boons = Boons::all().iter_names().map(|(name, it)| flag(name, side.boons.contains(it)));
    facts.into_iter().chain(keywords.chain(boons).map(|flag| format!("status {flag}")))
}

fn of_minion(minion: &Minion, format: &Format) -> impl Iterator<Item = String> {
    let printed = format.card(minion.card);
    let facts = [
        format!("damage={}", minion.damage),
        format!("attack={}", minion.lasting_attack),
        format!("turn-attack={}", minion.attack - minion.lasting_attack),
        format!("enrage={}", minion.enrage.or(printed.printed_enrage(minion)).unwrap_or(0)),
        format!("max-health={}", minion.max_health),
        format!("spell-damage={}", minion.spell_damage),
        format!("attacks-made={}", minion.attacks_made),
        format!("order={}", minion.order),
        flag("silenced", minion.silenced),
        flag("new-arrival", minion.new_arrival),
        flag("borrowed", minion.borrowed),
    ];
    let keywords = Keywords::all().iter_names();
    let keywords = keywords.map(|(name, it)| flag(name, minion.keywords.contains(it)));
    let by_caster = Player::BOTH.into_iter().flat_map(move |caster| {
        let givers = format.cards().iter().filter(move |&&card| format.card(card).has_attachment());
        let grants = givers.map(move |&card| {
            let copies = minion.grants.attached().filter(|&it| it == (card, caster)).count();
            format!("{card}-by-{caster}={copies}")
        });
        grants.chain([flag(&format!("concealed-by-{caster}"), minion.concealed_by[caster])])
    });
    facts.into_iter().chain(keywords).chain(by_caster)
}

fn flag(name: &str, on: bool) -> String {
    format!("{}{}", if on { "" } else { "no-" }, name.to_lowercase().replace('_', "-"))
}

fn list(name: &str, items: &[impl Display]) -> String {
    items.iter().fold(name.into(), |line, item| format!("{line} {item}"))
}
