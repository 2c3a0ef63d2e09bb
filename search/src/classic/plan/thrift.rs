//! Keeps the spells that a line does not need.
//!
//! The network values a card of little use at about zero, and by its noise sometimes below. Trying
//! the line without the card is exact, and needs no list of the cards that can be wasted.

use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::classic::{HandSlot, Move, Position, State, limits};
use stoker_engine::{Game, Rng};

use super::Line;

impl Line {
    /// Leaves out each spell without which the turn would end the same, or which can as well wait
    /// for the result of the line's gamble.
    pub fn spare_spells(&mut self, game: &State) {
        // From the last, since a spell may serve only a later one that is wasted.
        for index in (0..self.moves.len()).rev() {
            let Move::Play { mut slot, at: None, choice, target } = self.moves[index] else {
                continue;
            };
            let mut spared = self.moves[..index].to_vec();
            spared.extend(self.moves[index + 1..].iter().map(|&mv| beside_kept(&mut slot, mv)));
            let is_needless = match self.is_gamble {
                true if index + 1 == self.moves.len() => false,
                true => {
                    let later = [&spared[..], &[Move::Play { slot, at: None, choice, target }]];
                    after(game, &self.moves)
                        .is_some_and(|it| after(game, &later.concat()) == Some(it))
                }
                false => ending(game, &self.moves).is_some_and(|(position, cards)| {
                    cards + 1 < limits::HAND && ending(game, &spared) == Some((position, cards + 1))
                }),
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

/// The position after `end`, without the mover's mana and hand; and the size of that.
fn ending(game: &State, moves: &[Move]) -> Option<(Position, usize)> {
    let (mut position, _) = after(game, &[moves, &[Move::End]].concat())?;
    let side = &mut position.sides[game.mover()];
    side.mana = 0;
    let cards = std::mem::take(&mut side.hand).len();
    Some((position, cards))
}
