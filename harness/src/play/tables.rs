//! Plays a batch of one match's games, on the simulator that the contest names.

use std::ops::Range;

use stoker_engine::basic::lanes::Lanes;
use stoker_engine::classic::log::Simulator;
use stoker_engine::{basic, classic};
use stoker_search::agent::Agent;
use stoker_search::basic::play::{self as basic_play, Resumed, play_in_lanes};
use stoker_search::classic::play::{self as classic_play, Deal};
use stoker_search::play::{Match, Record, Table};

use super::forfeits::{Forfeits, Score};
use super::plan::Pairing;
use super::roster::{Model, Seated};
use super::{Contest, Game, Rows};
use crate::Engine;

pub const PAIR: u64 = 2;

/// Games that are counted together.
#[derive(Default)]
pub struct Games {
    pub score: Score,
    /// Each game's number and log, if logs are wanted.
    pub logs: Vec<(u64, Vec<u8>)>,
    pub rows: Option<Rows>,
}

impl Contest {
    fn is_all_random(&self) -> bool {
        self.agents.iter().all(|agent| agent.built_in() == Some(Agent::Random))
    }

    fn keeps_moves(&self) -> bool {
        self.logs.is_some() || self.keeps_rows
    }

    /// Whether only the sum of the games matters, and they are quick.
    fn is_bulk(&self) -> bool {
        self.is_all_random() && !self.keeps_moves() && self.sprt.is_none()
    }

    fn vector_lanes(&self) -> Option<Lanes> {
        let fits = matches!((&self.game, self.engine), (Game::Basic(_, None), Engine::Fast));
        Lanes::best().filter(|_| fits && self.lanes && self.is_bulk())
    }

    /// The name of what plays the games.
    pub(super) fn method(&self) -> &'static str {
        match (&self.game, self.engine) {
            (_, Engine::Reference) => "reference",
            (Game::Basic(..), _) => self.vector_lanes().map_or("scalar", Lanes::name),
            _ => "fast",
        }
    }

    /// The most games in a batch: some milliseconds' worth, or one pair.
    pub(super) fn largest_batch(&self) -> u64 {
        match self.vector_lanes() {
            Some(_) => 16_384,
            // Their order must not depend on the threads, by which batches are sized.
            None if self.keeps_rows => PAIR,
            None if self.is_bulk() => 1024,
            None if self.is_all_random() => 32,
            None => PAIR,
        }
    }
}

pub struct Batch<'a> {
    pub contest: &'a Contest,
    /// Of the match.
    pub index: usize,
    pub pairing: Pairing,
    /// A and B.
    pub agents: [Seated<'a>; 2],
    pub names: [&'a str; 2],
    pub games: Range<u64>,
}

impl Batch<'_> {
    /// A batch that has met the halt holds forfeits, and must not be counted.
    pub fn play(&self) -> Vec<Games> {
        let Batch { contest, pairing: Pairing { decks: [a, b], seed, .. }, .. } = *self;
        match (&contest.game, contest.engine, contest.vector_lanes()) {
            (&Game::Basic(ranges, _), _, Some(lanes)) => {
                let players = Match { seed, fixed_seats: contest.fixed_seats, ..Match::default() };
                let tally = play_in_lanes(&players, ranges, lanes, self.games.clone(), |_| {});
                let score = tally.expect("both agents are random").into();
                vec![Games { score, ..Games::default() }]
            }
            (Game::Basic(ranges, prelude), Engine::Fast, _) => self.play_basic(
                basic_play::FastTable(*ranges),
                prelude.as_ref().map(|it| (&it.log, &it.fast)),
            ),
            (Game::Basic(ranges, prelude), Engine::Reference, _) => {
                let start = prelude.as_ref().map(|it| (&it.log, &it.reference));
                self.play_basic(basic_play::ReferenceTable(*ranges), start)
            }
            (Game::Classic(decks), ..) => {
                let mirrors = contest.mirror.then(|| Deal::mirrors(decks)).flatten();
                let deal = mirrors.unwrap_or_else(|| Deal::new(&decks[a], &decks[b]));
                self.play_classic(if contest.mulligan { deal } else { deal.without_mulligan() })
            }
            (Game::Position { game, shuffle }, ..) => {
                self.play_classic(Deal::from_state(game, *shuffle).expect("the game goes on"))
            }
        }
    }

    /// A `basic` log has no set-up, so one that is to replay alone repeats the earlier operations.
    fn play_basic<T>(&self, table: T, start: Option<(&basic::Log, &T::Game)>) -> Vec<Games>
    where
        T: Table<Model = basic::State, Game: stoker_engine::Game<Move = basic::Op>>,
    {
        let print = |record: &Record<T::Game>| {
            let earlier = start.iter().flat_map(|(log, _)| log.ops.iter().copied());
            earlier.chain(record.moves.iter().map(|&(op, _)| op)).collect::<basic::Log>().to_bytes()
        };
        match start {
            Some((_, game)) => self.play_on(&Resumed::new(table, game.clone()), print),
            None => self.play_on(&table, print),
        }
    }

    fn play_classic(&self, deal: Deal) -> Vec<Games> {
        match self.contest.engine {
            Engine::Fast => self.play_on(&classic_play::FastTable(deal), classic_log),
            Engine::Reference => self.play_on(&classic_play::ReferenceTable(deal), classic_log),
        }
    }

    /// Pair by pair unless they are played in bulk, since a test can stop after any pair.
    fn play_on<T: Table<Model: Model + 'static>>(
        &self,
        table: &T,
        print: impl Fn(&Record<T::Game>) -> Vec<u8>,
    ) -> Vec<Games> {
        let Batch { contest, pairing, games: Range { start, end }, .. } = *self;
        let (seed, fixed_seats) = (pairing.seed, contest.fixed_seats);
        let players = Match { agents: self.agents, seed, fixed_seats };
        let may_forfeit = pairing.agents.iter().any(|&it| contest.agents[it].built_in().is_none());
        let step = if contest.is_bulk() { end - start } else { PAIR };
        let play = |first: u64| {
            let (numbers, mut games) = (first..end.min(first + step), Games::default());
            let keep = |number, record: &Record<T::Game>| {
                if let Some((seat, forfeit)) = record.forfeit.clone() {
                    let name = self.names[usize::from(seat != players.seat_of_a(number))];
                    games.score.note(Forfeits::one(name, number, forfeit));
                }
                games.logs.extend(contest.logs.as_ref().map(|_| (number, print(record))));
                if contest.keeps_rows {
                    let rows = games.rows.get_or_insert_default();
                    rows.add_game(table, record, (seed, self.index, number));
                }
            };
            games.score.tally = match may_forfeit || contest.keeps_moves() {
                true => players.record_all(table, numbers, keep),
                false => players.play(table, numbers, |_| {}),
            };
            games
        };
        (start..end).step_by(step.max(1) as usize).map(play).collect()
    }
}

fn classic_log<G: Simulator>(record: &Record<G>) -> Vec<u8> {
    let moves = record.moves.iter().map(|(mv, rolls)| (*mv, rolls));
    let log = classic::log::Log::record(record.start.clone(), moves);
    let mut text = log.expect("a match plays only legal moves").to_string();
    if let Some((player, forfeit)) = &record.forfeit {
        text += &format!("# player {player} forfeits: {}\n", forfeit.reason);
    }
    text.into_bytes()
}
