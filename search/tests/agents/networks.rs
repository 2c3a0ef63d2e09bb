//! Networks' files, and training.

use std::sync::Arc;

use stoker_engine::classic::Format;
use stoker_engine::{Observe, Player};
use stoker_search::classic::network::{BadNetwork, Network};
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::classic::strategy::Strategist;
use stoker_search::classic::train::Training;
use stoker_search::play::Match;

use crate::choices::set_up;
use crate::{agent, on_threads};

fn trained(games: u64, seed: u64) -> Network {
    let mut training = Training::new(Format::classic(), games, seed);
    while training.advance(&|| false) {}
    assert!(training.is_finished());
    training.network().clone()
}

#[test]
fn the_built_in_networks_take_under_two_megabytes() {
    let sizes = [Format::classic(), Format::gvg()].map(|it| Network::built_in(it).to_bytes().len());
    assert!(sizes.iter().sum::<usize>() < 2_000_000, "{sizes:?}");
}

#[test]
fn the_network_knows_who_is_ahead_and_judges_a_changed_card_by_what_it_does() {
    let chance = |change: &str, own: &str, enemy: &str| {
        let deck = "chillwind-yeti ".repeat(15);
        let state = set_up(&format!(
            "{change} player 1 mage; board {own}; deck {deck}; player 2 mage; board {enemy}; deck {deck}"
        ));
        Network::built_in(state.format()).win_rate(&state.view(Player::First))
    };
    assert!(chance("", "war-golem war-golem", "wisp") > 0.8);
    assert!(chance("", "wisp", "war-golem war-golem") < 0.2);
    let stronger = "change wisp:attack=6:health=6;";
    assert!(
        chance(stronger, "wisp", "chillwind-yeti") > chance("", "wisp", "chillwind-yeti") + 0.1
    );
}

#[test]
fn a_file_that_is_not_whole_is_refused_with_its_cause() {
    let whole = Network::built_in(Format::classic()).to_bytes();
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err();
    let changed = |place: usize| {
        let mut bytes = whole.clone();
        bytes[place] += 1;
        refusal(&bytes)
    };
    let version = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    assert_eq!([refusal(b""), changed(0)], [BadNetwork::OtherFile; 2]);
    assert_eq!(changed(version), BadNetwork::Newer(2));
    assert_eq!(changed(version + 5), BadNetwork::Damaged);
    for length in [version, version + 2, whole.len() / 2, whole.len() - 1] {
        assert_eq!(refusal(&whole[..length]), BadNetwork::Damaged);
    }
    assert_eq!(refusal(&vec![0; Network::MAX_BYTES + 1]), BadNetwork::TooLarge);
}

#[test]
fn the_seed_fixes_the_network_on_any_number_of_threads() {
    let network = on_threads(1, || trained(120, 1));
    assert_eq!(on_threads(3, || trained(120, 1)), network);
    assert_ne!(trained(120, 2), network);
}

#[test]
fn a_short_training_learns_to_beat_greedy() {
    let planner = Strategist::new(agent("planner")).network(Arc::new(trained(1500, 0)));
    let agents = [planner, Strategist::new(agent("greedy"))];
    let table = FastTable(Deal::mirrors(Format::classic().decks()).unwrap());
    let score = Match { agents, seed: 0, fixed_seats: false }.play(&table, 0..200, |_| {}).score();
    assert!(score > 0.5, "{score}");
}

#[test]
fn a_round_that_is_stopped_leaves_no_trace() {
    let mut training = Training::new(Format::classic(), 120, 1);
    let before = training.progress();
    assert!(!training.advance(&|| true));
    assert_eq!(training.progress(), before);
}
