//! The fast engine's other methods, on a game whose snapshots the reference has vouched for.

mod accessors;
mod knowledge;
mod readers;
mod story;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use stoker_engine::classic::{Format, Opening, Overflow, Phase, Position, Snapshot, State};
use stoker_engine::{Game, MoveSet, Narrate, Outcome, Player, Rng};

use super::referee::{Discrepancy, guard};
use super::{Counterexample, Coverage};
use crate::classic::generate::{Action, Playthrough};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Tracing,
    Everything,
}

/// Plays a game again on which the simulators agreed, and notes what it exercises.
pub(super) fn audit(record: &Playthrough, depth: Depth) -> Result<Coverage, Box<Counterexample>> {
    let format = &record.start.format;
    let mut coverage = Coverage::new(format);
    let Ok(mut state) = State::within(format, &record.start) else { return Ok(coverage) };
    let found = |moves: usize, fault: Discrepancy| {
        let mut record = record.clone();
        record.actions.truncate(moves);
        Box::new(Counterexample { record, fault })
    };
    guard(|| dealing(&record.start, &mut state)).map_err(|fault| found(0, fault))?;
    let mut turn_start = state;
    for (index, action) in record.actions.iter().enumerate() {
        if state.turn() != turn_start.turn() || turn_start.phase() == Phase::Mulligan {
            turn_start = state;
        }
        let before = state;
        let check = || {
            step(&mut state, action, depth, &mut coverage)?;
            let is_won = state.outcome() == Some(Outcome::Win(before.mover()));
            let is_foreseen = || turn_start.may_win_this_turn() && before.may_win_this_turn();
            require(!is_won || is_foreseen(), "`may_win_this_turn` has ruled out this win")
        };
        guard(check).map_err(|fault| found(index + 1, fault))?;
    }
    Ok(coverage)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), Discrepancy> {
    holds.then_some(()).ok_or(Discrepancy::Audit(otherwise))
}

/// If the game starts with a deal, the audit goes on from the state that its opening gives.
fn dealing(start: &Position, state: &mut State<&Format>) -> Result<(), Discrepancy> {
    let decks = start.sides.each_ref().map(|side| {
        let cards = side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied());
        cards.collect::<Vec<_>>().try_into()
    });
    let [Ok(first), Ok(second)] = decks else { return Ok(()) };
    let classes = start.sides.each_ref().map(|side| side.class);
    let opening = Opening { classes, decks: [first, second] };
    // Dealing in another format would keep that format for the life of the process.
    if Position::from(&opening) == *start {
        let dealt = State::from(&opening);
        require(dealt.snapshot() == state.snapshot(), "an opening is dealt differently")?;
        *state = dealt;
    }
    Ok(())
}

fn step(
    state: &mut State<&Format>,
    action: &Action,
    depth: Depth,
    coverage: &mut Coverage,
) -> Result<(), Discrepancy> {
    let (before, mut traced) = (*state, *state);
    state.play_unchecked(action.mv, &mut action.chance());
    let after = meaning(state);

    let story = traced.play_traced(action.mv, &mut action.chance());
    let story = story.map_err(|_| Discrepancy::Audit("`play_traced` refuses the last move"))?;
    require(meaning(&traced) == after, "tracing the last move changes what it does")?;
    require(state.overflow().is_some() == after.is_none(), "`overflow` belies the result")?;
    if let Some(Overflow::Triggers(cycle)) = state.overflow() {
        story::check_cycle(&story, cycle)?;
    }
    // After an overflow the simulators were not compared, so nothing was tested.
    if after.is_some() {
        coverage.note(&before, &story);
    }
    if depth == Depth::Tracing {
        return Ok(());
    }

    // Seeded by the state, so that a fault stays while the moves that lead to it are shrunk.
    let rng = &mut Rng::new(seed(state), 0);
    let earlier = before.snapshot();
    let mut rebuilt = rebuild(&before, &earlier)?;
    rebuilt.play_unchecked(action.mv, &mut action.chance());
    // If a rebuilt state agrees one move later every time, it agrees for ever.
    require(meaning(&rebuilt) == after, "a rebuilt state plays the last move differently")?;
    random_play(state, rng)?;

    let Some(after) = after else { return Ok(()) };
    accessors::check(state, &after)?;
    readers::check(state, &after, rng)?;
    let viewer = Player::BOTH[rng.below(2) as usize];
    let seen = before.witness(action.mv, &mut action.chance(), viewer);
    require(seen == story.seen_by(viewer, state.format()), "`witness` belies the story")?;
    story::check(&earlier, action.mv, &story, &after)?;
    if after.outcome.is_none() {
        knowledge::check(state, &after, rng)?;
    }
    Ok(())
}

/// Unlike a fingerprint, it is the same in every process, whatever ids a pack's cards get there.
fn seed(state: &State<&Format>) -> u64 {
    let mut hasher = FxHasher::default();
    for player in Player::BOTH {
        (state.turn(), state.mana(player), state.deck_len(player)).hash(&mut hasher);
        state.hand(player).for_each(|card| card.slug().hash(&mut hasher));
        for it in state.minions(player).chain([state.hero(player)]) {
            (it.card.slug(), it.attack, it.health, it.keywords).hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// The state that its own snapshot describes, which must be the same in every way.
fn rebuild<'f>(
    state: &State<&'f Format>,
    snapshot: &Snapshot,
) -> Result<State<&'f Format>, Discrepancy> {
    let rebuilt = State::within(state.format(), &snapshot.position);
    let rebuilt = rebuilt.map_err(|_| Discrepancy::Audit("a state's own snapshot is refused"))?;
    require(rebuilt.snapshot() == *snapshot, "a rebuilt state has another snapshot")?;
    let same_print = rebuilt.fingerprint() == state.fingerprint();
    require(same_print, "a rebuilt state has another fingerprint")?;
    let same_moves = rebuilt.legal_moves().iter().eq(state.legal_moves().iter());
    require(same_moves, "a rebuilt state has other moves")?;
    Ok(rebuilt)
}

/// Half the time it makes two moves at once, to show anything that the first leaves behind.
fn random_play(state: &State<&Format>, rng: &mut Rng) -> Result<(), Discrepancy> {
    let (mut at_once, mut in_steps) = (*state, *state);
    let (mut chance, limit) = (Rng::new(rng.next_u64(), 0), rng.between(1, 2));
    let (own_rng, own_chance) = (&mut rng.clone(), &mut chance.clone());
    let counted = if limit == 1 {
        let legal_moves = at_once.play_random(own_rng, own_chance);
        (u32::from(legal_moves > 0), legal_moves as u64)
    } else {
        let rollout = at_once.roll_out(own_rng, own_chance, limit);
        (rollout.actions, rollout.legal_moves)
    };
    let mut expected = (0, 0);
    for _ in 0..limit {
        let moves = in_steps.legal_moves();
        let Some(mv) = moves.random(rng) else { break };
        expected = (expected.0 + 1, expected.1 + moves.len() as u64);
        in_steps.play_unchecked(mv, &mut chance);
    }
    let same = counted == expected && meaning(&at_once) == meaning(&in_steps);
    require(same, "`play_random` or `roll_out` differs from `random` and `play`")
}

/// The snapshot, unless the game has overflowed.
fn meaning(state: &State<&Format>) -> Option<Snapshot> {
    (state.outcome() != Some(Outcome::Overflow)).then(|| state.snapshot())
}
