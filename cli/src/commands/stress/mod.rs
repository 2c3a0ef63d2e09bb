//! `stoker stress`: tests someone's program, and shrinks what fails.

mod remarks;
mod report;
pub mod survey;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use stoker_harness::stress::{Program, RunVerdict, Stress};
use stoker_harness::survey::Survey;
use stoker_harness::{Report, Rules};

use super::generate::card_list;
use super::job::Job;
use super::play::Presentation;
use super::run::source::Source;
use crate::common::format::FormatOptions;
use crate::common::input::Input;
use crate::common::options::{
    Checkpointing, Overwrite, Random, Reporting, Sharding, parse_seconds,
};
use crate::common::{Status, output};

const MEGABYTE: u64 = 1 << 20;

/// Test a program on generated logs, and shrink the first one that it fails on
///
/// The program reads a log on standard input and prints the answer. It runs with your rights: this
/// is no sandbox. With --keep-going it is a survey, which finds all differences and groups them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  stoker stress -- ./solution
  stoker stress --input tests -- java -cp . Main
  stoker stress --input big.in --out bug -- python3 solution.py
  stoker stress --rules classic --cards mine.txt -- ./simulator
  stoker stress --rules classic --serve --keep-going --out survey -- python3 simulator.py
  stoker stress --rules classic --serve --keep-going --known known.txt -- python3 simulator.py")]
pub struct Args {
    /// The game that the program plays [default: basic, or classic with one of its options]
    #[arg(long, value_enum)]
    rules: Option<Rules>,
    /// Keep to these cards: slugs or names, or the output of `cards --json` (classic rules)
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// Also send logs that involve chance, with each outcome written as `rolls` (classic rules)
    #[arg(long)]
    chance: bool,
    /// Keep the program running, one for each thread, and talk to it in JSON Lines
    #[arg(long)]
    serve: bool,
    /// Go on after a failure, and group all differences by their cause
    #[arg(long)]
    keep_going: bool,
    /// Pass over the differences in this file, such as the known.txt of an earlier survey
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Also write all that a survey finds to this file, for --known
    #[arg(long, value_name = "FILE")]
    write_known: Option<PathBuf>,
    /// How many logs to try [default: 3000; for a slow program, those that fit in 30 seconds, and
    /// at least 400; in a survey, 3000 basic or 10000 classic ones]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 48))]
    cases: Option<u64>,
    /// Try this log alone (`-` for standard input), and shrink it if it fails; or give a verdict on
    /// each test in this folder. A log may have 100,000 basic or 10,000 classic operations
    #[arg(long, value_name = "FILE|DIR", conflicts_with = "cases")]
    input: Option<PathBuf>,
    /// Where a failure's min.in, min.out, min.actual, min.verdict and original.in go; a survey makes
    /// a folder for each group there, and a page [default: a new stress-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The time for one run
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// The resident memory of the program and its children
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u64).range(1..=1 << 30))]
    memory_limit: u64,
    /// The standard output of one run
    #[arg(long, value_name = "MB", default_value_t = 1, value_parser = value_parser!(u64).range(1..=64))]
    output_limit: u64,
    /// The time for shrinking [default: that of 2000 runs, from 30 to 180]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with_all = ["keep_going", "known"])]
    shrink_time: Option<Duration>,
    /// Compare bytes, so that white space counts
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    sharding: Sharding,
    #[command(flatten)]
    checkpointing: Checkpointing,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    overwrite: Overwrite,
    /// The program and its arguments, passed on as typed, through no shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Args {
    fn folder(&self) -> Option<&Path> {
        self.input.as_deref().filter(|path| path.is_dir())
    }

    fn program(&self) -> Program {
        (Program::new(&self.command[0]).args(&self.command[1..]))
            .time_limit(self.time_limit)
            .memory_limit(self.memory_limit * MEGABYTE)
            .output_limit((self.output_limit * MEGABYTE) as usize)
            .exact(self.exact)
            .only_child()
    }

    fn stress(&self) -> anyhow::Result<Stress> {
        let mut stress = Stress::new(self.program()).seed(self.random.seed).out_in_new_folder();
        stress = stress.serve(self.serve).one_format(self.format.is_named());
        stress = self.out.iter().fold(stress, Stress::out);
        stress = self.rules.into_iter().fold(stress, Stress::rules);
        stress = self.cases.into_iter().fold(stress, Stress::cases);
        stress = self.shrink_time.into_iter().fold(stress, Stress::shrink_time);
        let mut format = None;
        if let Some(folder) = self.folder() {
            stress = stress.folder(folder);
        } else if self.input.is_some() {
            let Input { name, reader } = Input::open(self.input.as_deref())?;
            stress = match Source::open(reader).with_context(|| format!("cannot read {name}"))? {
                Source::Basic(reader) => stress.log(name, reader)?,
                Source::Classic(bytes) => {
                    format = Some(self.format.load_for_log(&bytes).with_context(|| name.clone())?);
                    stress.log(name, &bytes[..])?
                }
            };
        }
        if self.rules == Some(Rules::Basic) {
            self.format.refuse()?;
        }
        let is_later = format.as_ref().is_some_and(|it| it.stated_name().is_some());
        let is_later = is_later && self.rules != Some(Rules::Basic);
        if self.cards.is_some() || self.chance || self.format.are_given() || is_later {
            ensure!(
                self.rules != Some(Rules::Basic),
                "--cards and --chance are for the classic rules"
            );
            let format = format.map_or_else(|| self.format.load(), Ok)?;
            stress = stress.pool(card_list::pool(&format, self.cards.as_deref(), self.chance)?);
        }
        Ok(stress)
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let is_survey = args.keep_going || args.known.is_some();
    let is_for_survey = args.write_known.is_some()
        || args.sharding.shard.is_some()
        || args.checkpointing.checkpoint.is_some();
    ensure!(
        is_survey || !is_for_survey,
        "--shard, --checkpoint and --write-known need --keep-going"
    );
    let stress = args.stress()?;
    if is_survey {
        return run_survey(stress, &args);
    }
    let job = Job::new(args.random, args.overwrite)?;
    let report = stress.run(&job.runner)?;

    let printed = match report.verdict {
        None if report.tests.is_empty() => {
            output::note(format_args!("interrupted, with no failure in {} cases", report.cases));
            Ok(())
        }
        _ if args.reporting.json => output::json(&report),
        _ => report::print(&report, &args).map_err(Into::into),
    };
    report.wrong_lines.iter().map(remarks::on_lines).for_each(output::warning);
    if report.interrupted {
        job.stop.pass_on_signal();
    }
    output::ignore_closed_pipe(printed)?;
    if report.cases > 0 && report.unsupported == report.cases {
        bail!("nothing was tested, as the program supports none of the logs");
    }
    Ok(if report.verdict == Some(RunVerdict::Accepted) { Status::Success } else { Status::Finding })
}

fn run_survey(stress: Stress, args: &Args) -> anyhow::Result<Status> {
    let mut survey = Survey::new(stress).keep_going(args.keep_going);
    if args.known.is_some() {
        let Input { name, reader } = Input::open(args.known.as_deref())?;
        survey = survey.known(name, reader)?;
    }
    let files = args.overwrite.files().sparing(&args.command);
    // A run that goes on may have written these very files, which are then left as they are.
    let checkpoint = args.checkpointing.checkpoint.as_ref();
    let page =
        args.out.as_ref().filter(|_| args.sharding.shard.is_none()).map(|it| it.join(survey::PAGE));
    if !checkpoint.is_some_and(|path| path.exists()) {
        page.iter().chain(&args.write_known).try_for_each(|path| files.check(path))?;
    }
    let job = Job::new(args.random, args.overwrite)?;
    let job = job.shard(args.sharding).checkpoint(&args.checkpointing);
    let ran = survey.run(&job.runner);

    let mut written = Ok(());
    if let Some(report) = ran.as_ref().ok().filter(|it| !it.interrupted || checkpoint.is_none()) {
        let drawn = report.out.iter().try_for_each(|folder| survey::draw(report, folder, &files));
        let known =
            args.write_known.iter().try_for_each(|path| files.write(path, report.known_file()));
        written = drawn.and(known.map_err(Into::into));
        if let (Some(folder), true) = (&report.out, args.reporting.json) {
            output::note(format_args!("saved in {}", output::shown(folder)));
        }
    }
    let ran = ran.map(|report| Report::Survey(report.into()));
    let status = job.conclude(ran, &Presentation::from(args.reporting))?;
    written.map(|()| status)
}
