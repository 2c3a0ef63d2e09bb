//! A legal move in the engine's own terms: slots for targets, and the card already looked up.

use super::State;
use super::parts::{Field, Slot};
use crate::classic::language::Play;
use crate::classic::{Card, CardId, Choice, Move, Place};

#[derive(Clone, Copy)]
pub(super) enum Step {
    End,
    Minion(CardPlay, Place),
    SpellOrWeapon(CardPlay),
    Power(Option<Slot>),
    /// The attacker, then the defender.
    Attack(Place, Place),
    Pick(u8),
    Mulligan(u8),
}

#[derive(Clone, Copy)]
pub(super) struct CardPlay {
    pub slot: Field,
    pub id: CardId,
    pub choice: Option<Choice>,
    pub target: Option<Slot>,
    /// The text that runs for this choice.
    pub text: &'static Play,
}

impl CardPlay {
    #[inline(always)]
    pub fn new(slot: Field, id: CardId, choice: Option<Choice>, target: Option<Slot>) -> Self {
        let Card { play, alternative, .. } = id.card();
        let text = match (choice, alternative) {
            (Some(Choice::Second), Some(alternative)) => {
                std::hint::cold_path();
                alternative
            }
            _ => play,
        };
        CardPlay { slot, id, choice, target, text }
    }
}

impl Step {
    /// The move must be legal.
    #[inline(always)]
    pub fn of(mv: Move, state: &State) -> Step {
        match mv {
            Move::End => Step::End,
            Move::Play { slot, choice, at, target } => {
                let id = state.seats[state.mover].hand.card(slot.into());
                let play = CardPlay::new(slot.into(), id, choice, target.map(Slot::of));
                at.map_or(Step::SpellOrWeapon(play), |place| Step::Minion(play, place))
            }
            Move::Power { target } => Step::Power(target.map(Slot::of)),
            Move::Attack { attacker, defender } => Step::Attack(attacker, defender),
            Move::Pick(number) => Step::Pick(number),
            Move::Mulligan(slots) => Step::Mulligan(slots),
        }
    }
}

impl From<Step> for Move {
    #[inline(always)]
    fn from(step: Step) -> Move {
        let play = |CardPlay { slot, choice, target, .. }, at| Move::Play {
            slot: slot.into(),
            choice,
            at,
            target: target.map(Slot::target),
        };
        match step {
            Step::End => Move::End,
            Step::Minion(card, place) => play(card, Some(place)),
            Step::SpellOrWeapon(card) => play(card, None),
            Step::Power(target) => Move::Power { target: target.map(Slot::target) },
            Step::Attack(attacker, defender) => Move::Attack { attacker, defender },
            Step::Pick(number) => Move::Pick(number),
            Step::Mulligan(slots) => Move::Mulligan(slots),
        }
    }
}
