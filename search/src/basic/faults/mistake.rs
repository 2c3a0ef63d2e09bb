//! The ways in which a simulator can be wrong. Positions count from 1.

use super::occasion::Occasion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mistake {
    // Reading.
    /// Keeps this many leading digits of the number.
    AttackDigits(u32),
    HealthDigits(u32),
    StatsSwapped,
    /// Keeps the remainder by this.
    AttackModulo(i16),
    HealthModulo(i16),
    ReadsAtMost(usize),
    CountInByte,
    LastOpDropped,
    SilentWhenEmpty,

    // Summoning.
    AttacklessIgnored,
    AttackAtLeastOne,
    AlwaysAppended,
    AlwaysPrepended,
    Overwrites,
    ShiftSmears,
    ShiftLeavesAttack,
    ShiftLeavesHealth,
    /// A summon at this position lands one to the left.
    Misplaced(usize),
    /// The minion that moves right into this slot keeps the slot's old attack.
    ShiftIntoLeavesAttack(usize),
    RowHolds(usize),
    BoardHolds(usize),

    // Attacking.
    OwnHeroHit,
    HeroNotHit,
    HeroHitsBack,
    AttackerOffByOne,
    DefenderOffByOne,
    PositionsSwapped,
    HurtByOwnAttack,
    HealthIsDamage,
    NoRetaliation,
    DeadDoNotRetaliate,
    DeadAttackerDealsNothing,
    HarmlessAttacker(usize),
    HarmlessDefender(usize),

    // Dying.
    DiesOnlyAtZero,
    DiesOnlyBelowZero,
    DiesAtOne,
    OnlyDefenderDiesInTrade,
    OnlyAttackerDiesInTrade,
    AttackersSlotRemoved,
    LastSlotRemoved,
    FirstOfEqualAttackRemoved,
    LastFillsGap,
    CloseLeavesAttack,
    CloseLeavesHealth,
    /// After a death in a full row, the last slot still counts.
    LastSlotNotCleared,
    Undying(usize),

    // Rules of the card game that this one lacks.
    SummoningSickness,
    AttacksPerTurn(u32),
    SummonsPerTurn(u32),
    HealsAtTurnEnd,
    Taunt,
    OverkillHitsHero,
    /// From this turn of a player on.
    Fatigue(u32),

    // Turns.
    EndIgnored,
    LeadingEndIgnored,
    RepeatedEndIgnored,
    AttackEndsTurn,

    // First times, and rows that are empty again.
    /// The program dies, and prints nothing.
    Crashes(Occasion),
    /// The attack is skipped.
    Ignores(Occasion),
    FirstSummonResetsHero,
    FirstTurnResetsHero,
    FirstMinionUnarmed,
    FirstDeathIgnored,
    RefillKeepsOldAttack,

    // Long games: what goes past the limit is lost.
    SummonPool(u32),
    /// The pool is a ring, so a new minion overwrites one that is this many summons older.
    SummonRing(u32),
    DeathPool(u32),
    TurnLimit(u32),
    TurnLength(u32),
    AttackLimit(u32),
    AttacksPerMinion(u32),
    HitsPerMinion(u32),

    // The answer.
    WinnerInverted,
    /// A win is reported as this.
    WinReportedAs(i32),
    WinsOnlyAtZero,
    WinsOnlyBelowZero,
    WinsAtOne,
    HealthierHeroWins,
    EmptyRowLoses,
    HeroAtLeast(i32),
    HeroUnsigned,
    LosersRowCleared,
    MoverPrintedFirst,
    EmptyRowOmitted,
    RowReversed,
    HealthsUnspaced,
    AttackPrinted,
    FullHealthPrinted,
    PrintsAtMost(usize),
}
