//! What the commands say about files that are not in the clean form.

use std::fs;

use crate::{Ran, stoker, stoker_in};

const CLASSIC: &str = "rules classic\nplayer 1 mage\nhand fireball\nplayer 2 mage\nbegin\n";

fn with_file(name: &str, bytes: impl AsRef<[u8]>, arguments: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    stoker_in(folder.path(), arguments)
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_reader_of_logs_names_a_skipped_word() {
    for log in ["summon 1 3 6\n", CLASSIC] {
        for command in ["run", "best --agent greedy", "view --out -"] {
            let ran = stoker(command, &format!("pass\n{log}"));
            assert_eq!(ran.status, 0, "{command}: {}", ran.stderr);
            assert!(ran.stderr.contains("line 1: skipped") && ran.stderr.contains("1 | pass"));
            assert_eq!(stoker(command, log).stderr, "", "{command}");
        }
    }
}

#[test]
fn an_operation_on_a_fence_is_played() {
    let ran = stoker("run", &format!("{CLASSIC}```play fireball on e0```"));
    assert!(ran.stdout.contains("2 health 24\n"), "{}", ran.stdout);
    assert_eq!(stoker("run", "```summon 1 3 6\nattack 1 0```").stdout, "0\n30\n1 6\n27\n0\n");
}

#[test]
fn a_file_with_the_name_of_a_built_in_deck_is_pointed_out() {
    let (zoo, handlock) = (stoker("decks zoo-warlock", ""), stoker("decks handlock", ""));
    let ran = with_file("handlock", &zoo.stdout, "decks handlock");
    assert_eq!(ran.stdout, handlock.stdout);
    assert!(ran.stderr.contains("write `./handlock`") && handlock.stderr.is_empty());
    let ran = with_file("handlock", &zoo.stdout, "decks ./handlock");
    assert_eq!((ran.stdout, ran.stderr), (zoo.stdout, String::new()));
}

#[test]
fn a_deck_may_be_a_link_or_have_a_title() {
    let code = stoker("decks face-hunter --as code", "").stdout;
    let link = format!("https://example.org/?deck={}", code.trim().replace('+', "%2B"));
    assert_eq!(stoker(&format!("decks {link} --as code"), "").stdout, code);
    let titled = format!("Go face\n{}", stoker("decks face-hunter", "").stdout);
    let ran = with_file("mine.txt", titled, "decks mine.txt --as code");
    assert_eq!(ran.stdout, code);
    assert!(ran.stderr.starts_with("note: mine.txt: line 1: skipped"), "{}", ran.stderr);
}

#[test]
fn a_spreadsheet_of_cards_gives_the_logs_of_the_plain_list() {
    let generate = |list: &[u8]| with_file("cards", list, "gen --cards cards --ops 20 --seed 1");
    let sheet = "Card\tClass\tSwap\r\nWisp\tNeutral\tHex\r\nFireball\tMage\t\r\n";
    let (plain, saved) = (generate(b"wisp fireball"), generate(&utf16(sheet)));
    assert_eq!((saved.status, saved.stdout), (0, plain.stdout));
    assert!(saved.stderr.contains("cards: line 2: column `Swap` is skipped"), "{}", saved.stderr);
}

#[test]
fn only_close_names_are_suggested() {
    assert!(stoker("cards xavius", "").stdout.starts_with("illidan-stormrage"));
    assert!(stoker("cards firebell", "").stderr.contains("`fireball`"));
    assert!(!stoker("cards loatheb", "").stderr.contains("nearest"));
    assert!(!stoker("decks missing.txt", "").stderr.contains("did you mean"));
}

#[test]
fn best_warns_of_utf_16_by_its_mark_alone() {
    assert!(with_file("log", utf16("end\n"), "best log").stderr.contains("UTF-16"));
    assert_eq!(with_file("log", "\u{feff}end\n", "best log").stderr, "");
    let unmarked = with_file("log", &utf16("end\n")[2..], "best log");
    assert!(unmarked.status == 2 && unmarked.stderr.contains("UTF-8"), "{}", unmarked.stderr);
}
