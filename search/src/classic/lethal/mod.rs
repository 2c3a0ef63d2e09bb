//! The exact search for a win in this turn. docs/best.md says what it may know, and how it works.
//!
//! ```
//! use stoker_engine::classic::{State, log::Log};
//! use stoker_search::classic::lethal::{self, Verdict};
//!
//! let log = b"rules classic; player 1 mage; hand ice-lance frostbolt; player 2 rogue; health 7; begin";
//! let state = Log::parse(log)?.replay(State::new)?;
//! let Verdict::Win(win) = lethal::solve(&state, |moves| moves > 1_000_000) else { panic!() };
//! assert_eq!(win.line[0].to_string(), "play frostbolt on e0");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapt;
mod adversary;
mod beam;
pub(crate) mod blind;
mod effort;
mod fixed;
pub(crate) mod intent;
mod line;
mod merge;
mod outcomes;
mod outlook;
mod problem;
mod prover;
mod reach;
mod secrets;
#[cfg(test)]
mod tests;
mod volley;

use adversary::Adversary;
use effort::{Effort, Stop};
use intent::Intent;
use problem::{Draws, Problem};
use prover::{Answer, Prover, Strategy};
use reach::Reach;
use stoker_engine::Game;
use stoker_engine::chance::{NoChance, Roll};
use stoker_engine::classic::log::{Entry, Operation};
use stoker_engine::classic::{Move, Phase, State};

/// The moves that each attempt to better a win may play, at least.
const REFINEMENT: u64 = 400_000;

/// What the search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A win that no roll can prevent.
    Win(Win),
    /// Every line was tried, and none wins for all rolls, even with the deck as it lies.
    NoWin,
    /// The search was stopped before it knew.
    Unknown,
}

/// A win in this turn, against the secrets that the opponent really has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The operations, for the deck as it lies.
    pub line: Vec<Entry>,
    /// Whether the line wins as it stands, whatever the rolls. Otherwise other rolls may call for
    /// other moves, and the line records the rolls of one unlucky course.
    pub fixed: bool,
    /// For which orders of the mover's deck there is a win.
    pub orders: Orders,
}

/// The orders of the mover's deck for which a win is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Orders {
    /// Any order, with the same moves: what is drawn makes no difference.
    Irrelevant,
    /// Any order, though other draws may call for other moves.
    All,
    /// The order in which the deck lies. A player who does not know it cannot be sure to win.
    Written,
    /// The order in which the deck lies. The search gave up on the others.
    Unproven,
}

impl Win {
    /// Whether the mover wins whatever the rolls and the order of its deck.
    pub fn is_certain(&self) -> bool {
        matches!(self.orders, Orders::Irrelevant | Orders::All)
    }
}

/// Searches for a win before the opponent's next move, on the current rayon pool.
///
/// `stop` is asked often whether to give up, and is told how many moves have been played. Unless it
/// says yes, the result is the same for any number of threads.
pub fn solve(state: &State, stop: impl Fn(u64) -> bool + Sync) -> Verdict {
    solve_with(state, &mut Effort::new(&stop), None)
}

/// As [`solve`], but once a win is found, `stop_improving` says how long it may be improved.
pub fn solve_and_improve(
    state: &State,
    stop: impl Fn(u64) -> bool + Sync,
    stop_improving: impl Fn(u64) -> bool + Sync,
) -> Verdict {
    solve_with(state, &mut Effort::new(&stop), Some(&stop_improving))
}

fn solve_with<'a>(state: &State, effort: &mut Effort<'a>, then: Option<Stop<'a>>) -> Verdict {
    if state.outcome().is_some() || state.phase() == Phase::Mulligan || !state.may_win_this_turn() {
        return Verdict::NoWin;
    }
    let reach = Reach::of(&state.snapshot().position);
    let mut search = Search { real: state, shuffles: reach.shuffles, effort };
    let problem = Problem { player: state.mover(), draws: Draws::Written, may_end: true, reach };
    match search.attempt(problem, &[], u64::MAX) {
        Ok(proof) => {
            then.into_iter().for_each(|stop| search.effort.extend(stop));
            Verdict::Win(search.refine(proof))
        }
        Err(Answer::Lost) => Verdict::NoWin,
        Err(_) => Verdict::Unknown,
    }
}

struct Search<'a, 'b> {
    real: &'a State,
    /// Whether a card may be shuffled into the mover's deck, which gives any deck several orders.
    shuffles: bool,
    effort: &'a mut Effort<'b>,
}

/// A solved problem, and one course of its solution in the real game.
struct Proof {
    problem: Problem,
    draws: bool,
    course: Vec<Stride>,
}

/// One move of a course.
struct Stride {
    intent: Intent,
    operation: Operation,
    rolls: Vec<Roll>,
}

impl Stride {
    fn new(before: &State, mv: Move, rolls: Vec<Roll>) -> Stride {
        let operation = Operation::new(&before.snapshot(), mv).expect("a legal move has words");
        Stride { intent: Intent::new(before, mv), operation, rolls }
    }

    fn entry(self, with_rolls: bool) -> Entry {
        let rolls = self.rolls.iter().filter(|_| with_rolls).map(|roll| roll.picked).collect();
        Entry::Act { operation: self.operation, rolls }
    }
}

fn intents(course: &[Stride]) -> Vec<Intent> {
    course.iter().map(|stride| stride.intent).collect()
}

impl Search<'_, '_> {
    fn attempt(
        &mut self,
        problem: Problem,
        hint: &[Intent],
        allowance: u64,
    ) -> Result<Proof, Answer> {
        let ceiling = self.effort.restrict(allowance);
        let mut prover = Prover::new(problem, self.effort);
        let answer = prover.solve(&problem.pose(self.real), hint);
        let Prover { strategy, draws, .. } = prover;
        self.effort.restore(ceiling);
        match answer {
            Answer::Won => Ok(Proof { problem, draws, course: self.course(problem, &strategy) }),
            _ => Err(answer),
        }
    }

    /// Plays a strategy in the real game, with bad luck.
    fn course(&self, problem: Problem, strategy: &Strategy) -> Vec<Stride> {
        let (mut real, mut posed) = (*self.real, problem.pose(self.real));
        let (adversary, mut course) = (Adversary::new(problem), Vec::new());
        while problem.goes_on(&real) {
            let mv = strategy[&posed.fingerprint()];
            let (after, rolls) = adversary.worst_rolls(&real, mv);
            if problem.draws == Draws::Blank {
                posed.play_unchecked(mv, &mut outcomes::Odometer::set_to(&rolls));
            } else {
                posed = problem.pose(&after);
            }
            course.push(Stride::new(&real, mv, rolls));
            real = after;
        }
        course
    }

    /// Looks for a win that needs no knowledge of the deck, then for one that does not wait for
    /// the end of the turn, then for one fixed line.
    fn refine(&mut self, mut proof: Proof) -> Win {
        let allowance = REFINEMENT.max(self.effort.spent);
        let mut orders = Orders::Irrelevant;
        let reach = proof.problem.reach;
        if reach.deck_order && self.has_orders() {
            orders = Orders::Unproven;
        } else if self.depends_on_order(&proof) {
            let [blank, shuffled] =
                [Draws::Blank, Draws::Shuffled].map(|draws| Problem { draws, ..proof.problem });
            let general = if reach.drawn_cards {
                Err(Answer::Unknown)
            } else {
                self.attempt(blank, &intents(&proof.course), allowance)
            };
            match general.or_else(|_| self.attempt(shuffled, &intents(&proof.course), allowance)) {
                Ok(general) => proof = general,
                Err(Answer::Lost) => orders = Orders::Written,
                Err(_) => orders = Orders::Unproven,
            }
            if proof.problem.draws == Draws::Shuffled {
                orders = Orders::All;
            }
        }
        // With the deck as it lies, a new line could rest on draws that the old one did not need.
        let draws = match (orders, proof.problem.draws) {
            (Orders::Irrelevant, Draws::Written) if self.has_orders() => Draws::Blank,
            (_, draws) => draws,
        };
        let may_redo = !(draws == Draws::Blank && reach.drawn_cards);
        let mut problem = if may_redo { Problem { draws, ..proof.problem } } else { proof.problem };
        if may_redo
            && proof
                .course
                .last()
                .is_some_and(|step| step.intent == Intent::new(self.real, Move::End))
            && let Ok(sooner) = self.attempt(Problem { may_end: false, ..problem }, &[], allowance)
        {
            (problem, proof) = (sooner.problem, sooner);
        }

        let mut fixed = self.is_fixed(problem, &proof.course);
        if !fixed
            && may_redo
            && let Some(course) = self.fixed_course(problem, allowance)
        {
            (proof.course, fixed) = (course, true);
        }
        Win { line: proof.course.into_iter().map(|it| it.entry(!fixed)).collect(), fixed, orders }
    }

    fn has_orders(&self) -> bool {
        let deck = outcomes::deck(self.real);
        self.shuffles
            || deck[outcomes::shown(self.real)..].windows(2).any(|pair| pair[0] != pair[1])
    }

    fn depends_on_order(&self, proof: &Proof) -> bool {
        proof.draws && self.has_orders()
    }

    fn is_fixed(&self, problem: Problem, course: &[Stride]) -> bool {
        let line: Vec<_> = course.iter().map(|step| step.operation.clone()).collect();
        fixed::always_wins(problem, self.real, &line, self.effort)
    }

    fn fixed_course(&mut self, problem: Problem, allowance: u64) -> Option<Vec<Stride>> {
        // Such a line would be one for the deck as it lies, and no part of the proven strategy.
        if problem.draws == Draws::Shuffled {
            return None;
        }
        let ceiling = self.effort.restrict(allowance);
        let line = fixed::search(problem, &problem.pose(self.real), self.effort);
        self.effort.restore(ceiling);
        let mut state = *self.real;
        let step = |mv| {
            let step = Stride::new(&state, mv, Vec::new());
            state.play_unchecked(mv, &mut NoChance);
            step
        };
        let course: Vec<Stride> = line?.into_iter().map(step).collect();
        self.is_fixed(problem, &course).then_some(course)
    }
}
