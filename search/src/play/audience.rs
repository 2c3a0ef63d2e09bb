//! Tells a game's participants what happens in it.

use stoker_engine::chance::{Replayed, Roll};
use stoker_engine::{Observe, Outcome, Player};

use super::Forfeit;
use crate::agent::{Ending, News, Participant, Start};

/// The participants of one game, by seat.
pub(super) struct Audience<'a, G: Observe> {
    pub seats: [Option<Box<dyn Participant<G> + 'a>>; 2],
    /// The game on the agents' simulator, which follows the one on the table move by move.
    model: Option<G>,
}

impl<'a, G: Observe> Audience<'a, G> {
    pub fn gather(
        seats: [Option<Box<dyn Participant<G> + 'a>>; 2],
        game: u64,
        model: impl FnOnce() -> Option<G>,
    ) -> Self {
        let model = seats.iter().any(Option::is_some).then(model).flatten();
        let mut audience = Audience { seats, model };
        audience.tell(|participant, model, player| {
            participant.start(&Start { game, player, view: model.view(player) })
        });
        audience
    }

    #[inline]
    pub fn follow(&mut self, mv: G::Move, rolls: &[Roll]) {
        self.tell(|participant, before, viewer| {
            participant.hear(&News { before, mv, rolls, viewer })
        });
        if let Some(model) = &mut self.model {
            // Simulators that disagree are the fuzzer's business, and must not panic here.
            let _ = model.play(mv, &mut Replayed::new(rolls));
        }
    }

    pub fn dismiss(mut self, outcome: Outcome, forfeit: Option<&Forfeit>) {
        self.tell(|participant, model, player| {
            participant.finish(&Ending {
                outcome,
                // Its detail may quote a move, and with it a hidden card.
                forfeit: forfeit.filter(|_| outcome != Outcome::Win(player)),
                is_forfeited: forfeit.is_some(),
                view: model.view(player),
            })
        });
    }

    #[inline]
    fn tell(&mut self, tell: impl Fn(&mut dyn Participant<G>, &G, Player)) {
        let Some(model) = &self.model else { return };
        for (seat, player) in self.seats.iter_mut().zip(Player::BOTH) {
            if let Some(participant) = seat {
                tell(participant.as_mut(), model, player);
            }
        }
    }
}
