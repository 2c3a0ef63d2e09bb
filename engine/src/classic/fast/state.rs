//! The data of a game.

use super::parts::{Cells, Hand, MarkList, Marks, Pile, Slot};
use super::signals::Signals;
use crate::classic::{Boons, CardId, Class, Grants, Overflow, Phase, limits};
use crate::{Outcome, Player};

/// A game under the `classic` rules, in at most 1,024 bytes and with no heap.
///
/// Equal games need not be equal byte for byte: compare snapshots or
/// [fingerprints](State::fingerprint).
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub(super) units: Cells<Unit, Extras>,
    pub(super) marks: Marks,
    pub(super) seats: [Seat; 2],
    /// Includes every signal that a card in play could answer on this player's turns. A signal
    /// that turns out to have no listener is taken out then, so leaving play costs nothing.
    pub(super) listening: Signals,
    /// The same for the other player's turns.
    pub(super) listening_next: Signals,
    /// The stamp of the next card to enter play.
    pub(super) clock: Stamp,
    pub(super) classes: [Class; 2],
    /// What auras add to the Attack of each player's weapon.
    pub(super) weapon_bonus: [u8; 2],
    /// Whether a death check is under way in which some auras linger.
    pub(super) auras_linger: bool,
    pub(super) mover: Player,
    pub(super) turn: u8,
    pub(super) phase: Phase,
    pub(super) outcome: Option<Outcome>,
    pub(super) overflow: Option<Overflow>,
    pub(super) this_turn: TurnFacts,
}

const _: () = assert!(size_of::<State>() <= 1024 && size_of::<Unit>() == 16);

/// What is forgotten when a turn starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TurnFacts {
    pub cards_played: u16,
    pub minion_played: bool,
    pub power_used: bool,
    pub headcracks: u8,
    /// Some character may have Attack that ends with the turn.
    pub fleeting_attack: bool,
}

/// When a card entered play. It gives the order of play, and identifies the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Stamp(pub u16);

impl Stamp {
    /// The heroes have the stamps below this.
    pub const FIRST_CARD: Stamp = Stamp(2);
    /// Stamps are renumbered between actions once they pass this. An action cannot use up the
    /// rest, because each of its triggers brings at most seven cards into play.
    pub const RENUMBER: Stamp = Stamp(u16::MAX / 2);
    pub const VACANT: Stamp = Stamp(u16::MAX);
}

/// A character's numbers. Its yes-or-no facts are in the marks.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Unit {
    pub card: CardId,
    pub stamp: Stamp,
    /// With auras, and with the weapon for the mover's hero.
    pub attack: i16,
    pub health: i16,
    /// With enchantments only, and without Enrage.
    pub own_attack: i16,
    /// What `own_attack` becomes when the turn ends.
    pub lasting_attack: i16,
    pub own_max_health: i16,
    pub aura_health: u8,
    pub granted_spell_damage: u8,
}

impl Unit {
    pub const VACANT: Unit = Unit::fresh(CardId::Wisp, Stamp::VACANT);

    #[inline]
    pub const fn fresh(card: CardId, stamp: Stamp) -> Unit {
        let (attack, health) = (card.card().attack as i16, card.card().health as i16);
        Unit {
            card,
            stamp,
            attack,
            health,
            own_attack: attack,
            lasting_attack: attack,
            own_max_health: health,
            aura_health: 0,
            granted_spell_damage: 0,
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

/// A minion's numbers that are seldom read.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Extras {
    pub grants: Grants,
    /// What later enchantments have added to its Enrage, or taken from it. It is 0 at full health.
    pub enrage_change: i16,
    /// The Attack and health that it still has from the auras of minions that have just died.
    pub lingering: [u8; 2],
}

impl Extras {
    pub const NONE: Extras = Extras { grants: Grants::NONE, enrage_change: 0, lingering: [0; 2] };
}

/// A minion off the board: all that goes with it into a slot.
#[derive(Clone, Copy)]
pub(super) struct Figure {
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
    pub weapon: Option<Blade>,
    /// Oldest first, without gaps.
    pub secrets: [Option<(CardId, Stamp)>; limits::SECRETS],
    pub power: CardId,
    pub armor: i16,
    pub fatigue: i16,
    pub crystals: u8,
    pub mana: u8,
    pub overload: u8,
    pub boons: Boons,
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
pub(super) struct Blade {
    pub card: CardId,
    pub stamp: Stamp,
    pub attack: i16,
    pub durability: i16,
}
