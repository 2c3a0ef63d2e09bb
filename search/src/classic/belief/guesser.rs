//! Draws the opponent's hidden cards for one view.

use std::sync::Arc;

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Class, Hidden, State, View};
use stoker_engine::{Observe, Rng};

use super::secrets::RuledOut;
use super::{Beliefs, Usual, take};

/// How much less likely a list gets with each card shown that it does not hold.
const STRAY_OF_GIVEN: f32 = 0.02;
const STRAY_OF_BUILT_IN: f32 = 0.15;
/// Before any card is shown, one card in so many is taken to differ from a built-in deck's.
const CARDS_PER_CHANGE: u32 = 8;

pub struct Guesser<'a> {
    view: &'a View,
    usual: Arc<Usual>,
    class: Class,
    ruled_out: &'a RuledOut,
    known_hand: Vec<CardId>,
    shown: Vec<CardId>,
    lists: Vec<List>,
}

/// A deck that the opponent may be playing.
struct List {
    likelihood: f32,
    /// Its cards that have not come to light.
    rest: Vec<CardId>,
    /// So many of so many of those are really other cards.
    changed: (u32, u32),
}

impl<'a> Guesser<'a> {
    pub fn new(beliefs: &'a Beliefs, view: &'a View) -> Guesser<'a> {
        let (format, enemy) = (view.format(), view.viewer().opponent());
        let class = view.class(enemy);
        let mut shown = beliefs.shown(enemy);
        // A game that was joined late has cards in play that nobody was heard to play.
        let mut unexplained = shown.clone();
        let weapon = view.weapon(enemy).map(|(card, ..)| card);
        let in_play = view.minions(enemy).map(|minion| minion.card).chain(weapon);
        shown.extend(in_play.filter(|&card| !take(&mut unexplained, card)));
        shown.retain(|&card| format.allows(class, card));

        let of_class = |deck: &&Deck| deck.class() == class;
        let is_given = beliefs.lists.iter().any(|deck| of_class(&deck));
        let list = |deck: &Deck| {
            let mut rest = deck.cards().to_vec();
            rest.retain(|&card| format.allows(class, card));
            let strays = shown.iter().filter(|&&card| !take(&mut rest, card)).count() as u32;
            let (stray, changed) = match is_given {
                true => (STRAY_OF_GIVEN, (0, 1)),
                false => (STRAY_OF_BUILT_IN, (1 + strays, CARDS_PER_CHANGE + shown.len() as u32)),
            };
            let likelihood = (0..strays).fold(1.0, |product, _| product * stray);
            List { likelihood: likelihood.max(f32::MIN_POSITIVE), rest, changed }
        };
        let decks = if is_given { &beliefs.lists[..] } else { format.decks() };
        let lists = decks.iter().filter(of_class).map(list).collect();
        let mut known_hand = beliefs.known_hand(enemy);
        known_hand.truncate(view.hand_len(enemy));
        let (usual, ruled_out) = (Usual::of(format), &beliefs.ruled_out[enemy]);
        Guesser { view, usual, class, ruled_out, known_hand, shown, lists }
    }

    pub fn guess(&self, rng: &mut Rng) -> State {
        self.try_to_guess(rng).unwrap_or_else(|| State::sample(self.view, rng))
    }

    /// `None` where a set-up or a pack leaves no legal deck to guess.
    fn try_to_guess(&self, rng: &mut Rng) -> Option<State> {
        let (format, enemy) = (self.view.format(), self.view.viewer().opponent());
        let mut rest = self.variation(rng)?;
        let mut secrets = Vec::new();
        for (index, class) in self.view.secret_classes(enemy).enumerate() {
            let secret = self.secret(index, class, &secrets, &rest, rng)?;
            take(&mut rest, secret);
            secrets.push(secret);
        }
        // Cards beyond the list's have come from elsewhere, so they go last, and into the hand.
        let deck_len = self.view.deck_len(enemy);
        let wanted = deck_len + self.view.hand_len(enemy) - self.known_hand.len();
        rest.truncate(wanted);
        while rest.len() < wanted {
            let fits = |card| self.copies(card, &rest, &secrets) < format.card(card).copy_limit();
            rest.push(self.usual.card(self.class, rng, fits)?);
        }
        rest.extend(&self.known_hand);
        let (deck, hand) = rest.split_at(deck_len);
        self.view.assume(Hidden { hand, deck, secrets: &secrets }, rng)
    }

    /// The unseen cards of a likely list, some of them changed, in a random order.
    fn variation(&self, rng: &mut Rng) -> Option<Vec<CardId>> {
        let total: f32 = self.lists.iter().map(|list| list.likelihood).sum();
        let mut left = total * (rng.below(1 << 24) as f32 / (1 << 24) as f32);
        let reached = self.lists.iter().find(|list| {
            left -= list.likelihood;
            left < 0.0
        });
        let Some(List { rest, changed: (changes, among), .. }) = reached.or(self.lists.last())
        else {
            return Some(Vec::new());
        };
        let (mut rest, format) = (rest.clone(), self.view.format());
        for index in 0..rest.len() {
            if rng.below(*among) < *changes {
                let fits = |card| self.copies(card, &rest, &[]) < format.card(card).copy_limit();
                rest[index] = self.usual.card(self.class, rng, fits)?;
            }
        }
        rng.shuffle(&mut rest);
        Some(rest)
    }

    /// One of the list's if one can be, and otherwise the likeliest kind of other.
    fn secret(
        &self,
        index: usize,
        class: Class,
        older: &[CardId],
        rest: &[CardId],
        rng: &mut Rng,
    ) -> Option<CardId> {
        let mut all = self.usual.secrets(class).to_vec();
        all.retain(|card| !older.contains(card));
        let is_possible = |card: &CardId| self.ruled_out.allows(index, *card);
        let listed = rest.iter().copied().find(|card| all.contains(card) && is_possible(card));
        listed.or_else(|| {
            rng.shuffle(&mut all);
            let format = self.view.format();
            let is_left = |card| self.copies(card, rest, older) < format.card(card).copy_limit();
            all.into_iter().max_by_key(|&card| (is_possible(&card), is_left(card)))
        })
    }

    fn copies(&self, card: CardId, rest: &[CardId], secrets: &[CardId]) -> usize {
        let count = |cards: &[CardId]| cards.iter().filter(|&&other| other == card).count();
        count(&self.shown) + count(rest) + count(secrets)
    }
}
