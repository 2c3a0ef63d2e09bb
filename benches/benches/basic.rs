//! The `basic` rules. Throughput is in operations, or in positions for move generation.

mod common;

use std::hint::black_box;

use common::measure;
use criterion::Criterion;
use stoker_engine::basic::lanes::Lanes;
use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{Log, Ranges, State};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, MoveSet, Rng};
use stoker_search::basic::generate::{Profile, Spec};
use stoker_search::basic::play::{FastTable, ReferenceTable, play_in_lanes};
use stoker_search::play::{Match, Tally};

/// Too long for a branch predictor to learn.
const OPS: u64 = 200_000;
const RANGES: Ranges = Ranges::ROLLOUTS;

fn apply(criterion: &mut Criterion, log: &Log) {
    measure(criterion, "apply", "fast", OPS, || log.replay());
    measure(criterion, "apply", "reference", OPS, || log.replay_on(Reference::new(RANGES)));
}

fn move_generation<G>(criterion: &mut Criterion, name: &str, mut game: G, log: &Log)
where
    G: Game<Move = stoker_engine::basic::Op>,
{
    let advance = |&op| {
        game.play_unchecked(op, &mut NoChance);
        game.clone()
    };
    let positions: Vec<G> = log.ops.iter().take(10_000).map(advance).collect();
    measure(criterion, "moves", name, positions.len() as u64, || {
        for moves in positions.iter().map(G::legal_moves) {
            black_box(moves.get(moves.len() / 2));
        }
    });
}

fn rollouts(criterion: &mut Criterion) {
    let contest = Match::default();
    let mut on_threads = |name: &str, threads: usize, play: &(dyn Fn() -> Tally + Sync)| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let name = format!("{name}/{threads}-threads");
        measure(criterion, "rollouts", &name, play().actions, || pool.install(play));
    };
    on_threads("reference", 1, &|| contest.play(&ReferenceTable(RANGES), 0..1 << 10, |_| {}));
    for threads in [1, rayon::current_num_threads().max(2)] {
        let games = (threads as u64) << 17;
        on_threads("scalar", threads, &|| contest.play(&FastTable(RANGES), 0..games, |_| {}));
        for lanes in Lanes::available() {
            let play = || play_in_lanes(&contest, RANGES, lanes, 0..games, |_| {}).unwrap();
            on_threads(lanes.name(), threads, &play);
        }
    }
}

fn parsing(criterion: &mut Criterion, log: &Log) {
    let strict = log.to_string();
    let (crlf, one_line) = (strict.replace('\n', "\r\n"), strict.replace('\n', "; "));
    for (name, text) in [("strict", strict), ("crlf", crlf), ("one-line", one_line)] {
        measure(criterion, "parse", name, OPS, || Log::parse(text.as_bytes()).unwrap());
    }
}

fn generation(criterion: &mut Criterion) {
    for profile in Profile::ALL {
        let spec = Spec { profile, ..Spec::default() };
        let generate = || {
            (0..200).map(|index| spec.generator(Rng::new(0, index)).unwrap().count()).sum::<usize>()
        };
        measure(criterion, "generate", profile.name(), generate() as u64, generate);
    }
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let log = Spec { ops: OPS, ..Spec::default() }.log(Rng::new(0, 0)).unwrap();
    apply(criterion, &log);
    move_generation(criterion, "fast", State::new(RANGES), &log);
    move_generation(criterion, "reference", Reference::new(RANGES), &log);
    rollouts(criterion);
    parsing(criterion, &log);
    generation(criterion);
    criterion.final_summary();
}
