use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;

use crate::{Desk, json, refusal};

#[test]
fn flat_tests_are_valid_for_their_subtasks_and_have_the_right_answers() {
    let desk = Desk::new();
    let report = json(&desk.stoker("suite --out tests --tests 4 --json").output().unwrap());
    assert_eq!(fs::read_dir(desk.path("tests")).unwrap().count(), 8);
    for number in 1..=4 {
        assert_eq!(report["tests"][number - 1]["subtask"], number);
        let check = desk.stoker(&format!("check --subtask {number} tests/0{number}.in")).output();
        assert!(check.unwrap().status.success());
        let run = desk.stoker(&format!("run --engine reference tests/0{number}.in")).output();
        assert_eq!(run.unwrap().stdout, desk.read(&format!("tests/0{number}.out")).as_bytes());
    }
    assert!(refusal(&mut desk.stoker("suite --out tests")).contains("--force"));

    let again = desk.stoker("suite --out tests --tests 1 --force").output().unwrap();
    assert!(String::from_utf8(again.stderr).unwrap().contains("04.in is not one of these tests"));
}

#[test]
fn an_archive_holds_what_the_folder_does() {
    let desk = Desk::new();
    for flags in ["", "--zip"] {
        let words = format!("suite --out set --tests 1 --format icpc-2025 {flags}");
        assert!(desk.stoker(&words).output().unwrap().status.success());
    }
    let mut archive = zip::ZipArchive::new(File::open(desk.path("set.zip")).unwrap()).unwrap();
    for name in ["problem.yaml", "statement/problem.en.tex", "data/secret/subtask4/01.ans"] {
        let packed = io::read_to_string(archive.by_name(name).unwrap()).unwrap();
        assert_eq!(packed, desk.read(&format!("set/{name}")));
    }
    assert!(refusal(&mut desk.stoker("suite --out set.zip")).contains("--force"));
    let sample = desk.stoker("run set/data/sample/1.in").output().unwrap();
    assert_eq!(sample.stdout, desk.read("set/data/sample/1.ans").as_bytes());
}

#[test]
fn a_package_holds_only_what_its_format_defines_and_has_no_carriage_returns() {
    let desk = Desk::new();
    for (format, statement) in [("icpc-legacy", "problem_statement"), ("icpc-2025", "statement")] {
        let words = format!("suite --out {format}.zip --tests 1 --format {format}");
        assert!(desk.stoker(&words).output().unwrap().status.success());
        let file = File::open(desk.path(&format!("{format}.zip"))).unwrap();
        let mut archive = zip::ZipArchive::new(file).unwrap();
        let mut top = BTreeSet::new();
        for index in 0..archive.len() {
            let name = archive.file_names().nth(index).unwrap().unwrap().into_owned();
            top.extend(name.split('/').next().map(String::from));
            let text = io::read_to_string(archive.by_index(index).unwrap()).unwrap();
            assert!(!text.contains('\r'), "{name}");
        }
        let defined = ["problem.yaml", statement, "data", "input_validators", "submissions"];
        assert_eq!(top, defined.map(String::from).into());
    }
}
