//! Rogue cards.

use super::words::*;

pub(super) const CARDS: &[Card] = &[
    hero(ValeeraSanguinar, 30),
    power(DaggerMastery).does(&[Equip(WickedKnife)]),
    // Basic
    spell(Assassinate, 5).aims(ENEMY_MINIONS, &[Destroy(Target)]),
    weapon(AssassinsBlade, 5, 3, 4),
    spell(Backstab, 0).aims(MINIONS.only(Undamaged), &[damage(Target, 2)]),
    spell(DeadlyPoison, 1).needs(Need::Weapon).does(&[BuffWeapon(Own, 2, 0)]),
    spell(FanOfKnives, 3).does(&[damage(All(ENEMY_MINIONS), 1), draw(1)]),
    spell(Sap, 2).aims(ENEMY_MINIONS, &[ReturnToHand(Target, 0)]),
    spell(Shiv, 2).aims(CHARACTERS, &[damage(Target, 1), draw(1)]),
    spell(SinisterStrike, 1).does(&[damage(EnemyHero, 3)]),
    spell(Sprint, 7).does(&[draw(4)]),
    spell(Vanish, 6).does(&[ReturnToHand(All(MINIONS), 0)]),
    // Expert
    spell(Betrayal, 2).aims(ENEMY_MINIONS, &[Odd(Oddity::Betray)]),
    spell(BladeFlurry, 2)
        .needs(Need::Weapon)
        .does(&[Damage(All(ENEMIES), OwnWeaponAttack), DestroyWeapon(Own)]),
    spell(ColdBlood, 1).aims(MINIONS, &[If(Combo, &[Buff(Target, 4, 0)], &[Buff(Target, 2, 0)])]),
    spell(CardId::Conceal, 1).does(&[Effect::Conceal(All(OWN_MINIONS))]),
    minion(DefiasRingleader, 2, 2, 2).combo_only().does(&[summon(DefiasBandit, 1)]),
    legend(EdwinVancleef, 3, 2, 2).combo_only().does(&[BuffPer(This, 2, 2, CardsPlayedEarlier)]),
    spell(Eviscerate, 2).aims(CHARACTERS, &[If(Combo, &[damage(Target, 4)], &[damage(Target, 2)])]),
    spell(Headcrack, 3)
        .does(&[damage(EnemyHero, 2), If(Combo, &[Odd(Oddity::ReturnAtEndOfTurn)], &[])]),
    minion(Kidnapper, 6, 5, 3).combo_only().aims(MINIONS, &[ReturnToHand(Target, 0)]),
    minion(MasterOfDisguise, 4, 4, 4).aims(OWN_MINIONS, &[Give(Target, STEALTH)]),
    minion(PatientAssassin, 2, 1, 1).with(STEALTH).with(POISONOUS),
    weapon(PerditionsBlade, 3, 2, 2)
        .aims(CHARACTERS, &[If(Combo, &[damage(Target, 2)], &[damage(Target, 1)])]),
    spell(Preparation, 0).does(&[Bless(Own, Boons::PREPARED)]),
    spell(Shadowstep, 0).aims(OWN_MINIONS, &[ReturnToHand(Target, -2)]),
    minion(Si7Agent, 3, 3, 3).combo_only().aims(CHARACTERS, &[damage(Target, 2)]),
    // Tokens
    minion(DefiasBandit, 1, 2, 1),
    weapon(WickedKnife, 1, 1, 2),
];
