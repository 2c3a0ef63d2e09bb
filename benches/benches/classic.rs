//! The `classic` rules. Throughput is in actions, unless a group says otherwise.

mod common;

use std::hint::black_box;

use common::measure;
use criterion::Criterion;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::{Log, Simulator};
use stoker_engine::classic::{Format, Move, State};
use stoker_engine::{Game, MoveSet, Observe, Player, Rng};
use stoker_search::agent::{Agent, Budget, Evaluate};
use stoker_search::classic::network::Network;
use stoker_search::classic::play::{Deal, FastTable, ReferenceTable};
use stoker_search::play::{Match, Record, Table};

/// About 10,000 actions: too many for a branch predictor to learn.
const GAMES: u64 = 100;

fn games<T: Table<Model = State>>(table: &T, agent: Agent) -> Vec<Record<T::Game>> {
    let contest = Match { agents: [agent; 2], seed: 0, fixed_seats: true };
    (0..GAMES).map(|number| contest.record(table, number)).collect()
}

/// `moves` counts positions, and `set-up` counts games. `apply` includes a copy of the state.
fn simulator<T>(criterion: &mut Criterion, name: &str, table: &T)
where
    T: Table<Model = State, Game: Simulator>,
{
    let games = games(table, Agent::Random);
    let steps = games.iter().flat_map(|game| game.positions().zip(&game.moves));
    let steps: Vec<(T::Game, Move)> = steps.map(|(state, &(mv, _))| (state, mv)).collect();
    measure(criterion, "classic/apply", name, steps.len() as u64, || {
        let rng = &mut Rng::new(0, 0);
        for (state, mv) in &steps {
            let mut state = state.clone();
            state.play_unchecked(*mv, rng);
            black_box(&state);
        }
    });
    measure(criterion, "classic/moves", name, steps.len() as u64, || {
        for moves in steps.iter().map(|(state, _)| state.legal_moves()) {
            black_box(moves.get(moves.len() / 2));
        }
    });
    measure(criterion, "classic/set-up", name, GAMES, || {
        for number in 0..GAMES {
            black_box(table.deal(Player::First, &mut Rng::new(0, number)));
        }
    });
}

fn rollouts(
    criterion: &mut Criterion,
    name: &str,
    table: &impl Table<Model = State>,
    games: u64,
    thread_counts: &[usize],
) {
    for &threads in thread_counts {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let contest = Match { fixed_seats: true, ..Match::default() };
        let play = || pool.install(|| contest.play(table, 0..games * threads as u64, |_| {}));
        let name = format!("{name}/{threads}-threads");
        measure(criterion, "classic/rollouts", &name, play().actions, play);
    }
}

fn parsing(criterion: &mut Criterion, table: &FastTable) {
    let games = games(table, Agent::Random);
    let write = |game: &Record<State>| Log::record(game.start, game.moves.clone()).unwrap();
    let texts: Vec<String> = games.iter().map(|game| write(game).to_string()).collect();
    let actions = games.iter().map(|game| game.tally.actions).sum();
    measure(criterion, "classic/parse", "logs", actions, || {
        texts.iter().for_each(|text| drop(black_box(Log::parse(text.as_bytes()).unwrap())));
    });
}

/// Throughput is in positions, and in simulations for the agents that always spend their budget.
fn search(criterion: &mut Criterion, group: &str, table: &FastTable) {
    let states: Vec<State> =
        games(table, Agent::Greedy).iter().flat_map(Record::positions).collect();
    measure(criterion, group, "evaluate", states.len() as u64, || {
        states.iter().map(|state| i64::from(state.evaluate(Player::First))).sum::<i64>()
    });
    let network = Network::built_in(states[0].format());
    measure(criterion, group, "view-and-network", states.len() as u64, || {
        states.iter().map(|state| network.win_rate(&state.view(Player::First))).sum::<f64>()
    });
    let spread = states.iter().step_by(states.len() / 20);
    let views: Vec<_> = spread.map(|state| state.view(state.mover())).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let budget = Budget::Simulations(1000);
    for (agent, each) in [
        (Agent::Greedy, 1),
        (Agent::Rollout(budget), 1000),
        (Agent::Mcts(budget), 1000),
        (Agent::Planner, 1),
        (Agent::CHAMPION, 1),
    ] {
        let analyse = |view| agent.analyse::<State>(view, &mut Rng::new(0, 0)).len();
        measure(criterion, group, &agent.to_string(), each * views.len() as u64, || {
            pool.install(|| views.iter().map(analyse).sum::<usize>())
        });
    }
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let mage = Deck::built_in("mage-mirror").unwrap();
    let mirror = Deal::new(mage, mage).without_mulligan();
    let all = Deal::mirrors(Deck::built_ins()).unwrap();
    simulator(criterion, "fast", &FastTable(all.clone()));
    simulator(criterion, "reference", &ReferenceTable(all.clone()));
    let both = [1, rayon::current_num_threads().max(2)];
    rollouts(criterion, "mage-mirror/fast", &FastTable(mirror.clone()), 4096, &both);
    rollouts(criterion, "mage-mirror/reference", &ReferenceTable(mirror), 64, &[1]);
    rollouts(criterion, "all-decks/fast", &FastTable(all.clone().without_mulligan()), 4096, &both);
    let gvg = Deal::mirrors(Format::gvg().decks()).unwrap();
    rollouts(criterion, "gvg-decks/fast", &FastTable(gvg.clone().without_mulligan()), 4096, &both);
    parsing(criterion, &FastTable(all.clone()));
    search(criterion, "classic/search", &FastTable(all));
    search(criterion, "gvg/search", &FastTable(gvg));
    criterion.final_summary();
}
