//! Shrinks a failure by running the program, and checks the result again.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use stoker_search::shrink::Oracle;

use super::evidence::Evidence;
use super::rule_set::RuleSet;
use super::trial::{Failure, Trial};
use super::{Recheck, Shrinking};
use crate::judge::{Run, RunVerdict};
use crate::simulator::bench::Process;
use crate::{Error, Event};

/// Reruns of a failure, and runs per candidate once a program has passed one of those.
const RERUNS: usize = 4;
/// A run that takes this many times as long as usual is taken to hang.
const PATIENCE: u32 = 5;
const MIN_PATIENCE: Duration = Duration::from_millis(40);

pub struct Reduction<C> {
    pub smallest: Failure<C>,
    pub ending: Shrinking,
    pub recheck: Recheck,
}

impl<C> Reduction<C> {
    /// For a failure that is not to be shrunk.
    pub fn none(smallest: Failure<C>) -> Reduction<C> {
        Reduction { smallest, ending: Shrinking::Finished, recheck: Recheck::default() }
    }
}

/// Enough for most logs at the program's speed, within what a person will wait for.
pub fn fitting_time(one_run: Duration, threads: usize) -> Duration {
    const RUNS: u32 = 2000;
    let time = one_run.saturating_mul(RUNS).div_f64(threads as f64);
    time.clamp(Duration::from_secs(30), Duration::from_secs(180))
}

pub fn reduce<R: RuleSet>(
    trial: &Trial<R>,
    original: &Failure<R::Case>,
    evidence: &Evidence<'_>,
    budget: Duration,
) -> Result<Reduction<R::Case>, Error> {
    evidence.save_first(trial.rules, original);
    if original.run.leaked {
        return Ok(Reduction::none(original.clone()));
    }
    let hung = original.run.verdict == RunVerdict::TimeLimit;
    let begun = Instant::now();
    let first = if hung { Recheck::default() } else { recheck(trial, &mut original.clone())? };

    let shrink = |hasty| {
        let tester = Tester {
            trial,
            original,
            evidence,
            begun,
            budget,
            hasty,
            tries: if first.reruns_failed < first.reruns { RERUNS } else { 1 },
            failures: Mutex::new(HashMap::from([(original.case.clone(), original.run.clone())])),
            error: OnceLock::new(),
            runs: AtomicU64::new(0),
        };
        trial.runner.tell(Event::Began { unit: "runs while shrinking", total: None, done: 0 });
        let shrunk = tester.shrink();
        trial.runner.tell(Event::Ended);
        let (mut smallest, ending) = shrunk?;
        let checked = !hung && smallest.case == original.case;
        let mut recheck = if checked { first } else { recheck(trial, &mut smallest)? };
        recheck.flaky |= first.flaky;
        Ok::<_, Error>(Reduction { smallest, ending, recheck })
    };
    let mut reduction = shrink(true)?;
    let Recheck { reruns, reruns_failed, .. } = reduction.recheck;
    let may_mislead = hung || trial.bench.judge().is_none();
    if may_mislead && reruns > 0 && reruns_failed == 0 && reduction.smallest.case != original.case {
        // The program was slow and not stuck, or one log spoilt a server for the next. Only the full
        // limit and a new process tell which logs fail.
        reduction = shrink(false)?;
    }
    evidence.save_smallest(trial.rules, &reduction.smallest);
    Ok(reduction)
}

/// Runs a failure again under the full limits, and keeps its latest failing run.
fn recheck<R: RuleSet>(trial: &Trial<R>, failure: &mut Failure<R::Case>) -> Result<Recheck, Error> {
    let mut recheck = Recheck::default();
    let limit = trial.bench.time_limit;
    let started = Instant::now();
    while recheck.reruns < RERUNS && started.elapsed() < limit / 2 {
        let Some(run) = trial.run(&failure.case, Process::FRESH, limit, || false)? else { break };
        // Where a program is cut off is a matter of timing.
        let ended =
            |run: &Run| matches!(run.verdict, RunVerdict::WrongAnswer | RunVerdict::RuntimeError);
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
    evidence: &'a Evidence<'a>,
    begun: Instant,
    budget: Duration,
    /// Whether to give up on a run long before the time limit, and to use a server again.
    hasty: bool,
    tries: usize,
    failures: Mutex<HashMap<R::Case, Run>>,
    error: OnceLock<Error>,
    runs: AtomicU64,
}

impl<R: RuleSet> Tester<'_, R> {
    fn shrink(self) -> Result<(Failure<R::Case>, Shrinking), Error> {
        let case = self.trial.rules.shrink(self.original.case.clone(), &self);
        let ending = match self.stopped() {
            true if self.trial.runner.stop.is_requested() => Shrinking::Interrupted,
            true => Shrinking::OutOfTime,
            false => Shrinking::Finished,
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

    fn failing_run(&self, case: &R::Case) -> Result<Option<Run>, Error> {
        let limit = self.trial.bench.time_limit;
        let original = &self.original.run;
        let hung = original.verdict == RunVerdict::TimeLimit;
        let usual =
            self.trial.bench.usual_time().max((!hung).then_some(original.execution.elapsed));
        let time = match usual {
            Some(usual) if self.hasty => (usual * PATIENCE).max(MIN_PATIENCE).min(limit),
            _ => limit,
        };
        let process = if self.hasty { Process::Any } else { Process::FRESH };
        for _ in 0..self.tries {
            self.trial.runner.tell(Event::Reached(self.runs.fetch_add(1, Relaxed) + 1));
            match self.trial.run(case, process, time, || self.stopped())? {
                Some(run) if !run.failed() => {}
                // Impatience alone must not turn another failure into a hang.
                Some(run) if run.verdict == RunVerdict::TimeLimit && !hung => break,
                run => return Ok(run),
            }
        }
        Ok(None)
    }
}

impl<R: RuleSet> Oracle<R::Case> for Tester<'_, R> {
    fn fails(&self, case: &R::Case) -> bool {
        let run = self.failing_run(case).map_err(|error| self.error.set(error));
        let Ok(Some(run)) = run else { return false };
        self.failures().insert(case.clone(), run);
        true
    }

    fn improved(&self, case: &R::Case) {
        let rules = self.trial.rules;
        self.trial.runner.tell(Event::Shrunk(rules.ops(case)));
        self.failures().retain(|other, _| rules.ops(other) <= rules.ops(case));
        if let Some(failure) = self.failure(case) {
            self.evidence.save_smallest(rules, &failure);
        }
    }

    fn stopped(&self) -> bool {
        self.trial.runner.stop.is_requested()
            || self.error.get().is_some()
            || self.begun.elapsed() > self.budget
    }
}
