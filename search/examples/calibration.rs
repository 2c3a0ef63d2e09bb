//! Holds the network's chances against the results of recorded games:
//!
//!     stoker import replays --out logs
//!     cargo run --release --example calibration logs/*.log
//!
//! It judges each position in which a player ended a turn, if all of that player's cards are known.

use std::error::Error;

use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, Move, State};
use stoker_engine::{Game, Observe, Player};
use stoker_search::agent::Evaluate;
use stoker_search::classic::network::Network;

/// What `import` writes for a card that was never shown.
const STAND_IN: CardId = CardId::ExcessMana;
const BINS: usize = 5;

struct Forecast {
    game: usize,
    turn: u8,
    /// The network's, and that of `greedy`'s evaluation.
    chances: [f64; 2],
    won: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut all = Vec::new();
    for (game, path) in std::env::args().skip(1).enumerate() {
        all.extend(forecasts(game, &std::fs::read_to_string(path)?)?);
    }
    println!("{} positions of {} games", all.len(), all.chunk_by(|a, b| a.game == b.game).count());
    for (index, name) in ["network", "evaluation"].into_iter().enumerate() {
        let is_right = |it: &Forecast| f64::from((it.chances[index] > 0.5) == it.won);
        let error = |it: &Forecast| (it.chances[index] - f64::from(it.won)).powi(2);
        println!("{name}: names the winner in {}", mean(all.iter(), is_right));
        for turns in [1..=6, 7..=12, 13..=u8::MAX] {
            let some = all.iter().filter(|it| turns.contains(&it.turn));
            println!("  from turn {}: {}", turns.start(), mean(some, is_right));
        }
        println!("  Brier score {}", mean(all.iter(), error));
        for bin in 0..BINS {
            let some = all.iter().filter(|it| (it.chances[index] * BINS as f64) as usize == bin);
            let said = mean(some.clone(), |it| it.chances[index]);
            println!("  said {said}, won {}", mean(some, |it| it.won.into()));
        }
    }
    Ok(())
}

fn forecasts(game: usize, text: &str) -> Result<Vec<Forecast>, Box<dyn Error>> {
    let has_lost = |player: &Player| text.contains(&format!("# Player {player} lost."));
    let Some(loser) = Player::BOTH.into_iter().find(has_lost) else { return Ok(Vec::new()) };
    let log = Log::parse(text.as_bytes())?;
    let (mut replay, mut forecasts) = (log.steps(State::new)?, Vec::new());
    let mut state = *replay.game();
    while let Some(step) = replay.step()? {
        let mover = state.mover();
        let is_known = state.hand(mover).chain(state.deck(mover)).all(|card| card != STAND_IN);
        if step.mv == Move::End && is_known {
            let network = Network::built_in(state.format()).win_rate(&state.view(mover));
            let evaluation = 1.0 / (1.0 + (f64::from(state.evaluate(mover)) / -1000.0).exp());
            let (turn, won) = (state.turn(), mover != loser);
            forecasts.push(Forecast { game, turn, chances: [network, evaluation], won });
        }
        state = *replay.game();
    }
    Ok(forecasts)
}

/// With a 95% interval that counts each game once, since its positions share a result.
fn mean<'a>(some: impl Iterator<Item = &'a Forecast>, value: impl Fn(&Forecast) -> f64) -> String {
    let values: Vec<_> = some.map(|it| (it.game, value(it))).collect();
    let count = values.len() as f64;
    let mean = values.iter().map(|it| it.1).sum::<f64>() / count;
    let games = values.chunk_by(|a, b| a.0 == b.0);
    let excesses = games.map(|game| game.iter().map(|it| it.1 - mean).sum::<f64>());
    let error = 1.96 * excesses.map(|excess| excess * excess).sum::<f64>().sqrt() / count;
    format!("{mean:.3} ± {error:.3} of {count}")
}
