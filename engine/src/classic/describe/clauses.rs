//! Effects, as phrases whose subject is the card: `hits the target for 6`.

use super::nouns::{
    self, amount, any_card, bonus, card, counted, difference, list, player, possessive, who,
};
use super::timing;
use crate::classic::language::{Amount, Effect, Oddity, Who, Whose};
use crate::classic::{Boons, Grant, Keywords};

/// The effects in their order. Gifts to the same characters share a verb, and repeats are counted.
pub(super) fn clauses(effects: &[Effect]) -> String {
    let receiver = |effect| gift(effect).map(|(receiver, _)| receiver);
    let belong_together =
        |a: &Effect, b: &Effect| a == b || (receiver(*a).is_some() && receiver(*a) == receiver(*b));
    let phrases =
        effects.chunk_by(belong_together).map(|run| match (receiver(run[0]), run.len()) {
            (Some(receiver), _) => gives(receiver, run),
            (None, 1) => clause(run[0]),
            (None, 2) => format!("{}, twice", clause(run[0])),
            (None, times) => format!("{}, {times} times", clause(run[0])),
        });
    phrases.collect::<Vec<_>>().join(", then ")
}

fn gives(receiver: Who, effects: &[Effect]) -> String {
    let gifts: Vec<_> = effects.iter().filter_map(|&effect| Some(gift(effect)?.1)).collect();
    match receiver {
        Who::This => format!("gains {}", list(&gifts)),
        _ => format!("gives {} {}", who(receiver), list(&gifts)),
    }
}

/// Who gets what, for an effect that reads as a gift.
fn gift(effect: Effect) -> Option<(Who, String)> {
    let stats = |attack, health: u8| bonus(attack, health.into(), "health");
    Some(match effect {
        Effect::Buff(to, attack, health) => (to, stats(attack, health)),
        Effect::BuffPer(to, attack, health, times) => {
            (to, format!("{} times {}", stats(attack, health), amount(times)))
        }
        Effect::AttackThisTurn(to, attack) => (to, format!("+{attack} Attack for this turn")),
        Effect::Give(_, Keywords::FROZEN) => return None,
        Effect::Give(to, Keywords::IMMUNE) => (to, "Immune for this turn".into()),
        Effect::Give(to, keywords) => (to, keywords.to_string()),
        Effect::Conceal(to) => (to, "Stealth until your next turn starts".into()),
        Effect::GiveSpellDamage(to) => (to, "1 Spell Damage".into()),
        Effect::Attach(to, grant) => (to, granted(grant)),
        _ => return None,
    })
}

fn granted(grant: Grant) -> String {
    let when = grant.on().map_or("Deathrattle".into(), timing::event);
    format!("\"{when}: {}\"", clauses(grant.effects()))
}

fn clause(effect: Effect) -> String {
    match effect {
        Effect::Damage(to, by) => format!("hits {} for {}", who(to), amount(by)),
        Effect::Missiles(count, group) => {
            format!("hits {} for 1, {count} times over", who(Who::Random(group)))
        }
        Effect::Heal(to, by) => format!("heals {} by {}", who(to), amount(by)),
        Effect::Destroy(to) => format!("destroys {}", who(to)),
        Effect::Silence(to) => format!("silences {}", who(to)),

        Effect::Give(to, Keywords::FROZEN) => format!("freezes {}", who(to)),
        Effect::Buff(to, ..)
        | Effect::BuffPer(to, ..)
        | Effect::AttackThisTurn(to, _)
        | Effect::Give(to, _)
        | Effect::Conceal(to)
        | Effect::GiveSpellDamage(to)
        | Effect::Attach(to, _) => gives(to, &[effect]),
        Effect::SetAttack(of, to) => format!("sets the Attack of {} to {}", who(of), amount(to)),
        Effect::SetHealth(Who::Subject, to) => format!("sets its maximum health to {to}"),
        Effect::SetHealth(of, to) => format!("sets the maximum health of {} to {to}", who(of)),
        Effect::DoubleAttack(of) => format!("doubles the Attack of {}", who(of)),
        Effect::SwapStats(of) => format!("exchanges the Attack and health of {}", who(of)),
        Effect::Strip(from, keywords) => format!("takes {keywords} from {}", who(from)),

        Effect::Transform(from, cards) => format!("turns {} into {}", who(from), any_card(cards)),
        Effect::ReturnToHand(sent, 0) => format!("sends {} back to its owner's hand", who(sent)),
        Effect::ReturnToHand(sent, change) => {
            let back = clause(Effect::ReturnToHand(sent, 0));
            format!("{back}, where it costs {}", difference(change))
        }
        Effect::TakeControl(of) => format!("brings {} over to your side", who(of)),
        Effect::Borrow(of) => format!("brings {} over to your side for this turn", who(of)),

        Effect::Summon(whose, minion, copies) => {
            let summoned = match copies {
                Amount::Fixed(1) => card(minion),
                Amount::Count(group) => format!("{} per {}", card(minion), nouns::member(group)),
                _ => format!("{} copies of {}", amount(copies), card(minion)),
            };
            format!("summons {summoned}{}", on_behalf(whose))
        }
        Effect::SummonOneOf(cards) => format!("summons {}", any_card(cards)),
        Effect::SummonMissing(cards) => format!("summons {} that you lack", any_card(cards)),
        Effect::SummonAround(minion, copies) => {
            format!("summons up to {copies} copies of {} around this minion", card(minion))
        }
        Effect::SummonDecoy(minion) => format!("summons {} to be hit instead", card(minion)),

        Effect::Draw(whose, cards) => {
            let cards = match cards {
                Amount::Fixed(count) => counted(count, "card"),
                Amount::Between(..) => format!("{} cards, at random", amount(cards)),
                _ => format!("as many cards as {}", amount(cards)),
            };
            format!("draws {cards}{}", on_behalf(whose))
        }
        Effect::DrawWithCostChange(change) => {
            format!("draws 1 card, which costs {}", difference(change))
        }
        Effect::Discard => "throws away a random card of your hand".into(),
        Effect::DiscardHand => "throws away your whole hand".into(),
        Effect::AddToHand(whose, cards) => {
            format!("puts {} in {} hand", any_card(cards), possessive(whose))
        }
        Effect::Fetch(tribe, fallback) => {
            let fallback = fallback.map(|id| format!(" (or else gives you {})", id.name()));
            let fallback = fallback.unwrap_or_default();
            format!("moves a random {tribe:?} from your deck to your hand{fallback}")
        }
        Effect::CopyFromEnemyHand => "gives you a copy of a random card of the enemy hand".into(),
        Effect::CopyTwoFromEnemyDeck => {
            "gives you copies of two random cards of the enemy deck".into()
        }

        Effect::Armor(armor) => format!("adds {armor} to your armor"),
        Effect::GainMana(mana) => format!("adds {mana} to your mana for this turn"),
        Effect::GainCrystals(whose, count) => {
            format!("gives {} {}", player(whose), counted(count, "empty crystal"))
        }
        Effect::GainFullCrystals(count) => format!("gives you {}", counted(count, "full crystal")),
        Effect::LoseCrystal => "takes away one of your crystals".into(),
        Effect::Bless(whose, boons) => {
            list(&boons.iter().map(|one| boon(whose, one)).collect::<Vec<_>>())
        }

        Effect::Equip(weapon) => format!("equips {}", card(weapon)),
        Effect::BuffWeapon(whose, attack, durability) => {
            let change = bonus(attack, durability.into(), "durability");
            format!("gives {} weapon {change}", possessive(whose))
        }
        Effect::DestroyWeapon(whose) => format!("breaks {} weapon", possessive(whose)),
        Effect::DestroyEnemySecrets => "removes the opponent's secrets".into(),

        Effect::If(test, then, otherwise) => {
            let test = nouns::condition(test).map(|holds| format!(" if {holds}"));
            let branch = clauses(then) + &test.unwrap_or_default();
            match otherwise {
                [] => branch,
                _ => format!("{branch}, and otherwise {}", clauses(otherwise)),
            }
        }
        Effect::Odd(odd) => oddity(odd).into(),
    }
}

fn on_behalf(whose: Whose) -> String {
    if whose == Whose::Own { String::new() } else { format!(" for {}", player(whose)) }
}

fn boon(whose: Whose, boon: Boons) -> String {
    let what = match boon {
        Boons::PREPARED => "next spell 3 cheaper",
        Boons::FREE_SECRET => "next secret free",
        Boons::FREE_SPELLS => "spells free",
        Boons::COMMANDING_SHOUT => "minions keep at least 1 health when hit",
        _ => unreachable!("every boon has its words"),
    };
    let turn = if whose == Whose::Own { "this turn" } else { "their next turn" };
    format!("makes {} {what} during {turn}", possessive(whose))
}

fn oddity(oddity: Oddity) -> &'static str {
    match oddity {
        Oddity::SwapWithHand => "trades places with a random minion of your hand",
        Oddity::SetHeroHealthTo15 => "sets the target's health to 15",
        Oddity::Reincarnate => "summons a fresh copy of this minion",
        Oddity::Betray => "makes the target hit its neighbours for its Attack",
        Oddity::Counter => "stops that spell",
        Oddity::BecomeCopy => "turns this minion into a copy of the target",
        Oddity::ReturnAtEndOfTurn => "comes back to your hand at the turn's end",
        Oddity::DrawAndDamageByCost => "draws 1 card, then hits the target for that card's cost",
        Oddity::BecomeHero => "replaces your hero, with Blood Fury (3/8) and the power Inferno",
        Oddity::PassSpellOn => "hands a copy of that spell to the other player",
        Oddity::SummonFromEnemyDeck => "summons a copy of a random minion of the enemy deck",
        Oddity::SummonCopy => "summons a copy of it",
        Oddity::Misdirect => "turns the attack on a random other character",
        Oddity::Redeem => "summons it afresh, with 1 health left",
        Oddity::Shadowform => "changes your hero power to Mind Spike, or that to Mind Shatter",
        Oddity::Track => "shows your next three cards; you pick one to keep and lose the rest",
        Oddity::DevourNeighbours => "destroys its neighbours and adds their stats to its own",
    }
}
