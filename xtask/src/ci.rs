//! `cargo xtask ci`.

use xshell::{Shell, cmd};

use crate::{baseline, browser, fuzz};

/// Run all that CI runs: formatting, lints, docs, tests, the replay page and each fuzz target
#[derive(clap::Args)]
pub struct Args {
    /// Leave out the fuzz targets, which need cargo-fuzz
    #[arg(long)]
    no_fuzz: bool,
    /// Leave out the replay page's checks, which need Chromium and npx
    #[arg(long)]
    no_browser: bool,
    #[command(flatten)]
    browser: browser::Args,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    cmd!(shell, "cc -fsyntax-only -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror")
        .arg(baseline::SOURCE)
        .run()?;
    cmd!(shell, "cargo doc --workspace --no-deps --locked")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    cmd!(shell, "cargo test --locked").run()?;
    if !args.no_browser {
        browser::run(shell, args.browser)?;
    }
    if !args.no_fuzz {
        fuzz::run(shell, fuzz::Args { targets: Vec::new(), seconds: 5 })?;
    }
    Ok(())
}
