//! Measures `suite` on 20 seeds: against the whole catalogue, and against a third of it that the
//! search was not shown, beside 20 logs of plain random play.

use stoker_engine::basic::{JUDGE_MAX_OPS, Log, State};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, MoveSet, Rng};
use stoker_search::basic::faults::Fault;
use stoker_search::basic::suite::Suite;

const SEEDS: u64 = 20;
const TESTS: usize = 20;

fn main() {
    let (mut complete, mut hidden_in_all, mut by_suite, mut by_random) = (0, 0, 0, 0);
    for seed in 0..SEEDS {
        let mut faults: Vec<&Fault> = Fault::all().iter().collect();
        let escaped = missed(&faults, &suite(seed, &faults));
        complete += u64::from(escaped.is_empty());

        let rng = &mut Rng::new(seed, 0);
        rng.shuffle(&mut faults);
        let (hidden, shown) = faults.split_at(faults.len() / 3);
        let unseen = missed(hidden, &suite(seed, shown));
        let random: Vec<Log> = (0..TESTS).map(|_| random_play(rng)).collect();
        hidden_in_all += hidden.len();
        by_suite += hidden.len() - unseen.len();
        by_random += hidden.len() - missed(hidden, &random).len();
        println!("seed {seed}: missed when shown {escaped:?}, when hidden {unseen:?}");
    }
    println!("all {} faults caught on {complete} of {SEEDS} seeds", Fault::all().len());
    println!("of {hidden_in_all} hidden faults, suites caught {by_suite}, random logs {by_random}");
}

fn suite(seed: u64, shown: &[&Fault]) -> Vec<Log> {
    Suite::search(TESTS, seed, shown, |_| {}).tests.into_iter().map(|test| test.log).collect()
}

fn missed<'a>(faults: &[&'a Fault], logs: &[Log]) -> Vec<&'a str> {
    let missed = faults.iter().filter(|fault| !logs.iter().any(|log| fault.is_caught_by(log)));
    missed.map(|fault| fault.name()).collect()
}

/// The random agent's game, with numbers from their whole ranges.
fn random_play(rng: &mut Rng) -> Log {
    let mut state = State::default();
    let ops = (0..JUDGE_MAX_OPS).map_while(|_| {
        let op = state.legal_moves().random(rng)?;
        state.play_unchecked(op, &mut NoChance);
        Some(op)
    });
    ops.collect()
}
