//! Files as they come, files that are refused, and the output folder.

use std::io::{self, Read};

use stoker_engine::Rng;
use stoker_harness::{Error, Stop};

use crate::games::from_the_deal;
use crate::*;

fn reasons(report: &Report) -> Vec<(Option<u64>, &str)> {
    report.skips.iter().map(|skip| (skip.game, &skip.reason[..])).collect()
}

#[test]
fn the_form_of_a_file_changes_nothing() {
    let clean = fireballs([6, 12]).file();
    let (head, tail) = clean.split_once("Ada").unwrap();
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
    for variant in [
        format!("This XML file has no style & shows as a tree.\n{clean}<!-- end -->").into_bytes(),
        [head.as_bytes(), b"Ad\xe9\xff", tail.as_bytes()].concat(),
        clean.replace("Block", "Action").replace('\n', "\r\n").into_bytes(),
        clean.replace(r#" format="3""#, "").into_bytes(),
        utf16.collect(),
    ] {
        assert_eq!(import(variant).log(), import(&clean).log());
    }
}

#[test]
fn games_that_cannot_be_used_are_reported_and_the_rest_go_on() {
    let game = fireballs([6, 12]).game();
    let wild = game.replace(r#"format="3""#, r#"format="1""#);
    let (later, named) =
        (game.replace(YETI.0, "FP1_012"), game.replace(r#"entity="2""#, r#"entity="Ada""#));
    let imported = import(format!("<HSReplay>{wild}{game}{later}{named}{game}{}", &game[..900]));
    assert_eq!(Vec::from_iter(imported.logs.keys()), ["game.game-2.log", "game.game-5.log"]);
    let reasons = reasons(&imported.report);
    assert_eq!(reasons[0], (Some(1), "it is not of the Classic format"));
    assert_eq!(
        reasons[1],
        (Some(3), "FP1_012 is no card of the Classic format, but of gvg: use --format gvg")
    );
    assert!(reasons[2].1.starts_with("`entity` of `TagChange` must be a number"));
    assert_eq!(reasons[3..], [(None, "it is cut off")]);
}

#[test]
fn files_past_a_limit_are_refused() {
    assert_eq!(
        reasons(&import("<a>".repeat(65)).report),
        [(None, "its elements nest deeper than 64")]
    );
    assert_eq!(reasons(&import("").report), [(None, "it holds no `Game` of HSReplay XML")]);
    let mut replay = fireballs([6, 12]);
    (0..600).for_each(|_| _ = replay.hit(SECOND_HERO, 12));
    let reason = "it has more than 1000 events or options in one action";
    assert_eq!(reasons(&import(replay.file()).report), [(Some(1), reason)]);
    let endless = Import::new([""; 0]).read("endless", b"<a>".chain(io::repeat(b' '))).unwrap();
    assert_eq!(
        reasons(&endless.run(&Runner::new()).unwrap()),
        [(None, "it is larger than 64 MiB")]
    );
}

#[test]
fn no_damage_to_a_file_causes_a_panic_or_a_wrong_log() {
    let files = [from_the_deal().file(), fireballs([6, 12]).file()];
    let values = ["0", "1", "2", "3", "4", "6", "7", "12", "49", "-1", "300", "1000000", "x"];
    let mut checked = 0;
    for case in 0..300 {
        let mut rng = Rng::new(13, case);
        let mut pieces: Vec<_> = rng.choose(&files).unwrap().split('"').collect();
        for _ in 0..rng.between(1, 6) {
            let value = 2 * rng.below(pieces.len() as u32 / 2) as usize + 1;
            pieces[value] = rng.choose(&values).unwrap();
        }
        let report = import(pieces.join("\"")).report;
        assert_eq!(report.games + report.skipped, 1);
        assert_eq!(report.checked, report.agreed + report.known + report.unexplained);
        checked += report.checked;
    }
    assert!(checked > 100);
}

/// Replays of one name in several folders, of which every other differs.
fn folders() -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for number in 0..8 {
        let folder = root.path().join(number.to_string());
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("game.xml"), fireballs([6, 12 + number % 2]).file()).unwrap();
        fs::write(folder.join("notes.txt"), "no replay").unwrap();
    }
    root
}

#[test]
fn threads_change_nothing_and_no_log_takes_anothers_name() {
    let replays = folders();
    let [one, three] = [1, 3].map(|threads| {
        let out = tempfile::tempdir().unwrap();
        let import = Import::new([replays.path()]).out(out.path());
        let report = import.run(&Runner::new().threads(threads)).unwrap();
        assert_eq!([report.games, report.unexplained, report.skipped], [8, 4, 0]);
        (serde_json::to_string(&report).unwrap(), texts(out.path()))
    });
    assert_eq!(one, three);
    assert_eq!(one.1.len(), 8);
}

#[test]
fn a_taken_name_is_refused_before_any_work() {
    let (replays, out) = (folders(), tempfile::tempdir().unwrap());
    fs::write(out.path().join("game-8.part-2.log"), "mine").unwrap();
    let refusal = Import::new([replays.path()]).out(out.path()).run(&Runner::new());
    assert!(matches!(refusal, Err(Error::Exists(_))));
    assert_eq!(texts(out.path()).len(), 1);
}

#[test]
fn a_stopped_import_says_so() {
    let stop = Stop::new();
    stop.request();
    let report = Import::new([folders().path()]).run(&Runner::new().stop_on(stop)).unwrap();
    assert!(report.interrupted && report.games == 0);
}
