//! Plays the logs under `tests/cases` on both simulators.

use std::fs;
use std::path::{Path, PathBuf};

use stoker_engine::classic::log::{Log, Simulator};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Format, InvalidPosition, Kind, Move, Position, State};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path];
    }
    let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(files_under).collect()
}

fn read(path: &Path) -> Result<Log, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    Log::parse_strict(&bytes).map_err(|error| error.to_string())
}

/// Fails once, with every file that `check` refuses.
fn check_all(mut paths: Vec<PathBuf>, check: impl Fn(&Path) -> Result<(), String>) {
    assert!(!paths.is_empty());
    paths.sort();
    let failure = |path: &PathBuf| Some(format!("{}: {}", path.display(), check(path).err()?));
    let failures: Vec<String> = paths.iter().filter_map(failure).collect();
    let (failed, all) = (failures.len(), paths.len());
    assert!(failures.is_empty(), "{failed} of {all} cases fail:\n{}", failures.join("\n"));
}

fn play_all<G: Simulator>(new: fn(&Position) -> Result<G, InvalidPosition>) {
    check_all(files_under(root()), |path| {
        let log = read(path)?;
        if log.entries().len() == log.operation_count() {
            return Err("it expects nothing".into());
        }
        let replayed = std::panic::catch_unwind(|| log.replay(new).map(drop));
        replayed.map_err(|_| "the simulator panics")?.map_err(|error| error.to_string())
    });
}

#[test]
fn the_reference_passes_every_case() {
    play_all(Reference::new);
}

#[test]
fn the_fast_engine_passes_every_case() {
    play_all(State::new);
}

/// The cards that a log plays, and the hero powers that it uses.
fn cards_used(log: &Log) -> Result<Vec<CardId>, String> {
    let mut replay = log.steps(Reference::new).map_err(|error| error.to_string())?;
    let mut used = Vec::new();
    loop {
        let before = &replay.snapshot().position;
        let side = before.sides[before.mover].clone();
        match replay.step().map_err(|error| error.to_string())?.map(|step| step.mv) {
            Some(Move::Play { slot, .. }) => used.push(side.hand[usize::from(slot.0)].card),
            Some(Move::Power { .. }) => used.push(side.power),
            Some(_) => {}
            None => return Ok(used),
        }
    }
}

/// Each of these cards has a case of its name in the folder, which plays it in this format.
fn check_use(format: &Format, cards: impl Iterator<Item = CardId>, folder: &str) {
    let cards = cards.filter(|card| card.card().kind != Kind::Hero);
    check_all(cards.map(|card| root().join(format!("{folder}/{card}.log"))).collect(), |path| {
        let (log, slug) = (read(path)?, path.file_stem().unwrap());
        // Under a Steamwheedle Sniper, Steady Shot acts as this power.
        let slug = if slug == "aimed-steady-shot" { "steady-shot".as_ref() } else { slug };
        if log.start().format != *format {
            return Err("it is of another format".into());
        }
        let used = cards_used(&log)?.iter().any(|card| card.slug() == slug);
        if used { Ok(()) } else { Err("no operation plays or uses the card".into()) }
    });
}

#[test]
fn every_card_has_a_case_that_uses_it() {
    check_use(Format::classic(), CardId::ALL.iter().copied(), "cards");
}

#[test]
fn every_card_that_gvg_adds_or_changes_has_a_case_that_uses_it() {
    let (classic, gvg) = (Format::classic(), Format::gvg());
    let differs =
        |&card: &CardId| !classic.contains(card) || classic.pack(&[card]) != gvg.pack(&[card]);
    check_use(gvg, gvg.cards().iter().copied().filter(differs), "gvg");
}
