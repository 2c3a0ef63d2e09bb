//! The result of a run, as text and as JSON.

use std::io::{self, Write};

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::Value;
use stoker_search::play::{Estimate, Hypothesis, Sprt, Tally};

use super::plan::Plan;
use super::standings::{self, Standing, standings};
use crate::common::options::Rules;
use crate::common::output::{self, BOLD, count};
use crate::common::shard::{Origin, Sharding};

pub struct Report {
    pub plan: Plan,
    pub sharding: Sharding,
    /// One for each of the plan's pairings.
    pub tallies: Vec<Tally>,
    pub sprt: Option<Sprt>,
    pub interrupted: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    rules: Rules,
    seed: u64,
    agents: &'a [String; 2],
    fixed_seats: bool,
    decks: Vec<&'a str>,
    #[serde(flatten)]
    total: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<Test>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    standings: Vec<Standing<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    matches: Vec<Meeting<'a>>,
    interrupted: bool,
    origin: Origin,
}

#[derive(serde::Serialize)]
struct Figures {
    #[serde(flatten)]
    tally: Tally,
    mean_actions: f64,
    mean_turns: f64,
    mean_legal_moves: f64,
    #[serde(flatten)]
    estimate: Estimate,
}

/// One match of a round robin.
#[derive(serde::Serialize)]
struct Meeting<'a> {
    decks: [&'a str; 2],
    seed: u64,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(serde::Serialize)]
struct Test {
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
            estimate: tally.estimate(),
        }
    }
}

impl Report {
    /// The whole run, from the JSON of all its shards.
    pub fn from_shards(shards: &[Value]) -> anyhow::Result<Report> {
        let settings = &shards.first().context("there is no shard")?["origin"]["settings"];
        let plan = Plan::deserialize(settings).context("the shards' settings are damaged")?;
        ensure!(plan.is_within_limits(), "the shards' settings are damaged");
        let mut tallies = vec![Tally::default(); plan.pairings().len()];
        for (shard, number) in shards.iter().zip(1..) {
            let damaged = || format!("the counts of shard {number} are damaged");
            let parts = match shard.get("matches") {
                Some(matches) => Vec::deserialize(matches),
                None => Tally::deserialize(shard).map(|tally| vec![tally]),
            };
            let parts: Vec<Tally> = parts.with_context(damaged)?;
            ensure!(parts.len() == tallies.len(), damaged());
            for (sum, part) in tallies.iter_mut().zip(parts) {
                ensure!(part.games <= plan.games - sum.games && part.is_consistent(), damaged());
                *sum = *sum + part;
            }
        }
        let complete = tallies.iter().all(|tally| tally.games == plan.games);
        ensure!(complete, "the shards hold fewer than {} games", plan.games);
        let sharding = Sharding { shard: None };
        Ok(Report { plan, sharding, tallies, sprt: None, interrupted: false })
    }

    pub fn total(&self) -> Tally {
        self.tallies.iter().copied().sum()
    }

    /// Who played, how much, and from which seed.
    pub fn title(&self) -> String {
        let Plan { agents: [a, b], seed, .. } = &self.plan;
        let (decks, games) = (self.plan.decks().len(), count(self.total().games));
        let contest = match self.plan.deck_names(self.plan.pairings()[0]) {
            _ if self.plan.is_round_robin() => format!("{decks} decks, {a} against {b}"),
            Some([deck_a, deck_b]) => format!("{a} ({deck_a}) against {b} ({deck_b})"),
            None if decks > 0 => format!("{a} against {b}, in mirrors of {decks} decks"),
            None => format!("{a} against {b}"),
        };
        let shard = self.sharding.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
        let cut = if self.interrupted { ", interrupted" } else { "" };
        format!("{contest}: {games} games, seed {seed}{shard}{cut}")
    }

    pub fn print_json(&self) -> anyhow::Result<()> {
        let Report { plan, tallies, .. } = self;
        let mut json = Json {
            rules: plan.rules,
            seed: plan.seed,
            agents: &plan.agents,
            fixed_seats: plan.fixed_seats,
            decks: plan.decks().iter().map(|deck| deck.name.as_str()).collect(),
            total: self.total().into(),
            sprt: self.test(),
            standings: Vec::new(),
            matches: Vec::new(),
            interrupted: self.interrupted,
            origin: self.sharding.origin("play", plan)?,
        };
        if plan.is_round_robin() {
            json.standings = standings(plan, tallies);
            for (pairing, &tally) in plan.pairings().into_iter().zip(tallies) {
                let decks = plan.deck_names(pairing).unwrap_or_default();
                json.matches.push(Meeting { decks, seed: pairing.seed, figures: tally.into() });
            }
        }
        output::json(&json)
    }

    pub fn print_text(&self) -> io::Result<()> {
        let out = &mut output::stdout();
        writeln!(out, "{BOLD}{}{BOLD:#}", self.title())?;
        if self.plan.is_round_robin() {
            return standings::print(out, &self.plan, &standings(&self.plan, &self.tallies));
        }
        let tally = self.total();
        let mut line = |label: &str, text: String| writeln!(out, "  {label:<20}{text}");
        for (label, games) in [
            ("A wins", tally.a_wins),
            ("B wins", tally.b_wins),
            ("first player wins", tally.first_player_wins),
            ("second player wins", tally.second_player_wins),
            ("draws", tally.draws),
            ("overflows", tally.overflows),
        ] {
            let share = 100.0 * games as f64 / tally.games.max(1) as f64;
            line(label, format!("{} ({share:.1}%)", count(games)))?;
        }
        let (actions, turns) = (tally.mean_actions(), tally.mean_turns());
        line("a game", format!("{actions:.1} actions, {turns:.1} turns"))?;
        line("a step", format!("{:.1} legal moves", tally.mean_legal_moves()))?;
        if tally.pairs != [0; 5] {
            line("pairs", format!("{:?} in which A scores 0, ½, 1, 1½, 2", tally.pairs))?;
        }
        let Estimate { score, score_error, elo, elo_error, .. } = tally.estimate();
        let elo = format!("Elo {elo:+.1} ± {elo_error:.1}");
        line("score of A", format!("{score:.3} ± {score_error:.3}, {elo} (95%)"))?;
        let Some(Test { sprt, llr, bounds: [lower, upper], result }) = self.test() else {
            return Ok(());
        };
        let [elo0, elo1] = sprt.elos();
        let result = if result == UNDECIDED { result.into() } else { format!("{result} accepted") };
        let ratio = format!("LLR {llr:.2} in ({lower:.2}, {upper:.2})");
        line("SPRT", format!("{result}: {ratio}, H0 Elo {elo0}, H1 Elo {elo1}"))
    }

    fn test(&self) -> Option<Test> {
        let (sprt, tally) = (self.sprt?, self.total());
        let result = match sprt.verdict(&tally) {
            Some(Hypothesis::H0) => "H0",
            Some(Hypothesis::H1) => "H1",
            None => UNDECIDED,
        };
        Some(Test { sprt, llr: sprt.llr(&tally), bounds: sprt.bounds(), result })
    }
}

const UNDECIDED: &str = "undecided";
