//! What the agents know of the `classic` game: how good a position is, and which moves differ.

mod candidates;
mod features;

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use rustc_hash::FxHasher;
use stoker_engine::classic::{Move, State};
use stoker_engine::{Game, MoveSet, Player};

use crate::agent::Evaluate;

/// Written by the `fit_evaluation` example. A feature that it does not list weighs nothing.
const FITTED: &str = include_str!("weights.txt");

static WEIGHTS: LazyLock<Box<[i32; features::COUNT]>> = LazyLock::new(|| {
    let indices: rustc_hash::FxHashMap<_, _> = features::names().zip(0..).collect();
    let mut weights = Box::new([0; features::COUNT]);
    for line in FITTED.lines().filter(|line| !line.starts_with('#')) {
        let (name, weight) = line.rsplit_once(' ').expect("a line is a name and a weight");
        let index: usize = indices[name];
        weights[index] = weight.parse().expect("weights are whole numbers");
    }
    weights
});

impl Evaluate for State {
    const END_TURN: Move = Move::End;

    fn evaluate(&self, player: Player) -> i32 {
        let (weights, mut sum) = (&**WEIGHTS, 0);
        features::describe(self, |feature, amount| sum += weights[feature] * amount);
        if player == self.mover() { sum } else { -sum }
    }

    #[inline]
    fn candidates(&self, visit: impl FnMut(Move)) {
        candidates::each(self, visit);
    }

    /// Leaves out the order in which cards entered play, which seldom matters and would keep most
    /// transpositions apart. The number of legal moves stands for costs and for the hero power.
    fn key(&self) -> u64 {
        let mut hasher = FxHasher::default();
        (self.phase(), self.legal_moves().len()).hash(&mut hasher);
        self.hand(self.mover()).for_each(|card| card.hash(&mut hasher));
        self.secrets(self.mover()).for_each(|card| card.hash(&mut hasher));
        for player in Player::BOTH {
            let hero = self.hero(player);
            (hero.attack, hero.health, hero.keywords, hero.can_attack).hash(&mut hasher);
            (self.armor(player), self.weapon(player), self.power(player)).hash(&mut hasher);
            (self.mana(player), self.crystals(player), self.overload(player)).hash(&mut hasher);
            (self.hand(player).len(), self.secrets(player).count()).hash(&mut hasher);
            (self.deck_len(player), self.minions(player).len()).hash(&mut hasher);
            self.minions(player).for_each(|minion| minion.hash(&mut hasher));
        }
        hasher.finish()
    }

    #[inline]
    fn prepares(&self, mv: Move) -> bool {
        candidates::prepares(self, mv)
    }
}
