//! Agents that follow a game from its start to its end, and remember it.

use stoker_engine::chance::{Replayed, Roll};
use stoker_engine::{Game, Narrate, Observe, Outcome, Player, Rng};

use super::Policy;
use crate::play::Forfeit;

/// An agent in one game. It has that game to itself, so it can keep what it hears.
///
/// [`EachGame`] makes a [`Policy`] of it.
pub trait Participant<G: Observe> {
    /// The game begins.
    fn start(&mut self, _start: &Start<G>) {}

    /// Either player has made a move.
    fn hear(&mut self, _news: &News<'_, G>) {}

    /// A move for its own player, whose view this is. An illegal one loses the game.
    ///
    /// # Errors
    ///
    /// It gives the game up, for a reason that the match reports.
    fn choose(&mut self, view: &G::View, rng: &mut Rng) -> Result<G::Move, Forfeit>;

    /// The game is over.
    fn finish(&mut self, _ending: &Ending<'_, G>) {}
}

/// A game that begins.
#[non_exhaustive]
pub struct Start<G: Observe> {
    /// The game's number in its match, from 0.
    pub game: u64,
    /// The participant's seat.
    pub player: Player,
    /// What it sees before the first move.
    pub view: G::View,
}

/// A move that was made. Its events are worked out only for a participant that asks.
pub struct News<'a, G: Observe> {
    /// With the hidden cards, which must not leave this type.
    pub(crate) before: &'a G,
    pub(crate) mv: G::Move,
    pub(crate) rolls: &'a [Roll],
    pub(crate) viewer: Player,
}

impl<G: Narrate> News<'_, G> {
    /// What the participant saw happen, oldest first.
    pub fn events(&self) -> Vec<G::Event> {
        self.before.witness(self.mv, &mut Replayed::new(self.rolls), self.viewer)
    }
}

/// A game that is over.
#[non_exhaustive]
pub struct Ending<'a, G: Observe> {
    /// The result. A game that was cut off for its length is an overflow.
    pub outcome: Outcome,
    /// Why the loser gave the game up, if it did. Only the loser is told.
    pub forfeit: Option<&'a Forfeit>,
    /// Whether either player forfeited.
    pub is_forfeited: bool,
    /// What the participant sees at the end.
    pub view: G::View,
}

/// A [`Policy`] that calls a function for a new [`Participant`] in each game.
#[derive(Clone, Copy, Debug)]
pub struct EachGame<F>(pub F);

impl<G: Observe, P: Participant<G> + 'static, F: Fn() -> P + Sync> Policy<G> for EachGame<F> {
    /// Outside a match, a participant that has heard nothing chooses.
    fn choose(&self, view: &G::View, rng: &mut Rng) -> Option<<G as Game>::Move> {
        self.0().choose(view, rng).ok()
    }

    fn participant(&self) -> Option<Box<dyn Participant<G> + '_>> {
        Some(Box::new(self.0()))
    }
}
