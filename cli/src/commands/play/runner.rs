//! Spreads the games of a run over the threads, and counts them in order.
//!
//! Counting in order makes a sequential test stop at the same game for any number of threads, and
//! makes an interrupted run the start of the whole one.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use stoker_engine::Rng;
use stoker_search::agent::{Agent, Evaluate, Policy};
use stoker_search::play::{Match, Record, Sprt, Table, Tally};

use super::plan::{Pairing, Plan};
use crate::common::files::{Folder, numbered};
use crate::common::interrupt::Interrupt;
use crate::common::progress;

/// Random games that take long enough to be worth a thread's turn at the ledger.
const RANDOM_BATCH: u64 = 1024;
const PAIR: u64 = 2;

/// A run as the options describe it, whatever the rules.
pub struct Job<'a> {
    pub plan: &'a Plan,
    pub agents: [Agent; 2],
    /// This shard's part of each match.
    pub games: Range<u64>,
    pub sprt: Option<Sprt>,
    pub logs: Option<&'a Folder>,
    pub interrupt: &'a Interrupt,
}

/// Games of one match that follow one another.
pub struct Batch {
    pub tally: Tally,
    pub logs: Vec<(u64, Vec<u8>)>,
}

/// Gives up on Ctrl-C, so that nobody waits for the end of a slow game. That game is not counted.
struct Interruptible<'a>(Agent, &'a Interrupt);

impl<G: Evaluate> Policy<G> for Interruptible<'_> {
    fn choose(&self, view: &G::View, rng: &mut Rng) -> Option<G::Move> {
        if self.1.happened() { None } else { self.0.choose::<G>(view, rng) }
    }

    fn is_random(&self) -> bool {
        self.0 == Agent::Random
    }
}

struct Ledger {
    tallies: Vec<Tally>,
    /// The batch to be counted next.
    next: u64,
    /// Batches that were finished before an earlier one.
    early: BTreeMap<u64, Batch>,
}

impl Job<'_> {
    pub fn contest<P>(&self, pairing: Pairing, player: impl FnMut(Agent) -> P) -> Match<P> {
        let (agents, fixed_seats) = (self.agents.map(player), self.plan.fixed_seats);
        Match { agents, seed: pairing.seed, fixed_seats }
    }

    /// Whether games are played in bulk, with no need to look at each.
    pub fn is_bulk(&self) -> bool {
        self.agents == [Agent::Random; 2] && self.logs.is_none() && self.sprt.is_none()
    }

    /// Plays each pairing on its table. `print` turns a game into its log.
    pub fn play<T: Table<Model: Evaluate>>(
        &self,
        tables: &[T],
        print: impl Fn(&Record<T::Game>) -> Vec<u8> + Sync,
    ) -> anyhow::Result<Vec<Tally>> {
        let batch = if self.is_bulk() { RANDOM_BATCH } else { PAIR };
        self.run(batch, |index, pairing, games| {
            let contest = self.contest(pairing, |agent| Interruptible(agent, self.interrupt));
            let (table, mut logs) = (&tables[index], Vec::new());
            let tally = match self.logs {
                Some(_) => contest.record_all(table, games, |n, game| logs.push((n, print(game)))),
                None => contest.play(table, games, |_| {}),
            };
            Batch { tally, logs }
        })
    }

    /// Calls `play` on the current rayon pool, with at most `largest` games of each pairing in turn.
    pub fn run(
        &self,
        largest: u64,
        play: impl Fn(usize, Pairing, Range<u64>) -> Batch + Sync,
    ) -> anyhow::Result<Vec<Tally>> {
        let pairings = self.plan.pairings();
        let (matches, games) = (pairings.len() as u64, self.games.end - self.games.start);
        let fair_share = (games * matches).div_ceil(4 * rayon::current_num_threads() as u64);
        let size = fair_share.next_multiple_of(PAIR).clamp(PAIR, largest);
        let bar = progress::bar(self.sprt.is_none().then_some(games * matches), "games");
        let tallies = vec![Tally::default(); pairings.len()];
        let ledger = Mutex::new(Ledger { tallies, next: 0, early: BTreeMap::new() });
        let (tickets, stop) = (AtomicU64::new(0), AtomicBool::new(false));

        let count = |ticket: u64, batch: Batch| {
            let ledger = &mut *ledger.lock().unwrap_or_else(PoisonError::into_inner);
            ledger.early.insert(ticket, batch);
            while !stop.load(Ordering::Relaxed)
                && let Some(batch) = ledger.early.remove(&ledger.next)
            {
                let index = (ledger.next % matches) as usize;
                self.write_logs(pairings[index], &batch)?;
                bar.inc(batch.tally.games);
                ledger.next += 1;
                ledger.tallies[index] = ledger.tallies[index] + batch.tally;
                if self.sprt.is_some_and(|sprt| sprt.verdict(&ledger.tallies[index]).is_some()) {
                    stop.store(true, Ordering::Relaxed);
                }
            }
            anyhow::Ok(())
        };
        let work = |_: rayon::BroadcastContext<'_>| loop {
            let ticket = tickets.fetch_add(1, Ordering::Relaxed);
            let (index, start) = (ticket % matches, self.games.start + ticket / matches * size);
            if start >= self.games.end || stop.load(Ordering::Relaxed) {
                return anyhow::Ok(());
            }
            let games = start..self.games.end.min(start + size);
            let batch = play(index as usize, pairings[index as usize], games);
            if self.interrupt.happened() {
                return Ok(());
            }
            count(ticket, batch).inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
        };
        rayon::broadcast(work).into_iter().collect::<anyhow::Result<()>>()?;
        Ok(ledger.into_inner().unwrap_or_else(PoisonError::into_inner).tallies)
    }

    /// A round robin's logs go in a folder for each match, such as `01-03`.
    fn write_logs(&self, pairing: Pairing, batch: &Batch) -> anyhow::Result<()> {
        let Some(folder) = self.logs else { return Ok(()) };
        let [a, b] = pairing.decks.map(|i| numbered(i as u64 + 1, self.plan.decks().len() as u64));
        let prefix = if self.plan.is_round_robin() { format!("{a}-{b}/") } else { String::new() };
        batch.logs.iter().try_for_each(|(number, log)| {
            folder.write(format!("{prefix}{}.log", numbered(number + 1, self.plan.games)), log)
        })
    }
}
