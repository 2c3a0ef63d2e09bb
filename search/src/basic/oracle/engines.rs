//! The fast engine against the reference, on legal and illegal operations.

use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{JUDGE_MAX_OPS, Log, MAX_STAT, Op, Ranges, Snapshot, State, Subtask};
use stoker_engine::chance::NoChance;
use stoker_engine::lockstep::{Divergence, Lockstep, Step};
use stoker_engine::{Game, Rng};

use super::audit::audit;
use super::{Finding, lanes, split};
use crate::basic::generate::{Profile, Spec};
use crate::basic::shrink::shrink;
use crate::fuzz::{Trial, Verdict};

/// A log on whose last operation two simulators differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample(Discrepancy);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Discrepancy {
    Lockstep(Dispute),
    Audit(Finding),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Dispute {
    log: Log,
    ranges: Ranges,
    divergence: Divergence<Op, Snapshot>,
}

/// One case in this many is audited, and one in the next also plays a batch of rollouts.
const AUDITED: u32 = 8;
const WITH_LANES: u32 = 32;

impl Counterexample {
    /// The smallest log found on which the reference and the simulator that `fast` starts differ.
    pub fn shrink<G>(self, fast: impl Fn(Ranges) -> G + Sync) -> Finding
    where
        G: Game<Move = Op, Snapshot = Snapshot>,
    {
        match self.0 {
            Discrepancy::Lockstep(dispute) => dispute.shrink(fast),
            Discrepancy::Audit(finding) => finding,
        }
    }
}

impl Dispute {
    fn shrink<G>(self, fast: impl Fn(Ranges) -> G + Sync) -> Finding
    where
        G: Game<Move = Op, Snapshot = Snapshot>,
    {
        // The shrinker takes legal logs, so an illegal last operation stays as it is.
        let mut legal = self.log.clone();
        let probe = if legal.replay().is_err() { legal.ops.pop() } else { None };
        let retry = |log: &Log| {
            let ops = log.ops.iter().copied().chain(probe);
            match compare(fast(self.ranges), self.ranges, ops).verdict {
                Verdict::Diverged(Counterexample(Discrepancy::Lockstep(found))) => Some(found),
                _ => None,
            }
        };
        let smallest = retry(&shrink(legal, &|log: &Log| retry(log).is_some()));
        let Dispute { log, divergence, .. } = smallest.unwrap_or(self);
        let reason = match &divergence {
            Divergence::State(states) => {
                format!("{divergence}\nfast engine:\n{}reference:\n{}", states[0], states[1])
            }
            _ => divergence.to_string(),
        };
        Finding { reason, log }
    }
}

/// One case of `stoker fuzz`: a generated log, with illegal operations offered along the way, on
/// the simulator that `fast` starts and on the reference. Some cases also audit the rest of
/// [`State`], and the vector lanes.
pub fn self_play<G>(fast: impl Fn(Ranges) -> G, mut rng: Rng) -> Trial<Counterexample>
where
    G: Game<Move = Op, Snapshot = Snapshot>,
{
    let longest = if rng.one_in(2) { 60 } else { JUDGE_MAX_OPS as u32 };
    let spec = Spec {
        ops: rng.between(2, longest).into(),
        profile: rng.choose(&Profile::ALL).copied().unwrap_or_default(),
        subtask: if rng.one_in(8) { Subtask::NoDeaths } else { Subtask::Unrestricted },
        ranges: Ranges::FULL,
    };
    let ranges = listed_ranges(split(&rng.next_u64().to_le_bytes()).0);
    let fallback = Spec { profile: Profile::Mixed, ..spec };
    let log = spec.log(rng.clone()).or_else(|_| fallback.log(rng.clone())).unwrap_or_default();

    // A probe that is legal would derail the log. One that either engine refuses must be refused
    // by both, and then changes nothing.
    let mut ops = Vec::with_capacity(log.ops.len() * 2);
    let (mut state, mut reference) = (State::new(ranges), Reference::new(ranges));
    for op in log.ops {
        ops.push(op);
        if state.play(op, &mut NoChance).is_err() || reference.play(op, &mut NoChance).is_err() {
            break;
        }
        let probe = any_op(split(&rng.next_u64().to_le_bytes()).0);
        if state.check(probe).is_err() || reference.check(probe).is_err() {
            ops.push(probe);
        }
    }
    let mut trial = compare(fast(ranges), ranges, ops.iter().copied());
    let sample = rng.below(WITH_LANES);
    if trial.verdict == Verdict::Agreed && sample.is_multiple_of(AUDITED) {
        let mut audited = audit(ranges, ops);
        if sample == 0 {
            let batch = [(); 3].map(|()| rng.next_u64().to_le_bytes());
            audited = audited.and_then(|()| lanes(batch.as_flattened()));
        }
        if let Err(finding) = audited {
            trial.verdict = Verdict::Diverged(Counterexample(Discrepancy::Audit(finding)));
        }
    }
    trial
}

/// Reads `data` as operations, legal or not, and offers them to both engines.
///
/// # Errors
///
/// They differ. The log is shrunk.
pub fn engines(data: &[u8]) -> Result<(), Finding> {
    let (ranges, rest) = split(data);
    let ranges = listed_ranges(ranges);
    let ops = rest.as_chunks().0.iter().map(|&bytes| any_op(bytes));
    match compare(State::new(ranges), ranges, ops.clone()).verdict {
        Verdict::Diverged(found) => Err(found.shrink(State::new)),
        Verdict::Agreed | Verdict::Discarded => audit(ranges, ops),
    }
}

fn compare<G>(fast: G, ranges: Ranges, ops: impl IntoIterator<Item = Op>) -> Trial<Counterexample>
where
    G: Game<Move = Op, Snapshot = Snapshot>,
{
    let (mut log, mut refused) = (Log::default(), 0);
    let result = Lockstep::new(fast, Reference::new(ranges)).and_then(|mut pair| {
        ops.into_iter().try_for_each(|op| {
            log.ops.push(op);
            if pair.step(op, &mut NoChance)? == Step::Refused {
                log.ops.pop();
                refused += 1;
            }
            Ok(())
        })
    });
    let ops = log.ops.len() as u64;
    let verdict = match result {
        Ok(()) => Verdict::Agreed,
        Err(divergence) => Verdict::Diverged(Counterexample(Discrepancy::Lockstep(Dispute {
            log,
            ranges,
            divergence,
        }))),
    };
    Trial { ops, refused, verdict }
}

/// At most three attacks and two healths, because whole lists of moves are compared at each step.
fn listed_ranges([attack, health, widths]: [u8; 3]) -> Ranges {
    let (attack, health) = (attack % (MAX_STAT + 1), health % MAX_STAT + 1);
    let range = |low: u8, extra: u8| low..=MAX_STAT.min(low + extra);
    Ranges::new(range(attack, widths % 3), range(health, widths / 3 % 2))
        .unwrap_or(Ranges::ROLLOUTS)
}

/// Mostly numbers within or just outside the rules, and sometimes any at all.
fn any_op([kind, first, second, third]: [u8; 4]) -> Op {
    match kind % 16 {
        0..3 => Op::summon(first % 9, second % 102, third % 102),
        3..5 => Op::summon(first % 9, second % 4, third % 6),
        5..12 => Op::attack(first % 9, second % 9),
        12 => Op::summon(first % 9, second, third),
        13 if third % 2 == 0 => Op::summon(first, second, third),
        13 => Op::attack(first, second),
        _ => Op::End,
    }
}
