//! A round robin, agent by agent.

use stoker_search::play::{Estimate, Rating, Tally};

use super::Report;
use super::report::estimate;

/// One agent's results in a round robin of agents.
#[derive(Debug, serde::Serialize)]
#[non_exhaustive]
pub struct RatedAgent {
    /// Its name, as in [`Plan::agent_names`](super::Plan::agent_names).
    pub agent: String,
    /// Its games.
    pub games: u64,
    /// How many of them it forfeited.
    pub forfeits: u64,
    /// Its score over those, if there are any.
    #[serde(flatten, serialize_with = "score_alone")]
    pub overall: Option<Estimate>,
    /// Its rating, from one fit to all the run's games.
    #[serde(flatten)]
    pub rating: Rating,
    /// Against each agent, in the order of the ratings.
    #[serde(skip)]
    pub cells: Vec<Option<Estimate>>,
}

fn score_alone<S: serde::Serializer>(it: &Option<Estimate>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map([
        ("score", it.map(|it| it.score)),
        ("score_error", it.map(|it| it.score_error)),
    ])
}

impl Report {
    /// The agents of a run with more than two, the best first. Any other run has no ratings.
    pub fn ratings(&self) -> Vec<RatedAgent> {
        if !self.plan.rates_agents() {
            return Vec::new();
        }
        let (names, pairings) = (self.plan.agent_names(), self.plan.pairings());
        let matches = pairings.iter().zip(&self.scores).map(|(it, score)| (it.agents, score.tally));
        let ratings = Rating::fit(names.len(), matches.clone());
        let mut against = vec![vec![Tally::default(); names.len()]; names.len()];
        for ([a, b], tally) in matches {
            against[a][b] = against[a][b] + tally;
            against[b][a] = against[b][a] + tally.mirrored();
        }
        let (forfeits, mut order) = (self.forfeits(), Vec::from_iter(0..names.len()));
        order.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
        let rated = |&agent: &usize| {
            let total: Tally = against[agent].iter().copied().sum();
            let own = forfeits.iter().filter(|it| it.agent == names[agent]);
            RatedAgent {
                agent: names[agent].clone(),
                games: total.games,
                forfeits: own.map(|it| it.games).sum(),
                overall: estimate(&total),
                rating: ratings[agent],
                cells: order.iter().map(|&other| estimate(&against[agent][other])).collect(),
            }
        };
        order.iter().map(rated).collect()
    }
}
