//! `stoker.Encoding`.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};
use stoker_engine::Game;
use stoker_search::learn::{
    self, ActionId, BasicEncoding, ClassicEncoding, Encoding as _, Field, Section,
};

use crate::errors::illegal;
use crate::keywords::argument;

#[derive(Clone, Copy)]
enum Either {
    Basic(BasicEncoding),
    Classic(ClassicEncoding),
}

/// Evaluates one expression for either rule set.
macro_rules! either {
    ($any:expr, $encoding:ident => $work:expr) => {
        match $any {
            Either::Basic($encoding) => $work,
            Either::Classic($encoding) => $work,
        }
    };
}

/// What the action ids and the numbers of an observation mean.
///
/// Every `Game`, `Batch` and environment has one as its `encoding`.
#[pyclass(frozen, module = "stoker")]
pub struct Encoding(Either);

impl From<BasicEncoding> for Encoding {
    fn from(encoding: BasicEncoding) -> Encoding {
        Encoding(Either::Basic(encoding))
    }
}

impl From<ClassicEncoding> for Encoding {
    fn from(encoding: ClassicEncoding) -> Encoding {
        Encoding(Either::Classic(encoding))
    }
}

/// The move that an id stands for, legal or not.
pub fn move_of<E: learn::Encoding>(
    encoding: E,
    action: &Bound<'_, PyAny>,
) -> PyResult<<E::Game as Game>::Move> {
    let id = u32::try_from(argument::<i64>("action", action)?).ok().map(ActionId);
    let last = encoding.action_count() - 1;
    let unknown = || illegal(format!("{action} is no action, since the ids go from 0 to {last}"));
    id.and_then(|id| encoding.move_of(id)).ok_or_else(unknown)
}

#[pymethods]
impl Encoding {
    /// It goes up whenever a position would get other arrays. Store it with a trained model.
    #[classattr]
    fn version() -> u32 {
        learn::VERSION
    }

    /// Every number of an observation stops at this, and at its negative.
    #[classattr]
    fn bound() -> f32 {
        learn::BOUND
    }

    /// How many action ids there are, which is the length of a mask.
    #[getter]
    fn action_count(&self) -> usize {
        either!(self.0, encoding => encoding.action_count())
    }

    /// The length of an observation.
    #[getter]
    fn observation_size(&self) -> usize {
        either!(self.0, encoding => encoding.observation_len())
    }

    /// The slug of each card by its number. Number 0, which stands for no card, has `""`.
    #[getter]
    fn cards(&self) -> Vec<&'static str> {
        let cards = if let Either::Classic(encoding) = self.0 { encoding.cards() } else { &[] };
        [""].into_iter().chain(cards.iter().map(|card| card.slug())).collect()
    }

    /// The name of each number of an observation, such as `hand[2].cost`.
    #[getter]
    fn names(&self) -> Vec<String> {
        self.each_number(|section, row, field| match section.rows {
            1 => format!("{}.{}", section.name, field.name),
            _ => format!("{}[{row}].{}", section.name, field.name),
        })
    }

    /// What each number of an observation was divided by.
    #[getter]
    fn scales<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_vec(py, self.each_number(|_, _, field| field.scale))
    }

    /// The parts of an observation by name. Each is a dict: its `slice`, its `shape` as rows and
    /// fields, and the names of those `fields` with their `meanings`.
    #[getter]
    fn sections<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let sections = PyDict::new(py);
        for section in self.layout() {
            let (part, range) = (PyDict::new(py), section.range());
            part.set_item("slice", PySlice::new(py, range.start as isize, range.end as isize, 1))?;
            part.set_item("shape", (section.rows, section.fields.len()))?;
            part.set_item("fields", Vec::from_iter(section.fields.iter().map(|it| it.name)))?;
            part.set_item("meanings", Vec::from_iter(section.fields.iter().map(|it| it.meaning)))?;
            sections.set_item(section.name, part)?;
        }
        Ok(sections)
    }

    /// What an id means in any position, such as `play slot 2 at 1 on e0`.
    fn action_name(&self, action: &Bound<'_, PyAny>) -> PyResult<String> {
        either!(self.0, encoding => move_of(encoding, action).map(|mv| mv.to_string()))
    }

    fn __repr__(&self) -> String {
        let (version, actions, size) =
            (learn::VERSION, self.action_count(), self.observation_size());
        format!("<stoker.Encoding: version {version}, {actions} actions, {size} numbers>")
    }
}

impl Encoding {
    fn layout(&self) -> Vec<Section> {
        either!(self.0, encoding => encoding.sections())
    }

    fn each_number<T>(&self, describe: impl Fn(&Section, usize, &Field) -> T) -> Vec<T> {
        let mut described = Vec::new();
        for section in self.layout() {
            for row in 0..section.rows {
                described.extend(section.fields.iter().map(|it| describe(&section, row, it)));
            }
        }
        described
    }
}
