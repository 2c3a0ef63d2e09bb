//! Shaman cards.

use super::words::*;

const TOTEMS: &[CardId] = &[HealingTotem, SearingTotem, StoneclawTotem, WrathOfAirTotem];

pub(super) const CARDS: &[Card] = &[
    hero(Thrall, 30),
    power(TotemicCall).needs(Need::RoomForMissing(TOTEMS)).does(&[SummonMissing(TOTEMS)]),
    // Basic
    spell(AncestralHealing, 0).aims(MINIONS, &[Heal(Target, TargetMaxHealth), Give(Target, TAUNT)]),
    spell(Bloodlust, 5).does(&[AttackThisTurn(All(OWN_MINIONS), 3)]),
    minion(FireElemental, 6, 6, 5).aims(CHARACTERS, &[damage(Target, 3)]),
    minion(FlametongueTotem, 2, 0, 3).tribe(Totem).passive(NeighbourAura(2)),
    spell(FrostShock, 1).aims(ENEMIES, &[damage(Target, 1), freeze(Target)]),
    spell(Hex, 3).aims(MINIONS, &[Transform(Target, &[Frog])]),
    spell(RockbiterWeapon, 1).aims(FRIENDS, &[AttackThisTurn(Target, 3)]),
    spell(TotemicMight, 0).does(&[Buff(All(OWN_MINIONS.of(Totem)), 0, 2)]),
    spell(Windfury, 2).aims(MINIONS, &[Give(Target, WINDFURY)]),
    minion(Windspeaker, 4, 3, 3).aims(OWN_MINIONS, &[Give(Target, WINDFURY)]),
    // Expert
    legend(AlakirTheWindlord, 8, 3, 5).with(TAUNT).with(CHARGE).with(DIVINE_SHIELD).with(WINDFURY),
    spell(AncestralSpirit, 2).aims(MINIONS, &[Attach(Target, Grant::AncestralSpirit)]),
    weapon(Doomhammer, 5, 2, 8).with(WINDFURY).overload(2),
    minion(DustDevil, 1, 3, 1).with(WINDFURY).overload(2),
    minion(EarthElemental, 5, 7, 8).with(TAUNT).overload(3),
    spell(EarthShock, 1).aims(MINIONS, &[silence(Target), damage(Target, 1)]),
    spell(FarSight, 3).does(&[DrawWithCostChange(-3)]),
    spell(FeralSpirit, 3).overload(2).needs(Need::FreeSlot).does(&[summon(SpiritWolf, 2)]),
    spell(ForkedLightning, 1)
        .overload(2)
        .needs(Need::Minions(2, Enemy))
        .does(&[damage(TwoRandom(ENEMY_MINIONS.living()), 2)]),
    spell(LavaBurst, 3).overload(2).aims(CHARACTERS, &[damage(Target, 5)]),
    spell(LightningBolt, 1).overload(1).aims(CHARACTERS, &[damage(Target, 3)]),
    spell(LightningStorm, 3).overload(2).does(&[Damage(All(ENEMY_MINIONS), Between(2, 3))]),
    minion(ManaTideTotem, 3, 0, 3).tribe(Totem).on(TurnEnd(Own), &[draw(1)]),
    weapon(StormforgedAxe, 2, 2, 3).overload(1),
    minion(UnboundElemental, 3, 2, 4).on(CardPlayed(Own, WithOverload), &[Buff(This, 1, 1)]),
    // Tokens
    minion(HealingTotem, 1, 0, 2).tribe(Totem).on(TurnEnd(Own), &[heal(All(OWN_MINIONS), 1)]),
    minion(SearingTotem, 1, 1, 1).tribe(Totem),
    minion(SpiritWolf, 2, 2, 3).with(TAUNT),
    minion(StoneclawTotem, 1, 0, 2).tribe(Totem).with(TAUNT),
    minion(WrathOfAirTotem, 1, 0, 2).tribe(Totem).spell_damage(1),
];
