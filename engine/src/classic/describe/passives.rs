//! Passives and boons.

use super::cards::name;
use super::characters::allegiance;
use super::english::{Number, all_of, difference, with_article};
use super::voice::{Actor, Occasion, Voice};
use crate::classic::language::{
    Amount, Aura, Boon, Condition, CostChange, Doubled, Passive, Sieve, Whose,
};
use crate::classic::{Keywords, Kind};

impl Voice<'_> {
    /// One statement for each, but that doubling spells and powers is one.
    pub fn passives(self, passives: &[Passive]) -> Vec<String> {
        let both = [Doubled::Spells, Doubled::Powers].map(Passive::Doubles);
        let runs = passives.chunk_by(|a, b| *a == both[0] && *b == both[1]);
        runs.map(|run| match run {
            [passive] => self.passive(passive),
            _ => "your spells and your hero power hit and heal for twice as much".into(),
        })
        .collect()
    }

    fn passive(self, passive: &Passive) -> String {
        let is_weapon = self.text.kind == Kind::Weapon;
        match passive {
            Passive::Aura(aura) => self.aura(aura),
            Passive::Enrage(attack) => format!("Enrage: has +{attack} Attack while damaged"),
            Passive::AttackIs(Amount::Health(of)) if of.0 == [Sieve::This] => {
                "its Attack follows its health".into()
            }
            Passive::AttackIs(amount) => {
                format!("its Attack is always {}", self.amount(amount))
            }
            Passive::Cost(change) => self.cost(change, Number::Many),
            Passive::Doubles(Doubled::Spells) => {
                "your spells hit and heal for twice as much".into()
            }
            Passive::Doubles(Doubled::Powers) => {
                "your hero power hits and heals for twice as much".into()
            }
            Passive::Doubles(Doubled::Deathrattles) => {
                "each deathrattle of a friendly minion runs twice".into()
            }
            Passive::HealingHurts => "turns all your healing into damage".into(),
            Passive::PowerAs { power, acts_as } => {
                format!("while your hero power is {}, it works as {}", name(power), name(acts_as))
            }
            Passive::WhileAttacking(keywords) => {
                let has = if is_weapon { "gives your hero" } else { "has" };
                format!("{has} {} during its attacks", all_of(each(*keywords)))
            }
            Passive::Cleaves => {
                let whose = if is_weapon { "your hero's" } else { "its" };
                format!("{whose} attacks also hit the defender's neighbours")
            }
            Passive::WearOnMinions { attack, durability } => {
                let [attack, durability] = [attack, durability]
                    .map(|&lost| if lost == 0 { "none".into() } else { lost.to_string() });
                format!(
                    "an attack on a minion wears off {attack} of its Attack \
                     and {durability} of its durability"
                )
            }
            Passive::Discount { amount, provided } => {
                let change = match amount {
                    Amount::Number(rise @ ..0) => format!("rises by {}", rise.unsigned_abs()),
                    _ => format!("falls by {}", self.amount(amount)),
                };
                format!("its cost {change}{}", self.as_long_as(provided.as_ref()))
            }
            Passive::Grows { deaths, attack } => {
                let minion = with_article(&format!("{}minion", allegiance(*deaths)));
                format!("in your hand, it gains +{attack} Attack when {minion} has died")
            }
            Passive::HealthFloor(health) => {
                format!("makes {} minions keep at least {health} health when hit", self.your())
            }
        }
    }

    fn aura(self, Aura { to, attack, health, keywords, weapon_attack, provided }: &Aura) -> String {
        let mut parts = Vec::new();
        if let Some(to) = to {
            let stats = self.stats(attack, &Amount::Number((*health).into()));
            let gifts = all_of(stats.into_iter().chain(each(*keywords)));
            parts.push(match to.0[..] {
                [Sieve::This] => format!("has {gifts}"),
                [Sieve::Beside(_) | Sieve::Either(_)] => format!("{} have {gifts}", self.who(to)),
                _ => format!("{} has {gifts}", self.who(to)),
            });
        }
        if *weapon_attack > 0 || to.is_none() {
            parts.push(format!("your weapon has +{weapon_attack} Attack"));
        }
        match provided {
            Some(Condition::Any(who)) if who.0 == [Sieve::This, Sieve::Damaged] => {
                format!("while this minion is damaged, {}", all_of(parts))
            }
            _ => all_of(parts) + &self.as_long_as(provided.as_ref()),
        }
    }

    /// `number` is singular for a change that ends with the first card that it applies to.
    fn cost(self, cost: &CostChange, number: Number) -> String {
        let CostChange { whose, cards, change, printed, free, provided } = cost;
        let cards = format!("{}{}", number.pick("next ", ""), self.such(cards, "card", number));
        let change = match (free, printed) {
            (true, _) => "free".into(),
            (false, true) => format!("cost {}, down to 1", difference(*change)),
            (false, false) => format!("cost {}", difference(*change)),
        };
        let span = self.as_long_as(provided.as_ref());
        format!("makes {} {cards} {change}{span}", self.possessive(*whose))
    }

    fn as_long_as(self, condition: Option<&Condition>) -> String {
        condition.map(|it| format!(" as long as {}", self.condition(it))).unwrap_or_default()
    }

    pub fn boon(self, Boon { passives, stacks, ends_on, gives_back }: &Boon) -> String {
        let mut parts = Vec::new();
        let (mut lasting, mut end) = (Vec::new(), ends_on.as_ref());
        match &passives[..] {
            [Passive::Cost(cost)] if cost.whose == Whose::Own && end == Some(&cost.cards) => {
                lasting.push(self.cost(cost, Number::One));
                end = None;
            }
            _ => lasting.extend(passives.iter().map(|passive| self.passive(passive))),
        }
        if !lasting.is_empty() {
            let span = match (self.occasion, self.actor) {
                (Occasion::Play, Actor::You) => "during this turn".into(),
                (Occasion::Play, Actor::Opponent) => "until their next turn ends".into(),
                _ => format!("until {} turn ends", self.your()),
            };
            parts.push(format!("{} {span}", all_of(lasting)));
        }
        if *gives_back {
            let your = self.your();
            parts.push(format!("returns this card to {your} hand when {your} turn ends"));
        }
        let mut words = if parts.is_empty() { "does nothing".into() } else { all_of(parts) };
        if let Some(cards) = end {
            let pay = self.player_does(Whose::Own, "pay", "pays");
            words += &format!(", but only until {pay} for {}", self.a_card(cards));
        }
        if *stacks > 1 {
            words += &format!(" (up to {stacks} at a time)");
        }
        words
    }
}

fn each(keywords: Keywords) -> impl Iterator<Item = String> {
    keywords.iter().map(|keyword| keyword.to_string())
}
