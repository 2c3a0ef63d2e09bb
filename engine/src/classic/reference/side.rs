//! All that belongs to one player, and its limits (section 1).

use std::iter::once;

use super::{Character, Id};
use crate::classic::language::Passive;
use crate::classic::{Boons, CardId, Class, HandCard, Place, limits};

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
    pub boons: Boons,
    pub hand: Vec<HandCard>,
    /// The top card comes first.
    pub deck: Vec<CardId>,
    pub board: Vec<Character>,
    pub weapon: Option<Weapon>,
    pub secrets: Vec<Secret>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Weapon {
    pub id: Id,
    pub card: CardId,
    pub attack: i32,
    pub durability: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Secret {
    pub id: Id,
    pub card: CardId,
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

    pub fn has_hand_room(&self) -> bool {
        self.hand.len() < limits::HAND
    }

    /// A surplus card is lost.
    pub fn receive(&mut self, card: CardId, cost_change: i8) {
        if self.has_hand_room() {
            self.hand.push(HandCard { card, cost_change });
        }
    }

    pub fn gain_crystals(&mut self, crystals: u8) {
        self.crystals = (self.crystals + crystals).min(limits::MANA);
    }

    pub fn gain_mana(&mut self, mana: u8) {
        self.mana = (self.mana + mana).min(limits::MANA);
    }

    pub fn owe(&mut self, overload: u8) {
        self.overload = (self.overload + overload).min(limits::MANA);
    }

    /// How many minions have this text.
    pub fn count(&self, passive: Passive) -> usize {
        self.board.iter().filter(|minion| minion.passive() == Some(&passive)).count()
    }

    pub fn wields(&self, passive: Passive) -> bool {
        self.weapon.is_some_and(|weapon| weapon.card.card().passive == Some(passive))
    }

    /// With Spiteful Smith's bonus, and 0 without a weapon.
    pub fn weapon_attack(&self) -> i32 {
        let Some(weapon) = self.weapon else { return 0 };
        let bonuses = self.board.iter().map(|minion| match minion.passive() {
            Some(&Passive::EnrageWeapon(bonus)) if minion.is_damaged() => bonus.into(),
            _ => 0,
        });
        weapon.attack + bonuses.sum::<i32>()
    }

    pub fn spell_damage(&self) -> i32 {
        let printed = |minion: &Character| minion.text().map_or(0, |card| card.spell_damage.into());
        self.board.iter().map(|minion| printed(minion) + minion.enchanted().spell_damage).sum()
    }
}
