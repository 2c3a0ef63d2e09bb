//! Mage cards.

use super::words::*;

pub(super) const CARDS: &[Card] = &[
    hero(JainaProudmoore, 30),
    power(Fireblast).aims(CHARACTERS, &[damage(Target, 1)]),
    // Basic
    spell(ArcaneExplosion, 2).does(&[damage(All(ENEMY_MINIONS), 1)]),
    spell(ArcaneIntellect, 3).does(&[draw(2)]),
    spell(ArcaneMissiles, 1).does(&[Missiles(3, ENEMIES.living())]),
    spell(Fireball, 4).aims(CHARACTERS, &[damage(Target, 6)]),
    spell(Flamestrike, 7).does(&[damage(All(ENEMY_MINIONS), 4)]),
    spell(FrostNova, 3).does(&[freeze(All(ENEMY_MINIONS))]),
    spell(Frostbolt, 2).aims(CHARACTERS, &[damage(Target, 3), freeze(Target)]),
    spell(MirrorImage, 1).needs(Need::FreeSlot).does(&[summon(MirrorImageMinion, 2)]),
    spell(Polymorph, 4).aims(MINIONS, &[Transform(Target, &[Sheep])]),
    minion(WaterElemental, 4, 3, 6).with(FREEZES),
    // Expert
    legend(ArchmageAntonidas, 7, 5, 7).on(CardPlayed(Own, Spells), &[AddToHand(Own, &[Fireball])]),
    spell(Blizzard, 6).does(&[damage(All(ENEMY_MINIONS), 2), freeze(All(ENEMY_MINIONS))]),
    spell(ConeOfCold, 4)
        .aims(MINIONS, &[freeze(TargetAndNeighbours), damage(TargetAndNeighbours, 1)]),
    minion(EtherealArcanist, 4, 3, 3).on_if(TurnEnd(Own), HasSecret, &[Buff(This, 2, 2)]),
    spell(IceLance, 1).aims(
        CHARACTERS,
        &[If(TargetIs(CHARACTERS.only(Frozen)), &[damage(Target, 4)], &[freeze(Target)])],
    ),
    minion(KirinTorMage, 3, 4, 3).does(&[Bless(Own, Boons::FREE_SECRET)]),
    minion(ManaWyrm, 1, 1, 3).on(CardPlayed(Own, Spells), &[Buff(This, 1, 0)]),
    spell(Pyroblast, 10).aims(CHARACTERS, &[damage(Target, 10)]),
    minion(SorcerersApprentice, 2, 3, 2).passive(CostChange(Own, Spells, -1)),
    // Secrets
    spell(Counterspell, 3).on(EnemySpell, &[Odd(Oddity::Counter)]),
    spell(IceBarrier, 3).on(OwnHeroAttacked, &[Armor(8)]),
    spell(IceBlock, 3).on(FatalHit, &[Give(OwnHero, IMMUNE)]),
    spell(MirrorEntity, 3).on_if(EnemyPlayedMinion, HasFreeSlot, &[Odd(Oddity::SummonCopy)]),
    spell(Spellbender, 3).on_if(EnemySpellOnMinion, HasFreeSlot, &[SummonDecoy(SpellbenderMinion)]),
    spell(Vaporize, 3).on_if(
        AttackDeclared(Kinds::Minions, OWN_HERO),
        SubjectSurvives,
        &[Destroy(Subject)],
    ),
    // Tokens
    minion(MirrorImageMinion, 0, 0, 2).with(TAUNT),
    minion(SpellbenderMinion, 0, 1, 3),
];
