//! Replays and tidies lines, as they go against the adversary.

use stoker_engine::classic::{Move, State};

use super::adversary::Adversary;
use super::effort::Effort;
use super::intent::Intent;

/// The state before each move.
pub(super) fn states(root: &State, line: &[Move], adversary: &Adversary) -> Vec<State> {
    let mut state = *root;
    let before = |&mv: &Move| {
        let after = adversary.follow(&state, mv);
        std::mem::replace(&mut state, after)
    };
    line.iter().map(before).collect()
}

pub(super) fn intents(states: &[State], line: &[Move]) -> Vec<Intent> {
    states.iter().zip(line).map(|(state, &mv)| Intent::new(state, mv)).collect()
}

/// The intents that can be carried out, if they win against the adversary.
pub(super) fn follow(root: &State, intents: &[Intent], adversary: &Adversary) -> Option<Vec<Move>> {
    let (problem, mut state, mut line) = (adversary.problem, *root, Vec::new());
    for intent in intents {
        if let Some(mv) = intent.resolve(&state).filter(|&mv| problem.allows(&state, mv)) {
            state = adversary.follow(&state, mv);
            line.push(mv);
            if !problem.goes_on(&state) {
                break;
            }
        }
    }
    problem.is_won(&state).then_some(line)
}

/// A winning line without the moves that it can spare.
pub(super) fn trimmed(
    root: &State,
    mut line: Vec<Move>,
    adversary: &Adversary,
    effort: &Effort,
) -> Vec<Move> {
    loop {
        let all = intents(&states(root, &line, adversary), &line);
        let without =
            |index: usize| follow(root, &[&all[..index], &all[index + 1..]].concat(), adversary);
        match (0..all.len()).rev().take_while(|_| !effort.must_stop()).find_map(without) {
            Some(shorter) => line = shorter,
            None => return line,
        }
    }
}

/// A winning line with each random move put last, if it still wins then. Nothing can go wrong
/// after the last move, so a discard there needs no luck.
pub(super) fn rolling_late(
    root: &State,
    mut line: Vec<Move>,
    adversary: &Adversary,
    effort: &Effort,
) -> Vec<Move> {
    for index in (0..line.len()).rev().take_while(|_| !effort.must_stop()) {
        let states = states(root, &line, adversary);
        if index + 1 < line.len()
            && !adversary.worst_rolls(&states[index], line[index]).1.is_empty()
        {
            let mut moved = intents(&states, &line);
            moved[index..].rotate_left(1);
            line = follow(root, &moved, adversary).unwrap_or(line);
        }
    }
    line
}
