//! What a card in a hand costs.

use super::State;
use super::parts::{Field, Mark};
use super::select::{Context, Origin, includes, is_among};
use crate::Player;
use crate::classic::language::Passive;
use crate::classic::{Boons, Card, Kind};

const PREPARATION_DISCOUNT: i32 = 3;
const PORTAL_DISCOUNT: i32 = 2;

impl State {
    /// Whether anything in play may change what this player's cards cost.
    #[inline]
    pub(super) fn has_price_changes(&self, player: Player) -> bool {
        self.marks[Mark::Prices].any() | !self.seats[player].boons.is_empty()
    }

    #[inline(always)]
    pub(super) fn cost(&self, player: Player, slot: Field) -> i32 {
        let held = self.seats[player].hand.get(slot);
        let card = held.card.card();
        let own_cost =
            i32::from(card.cost) + i32::from(held.cost_change) - self.own_discount(player, card);
        if self.has_price_changes(player) {
            self.changed_cost(player, card, own_cost)
        } else {
            own_cost.max(0)
        }
    }

    #[inline(never)]
    fn changed_cost(&self, player: Player, card: &Card, mut cost: i32) -> i32 {
        let seat = &self.seats[player];
        let (is_minion, is_spell) = (card.kind == Kind::Minion, card.kind == Kind::Spell);
        if (is_spell && seat.boons.contains(Boons::FREE_SPELLS))
            || (card.is_secret() && seat.boons.contains(Boons::FREE_SECRET))
        {
            return 0;
        }

        if is_spell && seat.boons.contains(Boons::PREPARED) {
            cost -= PREPARATION_DISCOUNT;
        }
        let first_minion = !(self.this_turn.minion_played && player == self.mover);
        let mut portals = 0;
        for source in self.marks[Mark::Prices] {
            let owner = self.owner(source);
            let own_minion = is_minion && owner == player;
            match self.passive(source) {
                Some(&Passive::CostChange(whose, cards, change))
                    if includes(whose, owner, player) && is_among(cards, card) =>
                {
                    cost += i32::from(change);
                }
                Some(Passive::FirstMinionDiscount) if own_minion && first_minion => cost -= 1,
                Some(Passive::PortalDiscount) if own_minion => portals += 1,
                _ => {}
            }
        }
        // Portals work on the printed cost alone.
        let room = (i32::from(card.cost) - 1).max(0);
        (cost - room.min(portals * PORTAL_DISCOUNT)).max(0)
    }

    /// What a card in this player's hand takes off its own cost.
    #[inline]
    pub(super) fn own_discount(&self, player: Player, card: &Card) -> i32 {
        let Some(Passive::Discount(amount)) = &card.passive else { return 0 };
        self.measure(amount, &Context::new(player, card.id, Origin::Other)).unwrap_or(0)
    }
}
