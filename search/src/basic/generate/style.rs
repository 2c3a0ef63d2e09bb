//! One log's habits: how often it makes each kind of operation, and with what numbers.

use std::ops::RangeInclusive;

use stoker_engine::basic::{MAX_MINIONS, Op, Position, State, Subtask};
use stoker_engine::{Game, Rng};

use super::{Profile, Spec};

#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Whether the log tries to end in a win.
    pub decides: bool,
    summon_weight: u32,
    trade_weight: u32,
    end_weight: u32,
    /// Hits on a hero are proposed about this often over the rest of the log. Heroes never heal,
    /// so at a fixed rate a long log would spend their health at its very start.
    hero_hits: u32,
    /// Summons come before all else while either board has room.
    refills: bool,
    appends: bool,
    /// In how many of 8 draws a number is a boundary value.
    edges: u32,
    attack: Span,
    health: Span,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    low: u8,
    high: u8,
}

impl Span {
    fn new(range: RangeInclusive<u8>) -> Span {
        Span { low: *range.start(), high: *range.end() }
    }

    /// The lowest values, up to one of `widths` above the low end.
    fn bottom(self, widths: &[u8], rng: &mut Rng) -> Span {
        Span { high: self.high.min(self.low + pick(widths, rng)), ..self }
    }

    fn top_half(self) -> Span {
        Span { low: self.low.midpoint(self.high + 1), ..self }
    }

    fn uniform(self, rng: &mut Rng) -> u8 {
        rng.between(self.low.into(), self.high.into()) as u8
    }

    /// An end of the span, a change in the number of digits, or a neighbour of a number in play.
    fn edge(self, in_play: u8, rng: &mut Rng) -> u8 {
        let Span { low, high } = self;
        let near = [in_play.saturating_sub(1), in_play, in_play, in_play + 1];
        let fixed = [low, low, low + 1, high.saturating_sub(1), high, high, 9, 10];
        let edges: &[u8] = if rng.one_in(2) { &near } else { &fixed };
        pick(edges, rng).clamp(low, high)
    }
}

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

impl Style {
    pub fn draw(spec: &Spec, rng: &mut Rng) -> Style {
        const WIDTHS: [u8; 6] = [2, 4, 9, 29, 100, 100];
        let (attack, health) = (Span::new(spec.ranges.attack()), Span::new(spec.ranges.health()));
        let has_attacks = spec.subtask >= Subtask::NoDeaths;
        let mut style = Style {
            decides: has_attacks && !rng.one_in(3),
            summon_weight: rng.between(2, 12),
            trade_weight: rng.between(2, 12),
            end_weight: rng.between(1, 4),
            hero_hits: pick(&[2, 8, 24, 64], rng),
            refills: false,
            appends: spec.subtask == Subtask::AppendOnly,
            edges: pick(&[0, 0, 1, 3], rng),
            attack: attack.bottom(&WIDTHS, rng),
            health: health.bottom(&WIDTHS, rng),
        };
        match spec.profile {
            Profile::FullBoards => style.refills = true,
            Profile::Deaths => {
                style =
                    Style { summon_weight: 8, trade_weight: 12, end_weight: 3, edges: 0, ..style };
                style.attack = attack.top_half();
                style.health = health.bottom(&[style.attack.low / 2, style.attack.low], rng);
            }
            Profile::Boundary => style = Style { edges: 8, attack, health, ..style },
            Profile::Mixed | Profile::Lethal | Profile::Uniform => {}
        }
        if !has_attacks {
            (style.trade_weight, style.hero_hits) = (0, 0);
            // Only 14 summons fit, and they should not always be the first operations.
            style.end_weight *= pick(&[1, 1, spec.ops.clamp(16, 1 << 20) as u32 / 16], rng);
        } else if spec.subtask == Subtask::NoDeaths && spec.profile != Profile::Boundary {
            style.attack = attack.bottom(&[2, 4, 9, 29], rng);
            style.health = pick(&[health, health.top_half()], rng);
        }
        style
    }

    /// A legal operation, or `None` if the kind that was drawn has none.
    #[inline]
    pub fn propose(&self, state: &State, remaining: u64, rng: &mut Rng) -> Option<Op> {
        let moves = state.legal_moves();
        let enemies = state.minions(state.mover().opponent()).len();
        if self.refills && moves.positions() > 0 {
            return Some(self.summon(state, None, rng));
        }
        if self.refills && enemies < MAX_MINIONS {
            return Some(Op::End);
        }

        let attackers = (moves.attacks() as u32) / (enemies as u32 + 1);
        let attack = |defender: u32, rng: &mut Rng| {
            moves.attack((rng.below(attackers) * (enemies as u32 + 1) + defender) as usize)
        };
        let horizon = remaining.clamp(4 * u64::from(self.hero_hits), u32::MAX.into()) as u32;
        if rng.below(horizon) < self.hero_hits {
            return attack(0, rng);
        }
        let summons = if moves.positions() > 0 { self.summon_weight } else { 0 };
        let trades = if attackers > 0 && enemies > 0 { self.trade_weight } else { 0 };
        match rng.below(summons + trades + self.end_weight) {
            roll if roll < summons => Some(self.summon(state, None, rng)),
            roll if roll < summons + trades => attack(rng.between(1, enemies as u32), rng),
            _ => Some(Op::End),
        }
    }

    /// A summon, with this attack if one is given. The board must have room.
    #[inline]
    pub fn summon(&self, state: &State, attack: Option<u8>, rng: &mut Rng) -> Op {
        let last = state.minions(state.mover()).len() as u8 + 1;
        let mut position = rng.between(1, last.into()) as u8;
        let mut stats = (self.attack.uniform(rng), self.health.uniform(rng));
        if rng.below(8) < self.edges {
            let enemy = state.mover().opponent();
            let rival = Position(rng.below(state.minions(enemy).len() as u32 + 1) as u8);
            let (its_attack, its_health) = match state.minion(enemy, rival) {
                Some(minion) => (minion.attack.0, minion.health.0),
                None => (0, state.hero(enemy) as u8),
            };
            position = pick(&[1, position, last], rng);
            stats = (self.attack.edge(its_health, rng), self.health.edge(its_attack, rng));
        }
        Op::summon(if self.appends { last } else { position }, attack.unwrap_or(stats.0), stats.1)
    }
}
