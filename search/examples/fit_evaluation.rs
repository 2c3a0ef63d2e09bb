//! Fits the weights of the `classic` evaluation by temporal-difference learning from self-play.
//!
//!     cargo run --release --example fit_evaluation > weights.txt
//!     mv weights.txt search/src/classic/evaluate/
//!
//! It starts from no knowledge. Both sides play greedily by the weights so far, with a few random
//! moves. After each game, the evaluation at the end of each turn is moved towards a blend of the
//! later evaluations and the result.

#[path = "../src/classic/evaluate/candidates.rs"]
mod candidates;
#[path = "../src/classic/evaluate/features.rs"]
mod features;

use fearless_simd::{Level, dispatch};
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Class, Move, State, limits};
use stoker_engine::{Game, MoveSet, Outcome, Player, Rng};

const GAMES: u64 = 400_000;
/// How much a turn's target takes from the next turn's target, and not from its evaluation.
const LAMBDA: f32 = 0.7;
const STEP: f32 = 0.03;
/// Pulls the weights of single cards towards zero, since some are seen seldom.
const CARD_DECAY: f32 = 0.002;
/// One move in so many is random, so that moves which look bad are still tried.
const EXPLORE: u32 = 30;

struct Model {
    weights: Vec<f32>,
    /// Each feature's squared gradients so far, by which AdaGrad scales its steps.
    squares: Vec<f32>,
    first_card: usize,
}

fn describe(state: &State, mut add: impl FnMut(usize, i32)) {
    dispatch!(Level::new(), simd => features::describe(simd, state, &mut add));
}

impl Model {
    fn log_odds(&self, state: &State) -> f32 {
        let mut sum = 0.0;
        describe(state, |feature, amount| sum += self.weights[feature] * amount as f32);
        sum
    }

    fn best(&self, state: &State, may_prepare: bool, rng: &mut Rng) -> (f32, Move) {
        let mut best = (f32::MIN, Move::End);
        candidates::each(state, |mv| {
            let mut next = *state;
            if !matches!(mv, Move::End | Move::Mulligan(_)) {
                next.play_unchecked(mv, rng);
            }
            let value = match next.outcome() {
                Some(outcome) => 1000.0 * (score(outcome, state.mover()) - 0.5),
                None if may_prepare && candidates::prepares(state, mv) => {
                    self.best(&next, false, rng).0 - 0.001
                }
                None => self.log_odds(&next),
            };
            if value > best.0 {
                best = (value, mv);
            }
        });
        best
    }

    /// Plays a game, and returns its outcome with the position at the end of each turn.
    fn play(&self, mut state: State, explore: u32, rng: &mut Rng) -> (Vec<State>, Outcome) {
        let mut turns = Vec::new();
        loop {
            if let Some(outcome) = state.outcome() {
                return (turns, outcome);
            }
            let random = state.legal_moves().random(rng).filter(|_| rng.one_in(explore));
            let mv = random.unwrap_or_else(|| self.best(&state, true, rng).1);
            if mv == Move::End {
                turns.push(state);
            }
            state.play_unchecked(mv, rng);
        }
    }

    /// `edge` is what the decks are worth to the first player. It is learnt beside the weights and
    /// then dropped, so that a card gets no credit for the deck that it is in.
    fn learn(&mut self, turns: &[State], outcome: Outcome, edge: &mut f32) {
        let mut target = score(outcome, Player::First);
        let mut amounts = vec![0; features::COUNT];
        let mut present = Vec::new();
        for state in turns.iter().rev() {
            let sign = if state.mover() == Player::First { 1.0 } else { -1.0 };
            let estimate = 1.0 / (1.0 + (-sign * self.log_odds(state) - *edge).exp());
            *edge += 0.01 * (target - estimate);
            describe(state, |feature, amount| {
                amounts[feature] += amount;
                present.push(feature);
            });
            for feature in present.drain(..) {
                let amount = std::mem::take(&mut amounts[feature]);
                if amount != 0 {
                    self.nudge(feature, sign * (target - estimate) * amount as f32);
                }
            }
            target = LAMBDA * target + (1.0 - LAMBDA) * estimate;
        }
    }

    fn nudge(&mut self, feature: usize, gradient: f32) {
        let decay = if feature < self.first_card { 0.0 } else { CARD_DECAY };
        let gradient = gradient - decay * self.weights[feature];
        self.squares[feature] += gradient * gradient;
        self.weights[feature] += STEP * gradient / self.squares[feature].sqrt();
    }
}

fn score(outcome: Outcome, player: Player) -> f32 {
    match outcome {
        Outcome::Win(winner) => f32::from(winner == player),
        Outcome::Draw | Outcome::Overflow => 0.5,
    }
}

/// Different cards, about half of them of the class.
fn random_deck(class: Class, rng: &mut Rng) -> Deck {
    let mut pool = CardId::ALL.to_vec();
    pool.retain(|&card| {
        Deck::allows(class, card) && rng.one_in(1 + 4 * u32::from(is_neutral(card)))
    });
    rng.shuffle(&mut pool);
    pool.truncate(limits::DECK);
    Deck::new(class, &pool).unwrap_or_else(|_| random_deck(class, rng))
}

fn is_neutral(card: CardId) -> bool {
    card.card().class == Class::Neutral
}

fn main() {
    let mut model = Model {
        weights: vec![0.0; features::COUNT],
        squares: vec![1.0; features::COUNT],
        first_card: features::names().take_while(|name| !name.starts_with("held")).count(),
    };
    let built_in = Deck::built_ins();
    let kinds = built_in.len() + Class::PLAYABLE.len();
    let mut edges = vec![vec![0.0; kinds]; kinds];
    let mut sums = vec![0.0; features::COUNT];
    let averaged = GAMES / 4;
    for game in 0..GAMES {
        let rng = &mut Rng::new(0, game);
        let picks = [(); 2].map(|()| rng.below(kinds as u32) as usize);
        let [first, second] = picks.map(|pick| match pick.checked_sub(built_in.len()) {
            Some(class) => random_deck(Class::PLAYABLE[class], rng),
            None => built_in[pick].clone(),
        });
        let start = State::from(&first.against(&second).shuffled(rng));
        let explore = (1 + game as u32 / 1000).min(EXPLORE);
        let (turns, outcome) = model.play(start, explore, rng);
        model.learn(&turns, outcome, &mut edges[picks[0]][picks[1]]);
        if game >= GAMES - averaged {
            sums.iter_mut()
                .zip(&model.weights)
                .for_each(|(sum, &weight)| *sum += f64::from(weight));
        }
    }

    println!("# Written by search/examples/fit_evaluation.rs, in thousandths of the log-odds.");
    for (name, sum) in features::names().zip(sums) {
        let weight = (1000.0 * sum / averaged as f64).round() as i32;
        if weight != 0 {
            println!("{name} {weight}");
        }
    }
}
