//! What the agents know of the `classic` game: how good a position is, and which moves differ.

mod appraise;
mod candidates;
mod cards;
mod estimate;
mod features;
mod likeness;
mod weights;

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use stoker_engine::classic::{Move, State};
use stoker_engine::{Game, MoveSet, Player};

use super::strategy::Strategist;
use crate::agent::{Agent, Candidate, Evaluate, Participant, Question};

impl Evaluate for State {
    const END_TURN: Move = Move::End;

    #[inline]
    fn evaluate(&self, player: Player) -> i32 {
        let sum = weights::weigh(self);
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
        self.held(self.mover()).for_each(|it| (it.card, it.attack_bonus).hash(&mut hasher));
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

    /// Its mana might have paid for a card, and it will still be there after one.
    #[inline]
    fn can_wait(&self, mv: Move) -> bool {
        matches!(mv, Move::Power { .. })
    }

    #[inline]
    fn likeness(&self, mv: Move) -> Option<u64> {
        likeness::of(self, mv)
    }

    /// A card that is copied or taken unseen is chosen by dice, which tell of it anyway.
    #[inline]
    fn touches_hidden(&self, after: &State) -> bool {
        let enemy = self.mover().opponent();
        self.secrets(enemy).next().is_some()
            || self.hand(enemy).len() != after.hand(enemy).len()
            || Player::BOTH.into_iter().any(|it| self.deck_len(it) != after.deck_len(it))
    }

    fn consult(question: Question<'_, State>) -> Option<Vec<Candidate<Move>>> {
        let Question { agent, view, rng, purpose, stopped } = question;
        Some(Strategist::new(agent).first_moves(view, rng, purpose, stopped))
    }

    fn follower<'a>(agent: Agent) -> Option<Box<dyn Participant<State> + 'a>> {
        Some(Box::new(Strategist::new(agent)))
    }
}
