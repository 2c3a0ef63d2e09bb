//! The `basic` workloads.

use std::hint::black_box;
use std::io;
use std::ops::Range;

use stoker_engine::Rng;
use stoker_engine::basic::lanes::Lanes;
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::{Ranges, State};
use stoker_search::basic::generate::Spec;
use stoker_search::basic::play::{FastTable, ReferenceTable, play_in_lanes};
use stoker_search::play::{Match, Tally};

use super::{Work, Workload};

/// The logs of `basic-gen` and `basic-run` are too many for a branch predictor to learn.
const LOGS: u64 = 200;

pub fn workloads(seed: u64, threads: usize) -> anyhow::Result<Vec<Workload>> {
    let (contest, ranges) = (Match { seed, ..Match::default() }, Ranges::ROLLOUTS);
    let scalar = |threads| {
        rollouts("scalar", threads, 1 << 16, move |games| {
            contest.play(&FastTable(ranges), games, |_| {})
        })
    };
    let in_lanes = |lanes: Lanes, threads| {
        rollouts(lanes.name(), threads, 1 << 20, move |games| {
            play_in_lanes(&contest, ranges, lanes, games, |_| {}).unwrap_or_default()
        })
    };
    let reference = move |games| contest.play(&ReferenceTable(ranges), games, |_| {});

    let mut workloads = vec![rollouts("reference", 1, 1 << 10, reference), scalar(1)];
    workloads.extend(Lanes::available().into_iter().rev().map(|lanes| in_lanes(lanes, 1)));
    if threads > 1 {
        workloads.push(scalar(threads));
        workloads.extend(Lanes::best().map(|lanes| in_lanes(lanes, threads)));
    }
    workloads.extend([generation(seed), replay(seed)?]);
    Ok(workloads)
}

fn rollouts(
    engine: &'static str,
    threads: usize,
    games_per_thread: u64,
    play: impl Fn(Range<u64>) -> Tally + Sync + 'static,
) -> Workload {
    let games = games_per_thread * threads as u64;
    let round = move |round: u64| {
        let tally = black_box(play(round * games..(round + 1) * games));
        Ok(Work { games: tally.games, ops: tally.actions })
    };
    Workload { name: "basic-rollouts", engine, threads, round: Box::new(round) }
}

fn generation(seed: u64) -> Workload {
    let spec = Spec::default();
    let round = move |round: u64| {
        for index in round * LOGS..(round + 1) * LOGS {
            let mut sink = io::sink();
            let mut sink = black_box(&mut sink as &mut dyn io::Write);
            spec.generator(Rng::new(seed, index))?.write(&mut sink)?;
        }
        Ok(Work { games: LOGS, ops: LOGS * spec.ops })
    };
    Workload { name: "basic-gen", engine: "scalar", threads: 1, round: Box::new(round) }
}

fn replay(seed: u64) -> anyhow::Result<Workload> {
    let logs = (0..LOGS).map(|index| Ok(Spec::default().log(Rng::new(seed, index))?.to_bytes()));
    let logs: Vec<Vec<u8>> = logs.collect::<anyhow::Result<_>>()?;
    let round = move |_| {
        let mut ops = 0;
        for log in &logs {
            let mut state = State::default();
            ops += Reader::new(log.as_slice())?.play_all(&mut state)?;
            black_box(state);
        }
        Ok(Work { games: LOGS, ops })
    };
    Ok(Workload { name: "basic-run", engine: "scalar", threads: 1, round: Box::new(round) })
}
