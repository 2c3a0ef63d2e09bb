//! What happened within one move, event by event.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::language::Zone;
use super::{Ability, CardId, HandSlot, Keywords, Place};
use crate::Player;

/// The record of one move. [`State::play_traced`](super::State::play_traced) makes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Story {
    /// Oldest first.
    pub events: Vec<Event>,
    /// The parts of cards' texts that made a difference, with repeats.
    pub abilities: Vec<Ability>,
    /// The minions in play after the move: player 1's from left to right, then player 2's.
    pub minions: Vec<Actor>,
    /// For each hand, the slots before the move of the cards that have stayed in it. They are now
    /// its leftmost cards, and the rest are new.
    pub kept_cards: [Vec<HandSlot>; 2],
    /// One for each event in which a text gives, sets or discards a card, in their order.
    pub(super) sources: Vec<CardSource>,
}

/// Where a text found the card of an event, which decides who sees that card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CardSource {
    pub event: usize,
    pub zone: Option<HiddenZone>,
    /// Anyone who reads the text and the board can name the card.
    pub is_evident: bool,
}

/// A player's cards that the opponent cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, serde::Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum HiddenZone {
    Hand,
    Deck,
    Secrets,
}

impl HiddenZone {
    pub(super) fn of(zone: &Zone) -> Option<HiddenZone> {
        match zone {
            Zone::OwnHand | Zone::EnemyHand | Zone::Drawn => Some(HiddenZone::Hand),
            Zone::OwnDeck | Zone::EnemyDeck => Some(HiddenZone::Deck),
            Zone::OwnSecrets | Zone::EnemySecrets => Some(HiddenZone::Secrets),
            _ => None,
        }
    }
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
#[derive(Clone, Copy, Debug, Eq)]
#[non_exhaustive]
pub struct Actor {
    /// The card.
    pub card: CardId,
    /// Its controller.
    pub player: Player,
    /// Its place, if it is a character.
    pub place: Option<Place>,
    /// Which minion it is, throughout one story: its [`order`](super::Minion::order) before the
    /// move, or a higher number if it came later. A minion that is transformed or comes back is
    /// another. Only minions have one, and equality and hashing ignore it.
    pub id: Option<u16>,
}

impl PartialEq for Actor {
    fn eq(&self, other: &Actor) -> bool {
        (self.card, self.player, self.place) == (other.card, other.player, other.place)
    }
}

impl Hash for Actor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.card, self.player, self.place).hash(state);
    }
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
    HealingSkipped(Actor),
    Removed(Actor),
    Shuffled { player: Player, card: CardId },
    CardChanged { player: Player, card: CardId },
    SecretSet { player: Player, card: CardId },
    Taken { player: Player, card: CardId, from: HiddenZone },
}

/// A bound of the rules that a game has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overflow {
    /// An Attack, health, armor, durability or fatigue grew too large.
    Stat,
    /// There were too many attachments or boons, or too much granted Spell Damage.
    Grants,
    /// One action ran too many triggers.
    Triggers(Cycle),
    /// One action repeated effects, or brought cards into play, too often.
    Steps,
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
            Overflow::Steps => write!(f, "one action repeated effects too often"),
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
        let Actor { card, player, place, .. } = *self;
        match place {
            Some(Place::HERO) => write!(f, "player {player}'s hero"),
            _ => write!(f, "player {player}'s {}", card.name()),
        }
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(|actor| actor.to_string()))
    }
}

impl EventKind {
    /// The sentence of `Display`, with each actor called what `name` calls it.
    pub fn sentence(self, name: impl Fn(Actor) -> String) -> String {
        use EventKind::*;
        let on =
            |target: Option<Actor>| target.map(|t| format!(" on {}", name(t))).unwrap_or_default();
        match self {
            TurnStarted { player, turn } => format!("player {player} starts turn {turn}"),
            TurnEnded(player) => format!("player {player} ends the turn"),
            Mulliganed { player, cards } => {
                format!("player {player} replaces {cards} of the cards dealt")
            }
            Played { player, card, target } => {
                format!("player {player} plays {}{}", card.name(), on(target))
            }
            UsedPower { player, power, target } => {
                format!("player {player} uses {}{}", power.name(), on(target))
            }
            Attacked { attacker, defender } => {
                format!("{} attacks {}", name(attacker), name(defender))
            }
            Redirected(target) => format!("{} is the new target", name(target)),
            Countered(card) => format!("{} is countered", card.name()),
            Triggered(actor) => format!("{} triggers", name(actor)),
            Deathrattle(actor) => format!("the deathrattle of {} runs", name(actor)),
            SecretRevealed(actor) => format!("{} is revealed", name(actor)),
            Damaged { target, amount, source, health, armor } => {
                let from = source.map(|card| format!(" from {}", card.name())).unwrap_or_default();
                let armor = if armor > 0 { format!(", armor {armor}") } else { String::new() };
                format!("{} takes {amount} damage{from} (health {health}{armor})", name(target))
            }
            ShieldBroken(actor) => format!("{} loses Divine Shield instead of health", name(actor)),
            Unharmed(actor) => format!("{} is Immune and takes no damage", name(actor)),
            Healed { target, amount, health } => {
                format!("{} regains {amount} (health {health})", name(target))
            }
            HealingTurned(actor) => format!("{} turns the healing into damage", name(actor)),
            Marked(actor) => format!("{} is marked as destroyed", name(actor)),
            Died(actor) => format!("{} dies", name(actor)),
            Summoned(actor) => format!("{} enters play", name(actor)),
            StatsChanged { target, attack, health } => {
                format!("{} is now {attack}/{health}", name(target))
            }
            Gained(actor, keywords) => format!("{} is given: {keywords}", name(actor)),
            Lost(actor, keywords) => format!("{} loses: {keywords}", name(actor)),
            Enchanted { target, by } => format!("{} is enchanted by {}", name(target), by.name()),
            Silenced(actor) => format!("{} is silenced", name(actor)),
            Transformed { target, into } => format!("{} becomes {}", name(target), into.name()),
            ReturnedToHand(actor) => format!("{} returns to the hand", name(actor)),
            ChangedSides(actor) => format!("{} changes sides", name(actor)),
            Drew { player, card } => format!("player {player} draws {}", card.name()),
            Fatigued { player, amount } => {
                format!("player {player} has no card to draw: fatigue {amount}")
            }
            Received { player, card } => format!("player {player} gets {}", card.name()),
            Burned { player, card } => {
                format!("player {player} has a full hand and loses {}", card.name())
            }
            Discarded { player, card } => format!("player {player} discards {}", card.name()),
            ArmorGained { player, amount } => format!("player {player} gains {amount} armor"),
            ManaChanged { player, mana, crystals } => {
                format!("player {player} has {mana}/{crystals} mana")
            }
            PowerChanged { player, power } => {
                format!("player {player}'s hero power is now {}", power.name())
            }
            Equipped { player, weapon } => format!("player {player} equips {}", weapon.name()),
            WeaponChanged { player, attack, durability } => {
                format!("player {player}'s weapon is now {attack}/{durability}")
            }
            Destroyed(actor) => format!("{} is destroyed", name(actor)),
            Removed(actor) => format!("{} leaves play", name(actor)),
            Shuffled { player, card } => {
                format!("{} is shuffled into player {player}'s deck", card.name())
            }
            CardChanged { player, card } => {
                format!("player {player} holds a changed {}", card.name())
            }
            SecretSet { player, card } => {
                format!("player {player} gets {} as a secret in play", card.name())
            }
            Taken { player, card, from } => {
                format!("{} is taken from player {player}'s {from}", card.name())
            }
            HealingSkipped(actor) => {
                format!("{} is below 0 health, so healing that hurts skips it", name(actor))
            }
        }
    }
}
