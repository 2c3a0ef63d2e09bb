//! The names of the faults.

use stoker_engine::Player;
use stoker_engine::basic::MAX_MINIONS;

use super::Fault;
use super::mistake::Mistake::{self, *};
use super::occasion::Occasion::*;

/// Mistakes made for both players alike.
const EVEN_HANDED: &[(&str, Mistake)] = &[
    ("one-digit-of-attack-read", AttackDigits(1)),
    ("two-digits-of-attack-read", AttackDigits(2)),
    ("one-digit-of-health-read", HealthDigits(1)),
    ("two-digits-of-health-read", HealthDigits(2)),
    ("attack-in-six-bits", AttackModulo(64)),
    ("health-100-is-0", HealthModulo(100)),
    ("attack-and-health-swapped", StatsSwapped),
    ("reads-100-operations", ReadsAtMost(100)),
    ("reads-999-operations", ReadsAtMost(999)),
    ("count-in-a-byte", CountInByte),
    ("last-operation-dropped", LastOpDropped),
    ("silent-on-an-empty-log", SilentWhenEmpty),
    ("summon-without-attack-ignored", AttacklessIgnored),
    ("attack-0-becomes-1", AttackAtLeastOne),
    ("summon-always-at-the-right", AlwaysAppended),
    ("summon-always-at-the-left", AlwaysPrepended),
    ("summon-overwrites", Overwrites),
    ("shift-copies-one-minion-over-the-rest", ShiftSmears),
    ("shift-leaves-attack-behind", ShiftLeavesAttack),
    ("shift-leaves-health-behind", ShiftLeavesHealth),
    ("seventh-summon-lost", RowHolds(6)),
    ("board-holds-7-in-all", BoardHolds(7)),
    ("board-holds-13-in-all", BoardHolds(13)),
    ("own-hero-damaged", OwnHeroHit),
    ("hero-read-as-a-minion", HeroNotHit),
    ("hero-hits-back", HeroHitsBack),
    ("attacker-off-by-one", AttackerOffByOne),
    ("defender-off-by-one", DefenderOffByOne),
    ("attacker-and-defender-swapped", PositionsSwapped),
    ("attacker-hurt-by-its-own-attack", HurtByOwnAttack),
    ("health-dealt-as-damage", HealthIsDamage),
    ("defender-never-hits-back", NoRetaliation),
    ("defender-removed-before-it-hits-back", DeadDoNotRetaliate),
    ("attacker-removed-before-it-hits", DeadAttackerDealsNothing),
    ("dies-only-at-0", DiesOnlyAtZero),
    ("dies-only-below-0", DiesOnlyBelowZero),
    ("dies-at-1", DiesAtOne),
    ("trade-spares-the-attacker", OnlyDefenderDiesInTrade),
    ("trade-spares-the-defender", OnlyAttackerDiesInTrade),
    ("defender-removed-by-the-attackers-position", AttackersSlotRemoved),
    ("last-minion-removed-instead", LastSlotRemoved),
    ("minion-removed-by-its-attack", FirstOfEqualAttackRemoved),
    ("last-minion-fills-the-gap", LastFillsGap),
    ("closing-leaves-attack-behind", CloseLeavesAttack),
    ("closing-leaves-health-behind", CloseLeavesHealth),
    ("summoning-sickness", SummoningSickness),
    ("one-attack-a-turn", AttacksPerTurn(1)),
    ("two-attacks-a-turn", AttacksPerTurn(2)),
    ("ten-summons-a-turn", SummonsPerTurn(10)),
    ("minions-heal-at-turn-end", HealsAtTurnEnd),
    ("minions-guard-their-hero", Taunt),
    ("overkill-hits-the-hero", OverkillHitsHero),
    ("fatigue-from-turn-28", Fatigue(28)),
    ("game-stops-after-89-turns", TurnLimit(89)),
    ("leading-end-ignored", LeadingEndIgnored),
    ("repeated-end-ignored", RepeatedEndIgnored),
    ("attack-ends-the-turn", AttackEndsTurn),
    ("hero-immune-before-its-first-turn", Ignores(HitBeforeFirstTurn)),
    ("no-win-in-the-first-turn", Ignores(BeatenBeforeFirstTurn)),
    ("first-turn-resets-the-hero", FirstTurnResetsHero),
    ("crashes-printing-an-emptied-board", Crashes(AnswerWithEmptiedBoard)),
    ("pool-of-32-minions", SummonPool(32)),
    ("pool-of-256-minions", SummonPool(256)),
    ("pool-of-500-minions", SummonPool(500)),
    ("ring-of-128-minions", SummonRing(128)),
    ("graveyard-of-100", DeathPool(100)),
    ("graveyard-of-512", DeathPool(512)),
    ("turns-counted-to-256", TurnLimit(256)),
    ("turns-counted-to-900", TurnLimit(900)),
    ("turn-holds-64-operations", TurnLength(64)),
    ("turn-holds-512-operations", TurnLength(512)),
    ("attacks-counted-to-512", AttackLimit(512)),
    ("a-minions-attacks-counted-to-255", AttacksPerMinion(255)),
    ("a-minions-wounds-counted-to-64", HitsPerMinion(64)),
    ("winner-inverted", WinnerInverted),
    ("winner-never-reported", WinReportedAs(0)),
    ("any-win-reported-as-1", WinReportedAs(1)),
    ("healthier-hero-wins", HealthierHeroWins),
    ("empty-row-loses", EmptyRowLoses),
    ("hero-health-unsigned", HeroUnsigned),
    ("hero-health-stops-at-minus-64", HeroAtLeast(-64)),
    ("losers-row-cleared", LosersRowCleared),
    ("mover-printed-first", MoverPrintedFirst),
    ("empty-row-not-printed", EmptyRowOmitted),
    ("row-printed-backwards", RowReversed),
    ("no-space-between-healths", HealthsUnspaced),
    ("attack-printed-for-health", AttackPrinted),
    ("full-health-printed", FullHealthPrinted),
];

/// Mistakes in code that was copied for each player, and went wrong in one copy.
const ONE_SIDED: &[(&str, Mistake)] = &[
    ("end-ignored", EndIgnored),
    ("slot-7-not-cleared", LastSlotNotCleared),
    ("six-minions-printed", PrintsAtMost(6)),
    ("wins-only-at-0", WinsOnlyAtZero),
    ("wins-only-below-0", WinsOnlyBelowZero),
    ("wins-at-1", WinsAtOne),
    ("hero-health-stops-at-0", HeroAtLeast(0)),
    ("pool-of-300-minions", SummonPool(300)),
    ("crashes-if-hit-before-summoning", Crashes(HitBeforeSummoning)),
    ("crashes-if-hit-with-an-emptied-row", Crashes(HitWithEmptiedRow)),
    ("crashes-on-end-before-summoning", Crashes(EndBeforeSummoning)),
    ("crashes-on-end-with-an-emptied-row", Crashes(EndWithEmptiedRow)),
    ("crashes-on-a-death-before-attacking", Crashes(DeathBeforeAttacking)),
    ("crashes-if-first-death-empties-row", Crashes(FirstDeathEmptiesRow)),
    ("crashes-if-it-alone-never-summons", Crashes(AnswerBeforeSummoning)),
    ("crashes-printing-an-emptied-row", Crashes(AnswerWithEmptiedRow)),
    ("not-beaten-before-summoning", Ignores(BeatenBeforeSummoning)),
    ("not-beaten-by-the-first-hit", Ignores(BeatenByFirstHit)),
    ("first-attack-ignored", Ignores(FirstAttack)),
    ("first-summon-resets-the-hero", FirstSummonResetsHero),
    ("first-minion-has-no-attack", FirstMinionUnarmed),
    ("first-death-ignored", FirstDeathIgnored),
    ("refilled-row-keeps-old-attack", RefillKeepsOldAttack),
];

pub(super) fn build() -> Vec<Fault> {
    let mut faults: Vec<Fault> = (EVEN_HANDED.iter())
        .map(|&(name, mistake)| Fault { name: name.to_owned(), mistake, side: None })
        .collect();
    for side in Player::BOTH {
        let mut add = |name: &str, mistake| {
            faults.push(Fault { name: format!("p{side}-{name}"), mistake, side: Some(side) });
        };
        ONE_SIDED.iter().for_each(|&(name, mistake)| add(name, mistake));
        for slot in 1..=MAX_MINIONS {
            add(&format!("slot-{slot}-deals-no-damage"), HarmlessAttacker(slot));
            add(&format!("slot-{slot}-never-hits-back"), HarmlessDefender(slot));
            add(&format!("slot-{slot}-never-dies"), Undying(slot));
            if slot > 1 {
                add(&format!("slot-{slot}-summon-lands-left"), Misplaced(slot));
                add(&format!("slot-{slot}-shift-leaves-attack"), ShiftIntoLeavesAttack(slot));
            }
        }
    }
    faults
}
