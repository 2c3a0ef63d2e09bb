//! The lines that describe a state: the answer's, and further ones that only `expect` uses.

use std::collections::BTreeSet;
use std::fmt;

use super::set_up::{PHASE_NAMES, phase_name};
use super::spaced;
use super::statement::{Parsed, Words, number};
use crate::classic::{Current, Side, Snapshot};
use crate::{Outcome, Player};

/// The 15 lines that `stoker run` prints for a state.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a>(pub &'a Snapshot);

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Topic::of_answer().try_for_each(|topic| writeln!(f, "{}", topic.line(&topic.value(self.0))))
    }
}

/// What one line is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// An index into [`GAME_FACTS`].
    Game(usize),
    /// An index into [`SIDE_FACTS`].
    Side(Player, usize),
}

struct Fact<Show> {
    name: &'static str,
    /// Reads a typed value, and spells it as `show` would.
    read: fn(&mut Words<'_>) -> Parsed<String>,
    show: Show,
}

type GameFact = Fact<fn(&Snapshot) -> String>;
type SideFact = Fact<fn(&Side, &Current) -> String>;

/// The answer has the first of these.
const GAME_FACTS: [GameFact; 5] = [
    Fact {
        name: "result",
        read: |words| Ok(words.one_of("result", &["1", "-1", "0", "draw", "overflow"])?.into()),
        show: |state| result(state.outcome).into(),
    },
    Fact { name: "turn", read: read_number, show: |state| state.position.turn.to_string() },
    Fact { name: "mover", read: read_number, show: |state| state.position.mover.to_string() },
    Fact {
        name: "phase",
        read: |words| Ok(words.one_of("phase", &PHASE_NAMES)?.into()),
        show: |state| phase_name(state.position.phase).into(),
    },
    Fact { name: "died", read: read_set_of_cards, show: |state| spaced(&state.position.died) },
];

/// The answer has this many of [`SIDE_FACTS`].
const ANSWER_SIDE_FACTS: usize = 7;

const SIDE_FACTS: [SideFact; 18] = [
    Fact { name: "health", read: read_number, show: |side, _| side.hero.health.to_string() },
    Fact { name: "armor", read: read_number, show: |side, _| side.hero.armor.to_string() },
    Fact { name: "mana", read: read_number, show: |side, _| side.mana.to_string() },
    Fact {
        name: "hand",
        read: read_cards,
        show: |side, _| spaced(side.hand.iter().map(|c| c.card)),
    },
    Fact { name: "board", read: |words| words.list(read_fighter).map(spaced), show: show_board },
    Fact { name: "weapon", read: read_weapon, show: show_weapon },
    Fact {
        name: "secrets",
        read: read_cards,
        show: |side, _| spaced(side.secrets.iter().map(|s| s.card)),
    },
    Fact { name: "deck", read: read_cards, show: |side, _| spaced(&side.deck) },
    Fact { name: "hero", read: read_cards, show: |side, _| side.hero.card.to_string() },
    Fact { name: "power", read: read_cards, show: |side, _| side.power.to_string() },
    Fact {
        name: "max-health",
        read: read_number,
        show: |side, _| side.hero.max_health.to_string(),
    },
    Fact { name: "crystals", read: read_number, show: |side, _| side.crystals.to_string() },
    Fact { name: "overload", read: read_number, show: |side, _| side.overload.to_string() },
    Fact { name: "fatigue", read: read_number, show: |side, _| side.fatigue.to_string() },
    Fact { name: "attack", read: read_number, show: |_, now| now.hero_attack.to_string() },
    Fact { name: "spell-damage", read: read_number, show: |_, now| now.spell_damage.to_string() },
    Fact {
        name: "costs",
        read: |words| words.list(read_number).map(spaced),
        show: |_, now| spaced(&now.costs),
    },
    Fact { name: "dead", read: read_cards, show: |side, _| spaced(&side.dead) },
];

impl Topic {
    pub(super) fn of_answer() -> impl Iterator<Item = Topic> {
        let side = |player| (0..ANSWER_SIDE_FACTS).map(move |index| Topic::Side(player, index));
        [Topic::Game(0)].into_iter().chain(Player::BOTH.into_iter().flat_map(side))
    }

    /// Every topic about one player or, with `None`, about the game.
    pub(super) fn all(player: Option<Player>) -> impl Iterator<Item = Topic> {
        let count = if player.is_some() { SIDE_FACTS.len() } else { GAME_FACTS.len() };
        (0..count).map(move |index| player.map_or(Topic::Game(index), |p| Topic::Side(p, index)))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Topic::Game(index) => GAME_FACTS[index].name,
            Topic::Side(_, index) => SIDE_FACTS[index].name,
        }
    }

    pub(super) fn read(self, words: &mut Words<'_>) -> Parsed<String> {
        match self {
            Topic::Game(index) => (GAME_FACTS[index].read)(words),
            Topic::Side(_, index) => (SIDE_FACTS[index].read)(words),
        }
    }

    pub(super) fn value(self, state: &Snapshot) -> String {
        match self {
            Topic::Game(index) => (GAME_FACTS[index].show)(state),
            Topic::Side(player, index) => {
                (SIDE_FACTS[index].show)(&state.position.sides[player], &state.current[player])
            }
        }
    }

    pub(super) fn line(self, value: &str) -> String {
        let gap = if value.is_empty() { "" } else { " " };
        match self {
            Topic::Game(_) => format!("{}{gap}{value}", self.name()),
            Topic::Side(player, _) => format!("{player} {}{gap}{value}", self.name()),
        }
    }
}

fn result(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        None => "0",
        Some(Outcome::Win(Player::First)) => "1",
        Some(Outcome::Win(Player::Second)) => "-1",
        Some(Outcome::Draw) => "draw",
        Some(Outcome::Overflow) => "overflow",
    }
}

fn show_board(side: &Side, now: &Current) -> String {
    let minions = side.board.iter().zip(&now.board);
    spaced(
        minions.map(|(minion, stats)| format!("{}:{}/{}", minion.card, stats.attack, stats.health)),
    )
}

fn show_weapon(side: &Side, now: &Current) -> String {
    match side.weapon {
        Some(weapon) => format!("{}:{}/{}", weapon.card, now.weapon_attack, weapon.durability),
        None => "none".into(),
    }
}

fn read_number(words: &mut Words<'_>) -> Parsed<String> {
    Ok(words.number("the value", i32::MIN..=i32::MAX)?.to_string())
}

fn read_cards(words: &mut Words<'_>) -> Parsed<String> {
    words.list(Words::card).map(spaced)
}

fn read_set_of_cards(words: &mut Words<'_>) -> Parsed<String> {
    Ok(spaced(BTreeSet::from_iter(words.list(Words::card)?)))
}

fn read_fighter(words: &mut Words<'_>) -> Parsed<String> {
    let (card, suffix) = words.card_with_suffix()?;
    let (attack, health) = suffix.split_once('/').ok_or_else(|| {
        let printed = words.format.card(card);
        format!(
            "{card} needs its current values, as in `{card}:{}/{}`",
            printed.attack, printed.health
        )
    })?;
    let value = |word, what| number(word, what, i32::MIN..=i32::MAX);
    Ok(format!("{card}:{}/{}", value(attack, "Attack")?, value(health, "the second value")?))
}

fn read_weapon(words: &mut Words<'_>) -> Parsed<String> {
    if words.peek().is_none() || words.take("none") {
        Ok("none".into())
    } else {
        read_fighter(words)
    }
}
