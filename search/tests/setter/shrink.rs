use std::sync::atomic::{AtomicUsize, Ordering};

use stoker_engine::Player;
use stoker_engine::basic::{Log, Op};
use stoker_search::basic::faults::Fault;
use stoker_search::basic::shrink::shrink;
use stoker_search::basic::stress::case;
use stoker_search::shrink::Oracle;

use crate::notation::{parse, shortest};
use crate::on_threads;

fn shrunk(fault: &Fault, log: Log) -> Log {
    shrink(log, &|log: &Log| {
        log.replay().expect("candidates are legal");
        fault.is_caught_by(log)
    })
}

/// Shrinks the first of `logs` that each fault fails on, and lists those that stay too long.
fn too_long(faults: impl Iterator<Item = &'static Fault> + Send, logs: &[Log]) -> Vec<String> {
    let excess = |fault: &Fault| {
        let Some(log) = logs.iter().find(|log| fault.is_caught_by(log)) else {
            return Some(format!("{} is not found", fault.name()));
        };
        let (log, known) = (shrunk(fault, log.clone()), shortest(fault.name()).ops.len());
        assert!(fault.is_caught_by(&log));
        let allowed = if known > 20 { known + known / 10 } else { known };
        (log.ops.len() > allowed).then(|| format!("{}: {} > {known}", fault.name(), log.ops.len()))
    };
    on_threads(1, || faults.filter_map(excess).collect())
}

#[test]
fn stress_cases_find_every_fault_and_shrink_to_its_shortest_log() {
    let logs: Vec<Log> = (0..3000).map(|index| case(0, index)).collect();
    assert_eq!(too_long(Fault::all().iter(), &logs), [""; 0]);
}

#[test]
fn long_logs_shrink_as_far_as_short_ones() {
    let logs: Vec<Log> = (0..6000).map(|i| case(1, i)).filter(|log| log.ops.len() > 200).collect();
    let faults = Fault::all().iter().filter(|it| (1..=20).contains(&shortest(it.name()).ops.len()));
    // No long log can show it: a first turn holds at most 7 summons and 30 attacks.
    let faults = faults.filter(|it| it.name() != "no-win-in-the-first-turn");
    assert_eq!(too_long(faults, &logs), [""; 0]);
}

#[test]
fn numbers_end_up_smallest() {
    for (name, start, end) in [
        ("attack-in-six-bits", "summon 1 97 55; attack 1 0", "summon 1 64 1; attack 1 0"),
        ("p1-wins-only-below-0", "summon 1 3 9; 10 x attack 1 0", "summon 1 30 1; attack 1 0"),
        (
            "dies-only-below-0",
            "summon 1 17 83; end; summon 1 83 40; attack 1 1",
            "summon 1 0 1; end; summon 1 1 1; attack 1 1",
        ),
    ] {
        assert_eq!(shrunk(Fault::named(name).unwrap(), parse(start)), parse(end), "{name}");
    }
}

#[test]
fn a_rare_value_is_kept_and_the_least_of_its_kind_found() {
    let fails = |log: &Log| {
        let end = log.replay().unwrap();
        end.minions(Player::Second).any(|minion| minion.health.0 % 37 == 0)
    };
    let start = parse("summon 1 8 9; end; summon 1 2 82; summon 1 5 5; end; attack 1 2");
    assert_eq!(shrink(start, &fails), parse("end; summon 1 0 37"));
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let fault = Fault::named("ten-summons-a-turn").unwrap();
    let log = (0..).map(|index| case(2, index)).find(|log| fault.is_caught_by(log)).unwrap();
    let [one, five] = [1, 5].map(|threads| on_threads(threads, || shrunk(fault, log.clone())));
    assert_eq!(one, five);
}

#[test]
fn a_stop_keeps_the_best_so_far() {
    struct Impatient(AtomicUsize);
    impl Oracle<Log> for Impatient {
        fn fails(&self, log: &Log) -> bool {
            log.ops.len() >= 10
        }
        fn improved(&self, log: &Log) {
            self.0.store(log.ops.len(), Ordering::Relaxed);
        }
        fn stopped(&self) -> bool {
            self.0.load(Ordering::Relaxed) > 0
        }
    }
    let oracle = Impatient(AtomicUsize::new(0));
    let best = shrink(vec![Op::End; 1000].into(), &oracle).ops.len();
    assert_eq!(best, oracle.0.into_inner());
    assert!((11..1000).contains(&best));
}
