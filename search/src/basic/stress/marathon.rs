//! Logs that drive one count as high as their length allows.
//!
//! They overflow the pools and counters that random play never fills. For the same reason they are
//! close to the shortest logs that do so, which the shrinker uses.

use stoker_engine::basic::{Log, MAX_MINIONS, MAX_STAT, Minion, Op, State};
use stoker_engine::{Game, Player, Rng};

use super::draft::{Draft, pairings, row_sizes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Count {
    /// Turns, and then a summon that shows whose turn it is.
    Turns,
    /// The turns that a minion lives before it wins the game.
    Age,
    /// Summons by both players.
    Summons,
    /// Deaths on both sides.
    Deaths,
    /// The leader's summons, all in one turn.
    OwnSummons,
    /// The leader's deaths, all in one turn.
    OwnDeaths,
    /// The kills and the damage of one minion.
    Kills,
    /// The attacks of one minion, and the hits that one minion takes.
    Attacks,
    /// The times that one fight leaves both rows empty.
    Wipes,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Marathon {
    count: Count,
    leader: Player,
    /// Whether each side's first minion is kept out of the fight, so that it shows at the end
    /// whether its storage was reused.
    veterans: bool,
}

impl Marathon {
    pub fn all() -> impl Iterator<Item = Marathon> + Clone {
        use Count::*;
        let counts = [Turns, Summons, Attacks, OwnSummons, Deaths, OwnDeaths, Kills, Age, Wipes];
        [false, true].into_iter().flat_map(move |veterans| {
            Player::BOTH.into_iter().flat_map(move |leader| {
                counts.into_iter().map(move |count| Marathon { count, leader, veterans })
            })
        })
    }

    pub fn log(self, length: usize, rng: &mut Rng) -> Log {
        self.log_from(Draft::default(), length, rng)
    }

    /// Plays on from `draft`, to `length` operations in all.
    pub fn log_from(self, mut draft: Draft, length: usize, rng: &mut Rng) -> Log {
        for left in (1..=length.saturating_sub(draft.len())).rev() {
            if !draft.push(self.next(&draft.state, left, rng)) {
                draft.push(Op::End);
            }
        }
        draft.log
    }

    fn next(self, state: &State, left: usize, rng: &mut Rng) -> Op {
        const FULL: u8 = MAX_MINIONS as u8;
        let spared = u8::from(self.veterans);
        let (own, enemy) = row_sizes(state);
        let mut pick = |low: u8, high: u8| rng.between(low.into(), high.into()) as u8;
        let (strong, frail) = (pick(50, MAX_STAT), pick(1, 50));
        let position = pick(1 + spared.min(own), own + 1);
        let summon = |attack, health| Op::summon(position, attack, health);
        let attack = Op::attack(pick(1 + spared, own), pick(1 + spared, enemy));
        let (armed, has_target) = (own > spared, enemy > spared);
        let leads = state.mover() == self.leader;

        match self.count {
            _ if own < spared => summon(strong, strong),
            Count::Turns if left == 1 => summon(1, frail),
            Count::Age if leads && own == 0 => summon(strong, frail),
            // An `end` here would give the last operation to the other player.
            Count::Age if left == 2 && leads => Op::summon(own + 1, 1, frail),
            Count::Age if left == 1 => Op::attack(1, 0),
            Count::Turns | Count::Age => Op::End,

            Count::Wipes if !armed => summon(strong, frail),
            Count::Wipes if has_target => attack,
            Count::Wipes => Op::End,

            Count::Deaths if armed && has_target => exact_trade(state).unwrap_or(attack),
            Count::Summons | Count::Deaths if own == 0 && enemy == 0 && !leads => Op::End,
            Count::Summons | Count::Deaths if own < FULL => match unmatched_foe(state, spared) {
                Some(foe) => summon(foe.health.0, foe.attack.0),
                None => summon(pick(1, MAX_STAT), pick(1, MAX_STAT)),
            },
            Count::Summons | Count::Deaths if has_target => exact_trade(state).unwrap_or(attack),
            Count::Summons | Count::Deaths => Op::End,

            // In the rest, the other player only sets up targets.
            _ if !leads && own == FULL || leads && !has_target => Op::End,
            Count::OwnSummons | Count::OwnDeaths if !leads => summon(strong, MAX_STAT),
            Count::Kills | Count::Attacks if !leads => summon(0, MAX_STAT),
            Count::OwnSummons if own < FULL => summon(1, frail),
            Count::OwnDeaths if !armed => summon(1, frail),
            Count::Kills if !armed => summon(MAX_STAT, frail),
            Count::Attacks if !armed => summon(1, frail),
            Count::Kills => attack,
            // One target at a time, so that the shrinker can drop the others.
            Count::OwnSummons | Count::OwnDeaths | Count::Attacks => {
                Op::attack(pick(1 + spared, own), enemy)
            }
        }
    }
}

/// Whether a fight leaves both at exactly 0, so that one point of error in either would show.
fn is_match(ours: Minion, theirs: Minion) -> bool {
    (ours.attack.0, ours.health.0) == (theirs.health.0, theirs.attack.0)
}

fn exact_trade(state: &State) -> Option<Op> {
    pairings(state).find(|&(_, ours, theirs)| is_match(ours, theirs)).map(|(op, ..)| op)
}

fn unmatched_foe(state: &State, spared: u8) -> Option<Minion> {
    let foes = state.minions(state.mover().opponent()).skip(spared.into());
    let unmatched = |&foe: &Minion| !state.minions(state.mover()).any(|ours| is_match(ours, foe));
    foes.filter(unmatched).min_by_key(|foe| foe.health)
}
