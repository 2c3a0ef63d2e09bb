//! `cargo xtask faults`: tries `stress` and `suite` on real programs, right and wrong.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use anyhow::{Context, ensure};
use serde_json::Value;
use tempfile::TempDir;
use xshell::{Shell, cmd};

const PROGRAMS: &str = "cli/tests/judge/programs";

/// The mistakes of wrong.cpp, each with its verdict and the fewest operations that show it.
const UNCATALOGUED: [(&str, &str, u64); 11] = [
    ("overkill-by-99-survives", "WA", 4),
    ("hangs-when-slot-7-dies", "TLE", 10),
    ("crashes-when-a-full-row-closes", "RE", 10),
    ("removes-the-twin-too", "WA", 5),
    ("row-of-7-from-1", "WA", 7),
    ("crashes-at-1000", "RE", 1000),
    ("pool-of-400", "RE", 624),
    ("attack-73-is-37", "WA", 2),
    ("100-100-is-99-100", "WA", 2),
    ("p2-slot-7-misses-slot-7", "WA", 16),
    ("turn-in-a-signed-byte", "WA", 130),
];

/// Run `stress` on every catalogued fault, and on solutions in C, C++, Python and Java
#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all]
    #[arg(value_enum)]
    parts: Vec<Part>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Cases for each right solution
    #[arg(long, default_value_t = 200)]
    cases: u64,
    /// The cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum Part {
    /// The catalogue's faults, as child processes
    Catalogue,
    /// Wrong C++ programs that are not in the catalogue, against `stress` and `suite`
    Uncatalogued,
    /// Right solutions, which must pass
    Right,
    /// Cases a second, against bare starts of the same program
    Rate,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    let stoker = build(shell, &args.profile, &["--package", "stoker", "--bin", "stoker"])?;
    let lab = Lab { shell, stoker, folder: TempDir::new()?, args: &args };
    let wanted = |part| args.parts.is_empty() || args.parts.contains(&part);
    if wanted(Part::Catalogue) {
        lab.catalogue()?;
    }
    if wanted(Part::Uncatalogued) {
        lab.uncatalogued()?;
    }
    if wanted(Part::Right) {
        lab.right()?;
    }
    if wanted(Part::Rate) {
        lab.rate()?;
    }
    Ok(())
}

/// Builds one executable, and says where it is.
pub fn build(shell: &Shell, profile: &str, target: &[&str]) -> anyhow::Result<PathBuf> {
    let format = "--message-format=json-render-diagnostics";
    let messages =
        cmd!(shell, "cargo build --quiet --profile {profile} {format} {target...}").read()?;
    let path =
        |line| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(path).context("cargo built no executable")
}

/// Compiles a C or C++ file into `folder`, with warnings as errors.
pub fn compile(shell: &Shell, source: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
    let compiler = if source.extension().is_some_and(|it| it == "c") { "gcc" } else { "g++" };
    let program = folder.join(source.file_stem().context("a source has a name")?);
    cmd!(shell, "{compiler} -O2 -Wall -Wextra -Werror -o {program} {source}").quiet().run()?;
    Ok(program)
}

struct Lab<'a> {
    shell: &'a Shell,
    stoker: PathBuf,
    folder: TempDir,
    args: &'a Args,
}

impl Lab<'_> {
    fn catalogue(&self) -> anyhow::Result<()> {
        let target = ["--package", "stoker-search", "--example", "faulty"];
        let faulty = build(self.shell, &self.args.profile, &target)?;
        let list = cmd!(self.shell, "{faulty}").read()?;
        let mut wrong = Vec::new();
        for (name, known) in list.lines().filter_map(|line| line.split_once(' ')) {
            if !self.is_found(&faulty, name, "WA", known.parse()?)? {
                wrong.push(name);
            }
        }
        ensure!(wrong.is_empty(), "not found, or not shrunk far enough: {wrong:?}");
        println!("all {} faults are found and shrunk", list.lines().count());
        Ok(())
    }

    fn uncatalogued(&self) -> anyhow::Result<()> {
        let program = self.compile(&format!("{PROGRAMS}/wrong.cpp"))?;
        let (stoker, tests) = (&self.stoker, self.folder.path().join("tests"));
        let seed = self.args.seed.to_string();
        cmd!(self.shell, "{stoker} suite --seed {seed} --out {tests}").quiet().read()?;
        let fails_suite = |name: &str| {
            for number in 1..=20 {
                let input = tests.join(format!("{number:02}.in")).display().to_string();
                let flags = ["--input", &input, "--shrink-time", "0.001"];
                if self.stress(&flags, &[&program, Path::new(name)])?["verdict"] != "AC" {
                    return anyhow::Ok(true);
                }
            }
            Ok(false)
        };
        ensure!(!fails_suite("right")?, "the suite fails a right program");
        for (name, verdict, known) in UNCATALOGUED {
            ensure!(self.is_found(&program, name, verdict, known)?, "stress falls short on {name}");
            ensure!(fails_suite(name)?, "the suite misses {name}");
        }
        println!("stress and the suite both catch all {} programs", UNCATALOGUED.len());
        Ok(())
    }

    fn right(&self) -> anyhow::Result<()> {
        let folder = self.folder.path();
        cmd!(self.shell, "javac -Xlint:all -Werror -d {folder} {PROGRAMS}/Right.java")
            .quiet()
            .run()?;
        let c = self.compile(&format!("{PROGRAMS}/right.c"))?;
        let cpp = self.compile("cli/src/export/icpc/solution.cpp")?;
        let script = Path::new(PROGRAMS).join("right.py");
        let cases = self.args.cases.to_string();
        for (language, command) in [
            ("C", &[&*c][..]),
            ("C++", &[&*cpp]),
            ("Python", &[Path::new("python3"), &script]),
            ("Java", &[Path::new("java"), Path::new("-cp"), folder, Path::new("Right")]),
        ] {
            let report = self.stress(&["--cases", &cases], command)?;
            ensure!(report["verdict"] == "AC", "a false alarm on {language}: {report:#}");
            println!("{language} passes {} cases", report["cases"]);
        }
        Ok(())
    }

    /// The two are timed in turns, and each at its best, so that other work disturbs neither.
    fn rate(&self) -> anyhow::Result<()> {
        const STARTS: usize = 3000;
        let program = self.compile(&format!("{PROGRAMS}/right.c"))?;
        let sample = self.shell.current_dir().join("cli/src/export/icpc/sample.in");
        let threads = thread::available_parallelism()?.get();
        let start = || {
            Command::new(&program)
                .stdin(File::open(&sample)?)
                .stdout(Stdio::null())
                .status()
                .map(drop)
        };
        let (mut bare, mut stress) = (0.0, 0.0);
        for _ in 0..9 {
            let started = Instant::now();
            thread::scope(|scope| {
                let share = || (0..STARTS / threads).try_for_each(|_| start());
                let workers: Vec<_> = (0..threads).map(|_| scope.spawn(share)).collect();
                workers.into_iter().try_for_each(|worker| worker.join().expect("no panic"))
            })?;
            bare = f64::max(
                bare,
                (STARTS / threads * threads) as f64 / started.elapsed().as_secs_f64(),
            );

            let started = Instant::now();
            let report = self.stress(&["--cases", &STARTS.to_string()], &[&program])?;
            ensure!(report["verdict"] == "AC", "a false alarm: {report:#}");
            stress = f64::max(stress, STARTS as f64 / started.elapsed().as_secs_f64());
        }
        let share = 100.0 * stress / bare;
        println!("{threads} threads: {bare:.0} bare starts/s, {stress:.0} cases/s ({share:.0}%)");
        Ok(())
    }

    /// Whether `stress` gives the verdict, on a log of `known` operations or a tenth more past 20.
    fn is_found(
        &self,
        program: &Path,
        name: &str,
        verdict: &str,
        known: u64,
    ) -> anyhow::Result<bool> {
        let report = self.stress(&["--cases", "3000"], &[program, Path::new(name)])?;
        let [found, cases, ops] = ["verdict", "cases", "ops"].map(|key| report[key].to_string());
        println!("{name:44} {found:5} on case {cases:>4}, {ops:>4} operations (known: {known})");
        let allowed = if known > 20 { known + known / 10 } else { known };
        Ok(report["verdict"] == verdict && report["ops"].as_u64().is_some_and(|ops| ops <= allowed))
    }

    fn stress(&self, flags: &[&str], command: &[&Path]) -> anyhow::Result<Value> {
        let (stoker, out) = (&self.stoker, self.folder.path().join("found"));
        let seed = self.args.seed.to_string();
        let stress = cmd!(
            self.shell,
            "{stoker} stress --json --seed {seed} --out {out} --force {flags...} -- {command...}"
        );
        serde_json::from_str(&stress.ignore_status().read()?).context("stress gave no report")
    }

    fn compile(&self, source: &str) -> anyhow::Result<PathBuf> {
        compile(self.shell, Path::new(source), self.folder.path())
    }
}
