//! Which of its format's amendments a log must carry to replay alone.

use std::collections::HashSet;

use super::{Entry, Log};
use crate::Player;
use crate::classic::{CardId, Position};

impl Log {
    /// Its `change` and `card` lines.
    pub(super) fn amendments(&self) -> Vec<String> {
        let format = &self.start.format;
        if format.amended().is_empty() {
            return Vec::new();
        }
        let mut cards = cards_in(&self.start);
        let mut tells_deaths = !self.start.died.is_empty()
            || self.start.sides.iter().any(|side| !side.dead.is_empty());
        for entry in &self.entries {
            match entry {
                Entry::Act { operation, .. } => cards.extend(operation.cards()),
                Entry::Expect(expectation) => {
                    cards.extend(expectation.cards(format));
                    tells_deaths |= expectation.is_about_deaths();
                }
            }
        }
        // Deaths are on record only while some card of the format asks about them.
        if tells_deaths {
            cards.extend(format.amended().iter().filter(|&&card| format.alters_records(card)));
        }
        format.amendments_for(cards)
    }
}

fn cards_in(position: &Position) -> HashSet<CardId> {
    let mut cards = HashSet::from([CardId::TheCoin]);
    cards.extend(&position.died);
    for player in Player::BOTH {
        let side = &position.sides[player];
        cards.extend([side.hero.card, side.power]);
        cards.extend(side.hand.iter().map(|held| held.card));
        cards.extend(side.deck.iter().chain(&side.dead));
        cards.extend(side.board.iter().map(|minion| minion.card));
        cards.extend(side.board.iter().flat_map(|minion| minion.grants.cards()));
        cards.extend(side.weapon.map(|weapon| weapon.card));
        cards.extend(side.secrets.iter().map(|secret| secret.card));
        cards.extend(position.boons(player).into_iter().map(|(card, _)| card));
    }
    cards
}
