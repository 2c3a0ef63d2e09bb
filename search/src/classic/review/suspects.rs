//! What the enemy's secrets can be, for certain: any of their class that would not have gone off.

use stoker_engine::chance::{Replayed, Roll};
use stoker_engine::classic::{CardId, EventKind, Move, State, Story};
use stoker_engine::{Game, Player};

pub(super) struct Suspects {
    owner: Player,
    /// The real card only tells one secret from another, since no two are alike.
    secrets: Vec<(CardId, Vec<CardId>)>,
}

impl Suspects {
    pub fn new(game: &State, viewer: Player) -> Suspects {
        let mut suspects = Suspects { owner: viewer.opponent(), secrets: Vec::new() };
        suspects.take_in(game);
        suspects
    }

    /// For each secret, oldest first.
    pub fn cards(&self) -> Vec<Vec<CardId>> {
        self.secrets.iter().map(|(_, cards)| cards.clone()).collect()
    }

    pub fn follow(
        &mut self,
        before: &State,
        mv: Move,
        rolls: &[Roll],
        story: &Story,
        after: &State,
    ) {
        let has_left = |real: CardId| {
            is_revealed(story, self.owner, real) || after.secrets(self.owner).all(|it| it != real)
        };
        let (left, mut stayed): (Vec<_>, Vec<_>) =
            self.secrets.iter().cloned().partition(|&(real, _)| has_left(real));
        let seen: Vec<_> = left.into_iter().map(|(real, _)| real).collect();
        for (real, cards) in &mut stayed {
            cards.retain(|&card| {
                !seen.contains(&card) && !self.goes_off(before, (mv, rolls), (*real, card), &seen)
            });
        }
        self.secrets = stayed;
        self.take_in(after);
    }

    fn take_in(&mut self, game: &State) {
        let (format, known) = (game.format(), std::mem::take(&mut self.secrets));
        let suspect = |real| {
            let is_alike = |&card: &CardId| {
                format.card(card).is_secret() && format.card(card).class == format.card(real).class
            };
            let known = known.iter().find(|secret| secret.0 == real).cloned();
            known.unwrap_or_else(|| {
                (real, format.cards().iter().copied().filter(is_alike).collect())
            })
        };
        self.secrets = game.secrets(self.owner).map(suspect).collect();
    }

    /// Plays the move with another card in a secret's place, and no others but those that were seen.
    fn goes_off(
        &self,
        before: &State,
        (mv, rolls): (Move, &[Roll]),
        (real, card): (CardId, CardId),
        seen: &[CardId],
    ) -> bool {
        let mut position = before.snapshot().position;
        let secrets = &mut position.sides[self.owner].secrets;
        secrets.retain(|secret| secret.card == real || seen.contains(&secret.card));
        secrets.iter_mut().filter(|it| it.card == real).for_each(|secret| secret.card = card);
        let story = |mut game: State| game.play_traced(mv, &mut Replayed::new(rolls)).ok();
        State::new(&position)
            .ok()
            .and_then(story)
            .is_some_and(|it| is_revealed(&it, self.owner, card))
    }
}

fn is_revealed(story: &Story, owner: Player, card: CardId) -> bool {
    story.events.iter().any(|event| {
        matches!(event.kind, EventKind::SecretRevealed(it) if (it.player, it.card) == (owner, card))
    })
}
