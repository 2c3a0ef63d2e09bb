//! Random legal logs of an exact length.
//!
//! Plain random play kills a hero within about ten operations and rarely fills a board. So the
//! generator keeps both heroes alive, and in the last operations steers to the ending it drew.
//!
//! ```
//! use stoker_engine::{Game, Rng};
//! use stoker_search::basic::generate::{Profile, Spec};
//!
//! let spec = Spec { ops: 50, profile: Profile::Lethal, ..Spec::default() };
//! let log = spec.log(Rng::new(7, 0))?;
//! assert_eq!(log.ops.len(), 50);
//! assert!(log.replay()?.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod finish;
mod profile;
mod style;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use stoker_engine::basic::{JUDGE_MAX_OPS, Log, Op, Position, Ranges, State, Subtask};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, MoveSet, Rng};

use finish::Finish;
pub use profile::{Profile, UnknownProfile};
use style::Style;

/// How many proposals may be turned down before the generator plays something safe.
const ATTEMPTS: usize = 6;

/// What kind of log to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The number of operations. Only [`Profile::Uniform`] may stop short of it.
    pub ops: u64,
    /// What the log dwells on.
    pub profile: Profile,
    /// The promise that it keeps.
    pub subtask: Subtask,
    /// The bounds on summoned stats.
    pub ranges: Ranges,
}

impl Default for Spec {
    fn default() -> Spec {
        let (profile, subtask, ranges) = Default::default();
        Spec { ops: JUDGE_MAX_OPS, profile, subtask, ranges }
    }
}

/// Why no log fits a [`Spec`]. It does not depend on the seed, and only [`Profile::Deaths`] and
/// [`Profile::Lethal`] are ever impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// The subtask rules out what the profile is for.
    #[error("the {0} profile is impossible in subtask {1}, whose promise rules out such a death")]
    Subtask(Profile, Subtask),
    /// No minion could attack.
    #[error("the {0} profile is impossible when every attack is 0")]
    NoDamage(Profile),
    /// No hits add up to a hero's health.
    #[error("exact lethal is impossible: no sum of attacks in this range is 30")]
    NoExactSum,
    /// The log is too short for a win.
    #[error("exact lethal is impossible in so few operations: with these attacks it takes {0}")]
    TooShort(u64),
}

impl Spec {
    /// The log that `rng` leads to, in memory.
    ///
    /// # Errors
    ///
    /// No log fits.
    pub fn log(&self, rng: Rng) -> Result<Log, Impossible> {
        Ok(self.generator(rng)?.collect())
    }

    /// The same log, an operation at a time.
    ///
    /// # Errors
    ///
    /// No log fits.
    pub fn generator(&self, mut rng: Rng) -> Result<Generator, Impossible> {
        self.check_profile()?;
        let state = State::new(self.ranges);
        let (style, finish) = match self.profile {
            Profile::Uniform => (None, None),
            Profile::Lethal => (
                Some(Style::draw(self, &mut rng)),
                Some(Finish::exact(&state, self.ops, &mut rng)?),
            ),
            _ => (Some(Style::draw(self, &mut rng)), None),
        };
        Ok(Generator { spec: *self, state, remaining: self.ops, style, finish, rng })
    }

    fn check_profile(&self) -> Result<(), Impossible> {
        let least = match self.profile {
            Profile::Deaths => Subtask::Unrestricted,
            Profile::Lethal => Subtask::NoDeaths,
            _ => return Ok(()),
        };
        if self.subtask < least {
            return Err(Impossible::Subtask(self.profile, self.subtask));
        }
        if *self.ranges.attack().end() == 0 {
            return Err(Impossible::NoDamage(self.profile));
        }
        Ok(())
    }
}

/// The operations of one log, made in constant memory.
#[derive(Clone, Debug)]
pub struct Generator {
    spec: Spec,
    state: State,
    remaining: u64,
    /// `None` for uniform play.
    style: Option<Style>,
    /// Once set, every operation keeps this win within reach.
    finish: Option<Finish>,
    rng: Rng,
}

impl Generator {
    /// Writes the log in the strict form, and returns the state in which it ends.
    ///
    /// # Errors
    ///
    /// `out` fails.
    pub fn write(mut self, out: &mut impl Write) -> io::Result<State> {
        const PIECE: usize = 64 * 1024;
        let count = if self.style.is_some() { self.remaining } else { self.clone().count() as u64 };
        let mut text = format!("{count}\n").into_bytes();
        for op in &mut self {
            op.write_line(&mut text);
            if text.len() >= PIECE {
                out.write_all(&text)?;
                text.clear();
            }
        }
        out.write_all(&text)?;
        Ok(self.state)
    }

    fn uniform(&mut self) -> Option<Op> {
        let moves = self.state.legal_moves();
        std::iter::from_fn(|| moves.random(&mut self.rng))
            .find(|&op| self.state.check_promise(op, self.spec.subtask).is_ok())
    }

    fn steered(&mut self, style: &Style) -> Op {
        let ending_starts = self.remaining == self.spec.ops.min(finish::HORIZON);
        if ending_starts && self.finish.is_none() && style.decides {
            self.finish = Finish::draw(&self.state, self.remaining, &mut self.rng);
        }
        for _ in 0..ATTEMPTS {
            let proposal = style.propose(&self.state, self.remaining, &mut self.rng);
            if let Some(op) = proposal.filter(|&op| self.allows(op)) {
                return op;
            }
        }
        let step = |finish: Finish| finish.step(&self.state, self.remaining, style, &mut self.rng);
        self.finish.and_then(step).unwrap_or(Op::End)
    }

    fn allows(&self, op: Op) -> bool {
        if self.state.check_promise(op, self.spec.subtask).is_err() {
            return false;
        }
        if self.finish.is_none() && !matches!(op, Op::Attack { defender: Position::HERO, .. }) {
            return true;
        }
        let mut next = self.state;
        next.play_unchecked(op, &mut NoChance);
        match self.finish {
            Some(finish) => finish.is_within_reach(&next, self.remaining - 1),
            None => next.outcome().is_none(),
        }
    }
}

impl Iterator for Generator {
    type Item = Op;

    fn next(&mut self) -> Option<Op> {
        if self.remaining == 0 {
            return None;
        }
        let op = match self.style {
            Some(style) => self.steered(&style),
            None => self.uniform()?,
        };
        self.state.play_unchecked(op, &mut NoChance);
        self.remaining -= 1;
        Some(op)
    }
}
