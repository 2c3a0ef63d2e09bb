//! What greedy makes of the cards that had no fit.

use stoker_engine::Player;
use stoker_engine::classic::{CardId, Format, State};
use stoker_search::agent::{Agent, Evaluate};
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::play::Match;

use crate::choices::{after_turn, set_up};

fn position(own: &str, enemy: &str) -> State {
    let deck = format!("deck{}", " wisp".repeat(15));
    set_up(&format!("format gvg; player 1 priest; {own}; {deck}; player 2 mage; {enemy}; {deck}"))
}

fn board(state: &State, player: Player) -> Vec<CardId> {
    state.minions(player).map(|minion| minion.card).collect()
}

#[test]
fn a_text_counts_for_or_against_its_minion() {
    let text = |card: &str| {
        let worth =
            |tail| position(&format!("board {card}{tail}"), "hand wisp").evaluate(Player::First);
        worth("") - worth(":silenced")
    };
    for card in ["piloted-shredder", "nerubian-egg", "clockwork-gnome", "mechwarper", "iron-sensei"]
    {
        assert!(text(card) > 0, "{card}");
    }
    for card in ["zombie-chow", "fel-reaver", "dancing-swords", "ogre-brute", "anima-golem"] {
        assert!(text(card) < 0, "{card}");
    }
    assert!(text("piloted-sky-golem") > text("piloted-shredder"));
    assert!(text("webspinner") > text("clockwork-gnome"));
}

#[test]
fn greedy_plays_minions_in_spite_of_their_drawbacks() {
    for (card, mana) in
        [("zombie-chow", 1), ("dancing-swords", 3), ("fel-reaver", 5), ("deathlord", 3)]
    {
        let after =
            after_turn("greedy", position(&format!("mana {mana}; hand {card}"), "hand wisp"));
        assert_eq!(board(&after, Player::First).len(), 1, "{card}");
    }
}

#[test]
fn greedy_silences_the_egg_and_not_the_chow() {
    let start = position("mana 2; hand ironbeak-owl", "board zombie-chow nerubian-egg");
    let after = after_turn("greedy", start);
    let silenced: Vec<_> = after.minions(Player::Second).map(|minion| minion.silenced).collect();
    assert_eq!(silenced, [false, true]);
}

#[test]
fn greedy_hatches_its_egg_with_a_spare_part() {
    let after = after_turn(
        "greedy",
        position("mana 1; hand reversing-switch; board nerubian-egg", "hand wisp"),
    );
    assert_eq!(board(&after, Player::First), [CardId::Nerubian]);
}

#[test]
fn greedy_keeps_a_board_clear_for_the_enemys_board() {
    let casts = |own: &str, enemy: &str| {
        let start =
            position(&format!("mana 6; hand lightbomb; board {own}"), &format!("board {enemy}"));
        after_turn("greedy", start).hand(Player::First).len() == 0
    };
    assert!(casts("wisp", "dr-boom loatheb salty-dog"));
    assert!(!casts("dr-boom loatheb", "wisp"));
}

#[test]
fn greedy_cleaves_the_middle_of_three_like_minions() {
    let start = position("mana 0; board foe-reaper-4000", "board salty-dog salty-dog salty-dog");
    assert_eq!(board(&after_turn("greedy", start), Player::Second), []);
}

#[test]
fn greedy_beats_random_with_the_decks_of_gvg() {
    let table = FastTable(Deal::mirrors(Format::gvg().decks()).unwrap());
    let contest = Match { agents: [Agent::Greedy, Agent::Random], ..Match::default() };
    assert!(contest.play(&table, 0..100, |_| {}).estimate().score > 0.95);
}
