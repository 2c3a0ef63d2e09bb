//! The ways to make a game for the comparison.

use stoker_engine::Rng;
use stoker_engine::classic::Position;
use strum::{Display, EnumString, VariantNames};

use crate::classic::generate::position::{self, Scale};
use crate::classic::generate::style::Style;
use crate::classic::generate::{Pool, Theme, alter, decks};

/// Where games start and how they are played. It prints and parses as its
/// [`name`](Strategy::name).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownStrategy, parse_err_fn = UnknownStrategy::new)]
#[non_exhaustive]
pub enum Strategy {
    /// Random legal decks from the mulligans, with the random agent's play.
    Uniform,
    /// Two built-in decks from the mulligans.
    BuiltIn,
    /// Decks of a few different cards from the mulligans, with long turns.
    Themed,
    /// A few turns from a crowded position of a few different cards.
    Dense,
    /// The same with numbers at the rules' bounds, and now and then an impossible position.
    Extreme,
    /// Turns of hundreds of moves, and runaway chains.
    Marathon,
}

/// A name that no [`Strategy`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the strategies are {}", Strategy::ALL.map(Strategy::name).join(", "))]
pub struct UnknownStrategy;

impl UnknownStrategy {
    fn new(_name: &str) -> Self {
        Self
    }
}

/// One game, before it is played.
pub(super) struct Plan {
    pub start: Position,
    pub style: Style,
    pub most_moves: u32,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: [Strategy; 6] = {
        use Strategy::*;
        [Uniform, BuiltIn, Themed, Dense, Extreme, Marathon]
    };

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        Self::VARIANTS[self as usize]
    }

    /// The default mix. docs/trust.md gives the reason for these shares.
    pub(super) fn any(rng: &mut Rng) -> Strategy {
        match rng.below(100) {
            0..16 => Strategy::Uniform,
            16..19 => Strategy::BuiltIn,
            19..22 => Strategy::Themed,
            22..75 => Strategy::Dense,
            75..98 => Strategy::Extreme,
            _ => Strategy::Marathon,
        }
    }

    pub(super) fn plan(self, pool: &Pool, rng: &mut Rng) -> Plan {
        let start = match self {
            Strategy::Uniform => decks::random_decks(pool, rng),
            Strategy::BuiltIn => decks::built_in_decks(pool.format(), rng),
            Strategy::Themed => decks::themed_decks(&Theme::any(pool, rng), pool, rng),
            Strategy::Dense => position::dense(&Theme::any(pool, rng), pool, Scale::Modest, rng),
            Strategy::Extreme => {
                let theme = Theme::any(pool, rng);
                let mut start = position::dense(&theme, pool, Scale::Extreme, rng);
                match rng.below(32) {
                    0..4 => alter::corrupt(&mut start, rng.below(256) as u8, rng.below(256) as u8),
                    4 => alter::before_mulligans(&mut start),
                    5..15 => position::to_the_brink(&mut start, rng),
                    15..19 => position::to_capacity(&mut start, &theme, pool, rng),
                    _ => {}
                }
                start
            }
            Strategy::Marathon => position::marathon(pool, rng),
        };
        let (style, most_moves) = match self {
            Strategy::Uniform => (Style::Uniform, u32::MAX),
            Strategy::BuiltIn if rng.one_in(2) => (Style::Uniform, u32::MAX),
            Strategy::BuiltIn | Strategy::Themed => (Style::any(rng), 2_000),
            Strategy::Dense | Strategy::Extreme => (Style::any(rng), rng.between(10, 50)),
            Strategy::Marathon => (Style::TIRELESS, rng.between(100, 700)),
        };
        Plan { start, style, most_moves }
    }
}
