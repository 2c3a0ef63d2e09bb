//! Plays the cases of `stoker fuzz` on one thread, and stops at the first divergence without
//! shrinking it. This is the only test that `cargo xtask mutants` runs.
//!
//!     first_divergence <basic|classic|STRATEGY> <CASES> [SEED]
//!
//! It prints the number of the case that diverges and exits with 1. Standard error gets the game.

use std::error::Error;
use std::fmt::Debug;
use std::process::ExitCode;

use stoker_engine::{Rng, basic, classic};
use stoker_search::basic::oracle::self_play;
use stoker_search::classic::oracle::Fuzzer;
use stoker_search::fuzz::Verdict;

fn main() -> ExitCode {
    match first_divergence() {
        Ok(None) => ExitCode::SUCCESS,
        Ok(Some(case)) => {
            println!("{case}");
            ExitCode::from(1)
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn first_divergence() -> Result<Option<u64>, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (games, cases) = arguments.next().zip(arguments.next()).ok_or("an argument is missing")?;
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse())?;
    let strategy = match games.as_str() {
        "basic" | "classic" => None,
        name => Some(name.parse()?),
    };
    let fuzzer = Fuzzer { strategy, lockstep_only: false };
    let diverges = |rng: Rng| match games.as_str() {
        "basic" => is_divergence(self_play(basic::State::new, rng).verdict),
        _ => is_divergence(fuzzer.case(classic::State::new, rng).0.verdict),
    };
    Ok((0..cases.parse()?).find(|&case| diverges(Rng::new(seed, case))))
}

fn is_divergence(verdict: Verdict<impl Debug>) -> bool {
    let Verdict::Diverged(found) = verdict else { return false };
    eprintln!("{found:?}");
    true
}
