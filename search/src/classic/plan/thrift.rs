//! Keeps the spells that a line does not need.
//!
//! The network values a card of little use at about zero, and by its noise sometimes below. Trying
//! the line without the card is exact, and needs no list of the cards that can be wasted.

use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::classic::{HandSlot, Move, Position, State, limits};
use stoker_engine::{Game, Outcome, Rng};

use super::Line;

impl Line {
    /// Leaves out each spell without which the turn would end the same. Before a gamble it must not
    /// have saved mana either, or else it must work as well once the result is known.
    pub fn spare_spells(&mut self, game: &State) {
        // From the last, since a spell may serve only a later one that is wasted.
        for index in (0..self.moves.len()).rev() {
            let Move::Play { mut slot, at: None, choice, target } = self.moves[index] else {
                continue;
            };
            let mut spared = self.moves[..index].to_vec();
            spared.extend(self.moves[index + 1..].iter().map(|&mv| beside_kept(&mut slot, mv)));
            let later = [&spared[..], &[Move::Play { slot, at: None, choice, target }]].concat();
            let mana = |moves| after(game, moves).map(|(it, _)| it.sides[game.mover()].mana);
            let is_needless = match self.is_gamble {
                false if self.worth == 1.0 => wins(game, &spared),
                false => ends_alike(game, &self.moves, &spared),
                true if index + 1 == self.moves.len() => false,
                true => {
                    after(game, &self.moves).is_some_and(|it| after(game, &later) == Some(it))
                        || ends_alike(game, &self.moves, &spared)
                            && mana(&spared) >= mana(&self.moves)
                }
            };
            if is_needless {
                self.moves = spared;
            }
        }
    }
}

/// The same move with one more card in the hand, whose slot it follows.
fn beside_kept(kept: &mut HandSlot, mut mv: Move) -> Move {
    match &mut mv {
        Move::Play { slot, .. } if slot.0 < kept.0 => kept.0 -= 1,
        Move::Play { slot, .. } => slot.0 += 1,
        _ => {}
    }
    mv
}

/// With the rolls, which tell whether the odds were the same too.
fn after(game: &State, moves: &[Move]) -> Option<(Position, Vec<Roll>)> {
    let (mut game, mut dice) = (*game, Recorder::new(Rng::new(0, 0)));
    moves.iter().try_for_each(|&mv| game.play(mv, &mut dice)).ok()?;
    Some((game.snapshot().position, dice.into_rolls()))
}

fn wins(game: &State, moves: &[Move]) -> bool {
    let (mut after, mut dice) = (*game, Recorder::new(Rng::new(0, 0)));
    moves.iter().all(|&mv| after.play(mv, &mut dice).is_ok())
        && after.outcome() == Some(Outcome::Win(game.mover()))
        && dice.into_rolls().is_empty()
}

fn ends_alike(game: &State, moves: &[Move], spared: &[Move]) -> bool {
    ending(game, moves).is_some_and(|(position, cards)| {
        cards + 1 < limits::HAND && ending(game, spared) == Some((position, cards + 1))
    })
}

/// The position after `end`, without the mover's mana and hand; and the size of that.
fn ending(game: &State, moves: &[Move]) -> Option<(Position, usize)> {
    let (mut position, _) = after(game, &[moves, &[Move::End]].concat())?;
    let side = &mut position.sides[game.mover()];
    side.mana = 0;
    let cards = std::mem::take(&mut side.hand).len();
    Some((position, cards))
}

#[cfg(test)]
mod tests {
    use stoker_engine::Observe;
    use stoker_engine::classic::log::Log;

    use super::*;

    /// How many of a rogue's moves are left.
    fn kept(hand: &str, operations: &[&str], is_gamble: bool) -> usize {
        let set_up = format!(
            "rules classic; player 1 rogue; mana 6; hand {hand}; deck wisp wisp; \
             player 2 mage; deck wisp; begin"
        );
        let start = State::new(Log::parse(set_up.as_bytes()).unwrap().start()).unwrap();
        let mut game = start;
        let play = |words: &&str| {
            let mv = game.view(game.mover()).parse_move(words).unwrap();
            game.play(mv, &mut Rng::new(0, 0)).unwrap();
            mv
        };
        let moves = operations.iter().map(play).collect();
        let mut line = Line { moves, is_gamble, worth: 0.5, end: (0, is_gamble) };
        line.spare_spells(&start);
        assert!(after(&start, &line.moves).is_some());
        line.moves.len()
    }

    #[test]
    fn only_spells_that_matter_are_cast() {
        let (conceal, drake) = ("play conceal", "play azure-drake at 1");
        assert_eq!(kept("conceal wisp", &[conceal, "play wisp at 1"], false), 1);
        assert_eq!(kept("conceal wisp", &["play wisp at 1", conceal], false), 2);
        assert_eq!(
            kept("conceal edwin-vancleef", &[conceal, "play edwin-vancleef at 1"], false),
            2
        );
        assert_eq!(kept("conceal azure-drake", &[conceal, drake], true), 1);
        assert_eq!(kept("azure-drake the-coin", &["play the-coin", drake], true), 1);
        assert_eq!(kept("preparation shiv", &["play preparation", "play shiv on e0"], true), 2);
    }
}
