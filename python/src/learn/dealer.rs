//! Reads decks and packs once, and then deals any number of games.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use stoker_engine::{Player, Rng};
use stoker_search::basic::play as basic;
use stoker_search::classic::play::{self as classic, Deal};
use stoker_search::play::Table;

use crate::errors::invalid;
use crate::game::Game;
use crate::game::course::Course;
use crate::game::rule_set::RuleSet;
use crate::keywords::{Keywords, argument};
use crate::options::{self, SetUp};

pub enum AnyTable {
    Basic(basic::FastTable),
    Classic(classic::FastTable),
}

impl AnyTable {
    pub fn new(keywords: &Keywords<'_>) -> PyResult<AnyTable> {
        let mulligan = keywords.get("mulligan")?.unwrap_or(true);
        let decks = match keywords.with_game(|options| options.set_up())? {
            SetUp::Classic(decks) => decks,
            SetUp::Basic(_) if !mulligan || keywords.flag("mirror")? => {
                return Err(invalid("mulligan and mirror are for the classic rules"));
            }
            SetUp::Basic(ranges) => return Ok(AnyTable::Basic(basic::FastTable(ranges))),
        };
        let deal = match decks.as_slice() {
            _ if keywords.flag("mirror")? => Deal::mirrors(&decks),
            [a, b] => Some(Deal::new(a, b)),
            _ => Deal::any_two(&decks),
        };
        let deal = deal.ok_or_else(|| invalid("decks takes at least one deck"))?;
        let deal = if mulligan { deal } else { deal.without_mulligan() };
        Ok(AnyTable::Classic(classic::FastTable(deal)))
    }
}

/// The player with this number, 1 or 2.
pub fn seat(number: i64) -> PyResult<Player> {
    match number {
        1 => Ok(Player::First),
        2 => Ok(Player::Second),
        _ => Err(invalid(format!("the seats are 1 and 2, not {number}"))),
    }
}

/// Deals the games of an environment.
#[pyclass(frozen, module = "stoker._native")]
pub struct Dealer {
    table: AnyTable,
    keywords: Py<PyDict>,
}

#[pymethods]
impl Dealer {
    #[new]
    fn new(keywords: Bound<'_, PyDict>) -> PyResult<Dealer> {
        Ok(Dealer { table: AnyTable::new(&keywords.extract()?)?, keywords: keywords.unbind() })
    }

    /// The game of this seed, with the first deck in this seat.
    fn deal(&self, seed: &Bound<'_, PyAny>, seat: i64) -> PyResult<Game> {
        fn dealt(table: &impl Table<Game: RuleSet>, seed: u64, seat: Player) -> Game {
            Game(RuleSet::wrap(Course::new(table.deal(seat, &mut Rng::new(seed, 0)), seed)))
        }
        let (seed, seat) = (argument("seed", seed)?, self::seat(seat)?);
        Ok(match &self.table {
            AnyTable::Basic(table) => dealt(table, seed, seat),
            AnyTable::Classic(table) => dealt(table, seed, seat),
        })
    }

    /// A game that reaches this many moves is cut off.
    #[getter]
    fn max_moves(&self) -> u32 {
        match self.table {
            AnyTable::Basic(_) => basic::FastTable::MAX_ACTIONS,
            AnyTable::Classic(_) => classic::FastTable::MAX_ACTIONS,
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Py<PyDict>,)) {
        (py.get_type::<Dealer>(), (self.keywords.clone_ref(py),))
    }
}

/// A built-in agent's name as it prints. Raises `InvalidInput` if there is no such agent.
#[pyfunction]
pub fn agent_name(opponent: &str) -> PyResult<String> {
    options::agent(opponent).map(|agent| agent.to_string())
}
