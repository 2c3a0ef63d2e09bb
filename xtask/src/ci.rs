//! `cargo xtask ci`.

use xshell::{Shell, cmd};

use crate::{browser, debug_build, fuzz, python, replays, semver};

/// Run all that CI runs: formatting, lints, docs, tests, the Python package, the API check, the replay page and fuzzing
///
/// Where ../shared/replays exists, it also checks the rules against those games.
#[derive(clap::Args)]
pub struct Args {
    /// Leave out the fuzz targets, which need cargo-fuzz
    #[arg(long)]
    no_fuzz: bool,
    /// Leave out the replay page's checks, which need Chromium and npx
    #[arg(long)]
    no_browser: bool,
    /// Leave out the Python package and the lints of Python code, which need python3 with venv
    #[arg(long)]
    no_python: bool,
    /// Leave out the comparison with the released API, which needs cargo-semver-checks
    #[arg(long)]
    no_semver: bool,
    /// Leave out the search for unused dependencies, which needs cargo-shear
    #[arg(long)]
    no_shear: bool,
    #[command(flatten)]
    browser: browser::Args,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    if !args.no_shear {
        cmd!(shell, "cargo shear --locked --deny-warnings").run()?;
    }
    // Much of compiling keeps to one core, so what has build folders of its own goes alongside.
    side_by_side(shell, lint_and_build, |shell| {
        if !args.no_semver {
            semver::run(shell, semver::Args {})?;
        }
        if !args.no_fuzz {
            fuzz::run(shell, fuzz::Args { targets: Vec::new(), seconds: 5 })?;
        }
        Ok(())
    })?;
    // Cargo runs one test program at a time, and these checks leave a core idle too.
    side_by_side(shell, test, |shell| {
        if !args.no_python {
            python::run(shell, python::Args { pytest: Vec::new() })?;
        }
        if shell.path_exists(replays::FOLDER) {
            replays::run(shell, replays::Args { folder: replays::FOLDER.into() })?;
        }
        if !args.no_browser {
            browser::run(shell, args.browser)?;
        }
        Ok(())
    })
}

/// Runs both to their ends, each in a shell of its own.
fn side_by_side(
    shell: &Shell,
    first: impl FnOnce(&Shell) -> anyhow::Result<()>,
    second: impl FnOnce(&Shell) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let root = shell.current_dir();
    std::thread::scope(|scope| {
        let second = scope.spawn(|| {
            let shell = Shell::new()?;
            shell.change_dir(root);
            second(&shell)
        });
        let first = first(shell);
        first.and(second.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn test(shell: &Shell) -> anyhow::Result<()> {
    Ok(cmd!(shell, "cargo test --locked").args(debug_build::PACKAGES).run()?)
}

fn lint_and_build(shell: &Shell) -> anyhow::Result<()> {
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    lint_other_languages(shell)?;
    cmd!(shell, "cargo doc --workspace --no-deps --locked")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    cmd!(shell, "cargo test --locked --no-run").args(debug_build::PACKAGES).run()?;
    Ok(())
}

/// The C baseline, the ICPC package's C++, and the solutions on which `stress` is tried.
fn lint_other_languages(shell: &Shell) -> anyhow::Result<()> {
    let strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"];
    let classes = tempfile::tempdir()?;
    let classes = classes.path();
    let tracked = cmd!(shell, "git ls-files *.c *.cpp *.java").read()?;
    for file in tracked.lines() {
        match file.rsplit('.').next() {
            Some("c") => cmd!(shell, "cc -std=c11 -Wconversion {strict...} {file}"),
            Some("cpp") => cmd!(shell, "c++ -std=c++17 {strict...} {file}"),
            _ => cmd!(shell, "javac -Xlint:all -Werror -d {classes} {file}"),
        }
        .run()?;
    }
    Ok(())
}
