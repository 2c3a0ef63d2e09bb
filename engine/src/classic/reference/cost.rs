//! What a card in a hand costs (section 2).

use super::Reference;
use super::select::{Context, is_among, names};
use crate::Player;
use crate::chance::NoChance;
use crate::classic::language::Passive;
use crate::classic::{Boons, HandCard, Kind};

const PREPARATION_DISCOUNT: i32 = 3;
const PORTAL_DISCOUNT: i32 = 2;

impl Reference {
    pub(super) fn cost(&self, holder: Player, held: HandCard) -> i32 {
        let card = held.card.card();
        let boons = self.sides[holder].boons;
        let is_spell = card.kind == Kind::Spell;
        if (is_spell && boons.contains(Boons::FREE_SPELLS))
            || (card.is_secret() && boons.contains(Boons::FREE_SECRET))
        {
            return 0;
        }

        let mut changes = i32::from(held.cost_change);
        if is_spell && boons.contains(Boons::PREPARED) {
            changes -= PREPARATION_DISCOUNT;
        }
        if let Some(Passive::Discount(amount)) = card.passive {
            changes -= self.measure(amount, &Context::of(holder), &mut NoChance).unwrap_or(0);
        }

        let is_first_minion = !(holder == self.mover && self.minion_played);
        let mut portals = 0;
        for minion in self.minions() {
            let Some(passive) = minion.passive() else { continue };
            let is_own_minion = card.kind == Kind::Minion && minion.controller == holder;
            match *passive {
                Passive::CostChange(whose, cards, change)
                    if names(whose, minion.controller, holder) && is_among(cards, held.card) =>
                {
                    changes += i32::from(change);
                }
                Passive::FirstMinionDiscount if is_own_minion && is_first_minion => changes -= 1,
                Passive::PortalDiscount if is_own_minion => portals += 1,
                _ => {}
            }
        }
        (self.rulings.cost)(card.cost.into(), portals, changes).max(0)
    }
}

/// Summoning Portals never bring a cost below 1.
pub(super) fn through_portals(cost: i32, portals: i32) -> i32 {
    if cost > 1 { (cost - portals * PORTAL_DISCOUNT).max(1) } else { cost }
}
