//! Spreads the games of a run over the threads, and adds them up.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Instant;

use serde::Serialize;
use stoker_search::play::{ForfeitReason, Sprt, Tally};

use super::forfeits::Score;
use super::logs::Logs;
use super::roster::Roster;
use super::tables::{Batch, Games, PAIR};
use super::{Contest, Forfeits, Plan, Report, Rows};
use crate::error::keeping;
use crate::files::shown;
use crate::run::{Ending, Ledger, Stage, Workers};
use crate::{Error, Origin, Pace, Runner};

struct Scores<'a> {
    /// One for each match. Its number of games tells where that match goes on.
    matches: Vec<Score>,
    games: u64,
    sprt: Option<Sprt>,
    logs: Option<Logs>,
    keep: &'a mut dyn FnMut(Rows),
    runner: &'a Runner,
    warned_of: HashSet<(String, ForfeitReason)>,
}

impl Scores<'_> {
    fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(&self.matches[0].tally).is_some())
    }

    fn total(&self) -> Tally {
        self.matches.iter().map(|score| score.tally).sum()
    }

    /// A program that hangs in every game would otherwise be found out only after hours.
    fn warn_once(&mut self, Forfeits { agent, reason, first_game, detail, .. }: &Forfeits) {
        if self.warned_of.insert((agent.clone(), *reason)) {
            let (agent, detail) = (shown(agent), shown(detail.lines().next().unwrap_or_default()));
            self.runner.warn(format_args!("{agent} forfeits game {first_game}: {detail}"));
        }
    }
}

impl Ledger for Scores<'_> {
    type Batch = (usize, Vec<Games>);

    fn count(&mut self, (index, batch): Self::Batch) -> Result<ControlFlow<()>, Error> {
        for Games { score, logs, rows } in batch {
            if let Some(folder) = &self.logs {
                logs.iter().try_for_each(|(game, log)| folder.write(index, *game, log))?;
            }
            rows.into_iter().for_each(&mut self.keep);
            score.forfeit_reasons.iter().for_each(|forfeits| self.warn_once(forfeits));
            self.matches[index].add(&score);
            self.games += score.tally.games;
            if self.is_decided() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn done(&self) -> u64 {
        self.games
    }

    fn progress(&self) -> impl Serialize {
        &self.matches
    }
}

pub fn play(
    contest: &Contest,
    plan: Plan,
    runner: &Runner,
    keep: &mut dyn FnMut(Rows),
) -> Result<Report, Error> {
    // A shard takes whole pairs.
    let pairs = runner.share(plan.games.div_ceil(PAIR));
    let share = plan.games.min(PAIR * pairs.start)..plan.games.min(PAIR * pairs.end);
    let (pairings, games) = (plan.pairings(), share.end - share.start);
    let matches = pairings.len() as u64;

    let origin = Origin::new("play", runner, &plan).in_format(contest.format());
    let folder = contest.logs.as_ref().map(|path| path.components().as_path().to_string_lossy());
    let mut workers = Workers::new(runner)?;
    let saved = workers.resume(
        origin.clone().with("sprt", contest.sprt).with("logs", folder),
        |scores: &Vec<Score>| {
            let fits = |done: u64| done == games || done < games && done.is_multiple_of(PAIR);
            scores.len() == pairings.len()
                && scores.iter().all(|score| score.is_consistent() && fits(score.tally.games))
        },
    )?;
    let (roster, names) = (Roster::new(contest, runner)?, plan.agent_names());
    let goes_on = saved.is_some();
    let logs = contest.logs.as_ref().map(|it| Logs::open(it, &plan, &share, goes_on, runner));
    let saved = saved.unwrap_or_else(|| vec![Score::default(); pairings.len()]);
    let firsts: Vec<u64> = saved.iter().map(|score| share.start + score.tally.games).collect();
    let (sprt, logs, warned_of) = (contest.sprt, logs.transpose()?, HashSet::new());
    let mut scores = Scores { matches: saved, games: 0, sprt, logs, keep, runner, warned_of };
    let before = scores.total();
    scores.games = before.games;

    let left = games * matches - before.games;
    let fair_share = left.div_ceil(4 * workers.pool.current_num_threads() as u64);
    let size = fair_share.next_multiple_of(PAIR).clamp(PAIR, contest.largest_batch());
    let rounds = firsts.iter().map(|first| (share.end - first).div_ceil(size)).max().unwrap_or(0);
    let stage = Stage {
        unit: "games",
        total: contest.sprt.is_none().then_some(games * matches),
        batches: if scores.is_decided() { 0 } else { rounds * matches },
        time: None,
    };
    let begun = Instant::now();
    // The matches take turns, so that an interrupted round robin has played each about as far.
    let ending = workers.run(stage, &mut scores, |number, halt| {
        let index = (number % matches) as usize;
        let first = share.end.min(firsts[index] + number / matches * size);
        let pairing = pairings[index];
        let batch = Batch {
            contest,
            index,
            pairing,
            agents: pairing.agents.map(|agent| roster.seat(agent, halt)),
            names: pairing.agents.map(|agent| names[agent].as_str()),
            games: first..share.end.min(first + size),
        };
        let batch = batch.play();
        Ok((!halt.is_due()).then_some((index, batch)))
    });

    let after = scores.total();
    let (games, actions) = (after.games - before.games, after.actions - before.actions);
    let report = Report {
        plan,
        origin,
        scores: scores.matches,
        sprt: contest.sprt,
        interrupted: !matches!(ending, Ok(Ending::Finished)),
        pace: Pace { time: begun.elapsed(), games, actions },
        method: contest.method(),
    };
    keeping(report, crate::Report::Play, ending.map(drop))
}
