//! The rules on each word's own arguments.

use super::scope::Scope;
use crate::classic::language::{
    Amount, CostChange, Effect, Filter, Part, Passive, Query, Sieve, Zone,
};
use crate::classic::{Keywords, limits};

const LONGEST_LIST: usize = 60;

fn first(rules: &[(bool, &'static str)]) -> Option<&'static str> {
    rules.iter().find(|(is_broken, _)| *is_broken).map(|&(_, rule)| rule)
}

pub(super) fn flaw_of_effect(effect: &Effect) -> Option<&'static str> {
    use Effect::*;
    let too_large = |change: i8| change.unsigned_abs() > limits::COST_CHANGE as u8;
    let is_negative = |amount: &Amount| matches!(amount, Amount::Number(..0));
    match effect {
        Set { health: Some(_), current_health: Some(_), .. } => {
            Some("`health` and `current-health` exclude each other")
        }
        Buff { health: amount, .. }
        | Damage { amount, .. }
        | Heal { amount, .. }
        | Draw(amount)
        | Armor(amount)
        | Mana(amount)
            if is_negative(amount) =>
        {
            Some("only Attack and crystals can be negative")
        }
        Summon { around: true, rightmost: true, .. } => {
            Some("`around` and `rightmost` exclude each other")
        }
        Summon { health: Some(0), .. } => Some("a summoned minion needs `health` above 0"),
        OneOf(lists) => first(&[(
            !(2..=LONGEST_LIST).contains(&lists.len()),
            "`one-of` needs 2 to 60 lists of effects",
        )]),
        Discard(Query { from, .. }) if !can_be_taken(from) => {
            Some("`discard` needs cards of a hand, a deck or the secrets")
        }
        ChangeCards { cards: Query { from, take, .. }, .. }
            if *take || !matches!(from, Zone::OwnHand | Zone::EnemyHand | Zone::Drawn) =>
        {
            Some("`change-cards` needs cards that stay in a hand")
        }
        ReturnToHand { cost_change: change, .. }
        | AddToHand { cost_change: change, .. }
        | ChangeCards { cost: change, .. } => {
            first(&[(too_large(*change), "a change of cost must be from -20 to 20")])
        }
        _ => None,
    }
}

pub(super) fn flaw_of(part: Part<'_>, scope: Scope) -> Option<&'static str> {
    let (picks, spent) = (
        scope.contains(Scope::PICKS),
        Keywords::DIVINE_SHIELD | Keywords::STEALTH | Keywords::FROZEN | Keywords::MEGA_WINDFURY,
    );
    const UNLENDABLE: &str =
        "a passive cannot give `divine-shield`, `stealth`, `frozen` or `mega-windfury`";
    const TOO_LONG: &str = "a list has at most 60 cards";
    match part {
        Part::Selector(selector) => {
            let steps = &selector.0;
            let early = &steps[..steps.len().saturating_sub(picks.into())];
            first(&[
                (steps.is_empty(), r#"a selector needs a step, such as "characters""#),
                (
                    early.iter().any(Sieve::is_pick),
                    "a random pick is the last step of the selector that an effect acts on",
                ),
            ])
        }
        Part::Query(Query { from, random, top, take, .. }) => first(&[
            (
                !picks && (random.is_some() || *take),
                "only the cards that an effect acts on can be picked or taken",
            ),
            (random.is_some() && top.is_some(), "`random` and `top` exclude each other"),
            (
                top.is_some() && !matches!(from, Zone::OwnDeck | Zone::EnemyDeck),
                "`top` needs a deck",
            ),
            (*take && !can_be_taken(from), "`take` needs cards of a hand, a deck or the secrets"),
            (matches!(from, Zone::List(cards) if cards.len() > LONGEST_LIST), TOO_LONG),
        ]),
        Part::Filter(Filter { named, cost, .. }) => first(&[
            (named.len() > LONGEST_LIST, TOO_LONG),
            (
                scope.contains(Scope::IN_COST) && !matches!(cost, None | Some(Amount::Number(_))),
                "within a filter's `cost`, another filter's `cost` must be a number",
            ),
        ]),
        Part::Amount(Amount::Between(low, high)) => first(&[(
            !(-limits::STAT..=i32::from(*high)).contains(&(*low).into())
                || i32::from(*high) > limits::STAT,
            "`between` needs its lower end first, and both within ±30000",
        )]),
        Part::Passive(Passive::Aura(aura)) => first(&[
            (aura.keywords.intersects(spent), UNLENDABLE),
            (
                aura.health > 0 && aura.provided.is_some(),
                "an aura that gives health has no `while`",
            ),
            (
                aura.to.is_none()
                    && (aura.attack != Amount::Number(0)
                        || aura.health > 0
                        || !aura.keywords.is_empty()),
                "the aura needs `to`",
            ),
        ]),
        Part::Passive(Passive::WhileAttacking(keywords)) => {
            first(&[(keywords.intersects(spent), UNLENDABLE)])
        }
        Part::Passive(Passive::Cost(CostChange { change, printed, free, .. })) => first(&[
            (
                *free && (*change != 0 || *printed),
                "`free` stands alone, without `change` or `printed`",
            ),
            (*printed && *change >= 0, "`printed` needs a `change` below 0"),
        ]),
        _ => None,
    }
}

fn can_be_taken(zone: &Zone) -> bool {
    use Zone::*;
    matches!(zone, OwnHand | EnemyHand | OwnDeck | EnemyDeck | OwnSecrets | EnemySecrets | Drawn)
}
