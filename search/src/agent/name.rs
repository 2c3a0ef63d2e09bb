//! Agents as text, such as `greedy`, `mcts:1000` and `rollout:50ms`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::{Agent, Budget};

const MAX_SIMULATIONS: u32 = 10_000_000;
const TIMES: std::ops::RangeInclusive<Duration> =
    Duration::from_millis(1)..=Duration::from_secs(600);

/// Text that names no [`Agent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownAgent {
    /// The part before the colon is wrong.
    #[error("the agents are random, greedy, rollout[:N], mcts[:N], planner and champion[:N]")]
    Name,
    /// The part after the colon is wrong.
    #[error(
        "a budget is 1 to {MAX_SIMULATIONS} simulations a move, as in mcts:1000, or a time from \
         1ms to 600s, as in mcts:50ms"
    )]
    Budget,
    /// The agent does not search.
    #[error("only rollout, mcts and champion take a budget")]
    SurplusBudget,
}

impl FromStr for Agent {
    type Err = UnknownAgent;

    fn from_str(text: &str) -> Result<Agent, UnknownAgent> {
        let text = text.to_ascii_lowercase();
        let (name, budget) = text.split_once(':').map_or((&*text, None), |(a, b)| (a, Some(b)));
        let searching = || budget.map_or(Some(Budget::default()), parse_budget);
        match name.trim() {
            "random" | "greedy" | "planner" if budget.is_some() => Err(UnknownAgent::SurplusBudget),
            "random" => Ok(Agent::Random),
            "greedy" => Ok(Agent::Greedy),
            "rollout" => searching().map(Agent::Rollout).ok_or(UnknownAgent::Budget),
            "mcts" => searching().map(Agent::Mcts).ok_or(UnknownAgent::Budget),
            "planner" => Ok(Agent::Planner),
            "champion" if budget.is_none() => Ok(Agent::CHAMPION),
            "champion" => searching().map(Agent::Champion).ok_or(UnknownAgent::Budget),
            _ => Err(UnknownAgent::Name),
        }
    }
}

fn parse_budget(text: &str) -> Option<Budget> {
    let text = text.trim();
    let Some(time) = text.strip_suffix('s') else {
        let count = text.replace('_', "").parse().ok()?;
        return (1..=MAX_SIMULATIONS).contains(&count).then_some(Budget::Simulations(count));
    };
    let (number, micros) = time.strip_suffix('m').map_or((time, 1e6), |number| (number, 1e3));
    let time = Duration::from_micros((number.trim().parse::<f64>().ok()? * micros).round() as u64);
    TIMES.contains(&time).then_some(Budget::Time(time))
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Agent::Random => f.pad("random"),
            Agent::Greedy => f.pad("greedy"),
            Agent::Rollout(budget) => f.pad(&format!("rollout:{budget}")),
            Agent::Mcts(budget) => f.pad(&format!("mcts:{budget}")),
            Agent::Planner => f.pad("planner"),
            Agent::Champion(budget) => f.pad(&format!("champion:{budget}")),
        }
    }
}

/// Writes `1000` or `50ms`.
impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Budget::Simulations(count) => count.fmt(f),
            Budget::Time(time) => f.pad(&format!("{}ms", time.as_micros() as f64 / 1e3)),
        }
    }
}
