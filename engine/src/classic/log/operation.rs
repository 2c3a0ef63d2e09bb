//! Moves as logs write them: by card, where a [`Move`] has a slot of the hand.

use std::fmt;

use super::spaced;
use super::statement::{Parsed, Words, number};
use crate::classic::deck::names::{self, shortened};
use crate::classic::{
    CardId, Choice, Definition, Format, HandCard, HandSlot, Illegal, Kind, Move, Phase, Place,
    Snapshot, Target,
};

pub(super) const KEYWORDS: [&str; 7] =
    ["play", "power", "attack", "end", "pick", "mulligan", "keep"];
pub(super) const CLAUSES: [&str; 4] = ["at", "on", "choose", "rolls"];

/// A move in the words of a log, such as `play fireball on e0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation(Action);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Action {
    Play { held: Held, at: Option<Place>, target: Option<Target>, choose: Option<u8> },
    Power { target: Option<Target> },
    Attack { attacker: Place, defender: Place },
    End,
    Pick(u8),
    Mulligan(Vec<Held>),
}

/// A card in the hand, and which of its copies, counted from 1 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Held {
    card: CardId,
    copy: u8,
}

/// What may follow the start of an operation, in any order.
#[derive(Default)]
pub(super) struct Clauses {
    pub at: Option<Place>,
    pub target: Option<Target>,
    pub choose: Option<u8>,
    rolls: Option<Vec<u32>>,
}

/// All of a game that the words for a move depend on. The mover sees it all.
pub(crate) struct Situation<'a> {
    pub format: &'a Format,
    pub hand: &'a [HandCard],
    pub minions: usize,
    pub phase: Phase,
    pub is_over: bool,
}

impl Situation<'_> {
    fn of(Snapshot { position, outcome, .. }: &Snapshot) -> Situation<'_> {
        let side = &position.sides[position.mover];
        Situation {
            format: &position.format,
            hand: &side.hand,
            minions: side.board.len(),
            phase: position.phase,
            is_over: outcome.is_some(),
        }
    }

    /// Where a card goes without `at`.
    fn usual_place(&self, card: CardId) -> Option<Place> {
        (self.format.card(card).kind == Kind::Minion).then_some(Place(self.minions as u8 + 1))
    }
}

impl Operation {
    /// The words for a move, given the state before it. The move need not be legal.
    ///
    /// # Errors
    ///
    /// No words stand for it: its slot of the hand is empty, or it gives a minion no place.
    pub fn new(before: &Snapshot, mv: Move) -> Result<Operation, Illegal> {
        Operation::within(&Situation::of(before), mv)
    }

    pub(crate) fn within(before: &Situation<'_>, mv: Move) -> Result<Operation, Illegal> {
        let hand = before.hand;
        Ok(Operation(match mv {
            Move::Play { slot, choice, at, target } => {
                let held = Held::at(hand, slot.0)?;
                let usual = before.usual_place(held.card);
                if at.is_none() && usual.is_some() {
                    return Err(Illegal::BadPlace(held.card));
                }
                let choose = choice.map(|choice| choice as u8 + 1);
                Action::Play { held, at: at.filter(|_| at != usual), target, choose }
            }
            Move::Power { target } => Action::Power { target },
            Move::Attack { attacker, defender } => Action::Attack { attacker, defender },
            Move::End => Action::End,
            Move::Pick(number) => Action::Pick(number),
            Move::Mulligan(mask) => {
                let slots = (0..u8::BITS as u8).filter(|slot| mask >> slot & 1 == 1);
                Action::Mulligan(slots.map(|slot| Held::at(hand, slot)).collect::<Result<_, _>>()?)
            }
        }))
    }

    /// The move that these words stand for in a state. A simulator may still refuse it.
    ///
    /// # Errors
    ///
    /// They name a card that is not in the hand, or an option that no card has.
    pub fn resolve(&self, before: &Snapshot) -> Result<Move, Illegal> {
        self.resolve_within(&Situation::of(before))
    }

    pub(crate) fn resolve_within(&self, before: &Situation<'_>) -> Result<Move, Illegal> {
        let hand = before.hand;
        // The graver reason comes first: "no such card" would mislead when no card can be played.
        match (&self.0, before.phase) {
            _ if before.is_over => return Err(Illegal::GameOver),
            (Action::Play { .. }, Phase::Mulligan) => return Err(Illegal::MulliganPending),
            (Action::Play { .. }, Phase::Tracking) => return Err(Illegal::PickPending),
            (Action::Mulligan(_), Phase::Main) => return Err(Illegal::NoMulligan),
            _ => {}
        }
        Ok(match self.0 {
            Action::Play { held, at, target, choose } => Move::Play {
                slot: HandSlot(held.slot(hand)?),
                choice: choose
                    .map(|number| choice(before.format.card(held.card), number))
                    .transpose()?,
                at: at.or(before.usual_place(held.card)),
                target,
            },
            Action::Power { target } => Move::Power { target },
            Action::Attack { attacker, defender } => Move::Attack { attacker, defender },
            Action::End => Move::End,
            Action::Pick(number) => Move::Pick(number),
            Action::Mulligan(ref cards) => {
                Move::Mulligan(cards.iter().try_fold(0, |mask, held| {
                    let bit =
                        1u8.checked_shl(held.slot(hand)?.into()).ok_or(Illegal::NoSuchCard)?;
                    Ok(mask | bit)
                })?)
            }
        })
    }

    /// The cards that it names.
    pub(super) fn cards(&self) -> impl Iterator<Item = CardId> {
        let named = match &self.0 {
            Action::Play { held, .. } => std::slice::from_ref(held),
            Action::Mulligan(cards) => cards,
            _ => &[],
        };
        named.iter().map(|held| held.card)
    }

    /// Reads a whole statement: an operation and its rolls.
    pub(super) fn read(words: &mut Words<'_>) -> Parsed<(Operation, Vec<u32>)> {
        let mut action = match words.one_of("operation", &KEYWORDS)? {
            "play" => {
                let (card, copy) = read_copy(words)?;
                let held = Held { card, copy: copy.unwrap_or(1) };
                Action::Play { held, at: None, target: None, choose: None }
            }
            "power" => Action::Power { target: None },
            "attack" => Action::Attack {
                attacker: Place(words.number("the attacker", 0..=u8::MAX)?),
                defender: Place(words.number("the defender", 0..=u8::MAX)?),
            },
            "end" => Action::End,
            "pick" => Action::Pick(words.number("the pick", 0..=u8::MAX)?),
            "mulligan" => Action::Mulligan(read_mulligan(words)?),
            _ => Action::Mulligan(Vec::new()),
        };
        let allowed: &[&str] = match action {
            Action::Play { .. } => &CLAUSES,
            Action::Power { .. } => &["on", "rolls"],
            _ => &["rolls"],
        };
        let clauses = Clauses::read(words, allowed)?;
        match &mut action {
            Action::Play { at, target, choose, .. } => {
                (*at, *target, *choose) = (clauses.at, clauses.target, clauses.choose);
            }
            Action::Power { target } => *target = clauses.target,
            _ => {}
        }
        Ok((Operation(action), clauses.rolls.unwrap_or_default()))
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Play { held, at, target, choose } => {
                let (at, on) = (clause("at", at), clause("on", target));
                write!(f, "play {held}{at}{on}{}", clause("choose", choose))
            }
            Action::Power { target } => write!(f, "power{}", clause("on", target)),
            Action::Attack { attacker, defender } => write!(f, "attack {attacker} {defender}"),
            Action::End => f.write_str("end"),
            Action::Pick(number) => write!(f, "pick {number}"),
            Action::Mulligan(ref cards) if cards.is_empty() => f.write_str("keep"),
            Action::Mulligan(ref cards) => write!(f, "mulligan {}", spaced(cards)),
        }
    }
}

/// Writes ` on e0`, or nothing without a value.
pub(super) fn clause(word: &str, value: Option<impl fmt::Display>) -> impl fmt::Display {
    fmt::from_fn(move |f| value.iter().try_for_each(|value| write!(f, " {word} {value}")))
}

impl Held {
    fn at(hand: &[HandCard], slot: u8) -> Result<Held, Illegal> {
        let card = hand.get(usize::from(slot)).ok_or(Illegal::NoSuchCard)?.card;
        let copy = hand[..=slot.into()].iter().filter(|held| held.card == card).count();
        Ok(Held { card, copy: copy as u8 })
    }

    fn slot(self, hand: &[HandCard]) -> Result<u8, Illegal> {
        let mut copies = (0..).zip(hand).filter(|(_, held)| held.card == self.card);
        copies.nth(usize::from(self.copy) - 1).map(|(slot, _)| slot).ok_or(Illegal::NoSuchCard)
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.copy {
            1 => self.card.fmt(f),
            copy => write!(f, "{}:{copy}", self.card),
        }
    }
}

impl Clauses {
    pub fn read(words: &mut Words<'_>, allowed: &[&'static str]) -> Parsed<Clauses> {
        let mut clauses = Clauses::default();
        while let Some(word) = words.peek() {
            if !allowed.contains(&word) {
                return Err(misplaced(word, allowed));
            }
            words.take(word);
            let repeated = match word {
                "at" => {
                    clauses.at.replace(Place(words.number("the place", 0..=u8::MAX)?)).is_some()
                }
                "on" => clauses.target.replace(read_target(words)?).is_some(),
                "choose" => {
                    clauses.choose.replace(words.number("the option", 0..=u8::MAX)?).is_some()
                }
                _ => clauses.rolls.replace(read_rolls(words)?).is_some(),
            };
            if repeated {
                return Err(format!("`{word}` is given twice"));
            }
        }
        Ok(clauses)
    }
}

/// Whether words start as `on e0` or `at 1` do.
pub(super) fn starts_clause(words: &[&str]) -> bool {
    let is_value = |word: &str| word.parse::<u32>().is_ok() || target(word).is_some();
    matches!(words, [clause, value, ..] if CLAUSES.contains(clause) && is_value(value))
}

fn misplaced(word: &str, allowed: &[&'static str]) -> String {
    if target(word).is_some() && allowed.contains(&"on") {
        format!("a target needs `on` before it: write `on {}`", shortened(word))
    } else if word.starts_with(char::is_alphabetic) && !["at", "on", "choose"].contains(&word) {
        names::unknown("word", word, allowed.iter().copied().chain(KEYWORDS))
    } else {
        format!("`{}` is surplus: only `{}` can follow here", shortened(word), allowed.join("`, `"))
    }
}

fn choice(card: &Definition, number: u8) -> Result<Choice, Illegal> {
    match number {
        1 => Ok(Choice::First),
        2 => Ok(Choice::Second),
        _ if card.is_choose_one() => Err(Illegal::ChoiceMissing(card.id)),
        _ => Err(Illegal::ChoiceSurplus(card.id)),
    }
}

fn target(word: &str) -> Option<Target> {
    match word.split_at_checked(1)? {
        ("e", place) => Some(Target::Enemy(Place(place.parse().ok()?))),
        ("f", place) => Some(Target::Friendly(Place(place.parse().ok()?))),
        _ => None,
    }
}

fn read_target(words: &mut Words<'_>) -> Parsed<Target> {
    let word = words.word("the target")?;
    target(word).ok_or_else(|| {
        format!(
            "`{}` is no target: write e0 to e7 for an enemy, f0 to f7 for a friend",
            shortened(word)
        )
    })
}

fn read_rolls(words: &mut Words<'_>) -> Parsed<Vec<u32>> {
    let mut rolls = Vec::new();
    while rolls.is_empty()
        || words.peek().is_some_and(|word| !word.starts_with(char::is_alphabetic))
    {
        rolls.push(words.number("a roll", 0..=u32::MAX)?);
    }
    Ok(rolls)
}

fn read_copy(words: &mut Words<'_>) -> Parsed<(CardId, Option<u8>)> {
    let (card, suffix) = words.card_with_suffix()?;
    let copy = (!suffix.is_empty()).then(|| number(suffix, "the copy", 1..=u8::MAX));
    Ok((card, copy.transpose()?))
}

/// A card that is named again without a number is its next copy.
fn read_mulligan(words: &mut Words<'_>) -> Parsed<Vec<Held>> {
    let mut cards: Vec<Held> = Vec::new();
    while words.peek().is_some_and(|word| word != "rolls") {
        if cards.len() == crate::classic::limits::HAND {
            return Err("a mulligan names more cards than a hand holds".into());
        }
        let (card, copy) = read_copy(words)?;
        let next = || (1..u8::MAX).find(|&copy| !cards.contains(&Held { card, copy }));
        let held = Held { card, copy: copy.or_else(next).unwrap_or(1) };
        if cards.contains(&held) {
            return Err(format!("{held} is set aside twice"));
        }
        cards.push(held);
    }
    Ok(cards)
}
