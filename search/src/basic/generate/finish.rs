//! Steers a log to a win on exactly its last operation.

use stoker_engine::basic::{MAX_MINIONS, Op, State};
use stoker_engine::{Game, Outcome, Player, Rng};

use super::Impossible;
use super::style::Style;

/// No win takes longer: an `end`, two summons and 30 hits, with some room for variety.
pub(super) const HORIZON: u64 = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Finish {
    winner: Player,
    /// The loser ends at exactly 0.
    exact: bool,
}

/// A way to win that uses up all the operations left.
#[derive(Clone, Copy)]
struct Plan {
    /// The attack of the next hit.
    attack: u8,
    /// An attack that the plan needs and no minion has yet.
    missing: Option<u8>,
    /// Operations to pass first: two `end`s at a time, and a summon for an odd one.
    slack: u64,
}

impl Finish {
    /// A win that is within reach, if any is.
    pub fn draw(state: &State, remaining: u64, rng: &mut Rng) -> Option<Finish> {
        let exact = rng.one_in(3);
        Finish::for_either(state, remaining, exact, rng)
            .or_else(|| Finish::for_either(state, remaining, !exact, rng))
    }

    pub fn exact(start: &State, ops: u64, rng: &mut Rng) -> Result<Finish, Impossible> {
        Finish::for_either(start, ops, true, rng).ok_or_else(|| {
            let quickest = Finish { winner: Player::First, exact: true };
            let least = (0..HORIZON).find(|&ops| quickest.is_within_reach(start, ops));
            least.map_or(Impossible::NoExactSum, Impossible::TooShort)
        })
    }

    fn for_either(state: &State, remaining: u64, exact: bool, rng: &mut Rng) -> Option<Finish> {
        let mut winners = Player::BOTH;
        rng.shuffle(&mut winners);
        let finishes = winners.map(|winner| Finish { winner, exact });
        finishes.into_iter().find(|finish| finish.is_within_reach(state, remaining))
    }

    pub fn is_within_reach(self, state: &State, remaining: u64) -> bool {
        let Some(outcome) = state.outcome() else { return self.plan(state, remaining).is_some() };
        let overkill = state.hero(self.winner.opponent()) < 0;
        remaining == 0 && outcome == Outcome::Win(self.winner) && !(self.exact && overkill)
    }

    /// An operation after which the win is still within reach, if it is now.
    pub fn step(self, state: &State, remaining: u64, style: &Style, rng: &mut Rng) -> Option<Op> {
        let plan = self.plan(state, remaining)?;
        if state.mover() != self.winner || plan.slack >= 2 {
            Some(Op::End)
        } else if plan.slack == 1 || plan.missing.is_some() {
            Some(style.summon(state, plan.missing, rng))
        } else {
            let index = state.minions(self.winner).position(|m| m.attack.0 == plan.attack)?;
            Some(Op::attack(index as u8 + 1, 0))
        }
    }

    fn plan(self, state: &State, remaining: u64) -> Option<Plan> {
        let health = state.hero(self.winner.opponent()) as u8;
        let allowed = state.ranges().attack();
        let room = MAX_MINIONS - state.minions(self.winner).len();
        let attacks = || state.minions(self.winner).map(|minion| minion.attack.0);
        let on_board = attacks().fold(0u128, |set, attack| set | 1 << attack);

        // `hits` hits, each with attack `high` or `low`.
        let fit = |hits: u8, high: u8, low: u8| {
            let needed = [Some(high), (low != high).then_some(low)];
            let mut missing = needed.into_iter().flatten().filter(|&a| on_board >> a & 1 == 0);
            let summons = missing.clone().count();
            let cost = u64::from(state.mover() != self.winner) + summons as u64 + u64::from(hits);
            let slack = remaining.checked_sub(cost)?;
            let fits = summons + (slack % 2) as usize <= room;
            fits.then(|| Plan { attack: high, missing: missing.next(), slack })
        };
        if self.exact {
            (health.div_ceil((*allowed.end()).max(1))..=health)
                .map(|hits| (hits, health.div_ceil(hits), health / hits))
                .filter(|(_, high, low)| allowed.contains(high) && allowed.contains(low))
                .find_map(|(hits, high, low)| fit(hits, high, low))
        } else {
            let mut usable = attacks().chain([*allowed.end()]).filter(|&attack| attack > 0);
            usable.find_map(|attack| fit(health.div_ceil(attack), attack, attack))
        }
    }
}
