//! The data of a game.

use super::listing::ListedPower;
use super::parts::{BoonList, Cells, Hand, Lent, MarkList, Marks, Pile, Slot};
use super::signals::Signals;
use crate::classic::{Card, CardId, Class, Format, Overflow, Phase, limits};
use crate::{Outcome, Player};

/// A game under the `classic` rules, in at most 1,024 bytes and with no heap.
///
/// Equal games need not be equal byte for byte: compare snapshots or
/// [fingerprints](State::fingerprint).
///
/// It refers to its [`Format`], which [`State::new`] keeps for good and [`State::within`] borrows.
#[derive(Clone, Copy, Debug)]
pub struct State<F = &'static Format> {
    pub(super) format: F,
    pub(super) units: Cells<Unit, Extras>,
    pub(super) marks: Marks,
    pub(super) seats: [Seat; 2],
    /// The card that each column of the minions' attachments counts.
    pub(super) attached_cards: [CardId; limits::ATTACHED_CARDS],
    /// Each side's first deaths of this turn, without gaps.
    pub(super) dead: [[Option<CardId>; limits::DEAD]; 2],
    /// A bit for each of the format's watched cards.
    pub(super) died: u16,
    /// During an action, the card's target or the attack's defender. Triggers may change it.
    pub(super) aimed_at: Handle,
    /// Includes every signal that a card could answer. A moment that turns out to have no listener
    /// is taken out then, so leaving play costs nothing.
    pub(super) listening: Signals,
    /// The stamp of the next card to enter play.
    pub(super) clock: Stamp,
    pub(super) classes: [Class; 2],
    /// What auras add to the Attack of each player's weapon.
    pub(super) weapon_bonus: [i16; 2],
    pub(super) mover: Player,
    pub(super) turn: u8,
    pub(super) phase: Phase,
    pub(super) outcome: Option<Outcome>,
    pub(super) overflow: Option<Overflow>,
    pub(super) this_turn: TurnFacts,
    pub(super) power: ListedPower,
}

const _: () = assert!(size_of::<State>() <= 1024 && size_of::<Unit>() == 16);

/// What is forgotten when a turn starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TurnFacts {
    pub cards_played: u16,
    pub minion_played: bool,
    pub power_used: bool,
    /// There may be Attack, Immune or an attachment that ends with the turn.
    pub has_fleeting: bool,
}

/// When a card entered play. It gives the order of play, and identifies the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stamp(pub u16);

impl Stamp {
    /// The heroes have the stamps below this.
    pub const FIRST_CARD: Stamp = Stamp(2);
    /// Stamps are renumbered between actions once they pass this. An action cannot use up the
    /// rest, because it overflows at [`limits::ARRIVALS`].
    pub const RENUMBER: Stamp = Stamp(u16::MAX / 4);
    pub const VACANT: Stamp = Stamp(u16::MAX);
}

/// A character's numbers. Its yes-or-no facts are in the marks.
#[derive(Clone, Copy, Debug, Hash)]
#[repr(C)]
pub(super) struct Unit {
    pub card: CardId,
    pub stamp: Stamp,
    /// With auras, and with the weapon for the mover's hero.
    pub attack: i16,
    pub health: i16,
    /// With enchantments only, and without Enrage. It may be negative.
    pub own_attack: i16,
    /// What `own_attack` becomes when the turn ends.
    pub lasting_attack: i16,
    pub own_max_health: i16,
    pub aura_health: i16,
}

impl Unit {
    pub const VACANT: Unit = Unit::fresh(CardId::Wisp.card(), Stamp::VACANT);

    #[inline]
    pub const fn fresh(card: &Card, stamp: Stamp) -> Unit {
        let (attack, health) = (card.attack as i16, card.health as i16);
        Unit {
            card: card.id,
            stamp,
            attack,
            health,
            own_attack: attack,
            lasting_attack: attack,
            own_max_health: health,
            aura_health: 0,
        }
    }

    #[inline]
    pub fn max_health(&self) -> i32 {
        i32::from(self.own_max_health) + i32::from(self.aura_health)
    }

    #[inline]
    pub fn damage(&self) -> i32 {
        self.max_health() - i32::from(self.health)
    }
}

/// A character's numbers that are seldom read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extras {
    /// For each of the state's attached cards, how many it has: player 1's in the low four bits.
    pub attachments: [u8; limits::ATTACHED_CARDS],
    /// What later enchantments have added to its Enrage, or taken from it. It is 0 at full health.
    pub enrage_change: i16,
    pub granted_spell_damage: u8,
    /// The keywords among its marks that it has only from auras.
    pub lent: Lent,
}

impl Extras {
    pub const NONE: Extras = Extras {
        attachments: [0; limits::ATTACHED_CARDS],
        enrage_change: 0,
        granted_spell_damage: 0,
        lent: Lent::NONE,
    };

    #[inline]
    pub fn has_attachments(&self) -> bool {
        self.attachments != Extras::NONE.attachments
    }
}

/// A minion about to enter play: all that goes with it into a slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub unit: Unit,
    pub extras: Extras,
    pub marks: MarkList,
    pub listens: Signals,
}

/// Names a character in a way that stays safe after it has left play.
///
/// It is one word, so that it is copied and compared in one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Handle(u32);

impl Handle {
    pub const NOBODY: Handle = Handle::new(Slot::MOVER, Stamp::VACANT);

    #[inline]
    pub const fn new(hint: Slot, stamp: Stamp) -> Handle {
        Handle((hint.index() as u32) << u16::BITS | stamp.0 as u32)
    }

    /// Where it was last seen, which is nearly always where it still is.
    #[inline]
    pub const fn hint(self) -> Slot {
        Slot::from_index(self.0 as usize >> u16::BITS)
    }

    #[inline]
    pub const fn stamp(self) -> Stamp {
        Stamp(self.0 as u16)
    }
}

/// All that a player has, apart from characters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    pub hand: Hand,
    pub deck: Pile,
    pub weapon: Option<Equipped>,
    /// Oldest first, without gaps.
    pub secrets: [Option<(CardId, Stamp)>; limits::SECRETS],
    pub power: CardId,
    pub armor: i16,
    pub fatigue: i16,
    pub crystals: u8,
    pub mana: u8,
    pub overload: u8,
    pub boons: BoonList,
}

impl Seat {
    #[inline]
    pub fn secrets(&self) -> impl Iterator<Item = (CardId, Stamp)> {
        self.secrets.iter().map_while(|&secret| secret)
    }

    #[inline]
    pub fn has_secret(&self, card: CardId) -> bool {
        // No early exit, which would be a branch to mispredict.
        self.secrets.iter().fold(false, |found, secret| found | (secret.map(|s| s.0) == Some(card)))
    }

    #[inline]
    pub fn has_all_secrets(&self) -> bool {
        self.secrets[limits::SECRETS - 1].is_some()
    }
}

/// An equipped weapon.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Equipped {
    pub card: CardId,
    pub stamp: Stamp,
    pub attack: i16,
    pub durability: i16,
}
