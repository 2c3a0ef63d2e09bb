//! The `classic` workloads.

use std::hint::black_box;

use anyhow::{Context, anyhow};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Format, State, View};
use stoker_engine::lockstep::Lockstep;
use stoker_engine::{Game, MoveSet, Observe, Player, Rng};
use stoker_search::agent::{Agent, Budget};
use stoker_search::classic::play::{Deal, FastTable, ReferenceTable};
use stoker_search::play::{Match, Table};

use super::{Round, Work, Workload};
use crate::common::decks;

pub const MCTS: &str = "classic-mcts";
pub const CHAMPION: &str = "classic-champion";

pub fn workloads(format: &Format, seed: u64, threads: usize) -> anyhow::Result<Vec<Workload>> {
    let decks = decks::built_ins(format)?;
    let mage = decks.iter().find(|deck| deck.name() == Some(decks::default_name(format)));
    let mage = mage.context("the benchmark's deck is missing")?;
    let mirror = || Deal::new(mage, mage).without_mulligan();
    let varied =
        Deal::mirrors(&decks::archetypes(format)?).context("the archetype decks are missing")?;
    let contest = Match { seed, fixed_seats: true, ..Match::default() };

    let fast = |name, deal, threads| Workload {
        name,
        engine: "fast",
        threads,
        round: rollouts(contest, FastTable(deal), 4096 * threads as u64),
    };
    let round = rollouts(contest, ReferenceTable(mirror()), 16);
    let mut workloads = vec![
        Workload { name: "classic-rollouts", engine: "reference", threads: 1, round },
        fast("classic-rollouts", mirror(), 1),
    ];
    workloads.extend((threads > 1).then(|| fast("classic-rollouts", mirror(), threads)));
    workloads.push(fast("classic-archetypes", varied.clone().without_mulligan(), 1));
    workloads.push(lockstep(seed, FastTable(varied.clone())));
    let positions = positions(seed, &FastTable(varied.clone()));
    let mcts =
        |threads| search(MCTS, Agent::Mcts(Budget::default()), seed, positions.clone(), threads);
    workloads.push(mcts(1));
    workloads.extend((threads > 1).then(|| mcts(threads)));
    for (name, agent) in [("classic-greedy", Agent::Greedy), ("classic-planner", Agent::Planner)] {
        let round = rollouts(Match { agents: [agent; 2], ..contest }, FastTable(varied.clone()), 2);
        workloads.push(Workload { name, engine: "fast", threads: 1, round });
    }
    workloads.push(search(CHAMPION, Agent::CHAMPION, seed, positions, 1));
    Ok(workloads)
}

fn rollouts(contest: Match, table: impl Table<Model = State> + 'static, games: u64) -> Round {
    Box::new(move |round| {
        let tally = black_box(contest.play(&table, round * games..(round + 1) * games, |_| {}));
        Ok(Work { games: tally.games, ops: tally.actions })
    })
}

/// One random game a round, with both simulators compared after every move.
fn lockstep(seed: u64, table: FastTable) -> Workload {
    let round = move |round| {
        let rng = &mut Rng::new(seed, round);
        let fast = table.deal(Player::First, rng);
        let reference = Reference::new(&fast.snapshot().position)?;
        let diverged = |divergence| anyhow!("{divergence}; run `stoker fuzz`");
        let mut pair = Lockstep::new(fast, reference).map_err(diverged)?;
        let mut ops = 0;
        while let Some(mv) = pair.fast().legal_moves().random(rng) {
            pair.step(mv, rng).map_err(diverged)?;
            ops += 1;
        }
        Ok(Work { games: 1, ops })
    };
    Workload { name: "classic-lockstep", engine: "both", threads: 1, round: Box::new(round) }
}

/// What the mover sees before each move of some greedy games, in random order.
fn positions(seed: u64, table: &FastTable) -> Vec<View> {
    let contest = Match { agents: [Agent::Greedy; 2], seed, fixed_seats: true };
    let mut views = Vec::new();
    contest.record_all(table, 0..20, |_, record| {
        views.extend(record.positions().map(|state| state.view(state.mover())));
    });
    Rng::new(seed, 0).shuffle(&mut views);
    views
}

/// One decision a round. An op is a simulation.
fn search(
    name: &'static str,
    agent: Agent,
    seed: u64,
    positions: Vec<View>,
    threads: usize,
) -> Workload {
    let round = move |round: u64| {
        let view = &positions[round as usize % positions.len()];
        let ranked = agent.analyse::<State>(view, &mut Rng::new(seed, round));
        Ok(Work { games: 1, ops: ranked.iter().map(|candidate| candidate.simulations).sum() })
    };
    Workload { name, engine: "fast", threads, round: Box::new(round) }
}
