//! Random logs that dwell on close calls: exact kills, twins, the ends of a row, edge values.

use stoker_engine::basic::{Log, MAX_MINIONS, MAX_STAT, Op, State, Subtask};
use stoker_engine::{Game, Player, Rng};

use super::draft::{Draft, row_sizes};
use super::style::{Style, is_lethal, one_of};

/// A legal log of `length` operations in the subtask.
pub(crate) fn walk(subtask: Subtask, length: usize, rng: &mut Rng) -> Log {
    steered_walk(subtask, length, rng, |_, [op]| op)
}

/// Like [`walk`], but at each step `steer` picks one of `N` proposals.
pub(crate) fn steered_walk<const N: usize>(
    subtask: Subtask,
    length: usize,
    rng: &mut Rng,
    mut steer: impl FnMut(&State, [Op; N]) -> Op,
) -> Log {
    let mut style = Style::random(subtask, length, rng);
    let restyle = one_of(&[25, 100, u32::MAX], rng);
    let decided = subtask >= Subtask::NoDeaths && rng.one_in(2);
    let winner = decided.then(|| one_of(&Player::BOTH, rng));
    let mut draft = Draft::default();
    while draft.len() < length {
        let left = length - draft.len();
        if rng.one_in(restyle) {
            style = Style::random(subtask, length, rng);
        }
        let state = &draft.state;
        let op = (winner.and_then(|winner| toward_win(state, winner, left, rng)))
            .unwrap_or_else(|| steer(state, [(); N].map(|()| style.propose(state, rng))));
        if !draft.push(op) {
            break;
        }
    }
    draft.log
}

/// The operation that `winner` needs now, if the last of the `left` ones is to be lethal.
fn toward_win(state: &State, winner: Player, left: usize, rng: &mut Rng) -> Option<Op> {
    let (own, _) = row_sizes(state);
    match left {
        2 | 3 if state.mover() != winner => Some(Op::End),
        2 if usize::from(own) < MAX_MINIONS => {
            let hero = state.hero(winner.opponent()) as u32;
            let any = rng.between(hero, MAX_STAT.into());
            let attack = one_of(&[hero, hero, hero + 1, any, MAX_STAT.into()], rng);
            let (position, health) = (rng.between(1, u32::from(own) + 1), rng.between(1, 9));
            Some(Op::summon(position as u8, attack as u8, health as u8))
        }
        1 => {
            let blows = (1..=own).map(|attacker| Op::attack(attacker, 0));
            rng.choose(&blows.filter(|&op| is_lethal(state, op)).collect::<Vec<_>>()).copied()
        }
        _ => None,
    }
}
