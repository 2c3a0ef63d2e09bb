//! `cargo xtask instructions`.

use std::path::Path;

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

/// Each is run with two sizes, and the difference leaves out start-up.
const WORKLOADS: &[(&str, &str, u32)] = &[
    ("mage-mirror", "play --decks mage-mirror mage-mirror --no-mulligan --games", 1000),
    ("archetypes", "play --decks control-priest miracle-rogue --games", 1000),
    ("mcts", "play --decks zoo-warlock face-hunter --agents mcts:100 random --games", 4),
    ("classic lockstep", "fuzz --rules classic --cases", 100),
    ("basic rollouts", "play --no-simd --attack 1..5 --health 1..8 --games", 10_000),
];

/// Compare instruction counts with another commit, under valgrind's callgrind
///
/// Counts repeat where times do not, so a slowdown shows on a noisy machine.
#[derive(clap::Args)]
pub struct Args {
    /// The commit against which the working tree is compared
    #[arg(default_value = "HEAD")]
    base: String,
    /// Fail if a workload needs this many percent more instructions
    #[arg(long, value_name = "PERCENT", default_value_t = 2.0)]
    tolerance: f64,
}

pub fn run(shell: &Shell, Args { base, tolerance }: Args) -> anyhow::Result<()> {
    cmd!(shell, "valgrind --version").quiet().read().context("valgrind must be installed")?;
    let scratch = tempfile::tempdir()?;
    let [archive, tree, old, new] =
        ["base.tar", "base", "old", "new"].map(|name| scratch.path().join(name));
    cmd!(shell, "git archive --output {archive} --end-of-options {base}").run()?;
    shell.create_dir(&tree)?;
    cmd!(shell, "tar -x -m -f {archive} -C {tree}").run()?;

    // In a shared target folder, cargo would take the base's build for the working tree's.
    let target = shell.current_dir().join("target");
    let builds = [(tree, target.join("base"), &old), (shell.current_dir(), target, &new)];
    for (source, target, binary) in builds {
        let _inside = shell.push_dir(source);
        cmd!(shell, "cargo build --release --package stoker --target-dir {target}").run()?;
        shell.copy_file(target.join("release/stoker"), binary)?;
    }

    println!("{:<18}{:>14}{:>14}{:>9}", "per game or case", "base", "working tree", "change");
    let mut slower = Vec::new();
    for &(name, arguments, size) in WORKLOADS {
        let per_item = |binary: &Path| -> anyhow::Result<f64> {
            let small = count(shell, binary, arguments, size)?;
            Ok((count(shell, binary, arguments, 2 * size)? - small) / f64::from(size))
        };
        let (before, after) = (per_item(&old)?, per_item(&new)?);
        let change = (after / before - 1.0) * 100.0;
        println!("{name:<18}{before:>14.0}{after:>14.0}{change:>+8.1}%");
        if change > tolerance {
            slower.push(name);
        }
    }
    ensure!(slower.is_empty(), "more than {tolerance}% slower: {}", slower.join(", "));
    Ok(())
}

fn count(shell: &Shell, binary: &Path, arguments: &str, size: u32) -> anyhow::Result<f64> {
    let (arguments, size) = (arguments.split(' '), size.to_string());
    let profile = binary.with_extension("callgrind");
    cmd!(shell, "valgrind --tool=callgrind --callgrind-out-file={profile} {binary} {arguments...} {size} --threads 1")
        .quiet()
        .output()?;
    let profile = shell.read_file(profile)?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: "));
    Ok(total.context("callgrind wrote no total")?.trim().parse()?)
}
