//! What happened within one move, event by event.

use std::fmt;

use super::{Ability, CardId, Keywords, Place};
use crate::Player;

/// The record of one move. [`State::play_traced`](super::State::play_traced) makes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// Oldest first.
    pub events: Vec<Event>,
    /// The parts of cards' texts that made a difference, with repeats.
    pub abilities: Vec<Ability>,
}

/// One thing that happened, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The index of the earlier event that caused it, or `None` if the rules alone did.
    pub cause: Option<usize>,
    /// What happened.
    pub kind: EventKind,
}

/// A card in play, as it was when an event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Actor {
    /// The card.
    pub card: CardId,
    /// Its controller.
    pub player: Player,
    /// Its place, if it is a character.
    pub place: Option<Place>,
}

/// The kinds of event. `Display` tells each in a short sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Display` says what each means")]
pub enum EventKind {
    TurnStarted { player: Player, turn: u8 },
    TurnEnded(Player),
    Mulliganed { player: Player, cards: u8 },
    Played { player: Player, card: CardId, target: Option<Actor> },
    UsedPower { player: Player, power: CardId, target: Option<Actor> },
    Attacked { attacker: Actor, defender: Actor },
    Redirected(Actor),
    Countered(CardId),
    Triggered(Actor),
    Deathrattle(Actor),
    SecretRevealed(Actor),
    Damaged { target: Actor, amount: i32, source: Option<CardId>, health: i32, armor: i32 },
    ShieldBroken(Actor),
    Unharmed(Actor),
    Healed { target: Actor, amount: i32, health: i32 },
    HealingTurned(Actor),
    Marked(Actor),
    Died(Actor),
    Summoned(Actor),
    StatsChanged { target: Actor, attack: i32, health: i32 },
    Gained(Actor, Keywords),
    Lost(Actor, Keywords),
    Enchanted { target: Actor, by: CardId },
    Silenced(Actor),
    Transformed { target: Actor, into: CardId },
    ReturnedToHand(Actor),
    ChangedSides(Actor),
    Drew { player: Player, card: CardId },
    Fatigued { player: Player, amount: i32 },
    Received { player: Player, card: CardId },
    Burned { player: Player, card: CardId },
    Discarded { player: Player, card: CardId },
    ArmorGained { player: Player, amount: i32 },
    ManaChanged { player: Player, mana: u8, crystals: u8 },
    PowerChanged { player: Player, power: CardId },
    Equipped { player: Player, weapon: CardId },
    WeaponChanged { player: Player, attack: i32, durability: i32 },
    Destroyed(Actor),
}

/// A bound of the rules that a game has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overflow {
    /// An Attack, health, armor, durability or fatigue grew too large.
    Stat,
    /// A minion was granted too many triggers, or too much Spell Damage.
    Grants,
    /// One action ran too many triggers.
    Triggers(Cycle),
}

/// The cards that kept a runaway chain going: by their triggers, or by turning healing into damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cycle([Option<CardId>; 3]);

impl Cycle {
    pub(crate) const EMPTY: Cycle = Cycle([None; 3]);

    /// Up to three different cards, the latest first.
    pub fn cards(&self) -> impl Iterator<Item = CardId> {
        self.0.into_iter().flatten()
    }

    pub(crate) fn remember(&mut self, card: CardId) {
        let seen = self.0.iter().position(|&earlier| earlier == Some(card));
        self.0[..=seen.unwrap_or(2)].rotate_right(1);
        self.0[0] = Some(card);
    }
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Overflow::Stat => write!(f, "a number passed {}", super::limits::STAT),
            Overflow::Grants => write!(f, "a minion was granted more than it can hold"),
            Overflow::Triggers(cycle) => {
                let cards: Vec<_> = cycle.cards().map(CardId::slug).collect();
                let (limit, cards) = (super::limits::TRIGGERS, cards.join(", "));
                write!(f, "one action ran more than {limit} triggers, in a cycle of {cards}")
            }
        }
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Actor { card, player, place } = *self;
        match place {
            Some(Place::HERO) => write!(f, "player {player}'s hero"),
            _ => write!(f, "player {player}'s {}", card.name()),
        }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use EventKind::*;
        let on = |target: Option<Actor>| target.map(|t| format!(" on {t}")).unwrap_or_default();
        match *self {
            TurnStarted { player, turn } => write!(f, "player {player} starts turn {turn}"),
            TurnEnded(player) => write!(f, "player {player} ends the turn"),
            Mulliganed { player, cards } => {
                write!(f, "player {player} replaces {cards} of the cards dealt")
            }
            Played { player, card, target } => {
                write!(f, "player {player} plays {}{}", card.name(), on(target))
            }
            UsedPower { player, power, target } => {
                write!(f, "player {player} uses {}{}", power.name(), on(target))
            }
            Attacked { attacker, defender } => write!(f, "{attacker} attacks {defender}"),
            Redirected(target) => write!(f, "{target} is the new target"),
            Countered(card) => write!(f, "{} is countered", card.name()),
            Triggered(actor) => write!(f, "{actor} triggers"),
            Deathrattle(actor) => write!(f, "the deathrattle of {actor} runs"),
            SecretRevealed(actor) => write!(f, "{actor} is revealed"),
            Damaged { target, amount, source, health, armor } => {
                let from = source.map(|card| format!(" from {}", card.name())).unwrap_or_default();
                let armor = if armor > 0 { format!(", armor {armor}") } else { String::new() };
                write!(f, "{target} takes {amount} damage{from} (health {health}{armor})")
            }
            ShieldBroken(actor) => write!(f, "{actor} loses Divine Shield instead of health"),
            Unharmed(actor) => write!(f, "{actor} is Immune and takes no damage"),
            Healed { target, amount, health } => {
                write!(f, "{target} regains {amount} (health {health})")
            }
            HealingTurned(actor) => write!(f, "{actor} turns the healing into damage"),
            Marked(actor) => write!(f, "{actor} is marked as destroyed"),
            Died(actor) => write!(f, "{actor} dies"),
            Summoned(actor) => write!(f, "{actor} enters play"),
            StatsChanged { target, attack, health } => {
                write!(f, "{target} is now {attack}/{health}")
            }
            Gained(actor, keywords) => write!(f, "{actor} is given: {keywords}"),
            Lost(actor, keywords) => write!(f, "{actor} loses: {keywords}"),
            Enchanted { target, by } => write!(f, "{target} is enchanted by {}", by.name()),
            Silenced(actor) => write!(f, "{actor} is silenced"),
            Transformed { target, into } => write!(f, "{target} becomes {}", into.name()),
            ReturnedToHand(actor) => write!(f, "{actor} returns to the hand"),
            ChangedSides(actor) => write!(f, "{actor} changes sides"),
            Drew { player, card } => write!(f, "player {player} draws {}", card.name()),
            Fatigued { player, amount } => {
                write!(f, "player {player} has no card to draw: fatigue {amount}")
            }
            Received { player, card } => write!(f, "player {player} gets {}", card.name()),
            Burned { player, card } => {
                write!(f, "player {player} has a full hand and loses {}", card.name())
            }
            Discarded { player, card } => write!(f, "player {player} discards {}", card.name()),
            ArmorGained { player, amount } => write!(f, "player {player} gains {amount} armor"),
            ManaChanged { player, mana, crystals } => {
                write!(f, "player {player} has {mana}/{crystals} mana")
            }
            PowerChanged { player, power } => {
                write!(f, "player {player}'s hero power is now {}", power.name())
            }
            Equipped { player, weapon } => write!(f, "player {player} equips {}", weapon.name()),
            WeaponChanged { player, attack, durability } => {
                write!(f, "player {player}'s weapon is now {attack}/{durability}")
            }
            Destroyed(actor) => write!(f, "{actor} is destroyed"),
        }
    }
}
