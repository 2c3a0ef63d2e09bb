//! Plays the part of luck, against the mover.
//!
//! A certain win survives every outcome, so the search need follow only one outcome of each move.
//! If it finds no win there, none is certain. If it finds one, the other outcomes are tried, and
//! one that fails is followed from then on.

use rustc_hash::FxHashMap;
use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::classic::{CardId, Format, Move, State, limits};
use stoker_engine::{Chance, Game, Rng};

use super::outcomes::{drew, shown, with_deck};
use super::outlook::{progress, threat};
use super::problem::{Draws, Problem};

/// How many outcomes of a move with several rolls are looked at.
const SAMPLES: u64 = 6;
/// A roll with more candidates than there are characters is a pick among cards.
const CHARACTERS: u32 = 2 * (limits::BOARD as u32 + 1);
/// How many more outcomes of such a pick are looked at, outside `classic`, where pools are large.
const CARD_SAMPLES: u32 = 2;
/// What a card gains in worth each time that its loss has refuted a line.
const LESSON: i32 = 64;
/// Bounds the memory.
const MAX_REFUTATIONS: usize = 50_000;

/// An outcome of a move in which no win was found.
pub(super) struct Refutation {
    pub before: State,
    pub mv: Move,
    pub failure: State,
}

pub(super) struct Adversary {
    pub problem: Problem,
    /// The outcomes to follow, by the fingerprint of the state before them.
    refutations: FxHashMap<(u64, Move), State>,
    /// How much the mover wants each card in its hand.
    wanted: FxHashMap<CardId, i32>,
}

/// The rolls of one outcome that is looked at.
enum Luck {
    /// This candidate, or else the last.
    Nth(u32),
    Random(Rng),
}

impl Chance for Luck {
    fn pick(&mut self, candidates: u32) -> u32 {
        match self {
            Luck::Nth(index) => (*index).min(candidates - 1),
            Luck::Random(rng) => rng.pick(candidates),
        }
    }
}

impl Adversary {
    pub fn new(problem: Problem) -> Adversary {
        Adversary { problem, refutations: FxHashMap::default(), wanted: FxHashMap::default() }
    }

    /// Keeps only what it has learnt about cards.
    pub fn for_another_root(&self) -> Adversary {
        Adversary { wanted: self.wanted.clone(), ..Adversary::new(self.problem) }
    }

    /// The outcome that the search follows.
    pub fn follow(&self, state: &State, mv: Move) -> State {
        let (mut after, rolls) = self.worst_rolls(state, mv);
        let shuffles = self.problem.draws == Draws::Shuffled && drew(state, &after);
        if rolls.is_empty() && !shuffles {
            return after;
        }
        if !self.refutations.is_empty()
            && let Some(failure) = self.refutations.get(&(state.fingerprint(), mv))
        {
            return *failure;
        }
        if shuffles && !self.wanted.is_empty() {
            let stacked = with_deck(state, |deck| {
                deck[shown(state)..].sort_by_key(|&card| self.worth(card));
            });
            after = self.problem.repose(state, self.worst_rolls(&stacked, mv).0);
        } else if self.problem.reach.shuffles {
            after = self.problem.repose(state, after);
        }
        after
    }

    /// The outcome that looks worst among a few, with its rolls.
    pub fn worst_rolls(&self, state: &State, mv: Move) -> (State, Vec<Roll>) {
        let play = |luck: Luck| {
            let (mut after, mut recorder) = (*state, Recorder::new(luck));
            after.play_unchecked(mv, &mut recorder);
            (after, recorder.into_rolls())
        };
        let last = play(Luck::Nth(u32::MAX));
        let others: Vec<Luck> = match last.1[..] {
            [] => return last,
            [Roll { candidates, .. }] if candidates > CHARACTERS && has_pools(state) => {
                (0..CARD_SAMPLES).map(|n| Luck::Nth(n * candidates / CARD_SAMPLES)).collect()
            }
            [Roll { candidates, .. }] => (0..candidates - 1).map(Luck::Nth).collect(),
            _ => (0..SAMPLES).map(|n| Luck::Random(Rng::new(0, n))).chain([Luck::Nth(0)]).collect(),
        };
        let others = others.into_iter().map(play).min_by_key(|(after, _)| self.promise(after));
        others.filter(|other| self.promise(&other.0) < self.promise(&last.0)).unwrap_or(last)
    }

    pub fn learn(&mut self, Refutation { before, mv, failure }: Refutation) {
        let player = self.problem.player;
        let hoped = self.follow(&before, mv);
        let copies = |state: &State, card| state.hand(player).filter(|&held| held == card).count();
        for card in hoped.hand(player).filter(|&it| copies(&failure, it) < copies(&hoped, it)) {
            let worth = self.wanted.entry(card).or_default();
            *worth = (*worth + LESSON).min(1 << 20);
        }
        if self.refutations.len() == MAX_REFUTATIONS {
            self.refutations.clear();
        }
        self.refutations.insert((before.fingerprint(), mv), failure);
    }

    fn worth(&self, card: CardId) -> i32 {
        self.wanted.get(&card).copied().unwrap_or(0)
    }

    fn promise(&self, state: &State) -> i32 {
        let player = self.problem.player;
        if !self.problem.goes_on(state) {
            return if self.problem.is_won(state) { i32::MAX } else { i32::MIN };
        }
        // Of two discards, that of the cheap card is likelier to hurt.
        let affordable =
            |card: CardId| i32::from(state.format().card(card).cost <= state.mana(player));
        let hand: i32 = state.hand(player).map(|card| self.worth(card) + affordable(card)).sum();
        progress(state, player) + threat(state, player) + hand
    }
}

fn has_pools(state: &State) -> bool {
    state.format().name() != Format::classic().name()
}
