//! A round robin, deck by deck.

use stoker_search::play::{Estimate, Tally};

use super::Report;
use super::report::{estimate, or_nulls};

/// One deck's results in a round robin.
#[derive(Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Standing<'a> {
    /// Its name.
    pub deck: &'a str,
    /// Its games on both sides.
    pub games: u64,
    /// Its score over those, if there are any.
    #[serde(flatten, serialize_with = "or_nulls")]
    pub overall: Option<Estimate>,
    /// Against each deck, in the order of the standings, with this deck in agent A's hands.
    #[serde(skip)]
    pub cells: Vec<Option<Estimate>>,
}

impl Report {
    /// The decks of a round robin between two agents, the best first. Any other run has no standings.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        if self.plan.rates_agents() || !self.plan.is_round_robin() {
            return Vec::new();
        }
        let decks: Vec<&str> = self.plan.decks().collect();
        let mut totals = vec![Tally::default(); decks.len()];
        let mut cells = vec![vec![None; decks.len()]; decks.len()];
        for (pairing, score) in self.plan.pairings().into_iter().zip(&self.scores) {
            let ([a, b], tally) = (pairing.decks, score.tally);
            (totals[a], totals[b]) = (totals[a] + tally, totals[b] + tally.mirrored());
            cells[a][b] = estimate(&tally);
            if self.plan.is_symmetric() {
                cells[b][a] = estimate(&tally.mirrored());
            }
        }
        let merit = |deck: usize| if totals[deck].games == 0 { -1.0 } else { totals[deck].score() };
        let mut order: Vec<usize> = (0..decks.len()).collect();
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        let standing = |&deck: &usize| Standing {
            deck: decks[deck],
            games: totals[deck].games,
            overall: estimate(&totals[deck]),
            cells: order.iter().map(|&opponent| cells[deck][opponent]).collect(),
        };
        order.iter().map(standing).collect()
    }
}
