//! Reads amounts and conditions.

use super::StateIn;
use super::context::{Context, includes};
use super::state::Unit;
use crate::Player;
use crate::classic::language::{Amount, Condition};
use crate::classic::{CardId, limits};

impl StateIn<'_> {
    /// A range gives its lower end.
    #[inline]
    pub(super) fn measure(&self, amount: &Amount, context: &Context) -> i32 {
        match amount {
            Amount::Number(number) => (*number).into(),
            _ => self.work_out(amount, context).clamp(-AMOUNT, AMOUNT) as i32,
        }
    }

    #[inline(never)]
    fn work_out(&self, amount: &Amount, context: &Context) -> i64 {
        let seat = &self.seats[context.player];
        let total = |of, value: fn(&Unit) -> i32| -> i32 {
            self.members(of, context).into_iter().map(|slot| value(&self.units[slot])).sum()
        };
        let of_players = |whose, value: &dyn Fn(Player) -> i32| -> i32 {
            Player::BOTH
                .into_iter()
                .filter(|&it| includes(whose, context.player, it))
                .map(value)
                .sum()
        };
        let both = |[a, b]: &[Amount; 2], combine: fn(i64, i64) -> i64| {
            combine(self.measure(a, context).into(), self.measure(b, context).into())
        };
        i64::from(match amount {
            Amount::Number(number) | Amount::Between(number, _) => (*number).into(),
            Amount::Count(of) => self.members(of, context).len() as i32,
            Amount::Cards(query) => self.count_cards(query, context),
            Amount::Attack(of) => total(of, |unit| unit.attack.into()),
            Amount::Health(of) => total(of, |unit| unit.health.into()),
            Amount::MaxHealth(of) => total(of, Unit::max_health),
            Amount::Wounds(of) => total(of, Unit::damage),
            Amount::Cost(query) => self.sum_cards(query, context, |card| card.cost.into()),
            Amount::Armor(whose) => of_players(*whose, &|it| self.seats[it].armor.into()),
            Amount::WeaponAttack(whose) => of_players(*whose, &|it| self.weapon_attack(it)),
            Amount::Durability(whose) => {
                of_players(*whose, &|it| self.seats[it].weapon.map_or(0, |it| it.durability.into()))
            }
            Amount::Crystals => seat.crystals.into(),
            Amount::Mana => seat.mana.into(),
            Amount::CardsPlayed if context.player == self.mover => {
                self.this_turn.cards_played.into()
            }
            Amount::CardsPlayed => 0,
            Amount::EventAmount => context.event.amount,
            Amount::Dealt => context.event.dealt,
            Amount::Sum(pair) => return both(pair, |a, b| a + b),
            Amount::Difference(pair) => return both(pair, |a, b| a - b),
            Amount::Product(pair) => return both(pair, |a, b| a * b),
        })
    }

    /// Whether the card being played, which is counted already, has Combo active.
    #[inline]
    pub(super) fn in_combo(&self) -> bool {
        self.this_turn.cards_played > 1
    }

    #[inline(always)]
    pub(super) fn holds_if_any(&self, condition: &Option<Condition>, context: &Context) -> bool {
        condition.as_ref().is_none_or(|condition| self.find_out(condition, context))
    }

    #[inline(always)]
    pub(super) fn holds(&self, condition: &Condition, context: &Context) -> bool {
        match condition {
            // The commonest need.
            Condition::FreeSlot => self.has_room(context.player),
            _ => self.find_out(condition, context),
        }
    }

    #[inline(never)]
    fn find_out(&self, condition: &Condition, context: &Context) -> bool {
        let is_mover = context.player == self.mover;
        match condition {
            Condition::Combo => is_mover && self.in_combo(),
            Condition::OwnTurn => is_mover,
            Condition::MinionPlayed => is_mover && self.this_turn.minion_played,
            Condition::FreeSlot => self.has_room(context.player),
            Condition::Weapon => self.seats[context.player].weapon.is_some(),
            Condition::Any(selector) => self.members(selector, context).any(),
            Condition::AnyCard(query) => self.has_card(query, context),
            Condition::AtLeast(a, b) => self.measure(a, context) >= self.measure(b, context),
            Condition::AtMost(a, b) => self.measure(a, context) <= self.measure(b, context),
            Condition::Died(card) => self.died & self.watch_bit(card.id()) != 0,
            Condition::Not(condition) => !self.find_out(condition, context),
            Condition::All(conditions) => !self.any_is(false, conditions, context),
            Condition::Either(conditions) => self.any_is(true, conditions, context),
        }
    }

    #[inline(never)]
    fn any_is(&self, truth: bool, conditions: &[Condition], context: &Context) -> bool {
        conditions.iter().any(|condition| self.find_out(condition, context) == truth)
    }

    /// A card's bit in the record of deaths, or 0 if no text asks about it.
    pub(super) fn watch_bit(&self, card: CardId) -> u16 {
        self.format
            .watched()
            .iter()
            .position(|&watched| watched == card)
            .map_or(0, |index| 1 << index)
    }
}

const AMOUNT: i64 = limits::AMOUNT as i64;
