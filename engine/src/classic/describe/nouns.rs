//! Characters, cards, numbers and conditions.

use crate::classic::language::{Amount, Condition, Except, Filter, Group, Kinds, Who, Whose};
use crate::classic::{CardId, Kind};

/// A member of the group, without an article: `other friendly Beast`.
pub(super) fn member(group: Group) -> String {
    phrase(group, "")
}

/// `a damaged minion`.
pub(super) fn one(group: Group) -> String {
    match (group.whose, group.kinds, group.filter) {
        (Whose::Own, Kinds::Heroes, Filter::Any) => who(Who::OwnHero),
        _ => with_article(&member(group)).replace("an other ", "another "),
    }
}

fn members(group: Group) -> String {
    phrase(group, "s")
}

fn phrase(Group { whose, kinds, filter, except, living: _ }: Group, plural: &str) -> String {
    let other = if except == Except::Nobody { "" } else { "other " };
    let state = match filter {
        Filter::Damaged => "damaged ",
        Filter::Undamaged => "undamaged ",
        Filter::Frozen => "frozen ",
        _ => "",
    };
    let noun = match (filter, kinds) {
        (Filter::OfTribe(tribe), Kinds::Minions) => format!("{tribe:?}"),
        (Filter::OfTribe(tribe), _) => format!("{tribe:?} character"),
        (_, Kinds::Characters) => "character".into(),
        (_, Kinds::Minions) => "minion".into(),
        (_, Kinds::Heroes) => "hero".into(),
    };
    let limit = match filter {
        Filter::AttackAtMost(attack) => format!(" with at most {attack} Attack"),
        Filter::AttackAtLeast(attack) => format!(" with at least {attack} Attack"),
        Filter::Taunting => " with Taunt".into(),
        Filter::Shielded => " with Divine Shield".into(),
        Filter::NotCard(card) => format!(" but {}", card.name()),
        _ => String::new(),
    };
    format!("{other}{state}{}{noun}{plural}{limit}", allegiance(whose))
}

pub(super) fn allegiance(whose: Whose) -> &'static str {
    match whose {
        Whose::Own => "friendly ",
        Whose::Enemy => "enemy ",
        Whose::Both => "",
    }
}

pub(super) fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(|initial| "aeiouAEIOU8".contains(initial));
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

pub(super) fn player(whose: Whose) -> &'static str {
    match whose {
        Whose::Own => "you",
        Whose::Enemy => "the opponent",
        Whose::Both => "each player",
    }
}

pub(super) fn possessive(whose: Whose) -> &'static str {
    match whose {
        Whose::Own => "your",
        Whose::Enemy => "the opponent's",
        Whose::Both => "each player's",
    }
}

pub(super) fn who(who: Who) -> String {
    match who {
        Who::Target => "the target".into(),
        Who::This => "this minion".into(),
        Who::Subject => "it".into(),
        Who::OwnHero => "your hero".into(),
        Who::EnemyHero => "the enemy hero".into(),
        Who::Neighbours => "its neighbours".into(),
        Who::TargetsNeighbours => "the target's neighbours".into(),
        Who::TargetAndNeighbours => "the target and its neighbours".into(),
        Who::All(group) => format!("each {}", member(group)),
        Who::Random(group) => format!("one random {}", member(group)),
        Who::TwoRandom(group) => format!("two random {}", members(group)),
        Who::AllButRandom(group) => format!("all {} but a random one", members(group)),
    }
}

/// A card's name, with its stats if it has any: `Hyena (2/2)`.
pub(super) fn card(id: CardId) -> String {
    let card = id.card();
    let keywords =
        if card.keywords.is_empty() { String::new() } else { format!(", {}", card.keywords) };
    match card.kind {
        Kind::Minion | Kind::Weapon => {
            format!("{} ({}/{}{keywords})", id.name(), card.attack, card.health)
        }
        _ => id.name().into(),
    }
}

/// The only card, or a random one of several.
pub(super) fn any_card(cards: &[CardId]) -> String {
    match cards {
        [only] => card(*only),
        _ => format!("a random one of {}", names(cards)),
    }
}

pub(super) fn names(cards: &[CardId]) -> String {
    list(&cards.iter().map(|card| card.name().to_owned()).collect::<Vec<_>>())
}

/// `a, b and c`.
pub(super) fn list(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// `1 card`, `2 cards`.
pub(super) fn counted(count: u8, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `+2/+1`, or one half of it with its name. `second` is health or durability.
pub(super) fn bonus(attack: u8, other: i16, second: &str) -> String {
    match (attack, other) {
        (_, 0) => format!("+{attack} Attack"),
        (0, _) => format!("{other:+} {second}"),
        _ => format!("+{attack}/{other:+}"),
    }
}

/// `2 less`.
pub(super) fn difference(change: i8) -> String {
    format!("{} {}", change.unsigned_abs(), if change < 0 { "less" } else { "more" })
}

pub(super) fn amount(amount: Amount) -> String {
    match amount {
        Amount::Fixed(number) => number.to_string(),
        Amount::Between(low, high) => format!("{low} to {high}"),
        Amount::Count(group) => format!("the number of {}", members(group)),
        Amount::OwnArmor => "your armor".into(),
        Amount::OwnHeroAttack => "your hero's Attack".into(),
        Amount::OwnWeaponAttack => "your weapon's Attack".into(),
        Amount::EnemyWeaponDurability => "the enemy weapon's durability".into(),
        Amount::OwnHeroDamage => "your hero's missing health".into(),
        Amount::OwnHandSize => "the size of your hand".into(),
        Amount::OtherCardsInHand => "the number of other cards in your hand".into(),
        Amount::HandDeficit => "the opponent's lead in cards held".into(),
        Amount::CardsPlayedEarlier => "the number of cards played before it this turn".into(),
        Amount::TargetAttack => "the target's Attack".into(),
        Amount::TargetHealth => "the target's health".into(),
        Amount::TargetMaxHealth => "the target's maximum health".into(),
        Amount::EventAmount => "that amount".into(),
    }
}

/// What follows `if`, or `None` for a condition that always holds.
pub(super) fn condition(test: Condition) -> Option<String> {
    Some(match test {
        Condition::Always => return None,
        Condition::AllOf(all) => {
            list(&all.iter().copied().filter_map(condition).collect::<Vec<_>>())
        }
        Condition::Combo => "Combo is active".into(),
        Condition::AtLeast(1, group) => format!("there is {}", one(group)),
        Condition::AtLeast(count, group) => {
            format!("there are at least {count} {}", members(group))
        }
        Condition::OwnHealthAtMost(health) => format!("your hero's health is at most {health}"),
        Condition::HasWeapon => "you hold a weapon".into(),
        Condition::HasDurability => "this weapon has durability left".into(),
        Condition::HasSecret => "you have a secret in play".into(),
        Condition::HasFreeSlot => "you have a free slot".into(),
        Condition::HasTenCrystals => "you have 10 crystals".into(),
        Condition::TargetIs(group) => format!("the target is {}", one(group)),
        Condition::TargetDying => "the target is dying".into(),
        Condition::TargetSurvives => "the target survives".into(),
        Condition::SubjectSurvives => "it is still alive".into(),
        Condition::CanMisdirect => "another defender can be found".into(),
    })
}
