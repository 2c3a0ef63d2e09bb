//! Cards that a recording never showed, for which an imported log has Excess Mana.
//!
//! Their player knew them, and no review can. Left as they are, they would be free draws.

use stoker_engine::classic::{CardId, Class, Move, Side, State};
use stoker_engine::{Game, Observe, Rng};

use super::transcript::PlayedTurn;
use crate::classic::lethal::blind::UNAFFORDABLE;

const STAND_IN: CardId = CardId::ExcessMana;

/// No real deck holds the card, and only a druid comes by it.
pub(super) fn are_in(side: &Side) -> bool {
    let is_held = side.hand.iter().any(|held| held.card == STAND_IN);
    side.deck.contains(&STAND_IN) || is_held && side.class != Class::Druid
}

pub(super) fn holds_one(game: &State) -> bool {
    game.hand(game.mover()).any(|card| card == STAND_IN)
}

/// Makes those in the mover's hand unplayable, and guesses those in its deck.
pub(super) fn replace(turn: &mut PlayedTurn) {
    let player = turn.player;
    // Wild Growth gives the real card.
    let plays_one = turn.moments.iter().zip(&turn.moves).any(|(moment, played)| {
        matches!(played.mv, Move::Play { slot, .. }
            if moment.real.hand(player).nth(slot.0.into()) == Some(STAND_IN))
    });
    for moment in &mut turn.moments {
        let mut position = moment.real.snapshot().position;
        let mut guesses = guesses(&moment.real).into_iter();
        let side = &mut position.sides[player];
        for held in side.hand.iter_mut().filter(|held| held.card == STAND_IN && !plays_one) {
            held.cost_change = UNAFFORDABLE;
        }
        for card in side.deck.iter_mut().filter(|card| **card == STAND_IN) {
            *card = guesses.next().unwrap_or(*card);
        }
        moment.game = State::new(&position).expect("a game in progress is valid with other cards");
    }
}

/// The mover's deck as anybody would guess it by its class.
fn guesses(game: &State) -> Vec<CardId> {
    let mut position = game.format().position([game.view(game.mover()).class(game.mover()); 2]);
    position.sides[1].deck = vec![STAND_IN; game.deck_len(game.mover())];
    let unseen = State::new(&position).expect("two heroes and a deck are valid");
    let guess = State::sample(&unseen.view(position.mover), &mut Rng::new(0, 0));
    std::mem::take(&mut guess.snapshot().position.sides[1].deck)
}
