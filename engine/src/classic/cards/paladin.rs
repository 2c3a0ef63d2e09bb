//! Paladin cards.

use super::words::*;

pub(super) const CARDS: &[Card] = &[
    hero(UtherLightbringer, 30),
    power(Reinforce).needs(Need::FreeSlot).does(&[summon(SilverHandRecruit, 1)]),
    // Basic
    spell(BlessingOfKings, 4).aims(MINIONS, &[Buff(Target, 4, 4)]),
    spell(BlessingOfMight, 1).aims(MINIONS, &[Buff(Target, 3, 0)]),
    spell(Consecration, 4).does(&[damage(All(ENEMIES), 2)]),
    minion(GuardianOfKings, 7, 5, 6).does(&[heal(OwnHero, 6)]),
    spell(HammerOfWrath, 4).aims(CHARACTERS, &[damage(Target, 3), draw(1)]),
    spell(HandOfProtection, 1).aims(MINIONS, &[Give(Target, DIVINE_SHIELD)]),
    spell(HolyLight, 2).aims(CHARACTERS, &[heal(Target, 6)]),
    spell(Humility, 1).aims(MINIONS, &[SetAttack(Target, Fixed(1))]),
    weapon(LightsJustice, 1, 1, 4),
    weapon(TruesilverChampion, 4, 4, 2).on(OwnHeroAttacks, &[heal(OwnHero, 2)]),
    // Expert
    minion(AldorPeacekeeper, 3, 3, 3).aims(ENEMY_MINIONS, &[SetAttack(Target, Fixed(1))]),
    minion(ArgentProtector, 2, 2, 2).aims(OWN_MINIONS, &[Give(Target, DIVINE_SHIELD)]),
    spell(AvengingWrath, 6).does(&[Missiles(8, ENEMIES.living())]),
    spell(BlessedChampion, 5).aims(MINIONS, &[DoubleAttack(Target)]),
    spell(BlessingOfWisdom, 1).aims(MINIONS, &[Attach(Target, Grant::BlessingOfWisdom)]),
    spell(DivineFavor, 3).does(&[Draw(Own, HandDeficit)]),
    spell(Equality, 2).does(&[SetHealth(All(MINIONS), 1)]),
    spell(HolyWrath, 5).aims(CHARACTERS, &[Odd(Oddity::DrawAndDamageByCost)]),
    spell(LayOnHands, 8).aims(CHARACTERS, &[heal(Target, 8), draw(3)]),
    weapon(SwordOfJustice, 3, 1, 5).on_if(
        LateSummon(OWN_MINIONS),
        HasDurability,
        &[Buff(Subject, 1, 1), BuffWeapon(Own, 0, -1)],
    ),
    legend(TirionFordring, 8, 6, 6)
        .with(TAUNT)
        .with(DIVINE_SHIELD)
        .deathrattle(&[Equip(Ashbringer)]),
    // Secrets
    spell(EyeForAnEye, 1).on(Hit(OWN_HERO), &[Damage(EnemyHero, EventAmount)]),
    spell(NobleSacrifice, 1).on_if(
        AttackDeclared(Kinds::Characters, CHARACTERS),
        AllOf(&[SubjectSurvives, HasFreeSlot]),
        &[SummonDecoy(Defender)],
    ),
    spell(Redemption, 1).on_if(AfterOwnDeath, HasFreeSlot, &[Odd(Oddity::Redeem)]),
    spell(Repentance, 1).on_if(EnemyPlayedMinion, SubjectSurvives, &[SetHealth(Subject, 1)]),
    // Tokens
    weapon(Ashbringer, 5, 5, 3),
    minion(Defender, 1, 2, 1),
    minion(SilverHandRecruit, 1, 1, 1),
];
