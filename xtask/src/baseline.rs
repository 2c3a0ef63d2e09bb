//! `cargo xtask baseline`.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

const SOURCE: &str = "xtask/baseline/scanf.c";
const ROUNDS: usize = 7;
const ROLLOUTS: &str =
    "play --no-simd --threads 1 --games 500000 --attack 1..5 --health 1..8 --json";

/// Compare `run`, `gen` and scalar rollouts with a plain C solution
#[derive(clap::Args)]
pub struct Args {
    /// The length of the log
    #[arg(long, default_value_t = 5_000_000)]
    ops: u32,
    /// The generator's profile
    #[arg(long, default_value = "mixed")]
    profile: String,
    /// The generator's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(shell: &Shell, Args { ops, profile, seed }: Args) -> anyhow::Result<()> {
    let scratch = tempfile::tempdir()?;
    let [solution, log] = ["scanf", "long.in"].map(|name| scratch.path().join(name));
    cmd!(shell, "cc -O2 -o {solution} {SOURCE}").run()?;
    let build =
        cmd!(shell, "cargo build --release --message-format json-render-diagnostics").read()?;
    let mut messages =
        build.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let stoker = messages.find_map(|message| message["executable"].as_str().map(String::from));
    let stoker = stoker.context("cargo built no executable")?;
    let stoker = Path::new(&stoker);
    let generate = format!("gen --ops {ops} --profile {profile} --seed {seed}");

    // The contestants take turns and each keeps its best time, which other work disturbs least.
    let mut best = [f64::INFINITY; 4];
    let mut rollout_ops = 0.0;
    for _ in 0..ROUNDS {
        let runs = [
            time(stoker, &generate, Stdio::null(), File::create(&log)?.into())?,
            time(&solution, "", File::open(&log)?.into(), Stdio::piped())?,
            time(stoker, "run", File::open(&log)?.into(), Stdio::piped())?,
            time(stoker, ROLLOUTS, Stdio::null(), Stdio::piped())?,
        ];
        ensure!(runs[1].1 == runs[2].1, "the C solution and `stoker run` give different answers");
        let report: serde_json::Value = serde_json::from_slice(&runs[3].1)?;
        rollout_ops = report["actions"].as_f64().context("`play` reported no actions")?;
        best = std::array::from_fn(|index| best[index].min(runs[index].0));
    }

    let ops = f64::from(ops);
    println!("{:<18}{:>9}{:>9}{:>7}", "", "seconds", "M ops/s", "ratio");
    for (name, ops_done, seconds) in [
        ("C scanf solution", ops, best[1]),
        ("stoker run", ops, best[2]),
        ("stoker gen", ops, best[0]),
        ("scalar rollouts", rollout_ops, best[3]),
    ] {
        let rate = ops_done / seconds;
        println!("{name:<18}{seconds:>9.3}{:>9.1}{:>7.1}", rate / 1e6, rate / (ops / best[1]));
    }
    Ok(())
}

/// Runs a program. Returns the seconds that it took, and what it printed.
fn time(
    program: &Path,
    arguments: &str,
    stdin: Stdio,
    stdout: Stdio,
) -> anyhow::Result<(f64, Vec<u8>)> {
    let start = Instant::now();
    let output = Command::new(program)
        .args(arguments.split_whitespace())
        .stdin(stdin)
        .stdout(stdout)
        .output()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(
        output.status.success(),
        "{} failed: {}",
        program.display(),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok((seconds, output.stdout))
}
