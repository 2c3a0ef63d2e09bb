//! What a learning agent can be given: another network, and the opponent's likely lists.

use std::io::Read;
use std::sync::Arc;

use stoker_engine::classic::deck::Deck;
use stoker_search::agent::Agent;
use stoker_search::classic::network::Network;
use stoker_search::classic::strategy::Strategist;

use super::{BadChoice, read_up_to};
use crate::Error;

/// The word that stands for no file, where each agent is given a network.
pub const BUILT_IN_NETWORK: &str = "built-in";

/// A network from an opened file, which messages call `name`.
///
/// # Errors
///
/// The file cannot be read, or is no whole network that this version knows.
pub fn read_network(name: &str, reader: impl Read) -> Result<Arc<Network>, BadChoice> {
    let bytes = read_up_to(Network::MAX_BYTES, name, reader)?;
    Network::from_bytes(&bytes).map(Arc::new).map_err(BadChoice::invalid(name))
}

/// How reports name a network.
pub(crate) fn fingerprint(network: &Network) -> String {
    format!("{:016x}", network.fingerprint())
}

/// What `--net` and `--expect` give one agent.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Equipment {
    pub(crate) network: Option<Arc<Network>>,
    pub(crate) expected: Vec<Deck>,
}

impl Equipment {
    /// The built-in network, and no knowledge of the opponent's list.
    pub fn new() -> Equipment {
        Equipment::default()
    }

    /// In place of the built-in one.
    pub fn network(self, network: Arc<Network>) -> Equipment {
        Equipment { network: Some(network), ..self }
    }

    /// The opponent's list, or its likely lists.
    pub fn expecting(self, decks: impl IntoIterator<Item = Deck>) -> Equipment {
        Equipment { expected: decks.into_iter().collect(), ..self }
    }

    /// The agent with this equipment.
    ///
    /// # Errors
    ///
    /// There is equipment, and the agent has no use for it.
    pub fn strategist(&self, agent: Agent) -> Result<Strategist, Error> {
        if !agent.has_network() && (self.network.is_some() || !self.expected.is_empty()) {
            return Err(Error::NoLearner);
        }
        let strategist = Strategist::new(agent).expecting(&self.expected);
        Ok(self.network.clone().into_iter().fold(strategist, Strategist::network))
    }

    /// The agent's name in reports. With a network of its own it is another player, as in
    /// `planner@1f0c93ab`.
    pub fn name(&self, agent: impl std::fmt::Display) -> String {
        match &self.network {
            Some(network) => format!("{agent}@{:08x}", network.fingerprint() as u32),
            None => agent.to_string(),
        }
    }
}
