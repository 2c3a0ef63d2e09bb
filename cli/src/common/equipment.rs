//! `--net` and `--expect`, for the commands that take an agent.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::Deck;
use stoker_harness::Origin;
use stoker_harness::choice::{self, BUILT_IN_NETWORK, Equipment};
use stoker_search::classic::network::Network;

use super::decks;
use super::input::Input;
use super::output::shown;

#[derive(clap::Args)]
pub struct EquipmentOptions {
    /// The network of planner or champion: a file that `stoker train` wrote [default: built-in]
    #[arg(long, value_name = "FILE")]
    net: Vec<PathBuf>,
    /// The opponent's list, or its likely lists, for planner and champion to expect
    #[arg(long, num_args = 1.., value_name = "DECK")]
    expect: Vec<String>,
}

impl EquipmentOptions {
    /// For a command with one agent.
    pub fn load(&self, format: &Format) -> anyhow::Result<Equipment> {
        ensure!(self.net.len() <= 1, "--net takes one file here, as there is one agent");
        let equipment = Equipment::new().expecting(self.expected(format)?);
        Ok(self.networks()?.into_iter().flatten().fold(equipment, Equipment::network))
    }

    /// For the `basic` rules.
    pub fn refuse(&self) -> anyhow::Result<()> {
        ensure!(self.net.is_empty() && self.expect.is_empty(), stoker_harness::Error::NoLearner);
        Ok(())
    }

    /// `None` is the built-in one.
    pub fn networks(&self) -> anyhow::Result<Vec<Option<Arc<Network>>>> {
        self.net.iter().map(|path| network(path)).collect()
    }

    pub fn expected(&self, format: &Format) -> anyhow::Result<Vec<Deck>> {
        decks::load_all("--expect", &self.expect, format)
    }
}

/// For the title of a run's report, such as `, expecting handlock`.
pub fn expecting(origin: &Origin) -> String {
    match &Vec::from_iter(origin.expected())[..] {
        [] => String::new(),
        [only] => format!(", expecting {}", shown(only)),
        all => format!(", expecting one of {} lists", all.len()),
    }
}

fn network(path: &Path) -> anyhow::Result<Option<Arc<Network>>> {
    if path.as_os_str() == BUILT_IN_NETWORK {
        decks::note_hidden_file(BUILT_IN_NETWORK, "the built-in network");
        return Ok(None);
    }
    let Input { name, reader } = Input::open(Some(path))?;
    Ok(Some(choice::read_network(&name, reader)?))
}
