//! Shrinks a failure by running the program, and checks the result again.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use stoker_search::shrink::Oracle;

use super::evidence::Evidence;
use super::rule_set::RuleSet;
use super::trial::{Failure, Trial};
use crate::common::progress;
use crate::judge::{Run, Verdict};

/// Reruns of a failure, and runs per candidate once a program has passed one of those.
const RERUNS: usize = 4;
/// A run that takes this many times as long as usual is taken to hang.
const PATIENCE: u32 = 5;
const MIN_PATIENCE: Duration = Duration::from_millis(40);

/// Why shrinking ended.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Finished,
    OutOfTime,
    Interrupted,
}

pub struct Reduction<C> {
    pub smallest: Failure<C>,
    pub ending: Ending,
    pub recheck: Recheck,
}

/// What running a failing case again showed.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Recheck {
    pub reruns: usize,
    pub reruns_failed: usize,
    /// Whether the program did different things on the same log.
    pub flaky: bool,
}

pub fn reduce<R: RuleSet>(
    trial: &Trial<R>,
    original: &Failure<R::Case>,
    evidence: &Evidence,
    budget: Duration,
) -> anyhow::Result<Reduction<R::Case>> {
    evidence.save_original(trial.rules.input(&original.case))?;
    let hung = original.run.verdict == Verdict::TimeLimit;
    let deadline = Instant::now() + budget;
    evidence.save_smallest(trial.rules, original)?;
    let first = if hung { Recheck::default() } else { recheck(trial, &mut original.clone())? };

    let shrink = |hasty| {
        let tester = Tester {
            trial,
            original,
            evidence,
            deadline,
            hasty,
            tries: if first.reruns_failed < first.reruns { RERUNS } else { 1 },
            failures: Mutex::new(HashMap::from([(original.case.clone(), original.run.clone())])),
            error: OnceLock::new(),
            bar: progress::bar(None, "runs while shrinking"),
        };
        let (mut smallest, ending) = tester.shrink()?;
        let checked = !hung && smallest.case == original.case;
        let mut recheck = if checked { first } else { recheck(trial, &mut smallest)? };
        recheck.flaky |= first.flaky;
        anyhow::Ok(Reduction { smallest, ending, recheck })
    };
    let mut reduction = shrink(true)?;
    let Recheck { reruns, reruns_failed, .. } = reduction.recheck;
    if hung && reruns > 0 && reruns_failed == 0 && reduction.smallest.case != original.case {
        // The program was slow, not stuck: only the full limit tells which logs are too much.
        reduction = shrink(false)?;
    }
    evidence.save_smallest(trial.rules, &reduction.smallest)?;
    Ok(reduction)
}

/// Runs a failure again under the full limits, and keeps its latest failing run.
fn recheck<R: RuleSet>(
    trial: &Trial<R>,
    failure: &mut Failure<R::Case>,
) -> anyhow::Result<Recheck> {
    let mut recheck = Recheck::default();
    let limit = trial.judge.limits.time;
    let started = Instant::now();
    while recheck.reruns < RERUNS && started.elapsed() < limit / 2 {
        let Some(run) = trial.run(&failure.case, limit, || false)? else { break };
        // Where a program is cut off is a matter of timing.
        let ended = |run: &Run| matches!(run.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let differs = run.execution.stdout != failure.run.execution.stdout;
        recheck.flaky |= !run.failed() || ended(&run) && ended(&failure.run) && differs;
        recheck.reruns += 1;
        if run.failed() {
            recheck.reruns_failed += 1;
            failure.run = run;
        }
    }
    Ok(recheck)
}

/// The program, as the shrinker's oracle.
struct Tester<'a, R: RuleSet> {
    trial: &'a Trial<'a, R>,
    original: &'a Failure<R::Case>,
    evidence: &'a Evidence,
    deadline: Instant,
    /// Whether to give up on a run long before the time limit.
    hasty: bool,
    tries: usize,
    failures: Mutex<HashMap<R::Case, Run>>,
    error: OnceLock<anyhow::Error>,
    bar: ProgressBar,
}

impl<R: RuleSet> Tester<'_, R> {
    fn shrink(self) -> anyhow::Result<(Failure<R::Case>, Ending)> {
        let case = self.trial.rules.shrink(self.original.case.clone(), &self);
        let ending = match self.stopped() {
            true if self.trial.interrupt.happened() => Ending::Interrupted,
            true => Ending::OutOfTime,
            false => Ending::Finished,
        };
        // A shrinker returns a case that it has seen fail.
        let smallest = self.failure(&case).unwrap_or_else(|| self.original.clone());
        self.error.into_inner().map_or(Ok((smallest, ending)), Err)
    }

    fn failures(&self) -> MutexGuard<'_, HashMap<R::Case, Run>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn failure(&self, case: &R::Case) -> Option<Failure<R::Case>> {
        self.failures().get(case).map(|run| Failure { case: case.clone(), run: run.clone() })
    }

    fn failing_run(&self, case: &R::Case) -> anyhow::Result<Option<Run>> {
        let limit = self.trial.judge.limits.time;
        let original = &self.original.run;
        let hung = original.verdict == Verdict::TimeLimit;
        let usual = self.trial.usual_time().max((!hung).then_some(original.execution.elapsed));
        let time = match usual {
            Some(usual) if self.hasty => (usual * PATIENCE).max(MIN_PATIENCE).min(limit),
            _ => limit,
        };
        for _ in 0..self.tries {
            self.bar.inc(1);
            match self.trial.run(case, time, || self.stopped())? {
                Some(run) if !run.failed() => {}
                // Impatience alone must not turn another failure into a hang.
                Some(run) if run.verdict == Verdict::TimeLimit && !hung => break,
                run => return Ok(run),
            }
        }
        Ok(None)
    }

    fn note<T>(&self, result: anyhow::Result<T>) -> Option<T> {
        result.map_err(|error| self.error.set(error)).ok()
    }
}

impl<R: RuleSet> Oracle<R::Case> for Tester<'_, R> {
    fn fails(&self, case: &R::Case) -> bool {
        let Some(run) = self.note(self.failing_run(case)).flatten() else { return false };
        self.failures().insert(case.clone(), run);
        true
    }

    fn improved(&self, case: &R::Case) {
        let rules = self.trial.rules;
        self.bar
            .set_message(format!("runs while shrinking, down to {} operations", rules.ops(case)));
        self.failures().retain(|other, _| rules.ops(other) <= rules.ops(case));
        if let Some(failure) = self.failure(case) {
            self.note(self.evidence.save_smallest(rules, &failure));
        }
    }

    fn stopped(&self) -> bool {
        self.trial.interrupt.happened()
            || self.error.get().is_some()
            || Instant::now() > self.deadline
    }
}
