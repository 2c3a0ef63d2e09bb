//! Neutral legendary minions.

use super::words::*;

const DREAMS: &[CardId] = &[Dream, EmeraldDrake, LaughingSister, Nightmare, YseraAwakens];
const INVENTIONS: &[CardId] = &[Emboldener3000, HomingChicken, Poultryizer, RepairBot];
const POWER_CHORDS: &[CardId] = &[IAmMurloc, PowerOfTheHorde, RoguesDoIt];

pub const LEGENDARY: &[Card] = &[
    legend(Alexstrasza, 9, 8, 8).tribe(Dragon).aims(HEROES, &[Odd(Oddity::SetHeroHealthTo15)]),
    legend(BaronGeddon, 7, 7, 5).on(TurnEnd(Own), &[damage(All(CHARACTERS.other()), 2)]),
    legend(BloodmageThalnos, 2, 1, 1).spell_damage(1).deathrattle(&[draw(1)]),
    legend(CairneBloodhoof, 6, 4, 5).deathrattle(&[summon(BaineBloodhoof, 1)]),
    legend(CaptainGreenskin, 5, 5, 4).tribe(Pirate).does(&[BuffWeapon(Own, 1, 1)]),
    legend(Deathwing, 10, 12, 12).tribe(Dragon).does(&[Destroy(All(MINIONS.other())), DiscardHand]),
    legend(EliteTaurenChieftain, 5, 5, 5).does(&[AddToHand(Both, POWER_CHORDS)]),
    legend(GelbinMekkatorque, 6, 6, 6).does(&[SummonOneOf(INVENTIONS)]),
    legend(Gruul, 8, 7, 7).on(TurnEnd(Both), &[Buff(This, 1, 1)]),
    legend(HarrisonJones, 5, 5, 4).does(&[Draw(Own, EnemyWeaponDurability), DestroyWeapon(Enemy)]),
    legend(Hogger, 6, 4, 4).on(TurnEnd(Own), &[summon(Gnoll, 1)]),
    legend(IllidanStormrage, 6, 7, 5)
        .tribe(Demon)
        .on(CardPlayed(Own, Every), &[summon(FlameOfAzzinoth, 1)]),
    legend(KingMukla, 3, 5, 5)
        .tribe(Beast)
        .does(&[AddToHand(Enemy, &[Bananas]), AddToHand(Enemy, &[Bananas])]),
    legend(LeeroyJenkins, 4, 6, 2).with(CHARGE).does(&[Summon(Enemy, WhelpLeeroy, Fixed(2))]),
    legend(LorewalkerCho, 2, 0, 4).on(CardPlayed(Both, Spells), &[Odd(Oddity::PassSpellOn)]),
    legend(Malygos, 9, 4, 12).tribe(Dragon).spell_damage(5),
    legend(MillhouseManastorm, 2, 4, 4).does(&[Bless(Enemy, Boons::FREE_SPELLS)]),
    legend(NatPagle, 2, 0, 4).on(TurnStart(Own), &[Draw(Own, Between(0, 1))]),
    // His text shortens the turn clock, and there is none.
    legend(Nozdormu, 9, 8, 8).tribe(Dragon),
    legend(OldMurkEye, 4, 2, 4)
        .tribe(Murloc)
        .with(CHARGE)
        .passive(AttackPer(MINIONS.of(Murloc).other())),
    legend(Onyxia, 9, 8, 8).tribe(Dragon).does(&[SummonAround(WhelpOnyxia, 7)]),
    legend(RagnarosTheFirelord, 8, 8, 8)
        .with(CANT_ATTACK)
        .on(TurnEnd(Own), &[damage(Random(ENEMIES.living()), 8)]),
    legend(SylvanasWindrunner, 6, 5, 5).deathrattle(&[TakeControl(Random(ENEMY_MINIONS.living()))]),
    legend(TheBeast, 6, 9, 7).tribe(Beast).deathrattle(&[Summon(Enemy, FinkleEinhorn, Fixed(1))]),
    legend(TheBlackKnight, 6, 4, 5).aims(ENEMY_MINIONS.only(Taunting), &[Destroy(Target)]),
    legend(TinkmasterOverspark, 3, 3, 3)
        .does(&[Transform(Random(MINIONS.other()), &[Devilsaur, Squirrel])]),
    legend(Ysera, 9, 4, 12).tribe(Dragon).on(TurnEnd(Own), &[AddToHand(Own, DREAMS)]),
];
