//! Self-play under the `classic` rules: a table for each simulator.
//!
//! ```
//! use stoker_engine::classic::deck::Deck;
//! use stoker_search::agent::Agent;
//! use stoker_search::classic::play::{Deal, FastTable};
//! use stoker_search::play::Match;
//!
//! let [zoo, freeze] = ["zoo-warlock", "freeze-mage"].map(|name| Deck::built_in(name).unwrap());
//! let contest = Match { agents: [Agent::Greedy, Agent::Random], ..Match::default() };
//! let tally = contest.play(&FastTable(Deal::new(zoo, freeze)), 0..20, |_| {});
//! assert!(tally.score() > 0.9);
//! ```

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Format, Move, Opening, Phase, Position, Rollout, State, View};
use stoker_engine::{Game, Observe, Player, Rng};

use crate::play::{Table, Tally};

/// The rules end a game at turn 90, but a turn of free cards need not end.
const MAX_ACTIONS: u32 = 10_000;
/// The cards that Tracking shows.
const TRACKED: usize = 3;

/// How games begin: with which decks and whether with mulligans, or from which position.
#[derive(Clone, Debug)]
pub struct Deal {
    /// For each pairing, the format, and the unshuffled game with A in the first seat and in the
    /// second.
    pairings: Vec<(Format, [Opening; 2])>,
    mulligan: bool,
    /// It takes the place of the pairings. With `true`, its decks are shuffled.
    position: Option<Box<(Position, bool)>>,
}

impl Deal {
    /// Agent A plays deck `a` and agent B plays deck `b`, whichever goes first. The format is that
    /// of `a`, or that of `b` if `a` is a plain `classic` deck or `b`'s amends that of `a`.
    ///
    /// # Panics
    ///
    /// The other deck is illegal in that format.
    pub fn new(a: &Deck, b: &Deck) -> Deal {
        let is_base = Format::built_in(b.format().name()) == Some(a.format());
        let format = if is_base || a.format() == Format::classic() { b } else { a }.format();
        let fits = |deck: &Deck| deck.format() == format || deck.in_format(format).is_ok();
        assert!(fits(a) && fits(b), "both decks of a game must be legal in one format");
        let pairings = vec![(format.clone(), [a.against(b), b.against(a)])];
        Deal { pairings, mulligan: true, position: None }
    }

    /// Each pair of games draws one of these decks, and both agents play it. That compares agents
    /// over many decks. `None` if there is no deck.
    pub fn mirrors(decks: &[Deck]) -> Option<Deal> {
        let pairings =
            decks.iter().map(|deck| (deck.format().clone(), [deck.against(deck); 2])).collect();
        (!decks.is_empty()).then_some(Deal { pairings, mulligan: true, position: None })
    }

    /// Each pair of games draws one of these decks for A, and one for B. `None` if there is no deck.
    ///
    /// # Panics
    ///
    /// As for [`Deal::new`].
    pub fn any_two(decks: &[Deck]) -> Option<Deal> {
        let against_each = |a| decks.iter().flat_map(move |b| Deal::new(a, b).pairings);
        let pairings = decks.iter().flat_map(against_each).collect();
        (!decks.is_empty()).then_some(Deal { pairings, mulligan: true, position: None })
    }

    /// Every game starts where this one stands, with the decks in their order unless `shuffle`.
    /// `None` if it is over.
    pub fn from_state(game: &State, shuffle: bool) -> Option<Deal> {
        let position = Some(Box::new((game.snapshot().position, shuffle)));
        game.outcome().is_none().then_some(Deal { pairings: Vec::new(), mulligan: true, position })
    }

    /// Both players keep their opening hands, and that counts as no action. A game that starts
    /// [from a state](Deal::from_state) is left as it is.
    #[must_use]
    pub fn without_mulligan(self) -> Deal {
        Deal { mulligan: false, ..self }
    }

    /// The shuffles belong to the seats, so with one deck the agents of a pair exchange their luck.
    #[inline(always)]
    fn start<G: Game<Move = Move>>(
        &self,
        seat_of_a: Player,
        chance: &mut Rng,
        deal: impl Fn(&Format, &Opening) -> G,
        set_up: fn(&Position) -> G,
    ) -> G {
        if let Some((position, shuffle)) = self.position.as_deref() {
            return resume(position, *shuffle, chance, set_up);
        }
        let (format, pairing) = match self.pairings.as_slice() {
            [only] => only,
            all => &all[chance.below(all.len() as u32) as usize],
        };
        let mut game = deal(format, &pairing[seat_of_a].shuffled(chance));
        if !self.mulligan {
            game.play_unchecked(Move::Mulligan(0), chance);
            game.play_unchecked(Move::Mulligan(0), chance);
        }
        game
    }
}

#[cold]
fn resume<G>(
    position: &Position,
    shuffle: bool,
    chance: &mut Rng,
    set_up: fn(&Position) -> G,
) -> G {
    let mut position = position.clone();
    for player in Player::BOTH.into_iter().filter(|_| shuffle) {
        let is_tracking = position.phase == Phase::Tracking && position.mover == player;
        let shown = if is_tracking { TRACKED } else { 0 };
        chance.shuffle(position.sides[player].deck.get_mut(shown..).unwrap_or_default());
    }
    set_up(&position)
}

fn fast(position: &Position) -> State {
    State::new(position).expect("legal decks and play reach only valid positions")
}

fn reference(position: &Position) -> Reference {
    Reference::new(position).expect("legal decks and play reach only valid positions")
}

/// Games on the fast engine.
#[derive(Clone, Debug)]
pub struct FastTable(pub Deal);

/// The same games on the reference. Agents still think on the fast engine.
#[derive(Clone, Debug)]
pub struct ReferenceTable(pub Deal);

impl Table for FastTable {
    type Game = State;
    type Model = State;
    const MAX_ACTIONS: u32 = MAX_ACTIONS;
    const HAS_CHANCE: bool = true;

    #[inline]
    fn deal(&self, seat_of_a: Player, chance: &mut Rng) -> State {
        self.0.start(seat_of_a, chance, Format::deal, fast)
    }

    #[inline]
    fn view(&self, game: &State) -> View {
        game.view(game.mover())
    }

    fn model(&self, game: &State) -> Option<State> {
        Some(*game)
    }

    #[inline]
    fn turns(&self, game: &State, _changes_of_mover: u64) -> u64 {
        game.turn().into()
    }

    #[inline]
    fn roll_out(&self, game: &mut State, rng: &mut Rng, chance: &mut Rng) -> Tally {
        let Rollout { actions, legal_moves, .. } = game.roll_out(rng, chance, MAX_ACTIONS);
        Tally {
            actions: actions.into(),
            legal_moves,
            turns: game.turn().into(),
            ..Tally::default()
        }
    }
}

impl Table for ReferenceTable {
    type Game = Reference;
    type Model = State;
    const MAX_ACTIONS: u32 = MAX_ACTIONS;
    const HAS_CHANCE: bool = true;

    fn deal(&self, seat_of_a: Player, chance: &mut Rng) -> Reference {
        let deal = |format: &Format, opening: &Opening| reference(&format.dealt(opening));
        self.0.start(seat_of_a, chance, deal, reference)
    }

    fn view(&self, game: &Reference) -> View {
        fast(&game.snapshot().position).view(game.mover())
    }

    fn model(&self, game: &Reference) -> Option<State> {
        Some(fast(&game.snapshot().position))
    }

    fn turns(&self, game: &Reference, _changes_of_mover: u64) -> u64 {
        game.snapshot().position.turn.into()
    }
}
