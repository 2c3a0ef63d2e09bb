//! `cargo xtask mutants`.

mod catalogue;
mod race;
mod run;
mod workshop;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use xshell::Shell;

use catalogue::Mutant;
use race::Race;
use run::{Ending, limited};
use workshop::Workshop;

const EQUIVALENTS: &str = "xtask/src/mutants/equivalent.txt";
/// The percentage of the mutants that change behaviour that must be caught.
const REQUIRED: usize = 99;
/// Mutants that are caught within this many cases tell no contenders apart.
const EASY: u64 = 20;

/// Measure how many of cargo-mutants' changes to the fast engines the differential oracle catches
#[derive(clap::Args)]
pub struct Args {
    /// Draws the sample, and the games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The size of the sample, with those that do not compile
    #[arg(long, default_value_t = 340)]
    count: usize,
    /// The games that a `classic` mutant must survive
    #[arg(long, default_value_t = 20_000)]
    cases: u64,
    /// Instead, play every mutant of the shared build, to find those that are equivalent
    #[arg(long, conflicts_with_all = ["count", "race"])]
    survey: bool,
    /// Instead, play the mutants that this file names, a line each, as survivors are printed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "survey"])]
    only: Option<PathBuf>,
    /// Instead, time these on the harder `classic` mutants: strategies, `classic` for the
    /// default mix, or `libfuzzer`
    #[arg(long, value_name = "CONTENDER", num_args = 1..)]
    race: Vec<String>,
    /// The CPU time that a contender gets for each mutant
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..1000))]
    seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Diverged,
    Panicked,
    Hung,
    Missed,
    Equivalent,
    Unviable,
}

pub fn run(shell: &Shell, args: Args) -> anyhow::Result<()> {
    let all = catalogue::shuffled(shell, args.seed)?;
    let equivalents = equivalents(shell, &all)?;
    let named = args.only.as_ref().map(|file| shell.read_file(file)).transpose()?;
    let is_drawn = |mutant: &&Mutant| match &named {
        Some(named) => named.lines().any(|line| line == mutant.key),
        None if args.survey => mutant.body.is_some(),
        None => mutant.number < args.count,
    };
    let sample = all.iter().filter(is_drawn);
    let (together, alone): (Vec<_>, Vec<_>) = sample.partition(|mutant| mutant.body.is_some());
    println!("{} of {} mutants", together.len() + alone.len(), all.len());

    let workshop = Workshop::new(shell)?;
    let (runner, viable) = workshop.build_together(&together)?;
    let mut trial = Trial::new(shell, &runner, equivalents, &args)?;
    if !args.race.is_empty() {
        let mut field = Vec::new();
        for mutant in viable.into_iter().filter(|mutant| mutant.rules() == "classic") {
            if trial.judge(mutant, &runner)?.is_some_and(|case| case >= EASY) {
                field.push(mutant);
            }
        }
        let race = Race { shell, workshop: &workshop, runner: &runner, seconds: args.seconds };
        return race.run(&args.race, &field);
    }

    for mutant in together {
        if viable.iter().any(|it| it.number == mutant.number) {
            trial.judge(mutant, &runner)?;
        } else {
            trial.record(mutant, Fate::Unviable, "");
        }
    }
    let workshop = Workshop::new(shell)?;
    for mutant in alone {
        match workshop.build_alone(mutant)? {
            Some(runner) => _ = trial.judge(mutant, &runner)?,
            None => trial.record(mutant, Fate::Unviable, ""),
        }
    }
    trial.report()
}

/// The listed keys, each of which must still be a mutant's.
fn equivalents(shell: &Shell, all: &[Mutant]) -> anyhow::Result<BTreeSet<String>> {
    let list = shell.read_file(EQUIVALENTS)?;
    let listed = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let stale: Vec<_> =
        listed.clone().filter(|line| all.iter().all(|it| it.key != *line)).collect();
    ensure!(stale.is_empty(), "{EQUIVALENTS} lists what is no mutant:\n{}", stale.join("\n"));
    Ok(listed.map(String::from).collect())
}

struct Trial<'a> {
    shell: &'a Shell,
    equivalents: BTreeSet<String>,
    seed: String,
    /// For each rule set, the cases to play and the CPU time that they take without a mutant.
    budgets: BTreeMap<&'static str, (u64, f64)>,
    fates: Vec<(&'static str, Fate)>,
}

impl<'a> Trial<'a> {
    /// Makes sure that the oracle finds nothing while every mutant is switched off.
    fn new(
        shell: &'a Shell,
        runner: &Path,
        equivalents: BTreeSet<String>,
        args: &Args,
    ) -> anyhow::Result<Trial<'a>> {
        let (cases, seed) = (args.cases, args.seed.to_string());
        let mut budgets = BTreeMap::new();
        for (rules, cases) in [("basic", cases / 10), ("classic", cases)] {
            let run = limited(shell, runner, &[rules, &cases.to_string(), &seed], None, 3_600)?;
            ensure!(run.ending == Ending::Clean, "the {rules} engines differ without a mutant");
            println!("{cases} {rules} cases take {:.1} s", run.seconds);
            budgets.insert(rules, (cases, run.seconds));
        }
        Ok(Trial { shell, equivalents, seed, budgets, fates: Vec::new() })
    }

    /// Gives the number of the case that catches the mutant, if the oracle names one.
    fn judge(&mut self, mutant: &Mutant, runner: &Path) -> anyhow::Result<Option<u64>> {
        let (rules, listed) = (mutant.rules(), self.equivalents.contains(&mutant.key));
        let (cases, seconds) = self.budgets[rules];
        // Without optimization a tenth of the games take about as long as all do with it. A listed
        // mutant is played only to test the list.
        let optimized = mutant.body.is_some();
        let cases = if optimized && !listed { cases } else { cases / 10 }.to_string();
        let limit = (if optimized { 2.0 } else { 4.0 } * seconds) as u32 + 2;
        let run =
            limited(self.shell, runner, &[rules, &cases, &self.seed], Some(mutant.number), limit)?;
        let fate = match run.ending {
            Ending::Clean if listed => Fate::Equivalent,
            Ending::Clean => Fate::Missed,
            Ending::Diverged => Fate::Diverged,
            Ending::Crashed => Fate::Panicked,
            Ending::OutOfTime => Fate::Hung,
        };
        ensure!(!listed || fate == Fate::Equivalent, "not equivalent after all: {}", mutant.name);
        let note = match (fate, run.case) {
            (Fate::Missed, _) => format!("\n{}", mutant.key),
            (_, Some(case)) => format!(" (case {case})"),
            _ => String::new(),
        };
        self.record(mutant, fate, &note);
        Ok(run.case)
    }

    fn record(&mut self, mutant: &Mutant, fate: Fate, note: &str) {
        println!("{:<11}{}{note}", format!("{fate:?}"), mutant.name);
        self.fates.push((mutant.rules(), fate));
    }

    fn report(&self) -> anyhow::Result<()> {
        use Fate::*;
        println!("\n{:<11}{:>8}{:>8}", "", "basic", "classic");
        for fate in [Diverged, Panicked, Hung, Missed, Equivalent, Unviable] {
            let [basic, classic] = ["basic", "classic"]
                .map(|rules| self.fates.iter().filter(|&&it| it == (rules, fate)).count());
            println!("{:<11}{basic:>8}{classic:>8}", format!("{fate:?}"));
        }
        let up_to = |last: Fate| self.fates.iter().filter(|&&(_, fate)| fate <= last).count();
        let (caught, changing) = (up_to(Hung), up_to(Missed));
        println!("\ncaught {caught} of the {changing} that are not shown to be equivalent");
        ensure!(caught * 100 >= changing * REQUIRED, "that is less than {REQUIRED}%");
        Ok(())
    }
}
