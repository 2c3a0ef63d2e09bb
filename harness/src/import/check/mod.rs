//! Follows a real game by the rules, and starts again from the real position after a difference.

mod auras;
mod case;
mod compare;
mod known;
mod mismatch;
mod moves;
mod set_up;
mod stand_ins;
mod trial;

use stoker_engine::Game;
use stoker_engine::classic::log::{Entry, Expectation, Log};
use stoker_engine::classic::{Phase, State};

use super::scene::{Scene, Timeline};
pub use known::Cause;
use mismatch::Mismatch;
use moves::Disputed;
use set_up::set_up;
pub use stand_ins::BLANK;
use stand_ins::StandIns;
use trial::{Effort, Trial};

/// The most ways to fill a game's hidden secrets that are tried: all, for four of a mage's.
const GUESSES: usize = 6_usize.pow(4);

/// A game, checked.
pub struct Checked<'a> {
    timeline: &'a Timeline,
    stand_ins: StandIns,
    /// Each holds a row of actions whose outcomes agree.
    pub logs: Vec<Log>,
    /// At most one for an action.
    pub differences: Vec<Difference>,
    pub unchecked: usize,
    pub option_lists: usize,
    /// Actions that are in no log.
    gaps: usize,
}

pub struct Difference {
    /// The index of the action.
    pub action: usize,
    pub cause: Option<Cause>,
    pub mismatches: Vec<Mismatch>,
    /// The action in the words of a log.
    pub operation: String,
    site: Site,
}

/// Where a difference shows.
enum Site {
    /// In the outcome of the action, from this state.
    Outcome(State),
    /// In the moves that may follow it, in this state.
    Options(State),
}

/// A log that is still growing.
struct Stretch {
    log: Log,
    state: State,
}

impl<'a> Checked<'a> {
    /// A secret that is never revealed must be one that would not have fired.
    pub fn new(timeline: &'a Timeline) -> Checked<'a> {
        let effort = Effort::default();
        let mut guesses = (0..GUESSES).map_while(|guess| StandIns::new(timeline, guess));
        let mut best =
            Checked::walk(timeline, guesses.next().unwrap_or_default(), &effort, usize::MAX);
        while best.gaps > 0
            && !effort.is_spent()
            && let Some(stand_ins) = guesses.next()
        {
            // A guess takes time even where it leads to no try.
            effort.spend(timeline.actions.len());
            let other = Checked::walk(timeline, stand_ins, &effort, best.gaps);
            if other.gaps < best.gaps {
                best = other;
            }
        }
        best
    }

    /// Whether one log has it all, from the deal.
    pub fn is_whole(&self) -> bool {
        let Timeline { start, has_end, .. } = self.timeline;
        self.gaps == 0 && self.logs.len() == 1 && start.phase == Phase::Mulligan && *has_end
    }

    /// Gives up at `most_gaps`.
    fn walk(
        timeline: &'a Timeline,
        stand_ins: StandIns,
        effort: &Effort,
        most_gaps: usize,
    ) -> Checked<'a> {
        let (logs, differences) = (Vec::new(), Vec::new());
        let mut checked = Checked {
            timeline,
            stand_ins,
            logs,
            differences,
            unchecked: 0,
            option_lists: 0,
            gaps: 0,
        };
        let mut stretch = set_up(&timeline.start, &checked.stand_ins).and_then(Stretch::new);
        for index in 0..timeline.actions.len() {
            let agrees = match &mut stretch {
                Some(stretch) => checked.step(stretch, index, effort),
                None => {
                    checked.unchecked += 1;
                    false
                }
            };
            if !agrees {
                checked.gaps += 1;
                checked.logs.extend(stretch.filter(Stretch::has_begun).map(Stretch::finish));
                stretch = checked.restart(&timeline.actions[index].after);
            }
            if checked.gaps >= most_gaps {
                break;
            }
            if let Some(stretch) = &stretch {
                checked.compare_options(&stretch.state, index);
            }
        }
        let is_wanted = |stretch: &Stretch| stretch.has_begun() || timeline.actions.is_empty();
        checked.logs.extend(stretch.filter(is_wanted).map(Stretch::finish));
        checked
    }

    /// Tells whether the log can go on.
    fn step(&mut self, stretch: &mut Stretch, index: usize, effort: &Effort) -> bool {
        let (before, action) = (self.timeline.before(index), &self.timeline.actions[index]);
        let (state, start) = (stretch.state, stretch.state.snapshot());
        let trial = Trial { state: &state, before, action, stand_ins: &self.stand_ins, effort };
        let attempt = trial.run();
        let goes_on = attempt.arrives()
            && attempt.mv.is_some_and(|mv| stretch.log.push(&start, mv, &attempt.rolls).is_ok());
        stretch.state = if goes_on { attempt.state } else { state };

        // No action comes before the first scene, so its flaws count for the one after it.
        let flaws = (index == 0).then(|| compare::states(&start, before, &self.stand_ins));
        let flaws = flaws.unwrap_or_default();
        if !attempt.mismatches.is_empty() || !flaws.is_empty() {
            self.differences.push(Difference {
                action: index,
                cause: Cause::of_action(trial, &attempt).filter(|_| flaws.is_empty()),
                operation: attempt.mv.map_or(moves::STRANGE.into(), |mv| moves::words(&start, mv)),
                mismatches: if attempt.mismatches.is_empty() { flaws } else { attempt.mismatches },
                site: Site::Outcome(state),
            });
        }
        self.stand_ins.adopt(&attempt.state.snapshot(), &action.after);
        goes_on
    }

    /// `None` unless the rules have a position that looks exactly like the scene.
    fn restart(&self, scene: &Scene) -> Option<Stretch> {
        let state = set_up(scene, &self.stand_ins)?;
        let is_faithful = compare::states(&state.snapshot(), scene, &self.stand_ins).is_empty();
        is_faithful.then(|| Stretch::new(state))?
    }

    fn compare_options(&mut self, state: &State, index: usize) {
        let action = &self.timeline.actions[index];
        let Some(options) = action.options.as_ref().filter(|_| state.outcome().is_none()) else {
            return;
        };
        self.option_lists += 1;
        let Some(disputed) = Disputed::new(state, &action.after, options) else { return };
        let cause = Cause::of_options(state, &disputed);
        // An action counts once, by the graver of its differences.
        if self.differences.last().is_some_and(|last| last.action == index) {
            let is_lighter = |last: &mut Difference| last.cause.is_some() && cause.is_none();
            if self.differences.pop_if(is_lighter).is_none() {
                return;
            }
        }
        self.differences.push(Difference {
            action: index,
            cause,
            mismatches: vec![disputed.mismatch(&state.snapshot())],
            operation: "the list of legal moves".into(),
            site: Site::Options(*state),
        });
    }
}

impl Stretch {
    fn new(state: State) -> Option<Stretch> {
        Some(Stretch { log: Log::new(&state.snapshot().position).ok()?, state })
    }

    fn has_begun(&self) -> bool {
        !self.log.entries().is_empty()
    }

    /// The last state has been compared with the real one, so its answer is the real answer.
    fn finish(mut self) -> Log {
        for expectation in Expectation::of_answer(&self.state.snapshot()) {
            self.log.push_entry(Entry::Expect(expectation));
        }
        self.log
    }
}
