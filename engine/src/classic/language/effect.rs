//! Clauses: the things that a card's text can do.

use super::{Grant, Group, Who, Whose};
use crate::classic::{Boons, CardId, Keywords, Tribe};

/// A number, read once when its clause starts, after the clause's characters are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(
    clippy::enum_variant_names,
    reason = "card files import every word, so each must be unique"
)]
#[repr(u8)]
pub(crate) enum Amount {
    Fixed(u8),
    /// A random number in this range, ends included. `Damage` rolls it anew for each character.
    Between(u8, u8),
    Count(Group),
    OwnArmor,
    OwnHeroAttack,
    /// 0 without a weapon.
    OwnWeaponAttack,
    /// 0 without a weapon.
    EnemyWeaponDurability,
    /// Maximum less current health.
    OwnHeroDamage,
    OwnHandSize,
    /// The hand's size less one, for a card that is in it.
    OtherCardsInHand,
    /// How many more cards the enemy holds, or 0.
    HandDeficit,
    /// Cards played this turn before the one being played.
    CardsPlayedEarlier,
    TargetAttack,
    TargetHealth,
    TargetMaxHealth,
    /// The size of the hit that set off this trigger.
    EventAmount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Condition {
    Always,
    AllOf(&'static [Condition]),
    /// A card was played this turn before the one being played.
    Combo,
    /// The group has at least this many members.
    AtLeast(u8, Group),
    OwnHealthAtMost(u8),
    HasWeapon,
    /// The controller has a weapon with durability above 0.
    HasDurability,
    HasSecret,
    HasFreeSlot,
    HasTenCrystals,
    TargetIs(Group),
    TargetDying,
    /// The target is in play and not dying.
    TargetSurvives,
    /// The subject is in play and not dying.
    SubjectSurvives,
    /// [`Oddity::Misdirect`] has a candidate.
    CanMisdirect,
}

/// One clause of a card's text.
///
/// A clause that changes several characters changes them all before auras update, except
/// `ReturnToHand`, which takes them one by one in order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Effect {
    /// One batch of hits. Its source is this minion, if there is one and it is in play.
    Damage(Who, Amount),
    /// Damage "randomly split": this many 1-point hits, each at a fresh pick from the group.
    Missiles(u8, Group),
    /// One batch of healing.
    Heal(Who, Amount),
    /// Marks characters as destroyed.
    Destroy(Who),
    Silence(Who),

    /// Adds Attack and health.
    Buff(Who, u8, u8),
    /// Adds Attack and health, each times the amount.
    BuffPer(Who, u8, u8, Amount),
    /// Adds Attack, to minions or heroes, until the turn ends.
    AttackThisTurn(Who, u8),
    SetAttack(Who, Amount),
    /// Sets maximum health before auras, and clears damage. It works on a hero too.
    SetHealth(Who, u8),
    /// Doubles Attack before auras.
    DoubleAttack(Who),
    /// Sets Attack to current health, and health to current Attack.
    SwapStats(Who),
    /// Heroes are only ever given Freeze and Immune.
    Give(Who, Keywords),
    /// Taking Stealth takes Conceal's too.
    Strip(Who, Keywords),
    /// Stealth until the controller's next turn starts.
    Conceal(Who),
    /// Adds 1 Spell Damage.
    GiveSpellDamage(Who),
    /// Adds a trigger or deathrattle, with the controller as its caster.
    Attach(Who, Grant),

    /// Turns one minion into a random one of these cards, picked after the minion.
    Transform(Who, &'static [CardId]),
    /// The number is added to the card's cost in hand.
    ReturnToHand(Who, i8),
    /// Does nothing to a minion that is friendly already.
    TakeControl(Who),
    /// As `TakeControl`, until the turn ends. The minion is no new arrival for its borrower.
    Borrow(Who),

    /// Summons this many, one by one, for the controller or the enemy.
    Summon(Whose, CardId, Amount),
    /// Summons a random one of these. Without a free slot nothing is picked.
    SummonOneOf(&'static [CardId]),
    /// As `SummonOneOf`, among those that are not on the controller's board.
    SummonMissing(&'static [CardId]),
    /// Summons this many, by turns directly right and directly left of this minion. If this
    /// minion has left the controller's side, they go rightmost.
    SummonAround(CardId, u8),
    /// Summons a minion and makes it the target of the spell, or the defender of the attack, that
    /// set off this secret.
    SummonDecoy(CardId),

    Draw(Whose, Amount),
    /// Draws a card and adds the number to its cost.
    DrawWithCostChange(i8),
    /// Discards a random card.
    Discard,
    DiscardHand,
    /// Adds a random one of these to each hand named. It is picked even if the hand is full.
    AddToHand(Whose, &'static [CardId]),
    /// Moves a random minion of this tribe from the own deck to the hand, or else adds the card.
    Fetch(Tribe, Option<CardId>),
    /// Adds a fresh copy of a random card of the enemy's hand.
    CopyFromEnemyHand,
    /// Adds copies of two different random cards of the enemy's deck, or as many as there are.
    CopyTwoFromEnemyDeck,

    Armor(u8),
    /// Mana for this turn.
    GainMana(u8),
    /// Empty crystals.
    GainCrystals(Whose, u8),
    /// Crystals and as much mana, each up to its limit.
    GainFullCrystals(u8),
    /// Removes an own crystal, if there is one, and caps mana at the crystals left.
    LoseCrystal,
    Bless(Whose, Boons),

    /// The old weapon leaves at once.
    Equip(CardId),
    /// Adds to the Attack and durability of the weapon, if there is one.
    BuffWeapon(Whose, u8, i8),
    /// The weapon leaves at once.
    DestroyWeapon(Whose),
    DestroyEnemySecrets,

    /// Runs the first list if the condition holds, and else the second.
    If(Condition, &'static [Effect], &'static [Effect]),
    Odd(Oddity),
}

/// What only one card does. Each simulator implements these by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Oddity {
    /// Alarm-o-Bot: a random minion card leaves the own hand, this minion goes to the hand's right
    /// end, and the card is summoned in its position. Without such a card nothing happens.
    SwapWithHand,
    /// Alexstrasza: the target's health becomes 15, and its maximum at least 15.
    SetHeroHealthTo15,
    /// Ancestral Spirit: summons a fresh copy of the minion whose deathrattle this is.
    Reincarnate,
    /// Betrayal: the target hits its neighbours for its Attack, as the source of one batch.
    Betray,
    /// Counterspell: the spell stops.
    Counter,
    /// Faceless Manipulator: this minion transforms into a copy of the target.
    BecomeCopy,
    /// Headcrack: a Headcrack comes to the hand when this turn ends.
    ReturnAtEndOfTurn,
    /// Holy Wrath: draws, then damages the target by the card's printed cost.
    DrawAndDamageByCost,
    /// Lord Jaraxxus: this minion, if it is in play, leaves and replaces the controller's hero.
    BecomeHero,
    /// Lorewalker Cho: the opponent of the event's player gets the event's card.
    PassSpellOn,
    /// Mindgames: summons a random minion of the enemy's deck, or else a Shadow of Nothing.
    /// Without a free slot nothing is picked.
    SummonFromEnemyDeck,
    /// Mirror Entity: summons a copy of the subject, or a fresh Lord Jaraxxus if that is a hero.
    SummonCopy,
    /// Misdirection: the defender becomes a random character that is not dying, Immune, the
    /// attacker or the present defender.
    Misdirect,
    /// Redemption: summons the event's card where it died. It has 1 health, auras included,
    /// before its summon triggers run.
    Redeem,
    /// Shadowform: a ready Mind Spike or, after that, Mind Shatter. With Mind Shatter, nothing.
    Shadowform,
    /// Tracking: unless the deck is empty, the spell waits here for a `pick`.
    Track,
    /// Void Terror: marks both neighbours as destroyed, and gains their current Attack and health.
    DevourNeighbours,
}
