//! Wins that are certain for a player who sees neither the secrets nor the order of its deck.

use stoker_engine::Rng;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, Class, Format, Position, Secret};
use stoker_search::agent::Agent;
use stoker_search::classic::review::{CertainWin, Critic, Transcript};
use stoker_search::classic::strategy::Strategist;

use crate::brute_force::BruteForce;
use crate::random_positions::{cases, random_position, shuffles};

const BURN: &str = "stonetusk-boar wolfrider bluegill-warrior leeroy-jenkins arcane-shot moonfire \
    sinister-strike fiery-war-axe abusive-sergeant leper-gnome elven-archer shiv flare";

/// Of each turn of the log, or of the position if it has none.
fn verdicts(log: &Log) -> Vec<CertainWin> {
    let game = Transcript::new(log, &Strategist::new(Agent::Greedy)).unwrap();
    let turns = if game.turns.is_empty() { game.next.as_slice() } else { &game.turns };
    turns.iter().map(|turn| Critic::new(0, 200_000, &|| false).certain_win(turn)).collect()
}

fn verdict(own: &str, enemy: &str, moves: &str) -> CertainWin {
    let log = format!("rules classic; player 1 {own}; player 2 {enemy}; deck wisp; begin; {moves}");
    verdicts(&Log::parse(log.as_bytes()).unwrap())[0]
}

#[test]
fn a_win_that_needs_the_decks_order_becomes_certain_with_the_draw() {
    let own = "warrior; mana 3; hand shiv; deck arcane-shot wisp";
    assert_eq!(verdict(own, "mage; health 3", "end"), CertainWin::None);
    assert_eq!(verdict(own, "mage; health 3", "play shiv on e0; end"), CertainWin::Missed);
    assert_eq!(verdict(own, "mage; health 3", "play shiv on e0"), CertainWin::Open);
    let any_draw = "warrior; mana 4; hand shiv; deck arcane-shot frostbolt";
    assert_eq!(verdict(any_draw, "mage; health 3", "end"), CertainWin::Missed);
}

#[test]
fn a_win_that_a_lucky_roll_brings_is_missed_too() {
    let (own, enemy) = ("warrior; hand animal-companion", "mage; health 4");
    assert_eq!(verdict(own, enemy, "play animal-companion rolls 0; end"), CertainWin::Missed);
    assert_eq!(verdict(own, enemy, "play animal-companion rolls 1; end"), CertainWin::None);
}

#[test]
fn a_win_is_certain_only_against_every_secret_that_it_may_be() {
    let fireball = "warrior; hand fireball";
    assert_eq!(verdict(fireball, "mage; health 6; secrets vaporize", "end"), CertainWin::None);
    assert_eq!(verdict(fireball, "hunter; health 6; secrets snipe", "end"), CertainWin::Missed);

    // The Wisp's attack shows that it is no trap for the Ogre.
    let (own, enemy) = ("warrior; board wisp boulderfist-ogre", "hunter; health 7; secrets snipe");
    assert_eq!(verdict(own, enemy, "end"), CertainWin::None);
    assert_eq!(verdict(own, enemy, "attack 1 0; end"), CertainWin::Missed);
}

#[test]
fn a_win_out_of_the_enemys_hidden_cards_is_not_certain() {
    let enemy = "mage; health 6; hand fireball";
    assert_eq!(verdict("warrior; hand mind-vision", enemy, "end"), CertainWin::None);
    let copied = verdict("warrior; hand mind-vision", enemy, "play mind-vision; end");
    assert_eq!(copied, CertainWin::Missed);
}

#[test]
fn a_stand_in_is_no_spell_to_win_with() {
    let board = "warrior; mana 0; hand excess-mana; board mana-wyrm; deck excess-mana";
    assert_eq!(verdict(board, "mage; health 2", "end"), CertainWin::None);
    let druid = "druid; mana 0; hand excess-mana; board mana-wyrm; deck wisp";
    assert_eq!(verdict(druid, "mage; health 2", "end"), CertainWin::Missed);
}

#[test]
fn it_agrees_with_brute_force_over_all_secrets_and_orders() {
    let format = Format::classic();
    let (mut wins, mut losses) = (0, 0);
    for case in 0..cases(120) {
        let rng = &mut Rng::new(6, case);
        let mut position = random_position((format, BURN), rng, [3, 3, 2]);
        let enemy = position.mover.opponent();
        let class = [Class::Hunter, Class::Paladin, Class::Hunter, Class::Mage][case as usize % 4];
        let is_secret = |card: &CardId| card.card().is_secret() && card.card().class == class;
        let mut with_secret = |card| -> Position {
            position.sides[enemy].secrets = vec![Secret::new(card)];
            position.sides[enemy].hero.health = 1 + case as i32 % 5;
            position.clone()
        };
        let worlds: Vec<_> =
            format.cards().iter().copied().filter(is_secret).map(&mut with_secret).collect();
        let states: Vec<_> = worlds.iter().flat_map(|world| shuffles(world, 0)).collect();
        let log = Log::new(rng.choose(&worlds).unwrap()).unwrap();
        let (verdict, truth) = (verdicts(&log)[0], BruteForce::wins(&states, 10_000));
        if let Some(truth) = truth.filter(|_| verdict != CertainWin::Unknown) {
            assert_eq!(verdict == CertainWin::Open, truth, "{log}");
            *(if truth { &mut wins } else { &mut losses }) += 1;
        }
    }
    println!("{wins} wins, {losses} without one");
    assert!(wins.min(losses) > cases(15));
}
