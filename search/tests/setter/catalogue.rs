use std::collections::HashSet;

use stoker_engine::basic::Log;
use stoker_search::basic::faults::Fault;
use stoker_search::basic::stress::case;

use crate::notation::{parse, shortest};

#[test]
fn names_are_distinct() {
    let names: HashSet<&str> = Fault::all().iter().map(Fault::name).collect();
    assert_eq!(names.len(), Fault::all().len());
    assert!(names.len() >= 50);
}

#[test]
fn every_fault_fails_on_its_shortest_log() {
    let names = Fault::all().iter().filter(|fault| !fault.is_caught_by(&shortest(fault.name())));
    assert_eq!(names.map(Fault::name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_fault_is_right_where_its_mistake_does_not_arise() {
    let fault = Fault::named("reads-999-operations").unwrap();
    let mut logs = (0..1000).map(|index| case(1, index)).filter(|log| log.ops.len() < 1000);
    assert_eq!(logs.find(|log| fault.is_caught_by(log)), None);
}

#[test]
fn an_illegal_log_catches_nothing() {
    let log: Log = parse("summon 200 1 1; attack 99 99");
    for fault in Fault::all() {
        assert!(!fault.is_caught_by(&log));
        assert_eq!(fault.answer(&log), "");
    }
}
