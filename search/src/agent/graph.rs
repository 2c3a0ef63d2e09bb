//! The positions of one turn as the mover sees them, and what simulations have found there.
//!
//! Orders of moves that lead to one position share its node, and so all that is known of it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use stoker_engine::Rng;

use super::playout::{Playout, decay, win_rate};
use super::{Evaluate, greedy};

/// How far a move's prior counts against its results.
const EXPLORATION: f32 = 0.7;
/// A move that evaluates this much lower than another has 1/e of its prior.
const TEMPERATURE: f32 = 300.0;
/// The part of the prior that is spread evenly, for moves that pay off only later in the turn.
const EVEN_SHARE: f32 = 0.3;
/// Keeps a search within about 100 MB. Past it, playouts start where the graph ends.
const MAX_EDGES: usize = 2_000_000;
/// Ends a walk under rules that let a turn go on for ever.
const MAX_DEPTH: usize = 64;
const ROOT: usize = 0;

pub(super) struct Graph<G: Evaluate> {
    nodes: Vec<Node>,
    edges: Vec<Edge<G::Move>>,
    by_key: FxHashMap<u64, u32>,
}

struct Node {
    edges: Range<u32>,
    visits: u32,
    /// The mover's expected score over par, once a simulation has come back.
    score: Option<f32>,
}

struct Edge<M> {
    mv: M,
    prior: f32,
    /// How far the evaluation puts its win rate below that of the best move.
    handicap: f32,
    /// Walks that took it, those of the current batch included.
    visits: u32,
    results: u32,
    mean: f32,
    link: Link,
}

/// Where an edge has led.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Untried,
    Always(u32),
    /// Out of the graph, or to different nodes by chance.
    Varies,
}

/// An edge that a walk took, with its node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    node: usize,
    edge: usize,
}

impl<G: Evaluate> Graph<G> {
    pub fn new(root: &G, rng: &mut Rng) -> Graph<G> {
        let mut graph =
            Graph { nodes: Vec::new(), edges: Vec::new(), by_key: FxHashMap::default() };
        graph.find_or_add(root, rng);
        graph
    }

    /// How many walks have gone the way that the next will go, as far as that way is certain.
    pub fn walks_like_next(&self) -> u32 {
        let mut edge = &self.edges[self.select(ROOT)];
        for _ in 1..MAX_DEPTH {
            let Link::Always(node) = edge.link else { break };
            edge = &self.edges[self.select(node as usize)];
        }
        edge.visits
    }

    /// Plays the turn, or as much of it as the graph can hold, and appends the steps taken. Tells
    /// whether all but the last have always led to the same place.
    pub fn walk(
        &mut self,
        playout: &mut Playout<G>,
        steps: &mut Vec<Visit>,
        rng: &mut Rng,
    ) -> bool {
        let (first, mut node, mut is_certain) = (steps.len(), ROOT, true);
        loop {
            let edge = self.select(node);
            // Two positions with one key may, rarely, differ in their moves.
            if playout.game.play(self.edges[edge].mv, &mut playout.rng).is_err() {
                return is_certain;
            }
            self.nodes[node].visits += 1;
            self.edges[edge].visits += 1;
            steps.push(Visit { node, edge });

            let path = &steps[first..];
            let next = (playout.in_first_turn() && path.len() < MAX_DEPTH)
                .then(|| self.find_or_add(&playout.game, rng))
                .flatten()
                .filter(|&next| path.iter().all(|step| step.node != next as usize));
            let (link, seen) =
                (&mut self.edges[edge].link, next.map_or(Link::Varies, Link::Always));
            *link = if [Link::Untried, seen].contains(link) { seen } else { Link::Varies };
            let Some(next) = next else { return is_certain };
            is_certain &= *link != Link::Varies;
            node = next as usize;
        }
    }

    /// Takes in the score of a walk's playout.
    pub fn learn(&mut self, path: &[Visit], mut score: f32) {
        for step in path.iter().rev() {
            let edge = &mut self.edges[step.edge];
            edge.results += 1;
            edge.mean += (score - edge.mean) / edge.results as f32;
            // The mover will choose well here, so moves that were tried and dropped count little.
            let (mut sum, mut weights) = (0.0, 0.0);
            for edge in self.edges_of(step.node).iter().filter(|edge| edge.results > 0) {
                let weight = edge.results as f32 * edge.results as f32;
                sum += weight * self.score(edge);
                weights += weight;
            }
            score = sum / weights;
            self.nodes[step.node].score = Some(score);
        }
    }

    /// Each move from the root that was tried, with its simulations and score.
    pub fn first_moves(&self) -> impl Iterator<Item = (G::Move, u32, f32)> {
        let tried = self.edges_of(ROOT).iter().filter(|edge| edge.results > 0);
        tried.map(|edge| (edge.mv, edge.results, self.score(edge)))
    }

    /// The moves of a walk.
    pub fn moves(&self, path: &[Visit]) -> impl Iterator<Item = G::Move> {
        path.iter().map(|step| self.edges[step.edge].mv)
    }

    /// How many more simulations the most tried first move has than the next.
    pub fn lead(&self) -> u32 {
        let (most, second) = self.edges_of(ROOT).iter().fold((0, 0), |(most, second), edge| {
            (edge.results.max(most), edge.results.min(most).max(second))
        });
        most - second
    }

    fn edges_of(&self, node: usize) -> &[Edge<G::Move>] {
        let Range { start, end } = self.nodes[node].edges;
        &self.edges[start as usize..end as usize]
    }

    fn score(&self, edge: &Edge<G::Move>) -> f32 {
        match edge.link {
            Link::Always(node) => self.nodes[node as usize].score.unwrap_or(edge.mean),
            Link::Untried | Link::Varies => edge.mean,
        }
    }

    /// The PUCT rule. A move without results is taken to be as good as its node, less its handicap.
    fn select(&self, index: usize) -> usize {
        let node = &self.nodes[index];
        let (usual, reach) =
            (node.score.unwrap_or(0.0), EXPLORATION * (node.visits as f32 + 1.0).sqrt());
        let mut best = (f32::MIN, 0);
        for (offset, edge) in self.edges_of(index).iter().enumerate() {
            let score = if edge.results > 0 { self.score(edge) } else { usual - edge.handicap };
            let urgency = score + reach * edge.prior / (edge.visits + 1) as f32;
            if urgency > best.0 {
                best = (urgency, offset);
            }
        }
        node.edges.start as usize + best.1
    }

    fn find_or_add(&mut self, game: &G, rng: &mut Rng) -> Option<u32> {
        let key = game.key();
        if let Some(&node) = self.by_key.get(&key) {
            return Some(node);
        }
        if self.edges.len() >= MAX_EDGES {
            return None;
        }
        let (node, start) = (self.nodes.len() as u32, self.edges.len() as u32);
        self.add_edges(game, rng);
        self.nodes.push(Node { edges: start..self.edges.len() as u32, visits: 0, score: None });
        self.by_key.insert(key, node);
        Some(node)
    }

    fn add_edges(&mut self, game: &G, rng: &mut Rng) {
        let mut moves = Vec::with_capacity(32);
        game.candidates(|mv| moves.push((mv, greedy::worth(game, mv, rng))));
        let best = moves.iter().map(|&(_, value)| value).max().unwrap_or(0);
        let appeal = |value: i32| decay(best.abs_diff(value) as f32 / TEMPERATURE);
        let total: f32 = moves.iter().map(|&(_, value)| appeal(value)).sum();
        let even = EVEN_SHARE / moves.len() as f32;
        self.edges.extend(moves.iter().map(|&(mv, value)| Edge {
            mv,
            prior: even + (1.0 - EVEN_SHARE) * appeal(value) / total,
            handicap: win_rate(best) - win_rate(value),
            visits: 0,
            results: 0,
            mean: 0.0,
            link: Link::Untried,
        }));
    }
}
