//! What a player can infer of the opponent's hidden cards.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//! use stoker_engine::classic::{CardId, Move, State};
//! use stoker_engine::{Game, Narrate, Observe, Player, Rng};
//! use stoker_search::classic::belief::Beliefs;
//!
//! let zoo = Deck::built_in("zoo-warlock").unwrap();
//! let (mut game, mut rng) = (State::from(&zoo.against(zoo)), Rng::new(0, 0));
//! let mut beliefs = Beliefs::default();
//! for keep in [Move::Mulligan(0); 2] {
//!     beliefs.hear(&game.witness(keep, &mut rng.clone(), Player::First));
//!     game.play(keep, &mut rng)?;
//! }
//! let guess = beliefs.sample(&game.view(Player::First), &mut rng);
//! assert!(guess.hand(Player::Second).any(|card| card == CardId::TheCoin));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod guesser;
mod secrets;
mod usual;

use std::sync::Arc;

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{
    CardId, EventKind, HiddenZone, History, Move, Opening, Phase, Seen, SeenEvent, State, View,
    limits,
};
use stoker_engine::{Player, Rng};

pub(crate) use guesser::Guesser;
use secrets::RuledOut;
pub(crate) use usual::Usual;

/// One player's memory of a game. It is made from that player's views and events alone.
#[derive(Clone, Debug, Default)]
pub struct Beliefs {
    lists: Arc<[Deck]>,
    history: History,
    /// The game was joined after the opponent got the Coin, so no event tells of that.
    missed_the_coin: bool,
    /// By player, the cards that were seen to enter the hand, and not from the deck.
    gifts: [Vec<CardId>; 2],
    /// By player, the cards that went from the hand or deck straight into play.
    pulled: [Vec<CardId>; 2],
    ruled_out: [RuledOut; 2],
    /// The own move whose events come next, if it is made into a secret.
    attempt: Option<Box<(View, Move)>>,
}

impl Beliefs {
    /// The opponent plays one of these lists, if any is of its class. Otherwise its deck is taken to
    /// resemble one of the format's built-in decks.
    #[must_use]
    pub fn expecting(self, lists: &[Deck]) -> Beliefs {
        Beliefs { lists: lists.into(), ..self }
    }

    pub(super) fn expected(&self) -> &[Deck] {
        &self.lists
    }

    /// The player's first view. Where the mulligans are just over, the second player has the Coin.
    pub fn join(&mut self, view: &View) {
        let dealt = Opening::HAND_SIZES[Player::Second];
        self.missed_the_coin = (view.viewer(), view.turn(), view.phase())
            == (Player::First, 1, Phase::Main)
            && (view.hand_len(Player::Second), view.deck_len(Player::Second))
                == (dealt + 1, limits::DECK - dealt);
    }

    /// The player is about to make this move. If its events then show no secret, those that would
    /// have gone off are ruled out.
    pub fn attempt(&mut self, view: &View, mv: Move) {
        let faces_a_secret = view.secret_classes(view.viewer().opponent()).next().is_some();
        self.attempt = faces_a_secret.then(|| Box::new((*view, mv)));
    }

    /// Takes in the events of either player's move.
    pub fn hear(&mut self, events: &[SeenEvent]) {
        if let Some((view, mv)) = self.attempt.take().as_deref() {
            self.ruled_out[view.viewer().opponent()].test(view, *mv, events);
        }
        self.history.record(events);
        for (index, event) in events.iter().enumerate() {
            match event.kind {
                Seen::Received { player, card } => self.gifts[player].extend(card),
                Seen::Whole(EventKind::ReturnedToHand(minion)) => {
                    self.gifts[minion.player].push(minion.card);
                }
                Seen::Whole(EventKind::SecretRevealed(secret)) => {
                    self.ruled_out[secret.player].leave(Some(secret.card));
                }
                Seen::SecretDestroyed { player, card } => self.ruled_out[player].leave(Some(card)),
                Seen::Taken { player, card, from: HiddenZone::Secrets } => {
                    self.ruled_out[player].leave(card);
                }
                Seen::Taken { player, .. } => {
                    if let Some(Seen::Whole(EventKind::Summoned(minion))) =
                        events.get(index + 1).map(|next| next.kind)
                    {
                        self.pulled[player].push(minion.card);
                    }
                }
                _ => {}
            }
        }
    }

    /// A random game that fits the view and all that was heard, in which the opponent's deck is a
    /// legal one.
    pub fn sample(&self, view: &View, rng: &mut Rng) -> State {
        Guesser::new(self, view).guess(rng)
    }

    /// The cards that the opponent must be holding.
    fn known_hand(&self, enemy: Player) -> Vec<CardId> {
        let gone = [self.history.played(enemy), self.history.revealed(enemy)];
        let has_coin = self.missed_the_coin && !gone.iter().any(|it| it.contains(&CardId::TheCoin));
        let coin = has_coin.then_some(CardId::TheCoin);
        self.history.known_hand(enemy).iter().copied().chain(coin).collect()
    }

    /// The cards of a player's deck that have come to light, each as often as it has.
    fn shown(&self, player: Player) -> Vec<CardId> {
        let history = &self.history;
        let (played, known) = (history.played(player), history.known_hand(player));
        let mut shown = [played, known, history.revealed(player), &self.pulled[player]].concat();
        for &gift in &self.gifts[player] {
            take(&mut shown, gift);
        }
        shown
    }
}

/// Takes one copy out, if there is one.
fn take(cards: &mut Vec<CardId>, card: CardId) -> bool {
    cards.iter().position(|&held| held == card).map(|place| cards.swap_remove(place)).is_some()
}
