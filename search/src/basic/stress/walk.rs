//! Random logs that dwell on close calls: exact kills, twins, the ends of a row, edge values.

use stoker_engine::basic::{Log, MAX_MINIONS, MAX_STAT, Op, State, Subtask};
use stoker_engine::{Game, Player, Rng};

use super::draft::{Draft, row_sizes};
use super::style::{Style, one_of};

/// A legal log of `length` operations in the subtask.
pub(crate) fn walk(subtask: Subtask, length: usize, rng: &mut Rng) -> Log {
    steered_walk(Draft::default(), subtask, length, rng, |_, [op]| op)
}

/// Like [`walk`], but it goes on from `draft`, and at each step `steer` picks one of `N` proposals.
pub(crate) fn steered_walk<const N: usize>(
    mut draft: Draft,
    subtask: Subtask,
    length: usize,
    rng: &mut Rng,
    mut steer: impl FnMut(&State, [Op; N]) -> Op,
) -> Log {
    let mut style = Style::random(subtask, length, rng);
    let restyle = one_of(&[25, 100, u32::MAX], rng);
    let finale = (subtask >= Subtask::NoDeaths && rng.one_in(2)).then(|| Finale::random(rng));
    while draft.len() < length && draft.state.outcome().is_none() {
        let left = length - draft.len();
        if rng.one_in(restyle) {
            style = Style::random(subtask, length, rng);
        }
        let state = &draft.state;
        let op = (finale.and_then(|finale| finale.next(state, left, rng)))
            .unwrap_or_else(|| steer(state, [(); N].map(|()| style.propose(state, rng))));
        if !draft.push(op) {
            break;
        }
    }
    draft.log
}

/// How a log ends: with a blow at a hero, lethal or one point short of it.
#[derive(Clone, Copy)]
struct Finale {
    striker: Player,
    /// The damage beyond the hero's health, as far as a minion can deal it.
    excess: i32,
}

impl Finale {
    fn random(rng: &mut Rng) -> Finale {
        let any = rng.below(MAX_STAT.into()) as i32;
        let excess = one_of(&[-1, 0, 0, 1, any, MAX_STAT.into()], rng);
        Finale { striker: one_of(&Player::BOTH, rng), excess }
    }

    /// The operation that it needs when so many are `left`, if any.
    fn next(self, state: &State, left: usize, rng: &mut Rng) -> Option<Op> {
        if left > 3 {
            return None;
        }
        let (own, _) = row_sizes(state);
        let blow = (state.hero(self.striker.opponent()) + self.excess).min(MAX_STAT.into());
        match left {
            _ if blow == 0 => None,
            2 | 3 if state.mover() != self.striker => Some(Op::End),
            2 if usize::from(own) < MAX_MINIONS => {
                let (position, health) = (rng.between(1, u32::from(own) + 1), rng.between(1, 9));
                Some(Op::summon(position as u8, blow as u8, health as u8))
            }
            1 => {
                let armed =
                    (1..).zip(state.minions(state.mover())).filter(|(_, it)| it.attack.0 > 0);
                let nearest = armed.min_by_key(|(_, it)| blow.abs_diff(it.attack.0.into()));
                nearest.map(|(attacker, _)| Op::attack(attacker, 0))
            }
            _ => None,
        }
    }
}
