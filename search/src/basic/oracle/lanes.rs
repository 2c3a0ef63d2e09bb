//! Every vector instruction set against the scalar engine.

use stoker_engine::basic::lanes::{Lanes, Rollouts, Totals};
use stoker_engine::basic::{Log, MAX_STAT, Ranges, Snapshot, State};
use stoker_engine::chance::NoChance;
use stoker_engine::{Game, MoveSet, Outcome, Rng};

use super::{Finding, split};

/// Reads `data` as a batch of rollouts, and compares each game's last state and the totals.
///
/// # Errors
///
/// They differ. The log is the scalar engine's game.
pub fn lanes(data: &[u8]) -> Result<(), Finding> {
    let ([attack, attacks, health, healths, games, length], rest) = split(data);
    let (seed, rest) = split(rest);
    let range = |low: u8, extra: u8| low..=low + extra % (MAX_STAT + 1 - low);
    let ranges = Ranges::new(range(attack % 101, attacks), range(health % 100 + 1, healths));
    let job = Rollouts {
        ranges: ranges.unwrap_or_default(),
        seed: u64::from_le_bytes(seed),
        first: u64::from_le_bytes(split(rest).0),
        games: u32::from(games % 64),
        max_ops: u32::from(length) * 2,
    };

    let mut totals = Totals::default();
    let numbers = (0..job.games).map(|offset| job.first.wrapping_add(offset.into()));
    let scalar: Vec<_> = numbers.map(|number| play_scalar(&job, number, &mut totals)).collect();
    for lanes in Lanes::available() {
        let (lane_totals, ends) = lanes.play_and_keep(&job);
        let found = |what: String, log: Log| {
            Err(Finding {
                reason: format!("{} lanes differ on {job:?}\n{what}", lanes.name()),
                log,
            })
        };
        if let Some(((log, _), end)) = scalar.iter().zip(&ends).find(|((_, a), b)| a != *b) {
            return found(format!("they end this game at\n{end}"), log.clone());
        }
        let lane_totals = [lane_totals, lanes.play(&job)];
        if lane_totals != [totals; 2] || ends.len() != scalar.len() {
            return found(format!("{lane_totals:?} should both be {totals:?}"), Log::default());
        }
    }
    Ok(())
}

fn play_scalar(job: &Rollouts, number: u64, totals: &mut Totals) -> (Log, Snapshot) {
    let (mut state, mut rng) = (State::new(job.ranges), Rng::new(job.seed, number));
    let mut log = Log::default();
    totals.turns += 1;
    for _ in 0..job.max_ops {
        let (mover, moves) = (state.mover(), state.legal_moves());
        let Some(op) = moves.random(&mut rng) else { break };
        state.play_unchecked(op, &mut NoChance);
        log.ops.push(op);
        totals.ops += 1;
        totals.turns += u64::from(state.mover() != mover);
        totals.legal_moves += moves.len() as u64;
    }
    if let Some(Outcome::Win(winner)) = state.outcome() {
        totals.wins[(number % 2) as usize][winner] += 1;
    }
    (log, state.snapshot())
}
