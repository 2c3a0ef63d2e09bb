//! Puts cards in a hand, and tells what they cost there.

use super::StateIn;
use super::context::{Context, Origin, includes};
use super::parts::{BoonList, Field, HandSlots, Mark};
use super::tables::Hurdle;
use crate::Player;
use crate::classic::language::{CostChange, Passive};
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
    /// Does nothing if the hand is full. Auras are not updated.
    #[inline(always)]
    pub(super) fn hold(&mut self, player: Player, held: HandCard) {
        let listing = self.offer(held.card).listing_with(held.cost_change);
        self.seats[player].hand.push(held, listing);
    }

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
        let (seat, mut changes) = (&self.seats[self.mover], None);
        self.each_change(self.mover, |change, times, context| {
            let changes = changes.get_or_insert([Changes::default(); limits::HAND]);
            for (card, sums) in seat.hand.cards().zip(changes) {
                if self.passes(card, &change.cards, context) {
                    sums.add(change, times);
                }
            }
        });
        let Some(changes) = &changes else { return seat.hand.listed_within(seat.mana) };
        seat.hand.slots().keep(|slot| {
            let changes = changes[usize::from(HandSlot::from(slot).0)];
            self.cost_with(self.mover, seat.hand.get(slot), changes) <= seat.mana.into()
        })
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
        let mut consider = |passives: &[Passive], times: u8, context: &Context| {
            for passive in passives {
                if let Passive::Cost(change) = passive
                    && includes(change.whose, context.player, player)
                    && self.holds_if_any(&change.provided, context)
                {
                    visit(change, times, context);
                }
            }
        };
        for source in self.marks[Mark::Prices] {
            consider(self.passives(source), 1, &Context::of_holder(self, source));
        }
        for holder in Player::BOTH {
            for (giver, count) in self.seats[holder].boons.iter() {
                consider(
                    self.boon_passives(giver),
                    count,
                    &Context::new(holder, giver, Origin::Other),
                );
            }
        }
    }

    #[inline(always)]
    fn cost_with(&self, player: Player, held: HandCard, changes: Changes) -> i32 {
        let offer = self.offer(held.card);
        let printed = i32::from(offer.cost);
        let discount =
            if offer.hurdle == Hurdle::Discount { self.discount(player, held.card) } else { 0 };
        let lowered = (printed + changes.printed).max(printed.min(1));
        let cost = lowered + i32::from(held.cost_change) + changes.plain - discount;
        if changes.free { 0 } else { cost.max(0) }
    }

    /// What a card in this player's hand takes off its own cost.
    #[inline(never)]
    pub(super) fn discount(&self, player: Player, card: CardId) -> i32 {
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
