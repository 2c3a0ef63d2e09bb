//! The fitted weights, and their sum over a position.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use stoker_engine::classic::{CardId, Format, State};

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
    Weights { features, curves }
});

struct Sum {
    weights: &'static Weights,
    format: &'static Format,
    /// Cards with lower ids have their fitted weights. It is 0 if any card is amended.
    fitted_ids: usize,
    total: i32,
}

impl Scale for Sum {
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
        let fitted = &self.weights.features;
        let weight = if (card as usize) < self.fitted_ids {
            fitted[zone.feature(card)]
        } else {
            estimate::weight(self.format, zone, card, fitted)
        };
        self.total += weight * amount;
    }
}

/// The evaluation for the mover.
pub(super) fn weigh(state: &State) -> i32 {
    let format = state.format();
    let fitted_ids = if format.amended().is_empty() { CardId::ALL.len() } else { 0 };
    let mut sum = Sum { weights: &WEIGHTS, format, fitted_ids, total: 0 };
    features::describe(state, &mut sum);
    sum.total
}

#[cfg(test)]
mod tests {
    use stoker_engine::classic::deck::Deck;

    use super::*;
    use crate::classic::play::{Deal, FastTable};
    use crate::play::Match;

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
