use std::collections::HashSet;

use stoker_engine::Game;
use stoker_engine::basic::{State, Subtask};
use stoker_engine::chance::NoChance;
use stoker_search::basic::faults::Fault;
use stoker_search::basic::suite::Suite;

use crate::on_threads;

#[test]
fn twenty_distinct_tests_keep_their_promises_and_catch_every_fault() {
    let faults: Vec<&Fault> = Fault::all().iter().collect();
    let tests = Suite::search(20, 0, &faults, |_| {}).tests;

    let subtasks: String = tests.iter().map(|test| test.subtask.to_string()).collect();
    assert_eq!(subtasks, "11112222333344444444");
    assert_eq!(tests.iter().map(|test| &test.log).collect::<HashSet<_>>().len(), 20);
    let lengths = tests.iter().map(|test| test.log.ops.len());
    assert_eq!((lengths.clone().min(), lengths.max()), (Some(0), Some(1000)));
    for subtask in [Subtask::NoDeaths, Subtask::Unrestricted] {
        let lengths = tests.iter().filter(|it| it.subtask == subtask).map(|it| it.log.ops.len());
        assert!((2..=10).contains(&lengths.clone().min().unwrap()), "{subtask}");
        assert_eq!(lengths.max(), Some(1000));
    }
    for test in &tests {
        let mut state = State::default();
        for &op in &test.log.ops {
            state.check_promise(op, test.subtask).unwrap();
            state.play(op, &mut NoChance).unwrap();
        }
    }
    for fault in faults {
        assert!(tests.iter().any(|test| fault.is_caught_by(&test.log)), "{}", fault.name());
    }
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let [one, three] =
        [1, 3].map(|threads| on_threads(threads, || Suite::search(1, 5, &[], |_| {})));
    assert_eq!(one, three);
}
