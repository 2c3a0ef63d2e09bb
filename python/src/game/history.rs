//! What each player has seen of a game. It is worked out when asked for, since learners seldom ask
//! and it takes longer than the moves.

use std::sync::{Mutex, MutexGuard, PoisonError};

use stoker_engine::Player;
use stoker_engine::chance::{Replayed, Roll};

use stoker_search::classic::belief::Beliefs;

use super::rule_set::RuleSet;

/// A game's moves with their rolls. Each call must get at least those of the one before.
type Moves<G> = [(<G as stoker_engine::Game>::Move, Vec<Roll>)];

pub struct History<G: RuleSet>(Mutex<Witnessed<G>>);

/// A game after its first moves.
#[derive(Clone)]
struct Witnessed<G: RuleSet> {
    moves: usize,
    state: G,
    memories: [G::Memory; 2],
    beliefs: [Beliefs; 2],
    /// Of the last of them.
    events: [Vec<G::Event>; 2],
}

impl<G: RuleSet> History<G> {
    pub fn new(start: G) -> Self {
        let (memories, events) = Default::default();
        let beliefs = Player::BOTH.map(|player| G::first_beliefs(&start.view(player)));
        History(Mutex::new(Witnessed { moves: 0, state: start, memories, beliefs, events }))
    }

    pub fn copy_after(&self, moves: &Moves<G>) -> Self {
        History(Mutex::new(self.after(moves).clone()))
    }

    /// What a player remembers, and saw of the last move. These are copies, so that no lock is held
    /// while Python code may run.
    pub fn seen_after(&self, moves: &Moves<G>, player: Player) -> (G::Memory, Vec<G::Event>) {
        let witnessed = self.after(moves);
        (witnessed.memories[player].clone(), witnessed.events[player].clone())
    }

    pub fn beliefs_after(&self, moves: &Moves<G>, player: Player) -> Beliefs {
        self.after(moves).beliefs[player].clone()
    }

    fn after(&self, moves: &Moves<G>) -> MutexGuard<'_, Witnessed<G>> {
        let mut guard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Witnessed { moves: count, state, memories, beliefs, events } = &mut *guard;
        for (mv, rolls) in &moves[*count..] {
            for player in Player::BOTH {
                events[player] = state.witness(*mv, &mut Replayed::new(rolls), player);
                let attempt = (state.mover() == player).then(|| (state.view(player), *mv));
                G::infer(&mut beliefs[player], attempt, &events[player]);
                G::remember(&mut memories[player], &mut events[player], 0);
            }
            state.play_unchecked(*mv, &mut Replayed::new(rolls));
            *count += 1;
        }
        guard
    }
}
