//! What a card in a hand costs (section 2).

use super::context::names;
use super::side::Held;
use super::{Context, Reference};
use crate::Player;
use crate::classic::CardId;
use crate::classic::language::{CostChange, Passive};

/// What one player's cards cost now.
pub(super) struct Prices<'a> {
    game: &'a Reference,
    holder: Player,
    /// Every `cost` passive, in play or in a boon, that is in force for this player.
    changes: Vec<(&'a CostChange, Context)>,
}

impl Reference {
    pub(super) fn prices(&self, holder: Player) -> Prices<'_> {
        let mut changes = Vec::new();
        for player in Player::BOTH {
            self.passives(player).for_each(|(bearer, passive)| {
                if let Passive::Cost(change) = passive {
                    changes.push((change, bearer.context()));
                }
            });
            self.boon_passives(player).for_each(|(giver, passive)| {
                if let Passive::Cost(change) = passive {
                    changes.push((change, Context::new(player, giver)));
                }
            });
        }
        changes.retain(|(change, context)| {
            names(change.whose, context.controller, holder)
                && self.allows(&change.provided, context)
        });
        Prices { game: self, holder, changes }
    }
}

impl Prices<'_> {
    pub fn of(&self, held: Held) -> i32 {
        let game = self.game;
        let (mut to_printed, mut others) = (0, i32::from(held.cost_change));
        for (change, context) in &self.changes {
            if !game.fits(held.card, &change.cards, context) {
                continue;
            }
            if change.free {
                return 0;
            }
            let sum = if change.printed { &mut to_printed } else { &mut others };
            *sum += i32::from(change.change);
        }
        let printed = game.format.card(held.card).cost.into();
        (game.rulings.cost)(printed, -to_printed, others - self.own_discount(held.card)).max(0)
    }

    fn own_discount(&self, card: CardId) -> i32 {
        let (game, context) = (self.game, Context::new(self.holder, card));
        let discounts = game.format.card(card).text.passives.iter().map(|passive| match passive {
            Passive::Discount { amount, provided } if game.allows(provided, &context) => {
                game.measure(amount, &context)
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
