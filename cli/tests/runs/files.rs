//! What `--force` may replace, and how failures and names are shown.

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use crate::desk::{Desk, refusal, text};

const LOG: &str = "1\nsummon 1 2 3\n";

#[test]
fn force_spares_the_commands_own_input() {
    let desk = Desk::new();
    desk.write("out/min.in", LOG);
    fs::hard_link(desk.path("out/min.in"), desk.path("alias")).unwrap();
    let deck = desk.run("decks handlock");
    desk.write("deck.svg", &deck);
    desk.write("out/01.in", &deck);
    desk.write("seen/min.in", LOG);
    desk.write("seen/min.actual", "7\n");
    for (set_up, command) in [
        (":", "view out/min.in --out out/../out/min.in"),
        (":", "view alias --out out/min.in"),
        (":", "view seen --out seen/min.actual"),
        ("exec < alias", "view --out alias"),
        (":", "play --decks deck.svg handlock zoo-warlock --heat-map deck.svg"),
        (":", "gen --decks out/01.in --out out"),
    ] {
        let message = refusal(&mut desk.stoker_after(set_up, &format!("{command} --force")));
        assert!(message.contains("is an input"), "{command}: {message}");
    }
    for words in ["--input alias --out out --force -- true", "--out out --force -- cat alias"] {
        assert!(refusal(&mut desk.stoker(&format!("stress {words}"))).contains("is an input"));
    }
    assert_eq!([desk.read("out/min.in"), desk.read("deck.svg")], [LOG, &deck]);
}

#[test]
fn a_file_called_all_is_not_passed_over_in_silence() {
    let desk = Desk::new();
    desk.write("all", desk.run("decks handlock"));
    let output = desk.stoker("play --decks all --games 1").output().unwrap();
    assert!(text(&output.stderr).contains("write `./all`"), "{output:?}");
}

#[test]
fn force_keeps_links_pipes_and_modes() {
    let desk = Desk::new();
    desk.write("log", LOG);
    desk.write("real/page", "old");
    fs::set_permissions(desk.path("real/page"), Permissions::from_mode(0o640)).unwrap();
    symlink("real/page", desk.path("link")).unwrap();
    assert!(refusal(&mut desk.stoker("view log --out link")).contains("--force"));
    desk.run("view log --out link --force");
    let mode = |name| desk.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert!(desk.path("link").is_symlink() && desk.read("real/page").contains("<html"));
    assert_eq!((mode("real/page"), desk.list("real")), (0o640, vec!["page".into()]));

    assert!(
        desk.stoker_after("umask 027", "view log --out new").output().unwrap().status.success()
    );
    assert_eq!(mode("new"), 0o640);

    symlink("nowhere", desk.path("broken")).unwrap();
    fs::create_dir(desk.path("out")).unwrap();
    assert!(Command::new("mkfifo").arg(desk.path("out/01.in")).status().unwrap().success());
    for (command, cause) in [
        ("view log --out broken", "a broken link"),
        ("view log --out out/01.in", "a pipe"),
        ("view log --out fresh/", "a folder"),
        ("gen --out out", "a pipe"),
        ("suite --out out", "a pipe"),
    ] {
        assert!(
            refusal(&mut desk.stoker(&format!("{command} --force"))).contains(cause),
            "{command}"
        );
    }
    assert!(desk.path("out/01.in").metadata().unwrap().file_type().is_fifo());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_not_blamed_on_the_input() {
    let desk = Desk::new();
    desk.write("basic.in", LOG);
    desk.write("classic.in", desk.run("gen --rules classic --ops 3"));
    let readers = [
        "run",
        "run --trace",
        "run --json",
        "check",
        "best --agent greedy --seconds 0.1",
        "view --out -",
    ];
    let readers =
        readers.iter().flat_map(|it| ["basic.in", "classic.in"].map(|log| format!("{it} {log}")));
    let others = ["gen", "play --games 2 --csv", "fuzz --cases 1", "decks handlock", "man"];
    for command in readers.chain(others.map(String::from)) {
        let message = refusal(&mut desk.stoker_after("exec > /dev/full", &command));
        assert!(
            message.contains("error: cannot write to standard output: No space"),
            "{command}: {message}"
        );
    }
}

#[test]
fn no_name_reaches_the_terminal_with_its_escapes() {
    const NAME: &str = "a\x1b]0;title\x07\u{9b}2J";
    let desk = Desk::new();
    desk.write(&format!("{NAME}.in"), LOG);
    desk.write(&format!("{NAME}.bad"), "nonsense 1\nmore 2\n");
    desk.write(
        &format!("{NAME}.failing"),
        "rules classic\nplayer 1 mage\nplayer 2 mage\nbegin\nexpect result 1\n",
    );
    desk.write(&format!("tests/{NAME}.in"), LOG);
    for command in [
        "run N.missing",
        "run N.bad",
        "run N.failing",
        "check N.in N.bad",
        "view N.in --out N.html",
        "view N.in --out N.html",
        "gen --out N",
        "gen --out tests",
        "suite --tests 1 --out N.suite",
        "hunt --goal otk --cases 1 --out N.hunt",
        "play --decks N",
        "play --games N",
        "play --checkpoint N.bad",
        "merge N.bad",
        "stress -- ./N",
        "stress --input tests -- true",
        "stress --out N.bug -- true",
    ] {
        let mut stoker = desk.stoker(&command.replace('N', NAME));
        let output = stoker.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        let shown = text(&output.stdout) + &text(&output.stderr);
        assert!(shown.contains(r"a\u{1b}]0;title\u{7}\u{9b}2J"), "{command}: {shown:?}");
        assert!(!shown.contains(['\x07', '\u{9b}']), "{command}: {shown:?}");
    }
    let report = desk.run(&format!("check --json {NAME}.in"));
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["files"][0]["file"],
        format!("{NAME}.in")
    );
}
