//! The weights of a format's cards.

use stoker_engine::classic::{CardId, Definition, Format};

use super::features::Zone;
use super::{appraise, estimate};

#[derive(Clone)]
pub(super) struct Cards {
    pub format: &'static Format,
    /// By card, and then by [`Zone`].
    pub weights: Box<[[i32; 2]; CardId::COUNT]>,
}

impl Cards {
    /// Those of `classic`, from the fitted weights of all features.
    pub fn fitted(features: &[i32]) -> Cards {
        let mut weights = Box::new([[0; 2]; CardId::COUNT]);
        for &card in CardId::ALL {
            weights[card as usize] =
                [Zone::Held, Zone::InPlay].map(|it| features[it.feature(card)]);
        }
        Cards { format: Format::classic(), weights }
    }

    /// Those of a later format, which has had no fit of its own.
    pub fn carried_to(&self, format: &'static Format) -> Cards {
        let mut weights = Box::new([[0; 2]; CardId::COUNT]);
        for &id in format.cards() {
            let moved = self.moved(format.card(id));
            weights[id as usize] = moved.unwrap_or_else(|| appraise::weights(format, id, self));
        }
        Cards { format, weights }
    }

    /// Those of a format that amends this one.
    pub fn amended_to(&self, format: &'static Format) -> Cards {
        let mut weights = self.weights.clone();
        for card in format.amended().iter().map(|&id| format.card(id)) {
            weights[card.id as usize] = self.moved(card).unwrap_or_else(|| estimate::weights(card));
        }
        Cards { format, weights }
    }

    /// A changed card that works as before keeps its weights, moved by its new numbers. So a small
    /// change to a card is a small change to the agents' play.
    fn moved(&self, card: &Definition) -> Option<[i32; 2]> {
        let old = self.format.card(card.id);
        let is_alike = self.format.contains(card.id)
            && (old.kind, old.mechanics()) == (card.kind, card.mechanics());
        is_alike.then(|| {
            let [held, in_play] = self.weights[card.id as usize];
            [held + estimate::shift(old, card), in_play]
        })
    }
}
