//! What characters are given: stats, keywords and attachments.

use super::english::{Number, all_of, bonus};
use super::voice::{Actor, Voice};
use crate::classic::Keywords;
use crate::classic::language::{Amount, Effect, Selector, Sieve};

/// Who gets something, for an effect that reads as a gift.
pub(super) fn receiver(effect: &Effect) -> Option<&Selector> {
    match effect {
        Effect::Give { keywords: Keywords::FROZEN, .. } => None,
        Effect::Buff { to, .. }
        | Effect::BuffThisTurn { to, .. }
        | Effect::Give { to, .. }
        | Effect::Conceal(to)
        | Effect::Attach(to) => Some(to),
        _ => None,
    }
}

impl Voice<'_> {
    /// Gifts to the same characters, with one verb.
    pub fn gives(self, to: &Selector, effects: &[Effect]) -> String {
        let name = self.name_alone(to);
        let each = Voice { it: name.as_deref().unwrap_or("it"), ..self };
        let gifts = all_of(effects.iter().flat_map(|effect| each.gifts(effect)));
        match to.0[..] {
            [Sieve::This] => format!("gains {gifts}"),
            _ => format!("gives {} {gifts}", self.who(to)),
        }
    }

    fn gifts(self, effect: &Effect) -> Vec<String> {
        match effect {
            Effect::Buff { attack, health, spell_damage, .. } => {
                let mut gifts = self.stats(attack, health);
                gifts.extend((*spell_damage > 0).then(|| format!("{spell_damage} Spell Damage")));
                gifts
            }
            Effect::BuffThisTurn { attack, .. } => {
                vec![format!("{} for this turn", self.stat(attack, "Attack"))]
            }
            Effect::Give { keywords, .. } => (keywords.iter())
                .map(|keyword| match keyword {
                    Keywords::IMMUNE => "Immune for this turn".into(),
                    _ => keyword.to_string(),
                })
                .collect(),
            Effect::Conceal(_) => vec!["Stealth until your next turn starts".into()],
            Effect::Attach(_) => vec![self.attachment()],
            _ => Vec::new(),
        }
    }

    /// `+2/+1`, or each half that is not 0 by itself.
    pub fn stats(self, attack: &Amount, health: &Amount) -> Vec<String> {
        let ((attack_each, unit), (health_each, health_unit)) = (factors(attack), factors(health));
        let is_rolled = matches!(attack, Amount::Between(..));
        if attack_each != 0 && health_each != 0 && unit == health_unit && !is_rolled {
            return vec![bonus(attack_each, health_each, "health") + &self.times(unit)];
        }
        let halves = [(attack, "Attack"), (health, "health")].into_iter();
        let given = halves.filter(|(amount, _)| **amount != Amount::default());
        given.map(|(amount, name)| self.stat(amount, name)).collect()
    }

    fn stat(self, amount: &Amount, name: &str) -> String {
        match (amount, factors(amount)) {
            (Amount::Between(low, high), _) => format!("{low:+} to {high:+} {name}"),
            (_, (each, Some(Amount::Count(of)))) => {
                format!("{each:+} {name} per {}", self.noun(&of.0, Number::One))
            }
            (_, (1, Some(unit))) => format!("extra {name} equal to {}", self.operand(unit)),
            (_, (each, unit)) => format!("{each:+} {name}{}", self.times(unit)),
        }
    }

    fn times(self, unit: Option<&Amount>) -> String {
        unit.map(|unit| format!(" times {}", self.operand(unit))).unwrap_or_default()
    }

    fn attachment(self) -> String {
        let Some(attachment) = self.text.attachment.as_ref().filter(|_| !self.in_attachment) else {
            return "this same text".into();
        };
        let inner = Voice { actor: Actor::You, it: "it", in_attachment: true, ..self };
        let trigger = attachment.trigger.as_ref().map(|trigger| inner.trigger(trigger));
        let texts = trigger.into_iter().chain(inner.deathrattle(&attachment.deathrattle));
        let span = if attachment.delayed { " for this turn, even if silenced" } else { "" };
        all_of(texts.map(|text| format!("\"{text}\""))) + span
    }
}

/// An amount as a number, times whatever else is in it.
fn factors(amount: &Amount) -> (i16, Option<&Amount>) {
    match amount {
        Amount::Number(number) => (*number, None),
        Amount::Product(pair) => match &**pair {
            [Amount::Number(each), unit] | [unit, Amount::Number(each)] => (*each, Some(unit)),
            _ => (1, Some(amount)),
        },
        _ => (1, Some(amount)),
    }
}
