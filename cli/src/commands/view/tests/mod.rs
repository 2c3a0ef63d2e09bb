mod comparisons;
mod marks;
mod random_games;
mod sentences;

use stoker_engine::classic::State;

use super::recording::{Frame, Recording};
use crate::board::story::Line;

/// Takes each player's class and set-up, and the operations.
fn game(first: &str, second: &str, operations: &str) -> Recording {
    let log = format!("rules classic; player 1 {first}; player 2 {second}; begin; {operations}");
    super::classic::record(log.as_bytes(), State::new).unwrap()
}

fn lines(step: &Frame) -> Vec<&Line> {
    step.events.passages().into_iter().flat_map(|passage| passage.lines).collect()
}
