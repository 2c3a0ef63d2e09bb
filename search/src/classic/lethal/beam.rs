//! Breadth-first search that keeps only so many positions a move. If it never has to drop one, it
//! has been exhaustive.

use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use stoker_engine::Game;
use stoker_engine::classic::{Move, State};

use super::adversary::Adversary;
use super::effort::Effort;
use super::merge::{exact_key, loose_key, places_matter};
use super::outlook::Taste;

/// The longest line. Some hands can play cards without end.
pub(super) const MAX_MOVES: usize = 200;
/// Positions expanded between two looks at the clock.
const CHUNK: usize = 256;
/// Positions that are not worth handing to another thread.
const GRAIN: usize = 4;
/// The most keys that a layer remembers.
const MAX_SEEN: usize = 1 << 21;
/// The most wins reported from one layer.
const MAX_WINS: usize = 8;
/// Positions that differ only in places or the order of play crowd each other this much more.
const TWIN_CROWDING: u64 = 8;

/// How a position is ranked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// See [`loose_key`].
    pub twins: u64,
    pub score: i32,
    pub niche: u64,
}

impl Mark {
    /// `None` if the cards rule out a win from here.
    pub fn of(state: &State, taste: &Taste) -> Option<Mark> {
        state.may_win_this_turn().then(|| {
            let snapshot = state.snapshot();
            let (score, niche) = taste.judge(state, &snapshot);
            Mark { twins: loose_key(&snapshot.position), score, niche }
        })
    }
}

/// What the moves of one node lead to.
#[derive(Default)]
pub(super) struct Expansion {
    /// Children with one key are merged.
    pub children: Vec<(Move, u64)>,
    pub wins: Vec<Move>,
    /// Moves played.
    pub work: u64,
}

/// A graph to search.
pub(super) trait Space: Sync {
    type Node: Send + Sync;

    /// It may leave moves out once the effort is stopped.
    fn expand(&self, node: &Self::Node, effort: &Effort) -> Expansion;

    /// `None` if it cannot be won.
    fn mark(&self, node: &Self::Node, taste: &Taste) -> Option<Mark>;

    /// The child that `expand` reported for this move.
    fn child(&self, node: &Self::Node, mv: Move) -> Self::Node;
}

impl Space for Adversary {
    type Node = State;

    fn expand(&self, state: &State, effort: &Effort) -> Expansion {
        // No move brings a card within reach that was out of it, so this holds for the children.
        let reach = self.problem.reach;
        let places_matter = places_matter(&state.snapshot().position, reach);
        let moves = self.problem.moves(state, places_matter);
        let mut found = Expansion { work: moves.len() as u64, ..Expansion::default() };
        for (mv, _) in moves.into_iter().zip(0..).take_while(|it| !effort.must_stop_after(it.1)) {
            let after = self.follow(state, mv);
            if self.problem.is_won(&after) {
                found.wins.push(mv);
            } else if self.problem.goes_on(&after) {
                found.children.push((mv, exact_key(&after, places_matter, reach)));
            }
        }
        found
    }

    fn mark(&self, state: &State, taste: &Taste) -> Option<Mark> {
        Mark::of(state, taste)
    }

    fn child(&self, state: &State, mv: Move) -> State {
        self.follow(state, mv)
    }
}

#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    mv: Move,
    key: u64,
}

pub(super) struct Beam<'a, S: Space> {
    space: &'a S,
    taste: Taste,
    width: usize,
    layer: Vec<S::Node>,
    /// For each layer after the root, where its nodes came from.
    links: Vec<Vec<Link>>,
    exhaustive: bool,
}

impl<'a, S: Space> Beam<'a, S> {
    pub fn new(space: &'a S, root: S::Node, taste: Taste, width: usize) -> Self {
        Beam { space, taste, width, layer: vec![root], links: Vec::new(), exhaustive: true }
    }

    /// Whether no position has been dropped.
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }

    /// Goes one move deeper and returns some winning lines of that length, or `None` at the end.
    pub fn advance(&mut self, effort: &mut Effort) -> Option<Vec<Vec<Move>>> {
        if self.layer.is_empty() || self.links.len() == MAX_MOVES {
            self.exhaustive &= self.layer.is_empty();
            return None;
        }
        let (space, taste) = (self.space, self.taste);
        let child = |link: &Link| space.child(&self.layer[link.parent as usize], link.mv);
        let (mut seen, mut kept, mut wins) = (FxHashSet::default(), Vec::new(), Vec::new());
        for (chunk, first) in self.layer.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            let nodes = chunk.par_iter().with_min_len(GRAIN);
            let expand = |node| (!effort.must_stop()).then(|| space.expand(node, effort));
            let expansions: Vec<_> = nodes.filter_map(expand).collect();
            let work = expansions.iter().map(|expansion| expansion.work).sum();
            let mut new = Vec::new();
            for (expansion, parent) in expansions.into_iter().zip(first..) {
                wins.extend(expansion.wins.into_iter().map(|mv| Link { parent, mv, key: 0 }));
                let children = expansion.children.into_iter().filter(|it| seen.insert(it.1));
                new.extend(children.map(|(mv, key)| Link { parent, mv, key }));
            }
            // Most children are repeats, so it pays to play the others again before judging them.
            let marked = |link: &Link| {
                let node = (!effort.must_stop()).then(|| child(link))?;
                Some((*link, space.mark(&node, &taste)?))
            };
            kept.par_extend(new.par_iter().with_min_len(8 * GRAIN).filter_map(marked));
            if !effort.spend(work) {
                self.exhaustive = false;
                return None;
            }
            wins.truncate(MAX_WINS);
            // A position that is ruled out stays in `seen`, which must not grow without bound.
            if seen.len() > MAX_SEEN || kept.len() > 4 * self.width {
                self.exhaustive &= kept.len() <= self.width;
                kept = fittest(kept, self.width, taste.crowding);
                seen.clear();
                seen.extend(kept.iter().map(|(link, _)| link.key));
            }
        }
        self.exhaustive &= kept.len() <= self.width;
        let kept = fittest(kept, self.width, taste.crowding);
        let links: Vec<Link> = kept.into_iter().map(|(link, _)| link).collect();
        let lines = wins.into_iter().map(|link| self.line(link)).collect();
        let next = |link| (!effort.must_stop()).then(|| child(link));
        self.layer = links.par_iter().with_min_len(CHUNK).filter_map(next).collect();
        self.exhaustive &= self.layer.len() == links.len();
        self.links.push(links);
        Some(lines)
    }

    fn line(&self, mut link: Link) -> Vec<Move> {
        let mut line = vec![link.mv];
        for layer in self.links.iter().rev() {
            link = layer[link.parent as usize];
            line.push(link.mv);
        }
        line.reverse();
        line
    }
}

/// The best of each niche, more of them from the better niches. Ties go to the earlier.
fn fittest(mut all: Vec<(Link, Mark)>, width: usize, crowding: i32) -> Vec<(Link, Mark)> {
    all.par_sort_by_key(|(_, mark)| Reverse(mark.score));
    if all.len() <= width {
        return all;
    }
    let mut niches = FxHashMap::<u64, u64>::default();
    let mut twins = FxHashMap::<u64, (u64, u64)>::default();
    twins.reserve(all.len());
    let mut ranked = Vec::with_capacity(all.len());
    for (index, (_, mark)) in all.iter().enumerate() {
        let (rank, earlier_twins) = twins.entry(mark.twins).or_insert_with(|| {
            let members = niches.entry(mark.niche).or_default();
            *members += 1;
            (*members, 0)
        });
        let crowd = (*rank * (1 + TWIN_CROWDING * *earlier_twins)).min(u32::MAX.into());
        *earlier_twins += 1;
        let quarter_doublings = u128::from(crowd).pow(4).ilog2() as i32;
        ranked.push((Reverse(mark.score - quarter_doublings * crowding / 4), index));
    }
    ranked.select_nth_unstable(width);
    ranked.truncate(width);
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| all[index]).collect()
}
