//! The cards that a class usually plays.

use std::sync::Arc;

use arrayvec::ArrayVec;
use stoker_engine::classic::{CardId, Class, Format, Hidden, State, limits};
use stoker_engine::{Player, Rng};

use crate::classic::per_format::PerFormat;

/// The draws after which a card that fits is taken not to exist.
const TRIES: usize = 200;

pub struct Usual {
    /// By class.
    piles: Vec<Piles>,
}

struct Piles {
    /// The cards of the class's built-in decks, and the neutral ones of all.
    played: Vec<CardId>,
    own: Vec<CardId>,
    neutral: Vec<CardId>,
    secrets: Vec<CardId>,
}

impl Usual {
    pub fn of(format: &'static Format) -> Arc<Usual> {
        static KEPT: PerFormat<Usual> = PerFormat::new();
        KEPT.get(format, || {
            let classes = Class::PLAYABLE.into_iter().chain([Class::Neutral]);
            Usual { piles: classes.map(|class| Piles::new(format, class)).collect() }
        })
    }

    /// A card that a deck of the class may hold and that `fits`: half of the time one that built-in
    /// decks hold, and otherwise any, of the class as often as neutral.
    pub fn card(
        &self,
        class: Class,
        rng: &mut Rng,
        fits: impl Fn(CardId) -> bool,
    ) -> Option<CardId> {
        let Piles { played, own, neutral, .. } = &self.piles[class as usize];
        let draw = |_| {
            let pile = [played, played, own, neutral][rng.below(4) as usize];
            rng.choose(pile).copied()
        };
        (0..TRIES).filter_map(draw).find(|&card| fits(card))
    }

    pub fn secrets(&self, class: Class) -> &[CardId] {
        &self.piles[class as usize].secrets
    }

    /// The game with a quick guess in place of a player's secrets, which is right half of the time
    /// and more, as that of someone who knows the deck would be.
    pub fn blur_secrets(&self, game: &State, player: Player, rng: &mut Rng) -> State {
        let mut secrets: ArrayVec<_, { limits::SECRETS }> = game.secrets(player).collect();
        if secrets.is_empty() {
            return *game;
        }
        let hand: ArrayVec<_, { limits::HAND }> = game.hand(player).collect();
        let deck: ArrayVec<_, { limits::SET_UP_DECK }> = game.deck(player).collect();
        for index in 0..secrets.len() {
            let all = self.secrets(game.format().card(secrets[index]).class);
            let is_held = |card: &&CardId| deck.contains(card) || hand.contains(card);
            let mut draws = (0..3).filter_map(|_| rng.choose(all));
            let other = draws.find(is_held).filter(|card| !secrets.contains(card));
            secrets[index] = other.copied().unwrap_or(secrets[index]);
        }
        let hidden = Hidden { hand: &hand, deck: &deck, secrets: &secrets };
        game.with_hidden(player, hidden).unwrap_or(*game)
    }
}

impl Piles {
    fn new(format: &Format, class: Class) -> Piles {
        let such = |test: &dyn Fn(CardId) -> bool| -> Vec<CardId> {
            format.cards().iter().copied().filter(|&card| test(card)).collect()
        };
        let is_neutral = |card| format.card(card).class == Class::Neutral;
        let mut played = Vec::new();
        for deck in format.decks() {
            let allowed = deck.cards().iter().filter(|&&card| format.allows(class, card));
            let times = if deck.class() == class { 4 } else { 1 };
            played.extend(allowed.flat_map(|&card| std::iter::repeat_n(card, times)));
        }
        Piles {
            played,
            own: such(&|card| format.allows(class, card) && !is_neutral(card)),
            neutral: such(&|card| format.allows(class, card) && is_neutral(card)),
            secrets: such(&|card| {
                format.card(card).is_secret() && format.card(card).class == class
            }),
        }
    }
}
