//! Runs a program with one mutant switched on, and within a limit of CPU time.

use std::path::Path;

use anyhow::Context;
use xshell::{Shell, cmd};

use super::workshop::SWITCH;

/// Limits time and memory, runs the program, and prints the CPU time that it took.
const SCRIPT: &str = r#"ulimit -c 0 -t "$0" -v 4000000; "$@"; status=$?; times; exit $status"#;

/// How a shell reports a program that the kernel stopped at its limit.
const KILLED: i32 = 128 + 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Clean,
    /// The runner reported a divergence.
    Diverged,
    /// It panicked, or ran out of stack or memory.
    Crashed,
    OutOfTime,
}

pub struct Run {
    pub ending: Ending,
    pub seconds: f64,
    /// The number of the case that diverged.
    pub case: Option<u64>,
}

pub fn limited(
    shell: &Shell,
    program: &Path,
    arguments: &[&str],
    mutant: Option<usize>,
    seconds: u32,
) -> anyhow::Result<Run> {
    let seconds = seconds.to_string();
    let output = cmd!(shell, "bash -c {SCRIPT} {seconds} {program} {arguments...}")
        .env(SWITCH, mutant.map(|number| number.to_string()).unwrap_or_default())
        .env("RUST_BACKTRACE", "0")
        .env("LC_ALL", "C")
        .ignore_status()
        .output()?;
    let panicked = String::from_utf8_lossy(&output.stderr).contains("panicked at");
    let ending = match output.status.code() {
        Some(0) => Ending::Clean,
        Some(1) if !panicked => Ending::Diverged,
        Some(KILLED) => Ending::OutOfTime,
        _ => Ending::Crashed,
    };
    let stdout = String::from_utf8_lossy(&output.stdout);
    let times = stdout.lines().last().unwrap_or_default().split(' ').map(|time| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(minutes.parse::<f64>().ok()? * 60.0 + seconds.parse::<f64>().ok()?)
    });
    let seconds = times.sum::<Option<f64>>().context("bash printed no times")?;
    Ok(Run { ending, seconds, case: stdout.lines().next().and_then(|line| line.parse().ok()) })
}
