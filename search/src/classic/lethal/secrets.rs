//! Wins against secrets that the mover does not know.
//!
//! The search goes over sets of *worlds*, which the mover cannot tell apart. A move must win in all
//! of them, and what it shows splits the set. A set is lost as soon as one world is by itself.

use rustc_hash::FxHashMap;
use stoker_engine::classic::log::Entry;
use stoker_engine::classic::{Move, State};
use stoker_engine::{Game, Observe};

use super::adversary::Adversary;
use super::effort::Effort;
use super::intent::Intent;
use super::line::follow;
use super::merge::{hash, unordered};
use super::problem::{Draws, Problem};
use super::prover::Answer;
use super::reach::Reach;
use super::{Proof, Search, Stride, intents};

/// The most moves that are made before the secrets are known.
const MAX_DEPTH: u32 = 48;
/// The most outcomes of one move in all worlds.
const MAX_OUTCOMES: usize = 1 << 14;

/// The line is the course against the secrets of `real`, which decide nothing else.
pub(super) fn solve(
    worlds: &[State],
    real: &State,
    effort: &mut Effort<'_>,
) -> Result<Vec<Entry>, Answer> {
    let reaches = worlds.iter().map(|world| Reach::of(&world.snapshot().position));
    let reach = reaches.reduce(Reach::or).unwrap_or_default();
    let problem = Problem { player: real.mover(), draws: Draws::Written, may_end: true, reach };
    let mut search = Worlds { problem, effort, moves: FxHashMap::default(), draws: false };
    search.decide(worlds, &[], 0)?;
    let mut worlds = worlds.to_vec();
    if reach.deck_order || search.draws && reach.drawn_cards {
        return Err(Answer::Unknown);
    }
    if search.draws {
        search.problem.draws = Draws::Blank;
        search.moves.clear();
        worlds.iter_mut().for_each(|world| *world = search.problem.pose(world));
        search.decide(&worlds, &[], 0).map_err(|_| Answer::Unknown)?;
    }
    let enemy = real.mover().opponent();
    let is_real = |world: &&State| world.secrets(enemy).eq(real.secrets(enemy));
    let world = *worlds.iter().find(is_real).unwrap_or(&worlds[0]);
    Ok(search.course(worlds, world).into_iter().map(|stride| stride.entry(true)).collect())
}

struct Worlds<'a, 'b> {
    problem: Problem,
    effort: &'a mut Effort<'b>,
    /// The winning move of each set that has been searched.
    moves: FxHashMap<u64, Result<Move, Answer>>,
    /// Whether a move that was tried draws a card.
    draws: bool,
}

impl Worlds<'_, '_> {
    fn decide(&mut self, worlds: &[State], hint: &[Intent], depth: u32) -> Result<(), Answer> {
        if !worlds.iter().all(State::may_win_this_turn) {
            return Err(Answer::Lost);
        }
        if let [world] = worlds {
            return self.prove(world, hint).map(drop);
        }
        let key = key(worlds);
        if !self.moves.contains_key(&key) && depth < MAX_DEPTH {
            self.moves.insert(key, Err(Answer::Unknown));
            let found = self.winning_move(worlds, hint, depth);
            self.moves.insert(key, found);
        }
        self.moves.get(&key).map_or(Err(Answer::Unknown), |found| found.map(drop))
    }

    fn winning_move(
        &mut self,
        worlds: &[State],
        hint: &[Intent],
        depth: u32,
    ) -> Result<Move, Answer> {
        let (mut hint, adversary) = (hint.to_vec(), Adversary::new(self.problem));
        for world in worlds {
            if follow(world, &hint, &adversary).is_none() {
                hint = intents(&self.prove(world, &hint)?.course);
            }
        }
        let mut moves = self.problem.moves(&worlds[0], true);
        let hinted = hint.first().and_then(|intent| intent.resolve(&worlds[0]));
        moves.sort_by_key(|&mv| Some(mv) != hinted);
        let mut answer = Answer::Lost;
        for mv in moves {
            let rest = &hint[usize::from(Some(mv) == hinted)..];
            let sets = self.split(worlds, mv);
            match sets
                .and_then(|it| it.iter().try_for_each(|set| self.decide(set, rest, depth + 1)))
            {
                Ok(()) => return Ok(mv),
                Err(Answer::Lost) => {}
                Err(_) => answer = Answer::Unknown,
            }
        }
        Err(answer)
    }

    fn prove(&mut self, world: &State, hint: &[Intent]) -> Result<Proof, Answer> {
        let mut search = Search { real: world, shuffles: false, effort: self.effort };
        search.attempt(self.problem, hint, u64::MAX).inspect(|proof| self.draws |= proof.draws)
    }

    /// The unfinished games that a move leads to, by what the mover then sees.
    fn split(&mut self, worlds: &[State], mv: Move) -> Result<Vec<Vec<State>>, Answer> {
        let (problem, mut reached) = (self.problem, Vec::new());
        for outcome in worlds.iter().flat_map(|world| problem.outcomes(world, mv)).flatten() {
            if !self.effort.spend(2) || reached.len() == MAX_OUTCOMES {
                return Err(Answer::Unknown);
            }
            self.draws |= outcome.drew;
            let state = outcome.state;
            if problem.goes_on(&state) {
                reached.push((self.sight(&state), state.fingerprint(), state));
            } else if !problem.is_won(&state) {
                return Err(Answer::Lost);
            }
        }
        reached.sort_by_key(|&(sight, fingerprint, _)| (sight, fingerprint));
        reached.dedup_by_key(|&mut (_, fingerprint, _)| fingerprint);
        let sets = reached.chunk_by(|a, b| a.0 == b.0);
        Ok(sets.map(|set| set.iter().map(|it| it.2).collect()).collect())
    }

    fn sight(&self, state: &State) -> u64 {
        hash(state.view(self.problem.player))
    }

    /// Plays the strategy in one world, with bad luck. It ends early if the effort does.
    fn course(&mut self, mut worlds: Vec<State>, mut world: State) -> Vec<Stride> {
        let (adversary, mut course) = (Adversary::new(self.problem), Vec::new());
        while let Some(&Ok(mv)) = self.moves.get(&key(&worlds)) {
            let (after, rolls) = adversary.worst_rolls(&world, mv);
            course.push(Stride::new(&world, mv, rolls));
            world = after;
            let mut sets = self.split(&worlds, mv).unwrap_or_default().into_iter();
            worlds = sets.find(|set| self.sight(&set[0]) == self.sight(&world)).unwrap_or_default();
        }
        if worlds.len() == 1 {
            course.extend(self.prove(&world, &[]).into_iter().flat_map(|proof| proof.course));
        }
        course
    }
}

fn key(worlds: &[State]) -> u64 {
    unordered(worlds.iter().map(State::fingerprint))
}
