//! Amounts as nouns, and conditions as statements.

use super::cards::name;
use super::english::{Number, all_of, any_of, with_article};
use super::voice::Voice;
use crate::classic::language::{Amount, Condition, Query, Whose, Zone};

impl Voice<'_> {
    pub fn amount(self, amount: &Amount) -> String {
        match amount {
            Amount::Number(number) => number.to_string(),
            Amount::Between(low, high) => format!("{low} to {high}"),
            Amount::Count(of) => format!("the number of {}", self.noun(&of.0, Number::Many)),
            Amount::Cards(query) => match **query {
                Query { from: Zone::OwnHand, only: None, .. } => {
                    format!("the size of {} hand", self.your())
                }
                Query { from: Zone::EnemyHand, only: None, .. } => {
                    format!("the size of {} hand", self.possessive(Whose::Enemy))
                }
                _ => format!("the number of {}", self.found(query, "card", Number::Many)),
            },
            Amount::Attack(of) => self.total("Attack", of),
            Amount::Health(of) => self.total("health", of),
            Amount::MaxHealth(of) => self.total("maximum health", of),
            Amount::Wounds(of) => self.total("missing health", of),
            Amount::Cost(query) => match self.lone_card(query) {
                Some(card) => format!("the cost of {card}"),
                None => {
                    format!("the total cost of the {}", self.found(query, "card", Number::Many))
                }
            },
            Amount::Armor(Whose::Both) => "the total armor of both heroes".into(),
            Amount::Armor(whose) => format!("{} armor", self.possessive(*whose)),
            Amount::WeaponAttack(whose) => self.of_weapon("Attack", *whose),
            Amount::Durability(whose) => self.of_weapon("durability", *whose),
            Amount::Crystals => format!("the number of {} crystals", self.your()),
            Amount::Mana => format!("{} unspent mana", self.your()),
            Amount::CardsPlayed => {
                let have = self.player_does(Whose::Own, "have", "has");
                format!("the number of cards that {have} played this turn")
            }
            Amount::EventAmount => "that amount".into(),
            Amount::Dealt => "the damage dealt".into(),
            Amount::Difference(pair) if **pair == [Amount::CardsPlayed, Amount::one()] => {
                format!("the number of cards played{} before it this turn", self.on_behalf())
            }
            Amount::Sum(pair) => self.operation(pair, "plus"),
            Amount::Difference(pair) => self.operation(pair, "minus"),
            Amount::Product(pair) => self.operation(pair, "times"),
        }
    }

    fn of_weapon(self, value: &str, whose: Whose) -> String {
        match self.seen_by_you(whose) {
            Some(Whose::Both) => format!("the total {value} of both weapons"),
            Some(Whose::Enemy) => format!("the enemy weapon's {value}"),
            _ => format!("{} weapon's {value}", self.possessive(whose)),
        }
    }

    fn operation(self, [left, right]: &[Amount; 2], operator: &str) -> String {
        format!("{} {operator} {}", self.operand(left), self.operand(right))
    }

    /// An amount, in brackets if it has an operator.
    pub fn operand(self, amount: &Amount) -> String {
        let is_compound = match amount {
            Amount::Difference(pair) => **pair != [Amount::CardsPlayed, Amount::one()],
            _ => matches!(amount, Amount::Sum(_) | Amount::Product(_)),
        };
        if is_compound { format!("({})", self.amount(amount)) } else { self.amount(amount) }
    }

    /// What follows `if`.
    pub fn condition(self, condition: &Condition) -> String {
        let you = |plain, third_person| self.player_does(Whose::Own, plain, third_person);
        match condition {
            Condition::Combo => format!("Combo is active{}", self.on_behalf()),
            Condition::OwnTurn => format!("it is {} turn", self.your()),
            Condition::MinionPlayed => format!("{} played a minion this turn", you("have", "has")),
            Condition::FreeSlot => format!("{} a free slot", you("have", "has")),
            Condition::Weapon => format!("{} a weapon", you("hold", "holds")),
            Condition::Any(selector) => self.exists(selector),
            Condition::AnyCard(query) => self.card_exists(query),
            Condition::AtLeast(left, right) => self.comparison(left, "at least", right),
            Condition::AtMost(left, right) => self.comparison(left, "at most", right),
            Condition::Died(card) => format!("{} has died in this game", name(card)),
            Condition::Not(inner) => self.denial(inner),
            Condition::All(parts) if parts.is_empty() => "anything holds".into(),
            Condition::Either(parts) if parts.is_empty() => "the impossible happens".into(),
            Condition::All(parts) => all_of(parts.iter().map(|part| self.term(part))),
            Condition::Either(parts) => any_of(parts.iter().map(|part| self.term(part))),
        }
    }

    /// A condition, in brackets if it has several parts.
    fn term(self, condition: &Condition) -> String {
        match condition {
            Condition::All(_) | Condition::Either(_) => format!("({})", self.condition(condition)),
            _ => self.condition(condition),
        }
    }

    fn denial(self, condition: &Condition) -> String {
        let have = self.player_does(Whose::Own, "have", "has");
        match condition {
            Condition::Combo => format!("Combo is not active{}", self.on_behalf()),
            Condition::OwnTurn => format!("it is not {} turn", self.your()),
            Condition::MinionPlayed => format!("{have} played no minion this turn"),
            Condition::FreeSlot => format!("{have} no free slot"),
            Condition::Weapon => format!("{have} no weapon"),
            Condition::Died(card) => format!("no {} has died in this game", name(card)),
            _ => format!("it is not so that {}", self.term(condition)),
        }
    }

    fn comparison(self, left: &Amount, relation: &str, right: &Amount) -> String {
        match (left, right) {
            (Amount::Count(of), &Amount::Number(count)) => {
                let number = Number::of(count);
                let noun = self.noun(&of.0, number);
                format!("there {} {relation} {count} {noun}", number.pick("is", "are"))
            }
            _ => format!("{} is {relation} {}", self.amount(left), self.amount(right)),
        }
    }

    /// The conditions for playing a card.
    pub fn needs(self, needs: &[Condition]) -> Option<String> {
        let things: Option<Vec<_>> = needs.iter().map(|need| self.needed_thing(need)).collect();
        (!needs.is_empty()).then(|| match things {
            Some(things) => format!("needs {}", all_of(things)),
            None => format!("playable only if {}", all_of(needs.iter().map(|it| self.term(it)))),
        })
    }

    fn needed_thing(self, need: &Condition) -> Option<String> {
        Some(match need {
            Condition::FreeSlot => "a free slot".into(),
            Condition::Weapon => "a weapon".into(),
            Condition::Any(selector) => self.one(selector),
            Condition::AnyCard(query) if self.lone_card(query).is_none() => {
                with_article(&self.found(query, "card", Number::One))
            }
            Condition::AtLeast(Amount::Count(of), Amount::Number(count)) => {
                format!("at least {count} {}", self.noun(&of.0, Number::of(*count)))
            }
            _ => return None,
        })
    }
}
