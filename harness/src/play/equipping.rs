//! Hands a contest's networks and expected lists to its learning agents.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stoker_engine::classic::deck::Deck;
use stoker_search::agent::Agent;
use stoker_search::classic::network::Network;

use super::plan::{Entrant, entrants};
use super::{Competitor, Contest, Game, MAX_DECKS};
use crate::Error;
use crate::choice::{Equipment, fingerprint};

/// The agents' equipment, among the settings of a run. Without any it leaves no mark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Given {
    /// The fingerprint of each agent's network, or `None` for the built-in one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nets: Vec<Option<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    expect: Vec<Entrant>,
}

impl Given {
    pub fn new(equipment: &[Equipment]) -> Given {
        let nets = equipment.iter().map(|it| it.network.as_deref().map(fingerprint));
        let has_net = equipment.iter().any(|it| it.network.is_some());
        let expected = equipment.iter().map(|it| &it.expected).find(|decks| !decks.is_empty());
        Given {
            nets: if has_net { nets.collect() } else { Vec::new() },
            expect: expected.map(|decks| entrants(decks)).unwrap_or_default(),
        }
    }
}

impl Contest {
    /// The networks of `planner` and `champion`: one for all of them, or one for each of the agents
    /// in their order. `None` is the built-in one, and stands in for an agent that has none.
    pub fn networks(self, networks: impl IntoIterator<Item = Option<Arc<Network>>>) -> Contest {
        Contest { networks: networks.into_iter().collect(), ..self }
    }

    /// The lists that `planner` and `champion` expect of their opponents.
    pub fn expecting(self, decks: impl IntoIterator<Item = Deck>) -> Contest {
        Contest { expected: decks.into_iter().collect(), ..self }
    }

    /// That of each agent.
    pub(super) fn equipment(&self) -> Result<Vec<Equipment>, Error> {
        let is_learner = |agent: &Competitor| agent.built_in().is_some_and(Agent::has_network);
        let (networks, agents) = (self.networks.len(), self.agents.len());
        if self.networks.iter().any(Option::is_some) || !self.expected.is_empty() {
            if matches!(self.game, Game::Basic(..)) || !self.agents.iter().any(is_learner) {
                return Err(Error::NoLearner);
            } else if self.expected.len() > MAX_DECKS {
                return Err(Error::DeckCount(self.expected.len()));
            } else if self.expected.iter().any(|deck| deck.format() != self.format()) {
                return Err(Error::MixedFormats);
            }
        }
        if networks > 1 && networks != agents {
            return Err(Error::NetworkCount { networks, agents });
        }
        let equip = |(place, agent): (usize, &Competitor)| {
            let own = self.networks.get(place).or(self.networks.first()).cloned().flatten();
            match own {
                _ if is_learner(agent) => {
                    Ok(Equipment { network: own, expected: self.expected.clone() })
                }
                Some(_) if networks > 1 => Err(Error::SurplusNetwork(agent.to_string())),
                _ => Ok(Equipment::new()),
            }
        };
        self.agents.iter().enumerate().map(equip).collect()
    }
}
