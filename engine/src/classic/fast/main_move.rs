//! A legal move of the main phase, in the engine's own terms: slots for targets, and the card already looked up.

use super::StateIn;
use super::parts::{Field, Slot};
use crate::classic::{CardId, Choice, Move, Place};

#[derive(Clone, Copy)]
pub(super) enum MainMove {
    End,
    Minion(CardPlay, Place),
    SpellOrWeapon(CardPlay),
    Power(Option<Slot>),
    /// The attacker, then the defender.
    Attack(Place, Place),
}

#[derive(Clone, Copy)]
pub(super) struct CardPlay {
    pub slot: Field,
    pub id: CardId,
    pub choice: Option<Choice>,
    pub target: Option<Slot>,
}

impl MainMove {
    /// The move must be legal. It is `None` for the other phases' moves.
    #[inline(always)]
    pub fn of(mv: Move, state: &StateIn<'_>) -> Option<MainMove> {
        Some(match mv {
            Move::End => MainMove::End,
            Move::Play { slot, choice, at, target } => {
                let id = state.seats[state.mover].hand.card(slot.into());
                let play = CardPlay { slot: slot.into(), id, choice, target: target.map(Slot::of) };
                at.map_or(MainMove::SpellOrWeapon(play), |place| MainMove::Minion(play, place))
            }
            Move::Power { target } => MainMove::Power(target.map(Slot::of)),
            Move::Attack { attacker, defender } => MainMove::Attack(attacker, defender),
            Move::Pick(_) | Move::Mulligan(_) => return None,
        })
    }
}

impl From<MainMove> for Move {
    #[inline(always)]
    fn from(mv: MainMove) -> Move {
        let play = |CardPlay { slot, choice, target, .. }, at| Move::Play {
            slot: slot.into(),
            choice,
            at,
            target: target.map(Slot::target),
        };
        match mv {
            MainMove::End => Move::End,
            MainMove::Minion(card, place) => play(card, Some(place)),
            MainMove::SpellOrWeapon(card) => play(card, None),
            MainMove::Power(target) => Move::Power { target: target.map(Slot::target) },
            MainMove::Attack(attacker, defender) => Move::Attack { attacker, defender },
        }
    }
}
