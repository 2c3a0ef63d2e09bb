//! Warlock cards.

use super::words::*;

const DOOM_DEMONS: &[CardId] = &[BloodImp, DreadInfernal, Felguard, FlameImp, Succubus, Voidwalker];

pub(super) const CARDS: &[Card] = &[
    hero(Guldan, 30),
    hero(LordJaraxxusHero, 15).tribe(Demon),
    power(LifeTap).does(&[damage(OwnHero, 2), draw(1)]),
    power(Inferno).needs(Need::FreeSlot).does(&[summon(Infernal, 1)]),
    // Basic
    spell(Corruption, 1).aims(ENEMY_MINIONS, &[Attach(Target, Grant::Corruption)]),
    spell(DrainLife, 3).aims(CHARACTERS, &[damage(Target, 2), heal(OwnHero, 2)]),
    minion(DreadInfernal, 6, 6, 6).tribe(Demon).does(&[damage(All(CHARACTERS.other()), 1)]),
    spell(Hellfire, 4).does(&[damage(All(CHARACTERS), 3)]),
    spell(MortalCoil, 1).aims(MINIONS, &[damage(Target, 1), If(TargetDying, &[draw(1)], &[])]),
    spell(SacrificialPact, 0).aims(CHARACTERS.of(Demon), &[Destroy(Target), heal(OwnHero, 5)]),
    spell(ShadowBolt, 3).aims(MINIONS, &[damage(Target, 4)]),
    spell(Soulfire, 0).aims(CHARACTERS, &[damage(Target, 4), Discard]),
    minion(Succubus, 2, 4, 3).tribe(Demon).does(&[Discard]),
    minion(Voidwalker, 1, 1, 3).tribe(Demon).with(TAUNT),
    // Expert
    spell(BaneOfDoom, 5)
        .aims(CHARACTERS, &[damage(Target, 2), If(TargetDying, &[SummonOneOf(DOOM_DEMONS)], &[])]),
    minion(BloodImp, 1, 0, 1)
        .tribe(Demon)
        .with(STEALTH)
        .on(TurnEnd(Own), &[Buff(Random(OWN_MINIONS.other()), 0, 1)]),
    spell(Demonfire, 2).aims(
        MINIONS,
        &[If(TargetIs(OWN_MINIONS.of(Demon)), &[Buff(Target, 2, 2)], &[damage(Target, 2)])],
    ),
    minion(Doomguard, 5, 5, 7).tribe(Demon).with(CHARGE).does(&[Discard, Discard]),
    minion(Felguard, 3, 3, 5).tribe(Demon).with(TAUNT).does(&[LoseCrystal]),
    minion(FlameImp, 1, 3, 2).tribe(Demon).does(&[damage(OwnHero, 3)]),
    legend(LordJaraxxus, 9, 3, 15).tribe(Demon).does(&[Odd(Oddity::BecomeHero)]),
    minion(MistressOfPain, 2, 1, 4).tribe(Demon).on(HitByThis, &[Heal(OwnHero, EventAmount)]),
    minion(PitLord, 4, 5, 6).tribe(Demon).does(&[damage(OwnHero, 5)]),
    spell(PowerOverwhelming, 1)
        .aims(OWN_MINIONS, &[Buff(Target, 4, 4), Attach(Target, Grant::PowerOverwhelming)]),
    spell(SenseDemons, 3)
        .does(&[Fetch(Demon, Some(WorthlessImp)), Fetch(Demon, Some(WorthlessImp))]),
    spell(Shadowflame, 4)
        .aims(OWN_MINIONS, &[Destroy(Target), Damage(All(ENEMY_MINIONS), TargetAttack)]),
    spell(SiphonSoul, 6).aims(MINIONS, &[Destroy(Target), heal(OwnHero, 3)]),
    minion(SummoningPortal, 4, 0, 4).passive(PortalDiscount),
    spell(TwistingNether, 8).does(&[Destroy(All(MINIONS))]),
    minion(VoidTerror, 3, 3, 3).tribe(Demon).does(&[Odd(Oddity::DevourNeighbours)]),
    // Tokens
    weapon(BloodFury, 3, 3, 8),
    minion(Infernal, 6, 6, 6).tribe(Demon),
    minion(WorthlessImp, 1, 1, 1).tribe(Demon),
];
