//! The strategies and libFuzzer on the same mutants, at equal CPU time.

use std::path::Path;

use xshell::{Shell, cmd};

use super::catalogue::Mutant;
use super::run::{Ending, limited};
use super::workshop::Workshop;

const LIBFUZZER: &str = "libfuzzer";
const TARGET: &str = "classic_engines";
/// The table's columns, as shares of the time allowed.
const MARKS: [f64; 4] = [0.01, 0.1, 0.3, 1.0];

pub struct Race<'a> {
    pub shell: &'a Shell,
    pub workshop: &'a Workshop<'a>,
    pub runner: &'a Path,
    pub seconds: u32,
}

impl Race<'_> {
    /// Prints how many of the mutants each contender has caught after so much time.
    pub fn run(&self, contenders: &[String], mutants: &[&Mutant]) -> anyhow::Result<()> {
        let (shell, limit) = (self.shell, f64::from(self.seconds));
        let heads = MARKS.map(|mark| format!("{:>8.2} s", mark * limit)).concat();
        println!("\n{:<10}{heads}{:>10}   of {}", "caught in", "mean", mutants.len());
        for contender in contenders {
            if contender == LIBFUZZER {
                let _inside = shell.push_dir(&self.workshop.tree);
                crate::fuzz::build(shell, TARGET, &self.workshop.target)?;
            }
            let mut times = Vec::new();
            for mutant in mutants {
                let time = match contender.as_str() {
                    LIBFUZZER => self.libfuzzer(mutant)?,
                    games => self.strategy(games, mutant)?,
                };
                eprintln!("{contender} {time:.3?} {}", mutant.name);
                times.extend(time.filter(|&time| time <= limit));
            }
            let caught = MARKS.map(|mark| times.iter().filter(|&&it| it <= mark * limit).count());
            let missed = (mutants.len() - times.len()) as f64;
            let mean = (times.iter().sum::<f64>() + missed * limit) / mutants.len() as f64;
            println!("{contender:<10}{}{mean:>8.3} s", caught.map(|n| format!("{n:>10}")).concat());
        }
        Ok(())
    }

    /// The seed is not the one with which the mutants were first caught.
    fn strategy(&self, games: &str, mutant: &Mutant) -> anyhow::Result<Option<f64>> {
        let arguments = [games, &u64::MAX.to_string(), &u64::MAX.to_string()];
        let run = limited(self.shell, self.runner, &arguments, Some(mutant.number), self.seconds)?;
        Ok((run.ending != Ending::OutOfTime).then_some(run.seconds))
    }

    /// The target shrinks what it finds. Running the find again shows how long that took.
    fn libfuzzer(&self, mutant: &Mutant) -> anyhow::Result<Option<f64>> {
        let shell = self.shell;
        let program = crate::fuzz::program(shell, TARGET, &self.workshop.target)?;
        let scratch = shell.create_temp_dir()?;
        let [corpus, find] = ["corpus", "find"].map(|name| scratch.path().join(name));
        cmd!(shell, "cp -R fuzz/seeds/{TARGET} {corpus}").quiet().run()?;
        let [corpus, find] = [corpus, find].map(|path| path.display().to_string());
        let arguments = [&corpus, "-seed=1", &format!("-exact_artifact_path={find}")];
        // One second more is for the shrinking.
        let run = limited(shell, &program, &arguments, Some(mutant.number), self.seconds + 1)?;
        if !shell.path_exists(&find) {
            return Ok(None);
        }
        let again = limited(shell, &program, &[&find], Some(mutant.number), self.seconds + 1)?;
        Ok(Some((run.seconds - again.seconds).max(0.0)))
    }
}
