//! Feeds a range of games through the lanes.

use fearless_simd::Simd;

use super::games::Games;
use super::wide::Wide;
use super::{Rollouts, Totals};
use crate::basic::Snapshot;

/// Steps between looks for finished games. Seeding costs about a step, and is done for all lanes at
/// once; in exchange, a lane waits for up to this long.
const STEPS_PER_ROUND: usize = 6;

/// Lane `i` plays games `i`, `i + LANES`, and so on. `on_end` gets each one's number and last state.
#[inline(always)]
pub(super) fn play<S: Simd>(
    simd: S,
    job: &Rollouts,
    mut on_end: Option<&mut dyn FnMut(u64, Snapshot)>,
) -> Totals {
    let lanes = Wide::<S>::LANES;
    let mut number = Wide::lane_numbers(simd);
    let (count, max_ops) = (number.all(job.games.into()), number.all(job.max_ops.into()));
    let mut games = Games::idle(number);
    let mut starting = number.below(count);
    let [mut wins, mut second_wins, mut ops, mut turns] = [number.all(0); 4];

    while number.below(count).any() {
        games.start(starting, job.seed, number + job.first, max_ops);
        for _ in 0..STEPS_PER_ROUND {
            games.step(job.ranges);
        }
        let ended = number.below(count) & !games.running();
        let won = ended & !games.undecided();
        wins = won.select(wins + 1, wins);
        second_wins = second_wins + won.keep(games.turns_ended & 1);
        ops = ops + ended.keep(max_ops - games.ops_left);
        turns = turns + ended.keep(games.turns_ended + 1);
        if let Some(on_end) = &mut on_end {
            for lane in 0..lanes {
                if ended.keep(number.all(1)).lane(lane) == 1 {
                    on_end(number.lane(lane), games.snapshot(lane));
                }
            }
        }
        number = ended.select(number + lanes as u64, number);
        starting = ended & number.below(count);
    }

    let mut totals = Totals::default();
    for lane in 0..lanes {
        // There is an even number of lanes, so all the games of one have the same parity.
        let by_seat = &mut totals.wins[(job.first as usize ^ lane) % 2];
        by_seat[0] += wins.lane(lane) - second_wins.lane(lane);
        by_seat[1] += second_wins.lane(lane);
        totals.ops += ops.lane(lane);
        totals.turns += turns.lane(lane);
        totals.legal_moves += games.legal_moves.lane(lane);
    }
    totals
}
