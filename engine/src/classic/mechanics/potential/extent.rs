//! Whom a selector may give, and what an amount may come to, in any game.

use super::tally::{Most, most};
use crate::classic::language::{Amount, Selector, Sieve, Whose};
use crate::classic::limits;

/// The language keeps each word's value within this.
const LARGEST: i64 = 100_000;

/// A player, as the mover sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Party {
    Mover,
    Enemy,
}

impl Party {
    pub const BOTH: [Party; 2] = [Party::Mover, Party::Enemy];

    pub fn other(self) -> Party {
        Party::BOTH[1 - self as usize]
    }

    /// Whether a text of this party's means `party` by `whose`.
    pub(super) fn means(self, whose: Whose, party: Party) -> bool {
        whose == Whose::Both || (whose == Whose::Own) == (self == party)
    }
}

bitflags::bitflags! {
    /// Kinds of characters, as the mover sees them.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Kinds: u8 {
        const OWN_HERO = 1;
        const OWN_MINIONS = 2;
        const ENEMY_HERO = 4;
        const ENEMY_MINIONS = 8;
        const MINIONS = 2 | 8;
    }
}

/// At most so many characters, of these kinds.
#[derive(Clone, Copy)]
pub(super) struct Crowd {
    pub kinds: Kinds,
    pub size: Most,
    /// Only the minion that bears the text.
    pub is_this: bool,
}

/// What the words of a selector refer to.
#[derive(Clone, Copy)]
pub(super) struct Cast {
    pub acting: Party,
    pub target: Kinds,
    pub subject: Kinds,
    /// Whether `this` is the card whose text it is, and not a minion to which that is attached.
    pub is_printed: bool,
}

impl Cast {
    pub fn of(acting: Party) -> Cast {
        Cast { acting, target: Kinds::all(), subject: Kinds::all(), is_printed: true }
    }

    pub fn crowd(self, selector: &Selector) -> Crowd {
        let friendly = match self.acting {
            Party::Mover => Kinds::OWN_HERO | Kinds::OWN_MINIONS,
            Party::Enemy => Kinds::ENEMY_HERO | Kinds::ENEMY_MINIONS,
        };
        let (mut kinds, mut size) = (Kinds::all(), u8::MAX);
        for step in &selector.0 {
            let (kept, at_most) = match step {
                Sieve::Minions | Sieve::Beside(_) => (Kinds::MINIONS, size),
                Sieve::Heroes => (!Kinds::MINIONS, size),
                Sieve::Friendly => (friendly, size),
                Sieve::Enemy => (!friendly, size),
                Sieve::OwnHero => (friendly - Kinds::MINIONS, size),
                Sieve::EnemyHero => (!friendly - Kinds::MINIONS, size),
                Sieve::This => (Kinds::MINIONS, 1),
                Sieve::Target => (self.target, 1),
                Sieve::Subject => (self.subject, 1),
                Sieve::Other | Sieve::It | Sieve::Random => (kinds, 1),
                Sieve::Several(count) => (kinds, *count),
                Sieve::Either(any) => (any.iter().map(|it| self.crowd(it).kinds).collect(), size),
                _ => (kinds, size),
            };
            (kinds, size) = (kinds & kept, size.min(at_most));
        }
        let count = |of: Kinds| (kinds & of).bits().count_ones();
        let room = count(!Kinds::MINIONS) + count(Kinds::MINIONS) * limits::BOARD as u32;
        let is_this = self.is_printed && selector.0.contains(&Sieve::This);
        Crowd { kinds, size: most(room.min(size.into())), is_this }
    }

    pub fn amount(self, amount: &Amount) -> Most {
        most(self.range(amount).1)
    }

    fn range(self, amount: &Amount) -> (i64, i64) {
        let (low, high) = match amount {
            Amount::Number(number) => ((*number).into(), (*number).into()),
            Amount::Between(low, high) => ((*low).into(), (*high).into()),
            Amount::Count(selector) => (0, self.crowd(selector).size.0.into()),
            Amount::Crystals | Amount::Mana => (0, limits::MANA.into()),
            Amount::Sum(terms) => {
                let [a, b] = terms.each_ref().map(|term| self.range(term));
                (a.0 + b.0, a.1 + b.1)
            }
            Amount::Product(terms) => {
                let [a, b] = terms.each_ref().map(|term| self.range(term));
                let corners = [a.0 * b.0, a.0 * b.1, a.1 * b.0, a.1 * b.1];
                corners.into_iter().fold((i64::MAX, i64::MIN), |it, x| (it.0.min(x), it.1.max(x)))
            }
            _ => (-LARGEST, LARGEST),
        };
        (low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST))
    }
}
