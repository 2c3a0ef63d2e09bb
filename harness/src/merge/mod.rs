//! Combines the reports of a run's shards into the report of the whole run.
//!
//! ```
//! use stoker_engine::basic::Ranges;
//! use stoker_harness::{Report, Runner, Shard, merge::Merger, play::Contest};
//!
//! let contest = Contest::basic(Ranges::ROLLOUTS).games(100);
//! let mut merger = Merger::new();
//! for index in [2, 1] {
//!     let part = contest.run(&Runner::new().shard(Shard::new(index, 2)?))?;
//!     merger.read("a part", &serde_json::to_vec(&part)?[..])?;
//! }
//! let Report::Play(whole) = merger.finish()? else { panic!("these were matches") };
//! assert_eq!(whole.total(), contest.run(&Runner::new())?.total());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fault;
mod reader;

use std::collections::BTreeMap;
use std::io::Read;

use semver::Version;
use serde::Deserialize;
use serde_json::Value;

use crate::files::shown;
use crate::{Difference, Origin, Report, Shard, fuzz, generate, hunt, play, survey};
pub use fault::MergeFault;
use reader::Reports;

/// The oldest version whose reports can be read.
const FIRST_RELEASE: Version = Version::new(0, 1, 0);
const MISSING_NAMED: usize = 10;

/// One job's way of adding up reports. `None` means that they are not as the job wrote them.
pub(crate) trait Sum: Send {
    /// Shards come in any order.
    fn add(&mut self, index: u32, shard: Value) -> Option<()>;

    fn finish(self: Box<Self>) -> Option<Report>;
}

/// Takes the shards of one run in any order. It holds their sum, and one report at a time.
#[derive(Default)]
pub struct Merger(Option<Run>);

struct Run {
    /// Of the first report that was read.
    origin: Origin,
    first_file: String,
    count: u32,
    /// The file in which each shard was.
    files: BTreeMap<u32, String>,
    sum: Box<dyn Sum>,
}

impl Merger {
    /// One that has read nothing.
    pub fn new() -> Merger {
        Merger::default()
    }

    /// Reads one or more JSON reports of at most 64 MiB each. `name` is for messages.
    ///
    /// # Errors
    ///
    /// There is no report, or one is not a whole shard of the same run as those before it.
    pub fn read(&mut self, name: &str, source: impl Read) -> Result<(), MergeFault> {
        let file = shown(name);
        let mut reports = Reports::new(&file, source);
        while let Some(report) = reports.next()? {
            self.add(file.clone(), report)?;
        }
        Ok(())
    }

    fn add(&mut self, file: String, report: Value) -> Result<(), MergeFault> {
        let Ok(origin) = Origin::deserialize(&report["origin"]) else {
            return Err(MergeFault::NoOrigin { file });
        };
        let Some(shard) = origin.shard else { return Err(MergeFault::WholeRun { file }) };
        if report["interrupted"] == true {
            return Err(MergeFault::Interrupted { file, shard });
        }
        let run = match &mut self.0 {
            Some(run) => run,
            none => none.insert(Run::new(&file, origin.clone(), shard)?),
        };
        let counts = (run.count != shard.count).then(|| Difference {
            what: "the number of shards".into(),
            values: [run.count, shard.count].map(|count| count.to_string()),
        });
        if let Some(difference) = run.origin.difference(&origin).or(counts) {
            let files = Box::new([run.first_file.clone(), file]);
            return Err(MergeFault::OtherRun { difference, files });
        }
        if let Some(earlier) = run.files.get(&shard.index) {
            return Err(MergeFault::Repeated { shard, files: [earlier.clone(), file] });
        }
        run.sum.add(shard.index, report).ok_or(MergeFault::Damaged { file: file.clone() })?;
        run.files.insert(shard.index, file);
        Ok(())
    }

    /// The report that one run without shards would have given.
    ///
    /// # Errors
    ///
    /// A shard is missing, or together they do not hold the whole run.
    pub fn finish(self) -> Result<Report, MergeFault> {
        let Run { count, files, sum, .. } = self.0.ok_or(MergeFault::NoReport)?;
        let absent = (1..=count).filter(|index| !files.contains_key(index));
        let first: Vec<_> =
            absent.take(MISSING_NAMED).map(|index| Shard { index, count }).collect();
        match count - files.len() as u32 {
            0 => sum.finish().ok_or(MergeFault::Incomplete),
            missing => Err(MergeFault::Missing { missing, count, first }),
        }
    }
}

impl Run {
    fn new(file: &str, origin: Origin, shard: Shard) -> Result<Run, MergeFault> {
        fn boxed(sum: Option<impl Sum + 'static>) -> Option<Box<dyn Sum>> {
            sum.map(|sum| Box::new(sum) as _)
        }
        let file = file.to_owned();
        let this = Version::parse(env!("CARGO_PKG_VERSION")).expect("cargo has checked it");
        if !Version::parse(&origin.version).is_ok_and(|it| (FIRST_RELEASE..=this).contains(&it)) {
            return Err(MergeFault::Version { file, version: shown(origin.version) });
        }
        let whole = origin.clone().whole();
        let sum = match origin.command.as_str() {
            "play" => boxed(play::Merged::new(whole)),
            "fuzz" => boxed(Some(fuzz::Merged::new(whole))),
            "gen" => boxed(Some(generate::Merged::new(whole))),
            "hunt" => boxed(hunt::Merged::new(whole)),
            "stress" => boxed(Some(survey::Merged::new(whole))),
            other => return Err(MergeFault::Command { file, command: shown(other) }),
        };
        let sum = sum.ok_or(MergeFault::Damaged { file: file.clone() })?;
        Ok(Run { origin, first_file: file, count: shard.count, files: BTreeMap::new(), sum })
    }
}
