//! The fitted weights, and their sum over a position.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x16};
use rustc_hash::FxHashMap;
use stoker_engine::Player;
use stoker_engine::classic::{CardId, Format, State};

use super::cards::Cards;
use super::features::{self, Curve, Role, Scale, TERMS, Term, Zone};
use crate::classic::per_format::PerFormat;

/// Written by the `fit_evaluation` example. A feature that it does not list weighs nothing.
const FITTED: &str = include_str!("weights.txt");
/// In the order of their declaration.
const CURVES: [Curve; 4] = [Curve::Life, Curve::Hand, Curve::Deck, Curve::Minions];

struct Weights {
    features: [i32; features::COUNT],
    /// The weighted sum at each point of each curve, by role.
    curves: [[[i32; 256]; CURVES.len()]; 2],
    /// By term and lane, with the sign of the lane's role.
    lanes: [[i16; 16]; TERMS.len()],
    level: Level,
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
    let lanes = std::array::from_fn(|term| {
        std::array::from_fn(|lane| match Role::of_lane(lane) {
            Role::Mover => features[term] as i16,
            Role::Waiter => -features[TERMS.len() + term] as i16,
        })
    });
    Weights { features, curves, lanes, level: Level::new() }
});

fn cards_of(format: &'static Format) -> Arc<Cards> {
    static BUILT_IN: PerFormat<Cards> = PerFormat::new();
    static AMENDED: PerFormat<Cards> = PerFormat::new();
    let base = Format::built_in(format.name()).expect("a format has a built-in's name");
    let of_base = BUILT_IN.get(base, || {
        let classic = Cards::fitted(&WEIGHTS.features);
        if base == classic.format { classic } else { classic.carried_to(base) }
    });
    AMENDED.get(format, || of_base.amended_to(format))
}

/// What a thread keeps from one evaluation to the next, which is mostly of a like position.
struct Scales {
    weights: &'static Weights,
    cards: Arc<Cards>,
    /// By role, the key of the latest hand and what it weighs.
    hands: [([u64; 3], i32); 2],
}

impl Scales {
    fn new(cards: Arc<Cards>) -> Scales {
        Scales { weights: &WEIGHTS, cards, hands: [([u64::MAX; 3], 0); 2] }
    }

    #[inline(always)]
    fn weigh(&mut self, state: &State) -> i32 {
        dispatch!(self.weights.level, simd => {
            let Scales { weights, cards, hands } = self;
            let mut sum = Sum { weights, cards: &cards.weights, hands, total: 0, lanes: [0; 16] };
            features::describe(simd, state, &mut sum);
            let (mover, waiter) = i16x16::load_array(simd, sum.lanes).widen();
            sum.total + (mover + waiter).reduce_sum()
        })
    }
}

struct Sum<'a> {
    weights: &'static Weights,
    cards: &'a [[i32; 2]; CardId::COUNT],
    hands: &'a mut [([u64; 3], i32); 2],
    total: i32,
    /// What each minion adds to it.
    lanes: [i16; 16],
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
    fn add_hand(&mut self, state: &State, player: Player, role: Role) {
        let (key, (latest, weight)) = (state.hand_key(player), self.hands[role as usize]);
        if (key[0] ^ latest[0]) | (key[1] ^ latest[1]) | (key[2] ^ latest[2]) == 0 {
            self.total += weight;
        } else {
            let before = self.total;
            features::hand(state, player, role, self);
            self.hands[role as usize] = (key, self.total - before);
        }
    }

    #[inline(always)]
    fn add_lanes<S: Simd>(&mut self, term: Term, amounts: i16x16<S>) {
        let weights = i16x16::load_array(amounts.simd, self.weights.lanes[term as usize]);
        self.lanes = (amounts * weights + i16x16::load_array(amounts.simd, self.lanes)).into();
    }

    #[inline(always)]
    fn add_card(&mut self, zone: Zone, card: CardId, amount: i32) {
        self.total += self.cards[card as usize][zone as usize] * amount;
    }
}

/// The evaluation for the mover.
pub(super) fn weigh(state: &State) -> i32 {
    thread_local! {
        static LATEST: RefCell<Option<Scales>> = const { RefCell::new(None) };
    }
    LATEST.with_borrow_mut(|latest| match latest {
        Some(scales) if std::ptr::eq(scales.cards.format, state.format()) => scales.weigh(state),
        _ => weigh_anew(state, latest),
    })
}

#[cold]
fn weigh_anew(state: &State, latest: &mut Option<Scales>) -> i32 {
    latest.insert(Scales::new(cards_of(state.format()))).weigh(state)
}

#[cfg(test)]
mod tests {
    use stoker_engine::classic::deck::Deck;
    use stoker_engine::classic::{Move, View};
    use stoker_engine::{Game, Observe, Outcome, Rng};

    use super::super::estimate;
    use super::*;
    use crate::agent::{Evaluate, Policy};
    use crate::classic::play::{Deal, FastTable};
    use crate::play::Match;

    /// Looks one move ahead in one guess, with these weights for the cards.
    struct Judge(Arc<Cards>);

    impl Policy<State> for Judge {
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
                    None => Scales::new(self.0.clone()).weigh(&after),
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
        let (read, mut unread) = (cards_of(format), Cards::clone(&cards_of(format)));
        for card in crate::classic::generate::later::cards(format) {
            unread.weights[card as usize] = [estimate::held(format.card(card)), 0];
        }
        let contest =
            Match { agents: [Judge(read), Judge(unread.into())], seed: 0, fixed_seats: false };
        let table = FastTable(Deal::mirrors(format.decks()).unwrap());
        let result = contest.play(&table, 0..4_000, |_| {}).estimate();
        println!("score {:.4} ± {:.4}", result.score, result.score_error);
        assert!(result.score - result.score_error > 0.5);
    }

    #[test]
    fn no_minion_overflows_its_lane() {
        let most = |term| match term {
            term if term == Term::WindfuryAttack as usize => 3 * i32::from(features::LARGEST_STAT),
            _ => features::LARGEST_STAT.into(),
        };
        for lane in [1, 9] {
            let terms = Term::AttackTo1 as usize..=Term::IdleAttack as usize;
            let weight = |term: usize| i32::from(WEIGHTS.lanes[term][lane]) * most(term);
            let gains: i32 = terms.clone().map(|term| weight(term).max(0)).sum();
            let losses: i32 = terms.map(|term| weight(term).min(0)).sum();
            assert!(i16::try_from(gains).is_ok() && i16::try_from(losses).is_ok());
        }
    }

    #[test]
    fn the_tables_give_the_sum_that_was_fitted() {
        let table = FastTable(Deal::mirrors(Deck::built_ins()).unwrap());
        Match::default().record_all(&table, 0..20, |_, record| {
            for state in record.positions() {
                let mut sum = 0;
                let mut add = |feature: usize, amount| sum += WEIGHTS.features[feature] * amount;
                dispatch!(Level::baseline(), simd => features::describe(simd, &state, &mut add));
                assert_eq!(weigh(&state), sum);
            }
        });
    }
}
