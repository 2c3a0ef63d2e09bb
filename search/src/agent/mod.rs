//! Players that choose moves. An agent is given only what its player may know.
//!
//! ```
//! use stoker_engine::classic::{Class, Move, Position, State};
//! use stoker_engine::{Observe, Player, Rng};
//! use stoker_search::agent::Agent;
//!
//! let mut position = Position::new([Class::Hunter, Class::Mage]);
//! position.sides[1].hero.health = 2;
//! let view = State::new(&position)?.view(Player::First);
//!
//! let agent: Agent = "mcts:200".parse()?;
//! let best = agent.analyse::<State>(&view, &mut Rng::new(0, 0))[0];
//! assert_eq!((best.mv, best.win_rate), (Move::Power { target: None }, 1.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod dice;
mod graph;
mod greedy;
mod mcts;
mod name;
mod par;
mod participant;
mod playout;
mod recall;
mod rollout;

use stoker_engine::{Game, MoveSet, Observe, Player, Rng};

pub use budget::Budget;
pub(crate) use budget::Meter;
pub(crate) use dice::Watched;
pub use name::UnknownAgent;
pub use participant::{EachGame, Ending, News, Participant, Start};

/// What the agents must know of a rule set, beyond its rules.
pub trait Evaluate: Observe {
    /// The move that ends a turn.
    const END_TURN: Self::Move;

    /// How good an unfinished position is for `player` if the mover does no more this turn, in
    /// thousandths of the natural logarithm of the odds of winning.
    fn evaluate(&self, player: Player) -> i32;

    /// Visits the legal moves that are worth a look: one of each group of equivalent moves, and
    /// none that is plainly worse than another. There is at least one unless the game is over.
    /// They depend only on what the mover sees.
    fn candidates(&self, visit: impl FnMut(Self::Move));

    /// A hash of what the mover sees. A search treats positions with one key as the same.
    fn key(&self) -> u64;

    /// Whether a move is made only for the sake of the next one, as the Coin is.
    fn prepares(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Whether a move is better left until others that gain nearly as much have been made.
    fn can_wait(&self, _mv: Self::Move) -> bool {
        false
    }

    /// A hash that a move shares with those of later positions that are likely to gain as much.
    /// Playouts try a move without one again in every position.
    fn likeness(&self, _mv: Self::Move) -> Option<u64> {
        None
    }

    /// Whether the move that led to `after` may have gone otherwise with other hidden cards.
    fn touches_hidden(&self, _after: &Self) -> bool {
        true
    }

    /// What an agent with a network thinks, where the rule set has networks.
    #[doc(hidden)]
    fn consult(_question: Question<'_, Self>) -> Option<Vec<Candidate<Self::Move>>> {
        None
    }

    /// Such an agent for one game.
    #[doc(hidden)]
    fn follower<'a>(_agent: Agent) -> Option<Box<dyn Participant<Self> + 'a>> {
        None
    }
}

/// What [`Evaluate::consult`] is asked.
#[doc(hidden)]
pub struct Question<'a, G: Observe> {
    pub(crate) agent: Agent,
    pub(crate) view: &'a G::View,
    pub(crate) rng: &'a mut Rng,
    pub(crate) purpose: Purpose,
    pub(crate) stopped: &'a dyn Fn() -> bool,
}

/// Anything that can play in a [match](crate::play::Match).
pub trait Policy<G: Observe>: Sync {
    /// A move for the player to move, whose view this is. `None` or an illegal move loses the game.
    fn choose(&self, view: &G::View, rng: &mut Rng) -> Option<G::Move>;

    /// Whether this is [`Agent::Random`], whose moves a match draws without building a view.
    fn is_random(&self) -> bool {
        false
    }

    /// Who plays one new game in its place, for an agent that follows the game. A match then asks
    /// that for the moves. [`EachGame`] is the usual way to give one.
    fn participant(&self) -> Option<Box<dyn Participant<G> + '_>> {
        None
    }
}

impl<G: Observe, P: Policy<G> + ?Sized> Policy<G> for &P {
    fn choose(&self, view: &G::View, rng: &mut Rng) -> Option<G::Move> {
        (**self).choose(view, rng)
    }

    fn is_random(&self) -> bool {
        (**self).is_random()
    }

    fn participant(&self) -> Option<Box<dyn Participant<G> + '_>> {
        (**self).participant()
    }
}

/// A way to choose moves. It prints and parses as its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Agent {
    /// Plays [`MoveSet::random`].
    #[default]
    Random,
    /// Plays the move after which the position looks best.
    Greedy,
    /// Tries each move equally often, with greedy play after it.
    Rollout(Budget),
    /// Searches the orders of this turn's moves, with greedy play after them.
    Mcts(Budget),
    /// Plans the whole turn with a [value network](crate::classic::network). Under the `basic` rules,
    /// which have none, it is `Greedy`.
    Planner,
    /// Shares playouts among the planner's best plans. Under the `basic` rules it is `Mcts`.
    Champion(Budget),
}

/// A move, and what an agent thinks of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The move.
    pub mv: M,
    /// The mover's estimated score after it, from 0 to 1. A draw counts half.
    pub win_rate: f64,
    /// The simulations that began with it. With none, the estimate is the evaluation's alone.
    pub simulations: u64,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Only the best move matters, and the other threads have games of their own.
    Choice,
    /// Every estimate matters, and all threads may help.
    Analysis,
}

impl Agent {
    /// `champion` without a number. On the whole, a move takes it less time than `mcts`.
    pub const CHAMPION: Agent = Agent::Champion(Budget::Simulations(400));

    /// Whether it judges by a [network](crate::classic::network), and infers from what it has seen.
    pub fn has_network(self) -> bool {
        matches!(self, Agent::Planner | Agent::Champion(_))
    }

    /// A move for the player to move, whose view this is, or `None` if the game is over.
    ///
    /// It works on one thread, and stops as soon as the rest of the budget cannot change the move.
    pub fn choose<G: Evaluate>(self, view: &G::View, rng: &mut Rng) -> Option<G::Move> {
        self.choose_until::<G>(view, rng, &|| false)
    }

    /// As [`choose`](Agent::choose), but a search gives its best move so far once `stopped` holds.
    pub fn choose_until<G: Evaluate>(
        self,
        view: &G::View,
        rng: &mut Rng,
        stopped: &dyn Fn() -> bool,
    ) -> Option<G::Move> {
        self.rank::<G>(view, rng, Purpose::Choice, stopped).first().map(|candidate| candidate.mv)
    }

    /// The [candidates](Evaluate::candidates) of the player to move, whose view this is, with the
    /// move that [`choose`](Agent::choose) makes first. `Random` names only that one, and an agent
    /// with a network the first moves of its best plans. There are none if the game is over.
    ///
    /// It works on the current rayon pool. With a budget of simulations, the result is the same
    /// for any number of threads.
    pub fn analyse<G: Evaluate>(self, view: &G::View, rng: &mut Rng) -> Vec<Candidate<G::Move>> {
        self.analyse_until::<G>(view, rng, &|| false)
    }

    /// As [`analyse`](Agent::analyse), but a search gives its estimates so far once `stopped` holds.
    pub(crate) fn analyse_until<G: Evaluate>(
        self,
        view: &G::View,
        rng: &mut Rng,
        stopped: &dyn Fn() -> bool,
    ) -> Vec<Candidate<G::Move>> {
        self.rank::<G>(view, rng, Purpose::Analysis, stopped)
    }

    fn rank<G: Evaluate>(
        self,
        view: &G::View,
        rng: &mut Rng,
        purpose: Purpose,
        stopped: &dyn Fn() -> bool,
    ) -> Vec<Candidate<G::Move>> {
        let question = Question { agent: self, view, rng, purpose, stopped };
        if let Some(candidates) = self.has_network().then(|| G::consult(question)).flatten() {
            return candidates;
        }
        let guess = G::sample(view, rng);
        if guess.outcome().is_some() {
            return Vec::new();
        }
        let mut moves = Vec::with_capacity(32);
        if self == Agent::Random {
            moves.extend(guess.legal_moves().random(rng));
        } else {
            guess.candidates(|mv| moves.push(mv));
        }
        let unrated = |mv| Candidate { mv, win_rate: 0.5, simulations: 0 };
        if let ([mv], Purpose::Choice) = (moves.as_slice(), purpose) {
            return vec![unrated(*mv)];
        }
        let meter = |budget| Meter::start(budget, stopped);
        match self {
            Agent::Greedy if purpose == Purpose::Choice => {
                greedy::choose(view, &guess, &moves, rng).map(unrated).into_iter().collect()
            }
            Agent::Random | Agent::Greedy | Agent::Planner => {
                greedy::rank(view, &guess, &moves, rng)
            }
            Agent::Rollout(budget) => {
                rollout::rank(view, &guess, &moves, meter(budget), purpose, rng)
            }
            Agent::Mcts(budget) | Agent::Champion(budget) => {
                mcts::rank(view, &guess, &moves, meter(budget), purpose, rng)
            }
        }
    }
}

impl<G: Evaluate> Policy<G> for Agent {
    fn choose(&self, view: &G::View, rng: &mut Rng) -> Option<<G as Game>::Move> {
        Agent::choose::<G>(*self, view, rng)
    }

    fn is_random(&self) -> bool {
        *self == Agent::Random
    }

    fn participant(&self) -> Option<Box<dyn Participant<G> + '_>> {
        self.has_network().then(|| G::follower(*self))?
    }
}
