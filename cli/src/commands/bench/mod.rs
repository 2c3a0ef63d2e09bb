//! `stoker bench`.

mod basic;
mod classic;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::ValueEnum;

use crate::common::format::{FormatOptions, recorded_in};
use crate::common::options::{Random, Reporting, Rules, parse_seconds, with_threads};
use crate::common::output::{self, BOLD};
use crate::common::{Status, progress};

/// Measure each workload: reference, fast engine, vector lanes, all threads, search
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stoker bench --rules basic --seconds 2")]
pub struct Args {
    /// Only this rule set [default: all, or classic with one of its options]
    #[arg(long, value_enum)]
    rules: Option<Rules>,
    /// How long to measure each row
    #[arg(long, value_name = "S", default_value = "0.5", value_parser = parse_seconds)]
    seconds: Duration,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    reporting: Reporting,
}

/// Something to measure.
struct Workload {
    name: &'static str,
    engine: &'static str,
    threads: usize,
    round: Round,
}

/// Does round number `n` of the work, for some milliseconds, on the current rayon pool.
type Round = Box<dyn Fn(u64) -> anyhow::Result<Work> + Sync>;

#[derive(Default)]
struct Work {
    games: u64,
    ops: u64,
}

#[derive(serde::Serialize)]
struct Row {
    workload: &'static str,
    engine: &'static str,
    threads: usize,
    games_per_second: f64,
    ops_per_second: f64,
    /// Steadier on a busy machine. `None` where the system does not tell.
    ops_per_cpu_second: Option<f64>,
    mean_actions: f64,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if cfg!(debug_assertions) {
        output::note("this is a debug build; for real figures use `cargo run --release -- bench`");
    }
    if args.rules == Some(Rules::Basic) {
        args.format.refuse()?;
    }
    let only = args.rules.or(args.format.are_given().then_some(Rules::Classic));
    let (format, mut workloads) = (args.format.load()?, Vec::new());
    for rules in only.as_ref().map_or(Rules::value_variants(), std::slice::from_ref) {
        workloads.extend(match rules {
            Rules::Basic => basic::workloads(args.random.seed, args.random.threads())?,
            Rules::Classic => classic::workloads(&format, args.random.seed, args.random.threads())?,
        });
    }
    let bar = progress::bar(Some(workloads.len() as u64), "workloads");
    let rows = bar
        .wrap_iter(workloads.iter())
        .map(|workload| with_threads(workload.threads, || measure(workload, args.seconds))?);
    let rows: Vec<Row> = rows.collect::<anyhow::Result<_>>()?;
    drop(bar);

    if args.reporting.json {
        let report = serde_json::json!({ "seed": args.random.seed, "results": rows });
        output::json(&recorded_in(report, &format))?;
    } else {
        print(&rows, args.random.seed)?;
    }
    Ok(Status::Success)
}

fn measure(workload: &Workload, time: Duration) -> anyhow::Result<Row> {
    let (start, cpu_start) = (Instant::now(), cpu_seconds());
    let mut total = Work::default();
    for round in 0.. {
        let work = (workload.round)(round)?;
        total = Work { games: total.games + work.games, ops: total.ops + work.ops };
        if start.elapsed() >= time {
            break;
        }
    }
    let (games, ops, seconds) =
        (total.games as f64, total.ops as f64, start.elapsed().as_secs_f64());
    Ok(Row {
        workload: workload.name,
        engine: workload.engine,
        threads: workload.threads,
        games_per_second: games / seconds,
        ops_per_second: ops / seconds,
        ops_per_cpu_second: cpu_seconds().zip(cpu_start).map(|(end, start)| ops / (end - start)),
        mean_actions: ops / games,
    })
}

#[cfg(unix)]
fn cpu_seconds() -> Option<f64> {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Duration::try_from(time).ok().map(|time| time.as_secs_f64())
}

#[cfg(not(unix))]
fn cpu_seconds() -> Option<f64> {
    None
}

fn print(rows: &[Row], seed: u64) -> io::Result<()> {
    let mut out = output::stdout();
    writeln!(
        out,
        "{BOLD}workload            engine     threads      games/s   M ops/s  M ops/CPU s  ops/game{BOLD:#}"
    )?;
    for row in rows {
        let Row { workload, engine, threads, mean_actions, .. } = row;
        let games = output::per_second(row.games_per_second);
        let ops = row.ops_per_second / 1e6;
        let per_cpu =
            row.ops_per_cpu_second.map_or("-".into(), |rate| format!("{:.3}", rate / 1e6));
        writeln!(
            out,
            "{workload:<20}{engine:<11}{threads:>7}{games:>13}{ops:>10.3}{per_cpu:>13}{mean_actions:>10.1}"
        )?;
    }
    for search in [classic::MCTS, classic::CHAMPION] {
        if rows.iter().any(|row| row.workload == search) {
            writeln!(out, "In {search}, a game is one decision and an op is one simulation.")?;
        }
    }
    writeln!(out, "seed {seed}")
}
