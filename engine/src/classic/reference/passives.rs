//! Finds the passives that hold at present ("Passives" and "Boons").

use super::{Character, Context, Id, Reference};
use crate::Player;
use crate::classic::language::{Doubled, Passive};
use crate::classic::{CardId, Definition};

/// A minion or weapon whose text counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearer {
    pub id: Id,
    pub card: CardId,
    pub player: Player,
    pub is_minion: bool,
}

impl Bearer {
    pub fn context(&self) -> Context {
        Context { this: self.is_minion.then_some(self.id), ..Context::new(self.player, self.card) }
    }
}

impl Reference {
    /// A player's unsilenced minions from left to right, and then its weapon.
    pub(super) fn bearers(&self, player: Player) -> impl Iterator<Item = Bearer> {
        let side = &self.sides[player];
        let minions = side.board.iter().filter(|minion| !minion.silenced);
        let minions =
            minions.map(move |it| Bearer { id: it.id, card: it.card, player, is_minion: true });
        let weapon =
            side.weapon.map(|it| Bearer { id: it.id, card: it.card, player, is_minion: false });
        minions.chain(weapon)
    }

    /// Those of a player's minions and weapon.
    pub(super) fn passives(&self, player: Player) -> impl Iterator<Item = (Bearer, &Passive)> {
        self.bearers(player).flat_map(|bearer| {
            self.format.card(bearer.card).text.passives.iter().map(move |passive| (bearer, passive))
        })
    }

    /// A minion's own, or those of a hero's weapon.
    pub(super) fn passives_of(&self, character: &Character) -> &[Passive] {
        let card = if character.is_minion {
            (!character.silenced).then_some(character.card)
        } else {
            self.sides[character.controller].weapon.map(|weapon| weapon.card)
        };
        card.map_or(&[], |card| &self.format.card(card).text.passives)
    }

    /// Those of a player's boons, once for every copy, with the card that gave it.
    pub(super) fn boon_passives(&self, player: Player) -> impl Iterator<Item = (CardId, &Passive)> {
        self.sides[player].boons.iter().flat_map(|&card| {
            let boon = self.format.card(card).text.boon.iter();
            boon.flat_map(|boon| &boon.passives).map(move |passive| (card, passive))
        })
    }

    pub(super) fn doublings(&self, player: Player, what: Doubled) -> usize {
        self.passives(player)
            .filter(|(_, it)| matches!(it, Passive::Doubles(it) if *it == what))
            .count()
    }

    pub(super) fn healing_hurts(&self, player: Player) -> bool {
        self.passives(player).any(|(_, passive)| matches!(passive, Passive::HealingHurts))
    }

    /// The health below which no hit takes a character, if there is one.
    pub(super) fn health_floor(&self, character: &Character) -> Option<i32> {
        let floors = self.boon_passives(character.controller).filter_map(|(_, it)| match *it {
            Passive::HealthFloor(health) if character.is_minion => Some(health.into()),
            _ => None,
        });
        floors.max()
    }

    pub(super) fn spell_damage(&self, player: Player) -> i32 {
        let of_minion = |minion: &Character| {
            let printed =
                if minion.silenced { 0 } else { self.format.card(minion.card).spell_damage };
            i32::from(printed) + minion.enchanted.spell_damage
        };
        self.sides[player].board.iter().map(of_minion).sum()
    }

    /// The card whose cost and play a player's hero power has.
    pub(super) fn power_in_effect(&self, player: Player) -> &Definition {
        let own = self.sides[player].power;
        let stand_ins = self.passives(player).filter_map(|(bearer, passive)| match passive {
            Passive::PowerAs { power, acts_as } if power.id() == own => {
                Some((bearer.id, acts_as.id()))
            }
            _ => None,
        });
        self.format.card(stand_ins.min_by_key(|&(id, _)| id).map_or(own, |(_, card)| card))
    }
}
