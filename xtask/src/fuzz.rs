//! `cargo xtask fuzz`.

use anyhow::Context;
use xshell::{Shell, cmd};

/// Run libFuzzer targets, on stable Rust
#[derive(clap::Args)]
pub struct Args {
    /// The targets [default: all]
    pub targets: Vec<String>,
    /// How long to run each
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    pub seconds: u32,
}

pub fn run(shell: &Shell, Args { mut targets, seconds }: Args) -> anyhow::Result<()> {
    let listed = cmd!(shell, "cargo fuzz list").read();
    let listed =
        listed.context("this needs a C++ compiler and `cargo install cargo-fuzz --locked`")?;
    if targets.is_empty() {
        targets = listed.lines().map(String::from).collect();
    }
    let seconds = seconds.to_string();
    for target in targets {
        // libFuzzer adds to its first folder only, so the committed seeds stay as they are.
        let corpus = shell.create_dir(format!("fuzz/corpus/{target}"))?;
        let seeds = Some(format!("fuzz/seeds/{target}")).filter(|seeds| shell.path_exists(seeds));
        // Sanitizers need nightly, and there is no unsafe code for them to watch.
        cmd!(
            shell,
            "cargo fuzz run --sanitizer none --codegen-units 16 {target} {corpus} {seeds...}"
        )
        .args(["--", &format!("-max_total_time={seconds}"), "-verbosity=0", "-print_final_stats=1"])
        .run()
        .with_context(|| format!("{target} failed; its findings are in fuzz/artifacts/{target}"))?;
    }
    Ok(())
}
