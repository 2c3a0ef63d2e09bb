//! `stoker.Game`.

mod choosing;
pub mod course;
mod history;
pub mod reading;
pub mod rule_set;
pub mod view;

use pyo3::prelude::*;
use pyo3::types::PyType;
use stoker_engine::{Game as _, Outcome, Player, Rng, basic};
use stoker_harness::board::Board;
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::play::Table;

use crate::errors::{failed, invalid};
use crate::keywords::{Keywords, argument};
use crate::options::{self, GameOptions, SetUp, two_decks};
use choosing::{choose, seed_or_any};
pub use course::AnyCourse;
use course::{Course, either};
use reading::{PICKLE_VERSION, Pickled, read_log};
use rule_set::RuleSet;
use view::Knowledge;

pub type Any<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A game of either rule set, played a move at a time.
///
/// `decks` are those of players 1 and 2, or one for both: built-in names, deck codes, paths or the
/// text of lists. `seed` fixes the shuffles and all later rolls. The rules are `basic` unless
/// `rules`, `decks`, `format`, `packs` or `changes` say otherwise; `attack` and `health` are then the
/// `(low, high)` of summons. With `mulligan=False` both players keep their opening hands.
#[pyclass(module = "stoker")]
pub struct Game(pub AnyCourse);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        decks=None, *, seed=None, rules=None, format=None, packs=None, changes=None, attack=None,
        health=None, mulligan=true
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new<'py>(
        decks: Any<'_, 'py>,
        seed: Any<'_, 'py>,
        rules: Option<&str>,
        format: Option<&str>,
        packs: Any<'_, 'py>,
        changes: Any<'_, 'py>,
        attack: Option<[i64; 2]>,
        health: Option<[i64; 2]>,
        mulligan: bool,
    ) -> PyResult<Game> {
        let seed = seed.map_or(Ok(0), |seed| argument("seed", seed))?;
        let (attack, health) = (attack.map(Into::into), health.map(Into::into));
        let options = GameOptions { rules, decks, format, packs, changes, attack, health };
        Ok(Game(match options.set_up()? {
            SetUp::Basic(_) if !mulligan => {
                return Err(invalid("mulligan is for the classic rules"));
            }
            SetUp::Basic(ranges) => RuleSet::wrap(Course::new(basic::State::new(ranges), seed)),
            SetUp::Classic(decks) => {
                let [first, second] = two_decks(&decks)?;
                let deal = Deal::new(&first, &second);
                let table = FastTable(if mulligan { deal } else { deal.without_mulligan() });
                RuleSet::wrap(Course::new(table.deal(Player::First, &mut Rng::new(seed, 0)), seed))
            }
        }))
    }

    /// The game at the end of a log: its text, its bytes, or a `pathlib.Path`.
    ///
    /// `seed` fixes the rolls of later moves, and is the log's by default.
    #[staticmethod]
    #[pyo3(signature = (
        log, *, seed=None, format=None, packs=None, changes=None, attack=None, health=None
    ))]
    fn from_log<'py>(
        log: &Bound<'py, PyAny>,
        seed: Any<'_, 'py>,
        format: Option<&str>,
        packs: Any<'_, 'py>,
        changes: Any<'_, 'py>,
        attack: Option<[i64; 2]>,
        health: Option<[i64; 2]>,
    ) -> PyResult<Game> {
        let (attack, health) = (attack.map(Into::into), health.map(Into::into));
        let options = GameOptions { format, packs, changes, attack, health, ..Default::default() };
        Game(read_log(log, &options)?).copy(seed)
    }

    /// `"basic"` or `"classic"`.
    #[getter]
    fn rules(&self) -> &'static str {
        if self.format().is_some() { "classic" } else { "basic" }
    }

    /// `"classic"` or `"gvg"`, or `None` under the basic rules.
    #[getter]
    fn format(&self) -> Option<&'static str> {
        let AnyCourse::Classic(course) = &self.0 else { return None };
        Some(course.state.format().name())
    }

    /// The player to move: 1 or 2.
    #[getter]
    fn mover(&self) -> u8 {
        self.player_to_move() as u8 + 1
    }

    /// `None` while the game goes on; then 1 if player 1 won, -1 if player 2 did, or else 0.
    #[getter]
    fn result(&self) -> Option<i8> {
        self.outcome().map(|outcome| match outcome {
            Outcome::Win(Player::First) => 1,
            Outcome::Win(Player::Second) => -1,
            Outcome::Draw | Outcome::Overflow => 0,
        })
    }

    /// The player who won, or `None`.
    #[getter]
    fn winner(&self) -> Option<u8> {
        let Some(Outcome::Win(player)) = self.outcome() else { return None };
        Some(player as u8 + 1)
    }

    /// Whether the game ended by passing a bound of the rules.
    #[getter]
    fn overflowed(&self) -> bool {
        self.outcome() == Some(Outcome::Overflow)
    }

    /// The mover's legal moves, each as its line in a log. There are none once the game is over.
    fn legal_moves(&self) -> Vec<String> {
        either!(&self.0, course => course.state.lines())
    }

    /// Makes a move, in any spelling that a log allows, with `rolls` too.
    ///
    /// Raises `IllegalMove`, and leaves the game as it was, if it cannot be made.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        either!(&mut self.0, course => course.play_line(r#move))
    }

    /// The move that a built-in agent would make, from what the mover knows.
    ///
    /// `"planner"` and `"champion"` also draw on what it saw of the earlier moves, and take `net`
    /// and `expect` as in `stoker.play`. Without a `seed`, one is drawn from Python's `random`.
    #[pyo3(signature = (agent="greedy", *, seed=None, net=None, expect=None))]
    fn choose(
        &self,
        py: Python<'_>,
        agent: &str,
        seed: Any<'_, '_>,
        net: Any<'_, '_>,
        expect: Any<'_, '_>,
    ) -> PyResult<String> {
        let (agent, rng) = (options::agent(agent)?, Rng::new(seed_or_any(py, seed)?, 0));
        choose(&self.0, agent, &Keywords::of(py, [("net", net), ("expect", expect)])?, rng)
    }

    /// What a player knows, the mover by default, as a `View`.
    #[pyo3(signature = (player=None))]
    fn view<'py>(&self, py: Python<'py>, player: Option<i64>) -> PyResult<Bound<'py, PyAny>> {
        let player = self.player(player)?;
        let seen = either!(&self.0, course => course.seen_by(py, player))?;
        let parts = (seen.get_item(0)?, seen.get_item(1)?, Knowledge::of(&self.0, player));
        py.import("stoker.view")?.call_method1("View", parts)
    }

    /// A new game that looks the same to a player, the mover by default, with the cards that are
    /// hidden from that player drawn anew. They fit all that the player has seen.
    ///
    /// `expect` is the opponent's list, or its likely lists. Without a `seed`, one is drawn from
    /// Python's `random`.
    #[pyo3(signature = (player=None, *, seed=None, expect=None))]
    fn sample(
        &self,
        py: Python<'_>,
        player: Option<i64>,
        seed: Any<'_, '_>,
        expect: Any<'_, '_>,
    ) -> PyResult<Game> {
        Knowledge::of(&self.0, self.player(player)?).sample(py, seed, expect)
    }

    /// An independent copy. It rolls as this game would, unless it is given another `seed`.
    #[pyo3(signature = (*, seed=None))]
    fn copy(&self, seed: Any<'_, '_>) -> PyResult<Game> {
        let mut course = self.0.clone();
        if let Some(seed) = seed {
            course.reseed(argument("seed", seed)?);
        }
        Ok(Game(course))
    }

    /// The game so far, as text for `stoker run` and `Game.from_log`.
    fn log(&self) -> PyResult<String> {
        either!(&self.0, course => RuleSet::log(course))
    }

    /// The position, as `stoker run` prints it.
    fn answer(&self) -> String {
        either!(&self.0, course => course.state.answer())
    }

    fn _repr_html_(&self) -> String {
        self.board().to_html()
    }

    fn __str__(&self) -> String {
        self.board().to_string()
    }

    fn __repr__(&self) -> String {
        format!("<stoker.Game: {}, {}>", self.format().unwrap_or("basic"), self.board().status())
    }

    fn __eq__(&self, other: &Game) -> PyResult<bool> {
        Ok(Pickled::of(&self.0)? == Pickled::of(&other.0)?)
    }

    fn __copy__(&self) -> Game {
        Game(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Game {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (u32, String))> {
        let text = serde_json::to_string(&Pickled::of(&self.0)?).map_err(failed)?;
        Ok((py.get_type::<Game>().getattr("_unpickle")?, (PICKLE_VERSION, text)))
    }

    /// Pickles call it by this name.
    #[classmethod]
    fn _unpickle(class: &Bound<'_, PyType>, version: u32, text: &str) -> PyResult<Game> {
        if version != PICKLE_VERSION {
            let known = format!("this Stoker reads version {PICKLE_VERSION}");
            return Err(invalid(format!("the game is pickled in version {version}, and {known}")));
        }
        let damaged = |why| invalid(format!("the pickled game is damaged: {why}"));
        serde_json::from_str::<Pickled>(text).map_err(damaged)?.restore(class.py()).map(Game)
    }
}

impl Game {
    fn outcome(&self) -> Option<Outcome> {
        either!(&self.0, course => course.state.outcome())
    }

    fn player_to_move(&self) -> Player {
        either!(&self.0, course => course.state.mover())
    }

    pub fn player(&self, number: Option<i64>) -> PyResult<Player> {
        match number {
            None => Ok(self.player_to_move()),
            Some(1) => Ok(Player::First),
            Some(2) => Ok(Player::Second),
            Some(other) => Err(invalid(format!("the players are 1 and 2, not {other}"))),
        }
    }

    fn board(&self) -> Board {
        either!(&self.0, course => course.state.board())
    }
}
