//! Shrinks a failing game to a small position and a move or two.

mod bounds;
mod draft;
mod edit;
mod position;
mod substitute;

use stoker_engine::{Game, MoveSet};

use super::generate::{Action, Playthrough};
use crate::shrink::{Case, Oracle, Shrinker};
pub use bounds::Bounds;
use draft::Draft;
pub use edit::Editor;
pub(crate) use position::{cards, simpler_positions};

/// Up to this many moves, every pair of them is tried for deletion, and other moves in their place.
const FEW_MOVES: usize = 10;
/// The most moves to try in the place of several.
const EXPLORED: usize = 200;

/// Fewer moves, then fewer cards, then fewer cards with text, then a shorter log.
impl Case for Playthrough {
    type Size = (usize, usize, usize, usize, String);

    fn size(&self) -> Self::Size {
        let cards = || position::cards(&self.start);
        let with_text =
            cards().filter(|&card| !self.start.format.card(card).mechanics().is_empty()).count();
        let text = self.to_string();
        (self.actions.len(), cards().count(), with_text, text.len(), text)
    }
}

/// The smallest game found that fails as `failing` does. Every candidate is legal and within
/// `bounds`.
pub fn shrink(
    failing: Playthrough,
    bounds: Bounds<'_>,
    oracle: &impl Oracle<Playthrough>,
) -> Playthrough {
    let mut search = Search { shrinker: Shrinker::new(failing, oracle), bounds };
    loop {
        let before = search.shrinker.best().clone();
        search.cut_end();
        search.restart();
        search.drop_moves();
        search.drop_cards();
        search.edit_each(Draft::simpler);
        if *search.shrinker.best() == before && before.actions.len() <= FEW_MOVES {
            search.edit_each(Draft::without_pairs);
            search.explore();
        }
        if *search.shrinker.best() == before {
            return before;
        }
    }
}

struct Search<'a> {
    shrinker: Shrinker<'a, Playthrough>,
    bounds: Bounds<'a>,
}

impl Search<'_> {
    /// A wrong state can heal again, so failing need not be monotone: bisection is a first guess.
    fn cut_end(&mut self) {
        let (best, bounds) = (self.shrinker.best().clone(), self.bounds);
        let draft = Draft::of(&best);
        self.shrinker.lower(0..best.actions.len(), |length| {
            draft.without(length..best.actions.len()).play(bounds).unwrap_or_else(|| best.clone())
        });
    }

    /// Starts from a later position, the latest first.
    fn restart(&mut self) {
        let (best, bounds) = (self.shrinker.best().clone(), self.bounds);
        let draft = Draft::of(&best);
        // Every one of the last few positions, and ever fewer of the earlier ones.
        let kept = std::iter::successors(Some(0), |kept| Some(kept + 1 + kept / 8));
        let skips = kept
            .take_while(|&kept| kept < best.actions.len())
            .map(|kept| best.actions.len() - kept);
        let drafts = skips.flat_map(|skipped| {
            let later = draft.restarted(skipped, best.state_after(skipped).position);
            [later.conformed(bounds), later]
        });
        self.shrinker.attempt_any(drafts.filter_map(|draft| draft.play(bounds)));
    }

    fn drop_moves(&mut self) {
        let bounds = self.bounds;
        self.shrinker.by_chunks(Playthrough::operation_count, |best, chunk| {
            Draft::of(best).without(chunk).play(bounds).unwrap_or_else(|| best.clone())
        });
    }

    fn drop_cards(&mut self) {
        let bounds = self.bounds;
        let count = |best: &Playthrough| position::cards(&best.start).count();
        self.shrinker.by_chunks(count, |best, chunk| {
            let start = position::without_cards(&best.start, chunk);
            Draft::of(best).restarted(0, start).play(bounds).unwrap_or_else(|| best.clone())
        });
    }

    /// Goes once through the drafts that `edits` makes, and makes them anew after each gain.
    fn edit_each(&mut self, edits: impl Fn(&Draft) -> Vec<Draft>) {
        let (bounds, mut done) = (self.bounds, 0);
        loop {
            let best = self.shrinker.best().clone();
            let drafts = edits(&Draft::of(&best)).into_iter().skip(done);
            let candidates = drafts.map(|draft| draft.play(bounds).unwrap_or_else(|| best.clone()));
            let Some(index) = self.shrinker.attempt_any(candidates) else { return };
            done += index;
        }
    }

    /// Tries one other move in the place of the last few: a fault often shows sooner than the
    /// game happened to show it.
    fn explore(&mut self) {
        let (best, bounds) = (self.shrinker.best().clone(), self.bounds);
        let shorter = (0..best.actions.len().saturating_sub(1)).flat_map(|kept| {
            let game = best.reference_after(kept);
            let moves: Vec<_> = game.legal_moves().iter().collect();
            let best = &best;
            moves.into_iter().filter_map(move |mv| {
                let mut candidate = best.clone();
                candidate.actions.splice(kept.., [Action { mv, rolls: Vec::new() }]);
                Draft::of(&candidate).play(bounds)
            })
        });
        self.shrinker.attempt_any(shorter.take(EXPLORED));
    }
}
