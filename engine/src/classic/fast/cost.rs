//! Tells what cards cost in a hand.

use super::StateIn;
use super::context::{Context, Origin, includes};
use super::filter::QuickFilter;
use super::hurdle::{Discount, Hurdle};
use super::parts::{BoonList, Field, HandSlots, Mark, Set};
use crate::Player;
use crate::classic::language::{CostChange, Filter, Passive};
use crate::classic::{CardId, HandCard, HandSlot, limits};

/// The sums of the changes that apply to one card.
#[derive(Clone, Copy, Default)]
struct Changes {
    plain: i32,
    printed: i32,
    free: bool,
}

impl Changes {
    #[inline]
    fn add(&mut self, change: &CostChange, times: u8) {
        let sum = if change.printed { &mut self.printed } else { &mut self.plain };
        *sum += i32::from(change.change) * i32::from(times);
        self.free |= change.free;
    }
}

impl<'f> StateIn<'f> {
    pub(super) fn put_boons(&mut self, player: Player, boons: BoonList) {
        self.seats[player].boons = boons;
        let by_weapon =
            self.seats[player].weapon.is_some_and(|it| self.fresh(it.card).marks.has(Mark::Prices));
        self.marks.put(Mark::Prices, self.hero_slot(player), boons.any() || by_weapon);
    }

    pub(super) fn boon_passives(&self, card: CardId) -> &'f [Passive] {
        self.card(card).text.boon.as_ref().map_or(&[], |boon| &boon.passives)
    }

    /// Whether anything in play may change what cards cost.
    #[inline]
    pub(super) fn has_price_changes(&self) -> bool {
        self.marks[Mark::Prices].any()
    }

    #[inline(always)]
    pub(super) fn cost(&self, player: Player, slot: Field) -> i32 {
        let held = self.seats[player].hand.get(slot);
        let changes = if self.has_price_changes() {
            self.changes_to(player, held.card)
        } else {
            Changes::default()
        };
        self.cost_with(player, held, changes)
    }

    /// The cards that the mover can pay for, and perhaps others that discount themselves.
    pub(super) fn affordable(&self) -> HandSlots {
        let seat = &self.seats[self.mover];
        let (mut changed, mut changes) = (HandSlots::NONE, [Changes::default(); limits::HAND]);
        self.each_change(self.mover, |change, times, context| {
            let cards = self.held_that_pass(&change.cards, context);
            cards.for_each(|it| changes[usize::from(HandSlot::from(it).0)].add(change, times));
            changed = changed.or(cards);
        });
        let repriced = changed.keep(|slot| {
            let changes = changes[usize::from(HandSlot::from(slot).0)];
            self.cost_with(self.mover, seat.hand.get(slot), changes) <= seat.mana.into()
        });
        seat.hand.listed_within(seat.mana).without(changed).or(repriced)
    }

    /// The mover's cards that pass a filter.
    #[inline(never)]
    fn held_that_pass(&self, filter: &Filter, context: &Context) -> HandSlots {
        let hand = &self.seats[self.mover].hand;
        let quick = QuickFilter::new(filter);
        let fitting = hand.slots().keep(|it| quick.passes(self.card(hand.card(it))));
        if quick.is_all {
            return fitting;
        }
        fitting.keep(|slot| self.passes(hand.card(slot), filter, context))
    }

    #[inline(never)]
    fn changes_to(&self, player: Player, card: CardId) -> Changes {
        let mut sums = Changes::default();
        self.each_change(player, |change, times, context| {
            if self.passes(card, &change.cards, context) {
                sums.add(change, times);
            }
        });
        sums
    }

    /// Visits each change in force for this player's cards, with its number of copies.
    #[inline(always)]
    fn each_change(&self, player: Player, mut visit: impl FnMut(&CostChange, u8, &Context)) {
        let mut sources = self.marks[Mark::Prices].into_iter();
        let boons =
            |holder: Player| self.seats[holder].boons.iter().map(move |boon| (holder, boon));
        let mut boons = Player::BOTH.into_iter().flat_map(boons);
        let has_boons = self.marks[Mark::Prices].meets(Set::HEROES);
        loop {
            let (passives, times, context) = if let Some(source) = sources.next() {
                (self.passives(source), 1, Context::of_holder(self, source))
            } else if has_boons && let Some((holder, (giver, count))) = boons.next() {
                (self.boon_passives(giver), count, Context::new(holder, giver, Origin::Other))
            } else {
                return;
            };
            for passive in passives {
                if let Passive::Cost(change) = passive
                    && includes(change.whose, context.player, player)
                    && self.holds_if_any(&change.provided, &context)
                {
                    visit(change, times, &context);
                }
            }
        }
    }

    #[inline(always)]
    fn cost_with(&self, player: Player, held: HandCard, changes: Changes) -> i32 {
        let offer = self.offer(held.card);
        let printed = i32::from(offer.cost);
        let discount = self.discount(player, held.card);
        let lowered = (printed + changes.printed).max(printed.min(1));
        let cost = lowered + i32::from(held.cost_change) + changes.plain - discount;
        if changes.free { 0 } else { cost.max(0) }
    }

    /// What a card in this player's hand takes off its own cost.
    #[inline(always)]
    pub(super) fn discount(&self, player: Player, card: CardId) -> i32 {
        let Hurdle::Discount(discount) = self.offer(card).hurdle else { return 0 };
        self.discount_by(discount, player, card)
    }

    #[inline(always)]
    pub(super) fn discount_by(&self, discount: Discount, player: Player, card: CardId) -> i32 {
        match discount {
            Discount::Minions => (self.characters() & Set::MINIONS).len() as i32,
            Discount::HeroWounds => self.units[self.hero_slot(player)].damage().min(limits::AMOUNT),
            Discount::OtherCardsInHand => self.seats[player].hand.len() as i32 - 1,
            Discount::Other => self.measure_discount(player, card),
        }
    }

    #[inline(never)]
    fn measure_discount(&self, player: Player, card: CardId) -> i32 {
        let context = Context::new(player, card, Origin::Other);
        let discounts = self.card(card).text.passives.iter().map(|passive| match passive {
            Passive::Discount { amount, provided } if self.holds_if_any(provided, &context) => {
                self.measure(amount, &context)
            }
            _ => 0,
        });
        discounts.sum()
    }
}
