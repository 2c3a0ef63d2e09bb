//! Plays several variants of a deck with the same luck.

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{Move, State, View, limits};
use stoker_engine::{Player, Rng};
use stoker_search::agent::{Ending, News, Participant, Policy, Start};
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::play::{Forfeit, ForfeitReason, Match, Record, Tally};

use super::swaps::Slots;

/// All that is random in a game: the opponent, the seats, both shuffles, the dice and the agents'
/// guesses.
pub struct Luck<'a> {
    deck: &'a Deck,
    opponent: &'a Deck,
    pub seat: Player,
    /// The slot at each depth of the deck.
    order: [usize; limits::DECK],
    opposing_cards: Slots,
    seed: u64,
}

impl<'a> Luck<'a> {
    pub fn new(deck: &'a Deck, opponent: &'a Deck, seat: Player, rng: &mut Rng) -> Luck<'a> {
        let (mut order, mut opposing_cards) = (std::array::from_fn(|it| it), *opponent.cards());
        rng.shuffle(&mut order);
        rng.shuffle(&mut opposing_cards);
        Luck { deck, opponent, seat, order, opposing_cards, seed: rng.next_u64() }
    }

    /// Every game is played in full. An agent knows its own list, so even a card that it never
    /// draws can change its moves.
    pub fn play(&self, slots: &Slots, agent: &dyn Policy<State>) -> Record<State> {
        let mut opening = match self.seat {
            Player::First => self.deck.against(self.opponent),
            Player::Second => self.opponent.against(self.deck),
        };
        opening.decks[self.seat] = self.order.map(|slot| slots[slot]);
        opening.decks[self.seat.opponent()] = self.opposing_cards;
        let deal = Deal::from_state(&self.deck.format().deal(&opening), false);
        let agents = [Steady { agent, seed: self.seed }; 2];
        let players = Match { agents, seed: self.seed, fixed_seats: true };
        players.record(&FastTable(deal.expect("a game that is just dealt goes on")), 0)
    }

    /// A game's counts, with the tuned side as A.
    pub fn result(&self, game: &Record<State>) -> Tally {
        if self.seat == Player::First { game.tally } else { game.tally.mirrored() }
    }

    /// The slots that a game got down to. Cards that a mulligan puts back make it inexact by a few.
    pub fn reached(&self, game: &Record<State>) -> &[usize] {
        let left = game.positions().last().unwrap_or(game.start).deck_len(self.seat);
        let replaced = match game.moves.get(self.seat as usize) {
            Some((Move::Mulligan(slots), _)) => slots.count_ones() as usize,
            _ => 0,
        };
        &self.order[..limits::DECK - left.saturating_sub(replaced).min(limits::DECK)]
    }
}

/// An agent whose guesses start afresh at each move. With one stream for the game, a single thought
/// that differs between two variants would change every later guess, and the games would part.
#[derive(Clone, Copy)]
struct Steady<'a> {
    agent: &'a dyn Policy<State>,
    seed: u64,
}

impl Policy<State> for Steady<'_> {
    fn choose(&self, view: &View, rng: &mut Rng) -> Option<Move> {
        self.agent.choose(view, rng)
    }

    fn participant(&self) -> Option<Box<dyn Participant<State> + '_>> {
        let listener = self.agent.participant();
        Some(Box::new(SteadySeat { steady: *self, listener, turn: 0, moves_in_turn: 0 }))
    }
}

struct SteadySeat<'a> {
    steady: Steady<'a>,
    listener: Option<Box<dyn Participant<State> + 'a>>,
    turn: u8,
    moves_in_turn: u32,
}

impl Participant<State> for SteadySeat<'_> {
    fn start(&mut self, start: &Start<State>) {
        self.listener.iter_mut().for_each(|listener| listener.start(start));
    }

    fn hear(&mut self, news: &News<'_, State>) {
        self.listener.iter_mut().for_each(|listener| listener.hear(news));
    }

    fn choose(&mut self, view: &View, _shared: &mut Rng) -> Result<Move, Forfeit> {
        self.moves_in_turn = if view.turn() == self.turn { self.moves_in_turn + 1 } else { 0 };
        self.turn = view.turn();
        let turn_and_seat = u64::from(self.turn) << 1 | view.viewer() as u64;
        let stream = turn_and_seat << u32::BITS | u64::from(self.moves_in_turn);
        let rng = &mut Rng::new(self.steady.seed, stream);
        let no_move = || Forfeit::new(ForfeitReason::NoMove, "it chose no move");
        match &mut self.listener {
            Some(listener) => listener.choose(view, rng),
            None => self.steady.choose(view, rng).ok_or_else(no_move),
        }
    }

    fn finish(&mut self, ending: &Ending<'_, State>) {
        self.listener.iter_mut().for_each(|listener| listener.finish(ending));
    }
}
