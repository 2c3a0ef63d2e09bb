//! Rules out secrets by trying the player's own moves against each. That needs no list of which
//! secret answers what, so it holds for a pack's secrets too.

use stoker_engine::classic::{CardId, EventKind, Hidden, Move, Seen, SeenEvent, State, View};
use stoker_engine::{Narrate, Observe, Rng};

use super::Usual;

/// Cards, each with how many of a player's oldest secrets cannot be it. An older secret has been
/// through every test that a newer one has.
#[derive(Clone, Debug, Default)]
pub struct RuledOut(Vec<(CardId, usize)>);

impl RuledOut {
    /// Whether the secret of this age, from 0 for the oldest, may be the card.
    pub fn allows(&self, index: usize, card: CardId) -> bool {
        index >= self.count(card)
    }

    /// Learns from a move that was made in this view, with these events.
    pub fn test(&mut self, view: &View, mv: Move, events: &[SeenEvent]) {
        let (viewer, enemy) = (view.viewer(), view.viewer().opponent());
        let count = view.secret_classes(enemy).count();
        // One secret can take away the occasion for another.
        if events.iter().any(is_revelation) {
            return;
        }
        let (usual, mut rng) = (Usual::of(view.format()), Rng::new(0, 0));
        let game = State::sample(view, &mut rng);
        let [hand, deck]: [Vec<_>; 2] = [game.hand(enemy).collect(), game.deck(enemy).collect()];
        for &card in view.secret_classes(enemy).flat_map(|class| usual.secrets(class)) {
            let hidden = Hidden { hand: &hand, deck: &deck, secrets: &[card] };
            let Some(trial) = game.with_hidden(enemy, hidden).filter(|_| self.count(card) < count)
            else {
                continue;
            };
            // Where the trial's luck differs before the secret goes off, it shows nothing.
            let tried = trial.witness(mv, &mut rng, viewer);
            let until = tried.iter().position(is_revelation).filter(|&until| until <= events.len());
            if until.is_some_and(|until| tried[..until].iter().zip(events).all(is_alike)) {
                self.0.retain(|&(other, _)| other != card);
                self.0.push((card, count));
            }
        }
    }

    /// A secret has gone. It is taken to be the oldest that it can be, which assumes the least
    /// about the others.
    pub fn leave(&mut self, card: Option<CardId>) {
        let index = card.map_or(0, |card| self.count(card));
        for (_, count) in &mut self.0 {
            *count -= usize::from(*count > index);
        }
    }

    fn count(&self, card: CardId) -> usize {
        self.0.iter().find(|&&(other, _)| other == card).map_or(0, |&(_, count)| count)
    }
}

fn is_revelation(event: &SeenEvent) -> bool {
    matches!(event.kind, Seen::Whole(EventKind::SecretRevealed(_)))
}

/// Which card is drawn does not change the course of a move.
fn is_alike((tried, real): (&SeenEvent, &SeenEvent)) -> bool {
    tried == real || matches!((tried.kind, real.kind), (Seen::Drew { .. }, Seen::Drew { .. }))
}
