//! What a player knows, and random games that fit it.
//!
//! A player sees both boards, its own hand and secrets, and which cards its own deck holds. Of the
//! opponent it sees the size of the hand and deck, and each secret's class. It knows nothing of
//! the opponent's deck list, and remembers nothing from earlier turns. Its guesses favour the cards
//! that the opponent's class usually plays.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use super::State;
use super::parts::Hand;
use crate::classic::deck::Deck;
use crate::classic::{CardId, Class, HandCard, Phase};
use crate::{Observe, Player, Rng};

/// One player's knowledge of a [`State`].
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Every hidden card is replaced by one that depends only on what the viewer sees.
    masked: State,
    viewer: Player,
}

impl PartialEq for View {
    fn eq(&self, other: &View) -> bool {
        self.viewer == other.viewer && self.masked.to_snapshot() == other.masked.to_snapshot()
    }
}

impl Eq for View {}

impl Hash for View {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.viewer, self.masked.fingerprint()).hash(hasher);
    }
}

impl Observe for State {
    type View = View;

    fn view(&self, viewer: Player) -> View {
        let mut masked = *self;
        let known = self.known_top_cards(viewer);
        masked.seats[viewer].deck.edit(|cards| cards[known..].sort_unstable());
        masked.replace_hidden(viewer.opponent(), |_| 0);
        // What was listened for would betray the secrets.
        masked.listen_afresh();
        View { masked, viewer }
    }

    fn sample(view: &View, rng: &mut Rng) -> State {
        let (mut state, viewer) = (view.masked, view.viewer);
        let known = state.known_top_cards(viewer);
        state.seats[viewer].deck.edit(|cards| rng.shuffle(&mut cards[known..]));
        state.replace_hidden(viewer.opponent(), |options| rng.below(options as u32) as usize);
        state.listen_afresh();
        state
    }
}

impl State {
    fn known_top_cards(&self, viewer: Player) -> usize {
        if self.phase == Phase::Tracking && self.mover == viewer { self.tracked_cards() } else { 0 }
    }

    /// Replaces a player's hand, deck and secrets. `pick` chooses among so many options.
    fn replace_hidden(&mut self, player: Player, mut pick: impl FnMut(usize) -> usize) {
        let seat = &mut self.seats[player];
        let likely = &POOLS[self.classes[player] as usize].likely;
        let mut card = || likely[pick(likely.len())];
        let held = std::mem::take::<Hand>(&mut seat.hand).len();
        for _ in 0..held {
            seat.hand.push(HandCard::new(card()));
        }
        seat.deck.edit(|cards| cards.fill_with(card));

        for index in 0..seat.secrets().count() {
            let (earlier, later) = seat.secrets.split_at_mut(index);
            let Some((secret, _)) = &mut later[0] else { continue };
            let unused = |card: &&CardId| earlier.iter().flatten().all(|(used, _)| used != *card);
            let mut options = POOLS[secret.card().class as usize].secrets.iter().filter(unused);
            let chosen = pick(options.clone().count());
            *secret = options.nth(chosen).copied().unwrap_or(*secret);
        }
    }
}

/// The odds that a guess comes from the class's built-in decks, and not from all its cards.
const USUAL_ODDS: usize = 3;

struct Pool {
    /// What a deck of the class may hold, each card as often as it should be guessed.
    likely: Vec<CardId>,
    secrets: Vec<CardId>,
}

static POOLS: LazyLock<[Pool; 9]> = LazyLock::new(|| {
    let collectible = |class: Class| -> Vec<CardId> {
        let all = CardId::ALL.iter().copied();
        all.filter(|id| id.is_collectible() && id.card().class == class).collect()
    };
    let neutral = collectible(Class::Neutral);
    Class::PLAYABLE.map(|class| {
        let own = collectible(class);
        // Real decks are about half class cards.
        let any = [own.repeat(neutral.len() / own.len()), neutral.clone()].concat();
        let decks = Deck::built_ins().iter().filter(|deck| deck.class() == class);
        let usual: Vec<_> = decks.flat_map(|deck| *deck.cards()).collect();
        let likely = [usual.repeat(USUAL_ODDS * any.len() / usual.len()), any].concat();
        Pool { likely, secrets: own.into_iter().filter(|id| id.card().is_secret()).collect() }
    })
});
