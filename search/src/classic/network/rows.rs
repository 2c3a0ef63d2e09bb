//! Numbers the network's inputs. Each is a row of weights: for a card in a zone, or for one
//! reading of a gauge.

use stoker_engine::classic::CardId;
use strum::{Display, EnumCount, VariantArray};

/// The numbers in a row.
pub const WIDTH: usize = 64;
/// The units of the layer that sees all blocks.
pub const HIDDEN: usize = 32;
/// The inputs of that layer.
pub const POOLED: usize = Block::COUNT * WIDTH;

/// A part of the position. Its items are each summed from rows, rectified, and then added up.
#[derive(Clone, Copy, EnumCount, VariantArray)]
pub enum Block {
    /// One item, for the heroes and the totals.
    Whole,
    Hand,
    OwnBoard,
    EnemyBoard,
}

/// Whose something is, for the player whose chances are judged.
#[derive(Clone, Copy, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Side {
    Own,
    Enemy,
}

/// Where a card is.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Zone {
    Hand,
    Deck,
    Board,
    /// It gave a minion an attachment.
    Attached,
    /// It is a weapon, a secret or a hero power, or gave a boon.
    Gear,
}

/// Between two knots, a gauge's rows lie on a straight line, so neighbours learn from each other.
#[derive(Clone, Copy)]
pub enum Scale {
    Knots(&'static [i32]),
    /// This many unrelated cases.
    Cases(i32),
}

macro_rules! gauges {
    ($($(#[$doc:meta])* $gauge:ident: $scale:expr,)*) => {
        /// A number about one side. Its name starts with the block that reads it, if that is not
        /// the whole.
        #[derive(Clone, Copy, Display, EnumCount, VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Gauge { $($(#[$doc])* $gauge),* }

        const SCALES: [Scale; Gauge::COUNT] = [$($scale),*];
    };
}

use Scale::{Cases, Knots};

const LIFE: Scale = Knots(&[1, 2, 3, 4, 6, 8, 11, 15, 20, 25, 30, 40, 60]);
const MARGIN: Scale = Knots(&[-8, -3, 0, 1, 2, 3, 5, 7, 10, 14, 20, 30, 45]);
const DAMAGE: Scale = Knots(&[0, 1, 2, 4, 7, 11, 16, 30]);
const STAT: Scale = Knots(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 20]);
const CRYSTALS: Scale = Knots(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
const CARDS: Scale = Knots(&[0, 1, 2, 3, 4, 6, 8, 9, 10]);
const MINIONS: Scale = Knots(&[0, 1, 2, 3, 4, 6, 7]);
const FEW: Scale = Knots(&[0, 1, 2, 3, 5]);
const CLASS: Scale = Cases(10);

gauges! {
    Life: LIFE,
    /// Life, less the other side's threat.
    Margin: MARGIN,
    /// The damage on the board beyond the health of the other side's Taunt minions.
    Threat: DAMAGE,
    TauntHealth: DAMAGE,
    Cards: CARDS,
    /// The cards in the deck, less fatigue.
    Deck: Knots(&[-8, -3, 0, 1, 3, 6, 12, 20, 30]),
    Crystals: CRYSTALS,
    Overload: FEW,
    Class: CLASS,
    Secrets: FEW,
    WeaponAttack: STAT,
    WeaponDamage: DAMAGE,
    Frozen: Cases(1),
    Minions: MINIONS,
    /// The enemy's hidden cards are among the inputs.
    Open: Cases(1),

    HandMargin: MARGIN,
    HandMinions: MINIONS,
    HandForce: DAMAGE,
    HandCrystals: CRYSTALS,
    HandClass: CLASS,
    /// A card's cost, less the next turn's mana.
    HandShortfall: Knots(&[-10, -6, -3, -2, -1, 0, 1, 2, 3, 5, 8, 14]),
    HandDiscount: Knots(&[-3, 0, 2, 6, 12]),
    HandSecondCopy: Cases(1),

    BoardMinions: MINIONS,
    BoardCards: CARDS,
    BoardMargin: MARGIN,
    BoardFoeClass: CLASS,
    BoardFoeCrystals: CRYSTALS,
    BoardFoeCards: CARDS,
    BoardAttack: STAT,
    BoardHealth: STAT,
    BoardWounds: FEW,
    /// By the keyword's bit.
    BoardKeyword: Cases(16),
    /// What one attack can do to a minion, and whether Taunt or Stealth prevents that.
    BoardFate: Cases(6),
    /// A minion's health, less all the damage on the other side.
    BoardSurplus: Knots(&[-8, -3, 0, 1, 2, 3, 5, 8]),
    BoardSilenced: Cases(1),
    BoardBorrowed: Cases(1),
}

impl Scale {
    pub const fn ends(self) -> (i32, i32) {
        match self {
            Knots(knots) => (knots[0], knots[knots.len() - 1]),
            Cases(count) => (0, count - 1),
        }
    }
}

/// Where each gauge's rows start, and then where those of the cards do.
const STARTS: [i32; Gauge::COUNT + 1] = {
    let (mut starts, mut index) = ([0; Gauge::COUNT + 1], 0);
    while index < Gauge::COUNT {
        let (lowest, highest) = SCALES[index].ends();
        starts[index + 1] = starts[index] + highest - lowest + 1;
        index += 1;
    }
    starts
};
const GAUGE_ROWS: usize = STARTS[Gauge::COUNT] as usize;
const SIDE_ROWS: usize = GAUGE_ROWS + Zone::COUNT * CardId::COUNT;

/// An input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row(pub u16);

impl Row {
    pub const COUNT: usize = 2 * SIDE_ROWS;

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

const _: () = assert!(Row::COUNT < 1 << 15);

impl Gauge {
    pub fn scale(self) -> Scale {
        SCALES[self as usize]
    }

    /// A reading beyond the scale counts as its end.
    #[inline(always)]
    pub fn at(self, side: Side, reading: impl Into<i32>) -> Row {
        let (lowest, highest) = SCALES[self as usize].ends();
        let place = STARTS[self as usize] + reading.into().clamp(lowest, highest) - lowest;
        Row((side as usize * SIDE_ROWS) as u16 + place as u16)
    }
}

impl Zone {
    #[inline(always)]
    pub fn with(self, side: Side, card: CardId) -> Row {
        let start = side as usize * SIDE_ROWS + GAUGE_ROWS + self as usize * CardId::COUNT;
        Row((start + card as usize) as u16)
    }
}
