//! Dice that tell whether a move has thrown them.

use stoker_engine::{Chance, Rng};

pub(crate) struct Watched<'a> {
    rng: &'a mut Rng,
    pub were_thrown: bool,
}

impl Watched<'_> {
    pub fn new(rng: &mut Rng) -> Watched<'_> {
        Watched { rng, were_thrown: false }
    }
}

impl Chance for Watched<'_> {
    #[inline]
    fn pick(&mut self, candidates: u32) -> u32 {
        self.were_thrown = true;
        self.rng.pick(candidates)
    }
}
