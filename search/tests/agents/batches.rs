//! Many games in one call.

use stoker_engine::basic::Ranges;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{Class, Format};
use stoker_engine::{Game, Outcome, Player};
use stoker_search::agent::Agent;
use stoker_search::basic::play as basic;
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::learn::{ActionId, Arrays, Batch, BatchError, Encode, Encoding, Transition};
use stoker_search::play::{Match, Table};

use crate::arrays::{mask_of, observe};
use crate::{all_decks, on_threads};

/// A batch that is dealt, with its arrays.
struct Run<T: Table<Game: Encode>> {
    batch: Batch<T>,
    observations: Vec<f32>,
    last: Vec<f32>,
    masks: Vec<bool>,
    transitions: Vec<Transition>,
}

impl<T: Table<Game: Encode>> Run<T> {
    fn new(mut batch: Batch<T>) -> Run<T> {
        let mut observations = vec![9.0; batch.len() * batch.encoding().observation_len()];
        let mut masks = vec![true; batch.len() * batch.encoding().action_count()];
        let transitions = batch.reset(Arrays::new(&mut observations, &mut masks)).unwrap().to_vec();
        Run { batch, last: observations.clone(), observations, masks, transitions }
    }

    fn step<A: Copy + Into<i64> + Sync>(&mut self, actions: &[A]) -> Result<(), BatchError> {
        let arrays = Arrays::new(&mut self.observations, &mut self.masks).untouched();
        let arrays = arrays.with_last_observations(&mut self.last);
        self.transitions = self.batch.step(actions, arrays)?.to_vec();
        Ok(())
    }

    /// The transitions of so many steps by an agent, step by step.
    fn play(&mut self, agent: Agent, steps: usize) -> Vec<Transition> {
        let step = |_| {
            self.step(&self.batch.choose(agent).unwrap()).unwrap();
            self.transitions.clone()
        };
        (0..steps).flat_map(step).collect()
    }
}

fn zoo_against_freeze() -> FastTable {
    let [zoo, freeze] = ["zoo-warlock", "freeze-mage"].map(|name| Deck::built_in(name).unwrap());
    FastTable(Deal::new(zoo, freeze))
}

fn check_arrays<T: Table<Game: Encode>>(batch: Batch<T>) {
    let (mut run, mut finished) = (Run::new(batch), 0);
    for _ in 0..250 {
        finished += run.play(Agent::Random, 1).iter().filter(|it| it.done).count();
        let games = || (0..run.batch.len()).map(|row| run.batch.game(row).unwrap());
        assert!(games().map(Game::mover).eq(run.transitions.iter().map(|it| it.player)));
        assert!(run.masks == games().map(mask_of).collect::<Vec<_>>().concat());
        let observations: Vec<_> = games().map(|game| observe(game, game.mover())).collect();
        assert!(run.observations == observations.concat());
    }
    assert!(finished >= run.batch.len());
}

#[test]
fn arrays_written_over_old_ones_equal_fresh_ones() {
    check_arrays(Batch::new(FastTable(all_decks()), 20));
    let both_formats = [Format::classic().decks(), Format::gvg().decks()].concat();
    check_arrays(
        Batch::new(FastTable(Deal::mirrors(&both_formats).unwrap()), 20).against(Agent::Random),
    );
    check_arrays(Batch::new(basic::FastTable(Ranges::ROLLOUTS), 20));
}

#[test]
fn a_row_plays_a_match_game_and_rewards_the_player_who_acted() {
    for seed in 0..20 {
        let record =
            Match { seed, fixed_seats: true, ..Match::default() }.record(&zoo_against_freeze(), 0);
        let mut batch = Batch::new(zoo_against_freeze(), 1);
        batch.set_seed(seed);
        let mut run = Run::new(batch);
        for (game, (mv, _)) in record.positions().zip(&record.moves) {
            assert_eq!((run.transitions[0].done, run.transitions[0].reward), (false, 0.0));
            assert_eq!(run.batch.game(0).unwrap().snapshot(), game.snapshot());
            run.step(&[game.encoding().action_of(*mv).unwrap()]).unwrap();
        }
        let actor = record.positions().last().unwrap().mover();
        let lead = record.tally.a_wins as f32 - record.tally.b_wins as f32;
        let Transition { reward, done, truncated, .. } = run.transitions[0];
        let sign = if actor == Player::First { 1.0 } else { -1.0 };
        assert_eq!((reward, done, truncated), (sign * lead, true, false));
        assert_eq!(run.last[..2], [0.0, f32::from(actor == Player::First)]);
        let next = run.batch.game(0).unwrap();
        assert!(next.turn() == 1 && next.snapshot() != record.start.snapshot());
    }
}

#[test]
fn threads_and_other_rows_change_no_game() {
    for (opponent, rows, steps) in [(Agent::Random, 300, 60), (Agent::Greedy, 6, 40)] {
        let batch = |rows| Batch::new(FastTable(all_decks()), rows).against(opponent);
        let play = |batch| {
            let mut run = Run::new(batch);
            (run.play(Agent::Random, steps), run.observations, run.masks)
        };
        let alone = play(batch(rows).with_threads(1.try_into().unwrap()).unwrap());
        assert!(alone.0.iter().any(|it| it.done));
        assert!(on_threads(3, || play(batch(rows))) == alone);
        assert!(play(batch(rows).with_threads(2.try_into().unwrap()).unwrap()) == alone);
        assert!(alone.1.starts_with(&play(batch(2)).1));
    }
}

#[test]
fn against_an_opponent_the_caller_keeps_its_deck_and_changes_seats() {
    let mut run = Run::new(Batch::new(zoo_against_freeze(), 2).against(Agent::Random));
    let (mut seats, mut total) = (Player::BOTH, 0.0);
    for _ in 0..200 {
        for (row, it) in run.play(Agent::Greedy, 1).into_iter().enumerate() {
            seats[row] = if it.done { seats[row].opponent() } else { seats[row] };
            let view = stoker_engine::Observe::view(run.batch.game(row).unwrap(), it.player);
            assert_eq!((it.player, view.mover()), (seats[row], seats[row]));
            assert_eq!(view.class(it.player), Class::Warlock);
            total += it.reward;
        }
    }
    assert!(total >= 6.0, "{total}");
}

#[test]
fn a_game_lost_before_the_first_move_waits_for_end() {
    let batch = Batch::new(basic::FastTable(Ranges::ROLLOUTS), 1).against(Agent::Greedy);
    let mut run = Run::new(batch.with_seat(Player::Second));
    assert_eq!(run.batch.game(0).unwrap().outcome(), Some(Outcome::Win(Player::First)));
    assert!(run.masks[0] && !run.masks[1..].contains(&true));
    assert!(run.step(&[57]).unwrap_err().to_string().contains("only `end` is left"));
    run.step(&[ActionId::END]).unwrap();
    assert_eq!((run.transitions[0].reward, run.transitions[0].done), (-1.0, true));
}

#[test]
fn an_endless_game_is_cut_off() {
    let mut run = Run::new(Batch::new(basic::FastTable(Ranges::ROLLOUTS), 1));
    for step in 1..=basic::MAX_OPS {
        run.step(&[ActionId::END]).unwrap();
        let (Transition { reward, done, truncated, .. }, last) =
            (run.transitions[0], step == basic::MAX_OPS);
        assert_eq!((reward, done, truncated), (0.0, last, last));
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let [mut run, mut twin] = [(); 2].map(|()| Run::new(Batch::new(zoo_against_freeze(), 300)));
    let mut refusal = |wrong: i64| {
        let mut actions = vec![86; 300];
        (actions[200], actions[299]) = (wrong, wrong);
        run.step(&actions).unwrap_err().to_string()
    };
    let rule = "the mover must answer the mulligan first";
    assert_eq!(refusal(0), format!("game 200: action 0 (`end`) is illegal: {rule}"));
    for wrong in [-1, 4181, (1 << 32) + 85] {
        assert_eq!(
            refusal(wrong),
            format!("game 200: {wrong} is no action, since the ids go from 0 to 4180")
        );
    }
    assert_eq!(run.step(&[85]).unwrap_err().to_string(), "there must be 300 actions, not 1");
    let short = run.batch.step(&[85; 300], Arrays::new(&mut run.observations, &mut []));
    assert!(matches!(short, Err(BatchError::WrongLength { given: 0, .. })));

    assert!(run.observations == twin.observations && run.masks == twin.masks);
    assert_eq!(run.play(Agent::Random, 10), twin.play(Agent::Random, 10));
    assert!(run.observations == twin.observations);

    run.batch.set_seed(1);
    assert_eq!(run.step(&[85; 300]), Err(BatchError::NotDealt));
}
