//! Druid cards.

use super::words::*;

pub(super) const CARDS: &[Card] = &[
    hero(MalfurionStormrage, 30),
    power(Shapeshift).does(&[AttackThisTurn(OwnHero, 1), Armor(1)]),
    // Basic
    spell(Claw, 1).does(&[AttackThisTurn(OwnHero, 2), Armor(2)]),
    spell(HealingTouch, 3).aims(CHARACTERS, &[heal(Target, 8)]),
    spell(Innervate, 0).does(&[GainMana(2)]),
    minion(IronbarkProtector, 8, 8, 8).with(TAUNT),
    spell(MarkOfTheWild, 2).aims(MINIONS, &[Give(Target, TAUNT), Buff(Target, 2, 2)]),
    spell(Moonfire, 0).aims(CHARACTERS, &[damage(Target, 1)]),
    spell(SavageRoar, 3).does(&[AttackThisTurn(All(FRIENDS), 2)]),
    spell(Starfire, 6).aims(CHARACTERS, &[damage(Target, 5), draw(1)]),
    spell(Swipe, 4).aims(ENEMIES, &[damage(Target, 4), damage(All(ENEMIES.but_target()), 1)]),
    spell(WildGrowth, 2).does(&[If(
        HasTenCrystals,
        &[AddToHand(Own, &[ExcessMana])],
        &[GainCrystals(Own, 1)],
    )]),
    // Expert
    minion(AncientOfLore, 7, 5, 5).does(&[draw(2)]).or_aims(CHARACTERS, &[heal(Target, 5)]),
    minion(AncientOfWar, 7, 5, 5)
        .does(&[Buff(This, 5, 0)])
        .or_does(&[Buff(This, 0, 5), Give(This, TAUNT)]),
    spell(Bite, 4).does(&[AttackThisTurn(OwnHero, 4), Armor(4)]),
    legend(Cenarius, 9, 5, 8)
        .does(&[Buff(All(OWN_MINIONS.other()), 2, 2)])
        .or_does(&[SummonAround(TreantTaunt, 2)]),
    minion(DruidOfTheClaw, 5, 4, 4)
        .does(&[Transform(This, &[DruidOfTheClawCat])])
        .or_does(&[Transform(This, &[DruidOfTheClawBear])]),
    spell(ForceOfNature, 6).needs(Need::FreeSlot).does(&[summon(TreantCharge, 3)]),
    minion(KeeperOfTheGrove, 4, 2, 4)
        .aims(CHARACTERS, &[damage(Target, 2)])
        .or_aims(MINIONS, &[silence(Target)]),
    spell(MarkOfNature, 3)
        .aims(MINIONS, &[Buff(Target, 4, 0)])
        .or_aims(MINIONS, &[Buff(Target, 0, 4), Give(Target, TAUNT)]),
    spell(Naturalize, 1).aims(MINIONS, &[Destroy(Target), Draw(Enemy, Fixed(2))]),
    spell(Nourish, 5).does(&[GainFullCrystals(2)]).or_does(&[draw(3)]),
    spell(PowerOfTheWild, 2).does(&[Buff(All(OWN_MINIONS), 1, 1)]).or_does(&[summon(Panther, 1)]),
    spell(Savagery, 1).aims(MINIONS, &[Damage(Target, OwnHeroAttack)]),
    spell(SoulOfTheForest, 4).does(&[Attach(All(OWN_MINIONS), Grant::SoulOfTheForest)]),
    spell(Starfall, 5)
        .aims(MINIONS, &[damage(Target, 5)])
        .or_does(&[damage(All(ENEMY_MINIONS), 2)]),
    spell(Wrath, 2)
        .aims(MINIONS, &[damage(Target, 3)])
        .or_aims(MINIONS, &[draw(1), damage(Target, 1)]),
    // Tokens
    minion(DruidOfTheClawBear, 5, 4, 6).with(TAUNT),
    minion(DruidOfTheClawCat, 5, 4, 4).with(CHARGE),
    spell(ExcessMana, 0).does(&[draw(1)]),
    minion(Panther, 2, 3, 2).tribe(Beast),
    minion(Treant, 1, 2, 2),
    minion(TreantCharge, 1, 2, 2).with(CHARGE).on(TurnEnd(Both), &[Destroy(This)]),
    minion(TreantTaunt, 1, 2, 2).with(TAUNT),
];
