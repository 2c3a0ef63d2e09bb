//! The `expect` lines.

use std::fmt;

use super::answer::Topic;
use super::attributes::{Holder, Setting, Status};
use super::statement::{Parsed, Words};
use super::{Operation, Simulator, spaced};
use crate::Player;
use crate::classic::deck::names;
use crate::classic::{CardId, Format, HandCard, Minion, Position, Snapshot, limits};

/// An assertion about the state at one point of a log. It prints without the word `expect`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation(Claim);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Claim {
    Line(Topic, String),
    Minion(Player, usize, Vec<Setting>),
    HandCard(Player, usize, Vec<Setting>),
    Status(Player, Vec<Setting>),
    ThisTurn(Vec<Setting>),
    Illegal(Operation),
}

impl Expectation {
    /// That an operation is not legal.
    pub fn illegal(operation: Operation) -> Expectation {
        Expectation(Claim::Illegal(operation))
    }

    /// Each line of this state's answer.
    pub fn of_answer(state: &Snapshot) -> impl Iterator<Item = Expectation> {
        Topic::of_answer().map(|topic| Expectation(Claim::Line(topic, topic.value(state))))
    }

    /// Reads what follows `expect`.
    pub(super) fn read(words: &mut Words<'_>) -> Parsed<Expectation> {
        let numbered =
            words.peek().is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let player = numbered.then(|| words.player()).transpose()?;
        let claim = match (player, words.word("what to expect")?) {
            (None, "illegal") => match Operation::read(words)? {
                (operation, rolls) if rolls.is_empty() => Claim::Illegal(operation),
                _ => return Err("an illegal operation takes no rolls".into()),
            },
            (None, "this-turn") => Claim::ThisTurn(read_settings::<Position>(words)?),
            (Some(player), "status") => Claim::Status(player, read_settings::<Status>(words)?),
            (Some(player), "minion") => {
                let place = words.number("the minion's place", 1..=limits::BOARD)?;
                Claim::Minion(player, place, read_settings::<Minion>(words)?)
            }
            (Some(player), "hand-card") => {
                let place = words.number("the card's place", 1..=limits::HAND)?;
                Claim::HandCard(player, place, read_settings::<HandCard>(words)?)
            }
            (_, name) => {
                let topic = Topic::all(player).find(|topic| topic.name() == name);
                let topic = topic.ok_or_else(|| unknown_topic(player, name))?;
                Claim::Line(topic, topic.read(words)?)
            }
        };
        words.finish().map(|()| Expectation(claim))
    }

    /// The cards that it names.
    pub(super) fn cards(&self, format: &Format) -> Vec<CardId> {
        match &self.0 {
            Claim::Line(_, value) => {
                value.split([' ', ':']).filter_map(|word| format.names().with_slug(word)).collect()
            }
            Claim::Minion(.., settings) | Claim::Status(_, settings) => {
                settings.iter().filter_map(Setting::card).collect()
            }
            Claim::HandCard(..) | Claim::ThisTurn(_) => Vec::new(),
            Claim::Illegal(operation) => operation.cards().collect(),
        }
    }

    pub(super) fn is_about_deaths(&self) -> bool {
        matches!(self.0, Claim::Line(topic, _) if ["died", "dead"].contains(&topic.name()))
    }

    /// What is the case instead, or `None` if the expectation holds.
    pub(super) fn contradiction(&self, game: &impl Simulator, state: &Snapshot) -> Option<String> {
        let Position { format, sides, .. } = &state.position;
        let actual = match self.0 {
            Claim::Line(topic, _) => Claim::Line(topic, topic.value(state)),
            Claim::Minion(player, place, ref settings) => {
                match sides[player].board.get(place - 1) {
                    Some(minion) => Claim::Minion(player, place, minion.actual(format, settings)),
                    None => return Some(format!("{player} has no minion {place}")),
                }
            }
            Claim::HandCard(player, place, ref settings) => match sides[player].hand.get(place - 1)
            {
                Some(held) => Claim::HandCard(player, place, held.actual(format, settings)),
                None => return Some(format!("{player} has no hand-card {place}")),
            },
            Claim::Status(player, ref settings) => {
                Claim::Status(player, Status::of(&state.position, player).actual(format, settings))
            }
            Claim::ThisTurn(ref settings) => {
                Claim::ThisTurn(state.position.actual(format, settings))
            }
            Claim::Illegal(ref operation) => {
                let legal = operation.resolve(state).and_then(|mv| game.check(mv)).is_ok();
                return legal.then(|| format!("legal {operation}"));
            }
        };
        (actual != self.0).then(|| Expectation(actual).to_string())
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn words<T: Holder>(settings: &[Setting]) -> String {
            spaced(settings.iter().copied().map(T::word))
        }
        match &self.0 {
            Claim::Line(topic, value) => f.write_str(&topic.line(value)),
            Claim::Minion(player, place, settings) => {
                write!(f, "{player} minion {place} {}", words::<Minion>(settings))
            }
            Claim::HandCard(player, place, settings) => {
                write!(f, "{player} hand-card {place} {}", words::<HandCard>(settings))
            }
            Claim::Status(player, settings) => {
                write!(f, "{player} status {}", words::<Status>(settings))
            }
            Claim::ThisTurn(settings) => write!(f, "this-turn {}", words::<Position>(settings)),
            Claim::Illegal(operation) => write!(f, "illegal {operation}"),
        }
    }
}

fn read_settings<T: Holder>(words: &mut Words<'_>) -> Parsed<Vec<Setting>> {
    let settings = T::read_settings(words.format, words.rest())?;
    if settings.is_empty() {
        Err("the attributes to expect are missing".into())
    } else {
        Ok(settings)
    }
}

fn unknown_topic(player: Option<Player>, name: &str) -> String {
    if Topic::all(Some(Player::First)).any(|topic| topic.name() == name) {
        return format!("the player is missing: write `expect 1 {name}` or `expect 2 {name}`");
    }
    let others: &[&str] = if player.is_some() {
        &["minion", "status", "hand-card"]
    } else {
        &["illegal", "this-turn"]
    };
    names::unknown(
        "expectation",
        name,
        Topic::all(player).map(Topic::name).chain(others.iter().copied()),
    )
}
