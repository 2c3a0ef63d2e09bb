//! The keywords `net` and `expect`.

use std::sync::Arc;

use pyo3::prelude::*;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::Deck;
use stoker_harness::Error;
use stoker_harness::choice::{BUILT_IN_NETWORK, Equipment, read_network};
use stoker_harness::files::shown;
use stoker_search::classic::network::Network;

use super::job_error;
use crate::errors::{bad_choice, invalid};
use crate::input::{Given, open};
use crate::keywords::Keywords;
use crate::options::{load_each, one_or_many};

/// For a call with one agent.
pub fn equipment(keywords: &Keywords<'_>, format: &Format) -> PyResult<Equipment> {
    let networks = networks(keywords)?;
    if networks.len() > 1 {
        return Err(invalid("net is one network here, as there is one agent"));
    }
    let equipment = Equipment::new().expecting(expected(keywords, format)?);
    Ok(networks.into_iter().flatten().fold(equipment, Equipment::network))
}

/// For the `basic` rules.
pub fn refuse(keywords: &Keywords<'_>) -> PyResult<()> {
    let is_given = keywords.raw("net").or(keywords.raw("expect")).is_some();
    if is_given { Err(job_error(Error::NoLearner)) } else { Ok(()) }
}

/// `None` is the built-in one.
pub fn networks(keywords: &Keywords<'_>) -> PyResult<Vec<Option<Arc<Network>>>> {
    one_or_many(keywords.raw("net").as_ref())?.iter().map(network).collect()
}

pub fn expected(keywords: &Keywords<'_>, format: &Format) -> PyResult<Vec<Deck>> {
    let Some(decks) = keywords.raw("expect") else { return Ok(Vec::new()) };
    load_each("expect", &one_or_many(Some(&decks))?, format)
}

fn network(item: &Bound<'_, PyAny>) -> PyResult<Option<Arc<Network>>> {
    if item.is_none() {
        return Ok(None);
    }
    let read = match Given::of(item, "a network")? {
        Given::Word(word) if word == BUILT_IN_NETWORK => return Ok(None),
        Given::Word(path) => read_network(&shown(&path), open(path.as_ref())?),
        Given::Path(path) => read_network(&shown(&path), open(&path)?),
        Given::Carried(path, bytes) => read_network(&shown(&path), &bytes[..]),
        Given::Text(bytes) => read_network("the network", &bytes[..]),
    };
    read.map(Some).map_err(bad_choice)
}
