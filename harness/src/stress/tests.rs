use super::rule_set::RuleSet;
use super::*;
use crate::Runner;

/// Answers from a table of the right answers, so that it is right without being a simulator.
fn right_program(folder: &Path, cases: u64) -> Program {
    for index in 0..cases {
        let case = basic::Basic.case(0, index);
        std::fs::write(folder.join(index.to_string()), basic::Basic.expected(&case)).unwrap();
    }
    let script = r#"cd "$0"; echo >> count; exec cat "$(($(wc -l < count) - 1))""#;
    Program::new("sh").args(["-c".as_ref(), script.as_ref(), folder.as_os_str()])
}

#[test]
fn a_slow_program_is_let_off_all_but_the_fewest_cases() {
    let folder = tempfile::tempdir().unwrap();
    let logs = Logs::Generated { cases: DEFAULT_CASES, time: Duration::ZERO };
    let stress = Stress { logs, ..Stress::new(right_program(folder.path(), 400)) };
    let report = stress.run(&Runner::new().threads(1)).unwrap();
    assert_eq!((report.verdict, report.cases), (Some(RunVerdict::Accepted), 400));
    assert!(report.fewer_cases);
}

#[test]
fn a_slow_program_gets_longer_to_shrink() {
    let seconds = |millis| reduce::fitting_time(Duration::from_millis(millis), 2).as_secs();
    assert_eq!([1, 100, 2000].map(seconds), [30, 100, 180]);
}
