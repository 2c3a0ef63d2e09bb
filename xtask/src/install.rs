//! `cargo xtask install`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LIBRARIES: [&str; 3] = ["stoker-engine", "stoker-search", "stoker-harness"];
const LETHAL: &str =
    "rules classic\nplayer 1 mage\nhand fireball\nplayer 2 mage\nhealth 6\nbegin\n";
const REPLAY: &str = include_str!("../../harness/tests/import/fireball.xml");

/// What is run, in this order, and a word of what it must print. `>` saves the output, and
/// `STOKER` is the binary.
const TOUR: &[(&str, &str)] = &[
    ("gen --ops 20 > basic.in", "summon"),
    ("gen --rules classic > classic.log", "rules classic"),
    ("run basic.in --trace", "player 1"),
    ("run classic.log --engine reference", "result"),
    ("check basic.in classic.log", "ok"),
    ("suite --out problem --format icpc-2025 --json", "tests"),
    ("stress --cases 5 --json -- STOKER run", "\"AC\""),
    ("fuzz --cases 20 --json", "\"divergences\": 0"),
    ("play --decks zoo-warlock mage-mirror --games 8 --shard 1/2 --json > 1.json", "games"),
    ("play --decks zoo-warlock mage-mirror --games 8 --shard 2/2 --json > 2.json", "games"),
    ("merge 1.json 2.json --json", "\"games\": 8"),
    ("train --out tiny.net --games 20 --json", "\"curve\""),
    ("tune zoo-warlock --net tiny.net --games 50 --json", "\"gain_error\""),
    ("best lethal.log", "play fireball on e0"),
    ("review lethal.log --agent planner", "The log ends with player 1 to move"),
    ("hunt --goal suicide --cases 20 --out hunted --json", "suicide"),
    ("import replay.xml --out imported --json", "\"agreed\": 1"),
    ("bench --seconds 0.05", "reference"),
    ("view classic.log --out -", "addEventListener"),
    ("cards auchenai", "Auchenai Soulpriest"),
    ("decks", "zoo-warlock"),
    ("completions bash", "_stoker"),
    ("man", ".TH stoker"),
    ("help run", "Example"),
];

/// Install from git and from the packaged crates, and run every command from an empty folder
///
/// Both take the last commit, so commit first.
#[derive(clap::Args)]
pub struct Args {
    /// Build as a user does: optimized and from nothing, which takes much longer
    #[arg(long)]
    release: bool,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    let target = target_dir(shell)?.display().to_string();
    let quick = ["--debug", "--target-dir", &target];
    let options = if args.release { &[][..] } else { &quick };
    let scratch = tempfile::tempdir()?;

    let root = scratch.path().join("from-git");
    let url = format!("file://{}", cmd!(shell, "git rev-parse --show-toplevel").read()?);
    cmd!(shell, "cargo install --locked --git {url} stoker --root {root} {options...}").run()?;
    tour(&root).context("the binary from git")?;

    let root = scratch.path().join("from-crates");
    let settings = unpack_crates(shell, scratch.path())?;
    let package = scratch.path().join(format!("stoker-{VERSION}"));
    cmd!(shell, "cargo install --locked --path {package} --config {settings} --root {root}")
        .args(options)
        .run()?;
    tour(&root).context("the binary from the crates")?;
    println!("both binaries ran every command");
    Ok(())
}

pub fn target_dir(shell: &Shell) -> anyhow::Result<PathBuf> {
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo names no target folder")?.into())
}

/// Unpacks the crates, and returns the Cargo settings with which they stand in for a registry's.
fn unpack_crates(shell: &Shell, folder: &Path) -> anyhow::Result<PathBuf> {
    let names = LIBRARIES.into_iter().chain(["stoker"]);
    let selection = names.clone().flat_map(|name| ["--package", name]);
    cmd!(shell, "cargo package --locked --no-verify --target-dir {folder} {selection...}").run()?;
    for name in names {
        let archive = folder.join(format!("package/{name}-{VERSION}.crate"));
        cmd!(shell, "tar -xzf {archive} -C {folder}").run()?;
    }

    // With the workspace's debug profile, the dependencies in its target folder are used again.
    let mut settings = String::from("[profile.dev]\nopt-level = 1\ndebug = false\n");
    settings += "[patch.crates-io]\n";
    for name in LIBRARIES {
        let path = folder.join(format!("{name}-{VERSION}"));
        settings += &format!("{name}.path = {path:?}\n");
    }
    let file = folder.join("settings.toml");
    shell.write_file(&file, settings)?;
    Ok(file)
}

fn tour(root: &Path) -> anyhow::Result<()> {
    let stoker = root.join("bin/stoker").display().to_string();
    let (shell, folder) = (Shell::new()?, tempfile::tempdir()?);
    shell.change_dir(folder.path());

    let help = cmd!(shell, "{stoker} --help").read()?;
    let toured: BTreeSet<_> = TOUR.iter().filter_map(|(line, _)| line.split(' ').next()).collect();
    let listed = commands(&help);
    let unmatched: Vec<_> = listed.symmetric_difference(&toured).collect();
    ensure!(unmatched.is_empty(), "only one of --help and this chore's tour has {unmatched:?}");

    shell.write_file("lethal.log", LETHAL)?;
    shell.write_file("replay.xml", REPLAY)?;
    for (line, wanted) in TOUR {
        let (command, file) = line.split_once(" > ").map_or((*line, None), |(a, b)| (a, Some(b)));
        let words = command.split(' ').map(|word| if word == "STOKER" { &stoker } else { word });
        let printed = cmd!(shell, "{stoker} {words...}").read()?;
        ensure!(printed.contains(wanted), "`stoker {line}` does not print {wanted:?}:\n{printed}");
        file.map_or(Ok(()), |file| shell.write_file(file, printed + "\n"))?;
        println!("ok: stoker {line}");
    }
    Ok(())
}

/// The commands that `--help` lists. A line that is indented further goes on with a summary.
fn commands(help: &str) -> BTreeSet<&str> {
    let section = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let lines = section.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    lines.filter_map(|line| line.split_whitespace().next()).collect()
}
