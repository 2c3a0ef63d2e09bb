//! The search for certain wins, and the hunts.

mod blind;
mod brute_force;
mod ceiling;
mod gvg;
mod hunts;
mod luck;
mod puzzles;
mod random_positions;

use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Position, State};
use stoker_engine::{Game, Outcome};
use stoker_search::classic::lethal::{self, Verdict, Win};

/// Searches until this many moves have been played, and replays any win on the reference.
fn solve(position: &Position, moves: u64) -> Verdict {
    let verdict = lethal::solve(&State::new(position).unwrap(), |played| played > moves);
    if let Verdict::Win(win) = &verdict {
        assert_wins(position, win);
    }
    verdict
}

fn assert_wins(position: &Position, win: &Win) {
    let mut log = Log::new(position).unwrap();
    win.line.iter().for_each(|entry| log.push_entry(entry.clone()));
    let text = log.to_string();
    assert!(!(win.fixed && text.contains(" rolls ")), "{text}");
    for seed in 1..=8 {
        let seeded = text.replacen('\n', &format!("\nseed {seed}\n"), 1);
        let end = Log::parse(seeded.as_bytes()).unwrap().replay(Reference::new);
        let end = end.unwrap_or_else(|error| panic!("{error}\n{seeded}"));
        assert_eq!(end.outcome(), Some(Outcome::Win(position.mover)), "{seeded}");
    }
}

/// The position at the end of a log.
fn position(log: &str) -> Position {
    Log::parse(log.as_bytes()).unwrap().replay(State::new).unwrap().snapshot().position
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
