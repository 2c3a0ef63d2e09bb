//! Plays a log on a simulator, at once or an operation at a time.

use super::{Entry, Log, Simulator, Source};
use crate::chance::Roll;
use crate::classic::reference::{OldRulings, Reference};
use crate::classic::{Illegal, InvalidPosition, Move, Position, Snapshot};
use crate::text::LineError;
use crate::{Chance, Outcome, Player, Rng};

/// The line at which a replay stopped, and why.
pub type ReplayError = LineError<Fault>;

/// Why a replay stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Fault {
    #[error("{0}")]
    SetUp(InvalidPosition),
    #[error("illegal operation: {0}")]
    Illegal(Illegal),
    #[error("the roll {roll} is out of range: there are {candidates} candidates, counted from 0")]
    RollOutOfRange { roll: u32, candidates: u32 },
    #[error("the operation uses {used} of its {given} rolls")]
    UnusedRolls { used: usize, given: usize },
    #[error("expected `{expected}`, actual `{actual}`")]
    Expectation { expected: String, actual: String },
}

impl Fault {
    /// Whether the log is sound and one of its expectations failed. All else is bad input.
    pub fn is_finding(&self) -> bool {
        matches!(self, Fault::Expectation { .. })
    }
}

/// An operation that has been played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Its index in [`Log::entries`].
    pub entry: usize,
    /// The move that it stood for.
    pub mv: Move,
    /// All its random outcomes, those from the seed too.
    pub rolls: Vec<Roll>,
}

/// The chance of one operation: first the rolls on its line, then the log's seed.
#[derive(Debug)]
pub struct Script<'a> {
    given: &'a [u32],
    rest: Option<&'a mut Rng>,
    used: Vec<Roll>,
}

impl<'a> Script<'a> {
    pub(super) fn new(given: &'a [u32], rest: Option<&'a mut Rng>) -> Script<'a> {
        Script { given, rest, used: Vec::new() }
    }

    pub(super) fn used(&self) -> &[Roll] {
        &self.used
    }

    fn misfit(&self) -> Option<Fault> {
        let (used, given) = (self.used.len(), self.given.len());
        match self.given.iter().zip(&self.used).find(|&(&roll, used)| roll >= used.candidates) {
            Some((&roll, used)) => {
                Some(Fault::RollOutOfRange { roll, candidates: used.candidates })
            }
            None => (used < given).then_some(Fault::UnusedRolls { used, given }),
        }
    }
}

impl Chance for Script<'_> {
    fn pick(&mut self, candidates: u32) -> u32 {
        let picked = match (self.given.get(self.used.len()), &mut self.rest) {
            (Some(&roll), _) if roll < candidates => roll,
            (None, Some(rng)) => rng.pick(candidates),
            _ => 0,
        };
        self.used.push(Roll { picked, candidates });
        picked
    }
}

/// A log that is being played. [`Log::steps`] makes one.
#[derive(Clone, Debug)]
pub struct Replay<'a, G> {
    log: &'a Log,
    game: G,
    state: Snapshot,
    next: usize,
    rng: Rng,
}

impl Log {
    /// Plays the whole log on the simulator that `new` makes, and tests its expectations.
    ///
    /// # Errors
    ///
    /// The first line that is illegal or whose expectation fails.
    pub fn replay<G: Simulator>(
        &self,
        new: impl Fn(&Position) -> Result<G, InvalidPosition>,
    ) -> Result<G, ReplayError> {
        let mut replay = self.steps(new)?;
        while replay.step()?.is_some() {}
        Ok(replay.game)
    }

    /// Starts to play the log on the simulator that `new` makes.
    ///
    /// # Errors
    ///
    /// The simulator refuses the set-up, because a minion has no health left.
    pub fn steps<G: Simulator>(
        &self,
        new: impl Fn(&Position) -> Result<G, InvalidPosition>,
    ) -> Result<Replay<'_, G>, ReplayError> {
        let game = new(&self.start).map_err(|invalid| {
            // Only a simulator knows the auras, so it is asked whose minion is at fault.
            let mut healed = self.start.clone();
            for minion in &mut healed.sides[Player::Second].board {
                (minion.damage, minion.max_health) = (0, minion.max_health.max(1));
            }
            let (player, invalid) = match new(&healed) {
                Ok(_) => (Player::Second, invalid),
                Err(invalid) => (Player::First, invalid),
            };
            self.error(|source| source.board_lines[player], Fault::SetUp(invalid))
        })?;
        Ok(Replay { log: self, state: game.snapshot(), game, next: 0, rng: Rng::new(self.seed, 0) })
    }

    /// For a log that stops under today's rules and not under those of release 0.1, the rulings
    /// that make the difference. None of them can be left out.
    ///
    /// Where today's rules refuse an operation, it is enough that 0.1's play on to a later
    /// expectation that fails. Where an expectation fails today, the whole log must hold.
    pub fn old_rulings_needed(&self) -> Option<OldRulings> {
        let (stop, fault) = self.first_fault(OldRulings::NONE)?;
        let goal = match self.first_fault(OldRulings::RELEASE_0_1) {
            None => self.entries.len(),
            Some((later, old)) if later > stop && old.is_finding() && !fault.is_finding() => later,
            Some(_) => return None,
        };
        let suffice = |old| self.first_fault(old).is_none_or(|(stop, _)| stop >= goal);
        Some(OldRulings::RELEASE_0_1.narrowed(suffice))
    }

    /// The entry at which the reference stops, and why.
    fn first_fault(&self, old: OldRulings) -> Option<(usize, Fault)> {
        let mut replay = match self.steps(|start| Reference::with_old_rulings(start, old)) {
            Ok(replay) => replay,
            Err(error) => return Some((0, error.cause)),
        };
        loop {
            match replay.step() {
                Ok(Some(_)) => {}
                Ok(None) => return None,
                Err(error) => return Some((replay.next - 1, error.cause)),
            }
        }
    }

    /// An error on a line of the log as it was read or, failing that, as it prints.
    fn error(&self, line: impl Fn(&Source) -> u64, fault: Fault) -> ReplayError {
        let printed = || Log::parse(self.to_string().as_bytes()).ok()?.source;
        let printed = self.source.is_none().then(printed).flatten();
        let line = self.source.as_ref().or(printed.as_ref()).and_then(|source| {
            let number = line(source);
            source.text.lines().find(|line| line.number == number)
        });
        match line {
            Some(line) => line.error(fault),
            None => LineError::new(1, "", fault),
        }
    }
}

impl<G: Simulator> Replay<'_, G> {
    /// The game as it stands.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Its snapshot.
    pub fn snapshot(&self) -> &Snapshot {
        &self.state
    }

    /// Tests the expectations up to the next operation, and plays that. `None` is the log's end.
    ///
    /// # Errors
    ///
    /// A line is illegal or its expectation fails. The next call goes on after that line.
    pub fn step(&mut self) -> Result<Option<Step>, ReplayError> {
        self.step_with(|game, mv, chance| game.play_unchecked(mv, chance))
    }

    /// Like [`step`](Replay::step), but `play` makes the move, which is legal, and may trace it.
    ///
    /// # Errors
    ///
    /// As for [`step`](Replay::step).
    pub fn step_with(
        &mut self,
        play: impl FnOnce(&mut G, Move, &mut Script<'_>),
    ) -> Result<Option<Step>, ReplayError> {
        let log = self.log;
        for (entry, line) in log.entries.iter().enumerate().skip(self.next) {
            self.next = entry + 1;
            let error = |fault| log.error(|source| source.entry_lines[entry], fault);
            match line {
                Entry::Expect(expectation) => {
                    if let Some(actual) = expectation.contradiction(&self.game, &self.state) {
                        let expected = expectation.to_string();
                        return Err(error(Fault::Expectation { expected, actual }));
                    }
                }
                Entry::Act { operation, rolls } => {
                    let mv = operation.resolve(&self.state);
                    let mv = mv.and_then(|mv| self.game.check(mv).map(|()| mv));
                    let mv = mv.map_err(|rule| error(Fault::Illegal(rule)))?;
                    let mut script = Script::new(rolls, Some(&mut self.rng));
                    play(&mut self.game, mv, &mut script);
                    self.state = self.game.snapshot();
                    // Simulators may stop at different points of an action that overflows.
                    return match script.misfit() {
                        Some(fault) if self.state.outcome != Some(Outcome::Overflow) => {
                            Err(error(fault))
                        }
                        _ => Ok(Some(Step { entry, mv, rolls: script.used })),
                    };
                }
            }
        }
        Ok(None)
    }
}
