//! Nested rollout policy adaptation: plays turns at random, and leans ever more towards the moves
//! of the best so far. It judges whole turns, so it finds moves that pay only at the very end.

use arrayvec::ArrayVec;
use stoker_engine::classic::{
    CardId, Character, Choice, Format, Move, Place, State, Target, limits,
};
use stoker_engine::{Game, Player, Rng};

use super::adversary::Adversary;
use super::beam::MAX_MOVES;
use super::effort::Effort;
use super::intent::aim;
use super::merge::places_matter;
use super::outlook::progress;

/// Features that collide share a weight, which only costs some precision.
const FEATURES: usize = 1 << 13;
/// Weighing a position's moves costs about as much as playing this many.
const WORK_PER_STEP: u64 = 3;
const WEIGHTS: std::ops::RangeInclusive<f32> = 1e-6..=1e6;

/// A factor for each feature. Only `+`, `*` and `/` touch them, so all processors agree.
type Policy = Vec<f32>;

/// A move as the policy sees it.
#[derive(Clone, Copy)]
struct Offer {
    features: [u16; 3],
    prior: f32,
}

#[derive(Clone, Default)]
struct Turn {
    score: i32,
    moves: Vec<Move>,
    /// The options of all steps, and for each step where its own start and which was taken.
    options: Vec<Offer>,
    steps: Vec<(std::ops::Range<usize>, usize)>,
}

pub(super) struct Learner<'a> {
    adversary: &'a Adversary,
    root: &'a State,
    places_matter: bool,
    rng: Rng,
    pub work: u64,
}

impl<'a> Learner<'a> {
    pub fn new(adversary: &'a Adversary, root: &'a State, rng: Rng) -> Self {
        let places_matter = places_matter(&root.snapshot().position, adversary.problem.reach);
        Learner { adversary, root, places_matter, rng, work: 0 }
    }

    /// Plays up to `iterations` squared turns, and returns the first that wins.
    pub fn search(&mut self, iterations: u32, effort: &Effort) -> Option<Vec<Move>> {
        let best = self.improve(vec![1.0; FEATURES], iterations, |this, policy| {
            let roll_out = |this: &mut Self, policy: &Policy| {
                (!effort.must_stop()).then(|| this.roll_out(policy))
            };
            (!effort.must_stop()).then(|| this.improve(policy.clone(), iterations, roll_out))
        });
        (best.score == i32::MAX).then_some(best.moves)
    }

    fn improve(
        &mut self,
        mut policy: Policy,
        iterations: u32,
        mut attempt: impl FnMut(&mut Self, &Policy) -> Option<Turn>,
    ) -> Turn {
        let mut best = Turn { score: i32::MIN, ..Turn::default() };
        for _ in 0..iterations {
            let Some(turn) = attempt(self, &policy) else { break };
            if turn.score >= best.score {
                best = turn;
            }
            if best.score == i32::MAX {
                break;
            }
            lean(&mut policy, &best);
        }
        best
    }

    /// A random turn, cut at its best point.
    fn roll_out(&mut self, policy: &Policy) -> Turn {
        let problem = self.adversary.problem;
        let (mut state, mut length) = (*self.root, 0);
        let mut turn = Turn { score: i32::MIN, ..Turn::default() };
        while problem.goes_on(&state) && turn.moves.len() < MAX_MOVES {
            let moves = problem.moves(&state, self.places_matter);
            let start = turn.options.len();
            let table = Table::new(&state, problem.player, self.places_matter);
            turn.options.extend(moves.iter().map(|&mv| table.option(mv)));
            let Some(taken) = self.draw(policy, &turn.options[start..]) else { break };
            turn.steps.push((start..turn.options.len(), start + taken));
            turn.moves.push(moves[taken]);
            state = self.adversary.follow(&state, moves[taken]);
            self.work += WORK_PER_STEP;
            let score = match state.outcome() {
                None => progress(&state, problem.player),
                Some(_) if problem.is_won(&state) => i32::MAX,
                Some(_) => break,
            };
            if score > turn.score {
                (turn.score, length) = (score, turn.moves.len());
            }
        }
        turn.moves.truncate(length);
        turn.steps.truncate(length);
        turn
    }

    fn draw(&mut self, policy: &Policy, options: &[Offer]) -> Option<usize> {
        const STEPS: u32 = 1 << 24;
        let total: f32 = options.iter().map(|option| option.weight(policy)).sum();
        let mut left = total * (self.rng.below(STEPS) as f32 / STEPS as f32);
        let passed = options.iter().position(|option| {
            left -= option.weight(policy);
            left < 0.0
        });
        passed.or(options.len().checked_sub(1))
    }
}

impl Offer {
    fn weight(&self, policy: &Policy) -> f32 {
        let [a, b, c] = self.features.map(|feature| policy[usize::from(feature)]);
        self.prior * a * b * c
    }

    fn scale(&self, policy: &mut Policy, factor: f32) {
        for feature in self.features {
            let weight = &mut policy[usize::from(feature)];
            *weight = (*weight * factor).clamp(*WEIGHTS.start(), *WEIGHTS.end());
        }
    }
}

/// Makes each move of the turn likelier, and its rivals less so, as far as it was unlikely.
fn lean(policy: &mut Policy, turn: &Turn) {
    const RATE: f32 = 0.35;
    let mut shares = Vec::new();
    for (range, taken) in &turn.steps {
        let options = &turn.options[range.clone()];
        shares.clear();
        shares.extend(options.iter().map(|option| option.weight(policy)));
        let unit = RATE / shares.iter().sum::<f32>();
        for (option, share) in options.iter().zip(&shares).filter(|(_, it)| *it * unit > 1e-3) {
            option.scale(policy, 1.0 / (1.0 + share * unit));
        }
        turn.options[*taken].scale(policy, 1.0 + RATE);
    }
}

/// What features are made from, read once for all the moves of a position.
struct Table {
    format: &'static Format,
    hand: ArrayVec<CardId, { limits::HAND }>,
    own: Row,
    enemy: Row,
    mana: u8,
    places_matter: bool,
}

type Row = ArrayVec<Character, { limits::BOARD + 1 }>;

impl Table {
    fn new(state: &State, player: Player, places_matter: bool) -> Table {
        let row = |player| [state.hero(player)].into_iter().chain(state.minions(player)).collect();
        let (hand, mana) = (state.hand(player).collect(), state.mana(player));
        Table {
            format: state.format(),
            hand,
            own: row(player),
            enemy: row(player.opponent()),
            mana,
            places_matter,
        }
    }

    /// The id of a pack's card depends on the process, so its place in the format stands for it.
    fn number(&self, card: CardId) -> u32 {
        let built_in = CardId::ALL.len();
        match card as usize {
            id if id < built_in => id as u32,
            _ => (built_in + self.format.cards().partition_point(|&other| other < card)) as u32,
        }
    }

    /// A move's features are its card at this much mana, its aim, and its details. Priors make a
    /// card about as likely as another, however many moves each has, and put attacks late.
    fn option(&self, mv: Move) -> Offer {
        let own = |place: Place| &self.own[usize::from(place.0)];
        let target = aim(mv).map(|target| match target {
            Target::Friendly(place) => (1, own(place)),
            Target::Enemy(place) => (2, &self.enemy[usize::from(place.0)]),
        });
        let mut prior = match aim(mv) {
            None | Some(Target::Enemy(Place::HERO)) => 1.0,
            Some(Target::Friendly(Place::HERO)) => 0.03,
            Some(Target::Friendly(place)) if own(place).can_attack => 0.3,
            Some(_) => 0.15,
        };
        let (kind, card, detail) = match mv {
            Move::Play { slot, choice, at, .. } => {
                let left = at.filter(|_| self.places_matter).map(|at| own(Place(at.0 - 1)).card);
                prior /= left.map_or(1.0, |_| self.own.len() as f32);
                let kind = u32::from(choice == Some(Choice::Second));
                (
                    kind,
                    self.number(self.hand[usize::from(slot.0)]),
                    left.map_or(0, |card| self.number(card)),
                )
            }
            Move::Attack { attacker, .. } => {
                prior *= 0.3;
                (2, self.number(own(attacker).card), own(attacker).attack as u32)
            }
            Move::Power { .. } => (3, 0, 0),
            Move::Pick(number) => (4, number.into(), 0),
            Move::End | Move::Mulligan(_) => {
                prior = 1e-3;
                (5, 0, 0)
            }
        };
        let (whom, condition) = target.map_or((0, 0), |(side, it)| {
            (self.number(it.card) * 4 + side, it.attack as u32 * 2 + u32::from(it.can_attack))
        });
        let what = card * 8 + kind;
        let features = [
            [0, what, self.mana.into(), 0],
            [1, what, whom, 0],
            [2 + detail, what, whom, condition],
        ];
        Offer { features: features.map(feature), prior }
    }
}

fn feature(parts: [u32; 4]) -> u16 {
    let mix = |word: u32, part: u32| (word.rotate_left(13) ^ part).wrapping_mul(0x9e37_79b1);
    (parts.into_iter().fold(1, mix) >> (u32::BITS - FEATURES.ilog2())) as u16
}
