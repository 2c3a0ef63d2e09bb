//! Hashes of a state, for transposition tables.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use rustc_hash::FxHasher;

use super::StateIn;
use super::parts::Slot;
use crate::Player;
use crate::classic::{HandCard, limits};

bitflags::bitflags! {
    /// Facts that few cards can tell, and that a fingerprint may therefore leave out.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Details: u8 {
        /// Where minions stand. Their order of play always counts.
        const PLACES = 1 << 0;
        /// The order of each hand.
        const HAND_ORDER = 1 << 1;
        /// Who has died.
        const DEATHS = 1 << 2;
    }
}

impl StateIn<'_> {
    /// A hash for transposition tables, hidden cards included. States with equal snapshots have
    /// equal fingerprints, and other states almost never do. Values may change between releases.
    pub fn fingerprint(&self) -> u64 {
        self.hashed(Details::empty())
    }

    /// As [`fingerprint`](Self::fingerprint), but equal for states that differ only in these.
    pub fn fingerprint_without(&self, ignored: Details) -> u64 {
        self.hashed(ignored)
    }

    #[inline(always)]
    fn hashed(&self, ignored: Details) -> u64 {
        let mut hasher = FxHasher::default();
        let facts = &self.this_turn;
        (self.mover, self.turn, self.phase, self.outcome).hash(&mut hasher);
        (facts.cards_played, facts.minion_played, facts.power_used).hash(&mut hasher);
        if !ignored.contains(Details::DEATHS) {
            (self.died, self.dead).hash(&mut hasher);
        }
        let mut ranked = *self;
        ranked.renumber();
        for player in Player::BOTH {
            ranked.hash_side(player, ignored, &mut hasher);
        }
        hasher.finish()
    }

    #[inline(always)]
    fn hash_side(&self, player: Player, ignored: Details, hasher: &mut FxHasher) {
        let seat = &self.seats[player];
        let mut hand: ArrayVec<HandCard, { limits::HAND }> = self.held(player).collect();
        if ignored.contains(Details::HAND_ORDER) {
            hand.sort_unstable_by_key(|it| (it.card as u16, it.cost_change, it.attack_bonus));
        }
        // Card by card: this hasher never carries a word's high bits down, so whole words would
        // leave a tenth card only ten bits of the hash.
        hand.iter().for_each(|held| held.hash(hasher));
        (seat.hand.len(), seat.deck.cards()).hash(hasher);
        (seat.secrets, seat.weapon, self.right_end(player)).hash(hasher);
        (self.classes[player], seat.power, seat.armor, seat.fatigue).hash(hasher);
        (seat.crystals, seat.mana, seat.overload, seat.boons).hash(hasher);
        let mut slots: ArrayVec<Slot, { Slot::PER_SIDE }> = self.side(player).into_iter().collect();
        if ignored.contains(Details::PLACES) {
            slots.sort_unstable_by_key(|&slot| self.units[slot].stamp);
        }
        for slot in slots {
            let extras = self.units.extra(slot);
            (self.units[slot], self.marks.of(slot).facts(), extras.lent.keywords()).hash(hasher);
            (extras.enrage_change, extras.granted_spell_damage).hash(hasher);
            extras.has_attachments().then(|| self.grants(slot)).hash(hasher);
        }
    }
}
