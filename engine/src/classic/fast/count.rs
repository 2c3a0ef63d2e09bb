//! Counts the ways to play each card in the mover's hand, and to use the power.

use super::StateIn;
use super::hurdle::Hurdle;
use super::legality::Aim;
use super::listing::ListedPower;
use super::parts::{Field, HandSlots, Mark, MoveCounts, Set, Slot};
use super::signals::Concern;
use super::tables::{Offer, Use};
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
        let plays = self.count_plays(
            seat.hand.listed_within(seat.mana),
            visible,
            #[inline(always)]
            |slot| self.count_card(slot, visible),
        );
        (plays, self.count_power(visible))
    }

    /// No character may be Elusive, and the power may have no stand-in.
    #[inline(always)]
    fn count_power(&self, visible: Set) -> u32 {
        let ListedPower { targets, unaimed, cost, irregular_from } = self.power;
        if self.characters().len_on(false) >= irregular_from.into() {
            return self.count_irregular_power();
        }
        let ways = (visible & targets).len() + u32::from(unaimed);
        ways * u32::from(cost <= self.seats[self.mover].mana)
    }

    #[inline(never)]
    fn count_slowly(&self, visible: Set) -> (MoveCounts, u32) {
        let affordable = self.affordable();
        if (self.marks[Mark::Elusive] | self.marks[Mark::Immune]).any()
            | self.listening.minds(Concern::StandIn)
        {
            let mut plays = MoveCounts::default();
            affordable.for_each(|slot| plays.add(slot, self.count_slow_card(slot, visible)));
            return (plays, self.count_irregular_power());
        }
        let count = |slot| self.count_slow_card(slot, visible);
        (self.count_plays(affordable, visible, count), self.count_power(visible))
    }

    /// As `count_card`, whatever changes its cost.
    #[inline(never)]
    fn count_slow_card(&self, slot: Field, visible: Set) -> u32 {
        let (seat, card) = (&self.seats[self.mover], self.seats[self.mover].hand.card(slot));
        if !self.offer(card).hurdle.is_discount() {
            return self.count_card(slot, visible);
        }
        if self.cost(self.mover, slot) <= seat.mana.into() { self.count_in_full(card) } else { 0 }
    }

    /// Counts the moves of all regular cards together, with no branch on any one of them. No
    /// character may be Elusive or Immune.
    #[inline(always)]
    fn count_plays(
        &self,
        affordable: HandSlots,
        visible: Set,
        count_irregular: impl Fn(Field) -> u32,
    ) -> MoveCounts {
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
        for slot in irregular {
            counts.add(slot, count_irregular(slot));
        }
        counts
    }

    /// The card's listed cost must be right but for its own discount, and within the mover's mana.
    #[inline(always)]
    fn count_card(&self, slot: Field, visible: Set) -> u32 {
        let seat = &self.seats[self.mover];
        let id = seat.hand.card(slot);
        let offer = self.offer(id);
        let aimed_among = |targets: Set| {
            let aim = self.regular_aim(offer, visible);
            Aim { targets: aim.targets & targets, ..aim }.ways() * self.placings(offer)
        };
        match offer.hurdle {
            Hurdle::Room => u32::from(self.has_room(self.mover)),
            Hurdle::Crowd(of, least) => u32::from((self.characters() & of).len() >= least.into()),
            Hurdle::Damaged(wanted) => {
                let damaged = self.marks[Mark::Damaged];
                aimed_among(damaged.when(wanted) | (Set::ALL - damaged).when(!wanted))
            }
            Hurdle::Attack(least, most) => aimed_among((visible & offer.targets).keep(|it| {
                let attack = self.units[it].attack;
                (least <= attack) & (attack <= most)
            })),
            Hurdle::Discount(discount) => {
                let price = i32::from(offer.cost) + i32::from(seat.hand.get(slot).cost_change);
                let price = price - self.discount_by(discount, self.mover, id);
                if price <= seat.mana.into() { self.count_in_full(id) } else { 0 }
            }
            _ => self.count_in_full(id),
        }
    }

    /// Counts the moves of any card or power that the mover can pay for.
    #[inline(never)]
    fn count_in_full(&self, id: CardId) -> u32 {
        let card = self.card(id);
        let first = self.count_option(card, Choice::First);
        if card.is_choose_one() { first + self.count_option(card, Choice::Second) } else { first }
    }

    /// A card's only play counts as its first option.
    #[inline(always)]
    pub(super) fn count_option(&self, card: &Definition, option: Choice) -> u32 {
        let choice = Some(option);
        if card.derived.targeting[option as usize].has_needs && !self.meets_needs(card, choice) {
            return 0;
        }
        self.aim(card, choice).ways() * self.placings(self.offer(card.id))
    }

    #[inline(never)]
    fn meets_needs(&self, card: &Definition, choice: Option<Choice>) -> bool {
        self.check_needs(card, choice).is_ok()
    }

    /// The number of places among which a card's player chooses.
    #[inline]
    pub(super) fn placings(&self, offer: &Offer) -> u32 {
        if offer.is(Use::AsMinion) { self.free_places() } else { 1 }
    }

    #[inline(never)]
    fn count_irregular_power(&self) -> u32 {
        let power = self.power_in_use();
        let affordable = self.offer(power).cost <= self.seats[self.mover].mana;
        if !affordable | self.this_turn.power_used {
            return 0;
        }
        match self.offer(power).needs_target {
            true => self.count_in_full(power),
            false => u32::from(self.check_needs(self.card(power), None).is_ok()),
        }
    }
}
