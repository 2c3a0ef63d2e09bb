//! Hands out the moves of a turn as sources, each with the set of its targets.

use super::State;
use super::parts::{Field, Set};
use super::tables::Use;
use crate::classic::{Choice, Format, HandSlot, Phase, Place};

/// What acts in the moves of a [`MoveGroup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveSource {
    /// A card of the hand, or one option of it.
    Card {
        /// Which card.
        slot: HandSlot,
        /// Given exactly for a Choose One card.
        choice: Option<Choice>,
        /// Given exactly for a minion, which may take any place from 1 to this one.
        last_place: Option<Place>,
    },
    /// The hero power.
    Power,
    /// A character that attacks.
    Attacker(Place),
}

/// Legal moves that differ only in their target, and in the place that a minion takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveGroup {
    /// What acts.
    pub source: MoveSource,
    /// Bit `n` is the mover's place `n`, and bit `8 + n` the opponent's. If none is set, the move
    /// takes no target.
    pub targets: u16,
}

impl MoveGroup {
    #[inline(always)]
    fn new(source: MoveSource, targets: Set) -> MoveGroup {
        MoveGroup { source, targets: targets.bits() }
    }
}

impl State<&Format> {
    /// Visits the plays, uses of the power and attacks that are legal, in their order. With
    /// [`Move::End`](crate::classic::Move::End) they are all moves of the main phase. There are none
    /// in another phase, or once the game is over.
    #[inline(always)]
    pub fn move_groups(&self, mut visit: impl FnMut(MoveGroup)) {
        if self.outcome.is_some() || self.phase != Phase::Main {
            return;
        }
        let visible = self.visible();
        let (plays, power) = self.count_cards_and_power(visible);
        let mut visited = 0;
        while visited < plays.total() {
            visited += self.card_groups(plays.locate(visited).0, visible, &mut visit);
        }
        if power > 0 {
            let aim = self.aim(self.card(self.power_in_use()), None);
            visit(MoveGroup::new(MoveSource::Power, aim.targets));
        }
        let defenders = self.defenders_among(visible);
        for attacker in self.attackers().when(defenders.any()) {
            visit(MoveGroup::new(MoveSource::Attacker(attacker.place()), defenders));
        }
    }

    /// Visits the groups of a card that can be played, and counts their moves.
    #[inline(always)]
    fn card_groups(&self, slot: Field, visible: Set, visit: &mut impl FnMut(MoveGroup)) -> u32 {
        let hand = &self.seats[self.mover].hand;
        let (id, is_regular) = (hand.card(slot), !hand.with_use(Use::Irregular).has(slot));
        let (card, offer) = (self.card(id), self.offer(id));
        let places = self.placings(offer);
        let last_place = offer.is(Use::AsMinion).then_some(Place(places as u8));
        let source = |choice| MoveSource::Card { slot: slot.into(), choice, last_place };
        if is_regular || !card.is_choose_one() {
            let aim =
                if is_regular { self.regular_aim(offer, visible) } else { self.aim(card, None) };
            visit(MoveGroup::new(source(None), aim.targets));
            return aim.ways() * places;
        }
        let mut moves = 0;
        for choice in [Choice::First, Choice::Second] {
            let count = self.count_option(card, choice);
            if count > 0 {
                visit(MoveGroup::new(source(Some(choice)), self.aim(card, Some(choice)).targets));
            }
            moves += count;
        }
        moves
    }
}
