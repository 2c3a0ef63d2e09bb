//! `cargo xtask browser`.

mod bench;
mod checks;
mod chromium;

use std::path::PathBuf;

use anyhow::Context;
use xshell::{Shell, cmd};

use bench::Bench;
use checks::TESTS;
use chromium::Chromium;

const PAGE_SOURCE: &str = "cli/src/commands/view/page";
const BOARD_SOURCE: &str = "harness/src/board";
const HEAT_MAP_STYLE: &str = "cli/src/commands/play/heat_map.css";
const TYPESCRIPT: &str = "typescript@5.9.3";
const BIOME: &str = "@biomejs/biome@2.6.11";

/// Lint the replay page's script and style, and test the page in headless Chromium
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The browser's program
    #[arg(long, default_value = "chromium")]
    chromium: PathBuf,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    lint(shell)?;
    let stoker = crate::debug_build::stoker(shell)?;
    let folder = tempfile::tempdir()?;
    let browser = Chromium::start(&args.chromium, &folder.path().join("profile"))?;
    let mut bench = Bench { shell, stoker, folder: folder.path(), browser, pages: 0 };
    for (name, test) in TESTS {
        test(&mut bench).and_then(|()| bench.browser.check_quiet()).context(name)?;
        println!("ok: {name}");
    }
    Ok(())
}

/// `npx` keeps the tools in its own cache, outside the tree.
fn lint(shell: &Shell) -> anyhow::Result<()> {
    let script = format!("{PAGE_SOURCE}/page.js");
    cmd!(shell, "npx --yes --package {TYPESCRIPT} tsc --noEmit --allowJs --checkJs --strict")
        .args(["--target", "es2022", &script])
        .run()?;
    cmd!(shell, "npx --yes {BIOME} ci --error-on-warnings --indent-style=space --line-width=100")
        .args(["--colors=off", PAGE_SOURCE, BOARD_SOURCE, HEAT_MAP_STYLE])
        .run()?;
    Ok(())
}
