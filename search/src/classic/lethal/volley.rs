//! Guesses what the hand could still do to the enemy hero.
//!
//! A discount, Spell Damage or a source of spells changes nothing until the spells are cast. This
//! lets a search see their worth at once.

use stoker_engine::Game;
use stoker_engine::chance::NoChance;
use stoker_engine::classic::{HandSlot, Move, Place, State, Target};

/// Some hands can cast spells without end.
const MAX_CASTS: usize = 12;

/// What casting one card after another at the enemy hero would come to.
#[derive(Clone, Copy, Default)]
pub(super) struct Volley {
    pub damage: i32,
    pub mana: i32,
    /// How many fewer cards the hand would hold.
    pub cards: i32,
}

impl Volley {
    /// Each time, it casts the card that does the most for its mana.
    pub fn of(state: &State) -> Volley {
        let (mut state, mut total) = (*state, Volley::default());
        for _ in 0..MAX_CASTS {
            let Some((after, cast)) = best_cast(&state) else { break };
            total = Volley {
                damage: total.damage + cast.damage,
                mana: total.mana + cast.mana,
                cards: total.cards + cast.cards,
            };
            state = after;
        }
        total
    }

    /// A cast without damage may be one that a secret stopped, or that prepares the next.
    fn thrift(&self) -> i32 {
        (1 + 16 * self.damage) * 16 / (1 + 2 * self.mana.max(0))
    }
}

fn best_cast(state: &State) -> Option<(State, Volley)> {
    let (player, enemy) = (state.mover(), state.mover().opponent());
    let life = |state: &State| state.hero(enemy).health + state.armor(enemy);
    let mut best: Option<(State, Volley)> = None;
    for slot in (0..state.hand(player).len() as u8).map(HandSlot) {
        let target = Some(Target::Enemy(Place::HERO));
        let mv = Move::Play { slot, choice: None, at: None, target };
        if state.check(mv).is_err() {
            continue;
        }
        let mut after = *state;
        after.play_unchecked(mv, &mut NoChance);
        let cast = Volley {
            damage: life(state) - life(&after),
            mana: i32::from(state.mana(player)) - i32::from(after.mana(player)),
            cards: state.hand(player).len() as i32 - after.hand(player).len() as i32,
        };
        if cast.damage >= 0 && best.as_ref().is_none_or(|(_, best)| cast.thrift() > best.thrift()) {
            best = Some((after, cast));
        }
    }
    best
}
