//! Selectors, as nouns.

use super::english::{Number, all_of, any_of, spaced, spelt, with_article};
use super::voice::{Occasion, Voice};
use crate::classic::Keywords;
use crate::classic::language::{Filter, Moment, Selector, Sieve, Whose};

impl Voice<'_> {
    /// All that a selector gives: `the target`, `each enemy minion`, `two random minions`.
    pub fn who(self, selector: &Selector) -> String {
        let steps = &selector.0[..];
        match steps {
            [rest @ .., Sieve::Random] => {
                return format!("one random {}", self.noun(rest, Number::One));
            }
            [rest @ .., Sieve::Several(count)] => {
                return format!("{} random {}", spelt(*count), self.noun(rest, Number::of(*count)));
            }
            [rest @ .., Sieve::AllButOne] => {
                return format!("all {} but a random one", self.noun(rest, Number::Many));
            }
            _ => {}
        }
        self.definite(steps).unwrap_or_else(|| format!("each {}", self.noun(steps, Number::One)))
    }

    /// Any one of them: `a damaged minion`, `your hero`.
    pub fn one(self, selector: &Selector) -> String {
        match &selector.0[..] {
            [Sieve::Either(choices)] => any_of(choices.iter().map(|choice| self.one(choice))),
            steps => self.named(steps).unwrap_or_else(|| self.a(steps)),
        }
    }

    /// The one that an effect takes when it wants no more.
    pub fn first(self, selector: &Selector) -> String {
        match &selector.0[..] {
            [.., Sieve::Random | Sieve::Several(1)] => self.who(selector),
            [.., last] if last.is_pick() => format!("the oldest of {}", self.who(selector)),
            steps => (self.named(steps))
                .unwrap_or_else(|| format!("the oldest {}", self.noun(steps, Number::One))),
        }
    }

    /// A value that is added up over them: `the target's Attack`.
    pub fn total(self, value: &str, selector: &Selector) -> String {
        let steps = &selector.0[..];
        match (self.name_alone(selector), self.named(steps)) {
            (Some(name), _) if name == "it" => format!("its {value}"),
            (Some(name), _) => format!("{name}'s {value}"),
            (None, Some(name)) => format!("the {value} of {name}"),
            (None, None) => {
                let all = || format!("all {}", self.noun(steps, Number::Many));
                format!("the total {value} of {}", self.definite(steps).unwrap_or_else(all))
            }
        }
    }

    /// That it gives somebody: `there is a friendly Beast`, `the target is dying`.
    pub fn exists(self, selector: &Selector) -> String {
        let Some((name, rest)) = self.split_name(&selector.0) else {
            return format!("there is {}", self.one(selector));
        };
        format!("{name} is {}", self.state(&rest))
    }

    /// The name of a selector that is a single character and nothing more.
    pub fn name_alone(self, selector: &Selector) -> Option<String> {
        if let [step] = &selector.0[..] { self.name(step) } else { None }
    }

    /// Words for characters that need no "each".
    fn definite(self, steps: &[Sieve]) -> Option<String> {
        Some(match steps {
            [Sieve::Beside(middle)] => match &middle.0[..] {
                [Sieve::This] => "its neighbours".into(),
                [Sieve::Target] => "the target's neighbours".into(),
                _ => format!("the neighbours of {}", self.who(middle)),
            },
            [Sieve::Either(parts)] => match &parts[..] {
                [middle, rest]
                    if self.name_alone(middle).is_some()
                        && rest.0 == [Sieve::Beside(middle.clone())] =>
                {
                    format!("{} and its neighbours", self.who(middle))
                }
                _ => all_of(parts.iter().map(|part| self.who(part))),
            },
            _ => return self.named(steps),
        })
    }

    /// Words for steps of which one names a character.
    fn named(self, steps: &[Sieve]) -> Option<String> {
        let (name, rest) = self.split_name(steps)?;
        Some(if rest.is_empty() { name } else { format!("{name} (if {})", self.state(&rest)) })
    }

    fn split_name(self, steps: &[Sieve]) -> Option<(String, Vec<Sieve>)> {
        let (index, name) =
            steps.iter().enumerate().find_map(|(index, step)| Some((index, self.name(step)?)))?;
        Some((name, [&steps[..index], &steps[index + 1..]].concat()))
    }

    /// What follows `is`.
    fn state(self, steps: &[Sieve]) -> String {
        match steps {
            [] => "in play".into(),
            [Sieve::Living] => "still alive".into(),
            [step] => self.adjective(step).map_or_else(|| self.a(steps), String::from),
            _ => self.a(steps),
        }
    }

    fn a(self, steps: &[Sieve]) -> String {
        with_article(&self.noun(steps, Number::One))
    }

    fn name(self, step: &Sieve) -> Option<String> {
        Some(match step {
            Sieve::This => "this minion".into(),
            Sieve::Target => "the target".into(),
            Sieve::Subject => self.roles().0.into(),
            Sieve::Other => self.roles().1.into(),
            Sieve::It => self.it.into(),
            Sieve::OwnHero => self.hero(Whose::Own),
            Sieve::EnemyHero => self.hero(Whose::Enemy),
            _ => return None,
        })
    }

    fn hero(self, whose: Whose) -> String {
        match self.seen_by_you(whose) {
            Some(Whose::Enemy) => "the enemy hero".into(),
            _ => format!("{} hero", self.possessive(whose)),
        }
    }

    /// The event's `subject` and `other`.
    fn roles(self) -> (&'static str, &'static str) {
        match self.occasion {
            Occasion::Event(Moment::AttackDeclared | Moment::Attack) => {
                ("the attacker", "the defender")
            }
            Occasion::Event(Moment::Hit | Moment::FatalHit) => ("the victim", "the dealer"),
            Occasion::Event(Moment::Heal) => ("the healed character", "nobody"),
            _ => ("that minion", "that card's target"),
        }
    }

    /// Without an article: `other friendly Beast with Taunt`.
    pub fn noun(self, steps: &[Sieve], number: Number) -> String {
        let (mut adjectives, mut tribes, mut limits) = (Vec::new(), Vec::new(), Vec::new());
        for step in steps {
            match (step, self.adjective(step)) {
                (Sieve::Characters | Sieve::Minions | Sieve::Heroes, _) => {}
                (Sieve::Tribe(tribe), _) => tribes.push(format!("{tribe:?}")),
                (_, Some(adjective)) => adjectives.push(adjective),
                (_, None) => limits.push(self.limit(step, number)),
            }
        }
        limits.dedup_by(|next, earlier| {
            let joins = earlier.starts_with("other than ");
            let excluded = next.strip_prefix("other than ").filter(|_| joins);
            excluded.map(|excluded| *earlier += &format!(" or {excluded}")).is_some()
        });
        adjectives.sort_by_key(|&word| (word != "other", matches!(word, "friendly" | "enemy")));
        let kind = match (steps.contains(&Sieve::Minions), steps.contains(&Sieve::Heroes)) {
            (true, true) => "minion hero",
            (true, false) if tribes.is_empty() => "minion",
            (true, false) => "",
            (false, true) => "hero",
            (false, false) => "character",
        };
        let head = number.noun(&spaced(tribes.into_iter().chain([kind.into()])));
        let limits = (!limits.is_empty()).then(|| all_of(limits));
        spaced(adjectives.into_iter().map(String::from).chain([head]).chain(limits))
    }

    fn adjective(self, step: &Sieve) -> Option<&'static str> {
        let side = |whose| self.seen_by_you(whose).map(|side| allegiance(side).trim_end());
        Some(match step {
            Sieve::Friendly => side(Whose::Own)?,
            Sieve::Enemy => side(Whose::Enemy)?,
            Sieve::Damaged => "damaged",
            Sieve::Dying => "dying",
            Sieve::Living => "living",
            Sieve::Vulnerable => "vulnerable",
            Sieve::Has(Keywords::FROZEN) => "frozen",
            Sieve::Not(inner) if inner.0 == [Sieve::This] => "other",
            Sieve::Not(inner) if inner.0 == [Sieve::Damaged] => "undamaged",
            _ => return None,
        })
    }

    /// A step as words that follow the noun.
    fn limit(self, step: &Sieve, number: Number) -> String {
        let is = number.pick("that is", "that are");
        match step {
            Sieve::Friendly => format!("on {} side", self.your()),
            Sieve::Enemy => format!("on {} side", self.possessive(Whose::Enemy)),
            Sieve::Deathrattle => "with a deathrattle".into(),
            Sieve::Has(keywords) => format!("with {keywords}"),
            Sieve::Card(filter) => format!("whose card is {}", self.a_card(filter)),
            Sieve::AttackAtMost(attack) => format!("with at most {attack} Attack"),
            Sieve::AttackAtLeast(attack) => format!("with at least {attack} Attack"),
            Sieve::HealthAtMost(health) => format!("with at most {health} health"),
            Sieve::HealthAtLeast(health) => format!("with at least {health} health"),
            Sieve::OwnAttack(attack) => format!("with {attack} Attack of its own"),
            Sieve::Beside(middle) => format!("beside {}", self.one(middle)),
            Sieve::Either(choices) => {
                format!("{is} either {}", any_of(choices.iter().map(|choice| self.one(choice))))
            }
            Sieve::Not(inner) => match &inner.0[..] {
                [Sieve::Has(keywords)] => format!("without {keywords}"),
                [Sieve::Deathrattle] => "without a deathrattle".into(),
                [Sieve::Card(filter)] if is_only_names(filter) => {
                    format!("other than {}", self.a_card(filter))
                }
                _ => format!("other than {}", self.one(inner)),
            },
            _ => self.name(step).map_or("picked at random".into(), |name| format!("{is} {name}")),
        }
    }
}

pub(super) fn is_only_names(filter: &Filter) -> bool {
    !filter.named.is_empty()
        && *filter == Filter { named: filter.named.clone(), ..Filter::default() }
}

/// With a space after it, if it is a word.
pub(super) fn allegiance(whose: Whose) -> &'static str {
    match whose {
        Whose::Own => "friendly ",
        Whose::Enemy => "enemy ",
        Whose::Both => "",
    }
}
