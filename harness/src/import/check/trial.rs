//! Plays one real action by the rules, and searches for the rolls that give its real outcome.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::classic::{EventKind, Move, Snapshot, State, Story};
use stoker_engine::{Chance, Game};

use super::compare;
use super::mismatch::{Mismatch, Topic};
use super::moves::{self, STRANGE};
use super::stand_ins::StandIns;
use crate::import::scene::{Action, Scene};

/// The most outcomes to try for one move.
const TRIES: u32 = 5_000;
/// The most for one game. After that each move gets a single try.
const TRIES_PER_GAME: usize = 200_000;

/// The tries that a game has used.
#[derive(Default)]
pub struct Effort(Cell<usize>);

impl Effort {
    pub fn spend(&self, tries: usize) {
        self.0.update(|used| used.saturating_add(tries));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() >= TRIES_PER_GAME
    }
}

/// A real action, and the state of the rules in which to try it.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub state: &'a State,
    pub before: &'a Scene,
    pub action: &'a Action,
    pub stand_ins: &'a StandIns,
    pub effort: &'a Effort,
}

/// The closest that the rules came. If they refuse the move, the state is still the one before it.
pub struct Attempt {
    /// `None` if the action names something that is not there.
    pub mv: Option<Move>,
    pub rolls: Vec<Roll>,
    pub state: State,
    pub story: Story,
    pub mismatches: Vec<Mismatch>,
}

/// These rolls, and 0 after them.
struct Prefix<'a>(std::slice::Iter<'a, u32>);

impl Chance for Prefix<'_> {
    fn pick(&mut self, candidates: u32) -> u32 {
        self.0.next().map_or(0, |&roll| roll.min(candidates - 1))
    }
}

impl Trial<'_> {
    pub fn run(self) -> Attempt {
        let start = self.state.snapshot();
        let attempts = moves::candidates(self.before, self.action).into_iter();
        let attempts = attempts.map(|mv| self.search(&start, mv));
        let closest = attempts.min_by_key(|it| (it.story.events.is_empty(), it.distance()));
        closest.unwrap_or_else(|| self.refusal(None, STRANGE.into()))
    }

    fn refusal(self, mv: Option<Move>, words: String) -> Attempt {
        let mismatches = vec![Mismatch::new(Topic::Moves, &[], &[words])];
        Attempt { mv, rolls: Vec::new(), state: *self.state, story: Story::default(), mismatches }
    }

    /// Best first, changing one roll at a time. Avenging Wrath has millions of outcomes, but the
    /// order of the real hits leads straight to the right one.
    fn search(self, start: &Snapshot, mv: Move) -> Attempt {
        let mover = self.before.mover;
        let first = match mv {
            Move::Mulligan(_) => {
                moves::mulligan_rolls(&self.before.seats[mover], &self.action.after.seats[mover])
            }
            _ => Vec::new(),
        };
        let mut best = self.play(start, mv, &first);
        let mut open = BTreeMap::from([((self.rank(&best), 0), (best.rolls.clone(), first.len()))]);
        let mut tries = 0;
        while let Some((_, (rolls, settled))) = open.pop_first() {
            for (index, roll) in rolls.iter().enumerate().skip(settled) {
                for picked in 1..roll.candidates {
                    if best.mismatches.is_empty() || tries == TRIES || self.effort.is_spent() {
                        return best;
                    }
                    tries += 1;
                    let prefix = rolls[..index].iter().map(|roll| roll.picked).chain([picked]);
                    let attempt = self.play(start, mv, &prefix.collect::<Vec<_>>());
                    open.insert((self.rank(&attempt), tries), (attempt.rolls.clone(), index + 1));
                    if attempt.mismatches.is_empty() || self.rank(&attempt) < self.rank(&best) {
                        best = attempt;
                    }
                }
            }
        }
        best
    }

    fn rank(self, attempt: &Attempt) -> (Reverse<usize>, usize) {
        let hits = attempt.story.events.iter().filter_map(|event| match event.kind {
            EventKind::Damaged { target, .. } | EventKind::ShieldBroken(target) => Some(target),
            _ => None,
        });
        let pairs = hits.zip(&self.action.course.hits);
        let alike =
            pairs.take_while(|(ours, real)| (ours.player, ours.place) == (real.0, Some(real.1)));
        (Reverse(alike.count()), attempt.distance())
    }

    fn play(self, start: &Snapshot, mv: Move, rolls: &[u32]) -> Attempt {
        self.effort.spend(1);
        let (mut state, mut chance) = (*self.state, Recorder::new(Prefix(rolls.iter())));
        let Ok(story) = state.play_traced(mv, &mut chance) else {
            return self.refusal(Some(mv), moves::words(start, mv));
        };
        let Action { course, after, .. } = self.action;
        let mut mismatches = compare::states(&state.snapshot(), after, self.stand_ins);
        mismatches.extend(compare::courses(start, &story, course));
        if let (Move::Play { slot, .. }, Some(real)) = (mv, course.shown_cost) {
            let ours = start.current[start.position.mover].costs[usize::from(slot.0)];
            let topic = Topic::Course("the played card's cost");
            mismatches.extend((ours != real).then(|| Mismatch::new(topic, &[ours], &[real])));
        }
        Attempt { mv: Some(mv), rolls: chance.into_rolls(), state, story, mismatches }
    }
}

impl Attempt {
    /// Whether the real state is reached, perhaps by another way.
    pub fn arrives(&self) -> bool {
        self.mismatches.iter().all(|mismatch| matches!(mismatch.topic, Topic::Course(_)))
    }

    fn distance(&self) -> usize {
        self.mismatches.iter().map(Mismatch::size).sum()
    }
}
