//! The effects on a player in a position, by the card that gave them.

use super::{CardId, Position};
use crate::Player;

bitflags::bitflags! {
    /// The effects that the `classic` format's cards have on a player. All end when that player's
    /// turn does. [`Position::boons`] has every card's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Boons: u8 {
        /// Preparation: spells cost 3 less. Paying for any spell ends it.
        const PREPARED = 1 << 0;
        /// Kirin Tor Mage: secrets cost 0. Paying for a secret ends it.
        const FREE_SECRET = 1 << 1;
        /// Millhouse Manastorm: spells cost 0.
        const FREE_SPELLS = 1 << 2;
        /// Commanding Shout: no hit takes an own minion below 1 health.
        const COMMANDING_SHOUT = 1 << 3;
    }
}

const GIVERS: [(Boons, CardId); 4] = [
    (Boons::PREPARED, CardId::Preparation),
    (Boons::FREE_SECRET, CardId::KirinTorMage),
    (Boons::FREE_SPELLS, CardId::MillhouseManastorm),
    (Boons::COMMANDING_SHOUT, CardId::CommandingShout),
];

impl Position {
    /// All effects on a player, wherever they are kept: the card that gave each, and how often, in
    /// the order of the slugs.
    pub fn boons(&self, player: Player) -> Vec<(CardId, u8)> {
        let side = &self.sides[player];
        let flagged = GIVERS.into_iter().filter(|&(flag, _)| side.boons.contains(flag));
        let headcracks = (player == self.mover).then_some((CardId::Headcrack, self.headcracks));
        let named = flagged.map(|(_, card)| (card, 1)).chain(headcracks);
        let mut boons: Vec<_> =
            named.chain(side.other_boons.iter().copied()).filter(|&(_, count)| count > 0).collect();
        boons.sort_unstable();
        boons
    }

    /// Replaces all effects on a player. The mover must be set first.
    pub fn set_boons(&mut self, player: Player, boons: &[(CardId, u8)]) {
        let side = &mut self.sides[player];
        (side.boons, side.other_boons) = (Boons::empty(), Vec::new());
        if player == self.mover {
            self.headcracks = 0;
        }
        for &(card, count) in boons.iter().filter(|&&(_, count)| count > 0) {
            match GIVERS.into_iter().find(|&(_, giver)| giver == card) {
                Some((flag, _)) if count == 1 => side.boons |= flag,
                _ if card == CardId::Headcrack && player == self.mover => self.headcracks = count,
                _ => side.other_boons.push((card, count)),
            }
        }
        side.other_boons.sort_unstable();
    }
}
