//! Neutral cards that only other cards create.

use super::words::*;

const HORDE: &[CardId] = &[
    CairneBloodhoof,
    FrostwolfGrunt,
    SenjinShieldmasta,
    SilvermoonGuardian,
    TaurenWarrior,
    ThrallmarFarseer,
];

pub const TOKENS: &[Card] = &[
    minion(BaineBloodhoof, 4, 4, 5),
    spell(Bananas, 1).aims(MINIONS, &[Buff(Target, 1, 1)]),
    minion(Boar, 1, 1, 1).tribe(Beast),
    minion(Chicken, 0, 1, 1).tribe(Beast),
    minion(DamagedGolem, 1, 2, 1),
    minion(Devilsaur, 5, 5, 5).tribe(Beast),
    minion(FinkleEinhorn, 2, 3, 3),
    minion(FlameOfAzzinoth, 1, 2, 1),
    minion(Frog, 0, 0, 1).tribe(Beast).with(TAUNT),
    minion(Gnoll, 2, 2, 2).with(TAUNT),
    minion(Imp, 1, 1, 1).tribe(Demon),
    minion(MechanicalDragonling, 1, 2, 1),
    minion(CardId::Murloc, 1, 1, 1).tribe(Murloc),
    minion(MurlocScout, 0, 1, 1).tribe(Murloc),
    minion(Sheep, 0, 1, 1).tribe(Beast),
    minion(Squire, 1, 2, 2),
    minion(Squirrel, 1, 1, 1).tribe(Beast),
    spell(TheCoin, 0).does(&[GainMana(1)]),
    minion(VioletApprentice, 0, 1, 1),
    minion(WhelpLeeroy, 1, 1, 1).tribe(Dragon),
    minion(WhelpOnyxia, 1, 1, 1).tribe(Dragon),
    // Ysera's dreams
    spell(Dream, 0).aims(MINIONS, &[ReturnToHand(Target, 0)]),
    minion(EmeraldDrake, 4, 7, 6).tribe(Dragon),
    minion(LaughingSister, 3, 3, 5).with(ELUSIVE),
    spell(Nightmare, 0).aims(MINIONS, &[Buff(Target, 5, 5), Attach(Target, Grant::Nightmare)]),
    spell(YseraAwakens, 2).does(&[damage(All(CHARACTERS.only(NotCard(Ysera))), 5)]),
    // Gelbin Mekkatorque's inventions
    minion(Emboldener3000, 1, 0, 4).on(TurnEnd(Own), &[Buff(Random(MINIONS), 1, 1)]),
    minion(HomingChicken, 1, 0, 1).on(TurnStart(Own), &[Destroy(This), draw(3)]),
    minion(Poultryizer, 1, 0, 3).on(TurnStart(Own), &[Transform(Random(MINIONS), &[Chicken])]),
    minion(RepairBot, 1, 0, 3).on(TurnEnd(Own), &[heal(Random(CHARACTERS.only(Damaged)), 6)]),
    // Elite Tauren Chieftain's chords
    spell(IAmMurloc, 4).does(&[Summon(Own, CardId::Murloc, Between(3, 5))]),
    spell(PowerOfTheHorde, 4).does(&[SummonOneOf(HORDE)]),
    spell(RoguesDoIt, 4).aims(CHARACTERS, &[damage(Target, 4), draw(1)]),
];
