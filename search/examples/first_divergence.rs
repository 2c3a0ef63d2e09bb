//! Plays the cases of `stoker fuzz` on one thread, and stops at the first divergence without
//! shrinking it. This is the only test that `cargo xtask mutants` runs.
//!
//!     first_divergence <basic|classic|STRATEGY> <CASES> [SEED]
//!
//! The `classic` cases take turns, 200 at a time, in each built-in format and with made-up cards.
//! It prints the number of the case that diverges and exits with 1. Standard error gets the game.

use std::error::Error;
use std::fmt::Debug;
use std::process::ExitCode;

use stoker_engine::classic::{Format, State};
use stoker_engine::{Rng, basic};
use stoker_search::basic::oracle::self_play;
use stoker_search::classic::generate::Pool;
use stoker_search::classic::oracle::{Fuzzer, MadeUp};
use stoker_search::fuzz::Verdict;

const STACK: usize = 1 << 20;

fn main() -> ExitCode {
    // A runaway chain must find room on a stack no larger than a worker's.
    let worker = std::thread::Builder::new().stack_size(STACK);
    let found = worker.spawn(|| first_divergence().map_err(|error| error.to_string()));
    match found.expect("a thread starts").join().expect("no case panics") {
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
    let cases: u64 = cases.parse()?;
    if games == "basic" {
        let trial = |case| self_play(basic::State::new, Rng::new(seed, case));
        return Ok((0..cases).find(|&case| is_divergence(trial(case).verdict)));
    }
    let formats: Vec<_> = Format::built_in_names().filter_map(Format::built_in).collect();
    let mut batches = (0..cases).step_by(MadeUp::CASES as usize).enumerate();
    Ok(batches.find_map(|(number, first)| {
        let (format, is_made_up) =
            (formats[number % formats.len()], number / formats.len() % 2 == 1);
        let mut batch = first..cases.min(first + MadeUp::CASES);
        if !is_made_up {
            let pool = Pool::of(format);
            let trial = |case| fuzzer.case_in(&pool, State::new, Rng::new(seed, case)).0;
            return batch.find(|&case| is_divergence(trial(case).verdict));
        }
        match MadeUp::for_case(format, seed, first) {
            Ok(cards) => batch
                .find(|&case| is_divergence(cards.case(fuzzer, Rng::new(seed, case)).0.verdict)),
            Err(mishap) => is_divergence(mishap.into_trial().verdict).then_some(first),
        }
    }))
}

fn is_divergence(verdict: Verdict<impl Debug>) -> bool {
    let Verdict::Diverged(found) = verdict else { return false };
    eprintln!("{found:?}");
    true
}
