//! All that belongs to one player, and its limits (section 1).

use std::iter::once;

use super::{Character, Id};
use crate::classic::{CardId, Class, Place, limits};

#[derive(Clone, Debug)]
pub(super) struct Side {
    pub class: Class,
    pub hero: Character,
    pub armor: i32,
    /// A death check has found the hero dying.
    pub lost: bool,
    pub power: CardId,
    pub crystals: u8,
    pub mana: u8,
    pub overload: u8,
    pub fatigue: i32,
    /// The card that gave each, once for every copy, by slug.
    pub boons: Vec<CardId>,
    /// The first minions to have died this turn, if the format asks about them.
    pub dead: Vec<CardId>,
    pub hand: Vec<Held>,
    /// The last card to have entered the hand.
    pub newest_held: HeldId,
    /// The top card comes first.
    pub deck: Vec<CardId>,
    pub board: Vec<Character>,
    pub weapon: Option<Weapon>,
    /// Oldest first.
    pub secrets: Vec<Secret>,
}

/// Names a card for as long as it stays in one player's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HeldId(pub u64);

#[derive(Clone, Copy, Debug)]
pub(super) struct Held {
    pub id: HeldId,
    pub card: CardId,
    pub cost_change: i8,
    pub attack_bonus: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Weapon {
    pub id: Id,
    pub card: CardId,
    pub attack: i32,
    pub durability: i32,
    /// The Attack from auras, as of the last update.
    pub bonus: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Secret {
    pub id: Id,
    pub card: CardId,
}

impl Held {
    pub fn change_cost(&mut self, change: i8) {
        let most = limits::COST_CHANGE;
        self.cost_change = self.cost_change.saturating_add(change).clamp(-most, most);
    }

    pub fn add_attack(&mut self, attack: u8) {
        self.attack_bonus = self.attack_bonus.saturating_add(attack).min(limits::HAND_ATTACK);
    }
}

impl Weapon {
    pub fn change(&mut self, attack: i32, durability: i32) {
        self.attack = (self.attack + attack).max(0);
        self.durability += durability;
    }
}

impl Side {
    pub fn characters(&self) -> impl Iterator<Item = &Character> {
        once(&self.hero).chain(&self.board)
    }

    pub fn characters_mut(&mut self) -> impl Iterator<Item = &mut Character> {
        once(&mut self.hero).chain(&mut self.board)
    }

    pub fn at(&self, place: Place) -> Option<&Character> {
        match usize::from(place.0) {
            0 => Some(&self.hero),
            number => self.board.get(number - 1),
        }
    }

    /// The places at which there is a character.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.board.len() as u8 + 1).map(Place)
    }

    pub fn has_free_slot(&self) -> bool {
        self.board.len() < limits::BOARD
    }

    pub fn has_minion(&self, card: CardId) -> bool {
        self.board.iter().any(|minion| minion.card == card)
    }

    pub fn has_secret(&self, card: CardId) -> bool {
        self.secrets.iter().any(|secret| secret.card == card)
    }

    pub fn has_hand_room(&self) -> bool {
        self.hand.len() < limits::HAND
    }

    pub fn slot_of(&self, id: HeldId) -> Option<usize> {
        self.hand.iter().position(|held| held.id == id)
    }

    /// A card as printed, which is yet to be put into the hand.
    pub fn fresh_card(&mut self, card: CardId) -> Held {
        self.newest_held.0 += 1;
        Held { id: self.newest_held, card, cost_change: 0, attack_bonus: 0 }
    }

    /// Tells the card's id, unless it was surplus and is lost.
    pub fn receive(&mut self, card: CardId, cost_change: i8) -> Option<HeldId> {
        self.has_hand_room().then(|| {
            let mut held = self.fresh_card(card);
            held.change_cost(cost_change);
            self.hand.push(held);
            held.id
        })
    }

    /// A negative number removes crystals, and the mana that exceeds those left.
    pub fn gain_crystals(&mut self, crystals: i32) {
        self.crystals = add_mana(self.crystals, crystals);
        if crystals < 0 {
            self.mana = self.mana.min(self.crystals);
        }
    }

    pub fn gain_mana(&mut self, mana: i32) {
        self.mana = add_mana(self.mana, mana);
    }

    pub fn owe(&mut self, overload: u8) {
        self.overload = add_mana(self.overload, overload.into());
    }

    /// With auras, and 0 without a weapon.
    pub fn weapon_attack(&self) -> i32 {
        self.weapon.map_or(0, |weapon| weapon.attack + weapon.bonus)
    }

    pub fn durability(&self) -> i32 {
        self.weapon.map_or(0, |weapon| weapon.durability)
    }
}

fn add_mana(held: u8, more: i32) -> u8 {
    (i32::from(held) + more).clamp(0, limits::MANA.into()) as u8
}
