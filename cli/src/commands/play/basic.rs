//! Plays `basic` games.

use stoker_engine::Game;
use stoker_engine::basic::lanes::Lanes;
use stoker_engine::basic::{Log, Op, Ranges};
use stoker_search::basic::play::{FastTable, ReferenceTable, play_in_lanes};
use stoker_search::play::{Record, Tally};

use super::Job;
use crate::common::options::{Engine, Stats};

#[derive(clap::Args)]
pub struct Options {
    /// Play one game at a time, not many in vector lanes; the games are the same
    #[arg(long)]
    no_simd: bool,
    #[command(flatten)]
    stats: Stats,
}

/// Also returns the name of what played the games.
pub fn play(job: &Job, engine: Engine, options: &Options) -> anyhow::Result<(Tally, &'static str)> {
    let ranges = options.stats.or(Ranges::FULL)?;
    if engine == Engine::Reference {
        return Ok((job.play(&ReferenceTable(ranges), print)?, "reference"));
    }
    if let Some(lanes) = Lanes::best().filter(|_| !options.no_simd && job.logs.is_none())
        && let Some(tally) =
            play_in_lanes(&job.contest, ranges, lanes, 0..job.games, |done| job.bar.inc(done))
    {
        return Ok((tally, lanes.name()));
    }
    Ok((job.play(&FastTable(ranges), print)?, "scalar"))
}

fn print<G: Game<Move = Op>>(record: &Record<G>) -> Vec<u8> {
    record.moves.iter().map(|&(op, _)| op).collect::<Log>().to_bytes()
}
