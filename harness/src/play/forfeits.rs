//! A match's counts, with the reasons for its forfeits.

use serde::{Deserialize, Serialize};
use stoker_search::play::{Forfeit, ForfeitReason, Tally};

/// The games that one agent has forfeited for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeits {
    /// Its name, as in [`Plan::agent_names`](super::Plan::agent_names).
    pub agent: String,
    /// Why.
    pub reason: ForfeitReason,
    /// How many.
    pub games: u64,
    /// The first of them, counted from 1 within its match, as the logs are.
    pub first_game: u64,
    /// What happened in that one.
    pub detail: String,
}

impl Forfeits {
    pub(super) fn one(agent: &str, game: u64, Forfeit { reason, detail, .. }: Forfeit) -> Forfeits {
        Forfeits { agent: agent.into(), reason, games: 1, first_game: game + 1, detail }
    }

    fn key(&self) -> (&str, ForfeitReason) {
        (&self.agent, self.reason)
    }
}

/// Without forfeits it serializes as its tally.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    #[serde(flatten)]
    pub tally: Tally,
    /// By agent and reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeit_reasons: Vec<Forfeits>,
}

impl Score {
    pub fn total<'a>(scores: impl IntoIterator<Item = &'a Score>) -> Score {
        let mut total = Score::default();
        scores.into_iter().for_each(|score| total.add(score));
        total
    }

    /// Parts of one match add up to the same in any order.
    pub fn add(&mut self, other: &Score) {
        self.tally = self.tally + other.tally;
        other.forfeit_reasons.iter().for_each(|forfeits| self.note(forfeits.clone()));
    }

    pub fn note(&mut self, new: Forfeits) {
        match self.forfeit_reasons.binary_search_by(|known| known.key().cmp(&new.key())) {
            Ok(place) => {
                let known = &mut self.forfeit_reasons[place];
                known.games += new.games;
                if new.first_game < known.first_game {
                    (known.first_game, known.detail) = (new.first_game, new.detail);
                }
            }
            Err(place) => self.forfeit_reasons.insert(place, new),
        }
    }

    /// Whether play could have given it, which matters for one read from a file.
    pub fn is_consistent(&self) -> bool {
        let explained: u128 = self.forfeit_reasons.iter().map(|it| u128::from(it.games)).sum();
        self.tally.is_consistent() && explained == self.tally.forfeits.into()
    }
}

impl From<Tally> for Score {
    fn from(tally: Tally) -> Score {
        Score { tally, forfeit_reasons: Vec::new() }
    }
}
