//! The commands in the `gvg` format.

use serde_json::Value;

use crate::desk::{Desk, refusal, text};

const LOG: &str = "rules classic\nformat gvg\nplayer 1 mage\nhand loatheb\nplayer 2 mage\nbegin\n";
const READERS: [&str; 4] = ["run", "check", "best", "view --force --out page.html"];

fn report(desk: &Desk, words: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("{words} --json"))).unwrap()
}

#[test]
fn a_built_in_deck_names_its_format() {
    let desk = Desk::new();
    let play = |options: &str| desk.run(&format!("play --games 4 --seed 1 {options} --json"));
    for decks in ["mech-mage oil-rogue", "handlock oil-rogue"] {
        assert_eq!(
            play(&format!("--decks {decks}")),
            play(&format!("--decks {decks} --format gvg"))
        );
    }
    assert_eq!(play("--format gvg"), play("--decks mech-mage"));
    assert!(play("--decks handlock --format gvg").contains("gvg"));
    assert!(!play("--decks handlock").contains("gvg"));
    let gen_log = desk.run("gen --decks mech-mage --ops 5 --change loatheb:cost=1");
    assert!(gen_log.contains("\nformat gvg\n"), "{gen_log}");
    for command in ["play --decks", "gen --decks", "decks"] {
        let message = refusal(&mut desk.stoker(&format!("{command} mech-mage --format classic")));
        assert!(message.contains("mech-mage is of the gvg format"), "{message}");
    }
}

#[test]
fn all_stands_for_the_formats_decks() {
    let desk = Desk::new();
    assert_eq!(report(&desk, "decks --format gvg").as_array().unwrap().len(), 9);
    let played = desk.run("play --decks all --format gvg --games 2");
    assert!(played.contains("oil-rogue") && !played.contains("handlock"), "{played}");
}

#[test]
fn a_log_names_its_format_for_the_options_too() {
    let desk = Desk::new();
    desk.write("gvg.log", LOG);
    for reader in READERS {
        let report = report(&desk, &format!("{reader} gvg.log --change loatheb:cost=1"));
        assert!(reader == "check" || report["format"] == "gvg", "{reader}: {report}");
        let message = refusal(&mut desk.stoker(&format!("{reader} gvg.log --format classic")));
        assert!(message.contains("the log is of the gvg format"), "{reader}: {message}");
    }
}

#[test]
fn a_card_of_another_format_is_named_as_such() {
    let desk = Desk::new();
    desk.write("bare.log", LOG.replace("format gvg\n", ""));
    desk.run("run bare.log --format gvg");
    let code = desk.run("decks mech-mage --as code");
    for words in ["run bare.log", "play --change loatheb:cost=1", &format!("decks {code}")] {
        assert!(refusal(&mut desk.stoker(words)).contains("--format gvg"), "{words}");
    }
    let searched = desk.stoker("cards piloted").output().unwrap();
    assert!(text(&searched.stderr).contains("use --format gvg"));
}

#[test]
fn shards_of_different_formats_do_not_merge() {
    let desk = Desk::new();
    for (shard, format) in [(1, "classic"), (2, "gvg")] {
        let play = "play --decks handlock --games 4 --seed 1 --json";
        desk.write(format, desk.run(&format!("{play} --format {format} --shard {shard}/2")));
    }
    let message = refusal(&mut desk.stoker("merge classic gvg"));
    assert!(message.contains("the format"), "{message}");
}
