//! The result of a run, as JSON and from the JSON of shards.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use stoker_search::play::{Estimate, Hypothesis, Sprt, Tally};

use super::forfeits::Score;
use super::{Forfeits, Plan, RatedAgent, Standing};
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
    pub(super) scores: Vec<Score>,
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
    /// The names of A and B.
    pub agents: [&'a str; 2],
    /// The names of A's and B's decks, if each has a fixed one.
    pub decks: Option<[&'a str; 2]>,
    /// The seed with which it can be played alone.
    pub seed: u64,
    /// Its counts.
    pub tally: Tally,
    /// The reasons for its forfeits.
    pub forfeits: &'a [Forfeits],
}

impl Report {
    /// The counts over all matches.
    pub fn total(&self) -> Tally {
        self.scores.iter().map(|score| score.tally).sum()
    }

    /// The forfeits of all matches, by agent and reason.
    pub fn forfeits(&self) -> Vec<Forfeits> {
        Score::total(&self.scores).forfeit_reasons
    }

    /// The matches. There is one, unless it is a round robin.
    pub fn matches(&self) -> impl Iterator<Item = Meeting<'_>> {
        self.plan.pairings().into_iter().zip(&self.scores).map(|(pairing, score)| Meeting {
            agents: pairing.agents.map(|place| self.plan.agents[place].as_str()),
            decks: self.plan.deck_names(pairing),
            seed: pairing.seed,
            tally: score.tally,
            forfeits: &score.forfeit_reasons,
        })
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
    agents: &'a [String],
    fixed_seats: bool,
    decks: Vec<&'a str>,
    #[serde(flatten)]
    total: Figures,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forfeit_reasons: Vec<Forfeits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    standings: Vec<Standing<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ratings: Vec<RatedAgent>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    agents: Option<[&'a str; 2]>,
    decks: Option<[&'a str; 2]>,
    seed: u64,
    #[serde(flatten)]
    figures: Figures,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    forfeit_reasons: &'a [Forfeits],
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
        let matches = self.matches().filter(|_| plan.is_round_robin()).map(|it| MatchJson {
            agents: plan.rates_agents().then_some(it.agents),
            decks: it.decks,
            seed: it.seed,
            figures: it.tally.into(),
            forfeit_reasons: it.forfeits,
        });
        let json = Json {
            rules: plan.rules,
            seed: plan.seed,
            agents: &plan.agents,
            fixed_seats: plan.fixed_seats,
            decks: plan.decks().collect(),
            total: total.into(),
            forfeit_reasons: self.forfeits(),
            sprt,
            standings: self.standings(),
            ratings: self.ratings(),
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
        let (scores, pace) = (vec![Score::default(); plan.pairings().len()], Pace::default());
        let report =
            Report { plan, origin, scores, sprt: None, interrupted: false, pace, method: "" };
        Some(Merged(report))
    }
}

impl Sum for Merged {
    fn add(&mut self, _index: u32, shard: Value) -> Option<()> {
        let Report { plan, scores, .. } = &mut self.0;
        let parts = match shard.get("matches") {
            Some(matches) => Vec::deserialize(matches),
            None => Score::deserialize(shard).map(|score| vec![score]),
        };
        let parts: Vec<Score> = parts.ok().filter(|parts| parts.len() == scores.len())?;
        let fits = |(sum, part): (&Score, &Score)| {
            part.tally.games <= plan.games - sum.tally.games && part.is_consistent()
        };
        let add = |(sum, part): (&mut Score, &Score)| sum.add(part);
        (scores.iter().zip(&parts).all(fits)).then(|| scores.iter_mut().zip(&parts).for_each(add))
    }

    fn finish(self: Box<Self>) -> Option<crate::Report> {
        let is_complete = self.0.scores.iter().all(|score| score.tally.games == self.0.plan.games);
        is_complete.then_some(crate::Report::Play(self.0))
    }
}
