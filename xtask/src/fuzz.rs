//! `cargo xtask fuzz`.

use std::path::{Path, PathBuf};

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
    let (seconds, folder) = (seconds.to_string(), shell.current_dir().join("target"));
    for target in targets {
        build(shell, &target, &folder)?;
        let program = program(shell, &target, &folder)?;
        // libFuzzer adds to its first folder only, so the committed seeds stay as they are.
        let corpus = shell.create_dir(format!("fuzz/corpus/{target}"))?;
        let artifacts = shell.create_dir(format!("fuzz/artifacts/{target}"))?;
        let dictionary = format!("fuzz/dictionaries/{target}.dict");
        cmd!(shell, "{program} {corpus} fuzz/seeds/{target} -artifact_prefix={artifacts}/")
            .args([&format!("-max_total_time={seconds}"), "-verbosity=0", "-print_final_stats=1"])
            .args(shell.path_exists(&dictionary).then(|| format!("-dict={dictionary}")))
            .run()
            .with_context(|| format!("{target} failed; see {}", artifacts.display()))?;
    }
    Ok(())
}

/// Builds a target into cargo's `folder`.
pub fn build(shell: &Shell, target: &str, folder: &Path) -> anyhow::Result<()> {
    // Small units make a rebuild quick. A single build is quicker with large ones, since each unit
    // compiles its own copy of every inline function.
    let is_single = shell.var("CARGO_INCREMENTAL").is_ok_and(|it| it == "0");
    let (incremental, units) = if is_single { ("0", "16") } else { ("1", "256") };
    // Sanitizers need nightly, and there is no unsafe code for them to watch. The other settings
    // shorten the build.
    cmd!(shell, "cargo fuzz build --sanitizer none --strip-dead-code --codegen-units {units}")
        .args([target.as_ref(), "--target-dir".as_ref(), folder.as_os_str()])
        .env("CARGO_INCREMENTAL", incremental)
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "2")
        .run()?;
    Ok(())
}

/// Where [`build`] leaves a target.
pub fn program(shell: &Shell, target: &str, folder: &Path) -> anyhow::Result<PathBuf> {
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    Ok(folder.join(host).join("release").join(target))
}
