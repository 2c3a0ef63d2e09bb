//! When text applies: on being played, on an event, or all the time.

use super::{Amount, Condition, Effect, Group, Kinds, Oddity, Who, Whose};
use crate::classic::{CardId, Tribe};

/// What playing a card, or one of its options, does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Play {
    /// The possible targets. A spell or power needs one. A minion or weapon takes one if it can,
    /// and otherwise skips all its effects; but an option of Choose One needs one too.
    pub aim: Option<Group>,
    pub effects: &'static [Effect],
}

/// What must hold before a spell or power may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Need {
    Nothing,
    FreeSlot,
    Weapon,
    /// At least this many minions on the sides named, whether or not they can be targeted.
    Minions(u8, Whose),
    /// A free slot, and one of these cards missing from the own board.
    RoomForMissing(&'static [CardId]),
}

/// A class of cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(
    clippy::enum_variant_names,
    reason = "card files import every word, so each must be unique"
)]
pub(crate) enum Cards {
    Every,
    MinionCards,
    /// Secrets included.
    Spells,
    Secrets,
    WithOverload,
}

/// The events that a trigger matches. Matching is done when the event's list is made.
///
/// The minion that is played or summoned is never on the list for that event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum On {
    TurnStart(Whose),
    TurnEnd(Whose),
    /// Step 1 of a spell or weapon, and step 2 of a minion. It has a card and a player.
    CardPlayed(Whose, Cards),
    /// Step 2 of an enemy's spell.
    EnemySpell,
    /// Step 2 of an enemy's spell that was not countered, and whose target is a minion in play.
    EnemySpellOnMinion,
    /// Step 4 of the controller's spell.
    AfterOwnSpell,
    /// Step 4 of a minion that the enemy played. It is the subject, or its hero if it became one.
    EnemyPlayedMinion,
    /// The subject is the new minion.
    EarlySummon(Group),
    /// The subject is the new minion.
    LateSummon(Group),
    /// A hit on a member, which is the subject. One hit makes one list, with the next two.
    Hit(Group),
    HitOnThis,
    HitByThis,
    /// A hit on the own hero of at least its health plus armor. Firing cancels the hit.
    FatalHit,
    /// A member, which is the subject, regained health.
    Healed(Group),
    /// A minion that was on this side, and of this tribe if one is given, has died.
    Death(Whose, Option<Tribe>),
    /// Follows the `Death` triggers of an own minion. It has a card.
    AfterOwnDeath,
    /// Follows the effects of either player's secret.
    SecretRevealed,
    /// Combat step 2, with such an attacker, which is the subject, and a defender in the group.
    AttackDeclared(Kinds, Group),
    /// Combat step 3. One attack makes one list, with the next two.
    ThisAttacks,
    OwnHeroAttacks,
    OwnHeroAttacked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub on: On,
    /// Tested when the trigger's turn comes. If it fails, the trigger does not run, and a secret
    /// stays hidden.
    pub provided: Condition,
    pub effects: &'static [Effect],
}

/// Text that holds for as long as its card is in play and not silenced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passive {
    /// The group has this much more Attack and health.
    Aura(Group, u8, u8),
    /// This minion's neighbours have this much more Attack.
    NeighbourAura(u8),
    ChargeAura(Group),
    /// While this minion is damaged, it has an enchantment of Attack, and Windfury if the flag is set.
    Enrage(u8, bool),
    /// While this minion is damaged, its controller's weapon has more Attack.
    EnrageWeapon(u8),
    /// 1 more Attack for each member of the group.
    AttackPer(Group),
    /// Attack is current health, or 0 if that is negative.
    AttackIsHealth,
    ChargeWithWeapon,
    /// Adds to the cost of those players' cards of that class.
    CostChange(Whose, Cards, i8),
    /// Own minions cost 1 less, unless the controller has played one this turn.
    FirstMinionDiscount,
    /// Own minions cost 2 less, before other changes, but this brings no cost below 1.
    PortalDiscount,
    /// This card costs that much less. Alone among these, it works in the hand.
    Discount(Amount),
    /// Auchenai Soulpriest, as in section 7 of the rules.
    HealingHurts,
    /// Prophet Velen, as in section 7 of the rules.
    DoublesSpellsAndPowers,
    /// A hero that starts an attack with this weapon is Immune until combat step 4 is over.
    ImmuneWhileAttacking,
    /// Against a minion, this weapon loses 1 of its own Attack, if it has any, and no durability.
    WearsAttackOnMinions,
}

/// A trigger or deathrattle that one card attaches to a minion. They run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grant {
    /// The minion comes back when it dies.
    AncestralSpirit,
    /// The caster draws when the minion attacks.
    BlessingOfWisdom,
    /// The minion is destroyed when the caster's turn starts.
    Corruption,
    /// The minion is destroyed when the caster's turn starts.
    Nightmare,
    /// The minion is destroyed when the turn ends.
    PowerOverwhelming,
    /// The minion leaves a Treant when it dies.
    SoulOfTheForest,
}

impl Grant {
    /// Every kind, in running order.
    pub const ALL: &'static [Grant] = {
        use Grant::*;
        &[
            AncestralSpirit,
            BlessingOfWisdom,
            Corruption,
            Nightmare,
            PowerOverwhelming,
            SoulOfTheForest,
        ]
    };

    /// The card that grants it.
    pub const fn card(self) -> CardId {
        match self {
            Grant::AncestralSpirit => CardId::AncestralSpirit,
            Grant::BlessingOfWisdom => CardId::BlessingOfWisdom,
            Grant::Corruption => CardId::Corruption,
            Grant::Nightmare => CardId::Nightmare,
            Grant::PowerOverwhelming => CardId::PowerOverwhelming,
            Grant::SoulOfTheForest => CardId::SoulOfTheForest,
        }
    }

    /// The event that sets it off, or `None` for a deathrattle. The controller of a granted
    /// trigger is its caster, and that of a granted deathrattle is the minion's.
    pub(crate) const fn on(self) -> Option<On> {
        match self {
            Grant::AncestralSpirit | Grant::SoulOfTheForest => None,
            Grant::BlessingOfWisdom => Some(On::ThisAttacks),
            Grant::Corruption | Grant::Nightmare => Some(On::TurnStart(Whose::Own)),
            Grant::PowerOverwhelming => Some(On::TurnEnd(Whose::Both)),
        }
    }

    pub(crate) const fn effects(self) -> &'static [Effect] {
        match self {
            Grant::AncestralSpirit => &[Effect::Odd(Oddity::Reincarnate)],
            Grant::BlessingOfWisdom => &[Effect::Draw(Whose::Own, Amount::Fixed(1))],
            Grant::Corruption | Grant::Nightmare | Grant::PowerOverwhelming => {
                &[Effect::Destroy(Who::This)]
            }
            Grant::SoulOfTheForest => {
                &[Effect::Summon(Whose::Own, CardId::Treant, Amount::Fixed(1))]
            }
        }
    }
}
