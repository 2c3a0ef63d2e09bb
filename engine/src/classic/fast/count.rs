//! Counts the ways to play each card in the mover's hand, and to use the power.

use super::StateIn;
use super::legality::Aim;
use super::parts::{Field, HandSlots, Mark, MoveCounts, Set, Slot};
use super::tables::{Hurdle, Offer, Use};
use crate::classic::{CardId, Choice, Definition, Phase};

impl StateIn<'_> {
    /// The moves of the cards in hand, and the number of the power's.
    #[inline(always)]
    pub(super) fn count_cards_and_power(&self, visible: Set) -> (MoveCounts, u32) {
        if self.needs_slow_count() {
            self.count_slowly(visible)
        } else {
            self.count_quickly(visible)
        }
    }

    /// The number of moves outside the main phase.
    #[cold]
    pub(super) fn count_answers(&self) -> u32 {
        match self.phase {
            Phase::Mulligan => 1 << self.seats[self.mover].hand.len(),
            Phase::Tracking => self.tracked_cards() as u32,
            Phase::Main => 0,
        }
    }

    /// The number of places that a new minion could take: 0 on a full board.
    #[inline]
    fn free_places(&self) -> u32 {
        self.characters().len_on(false) % Slot::PER_SIDE as u32
    }

    /// Whether listed costs may be wrong, or a spell may have fewer targets than a battlecry.
    #[inline(always)]
    fn needs_slow_count(&self) -> bool {
        self.has_price_changes() | (self.marks[Mark::Elusive] | self.marks[Mark::Immune]).any()
    }

    #[inline(always)]
    fn count_quickly(&self, visible: Set) -> (MoveCounts, u32) {
        let seat = &self.seats[self.mover];
        let plays = self.count_plays(seat.hand.listed_within(seat.mana), visible);
        let offer = self.offer(seat.power);
        let ways = if self.characters().len_on(false) >= offer.irregular_from.into() {
            self.count_irregular_power()
        } else {
            (visible & offer.targets).len() + u32::from(!offer.needs_target)
        };
        (plays, ways * u32::from(self.power_is_ready(offer)))
    }

    #[inline(never)]
    fn count_slowly(&self, visible: Set) -> (MoveCounts, u32) {
        let affordable = self.affordable();
        let plays = if (self.marks[Mark::Elusive] | self.marks[Mark::Immune]).any() {
            self.add_one_by_one(MoveCounts::default(), affordable, visible)
        } else {
            self.count_plays(affordable, visible)
        };
        (plays, self.count_irregular_power())
    }

    #[inline(always)]
    fn power_is_ready(&self, power: &Offer) -> bool {
        !self.this_turn.power_used & (power.cost <= self.seats[self.mover].mana)
    }

    /// Counts the moves of all regular cards together, with no branch on any one of them. No
    /// character may be Elusive or Immune.
    #[inline(always)]
    fn count_plays(&self, affordable: HandSlots, visible: Set) -> MoveCounts {
        if !affordable.any() {
            return MoveCounts::default();
        }
        let hand = &self.seats[self.mover].hand;
        let irregular = affordable.and(hand.with_use(Use::Irregular));
        let regular = affordable.without(irregular);
        let targets = hand.fixed_ways()
            + hand.with_use(Use::AtOwnMinions).each((visible & Set::MINIONS).len_on(false))
            + hand.with_use(Use::AtEnemyMinions).each((visible & Set::MINIONS).len_on(true));
        let minions = regular.and(hand.with_use(Use::AsMinion));
        let unaimed = minions.without(targets.nonzero()).each(1);

        let mut counts = MoveCounts::default();
        counts.add_all(targets.only(regular.without(minions)), 1);
        counts.add_all(targets.only(minions) + unaimed, self.free_places());
        if irregular.any() { self.add_one_by_one(counts, irregular, visible) } else { counts }
    }

    #[inline(always)]
    fn add_one_by_one(&self, mut counts: MoveCounts, cards: HandSlots, visible: Set) -> MoveCounts {
        for slot in cards {
            counts.add(slot, self.count_card(slot, visible));
        }
        counts
    }

    /// The card's listed cost must be within the mover's mana.
    #[inline(never)]
    fn count_card(&self, slot: Field, visible: Set) -> u32 {
        let seat = &self.seats[self.mover];
        let id = seat.hand.card(slot);
        match self.offer(id).hurdle {
            Hurdle::Secret => u32::from(!(seat.has_secret(id) | seat.has_all_secrets())),
            Hurdle::Room => u32::from(self.has_room(self.mover)),
            Hurdle::Weapon => u32::from(seat.weapon.is_some()),
            Hurdle::Discount => self.count_discounted(slot, id),
            Hurdle::None | Hurdle::Filter => self.count_filtered(id, visible),
            Hurdle::Other => self.count_in_full(id),
        }
    }

    #[inline(never)]
    fn count_discounted(&self, slot: Field, id: CardId) -> u32 {
        let affordable = self.cost(self.mover, slot) <= self.seats[self.mover].mana.into();
        if affordable { self.count_in_full(id) } else { 0 }
    }

    #[inline(never)]
    fn count_filtered(&self, id: CardId, visible: Set) -> u32 {
        let offer = self.offer(id);
        let aim = self.regular_aim(offer, visible);
        match self.filtered(aim.targets, offer.filter) {
            Some(targets) => Aim { targets, ..aim }.ways() * self.placings(offer),
            None => self.count_in_full(id),
        }
    }

    /// Counts the moves of any card or power that the mover can pay for.
    #[inline(never)]
    fn count_in_full(&self, id: CardId) -> u32 {
        let card = self.card(id);
        if card.is_choose_one() {
            self.count_option(card, Some(Choice::First))
                + self.count_option(card, Some(Choice::Second))
        } else {
            self.count_option(card, None)
        }
    }

    pub(super) fn count_option(&self, card: &Definition, choice: Option<Choice>) -> u32 {
        match self.check_needs(card, choice) {
            Ok(()) => self.aim(card, choice).ways() * self.placings(&card.derived.offer),
            Err(_) => 0,
        }
    }

    /// The number of places among which a card's player chooses.
    #[inline]
    pub(super) fn placings(&self, offer: &Offer) -> u32 {
        if offer.is(Use::AsMinion) { self.free_places() } else { 1 }
    }

    #[inline(never)]
    fn count_irregular_power(&self) -> u32 {
        let power = self.power_in_use();
        if self.power_is_ready(self.offer(power)) { self.count_in_full(power) } else { 0 }
    }
}
