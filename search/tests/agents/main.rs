//! Agents and matches, through the public API.

mod actions;
mod arrays;
mod batches;
mod beliefs;
mod choices;
mod fairness;
mod gvg;
mod matches;
mod networks;
mod observations;
mod participants;
mod pinned;
mod planning;
mod ratings;
mod statistics;

use stoker_engine::classic::State;
use stoker_engine::classic::deck::Deck;
use stoker_search::agent::Agent;
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::play::Match;

fn agent(name: &str) -> Agent {
    name.parse().unwrap()
}

fn all_decks() -> Deal {
    Deal::mirrors(Deck::built_ins()).unwrap()
}

/// Every position of a random game of each built-in deck against the next.
fn positions() -> Vec<State> {
    let decks = Deck::built_ins();
    let game = |index: usize| {
        let table = FastTable(Deal::new(&decks[index], &decks[(index + 1) % decks.len()]));
        Match::default().record(&table, index as u64).positions().collect::<Vec<_>>()
    };
    (0..decks.len()).flat_map(game).collect()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
