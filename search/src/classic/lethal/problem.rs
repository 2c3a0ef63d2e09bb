//! The question that is put to the search: which moves there are, and what is known of the deck.

use stoker_engine::classic::mechanics::Traits;
use stoker_engine::classic::{CardId, Move, Place, State};
use stoker_engine::{Game, MoveSet, Player};

use super::intent::source;
use super::outcomes::{Outcome, Outcomes, drew, shown, with_deck};
use super::reach::Reach;

/// Stands for a card that is drawn and never played.
pub(super) const BLANK: CardId = CardId::ShadowOfNothing;

/// How the mover's draws are treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Draws {
    /// The deck lies as it is written.
    Written,
    /// No use is made of what is drawn. Such a win holds for any order, and is cheap to prove.
    Blank,
    /// Each draw may be any card of the deck.
    Shuffled,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Problem {
    pub player: Player,
    pub draws: Draws,
    /// Whether the kill may come from ending the turn.
    pub may_end: bool,
    pub reach: Reach,
}

impl Problem {
    /// The state as the search holds it.
    pub fn pose(&self, state: &State) -> State {
        match self.draws {
            Draws::Written => *state,
            _ if !self.goes_on(state) => *state,
            Draws::Blank => with_deck(state, |deck| deck[shown(state)..].fill(BLANK)),
            Draws::Shuffled => with_deck(state, |deck| deck[shown(state)..].sort_unstable()),
        }
    }

    pub fn is_won(&self, state: &State) -> bool {
        state.outcome() == Some(stoker_engine::Outcome::Win(self.player))
    }

    /// Whether it is still the player's turn.
    pub fn goes_on(&self, state: &State) -> bool {
        state.outcome().is_none() && state.mover() == self.player
    }

    pub fn allows(&self, state: &State, mv: Move) -> bool {
        match mv {
            Move::End => self.may_end,
            Move::Play { .. } if self.draws == Draws::Blank => {
                let reads_deck =
                    |card| state.format().card(card).traits().contains(Traits::READS_DECK);
                source(state, mv).is_some_and(|card| card != BLANK && !reads_deck(card))
            }
            _ => true,
        }
    }

    /// The moves worth trying. Ending the turn comes last.
    pub fn moves(&self, state: &State, places_matter: bool) -> Vec<Move> {
        let rightmost = Place(state.minions(self.player).len() as u8 + 1);
        let legal = state.legal_moves();
        let mut moves = Vec::with_capacity(legal.len());
        moves.extend(legal.iter().filter(|&mv| match mv {
            Move::Play { at: Some(at), .. } if !places_matter && at != rightmost => false,
            _ => self.allows(state, mv),
        }));
        if moves.first() == Some(&Move::End) {
            moves.rotate_left(1);
        }
        moves
    }

    /// All that may come of a move, as for [`Outcomes`].
    pub fn outcomes(self, state: &State, mv: Move) -> impl Iterator<Item = Option<Outcome>> {
        let outcomes = match self.draws {
            Draws::Shuffled => Outcomes::by_rolls_and_draws(state, mv),
            _ => Outcomes::by_rolls(state, mv),
        };
        let repose = move |it: Outcome| Outcome { state: self.repose(state, it.state), ..it };
        outcomes.minding_shuffles(self.reach.shuffles).map(move |outcome| outcome.map(repose))
    }

    /// Forgets the order in which a deck was laid for a move, and where a card was shuffled in.
    pub fn repose(&self, before: &State, after: State) -> State {
        if self.draws == Draws::Shuffled && (self.reach.shuffles || drew(before, &after)) {
            self.pose(&after)
        } else {
            after
        }
    }
}
