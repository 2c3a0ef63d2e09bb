//! When text applies: the conditions for playing a card, events, and continuous effects.

use super::nouns::{self, amount, bonus, counted, difference, member, one, possessive};
use crate::classic::language::{Cards, Group, Kinds, Need, On, Passive, Whose};

pub(super) fn need(need: Need) -> Option<String> {
    let needed = match need {
        Need::Nothing => return None,
        Need::FreeSlot => "a free slot".into(),
        Need::Weapon => "a weapon".into(),
        Need::Minions(count, whose) => {
            format!("at least {}", counted(count, &member(Group::new(whose, Kinds::Minions))))
        }
        Need::RoomForMissing(_) => "a free slot, and something left to summon".into(),
    };
    Some(format!("needs {needed}"))
}

pub(super) fn event(on: On) -> String {
    match on {
        On::TurnStart(whose) => format!("when {} turn starts", possessive(whose)),
        On::TurnEnd(whose) => format!("when {} turn ends", possessive(whose)),
        On::CardPlayed(whose, class) => {
            let plays = match whose {
                Whose::Own => "you play",
                Whose::Enemy => "the opponent plays",
                Whose::Both => "either player plays",
            };
            format!("when {plays} a {}", cards(class, ""))
        }
        On::EnemySpell => "when the opponent plays a spell".into(),
        On::EnemySpellOnMinion => "when the opponent aims a spell at a minion".into(),
        On::AfterOwnSpell => "after a spell of yours has resolved".into(),
        On::EnemyPlayedMinion => "after the opponent has played a minion".into(),
        On::EarlySummon(group) => format!("as {} enters play", one(group.other())),
        On::LateSummon(group) => format!("after {} has entered play", one(group)),
        On::Hit(group) => format!("when {} is hit", one(group)),
        On::HitOnThis => "when this minion is hit".into(),
        On::HitByThis => "when this minion hits for any amount".into(),
        On::FatalHit => "in place of a hit that would kill your hero".into(),
        On::Healed(group) => format!("when {} regains health", one(group)),
        On::Death(whose, tribe) => {
            let minions = Group::new(whose, Kinds::Minions).other();
            format!("when {} has died", one(tribe.map_or(minions, |tribe| minions.of(tribe))))
        }
        On::AfterOwnDeath => "after a friendly minion has died".into(),
        On::SecretRevealed => "after either player's secret has run".into(),
        On::AttackDeclared(kinds, defenders) => {
            format!(
                "when {} is about to attack {}",
                one(Group::new(Whose::Enemy, kinds)),
                one(defenders)
            )
        }
        On::ThisAttacks => "when this minion attacks".into(),
        On::OwnHeroAttacks => "when your hero attacks".into(),
        On::OwnHeroAttacked => "when an attack reaches your hero".into(),
    }
}

fn cards(class: Cards, plural: &str) -> String {
    match class {
        Cards::Every => format!("card{plural}"),
        Cards::MinionCards => format!("minion{plural}"),
        Cards::Spells => format!("spell{plural}"),
        Cards::Secrets => format!("secret{plural}"),
        Cards::WithOverload => format!("card{plural} with Overload"),
    }
}

pub(super) fn passive(passive: Passive) -> String {
    match passive {
        Passive::Aura(group, attack, health) => {
            format!("each {} has {}", member(group), bonus(attack, health.into(), "health"))
        }
        Passive::NeighbourAura(attack) => format!("its neighbours have +{attack} Attack"),
        Passive::ChargeAura(group) => format!("each {} has Charge", member(group)),
        Passive::Enrage(attack, windfury) => {
            let windfury = if windfury { " and Windfury" } else { "" };
            format!("Enrage: has +{attack} Attack{windfury} while damaged")
        }
        Passive::EnrageWeapon(attack) => {
            format!("Enrage: gives your weapon +{attack} Attack while damaged")
        }
        Passive::AttackPer(group) => format!("has +1 Attack per {}", nouns::member(group)),
        Passive::AttackIsHealth => "its Attack follows its health".into(),
        Passive::ChargeWithWeapon => "has Charge as long as you hold a weapon".into(),
        Passive::CostChange(whose, class, change) => {
            format!("makes {} {} cost {}", possessive(whose), cards(class, "s"), difference(change))
        }
        Passive::FirstMinionDiscount => "makes your first minion of a turn cost 1 less".into(),
        Passive::PortalDiscount => "makes your minions cost 2 less, down to 1".into(),
        Passive::Discount(by) => format!("its cost falls by {}", amount(by)),
        Passive::HealingHurts => "turns all your healing into damage".into(),
        Passive::DoublesSpellsAndPowers => {
            "your spells and your hero power hit and heal for twice as much".into()
        }
        Passive::ImmuneWhileAttacking => "makes your hero Immune during its attacks".into(),
        Passive::WearsAttackOnMinions => {
            "an attack on a minion wears off 1 of its Attack and none of its durability".into()
        }
    }
}
