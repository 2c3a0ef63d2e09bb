//! A game with its past: enough to write its log, and to tell each player what it has seen.

use pyo3::prelude::*;
use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::{Chance, Player, Rng, basic, classic};
use stoker_harness::play::protocol::Extras;
use stoker_search::classic::belief::Beliefs;

use super::history::History;
use super::rule_set::RuleSet;
use crate::errors::illegal;
use crate::json::to_python;

/// A game from its start to now.
pub struct Course<G: RuleSet> {
    pub start: G,
    pub state: G,
    pub moves: Vec<(G::Move, Vec<Roll>)>,
    /// Move `n` rolls from stream `n + 1` of this, so a pickle needs no generator's state.
    pub seed: u64,
    history: History<G>,
}

impl<G: RuleSet> Clone for Course<G> {
    fn clone(&self) -> Self {
        // Otherwise each copy that is looked at would go through the same moves again.
        let history = self.history.copy_after(&self.moves);
        Course { moves: self.moves.clone(), history, ..*self }
    }
}

#[derive(Clone)]
pub enum AnyCourse {
    Basic(Box<Course<basic::State>>),
    Classic(Box<Course<classic::State>>),
}

/// Evaluates one expression for either rule set.
macro_rules! either {
    ($any:expr, $course:ident => $work:expr) => {
        match $any {
            AnyCourse::Basic($course) => $work,
            AnyCourse::Classic($course) => $work,
        }
    };
}
pub(crate) use either;

impl AnyCourse {
    pub fn reseed(&mut self, seed: u64) {
        either!(self, course => course.seed = seed);
    }
}

/// The rolls that a line names, and then the game's own.
struct Loaded<'a>(std::slice::Iter<'a, u32>, Rng);

impl Chance for Loaded<'_> {
    fn pick(&mut self, candidates: u32) -> u32 {
        let Loaded(given, rng) = self;
        given.next().map_or_else(|| rng.pick(candidates), |&roll| roll.min(candidates - 1))
    }
}

impl<G: RuleSet> Course<G> {
    pub fn new(start: G, seed: u64) -> Self {
        Course { start, state: start, moves: Vec::new(), seed, history: History::new(start) }
    }

    /// Makes the move on a log's line, or else changes nothing.
    pub fn play_line(&mut self, line: &str) -> PyResult<()> {
        let refuse = |why: String| illegal(format!("{:?}: {why}", format!("{line:.200}")));
        let (words, given) = split_rolls(line).map_err(refuse)?;
        let mv = G::read_move(&self.state.view(self.state.mover()), words).map_err(refuse)?;
        self.play(mv, &given).map_err(refuse)
    }

    /// Makes a legal move, unless it cannot have these rolls.
    pub fn play(&mut self, mv: G::Move, given: &[u32]) -> Result<(), String> {
        let stream = self.moves.len() as u64 + 1;
        let chance = Loaded(given.iter(), Rng::new(self.seed, stream));
        let (mut after, mut recorder) = (self.state, Recorder::new(chance));
        after.play_unchecked(mv, &mut recorder);
        let rolls = recorder.into_rolls();
        if let Some((roll, used)) = given.iter().zip(&rolls).find(|it| *it.0 != it.1.picked) {
            let count = used.candidates;
            return Err(format!("the roll {roll} is out of range: there are {count} candidates"));
        }
        if rolls.len() < given.len() {
            return Err(format!("the move uses {} of its {} rolls", rolls.len(), given.len()));
        }
        self.state = after;
        self.moves.push((mv, rolls));
        Ok(())
    }

    pub fn beliefs(&self, player: Player) -> Beliefs {
        self.history.beliefs_after(&self.moves, player)
    }

    /// The protocol's `view` and `events`.
    pub fn seen_by<'py>(&self, py: Python<'py>, player: Player) -> PyResult<Bound<'py, PyAny>> {
        let (view, extras) = (self.state.view(player), Extras::with_history());
        let (memory, events) = self.history.seen_after(&self.moves, player);
        to_python(py, &(G::describe(&view, player, &memory, extras), events))
    }
}

fn split_rolls(line: &str) -> Result<(&str, Vec<u32>), String> {
    let uncommented = line.split('#').next().unwrap_or_default();
    let Some((words, rolls)) = uncommented.split_once(" rolls ") else { return Ok((line, vec![])) };
    let rolls: Result<_, _> = rolls.split_whitespace().map(str::parse).collect();
    Ok((words, rolls.map_err(|_| "`rolls` takes numbers, counted from 0")?))
}
