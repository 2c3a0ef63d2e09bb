//! Priest cards.

use super::words::*;

pub(super) const CARDS: &[Card] = &[
    hero(AnduinWrynn, 30),
    power(LesserHeal).aims(CHARACTERS, &[heal(Target, 2)]),
    power(MindSpike).aims(CHARACTERS, &[damage(Target, 2)]),
    power(MindShatter).aims(CHARACTERS, &[damage(Target, 3)]),
    // Basic
    spell(DivineSpirit, 2).aims(MINIONS, &[BuffPer(Target, 0, 1, TargetHealth)]),
    spell(HolyNova, 5).does(&[damage(All(ENEMIES), 2), heal(All(FRIENDS), 2)]),
    spell(HolySmite, 1).aims(CHARACTERS, &[damage(Target, 2)]),
    spell(MindBlast, 2).does(&[damage(EnemyHero, 5)]),
    spell(MindControl, 10).needs(Need::FreeSlot).aims(ENEMY_MINIONS, &[TakeControl(Target)]),
    spell(MindVision, 1).does(&[CopyFromEnemyHand]),
    minion(NorthshireCleric, 1, 1, 3).on(Healed(MINIONS), &[draw(1)]),
    spell(PowerWordShield, 1).aims(MINIONS, &[Buff(Target, 0, 2), draw(1)]),
    spell(ShadowWordDeath, 3).aims(MINIONS.only(AttackAtLeast(5)), &[Destroy(Target)]),
    spell(ShadowWordPain, 2).aims(MINIONS.only(AttackAtMost(3)), &[Destroy(Target)]),
    // Expert
    minion(AuchenaiSoulpriest, 4, 3, 5).passive(HealingHurts),
    minion(CabalShadowPriest, 6, 4, 5)
        .aims(ENEMY_MINIONS.only(AttackAtMost(2)), &[TakeControl(Target)]),
    spell(CircleOfHealing, 0).does(&[heal(All(MINIONS), 4)]),
    spell(HolyFire, 6).aims(CHARACTERS, &[damage(Target, 5), heal(OwnHero, 5)]),
    spell(InnerFire, 1).aims(MINIONS, &[SetAttack(Target, TargetHealth)]),
    minion(Lightspawn, 4, 0, 5).passive(AttackIsHealth),
    minion(Lightwell, 2, 0, 5).on(TurnStart(Own), &[heal(Random(FRIENDS.only(Damaged)), 3)]),
    spell(MassDispel, 4).does(&[silence(All(ENEMY_MINIONS)), draw(1)]),
    spell(Mindgames, 4).needs(Need::FreeSlot).does(&[Odd(Oddity::SummonFromEnemyDeck)]),
    legend(ProphetVelen, 7, 7, 7).passive(DoublesSpellsAndPowers),
    spell(ShadowMadness, 4)
        .needs(Need::FreeSlot)
        .aims(ENEMY_MINIONS.only(AttackAtMost(3)), &[Borrow(Target)]),
    spell(Shadowform, 3).does(&[Odd(Oddity::Shadowform)]),
    spell(CardId::Silence, 0).aims(MINIONS, &[silence(Target)]),
    minion(TempleEnforcer, 6, 6, 6).aims(OWN_MINIONS, &[Buff(Target, 0, 3)]),
    spell(Thoughtsteal, 3).does(&[CopyTwoFromEnemyDeck]),
    // Tokens
    minion(ShadowOfNothing, 0, 0, 1),
];
