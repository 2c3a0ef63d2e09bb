//! What a player knows, and random games that fit it.
//!
//! A player sees both boards, its own hand and secrets, and which cards its own deck holds. Of the
//! opponent it sees the size of the hand and deck, and each secret's class. It knows nothing of
//! the opponent's deck list, and remembers nothing from earlier turns. Its guesses favour the cards
//! that the opponent's class usually plays.

use std::hash::{Hash, Hasher};

use fearless_simd::{Level, dispatch};

use super::parts::Hand;
use super::{State, StateIn};
use crate::classic::card_id::sort_deck;
use crate::classic::{CardId, Class, Format, HandCard, Move, Phase, SeenEvent, limits};
use crate::{Chance, Narrate, Observe, Player, Rng};

/// One player's knowledge of a [`State`]. What it has seen of earlier moves is in a
/// [`History`](crate::classic::History).
///
/// ```
/// use stoker_engine::classic::{CardId, Class, HandCard, Position, State};
/// use stoker_engine::{Observe, Player};
///
/// let mut position = Position::new([Class::Mage, Class::Rogue]);
/// position.sides[0].hand = vec![HandCard::new(CardId::Fireball)];
/// let view = State::new(&position)?.view(Player::First);
///
/// assert_eq!(view.costs().collect::<Vec<_>>(), [4]);
/// let mv = view.parse_move("play Fireball on e0")?;
/// assert_eq!(view.operation(mv)?.to_string(), "play fireball on e0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct View<F = &'static Format> {
    /// Every hidden card is replaced by one that depends only on what the viewer sees.
    pub(super) masked: State<F>,
    pub(super) viewer: Player,
}

impl PartialEq for View<&Format> {
    fn eq(&self, other: &Self) -> bool {
        self.viewer == other.viewer && self.masked.to_snapshot() == other.masked.to_snapshot()
    }
}

impl Eq for View<&Format> {}

impl Hash for View<&Format> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.viewer, self.masked.fingerprint()).hash(hasher);
    }
}

impl<'f> Observe for State<&'f Format> {
    type View = View<&'f Format>;

    fn view(&self, viewer: Player) -> Self::View {
        let mut view = View { masked: *self, viewer };
        let (masked, known) = (&mut view.masked, self.known_top_cards(viewer));
        let mut cards = masked.seats[viewer].deck.cards();
        dispatch!(Level::new(), _simd => sort_deck(&mut cards[known..]));
        masked.seats[viewer].deck.fill(&cards);
        masked.replace_hidden(viewer.opponent(), |_| 0);
        // What was listened for would betray the secrets.
        masked.listen_afresh();
        view
    }

    fn sample(view: &Self::View, rng: &mut Rng) -> Self {
        let (mut state, viewer) = (view.masked, view.viewer);
        state.shuffle_deck(viewer, rng);
        // A copy stays in registers.
        let mut dice = rng.clone();
        state.replace_hidden(viewer.opponent(), |options| dice.below(options as u32) as usize);
        *rng = dice;
        state.listen_to_seat(viewer.opponent());
        state
    }
}

impl<'f> View<&'f Format> {
    /// The game in which the opponent has these cards, and the viewer's deck is in a random order.
    ///
    /// `None` where [`State::with_hidden`] gives that.
    pub fn assume(&self, hidden: Hidden<'_>, rng: &mut Rng) -> Option<State<&'f Format>> {
        let mut state = self.masked.with_hidden(self.viewer.opponent(), hidden)?;
        state.shuffle_deck(self.viewer, rng);
        Some(state)
    }
}

/// The cards of a player that the opponent cannot see.
#[derive(Clone, Copy, Debug)]
pub struct Hidden<'a> {
    /// From left to right.
    pub hand: &'a [CardId],
    /// The top card first.
    pub deck: &'a [CardId],
    /// Oldest first.
    pub secrets: &'a [CardId],
}

impl State<&Format> {
    /// The same game with other hidden cards for one player.
    ///
    /// `None` unless the hand and deck keep their sizes and hold playable cards of the format, and
    /// the secrets are different secrets, no more of them than before.
    #[must_use]
    pub fn with_hidden(mut self, player: Player, hidden: Hidden<'_>) -> Option<Self> {
        let (Hidden { hand, deck, secrets }, format) = (hidden, self.format);
        let seat = &mut self.seats[player];
        let is_playable =
            |&card: &CardId| format.contains(card) && format.card(card).kind.is_playable();
        let is_new_secret =
            |(index, &card)| format.card(card).is_secret() && !secrets[..index].contains(&card);
        let fits = (hand.len(), deck.len()) == (seat.hand.len(), seat.deck.len())
            && secrets.len() <= seat.secrets().count()
            && hand.iter().chain(deck).all(is_playable)
            && secrets.iter().enumerate().all(is_new_secret);
        if !fits {
            return None;
        }
        seat.hand = Hand::default();
        for &card in hand {
            seat.hand.push(HandCard::new(card), format.tables().offer(card).listing);
        }
        seat.deck.fill(deck);
        for (index, place) in seat.secrets.iter_mut().enumerate() {
            *place = secrets.get(index).zip(*place).map(|(&card, (_, stamp))| (card, stamp));
        }
        self.listen_afresh();
        Some(self)
    }

    /// Shuffles a player's deck, apart from the cards that Tracking shows.
    pub fn shuffle_deck(&mut self, player: Player, rng: &mut Rng) {
        let known = self.known_top_cards(player);
        let mut dice = rng.clone();
        self.seats[player].deck.edit(|cards| dice.shuffle(&mut cards[known..]));
        *rng = dice;
    }
}

impl Narrate for State<&Format> {
    type Event = SeenEvent;

    fn witness(&self, mv: Move, chance: &mut impl Chance, viewer: Player) -> Vec<SeenEvent> {
        let story = { *self }.play_traced(mv, chance);
        story.map(|story| story.seen_by(viewer, self.format)).unwrap_or_default()
    }
}

impl StateIn<'_> {
    pub(super) fn known_top_cards(&self, viewer: Player) -> usize {
        if self.phase == Phase::Tracking && self.mover == viewer { self.tracked_cards() } else { 0 }
    }

    /// Replaces a player's hand, deck and secrets. `pick` chooses among so many options.
    #[inline(always)]
    fn replace_hidden(&mut self, player: Player, mut pick: impl FnMut(usize) -> usize) {
        let seat = &mut self.seats[player];
        let format = self.format;
        let guesses = format.tables().guesses.get_or_init(|| Guesses::of(format));
        let likely = &guesses[self.classes[player] as usize].likely;
        let mut card = || likely[pick(likely.len())];
        let held = std::mem::take::<Hand>(&mut seat.hand).len();
        for _ in 0..held {
            let card = card();
            seat.hand.push(HandCard::new(card), format.tables().offer(card).listing);
        }
        let deck = &mut [CardId::Wisp; limits::SET_UP_DECK][..seat.deck.len()];
        deck.fill_with(card);
        seat.deck.fill(deck);

        for index in 0..seat.secrets().count() {
            let (earlier, later) = seat.secrets.split_at_mut(index);
            let Some((secret, _)) = &mut later[0] else { continue };
            let unused = |card: &&CardId| earlier.iter().flatten().all(|(used, _)| used != *card);
            let mut options =
                guesses[format.card(*secret).class as usize].secrets.iter().filter(unused);
            let chosen = pick(options.clone().count());
            *secret = options.nth(chosen).copied().unwrap_or(*secret);
        }
    }
}

/// The odds that a guess comes from the class's built-in decks, and not from all its cards.
const USUAL_ODDS: usize = 3;

/// What an opponent of one class may be hiding.
#[derive(Debug)]
pub(super) struct Guesses {
    /// What a deck of the class may hold, each card as often as it should be guessed.
    likely: Vec<CardId>,
    secrets: Vec<CardId>,
}

impl Guesses {
    /// Indexed by class.
    fn of(format: &Format) -> Vec<Guesses> {
        let of_class = |cards: &[CardId], class: Class| -> Vec<CardId> {
            cards.iter().copied().filter(|&card| format.card(card).class == class).collect()
        };
        let neutral = of_class(format.collection(), Class::Neutral);
        let guesses = |class| {
            let own = of_class(format.collection(), class);
            // Real decks are about half class cards.
            let any =
                [own.repeat((neutral.len() / own.len().max(1)).max(1)), neutral.clone()].concat();
            let decks = format.decks().iter().filter(|deck| deck.class() == class);
            let usual: Vec<_> = decks.flat_map(|deck| *deck.cards()).collect();
            let often = (USUAL_ODDS * any.len() / usual.len().max(1)).max(1);
            let mut secrets = of_class(format.cards(), class);
            secrets.retain(|&card| format.card(card).is_secret());
            Guesses { likely: [usual.repeat(often), any].concat(), secrets }
        };
        Class::PLAYABLE.into_iter().chain([Class::Neutral]).map(guesses).collect()
    }
}
