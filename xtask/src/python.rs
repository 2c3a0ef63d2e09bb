//! `cargo xtask python`.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use crate::debug_build::PACKAGES;
use crate::install::target_dir;

const REQUIREMENTS: &str = "python/requirements-dev.txt";
const SETTINGS: &str = "python/pyproject.toml";

/// Lint all Python code, and test the package on a debug build
///
/// Its tools are installed in an environment in the target folder.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Passed on to pytest
    #[arg(last = true)]
    pub pytest: Vec<String>,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    let target = target_dir(shell)?;
    let folder = target.join("python");
    let python = environment(shell, &folder)?;
    let _caches = [
        shell.push_env("RUFF_CACHE_DIR", folder.join("ruff")),
        shell.push_env("MYPY_CACHE_DIR", folder.join("mypy")),
    ];
    cmd!(shell, "{python} -m ruff check --config {SETTINGS} .").run()?;
    cmd!(shell, "{python} -m ruff format --check --config {SETTINGS} python").run()?;
    let examples = cmd!(shell, "git ls-files examples/*.py").read()?;
    cmd!(shell, "{python} -m mypy --config-file {SETTINGS} python/stoker")
        .args(["python/benches", "python/examples"])
        .args(examples.lines())
        .run()?;

    // maturin would select the bindings alone, and so compile every library again.
    cmd!(shell, "cargo build --locked {PACKAGES...}").run()?;
    let library = target.join("debug").join(library_name());
    let module = "python/stoker/_native.abi3.so";
    // A Python that has the old file loaded would crash if it were written over.
    shell.remove_path(module)?;
    shell.copy_file(library, module)?;
    cmd!(shell, "{python} -m pytest python -p no:cacheprovider")
        .args(args.pytest)
        .env("PYTHONPATH", shell.current_dir().join("python"))
        .env("STOKER", target.join("debug/stoker"))
        .run()?;
    Ok(())
}

fn library_name() -> String {
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    format!("{DLL_PREFIX}_native{DLL_SUFFIX}")
}

/// The interpreter of an environment with the tools. It is made anew when their list changes.
fn environment(shell: &Shell, folder: &Path) -> anyhow::Result<PathBuf> {
    let (root, stamp) = (folder.join("env"), folder.join("env/requirements.txt"));
    let (python, wanted) = (root.join("bin/python"), shell.read_file(REQUIREMENTS)?);
    if !python.exists() || shell.read_file(&stamp).ok().as_ref() != Some(&wanted) {
        cmd!(shell, "python3 -m venv --clear {root}").run()?;
        // Compiling every module of Ray and pyarrow takes longer than the tests.
        cmd!(shell, "{python} -m pip install --quiet --no-compile --requirement {REQUIREMENTS}")
            .run()?;
        shell.write_file(stamp, wanted)?;
    }
    Ok(python)
}
