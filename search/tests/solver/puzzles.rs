//! Each file in `puzzles/` is a position with a win in this turn.

use std::fs;

use stoker_engine::classic::Position;
use stoker_search::classic::lethal::Verdict;

use crate::{on_threads, position, solve};

/// About what two cores play in the time that `stoker best` allows.
const MOVES: u64 = 12_000_000;
/// A shorter win would mean that a puzzle has a short cut.
const SHORTEST: usize = 10;

fn puzzles(folder: &str) -> Vec<(String, Position)> {
    let files = fs::read_dir(format!("{}/tests/solver/{folder}", env!("CARGO_MANIFEST_DIR")));
    let paths = files.unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut puzzles: Vec<_> = paths
        .map(|path| (path.display().to_string(), position(&fs::read_to_string(path).unwrap())))
        .collect();
    puzzles.sort_by(|a, b| a.0.cmp(&b.0));
    puzzles
}

fn assert_solved(puzzles: &[(String, Position)]) {
    for (name, puzzle) in puzzles {
        let Verdict::Win(win) = solve(puzzle, MOVES) else { panic!("{name} is not solved") };
        println!("{name}: {} operations", win.line.len());
        assert!(win.line.len() >= SHORTEST, "{name} is too easy");
    }
}

#[test]
fn the_quick_puzzles_are_solved() {
    assert_solved(&puzzles("puzzles"));
}

#[test]
fn every_class_has_a_puzzle() {
    let puzzles = [puzzles("puzzles"), puzzles("puzzles/slow")].concat();
    let mut classes: Vec<_> = puzzles.iter().map(|(_, it)| it.sides[it.mover].class).collect();
    classes.sort_unstable();
    classes.dedup();
    assert_eq!(classes.len(), 9);
}

#[test]
#[ignore = "takes several seconds"]
fn the_slow_puzzles_are_solved() {
    assert_solved(&puzzles("puzzles/slow"));
}

#[test]
fn the_line_is_the_same_for_any_number_of_threads() {
    for (name, puzzle) in puzzles("puzzles").iter().filter(|(name, _)| name.ends_with("terror.log"))
    {
        let [one, three] = [1, 3].map(|threads| on_threads(threads, || solve(puzzle, MOVES)));
        assert_eq!(one, three, "{name}");
    }
}
