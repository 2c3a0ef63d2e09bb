//! Hunter cards.

use super::words::*;

pub(super) const CARDS: &[Card] = &[
    hero(Rexxar, 30),
    power(SteadyShot).does(&[damage(EnemyHero, 2)]),
    // Basic
    spell(AnimalCompanion, 3).needs(Need::FreeSlot).does(&[SummonOneOf(&[Huffer, Leokk, Misha])]),
    spell(ArcaneShot, 1).aims(CHARACTERS, &[damage(Target, 2)]),
    minion(Houndmaster, 4, 4, 3)
        .aims(OWN_MINIONS.of(Beast), &[Buff(Target, 2, 2), Give(Target, TAUNT)]),
    spell(HuntersMark, 0).aims(MINIONS, &[SetHealth(Target, 1)]),
    spell(KillCommand, 3).aims(
        CHARACTERS,
        &[If(AtLeast(1, OWN_MINIONS.of(Beast)), &[damage(Target, 5)], &[damage(Target, 3)])],
    ),
    spell(MultiShot, 4)
        .needs(Need::Minions(2, Enemy))
        .does(&[damage(TwoRandom(ENEMY_MINIONS.living()), 3)]),
    minion(StarvingBuzzard, 2, 2, 1)
        .tribe(Beast)
        .on(EarlySummon(OWN_MINIONS.of(Beast)), &[draw(1)]),
    minion(TimberWolf, 1, 1, 1).tribe(Beast).passive(Aura(OWN_MINIONS.of(Beast).other(), 1, 0)),
    spell(Tracking, 1).does(&[Odd(Oddity::Track)]),
    minion(TundraRhino, 5, 2, 5).tribe(Beast).passive(ChargeAura(OWN_MINIONS.of(Beast))),
    // Expert
    spell(BestialWrath, 1)
        .aims(MINIONS.of(Beast), &[AttackThisTurn(Target, 2), Give(Target, IMMUNE)]),
    spell(DeadlyShot, 3)
        .needs(Need::Minions(1, Enemy))
        .does(&[Destroy(Random(ENEMY_MINIONS.living()))]),
    weapon(EaglehornBow, 3, 3, 2).on(SecretRevealed, &[BuffWeapon(Own, 0, 1)]),
    spell(ExplosiveShot, 5).aims(MINIONS, &[damage(Target, 5), damage(TargetsNeighbours, 2)]),
    spell(Flare, 1).does(&[Strip(All(MINIONS), STEALTH), DestroyEnemySecrets, draw(1)]),
    weapon(GladiatorsLongbow, 7, 5, 2).passive(ImmuneWhileAttacking),
    legend(KingKrush, 9, 8, 8).tribe(Beast).with(CHARGE),
    minion(SavannahHighmane, 6, 6, 5).tribe(Beast).deathrattle(&[summon(Hyena, 2)]),
    minion(ScavengingHyena, 2, 2, 2).tribe(Beast).on(Death(Own, Some(Beast)), &[Buff(This, 2, 1)]),
    spell(UnleashTheHounds, 3).does(&[Summon(Own, Hound, Count(ENEMY_MINIONS))]),
    // Secrets
    spell(ExplosiveTrap, 2)
        .on(AttackDeclared(Kinds::Characters, OWN_HERO), &[damage(All(ENEMIES), 2)]),
    spell(FreezingTrap, 2).on_if(
        AttackDeclared(Kinds::Minions, CHARACTERS),
        SubjectSurvives,
        &[ReturnToHand(Subject, 2)],
    ),
    spell(Misdirection, 2).on_if(
        AttackDeclared(Kinds::Characters, OWN_HERO),
        AllOf(&[SubjectSurvives, CanMisdirect]),
        &[Odd(Oddity::Misdirect)],
    ),
    spell(SnakeTrap, 2).on_if(
        AttackDeclared(Kinds::Characters, OWN_MINIONS),
        HasFreeSlot,
        &[summon(Snake, 3)],
    ),
    spell(Snipe, 2).on_if(EnemyPlayedMinion, SubjectSurvives, &[damage(Subject, 4)]),
    // Tokens
    minion(Hound, 1, 1, 1).tribe(Beast).with(CHARGE),
    minion(Huffer, 3, 4, 2).tribe(Beast).with(CHARGE),
    minion(Hyena, 2, 2, 2).tribe(Beast),
    minion(Leokk, 3, 2, 4).tribe(Beast).passive(Aura(OWN_MINIONS.other(), 1, 0)),
    minion(Misha, 3, 4, 4).tribe(Beast).with(TAUNT),
    minion(Snake, 0, 1, 1).tribe(Beast),
];
