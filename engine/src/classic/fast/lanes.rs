//! Reads all minions at once, for an evaluation that works on vectors.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, i32x4, i64x2};

use super::State;
use super::parts::{Mark, Set, Slot};
use super::signals::Concern;
use super::state::Unit;
use crate::Player;
use crate::classic::{CardId, Format, Grants, Keywords};

/// Lane `n` is the mover's place `n`, and lane `8 + n` the opponent's. A set of minions has a bit
/// for each lane, and the other lanes hold nothing of use.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct MinionLanes<'a> {
    state: &'a State<&'a Format>,
}

impl State<&Format> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn minion_lanes(&self) -> MinionLanes<'_> {
        MinionLanes { state: self }
    }

    /// Equal for hands of the same cards in the same order, and for no others.
    #[doc(hidden)]
    #[inline(always)]
    pub fn hand_key(&self, player: Player) -> [u64; 3] {
        self.seats[player].hand.key()
    }

    /// Turns one side's units into a vector for each of their last six fields.
    #[inline(always)]
    fn columns<S: Simd>(&self, simd: S, first_slot: usize) -> [i16x8<S>; 6] {
        let [a, e] = self.pair(simd, first_slot);
        let [b, f] = self.pair(simd, first_slot + 2);
        let [c, g] = self.pair(simd, first_slot + 4);
        let [d, h] = self.pair(simd, first_slot + 6);
        let [attack, health] = unpair(a.zip_high(b), c.zip_high(d));
        let [own_attack, lasting_attack] = unpair(e.zip_low(f), g.zip_low(h));
        let [own_max_health, aura_health] = unpair(e.zip_high(f), g.zip_high(h));
        [attack, health, own_attack, lasting_attack, own_max_health, aura_health]
    }

    /// Interleaves the first four fields of a unit with those of the next, and the last four.
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, slot: usize) -> [i32x4<S>; 2] {
        let left = row(simd, &self.units[Slot::from_index(slot)]);
        let right = row(simd, &self.units[Slot::from_index(slot + 1)]);
        [left.zip_low(right).bitcast(), left.zip_high(right).bitcast()]
    }
}

/// In the order of the fields, so that it is one load.
#[inline(always)]
fn row<S: Simd>(simd: S, unit: &Unit) -> i16x8<S> {
    let &Unit { attack, health, own_attack, lasting_attack, own_max_health, aura_health, .. } =
        unit;
    let (card, stamp) = (unit.card as i16, unit.stamp.0 as i16);
    [card, stamp, attack, health, own_attack, lasting_attack, own_max_health, aura_health]
        .simd_into(simd)
}

/// Each half of a side comes with two fields, one after the other.
#[inline(always)]
fn unpair<S: Simd>(left: i32x4<S>, right: i32x4<S>) -> [i16x8<S>; 2] {
    let (left, right): (i64x2<S>, i64x2<S>) = (left.bitcast(), right.bitcast());
    [left.zip_low(right).bitcast(), left.zip_high(right).bitcast()]
}

impl MinionLanes<'_> {
    /// Attack without what ends with this turn, health, and maximum health.
    #[inline(always)]
    pub fn stats<S: Simd>(&self, simd: S) -> [i16x16<S>; 3] {
        let [own, enemy] = [self.state.columns(simd, 0), self.state.columns(simd, Slot::PER_SIDE)];
        let [attack, health] = [own[0].combine(enemy[0]), own[1].combine(enemy[1])];
        let fleeting = own[2].combine(enemy[2]).saturating_sub(own[3].combine(enemy[3]));
        let max_health = own[4].combine(enemy[4]) + own[5].combine(enemy[5]);
        [attack.saturating_sub(fleeting), health, max_health]
    }

    /// The minions that stay on their side when the turn ends.
    #[inline(always)]
    pub fn unborrowed(&self) -> u16 {
        ((self.state.characters() & Set::MINIONS) - self.state.marks[Mark::Borrowed]).bits()
    }

    #[inline(always)]
    pub fn silenced(&self) -> u16 {
        self.state.marks[Mark::Silenced].bits()
    }

    /// Those that have one keyword, from any source.
    #[inline(always)]
    pub fn with(&self, keyword: Keywords) -> u16 {
        self.state.with_keyword(keyword).bits()
    }

    /// Includes all that have [`grants`](MinionLanes::grants).
    #[inline(always)]
    pub fn may_have_grants(&self) -> u16 {
        self.state.marks[Mark::Reacts].when(self.state.listening.minds(Concern::Attachments)).bits()
    }

    #[inline(always)]
    pub fn grants(&self, lane: usize) -> Grants {
        self.state.grants(Slot::from_index(lane))
    }

    /// A hero's too.
    #[inline(always)]
    pub fn attack_and_health(&self, lane: usize) -> (i16, i16) {
        let unit = &self.state.units[Slot::from_index(lane)];
        (unit.attack, unit.health)
    }

    #[inline(always)]
    pub fn card(&self, lane: usize) -> CardId {
        self.state.units[Slot::from_index(lane)].card
    }
}
