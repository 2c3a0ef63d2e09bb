//! `cargo xtask ci`.

use xshell::{Shell, cmd};

use crate::{baseline, fuzz};

/// Run all that CI runs: formatting, lints, docs, tests and a short run of each fuzz target
#[derive(clap::Args)]
pub struct Args {
    /// Leave out the fuzz targets, which need cargo-fuzz
    #[arg(long)]
    no_fuzz: bool,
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
    if !args.no_fuzz {
        fuzz::run(shell, fuzz::Args { targets: Vec::new(), seconds: 5 })?;
    }
    Ok(())
}
