//! Reads a state without allocating, for evaluations and searches.

use super::State;
use super::parts::{Mark, Slot};
use crate::Player;
use crate::classic::{CardId, Format, Grants, HandCard, HandSlot, Keywords, Overflow, Phase};

/// A hero's or minion's current values, auras included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Character {
    /// The card.
    pub card: CardId,
    /// Attack. A hero's includes its weapon's on its own turn.
    pub attack: i32,
    /// Health.
    pub health: i32,
    /// Maximum health.
    pub max_health: i32,
    /// The part of its Attack that ends with this turn.
    pub fleeting_attack: i32,
    /// Its keywords, from any source.
    pub keywords: Keywords,
    /// Whether its printed text is gone.
    pub silenced: bool,
    /// Whether it goes to the other side when this turn ends.
    pub borrowed: bool,
    /// Attached triggers and deathrattles.
    pub grants: Grants,
    /// Whether it may attack now.
    pub can_attack: bool,
}

impl<'f> State<&'f Format> {
    /// What its cards are.
    #[inline]
    pub fn format(&self) -> &'f Format {
        self.format
    }

    /// The turn, counting both players' from 1.
    #[inline]
    pub fn turn(&self) -> u8 {
        self.turn
    }

    /// What kind of action is due.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The bound that the game passed, if its outcome is an overflow.
    pub fn overflow(&self) -> Option<Overflow> {
        self.overflow
    }

    /// A player's hero.
    #[inline]
    pub fn hero(&self, player: Player) -> Character {
        self.character(self.hero_slot(player))
    }

    /// A player's minions, from left to right.
    #[inline]
    pub fn minions(&self, player: Player) -> impl ExactSizeIterator<Item = Character> {
        self.row(player).map(|slot| self.character(slot))
    }

    /// The cards of a player's minions, from left to right.
    #[inline]
    pub fn minion_cards(&self, player: Player) -> impl ExactSizeIterator<Item = CardId> {
        self.row(player).map(|slot| self.units[slot].card)
    }

    /// A hero's health and armor together.
    #[inline]
    pub fn life(&self, player: Player) -> i32 {
        i32::from(self.units[self.hero_slot(player)].health) + self.armor(player)
    }

    /// A player's hand, from left to right.
    #[inline]
    pub fn hand(&self, player: Player) -> impl ExactSizeIterator<Item = CardId> {
        self.seats[player].hand.cards()
    }

    /// A player's hand, with the changes to its cards.
    #[inline]
    pub fn held(&self, player: Player) -> impl ExactSizeIterator<Item = HandCard> {
        let hand = &self.seats[player].hand;
        hand.all().map(|slot| hand.get(slot))
    }

    /// What a card in a player's hand costs now, if there is such a card.
    #[inline]
    pub fn cost_of(&self, player: Player, slot: HandSlot) -> Option<i32> {
        (usize::from(slot.0) < self.seats[player].hand.len())
            .then(|| self.cost(player, slot.into()))
    }

    /// A player's secrets, oldest first.
    #[inline]
    pub fn secrets(&self, player: Player) -> impl Iterator<Item = CardId> {
        self.seats[player].secrets().map(|(card, _)| card)
    }

    /// A player's deck, the top card first.
    #[inline]
    pub fn deck(&self, player: Player) -> impl Iterator<Item = CardId> {
        self.seats[player].deck.iter()
    }

    /// The number of cards in a player's deck.
    #[inline]
    pub fn deck_len(&self, player: Player) -> usize {
        self.seats[player].deck.len()
    }

    /// A player's armor.
    #[inline]
    pub fn armor(&self, player: Player) -> i32 {
        self.seats[player].armor.into()
    }

    /// The mana that a player has left.
    #[inline]
    pub fn mana(&self, player: Player) -> u8 {
        self.seats[player].mana
    }

    /// A player's crystals.
    #[inline]
    pub fn crystals(&self, player: Player) -> u8 {
        self.seats[player].crystals
    }

    /// The Overload that a player owes.
    #[inline]
    pub fn overload(&self, player: Player) -> u8 {
        self.seats[player].overload
    }

    /// A player's hero power.
    #[inline]
    pub fn power(&self, player: Player) -> CardId {
        self.seats[player].power
    }

    /// The current Attack and durability of a player's weapon.
    #[inline]
    pub fn weapon(&self, player: Player) -> Option<(i32, i32)> {
        let seat = &self.seats[player];
        seat.weapon.map(|weapon| (self.weapon_attack(player), weapon.durability.into()))
    }

    #[inline(always)]
    pub(super) fn character(&self, slot: Slot) -> Character {
        let unit = &self.units[slot];
        let mut keywords = self.marks.keywords(slot);
        keywords.set(Keywords::STEALTH, self.stealthy().has(slot));
        Character {
            card: unit.card,
            attack: unit.attack.into(),
            health: unit.health.into(),
            max_health: unit.max_health(),
            fleeting_attack: i32::from(unit.own_attack) - i32::from(unit.lasting_attack),
            keywords,
            silenced: self.marks[Mark::Silenced].has(slot),
            borrowed: self.marks[Mark::Borrowed].has(slot),
            grants: self.grants(slot),
            can_attack: self.attackers().has(slot),
        }
    }
}
