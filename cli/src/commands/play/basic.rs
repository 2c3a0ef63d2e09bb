//! Plays `basic` games.

use stoker_engine::Game;
use stoker_engine::basic::lanes::Lanes;
use stoker_engine::basic::{Log, Op, Ranges};
use stoker_search::basic::play::{FastTable, ReferenceTable, play_in_lanes};
use stoker_search::play::{Record, Tally};

use super::plan::SetUp;
use super::runner::{Batch, Job};
use crate::common::options::{Engine, Stats};

/// Large enough that lanes seldom idle at the end of a batch.
const LANE_BATCH: u64 = 16_384;

#[derive(clap::Args)]
#[group(id = "basic")]
pub struct Options {
    /// Play one game at a time, not many in vector lanes; the games are the same
    #[arg(long)]
    no_simd: bool,
    #[command(flatten)]
    stats: Stats,
}

impl Options {
    /// Whether `--attack` or `--health` was given: then the default makes no difference to it.
    pub fn has_ranges(&self) -> bool {
        let is_default = |default| self.stats.or(default).is_ok_and(|ranges| ranges == default);
        !(is_default(Ranges::FULL) && is_default(Ranges::ROLLOUTS))
    }

    pub fn set_up(&self) -> anyhow::Result<SetUp> {
        let ranges = self.stats.or(Ranges::FULL)?;
        let [attack, health] = [ranges.attack(), ranges.health()].map(|r| [*r.start(), *r.end()]);
        Ok(SetUp::Basic { attack, health })
    }

    /// Also returns the name of what played the games.
    pub fn play(&self, job: &Job, engine: Engine) -> anyhow::Result<(Vec<Tally>, &'static str)> {
        let ranges = self.stats.or(Ranges::FULL)?;
        if engine == Engine::Reference {
            return Ok((job.play(&[ReferenceTable(ranges)], print)?, "reference"));
        }
        let Some(lanes) = Lanes::best().filter(|_| job.is_bulk() && !self.no_simd) else {
            return Ok((job.play(&[FastTable(ranges)], print)?, "scalar"));
        };
        let tallies = job.run(LANE_BATCH, |_, pairing, games| {
            let tally = play_in_lanes(&job.contest(pairing, |a| a), ranges, lanes, games, |_| {});
            Batch { tally: tally.expect("both agents are random"), logs: Vec::new() }
        })?;
        Ok((tallies, lanes.name()))
    }
}

fn print<G: Game<Move = Op>>(record: &Record<G>) -> Vec<u8> {
    record.moves.iter().map(|&(op, _)| op).collect::<Log>().to_bytes()
}
