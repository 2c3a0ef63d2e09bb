//! `cargo xtask icpc`: has the ICPC's own tools verify both problem packages.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use tempfile::TempDir;
use xshell::{Shell, cmd};

use crate::faults::{build, compile};

const SOURCES: &str = "cli/src/export/icpc";
/// What the validator's test puts in place of each byte of a log.
const EDITS: [&str; 11] = ["", " ", "\n", "\r\n", "0", "1", "2", "8", "01", "-", "101"];
/// bapctools fails on any warning. It misses `answer_validators/`, its own addition to the format,
/// and PyPy, which a package in C++ does not need.
const BAPCTOOLS_SETTINGS: &str = "ignore_warning:
  - No dedicated answer validators found.
  - Did not find required language python3
";

/// Verify the ICPC packages with problemtools and bapctools, and lint their C++
#[derive(clap::Args)]
pub struct Args {
    /// The cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    let stoker = build(shell, &args.profile, &["--package", "stoker", "--bin", "stoker"])?;
    let verifyproblem = tool(shell, "verifyproblem", "problemtools")?;
    let bt = tool(shell, "bt", "bapctools")?;
    let folder = TempDir::new()?;

    let compile = |name: &str| compile(shell, &Path::new(SOURCES).join(name), folder.path());
    compile("solution.cpp")?;
    compare_validator(shell, &compile("input_validator.cpp")?, &stoker)?;

    let [legacy, current] = ["legacy", "current"].map(|name| folder.path().join(name));
    cmd!(shell, "{stoker} suite --format icpc-legacy --out {legacy}").ignore_stdout().run()?;
    cmd!(shell, "{verifyproblem} {legacy} -p config data validators submissions graders").run()?;

    cmd!(shell, "{stoker} suite --format icpc-2025 --out {current}").ignore_stdout().run()?;
    shell.write_file(folder.path().join(".bapctools.yaml"), BAPCTOOLS_SETTINGS)?;
    let _inside = shell.push_dir(&current);
    cmd!(shell, "{bt} validate --no-bar").run()?;
    cmd!(shell, "{bt} run --no-bar").run()?;
    println!("both packages pass");
    Ok(())
}

/// The program from the PATH, or else from its package, installed under target/.
fn tool(shell: &Shell, program: &str, package: &str) -> anyhow::Result<PathBuf> {
    let venv = shell.current_dir().join("target/venv").join(package);
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([venv.join("bin")]);
    if let Some(found) = folders.map(|folder| folder.join(program)).find(|path| path.is_file()) {
        return Ok(found);
    }
    cmd!(shell, "python3 -m venv {venv}").run()?;
    cmd!(shell, "{venv}/bin/pip install --quiet {package}").run()?;
    Ok(venv.join("bin").join(program))
}

/// The validator and `stoker check` share no code, and must accept the same files.
fn compare_validator(shell: &Shell, validator: &Path, stoker: &Path) -> anyhow::Result<()> {
    let mut files = vec![
        format!("1000\n{}", "end\n".repeat(1000)),
        format!("1001\n{}", "end\n".repeat(1001)),
        format!("8\n{}", "summon 1 0 1\n".repeat(8)),
    ];
    let sample = shell.read_file(format!("{SOURCES}/sample.in"))?;
    for log in [
        &sample,
        "3\nsummon 1 20 100\nattack 1 0\nattack 1 0\n",
        "2\nsummon 1 0 1\nsummon 2 100 1\n",
    ] {
        files.extend([log.to_owned(), format!("{log}\n"), format!("{log}end\n")]);
        for at in 0..log.len() {
            files.extend(EDITS.map(|edit| format!("{}{edit}{}", &log[..at], &log[at + 1..])));
        }
    }
    files.push("3\nsummon 1 30 1\nattack 1 0\nend\n".into());

    let mut accepted = 0;
    for file in &files {
        // A file that is outside one subtask is outside the narrower ones.
        for subtask in ["4", "3", "2", "1"] {
            let status = |command: xshell::Cmd| {
                let run = command.args(["--subtask", subtask]).stdin(file).ignore_status().output();
                run.map(|output| output.status.code())
            };
            let valid = status(cmd!(shell, "{stoker} check -"))? == Some(0);
            let agrees = status(cmd!(shell, "{validator}"))? == Some(if valid { 42 } else { 43 });
            ensure!(agrees, "the validator and `check` differ in subtask {subtask} on {file:?}");
            if !valid {
                break;
            }
            accepted += usize::from(subtask == "4");
        }
    }
    println!(
        "the validator agrees with `check` on {} files, {accepted} of them valid",
        files.len()
    );
    Ok(())
}
