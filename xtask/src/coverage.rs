//! `cargo xtask coverage`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use xshell::{Shell, cmd};

const FAST_ENGINES: [&str; 3] =
    ["engine/src/basic/fast", "engine/src/basic/lanes", "engine/src/classic/fast"];
/// The percentage of their lines that must run.
const REQUIRED: f64 = 98.0;

/// Measure how many of the fast engines' lines the cases of `stoker fuzz` run
#[derive(clap::Args)]
pub struct Args {
    /// The `classic` cases. The `basic` rules get a twentieth as many
    #[arg(long, default_value_t = 10_000)]
    cases: u64,
    /// A folder with llvm-cov and llvm-profdata of rustc's LLVM version [default: that of
    /// `rustup component add llvm-tools`]
    #[arg(long, value_name = "DIR")]
    llvm: Option<PathBuf>,
}

pub fn run(shell: &Shell, Args { cases, llvm }: Args) -> anyhow::Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir").read()?;
    let llvm = llvm.unwrap_or_else(|| Path::new(&libraries).with_file_name("bin"));
    cmd!(shell, "{llvm}/llvm-cov --version")
        .read()
        .context("this needs `rustup component add llvm-tools`, or --llvm")?;

    let scratch = shell.create_temp_dir()?;
    let scratch = scratch.path();
    cmd!(shell, "cargo build -p stoker-search --example first_divergence")
        .args(["--target-dir", "target/coverage"])
        .env("RUSTFLAGS", "-Cinstrument-coverage")
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        .env("LLVM_PROFILE_FILE", scratch.join("build.profraw"))
        .run()?;
    let runner = "target/coverage/debug/examples/first_divergence";
    let profiles = ["basic", "classic"].map(|rules| (rules, scratch.join(rules)));
    for ((rules, profile), cases) in profiles.iter().zip([cases / 20, cases]) {
        let cases = cases.to_string();
        cmd!(shell, "{runner} {rules} {cases}").env("LLVM_PROFILE_FILE", profile).run()?;
    }
    let (profiles, merged) = (profiles.map(|(_, profile)| profile), scratch.join("merged"));
    cmd!(shell, "{llvm}/llvm-profdata merge --sparse --output {merged} {profiles...}").run()?;
    let export = cmd!(
        shell,
        "{llvm}/llvm-cov export --format=lcov --instr-profile {merged} {runner} {FAST_ENGINES...}"
    );
    report(shell, &export.read()?)
}

/// Prints the lines that never ran, and the totals.
fn report(shell: &Shell, lcov: &str) -> anyhow::Result<()> {
    let mut totals: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
    for record in lcov.split("SF:").skip(1) {
        let path = record.lines().next().unwrap_or_default();
        let engine = FAST_ENGINES.into_iter().find(|engine| path.contains(engine));
        let Some(engine) = engine else { continue };
        let (file, source) = (&path[path.find(engine).unwrap_or(0)..], shell.read_file(path)?);
        let (ran, all) = totals.entry(engine).or_default();
        for (line, count) in record.lines().filter_map(|it| it.strip_prefix("DA:")?.split_once(','))
        {
            let index = line.parse::<usize>()? - 1;
            *all += 1;
            if count == "0" {
                let text = source.lines().nth(index).unwrap_or_default();
                println!("{file}:{line}: {}", text.trim());
            } else {
                *ran += 1;
            }
        }
    }
    let sum = totals.values().fold((0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
    let percent = |(ran, all): (u32, u32)| f64::from(ran) * 100.0 / f64::from(all);
    for (engine, part) in totals.into_iter().chain([("all", sum)]) {
        println!("{engine:<26}{:>6} of{:>6}{:>7.1}%", part.0, part.1, percent(part));
    }
    ensure!(percent(sum) >= REQUIRED, "less than {REQUIRED}% of the lines ran");
    Ok(())
}
