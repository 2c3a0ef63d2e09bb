//! The questions that a text asks about the game ("Amounts" and "Conditions").

use super::context::names;
use super::{Action, Character, Context, Picked, Reference, Side};
use crate::Player;
use crate::classic::language::{Amount, Condition, Selector, Whose};
use crate::classic::limits;

impl Reference {
    /// The value of an amount that needs no roll. It may be negative.
    pub(super) fn measure(&self, amount: &Amount, context: &Context) -> i32 {
        let own = &self.sides[context.acting];
        let measure = |amount: &Amount| i64::from(self.measure(amount, context));
        let over_characters = |selector: &Selector, value: fn(&Character) -> i32| -> i64 {
            self.members(selector, context).map(|character| i64::from(value(character))).sum()
        };
        let over_sides = |whose: Whose, value: fn(&Side) -> i32| -> i64 {
            let players = Player::BOTH.into_iter().filter(|&it| names(whose, context.acting, it));
            players.map(|player| i64::from(value(&self.sides[player]))).sum()
        };
        let value = match amount {
            // `between` is only ever the whole amount of an effect, which `Action::roll` reads.
            Amount::Number(number) | Amount::Between(number, _) => i64::from(*number),
            Amount::Count(selector) => over_characters(selector, |_| 1),
            Amount::Attack(selector) => over_characters(selector, |it| it.attack),
            Amount::Health(selector) => over_characters(selector, |it| it.health),
            Amount::MaxHealth(selector) => over_characters(selector, |it| it.max_health),
            Amount::Wounds(selector) => over_characters(selector, |it| it.max_health - it.health),
            Amount::Cards(query) => self.look_up(query, context, |_| true).len() as i64,
            Amount::Cost(query) => {
                let found = self.look_up(query, context, |_| true);
                found.iter().map(|found| i64::from(self.format.card(found.card).cost)).sum()
            }
            Amount::Armor(whose) => over_sides(*whose, |side| side.armor),
            Amount::WeaponAttack(whose) => over_sides(*whose, Side::weapon_attack),
            Amount::Durability(whose) => over_sides(*whose, Side::durability),
            Amount::Crystals => own.crystals.into(),
            Amount::Mana => own.mana.into(),
            Amount::CardsPlayed => self.cards_played_by(context.acting).into(),
            Amount::EventAmount => context.event.amount.into(),
            Amount::Dealt => context.dealt.into(),
            Amount::Sum(pair) => measure(&pair[0]) + measure(&pair[1]),
            Amount::Difference(pair) => measure(&pair[0]) - measure(&pair[1]),
            Amount::Product(pair) => measure(&pair[0]) * measure(&pair[1]),
        };
        value.clamp((-limits::AMOUNT).into(), limits::AMOUNT.into()) as i32
    }

    pub(super) fn holds(&self, condition: &Condition, context: &Context) -> bool {
        let own = &self.sides[context.acting];
        let is_mover = context.acting == self.mover;
        match condition {
            Condition::Combo => self.has_combo(context.acting),
            Condition::OwnTurn => is_mover,
            Condition::MinionPlayed => is_mover && self.minion_played,
            Condition::FreeSlot => own.has_free_slot(),
            Condition::Weapon => own.weapon.is_some(),
            Condition::Any(selector) => self.members(selector, context).next().is_some(),
            Condition::AnyCard(query) => !self.look_up(query, context, |_| true).is_empty(),
            Condition::AtLeast(a, b) => self.measure(a, context) >= self.measure(b, context),
            Condition::AtMost(a, b) => self.measure(a, context) <= self.measure(b, context),
            Condition::Died(card) => self.died.contains(&card.id()),
            Condition::Not(inner) => !self.holds(inner, context),
            Condition::All(inner) => inner.iter().all(|inner| self.holds(inner, context)),
            Condition::Either(inner) => inner.iter().any(|inner| self.holds(inner, context)),
        }
    }

    /// Whether an `if` or `while` holds, which it does if there is none.
    pub(super) fn allows(&self, provided: &Option<Condition>, context: &Context) -> bool {
        provided.as_ref().is_none_or(|condition| self.holds(condition, context))
    }

    pub(super) fn has_combo(&self, player: Player) -> bool {
        self.cards_played_by(player) > u16::from(self.underway.is_playing_card)
    }

    fn cards_played_by(&self, player: Player) -> u16 {
        if player == self.mover { self.cards_played } else { 0 }
    }
}

impl Action<'_> {
    /// The amount of an effect that may be negative.
    pub(super) fn roll(&mut self, amount: &Amount, context: &Context) -> i32 {
        match *amount {
            Amount::Between(low, high) => {
                let amount = |index| i32::from(low) + index as i32;
                let name = |_: &_, index| Picked::Number(amount(index));
                amount(self.pick_index((low..=high).count(), name).unwrap_or(0))
            }
            _ => self.game.measure(amount, context),
        }
    }

    /// The amount of any other effect.
    pub(super) fn amount(&mut self, amount: &Amount, context: &Context) -> i32 {
        self.roll(amount, context).max(0)
    }
}
