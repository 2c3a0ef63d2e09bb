//! Compares lists of legal moves under the `classic` rules.

use std::collections::BTreeSet;

use stoker_engine::classic::log::Operation;
use stoker_engine::classic::{
    Choice, HandSlot, Kind, Move, Place, Snapshot, State, Target, limits,
};
use stoker_engine::{Game, MoveSet};
use stoker_search::classic::generate::{Playthrough, Pool};

use crate::stress::compare::{Discrepancy, of_moves};

pub fn compare(game: &Playthrough, pool: &Pool, listed: &[String]) -> Vec<Discrepancy> {
    let end = game.end();
    let format = &end.position.format;
    // No simulator starts from a game that is over, and few say what can be done then.
    let (None, Ok(state)) = (end.outcome, State::within(format, &end.position)) else {
        return Vec::new();
    };
    let written = |mv| Operation::new(&end, mv).ok().map(|it| spelled(&it.to_string()));
    // A token need not be playable, unless it is in the pool.
    let is_asked = |line: &String| match line.strip_prefix("play ") {
        None => true,
        Some(rest) => (format.find(rest.split(' ').next().unwrap_or_default()).ok())
            .is_none_or(|card| pool.cards().contains(&card)),
    };
    let ours: BTreeSet<_> = state.legal_moves().iter().filter_map(written).collect();
    let theirs: BTreeSet<_> = listed.iter().map(|line| spelled(line)).collect();
    let [ours, theirs] = [ours, theirs].map(|all| all.into_iter().filter(is_asked).collect());
    let every_move = std::cell::LazyCell::new(|| {
        every_move(&end).into_iter().filter_map(|mv| Some((written(mv)?, mv))).collect::<Vec<_>>()
    });
    of_moves([&ours, &theirs], game.operation_count(), |line| {
        let (_, mv) = every_move.iter().find(|(written, _)| written == line)?;
        Some(state.check(*mv).err()?.into())
    })
}

/// All that could be written, legal or not.
fn every_move(state: &Snapshot) -> Vec<Move> {
    let side = &state.position.sides[state.position.mover];
    let places = || (0..=limits::BOARD as u8).map(Place);
    let targets = || {
        let characters = places().flat_map(|place| [Target::Friendly(place), Target::Enemy(place)]);
        characters.map(Some).chain([None])
    };
    let mut moves: Vec<_> = targets().map(|target| Move::Power { target }).collect();
    for attacker in places() {
        moves.extend(places().map(|defender| Move::Attack { attacker, defender }));
    }
    for (slot, held) in (0..).map(HandSlot).zip(&side.hand) {
        let at = (state.position.format.card(held.card).kind == Kind::Minion).then_some(Place(1));
        for choice in [None, Some(Choice::First), Some(Choice::Second)] {
            moves.extend(targets().map(|target| Move::Play { slot, choice, at, target }));
        }
    }
    moves
}

/// A play counts without its place, and without the number of its copy.
fn spelled(line: &str) -> String {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split_whitespace().collect();
    let ["play", card, clauses @ ..] = &words[..] else { return words.join(" ") };
    let mut clauses: Vec<_> = clauses.chunks(2).filter(|clause| clause[0] != "at").collect();
    clauses.sort_by_key(|clause| clause[0] != "on");
    let start = ["play", card.split(':').next().unwrap_or(card)];
    [&start[..], &clauses.concat()].concat().join(" ")
}
