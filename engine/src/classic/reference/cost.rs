//! What a card in a hand costs (section 2).

use super::context::names;
use super::side::Held;
use super::{Context, Reference};
use crate::Player;
use crate::classic::CardId;
use crate::classic::language::{CostChange, Passive};

impl Reference {
    pub(super) fn cost(&self, holder: Player, held: Held) -> i32 {
        let changes = self.cost_changes(holder, held.card);
        if changes.iter().any(|change| change.free) {
            return 0;
        }
        let sum_where = |printed: bool| -> i32 {
            changes.iter().filter(|it| it.printed == printed).map(|it| i32::from(it.change)).sum()
        };
        let others =
            sum_where(false) + i32::from(held.cost_change) - self.own_discount(holder, held.card);
        let printed = self.format.card(held.card).cost.into();
        (self.rulings.cost)(printed, -sum_where(true), others).max(0)
    }

    /// Every `cost` passive, in play or in a boon, that applies to a player's card now.
    fn cost_changes(&self, holder: Player, card: CardId) -> Vec<&CostChange> {
        let applies = |change: &CostChange, context: Context| {
            names(change.whose, context.controller, holder)
                && self.fits(card, &change.cards, &context)
                && self.allows(&change.provided, &context)
        };
        let mut changes = Vec::new();
        for player in Player::BOTH {
            for (bearer, passive) in self.passives(player) {
                if let Passive::Cost(change) = passive
                    && applies(change, bearer.context())
                {
                    changes.push(change);
                }
            }
            for (giver, passive) in self.boon_passives(player) {
                if let Passive::Cost(change) = passive
                    && applies(change, Context::new(player, giver))
                {
                    changes.push(change);
                }
            }
        }
        changes
    }

    fn own_discount(&self, holder: Player, card: CardId) -> i32 {
        let context = Context::new(holder, card);
        let discounts = self.format.card(card).text.passives.iter().map(|passive| match passive {
            Passive::Discount { amount, provided } if self.allows(provided, &context) => {
                self.measure(amount, &context)
            }
            _ => 0,
        });
        discounts.sum()
    }
}

/// Discounts like Summoning Portal's never bring a cost below 1.
pub(super) fn through_portals(cost: i32, discount: i32) -> i32 {
    (cost - discount).max(cost.min(1))
}
