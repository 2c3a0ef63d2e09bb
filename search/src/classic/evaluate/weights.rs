//! The fitted weights, and their sum over a position.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use stoker_engine::classic::{CardId, Format, State};

use super::cards::Cards;
use super::estimate;
use super::features::{self, Curve, Role, Scale, Zone};

/// Written by the `fit_evaluation` example. A feature that it does not list weighs nothing.
const FITTED: &str = include_str!("weights.txt");
/// In the order of their declaration.
const CURVES: [Curve; 5] = [Curve::Life, Curve::Hand, Curve::Deck, Curve::Minions, Curve::Stats];

struct Weights {
    features: [i32; features::COUNT],
    /// The weighted sum at each point of each curve, by role.
    curves: [[[i32; 256]; CURVES.len()]; 2],
    classic: Cards,
    /// Those of each later built-in format, by its name.
    later: Vec<(&'static str, OnceLock<Cards>)>,
}

impl Weights {
    /// Those of the built-in format that this is, or amends.
    #[inline]
    fn cards(&self, format: &Format) -> &Cards {
        match self.later.iter().find(|(name, _)| *name == format.name()) {
            None => &self.classic,
            Some((name, cards)) => cards.get_or_init(|| {
                self.classic.carried_to(Format::built_in(name).expect("it is a built-in's name"))
            }),
        }
    }
}

static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    let indices: FxHashMap<String, usize> = features::names().zip(0..).collect();
    let mut features = [0; features::COUNT];
    for line in FITTED.lines().filter(|line| !line.starts_with('#')) {
        let (name, weight) = line.rsplit_once(' ').expect("a line is a name and a weight");
        features[indices[name]] = weight.parse().expect("weights are whole numbers");
    }
    let table = |role, curve: Curve| {
        std::array::from_fn(|point| {
            let mut sum = 0;
            curve.spell_out(role, point as u8, &mut |feature: usize, amount: i32| {
                sum += features[feature] * amount;
            });
            sum
        })
    };
    let curves = [Role::Mover, Role::Waiter].map(|role| CURVES.map(|curve| table(role, curve)));
    let later = Format::built_in_names().skip(1).map(|name| (name, OnceLock::new())).collect();
    Weights { classic: Cards::fitted(&features), later, features, curves }
});

struct Sum<'a> {
    weights: &'static Weights,
    format: &'static Format,
    base: &'a Cards,
    /// The weights of `base`, or none if any card is amended.
    known: &'a [[i32; 2]],
    total: i32,
}

impl Scale for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, feature: usize, amount: i32) {
        self.total += self.weights.features[feature] * amount;
    }

    #[inline(always)]
    fn add_curve(&mut self, role: Role, curve: Curve, point: u8) {
        self.total += self.weights.curves[role as usize][curve as usize][usize::from(point)];
    }

    #[inline(always)]
    fn add_card(&mut self, zone: Zone, card: CardId, amount: i32) {
        let weight = match self.known.get(card as usize) {
            Some(weights) => weights[zone as usize],
            None => estimate::weight(self.format, zone, card, self.base),
        };
        self.total += weight * amount;
    }
}

/// The evaluation for the mover.
pub(super) fn weigh(state: &State) -> i32 {
    weigh_with(state, WEIGHTS.cards(state.format()))
}

#[inline(always)]
fn weigh_with(state: &State, base: &Cards) -> i32 {
    let format = state.format();
    let known = if format.amended().is_empty() { &base.weights[..] } else { &[] };
    let mut sum = Sum { weights: &WEIGHTS, format, base, known, total: 0 };
    features::describe(state, &mut sum);
    sum.total
}

#[cfg(test)]
mod tests {
    use stoker_engine::classic::deck::Deck;
    use stoker_engine::classic::{Move, View};
    use stoker_engine::{Game, Observe, Outcome, Rng};

    use super::*;
    use crate::agent::{Evaluate, Policy};
    use crate::classic::play::{Deal, FastTable};
    use crate::play::Match;

    /// Looks one move ahead in one guess, with these weights for the cards.
    struct Judge<'a>(&'a Cards);

    impl Policy<State> for Judge<'_> {
        fn choose(&self, view: &View, rng: &mut Rng) -> Option<Move> {
            let guess = State::sample(view, rng);
            let mut moves = Vec::new();
            guess.candidates(|mv| moves.push(mv));
            moves.into_iter().max_by_key(|&mv| {
                let mut after = guess;
                if mv != Move::End {
                    after.play_unchecked(mv, rng);
                }
                let worth = match after.outcome() {
                    None => weigh_with(&after, self.0),
                    Some(outcome) if outcome == Outcome::Win(guess.mover()) => i32::MAX,
                    Some(_) => i32::MIN,
                };
                (worth, mv == Move::End)
            })
        }
    }

    #[test]
    #[ignore = "plays 4,000 games"]
    fn reading_the_new_cards_beats_going_by_their_stats() {
        let format = Format::gvg();
        let (read, mut unread) = (WEIGHTS.cards(format), WEIGHTS.cards(format).clone());
        for card in crate::classic::generate::later::cards(format) {
            unread.weights[card as usize] = [estimate::held(format.card(card)), 0];
        }
        let contest = Match { agents: [Judge(read), Judge(&unread)], seed: 0, fixed_seats: false };
        let table = FastTable(Deal::mirrors(format.decks()).unwrap());
        let result = contest.play(&table, 0..4_000, |_| {}).estimate();
        println!("score {:.4} ± {:.4}", result.score, result.score_error);
        assert!(result.score - result.score_error > 0.5);
    }

    #[test]
    fn the_tables_give_the_sum_that_was_fitted() {
        let table = FastTable(Deal::mirrors(Deck::built_ins()).unwrap());
        Match::default().record_all(&table, 0..20, |_, record| {
            for state in record.positions() {
                let mut sum = 0;
                features::describe(&state, &mut |feature: usize, amount: i32| {
                    sum += WEIGHTS.features[feature] * amount;
                });
                assert_eq!(weigh(&state), sum);
            }
        });
    }
}
