//! Warrior cards.

use super::words::*;

pub(super) const CARDS: &[Card] = &[
    hero(GarroshHellscream, 30),
    power(ArmorUp).does(&[Armor(2)]),
    // Basic
    weapon(ArcaniteReaper, 5, 5, 2),
    spell(Charge, 3).aims(OWN_MINIONS, &[Buff(Target, 2, 0), Give(Target, CHARGE)]),
    spell(Cleave, 2)
        .needs(Need::Minions(2, Enemy))
        .does(&[damage(TwoRandom(ENEMY_MINIONS.living()), 2)]),
    spell(Execute, 1).aims(ENEMY_MINIONS.only(Damaged), &[Destroy(Target)]),
    weapon(FieryWarAxe, 2, 3, 2),
    spell(HeroicStrike, 2).does(&[AttackThisTurn(OwnHero, 4)]),
    minion(KorkronElite, 4, 4, 3).with(CHARGE),
    spell(ShieldBlock, 3).does(&[Armor(5), draw(1)]),
    minion(WarsongCommander, 3, 2, 3)
        .on(EarlySummon(OWN_MINIONS.only(AttackAtMost(3))), &[Give(Subject, CHARGE)]),
    spell(Whirlwind, 1).does(&[damage(All(MINIONS), 1)]),
    // Expert
    minion(ArathiWeaponsmith, 4, 3, 3).does(&[Equip(BattleAxe)]),
    minion(Armorsmith, 2, 1, 4).on(Hit(OWN_MINIONS), &[Armor(1)]),
    spell(BattleRage, 2).does(&[Draw(Own, Count(FRIENDS.only(Damaged)))]),
    spell(Brawl, 5).needs(Need::Minions(2, Both)).does(&[Destroy(AllButRandom(MINIONS.living()))]),
    spell(CommandingShout, 2).does(&[Bless(Own, Boons::COMMANDING_SHOUT), draw(1)]),
    minion(CruelTaskmaster, 2, 2, 2).aims(MINIONS, &[damage(Target, 1), Buff(Target, 2, 0)]),
    minion(FrothingBerserker, 3, 2, 4).on(Hit(MINIONS), &[Buff(This, 1, 0)]),
    weapon(Gorehowl, 7, 7, 1).passive(WearsAttackOnMinions),
    legend(GrommashHellscream, 8, 4, 9).with(CHARGE).passive(Enrage(6, false)),
    spell(InnerRage, 0).aims(MINIONS, &[damage(Target, 1), Buff(Target, 2, 0)]),
    spell(MortalStrike, 4)
        .aims(CHARACTERS, &[If(OwnHealthAtMost(12), &[damage(Target, 6)], &[damage(Target, 4)])]),
    spell(Rampage, 2).aims(MINIONS.only(Damaged), &[Buff(Target, 3, 3)]),
    spell(ShieldSlam, 1).aims(MINIONS, &[Damage(Target, OwnArmor)]),
    spell(Slam, 2).aims(MINIONS, &[damage(Target, 2), If(TargetSurvives, &[draw(1)], &[])]),
    spell(Upgrade, 1).does(&[If(HasWeapon, &[BuffWeapon(Own, 1, 1)], &[Equip(HeavyAxe)])]),
    // Tokens
    weapon(BattleAxe, 1, 2, 2),
    weapon(HeavyAxe, 1, 1, 3),
];
