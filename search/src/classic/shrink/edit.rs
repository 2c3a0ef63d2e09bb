//! Games that differ from a given one in one respect, for finding out what a failure depends on.

use stoker_engine::classic::CardId;

use super::draft::Draft;
use super::{Bounds, position};
use crate::classic::generate::{Playthrough, Pool};

/// Edits one game. Each result is legal, and asks no more of a program than that game and the pool
/// do. Moves that an edit makes illegal are dropped.
pub struct Editor<'a> {
    game: &'a Playthrough,
    pool: Pool,
    draft: Draft,
}

impl<'a> Editor<'a> {
    /// An editor of `game`.
    pub fn new(game: &'a Playthrough, pool: &Pool) -> Editor<'a> {
        Editor { game, pool: pool.widened_for(game), draft: Draft::of(game) }
    }

    /// Without the move at `index`.
    pub fn without_move(&self, index: usize) -> Option<Playthrough> {
        let exists = index < self.game.operation_count();
        self.play(exists.then(|| self.draft.without(index..index + 1))?)
    }

    /// With only those cards in the set-up that `keep` accepts.
    pub fn keeping(&self, keep: impl FnMut(CardId) -> bool) -> Option<Playthrough> {
        let mut start = self.game.start().clone();
        position::retain_cards(&mut start, keep);
        self.play(self.draft.restarted(0, start))
    }

    /// With so many more copies of a card at the bottom of each player's deck.
    pub fn with_longer_decks(&self, card: CardId, copies: [usize; 2]) -> Option<Playthrough> {
        let mut start = self.game.start().clone();
        for (side, copies) in start.sides.iter_mut().zip(copies) {
            side.deck.extend(std::iter::repeat_n(card, copies));
        }
        self.play(self.draft.restarted(0, start))
    }

    /// The moves after the first `skipped`, from as much of that position as a plain set-up can say.
    pub fn resumed_after(&self, skipped: usize) -> Option<Playthrough> {
        let is_left = skipped < self.game.operation_count();
        let start = is_left.then(|| self.game.state_after(skipped).position)?;
        self.play(self.draft.restarted(skipped, start).conformed(self.bounds()))
    }

    /// With `new` wherever `old` is, played in the likest way. A hero power gives way to a card in
    /// the hand. `None` if `new` cannot stand there.
    pub fn substituted(&self, old: CardId, new: CardId) -> Option<Playthrough> {
        self.play(self.draft.substituted(old, new)?)
    }

    fn bounds(&self) -> Bounds<'_> {
        Bounds::like(self.game, &self.pool)
    }

    fn play(&self, draft: Draft) -> Option<Playthrough> {
        draft.play(self.bounds())
    }
}
