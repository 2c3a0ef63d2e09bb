//! The native half of `stoker.Batch`, which writes into the arrays that the Python half gives it.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use stoker_search::agent::Agent;
use stoker_search::basic::play as basic;
use stoker_search::classic::play as classic;
use stoker_search::learn::{Arrays, Batch, BatchError, Encode, Transition};
use stoker_search::play::Table;

use super::dealer::{AnyTable, seat};
use super::encoding::Encoding;
use crate::caller::Call;
use crate::errors::{failed, illegal, invalid};
use crate::game::Game;
use crate::game::course::Course;
use crate::game::rule_set::RuleSet;
use crate::jobs::MAX_THREADS;
use crate::keywords::{Keywords, argument};
use crate::options;

/// Their arrays take about 9 GB.
const MAX_GAMES: u64 = 1 << 20;
/// `greedy` moves in so many games before Ctrl-C would be missed.
const QUICK_GREEDY_GAMES: usize = 256;

enum AnyBatch {
    Basic(Batch<basic::FastTable>),
    Classic(Batch<classic::FastTable>),
}

/// Evaluates one expression for either rule set.
macro_rules! either {
    ($any:expr, $batch:ident => $work:expr) => {
        match $any {
            AnyBatch::Basic($batch) => $work,
            AnyBatch::Classic($batch) => $work,
        }
    };
}

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// Each game's reward, whether it is done, whether it was truncated, and its next player.
type Columns<'py> = (Column<'py, f32>, Column<'py, bool>, Column<'py, bool>, Column<'py, i8>);

/// The observations, the masks, the last observations, and whether the first two are untouched.
#[derive(FromPyObject)]
struct Out<'py>(
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray2<'py, bool>,
    PyReadwriteArray2<'py, f32>,
    bool,
);

impl Out<'_> {
    fn arrays(&mut self) -> PyResult<Arrays<'_>> {
        let arrays = Arrays::new(self.0.as_slice_mut()?, self.1.as_slice_mut()?);
        let arrays = arrays.with_last_observations(self.2.as_slice_mut()?);
        Ok(if self.3 { arrays.untouched() } else { arrays })
    }
}

/// The games of a `Batch`.
#[pyclass(module = "stoker._native")]
pub struct Games {
    batch: AnyBatch,
    opponent: Option<Agent>,
    /// The opponent was hurried, and the caller has missed the results.
    is_interrupted: bool,
}

#[pymethods]
impl Games {
    #[new]
    fn new(keywords: Keywords<'_>) -> PyResult<Games> {
        let opponent = keywords.get::<String>("opponent")?;
        let opponent = opponent.as_deref().map(options::agent).transpose()?;
        let batch = match AnyTable::new(&keywords)? {
            AnyTable::Basic(table) => AnyBatch::Basic(set_up(table, opponent, &keywords)?),
            AnyTable::Classic(table) => AnyBatch::Classic(set_up(table, opponent, &keywords)?),
        };
        Ok(Games { batch, opponent, is_interrupted: false })
    }

    fn __len__(&self) -> usize {
        either!(&self.batch, batch => batch.len())
    }

    #[getter]
    fn encoding(&self) -> Encoding {
        either!(&self.batch, batch => batch.encoding().into())
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<&Bound<'py, PyAny>>,
        mut out: Out<'py>,
    ) -> PyResult<Columns<'py>> {
        let (seed, arrays) = (seed.map(|seed| argument("seed", seed)).transpose()?, out.arrays()?);
        let done = either!(&mut self.batch, batch => run(py, batch, self.opponent, |batch| {
            seed.into_iter().for_each(|seed| batch.set_seed(seed));
            batch.reset(arrays).map(<[_]>::to_vec)
        }));
        self.columns(py, done)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        mut out: Out<'py>,
    ) -> PyResult<Columns<'py>> {
        if self.is_interrupted {
            return Err(invalid("the last call was interrupted: call reset first"));
        }
        // A copy, which no other thread can change between the check and the move.
        let (actions, arrays) = (actions.as_array().to_vec(), out.arrays()?);
        let done = either!(&mut self.batch, batch => run(py, batch, self.opponent, |batch| {
            batch.step(&actions, arrays).map(<[_]>::to_vec)
        }));
        self.columns(py, done)
    }

    fn choose<'py>(&mut self, py: Python<'py>, agent: &str) -> PyResult<Column<'py, i64>> {
        let agent = options::agent(agent)?;
        let actions =
            either!(&mut self.batch, batch => run(py, batch, Some(agent), |it| it.choose(agent)));
        Ok(PyArray1::from_iter(py, actions?.map_err(refusal)?.into_iter().map(i64::from)))
    }

    fn game(&self, row: usize, seed: u64) -> PyResult<Game> {
        let course = either!(&self.batch, batch => {
            batch.game(row).map(|game| RuleSet::wrap(Course::new(*game, seed)))
        });
        course.map(Game).ok_or_else(|| refusal(BatchError::NotDealt))
    }
}

impl Games {
    fn columns<'py>(
        &mut self,
        py: Python<'py>,
        done: PyResult<Result<Vec<Transition>, BatchError>>,
    ) -> PyResult<Columns<'py>> {
        let rows = done.inspect_err(|_| self.is_interrupted = true)?.map_err(refusal)?;
        self.is_interrupted = false;
        Ok((
            PyArray1::from_iter(py, rows.iter().map(|row| row.reward)),
            PyArray1::from_iter(py, rows.iter().map(|row| row.done)),
            PyArray1::from_iter(py, rows.iter().map(|row| row.truncated)),
            PyArray1::from_iter(py, rows.iter().map(|row| row.player as i8 + 1)),
        ))
    }
}

fn set_up<T: Table<Game: Encode>>(
    table: T,
    opponent: Option<Agent>,
    keywords: &Keywords<'_>,
) -> PyResult<Batch<T>> {
    let games = keywords.number("games", 1..=MAX_GAMES)?;
    let games = games.ok_or_else(|| invalid("games is a number, not None"))?;
    let mut batch = Batch::new(table, games as usize);
    batch.set_seed(keywords.seed()?);
    if let Some(opponent) = opponent {
        batch = batch.against(opponent);
    }
    if let Some(number) = keywords.get("seat")? {
        batch = batch.with_seat(seat(number)?);
    }
    let threads = keywords.number("threads", 1..=MAX_THREADS)?;
    let threads = threads.and_then(|threads| NonZeroUsize::new(threads as usize));
    let threads = threads.or_else(|| available_parallelism().ok());
    batch.with_threads(threads.unwrap_or(NonZeroUsize::MIN)).map_err(refusal)
}

/// Works without the GIL, and answers Ctrl-C if this agent may take long.
fn run<T: Table<Game: Encode> + Send, R: Send>(
    py: Python<'_>,
    batch: &mut Batch<T>,
    agent: Option<Agent>,
    work: impl FnOnce(&mut Batch<T>) -> R + Send,
) -> PyResult<R> {
    let is_quick = match agent {
        None | Some(Agent::Random) => true,
        Some(agent) => agent == Agent::Greedy && batch.len() <= QUICK_GREEDY_GAMES,
    };
    if is_quick {
        return Ok(py.detach(|| work(batch)));
    }
    let call = Call::new();
    let caller = call.caller.clone();
    batch.hurry_when(move || caller.is_stopped());
    let done = call.run(py, || work(batch));
    batch.hurry_when(|| false);
    done
}

fn refusal(error: BatchError) -> PyErr {
    match error {
        BatchError::NoSuchAction { .. } | BatchError::Illegal { .. } => illegal(error),
        BatchError::NoThreads(_) => failed(error),
        _ => invalid(error),
    }
}
