//! An agent of your own, in a match against greedy: `cargo run --release --example own_agent`.

use stoker_engine::classic::{Move, Place, State, View, deck::Deck};
use stoker_engine::{Game, MoveSet, Observe, Rng};
use stoker_search::agent::{Agent, Policy};
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::play::Match;

/// Attacks the enemy hero whenever it can, and otherwise asks greedy.
struct Face;

impl Policy<State> for Face {
    fn choose(&self, view: &View, rng: &mut Rng) -> Option<Move> {
        // One game that fits all that the player knows. Play moves on copies of it to look ahead.
        let guess = State::sample(view, rng);
        let at_hero = |mv: &Move| matches!(mv, Move::Attack { defender: Place::HERO, .. });
        let attack = guess.legal_moves().iter().find(at_hero);
        attack.or_else(|| Agent::Greedy.choose::<State>(view, rng))
    }
}

fn main() {
    let deck = Deck::built_in("face-hunter").expect("the deck is built in");
    let agents: [&dyn Policy<State>; 2] = [&Face, &Agent::Greedy];
    let contest = Match { agents, seed: 0, fixed_seats: false };
    let tally = contest.play(&FastTable(Deal::new(deck, deck)), 0..2000, |_| {});
    let result = tally.estimate();
    println!("score {:.3}, Elo {:+.0} ± {:.0}", result.score, result.elo, result.elo_error);
}
