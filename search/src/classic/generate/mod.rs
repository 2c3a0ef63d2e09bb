//! Random games and positions.
//!
//! ```
//! use stoker_engine::Rng;
//! use stoker_search::classic::generate::{Pool, Profile, Spec};
//!
//! let spec = Spec { ops: 1000, profile: Profile::Game, pool: Pool::all().clone(), decks: None };
//! let game = spec.playthrough(Rng::new(7, 0));
//! assert!(game.end().outcome.is_some());
//! print!("{game}");
//! ```

pub(crate) mod alter;
pub(crate) mod amended;
pub(crate) mod decks;
pub(crate) mod later;
mod playthrough;
mod pool;
pub(crate) mod position;
pub(crate) mod style;
#[cfg(test)]
mod tests;
mod theme;

use stoker_engine::classic::{Format, Move, Opening, Phase, Position, State};
use stoker_engine::{Game, MoveSet, Outcome, Rng};
use strum::{Display, EnumString, VariantNames};

pub(crate) use playthrough::Action;
pub use playthrough::Playthrough;
pub use pool::{EmptyPool, Pool};
use position::{CROWDED, Scale};
use style::Style;
pub(crate) use theme::Theme;

/// Where a log starts and how it is played. It prints and parses as its [`name`](Profile::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownProfile, parse_err_fn = UnknownProfile::new)]
#[non_exhaustive]
pub enum Profile {
    /// From the mulligans, with long turns.
    #[default]
    Game,
    /// From the mulligans, with the random agent's play.
    Uniform,
    /// From a crowded set-up of a few different cards, in the plain syntax.
    #[strum(to_string = "set-up", serialize = "setup")]
    SetUp,
    /// The same with enchantments, grants and all else that the full syntax can say.
    Dense,
}

/// A name that no [`Profile`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the profiles of the classic rules are {}", Profile::ALL.map(Profile::name).join(", "))]
pub struct UnknownProfile;

impl UnknownProfile {
    fn new(_name: &str) -> Self {
        Self
    }
}

impl Profile {
    /// Every profile.
    pub const ALL: [Profile; 4] = [Profile::Game, Profile::Uniform, Profile::SetUp, Profile::Dense];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        Self::VARIANTS[self as usize]
    }

    /// Whether its logs start from two whole decks.
    pub const fn deals(self) -> bool {
        matches!(self, Profile::Game | Profile::Uniform)
    }
}

/// What to generate.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The most operations. Below it, a log goes on to the game's end.
    pub ops: u64,
    /// The kind of log.
    pub profile: Profile,
    /// The format, and the cards of it that may be set up and played.
    pub pool: Pool,
    /// The decks to shuffle instead of random ones, if the profile [deals](Profile::deals).
    pub decks: Option<Opening>,
}

impl Spec {
    /// The game that `rng` leads to. It never overflows.
    pub fn playthrough(&self, mut rng: Rng) -> Playthrough {
        let (pool, rng) = (&self.pool, &mut rng);
        let start = match (self.profile, self.decks) {
            (Profile::Game | Profile::Uniform, Some(opening)) => {
                decks::deal(opening, pool.format(), rng)
            }
            (Profile::Game | Profile::Uniform, None) => decks::random_decks(pool, rng),
            (Profile::SetUp, _) => position::set_up(&Theme::any(pool, rng), pool, CROWDED, rng),
            (Profile::Dense, _) => {
                position::dense(&Theme::any(pool, rng), pool, Scale::Modest, rng)
            }
        };
        let style = if self.profile == Profile::Uniform { Style::Uniform } else { Style::any(rng) };
        let mut walk = Walk::new(start, pool);
        walk.wander(style, self.ops, rng);
        walk.finish()
    }
}

/// A game that is being generated. It keeps to a pool, and steers clear of overflows.
pub(crate) struct Walk<'a> {
    pool: &'a Pool,
    pub state: State<&'a Format>,
    record: Playthrough,
}

impl<'a> Walk<'a> {
    pub fn new(mut start: Position, pool: &'a Pool) -> Walk<'a> {
        amended::repair(&mut start);
        let state = State::within(pool.format(), &start).expect("generated set-ups are valid");
        Walk { pool, state, record: Playthrough::new(state.snapshot().position) }
    }

    /// The legal moves that keep to the pool.
    pub fn options(&self) -> Vec<Move> {
        let (pool, mover) = (self.pool, self.state.mover());
        let hand: Vec<_> = self.state.hand(mover).collect();
        let allowed = |mv: &Move| match *mv {
            Move::Play { slot, .. } => pool.contains(hand[usize::from(slot.0)]),
            Move::Power { .. } => pool.allows_power(self.state.power(mover)),
            Move::Mulligan(slots) => slots == 0 || pool.allows_chance(),
            Move::End | Move::Attack { .. } | Move::Pick(_) => true,
        };
        self.state.legal_moves().iter().filter(allowed).collect()
    }

    /// Makes one of `options`, unless all of them overflow.
    pub fn advance(&mut self, mut options: Vec<Move>, style: Style, rng: &mut Rng) -> bool {
        while let Some(mv) = style.choose(&options, rng) {
            let mut next = self.state;
            let action = Action::play(&mut next, mv, &mut *rng);
            if next.outcome() != Some(Outcome::Overflow) {
                self.state = next;
                self.record.actions.push(action);
                return true;
            }
            options.retain(|&other| other != mv);
        }
        false
    }

    /// Plays on until the game ends, or has had `ops` moves.
    pub fn wander(&mut self, style: Style, ops: u64, rng: &mut Rng) {
        while (self.record.actions.len() as u64) < ops && self.advance(self.options(), style, rng) {
        }
    }

    /// Answers Tracking, if that is due.
    pub fn settle(&mut self, style: Style, rng: &mut Rng) {
        if self.state.phase() == Phase::Tracking {
            self.advance(self.options(), style, rng);
        }
    }

    pub fn finish(mut self) -> Playthrough {
        // What the state looks like in the middle of a spell is no business of another simulator.
        if self.state.phase() == Phase::Tracking && self.state.outcome().is_none() {
            self.record.actions.pop();
        }
        self.record
    }
}
