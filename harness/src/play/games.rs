//! Spreads the games of a run over the threads, and adds them up.

use std::ops::ControlFlow;
use std::time::Instant;

use serde::Serialize;
use stoker_search::play::{Sprt, Tally};

use super::logs::Logs;
use super::tables::{Games, PAIR};
use super::{Contest, Plan, Report};
use crate::error::keeping;
use crate::run::{Ending, Ledger, Stage, Workers};
use crate::{Error, Origin, Pace, Runner};

struct Scores {
    /// One for each match. Its number of games tells where that match goes on.
    tallies: Vec<Tally>,
    games: u64,
    sprt: Option<Sprt>,
    logs: Option<Logs>,
}

impl Scores {
    fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(&self.tallies[0]).is_some())
    }

    fn total(&self) -> Tally {
        self.tallies.iter().copied().sum()
    }
}

impl Ledger for Scores {
    type Batch = (usize, Vec<Games>);

    fn count(&mut self, (index, batch): Self::Batch) -> Result<ControlFlow<()>, Error> {
        for Games { tally, logs } in batch {
            if let Some(folder) = &self.logs {
                logs.iter().try_for_each(|(game, log)| folder.write(index, *game, log))?;
            }
            self.tallies[index] = self.tallies[index] + tally;
            self.games += tally.games;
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
        &self.tallies
    }
}

pub fn play(contest: &Contest, plan: Plan, runner: &Runner) -> Result<Report, Error> {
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
        |tallies: &Vec<Tally>| {
            let fits = |done: u64| done == games || done < games && done.is_multiple_of(PAIR);
            tallies.len() == pairings.len()
                && tallies.iter().all(|tally| tally.is_consistent() && fits(tally.games))
        },
    )?;
    let goes_on = saved.is_some();
    let logs = contest.logs.as_ref().map(|it| Logs::open(it, &plan, &share, goes_on, runner));
    let tallies = saved.unwrap_or_else(|| vec![Tally::default(); pairings.len()]);
    let firsts: Vec<u64> = tallies.iter().map(|tally| share.start + tally.games).collect();
    let mut scores = Scores { tallies, games: 0, sprt: contest.sprt, logs: logs.transpose()? };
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
        let batch = contest.play(pairings[index], first..share.end.min(first + size), halt);
        Ok((!halt.is_due()).then_some((index, batch)))
    });

    let after = scores.total();
    let (games, actions) = (after.games - before.games, after.actions - before.actions);
    let report = Report {
        plan,
        origin,
        tallies: scores.tallies,
        sprt: contest.sprt,
        interrupted: !matches!(ending, Ok(Ending::Finished)),
        pace: Pace { time: begun.elapsed(), games, actions },
        method: contest.method(),
    };
    keeping(report, crate::Report::Play, ending.map(drop))
}
