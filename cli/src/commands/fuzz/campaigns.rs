//! Runs each rule set's cases, and shrinks what they find.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic;

use stoker_engine::{Rng, basic, classic};
use stoker_search::basic::oracle::self_play;
use stoker_search::classic::oracle::{Coverage, Fuzzer, Notes, Strategy};
use stoker_search::fuzz::{Campaign, Schedule, Trial, Verdict};

use super::report::{Part, Reach, Work};
use crate::common::interrupt::Interrupt;
use crate::common::options::Rules;
use crate::common::progress;

pub fn basic(schedule: &Schedule, interrupt: &Interrupt) -> Part {
    let case = |rng| (self_play(basic::State::new, rng), ());
    let done = run(schedule, interrupt, case, |_, ()| {});
    part(Rules::Basic, done, |found| found.shrink(basic::State::new).to_string())
}

pub fn classic(fuzzer: Fuzzer, schedule: &Schedule, interrupt: &Interrupt) -> Part {
    let mut strategies: BTreeMap<Strategy, Work> = BTreeMap::new();
    let mut coverage = Coverage::default();
    let tally = |trial: &Trial<_>, notes: Notes| {
        let discarded = matches!(trial.verdict, Verdict::Discarded).into();
        let work = Work { cases: 1, ops: trial.ops, refused: trial.refused, discarded };
        strategies.entry(notes.strategy).or_default().add(work);
        notes.coverage.iter().for_each(|more| coverage |= more);
    };
    let done = run(schedule, interrupt, |rng| fuzzer.case(classic::State::new, rng), tally);
    let part = part(Rules::Classic, done, |found| {
        quietly(|| found.shrink(classic::State::new).to_string())
    });

    let effects =
        coverage.effects().map(|(it, fired)| (format!("{}#{}", it.card(), it.index() + 1), fired));
    let pairs = coverage.pairs().map(|(pair, met)| (pair.to_string(), met));
    let counted = !fuzzer.lockstep_only;
    Part {
        strategies: strategies
            .iter()
            .map(|(strategy, &work)| (strategy.to_string(), work))
            .collect(),
        effects: counted.then(|| Reach::new(effects)),
        mechanic_pairs: counted.then(|| Reach::new(pairs)),
        ..part
    }
}

fn run<F: Send, N: Send>(
    schedule: &Schedule,
    interrupt: &Interrupt,
    case: impl Fn(Rng) -> (Trial<F>, N) + Sync,
    tally: impl FnMut(&Trial<F>, N),
) -> Campaign<F> {
    let total = schedule.time.is_none().then_some(schedule.cases.end - schedule.cases.start);
    let bar = progress::bar(total, "games");
    schedule.run(case, tally, |cases| {
        bar.inc(cases);
        if interrupt.happened() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

fn part<F>(rules: Rules, done: Campaign<F>, shrink: impl FnOnce(F) -> String) -> Part {
    let Campaign { cases, ops, refused, discarded, finding, .. } = done;
    Part {
        rules,
        work: Work { cases, ops, refused, discarded },
        divergence: finding.map(shrink),
        strategies: BTreeMap::new(),
        effects: None,
        mechanic_pairs: None,
    }
}

/// A panic that is being shrunk happens hundreds of times, and has been shown once already.
fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = work();
    panic::set_hook(hook);
    result
}
