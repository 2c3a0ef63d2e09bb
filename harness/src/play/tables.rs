//! Plays a batch of one match's games, on the simulator that the contest names.

use std::ops::Range;

use stoker_engine::basic::lanes::Lanes;
use stoker_engine::classic::log::Simulator;
use stoker_engine::{Rng, basic, classic};
use stoker_search::agent::{Agent, Evaluate, Policy};
use stoker_search::basic::play::{self as basic_play, play_in_lanes};
use stoker_search::classic::play::{self as classic_play, Deal};
use stoker_search::play::{Match, Record, Table, Tally};

use super::plan::Pairing;
use super::{Contest, Game};
use crate::Engine;
use crate::run::Halt;

pub const PAIR: u64 = 2;

/// Games that are counted together.
pub struct Games {
    pub tally: Tally,
    /// Each game's number and log, if logs are wanted.
    pub logs: Vec<(u64, Vec<u8>)>,
}

/// Gives up at the halt, so that nobody waits for the end of a slow game.
struct Haltable<'a>(Agent, &'a Halt<'a>);

impl<G: Evaluate> Policy<G> for Haltable<'_> {
    fn choose(&self, view: &G::View, rng: &mut Rng) -> Option<G::Move> {
        let halted = || self.1.is_due();
        if halted() { None } else { self.0.choose_until::<G>(view, rng, &halted) }
    }

    fn is_random(&self) -> bool {
        self.0 == Agent::Random
    }
}

impl Contest {
    /// Whether only the sum of the games matters, and they are quick.
    fn is_bulk(&self) -> bool {
        self.agents == [Agent::Random; 2] && self.logs.is_none() && self.sprt.is_none()
    }

    fn vector_lanes(&self) -> Option<Lanes> {
        let fits = matches!((&self.game, self.engine), (Game::Basic(_), Engine::Fast));
        Lanes::best().filter(|_| fits && self.lanes && self.is_bulk())
    }

    /// The name of what plays the games.
    pub(super) fn method(&self) -> &'static str {
        match (&self.game, self.engine) {
            (_, Engine::Reference) => "reference",
            (Game::Classic(_), _) => "fast",
            (Game::Basic(_), _) => self.vector_lanes().map_or("scalar", Lanes::name),
        }
    }

    /// The most games in a batch: some milliseconds' worth, or one pair.
    pub(super) fn largest_batch(&self) -> u64 {
        match self.vector_lanes() {
            Some(_) => 16_384,
            None if self.is_bulk() => 1024,
            None if self.agents == [Agent::Random; 2] => 32,
            None => PAIR,
        }
    }

    /// A batch that has met the halt holds forfeits, and must not be counted.
    pub(super) fn play(&self, pairing: Pairing, games: Range<u64>, halt: &Halt<'_>) -> Vec<Games> {
        let (seed, fixed_seats) = (pairing.seed, self.fixed_seats);
        let players = Match { agents: self.agents.map(|it| Haltable(it, halt)), seed, fixed_seats };
        let batch = Batch { contest: self, players, games: games.clone() };
        match (&self.game, self.engine, self.vector_lanes()) {
            (&Game::Basic(ranges), _, Some(lanes)) => {
                let players = Match { agents: self.agents, seed, fixed_seats };
                let tally = play_in_lanes(&players, ranges, lanes, games, |_| {});
                vec![Games { tally: tally.expect("both agents are random"), logs: Vec::new() }]
            }
            (&Game::Basic(ranges), Engine::Fast, _) => {
                batch.play(&basic_play::FastTable(ranges), basic_log)
            }
            (&Game::Basic(ranges), Engine::Reference, _) => {
                batch.play(&basic_play::ReferenceTable(ranges), basic_log)
            }
            (Game::Classic(decks), Engine::Fast, _) => {
                batch.play(&classic_play::FastTable(self.deal(decks, pairing)), classic_log)
            }
            (Game::Classic(decks), Engine::Reference, _) => {
                batch.play(&classic_play::ReferenceTable(self.deal(decks, pairing)), classic_log)
            }
        }
    }

    fn deal(&self, decks: &[classic::deck::Deck], Pairing { decks: [a, b], .. }: Pairing) -> Deal {
        let mirrors = self.mirror.then(|| Deal::mirrors(decks)).flatten();
        let deal = mirrors.unwrap_or_else(|| Deal::new(&decks[a], &decks[b]));
        if self.mulligan { deal } else { deal.without_mulligan() }
    }
}

struct Batch<'a> {
    contest: &'a Contest,
    players: Match<Haltable<'a>>,
    games: Range<u64>,
}

impl Batch<'_> {
    /// Pair by pair unless they are played in bulk, since a test can stop after any pair.
    fn play<T: Table<Model: Evaluate>>(
        &self,
        table: &T,
        print: fn(&Record<T::Game>) -> Vec<u8>,
    ) -> Vec<Games> {
        let Range { start, end } = self.games;
        let step = if self.contest.is_bulk() { end - start } else { PAIR };
        let play = |first: u64| {
            let (games, mut logs) = (first..end.min(first + step), Vec::new());
            let tally = match self.contest.logs {
                Some(_) => self.players.record_all(table, games, |n, it| logs.push((n, print(it)))),
                None => self.players.play(table, games, |_| {}),
            };
            Games { tally, logs }
        };
        (start..end).step_by(step.max(1) as usize).map(play).collect()
    }
}

fn basic_log<G: stoker_engine::Game<Move = basic::Op>>(record: &Record<G>) -> Vec<u8> {
    record.moves.iter().map(|&(op, _)| op).collect::<basic::Log>().to_bytes()
}

fn classic_log<G: Simulator>(record: &Record<G>) -> Vec<u8> {
    let moves = record.moves.iter().map(|(mv, rolls)| (*mv, rolls));
    let log = classic::log::Log::record(record.start.clone(), moves);
    log.expect("a match plays only legal moves").to_string().into_bytes()
}
