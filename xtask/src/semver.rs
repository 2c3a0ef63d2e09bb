//! `cargo xtask semver`.

use anyhow::Context;
use xshell::{Shell, cmd};

/// The commit of release 0.1.
const RELEASE: &str = "d561159672effd70dbe20618bc1888f82775401b";
/// The libraries that the release has.
const LIBRARIES: [&str; 2] = ["stoker-engine", "stoker-search"];

/// Fail if a library's public API has changed in a way that breaks users of the last release
#[derive(clap::Args)]
pub struct Args {}

pub fn run(shell: &Shell, Args {}: Args) -> anyhow::Result<()> {
    cmd!(shell, "cargo semver-checks --version")
        .quiet()
        .read()
        .context("this needs cargo-semver-checks: .ci/run installs the version that is tested")?;
    cmd!(shell, "git cat-file -e {RELEASE}")
        .quiet()
        .run()
        .context("this needs the release's commit: try `git fetch --unshallow`")?;
    let packages = LIBRARIES.into_iter().flat_map(|name| ["--package", name]);
    // Left to read the version numbers, the tool would excuse any break after a step to 0.2.
    cmd!(shell, "cargo semver-checks --release-type minor --baseline-rev {RELEASE} {packages...}")
        .run()?;
    Ok(())
}
