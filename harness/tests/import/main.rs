//! Imports small replays that the tests write.

mod differences;
mod files;
mod games;
mod gvg;
mod known;
mod replay;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Format, State};
use stoker_harness::Runner;
use stoker_harness::import::{Import, Report};

use replay::*;

struct Imported {
    report: Report,
    logs: BTreeMap<String, String>,
    cases: BTreeMap<String, String>,
}

/// Imports a file called `game`. Every log that it gives must pass in both simulators.
fn import(xml: impl AsRef<[u8]>) -> Imported {
    import_in(Format::classic(), xml)
}

fn import_in(format: &Format, xml: impl AsRef<[u8]>) -> Imported {
    let out = tempfile::tempdir().unwrap();
    let import = Import::new([""; 0]).read("game", xml.as_ref()).unwrap().out(out.path());
    let report = import.format(format.clone()).run(&Runner::new().threads(1)).unwrap();
    let (logs, cases) = (texts(out.path()), texts(&out.path().join("cases")));
    for text in logs.values() {
        let log = Log::parse(text.as_bytes()).unwrap();
        assert_eq!(log.replay(State::new).err(), None, "{text}");
        assert_eq!(log.replay(Reference::new).err(), None, "{text}");
    }
    Imported { report, logs, cases }
}

fn texts(folder: &Path) -> BTreeMap<String, String> {
    let files = fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
    let text = |file: fs::DirEntry| {
        Some((file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).ok()?))
    };
    files.filter_map(text).collect()
}

impl Imported {
    /// Agreed, known and unexplained.
    fn counts(&self) -> [u64; 3] {
        [self.report.agreed, self.report.known, self.report.unexplained]
    }

    /// The one log, of a game in which all agreed.
    fn log(&self) -> &str {
        assert_eq!(self.report.agreed, self.report.actions, "{:#?}", self.report);
        assert_eq!(self.logs.len(), 1, "{:#?}", self.report);
        &self.logs["game.log"]
    }
}

/// Two Fireballs at the enemy hero, which has this much damage after each.
fn fireballs(damage: [i32; 2]) -> Replay {
    let mut replay = Replay::joined();
    replay.board(SECOND, [YETI, WISP]);
    replay.card(FIRST, DECK, YETI);
    let cards = damage.map(|_| replay.card(FIRST, HAND, FIREBALL));
    for (card, damage) in cards.into_iter().zip(damage) {
        replay.play(card, 4, SECOND_HERO).hit(SECOND_HERO, damage).resolve(card);
    }
    replay
}
