//! Lines that win word for word, whatever the rolls.
//!
//! The search goes over sets of states: all that the operations so far may have led to. No
//! operation may follow the end of a game, so every state must be won by the same, last one.

use rustc_hash::FxHashSet;
use stoker_engine::Game;
use stoker_engine::classic::log::Operation;
use stoker_engine::classic::{Move, State};

use super::beam::{Beam, Expansion, Mark, Space};
use super::effort::Effort;
use super::merge::{exact_key, hash, places_matter, unordered};
use super::outcomes::{Outcome, Outcomes};
use super::outlook::Taste;
use super::problem::Problem;
use super::prover::Round;

/// The most states in a set, and the most moves played for one operation, during the search.
const SEARCHED: (usize, u64) = (64, 2048);
/// The same when a line is tested, with the moves counted for the whole of it.
const TESTED: (usize, u64) = (1 << 14, 1 << 20);
/// Bounds the memory, since a node is many states.
const LAST_ROUND: u32 = 8;

struct Sets(Problem);

impl Sets {
    /// The states after an operation, which are all won or all unfinished.
    fn after(
        &self,
        states: &[State],
        operation: &Operation,
        (max_states, max_work): (usize, u64),
        work: &mut u64,
        must_stop: &dyn Fn(u64) -> bool,
    ) -> Option<Vec<State>> {
        let (until, mut seen) = (*work + max_work, FxHashSet::default());
        let mut reached: Vec<State> = Vec::new();
        for state in states {
            let mv = operation.resolve(&state.snapshot()).ok()?;
            state.check(mv).ok()?;
            for (Outcome { state: after, .. }, tried) in
                Outcomes::by_rolls(state, mv).flatten().zip(0..)
            {
                *work += 2;
                let won = self.0.is_won(&after);
                let agrees = reached.first().is_none_or(|first| self.0.is_won(first) == won);
                if !agrees || !(won || self.0.goes_on(&after)) || *work > until || must_stop(tried)
                {
                    return None;
                }
                if seen.insert(if won { 0 } else { after.fingerprint() }) {
                    reached.push(after);
                }
                if reached.len() > max_states {
                    return None;
                }
            }
        }
        Some(reached)
    }

    /// A set's moves are those of its first state.
    fn after_move(&self, states: &[State], mv: Move, work: &mut u64) -> Option<Vec<State>> {
        self.after(
            states,
            &Operation::new(&states[0].snapshot(), mv).ok()?,
            SEARCHED,
            work,
            &|_| false,
        )
    }
}

impl Space for Sets {
    type Node = Vec<State>;

    fn expand(&self, states: &Vec<State>, effort: &Effort) -> Expansion {
        let mut found = Expansion::default();
        let places_matter = places_matter(&states[0].snapshot().position, self.0.reach);
        for mv in
            self.0.moves(&states[0], places_matter).into_iter().take_while(|_| !effort.must_stop())
        {
            found.work += 2;
            let Some(reached) = self.after_move(states, mv, &mut found.work) else { continue };
            if self.0.is_won(&reached[0]) {
                found.wins.push(mv);
                continue;
            }
            let keys = reached.iter().map(|state| exact_key(state, true, self.0.reach));
            found.children.push((mv, unordered(keys)));
        }
        found
    }

    fn mark(&self, states: &Vec<State>, taste: &Taste) -> Option<Mark> {
        let marks: Vec<_> = states.iter().map(|it| Mark::of(it, taste)).collect::<Option<_>>()?;
        Some(Mark {
            twins: unordered(marks.iter().map(|mark| mark.twins)),
            score: marks.iter().map(|mark| mark.score).min()?,
            niche: hash((marks[0].niche, marks.len() > 1)),
        })
    }

    fn child(&self, states: &Vec<State>, mv: Move) -> Vec<State> {
        self.after_move(states, mv, &mut 0).expect("`expand` has played this move")
    }
}

/// Whether these operations win whatever the rolls. It says no if there are too many to try.
pub(super) fn always_wins(
    problem: Problem,
    root: &State,
    line: &[Operation],
    effort: &Effort,
) -> bool {
    let ((max_states, max_work), mut work) = (TESTED, 0);
    let must_stop = |tried| effort.must_stop_after(tried);
    let step = |states: Vec<State>, operation| {
        Sets(problem).after(
            &states,
            operation,
            (max_states, max_work - work),
            &mut work,
            &must_stop,
        )
    };
    line.iter().try_fold(vec![*root], step).is_some_and(|states| problem.is_won(&states[0]))
}

/// A line that wins whatever the rolls, as its moves when every roll is 0.
pub(super) fn search(problem: Problem, root: &State, effort: &mut Effort) -> Option<Vec<Move>> {
    let sets = Sets(problem);
    for round in (0..=LAST_ROUND).map(Round) {
        let mut beam = Beam::new(&sets, vec![*root], round.taste(0), round.width());
        while let Some(lines) = beam.advance(effort) {
            if let Some(line) = lines.into_iter().next() {
                return Some(line);
            }
        }
        if beam.is_exhaustive() || !effort.remains() {
            break;
        }
    }
    None
}
