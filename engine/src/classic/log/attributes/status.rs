//! What a `status` line tells, gathered from where a position keeps it.

use std::collections::BTreeMap;

use crate::Player;
use crate::classic::{CardId, Hero, Keywords, Position};

pub(in crate::classic::log) struct Status {
    pub(super) attack: i32,
    pub(super) attacks_made: u8,
    pub(super) keywords: Keywords,
    pub(super) boons: BTreeMap<CardId, u8>,
}

impl Status {
    pub fn of(position: &Position, player: Player) -> Status {
        let Hero { attack, attacks_made, keywords, .. } = position.sides[player].hero;
        Status {
            attack,
            attacks_made,
            keywords,
            boons: position.boons(player).into_iter().collect(),
        }
    }

    /// What it is without a `status` line: the mover's Headcracks are on `this-turn`.
    pub fn unwritten(position: &Position, player: Player) -> Status {
        let headcracks =
            (player == position.mover).then_some((CardId::Headcrack, position.headcracks));
        let boons = headcracks.into_iter().collect();
        Status { attack: 0, attacks_made: 0, keywords: Keywords::empty(), boons }
    }

    pub fn give(self, position: &mut Position, player: Player) {
        let hero = &mut position.sides[player].hero;
        (hero.attack, hero.attacks_made, hero.keywords) =
            (self.attack, self.attacks_made, self.keywords);
        position.set_boons(player, &Vec::from_iter(self.boons));
    }

    pub(super) fn copies(&self, card: CardId) -> i32 {
        self.boons.get(&card).map_or(0, |&copies| copies.into())
    }

    pub(super) fn set_copies(&mut self, card: CardId, copies: i32) {
        self.boons.insert(card, copies as u8);
    }
}
