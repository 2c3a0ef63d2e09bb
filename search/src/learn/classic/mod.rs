//! Action ids and observations under the `classic` rules.

mod actions;
mod cards;
mod fields;
mod observation;

use fearless_simd::{Level, dispatch};
use stoker_engine::Player;
use stoker_engine::classic::{CardId, Move, State};

use super::private::{Footprint, Redraw};
use super::{ActionId, Encode, Encoding, Section};
use cards::Catalogue;

/// The `classic` rules as arrays. All formats have the same ids and the same layout.
#[derive(Clone, Copy, Debug)]
pub struct ClassicEncoding(&'static Catalogue);

impl Encode for State {
    type Encoding = ClassicEncoding;

    fn encoding(&self) -> ClassicEncoding {
        ClassicEncoding(Catalogue::of(self.format()))
    }
}

impl ClassicEncoding {
    /// The format's cards by their numbers in observations, from number 1 on.
    ///
    /// Those of `classic` come first, then those that each later format adds, and then those from
    /// packs, each group in the order of the slugs. So adding cards renumbers no built-in one.
    pub fn cards(&self) -> &'static [CardId] {
        self.0.cards()
    }
}

impl Encoding for ClassicEncoding {
    type Game = State;

    #[inline]
    fn action_count(&self) -> usize {
        actions::COUNT
    }

    #[inline]
    fn observation_len(&self) -> usize {
        observation::LEN
    }

    fn sections(&self) -> Vec<Section> {
        observation::sections()
    }

    #[inline]
    fn action_of(&self, mv: Move) -> Option<ActionId> {
        actions::action_of(mv)
    }

    #[inline]
    fn move_of(&self, action: ActionId) -> Option<Move> {
        actions::move_of(action)
    }
}

/// The writers are compiled for each instruction set, as the engine's rollouts are.
impl Redraw<State> for ClassicEncoding {
    fn redraw_mask(&self, game: &State, mask: &mut [bool], old: Footprint) -> Footprint {
        let mask = mask.try_into().expect("a mask has the wrong length");
        dispatch!(Level::new(), _simd => actions::redraw_mask(game, mask, old))
    }

    fn redraw_observation(
        &self,
        game: &State,
        viewer: Player,
        observation: &mut [f32],
        old: Footprint,
    ) -> Footprint {
        let glance = game.glance(viewer);
        dispatch!(Level::new(), _simd => observation::redraw(glance, self.0, observation, old))
    }

    #[inline]
    fn prefetch_fixed(&self, observation: &[f32], mask: &[bool]) {
        actions::prefetch_usual(mask);
        observation::prefetch_head(observation);
    }

    #[inline]
    fn prefetch_rows(&self, game: &State, viewer: Player, observation: &[f32], old: Footprint) {
        observation::prefetch_rows(game.glance(viewer), observation, old);
    }
}
