//! The result of a run, as JSON and from the JSON of shards.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use stoker_search::play::{Estimate, Hypothesis, Sprt, Tally};

use super::{Plan, Standing};
use crate::merge::Sum;
use crate::{Origin, Pace, Rules};

/// The result of a [`Contest`](super::Contest).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What was to be played.
    pub plan: Plan,
    /// The run, and the part of it.
    pub origin: Origin,
    /// One for each of the plan's pairings.
    pub(super) tallies: Vec<Tally>,
    /// The sequential test, which gives its verdict on the [total](Report::total).
    pub sprt: Option<Sprt>,
    /// Whether it was cut short. What it holds is then the start of each match.
    pub interrupted: bool,
    /// How fast it went.
    pub pace: Pace,
    /// The name of the simulator or the vector lanes that played. Merging leaves it empty.
    pub method: &'static str,
}

/// One match.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Meeting<'a> {
    /// The names of A's and B's decks, if each has a fixed one.
    pub decks: Option<[&'a str; 2]>,
    /// The seed with which it can be played alone.
    pub seed: u64,
    /// Its counts.
    pub tally: Tally,
}

impl Report {
    /// The counts over all matches.
    pub fn total(&self) -> Tally {
        self.tallies.iter().copied().sum()
    }

    /// The matches. There is one, unless it is a round robin.
    pub fn matches(&self) -> impl Iterator<Item = Meeting<'_>> {
        let played = self.plan.pairings().into_iter().zip(&self.tallies);
        played.map(|(it, &tally)| Meeting { decks: self.plan.deck_names(it), seed: it.seed, tally })
    }
}

/// Games that were never played have no score.
pub(super) fn estimate(tally: &Tally) -> Option<Estimate> {
    (tally.games > 0).then(|| tally.estimate())
}

pub(super) fn or_nulls<S: Serializer>(it: &Option<Estimate>, out: S) -> Result<S::Ok, S::Error> {
    match it {
        Some(estimate) => estimate.serialize(out),
        None => out.collect_map(["score", "score_error", "elo", "elo_error"].map(|key| (key, ()))),
    }
}

#[derive(Serialize)]
struct Json<'a> {
    rules: Rules,
    seed: u64,
    agents: &'a [String; 2],
    fixed_seats: bool,
    decks: Vec<&'a str>,
    #[serde(flatten)]
    total: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    standings: Vec<Standing<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    matches: Vec<MatchJson<'a>>,
    interrupted: bool,
    origin: &'a Origin,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    tally: Tally,
    mean_actions: f64,
    mean_turns: f64,
    mean_legal_moves: f64,
    #[serde(flatten, serialize_with = "or_nulls")]
    estimate: Option<Estimate>,
}

#[derive(Serialize)]
struct MatchJson<'a> {
    decks: Option<[&'a str; 2]>,
    seed: u64,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Serialize)]
struct SprtJson {
    #[serde(flatten)]
    sprt: Sprt,
    llr: f64,
    bounds: [f64; 2],
    result: &'static str,
}

impl From<Tally> for Figures {
    fn from(tally: Tally) -> Figures {
        Figures {
            tally,
            mean_actions: tally.mean_actions(),
            mean_turns: tally.mean_turns(),
            mean_legal_moves: tally.mean_legal_moves(),
            estimate: estimate(&tally),
        }
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (plan, total) = (&self.plan, self.total());
        let sprt = self.sprt.map(|sprt| {
            let result = match sprt.verdict(&total) {
                Some(Hypothesis::H0) => "H0",
                Some(Hypothesis::H1) => "H1",
                None => "undecided",
            };
            SprtJson { sprt, llr: sprt.llr(&total), bounds: sprt.bounds(), result }
        });
        let matches = (self.matches().filter(|_| plan.is_round_robin()))
            .map(|Meeting { decks, seed, tally }| MatchJson { decks, seed, figures: tally.into() });
        let json = Json {
            rules: plan.rules,
            seed: plan.seed,
            agents: &plan.agents,
            fixed_seats: plan.fixed_seats,
            decks: plan.decks().collect(),
            total: total.into(),
            sprt,
            standings: self.standings(),
            matches: matches.collect(),
            interrupted: self.interrupted,
            origin: &self.origin,
        };
        json.serialize(out)
    }
}

/// The shards of a run so far.
pub(crate) struct Merged(Report);

impl Merged {
    pub fn new(origin: Origin) -> Option<Merged> {
        let plan =
            Plan::deserialize(&origin.settings).ok().filter(|it| it.check_limits().is_ok())?;
        let (tallies, pace) = (vec![Tally::default(); plan.pairings().len()], Pace::default());
        let report =
            Report { plan, origin, tallies, sprt: None, interrupted: false, pace, method: "" };
        Some(Merged(report))
    }
}

impl Sum for Merged {
    fn add(&mut self, _index: u32, shard: Value) -> Option<()> {
        let Report { plan, tallies, .. } = &mut self.0;
        let parts = match shard.get("matches") {
            Some(matches) => Vec::deserialize(matches),
            None => Tally::deserialize(shard).map(|tally| vec![tally]),
        };
        let parts: Vec<Tally> = parts.ok().filter(|parts| parts.len() == tallies.len())?;
        let fits = |(sum, part): (&Tally, &Tally)| {
            part.games <= plan.games - sum.games && part.is_consistent()
        };
        let add = |(sum, part): (&mut Tally, &Tally)| *sum = *sum + *part;
        (tallies.iter().zip(&parts).all(fits)).then(|| tallies.iter_mut().zip(&parts).for_each(add))
    }

    fn finish(self: Box<Self>) -> Option<crate::Report> {
        let is_complete = self.0.tallies.iter().all(|tally| tally.games == self.0.plan.games);
        is_complete.then_some(crate::Report::Play(self.0))
    }
}
