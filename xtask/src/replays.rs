//! `cargo xtask replays`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

pub const FOLDER: &str = "../shared/replays";

/// Check the rules against recorded games, and hold the import to its targets
///
/// At least 99.9% of actions must be checked, none may be unexplained, at least 95% of games must
/// become one whole log, and no file may be skipped.
#[derive(clap::Args)]
pub struct Args {
    /// A folder with .tar.xz archives of replays; a relative one counts from the repository's root
    #[arg(default_value = FOLDER)]
    pub folder: PathBuf,
}

#[derive(Deserialize)]
struct Report {
    games: u64,
    whole_games: u64,
    actions: u64,
    checked: u64,
    agreed: u64,
    known: u64,
    unexplained: u64,
    skipped: u64,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    let scratch = tempfile::tempdir()?;
    let games = scratch.path();
    let mut archives = shell.read_dir(&args.folder)?;
    archives.retain(|path| path.to_string_lossy().ends_with(".tar.xz"));
    ensure!(!archives.is_empty(), "{} holds no .tar.xz", args.folder.display());
    for archive in archives {
        cmd!(shell, "tar -xJf {archive} -C {games}").run()?;
    }

    let stoker = crate::debug_build::stoker(shell)?;
    let import = cmd!(shell, "{stoker} import {games} --json");
    let json = import.ignore_status().read()?;
    let report: Report = serde_json::from_str(&json).context("`import` gave no report")?;
    let Report { games, whole_games, actions, checked, agreed, known, unexplained, skipped } =
        report;
    println!("{games} games, {whole_games} of them whole; {checked} of {actions} actions checked");
    println!("{agreed} agreed, {known} known, {unexplained} unexplained");
    ensure!(unexplained == 0 && skipped == 0, "not all is explained, or read:\n{json}");
    ensure!(checked * 1000 >= actions * 999, "under 99.9% of the actions were checked");
    ensure!(whole_games * 100 >= games * 95, "under 95% of the games became one whole log");
    Ok(())
}
