//! What `planner` and `champion` play.

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Format, Move, State};
use stoker_engine::{Game, Observe, Outcome, Player, Rng};
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::classic::strategy::Strategist;
use stoker_search::play::Match;

use crate::choices::{after_turn, set_up};
use crate::fairness::candidates;
use crate::{agent, on_threads, positions};

const LEARNERS: [&str; 2] = ["planner", "champion:200"];

fn score(agents: [&str; 2], format: &Format, games: u64) -> f64 {
    let table = FastTable(Deal::mirrors(format.decks()).unwrap());
    let tally =
        Match { agents: agents.map(agent), ..Match::default() }.play(&table, 0..games, |_| {});
    assert_eq!(tally.forfeits, 0);
    tally.score()
}

#[test]
fn the_planner_beats_greedy_in_both_formats() {
    for format in [Format::classic(), Format::gvg()] {
        let score = score(["planner", "greedy"], format, 200);
        assert!(score > 0.78, "{score}");
    }
}

#[test]
fn a_win_that_no_single_move_shows_is_found() {
    let combos = [
        "priest; hand divine-spirit divine-spirit inner-fire holy-smite; board river-crocolisk; \
         deck wisp; player 2 mage; health 12",
        "rogue; hand leeroy-jenkins shadowstep shadowstep cold-blood cold-blood; deck wisp; \
         player 2 mage; health 26",
        "druid; mana 7; hand innervate force-of-nature savage-roar; deck wisp; player 2 mage; health 14",
    ];
    for (combo, name) in combos.iter().flat_map(|combo| LEARNERS.map(|name| (combo, name))) {
        let state = set_up(&format!("player 1 {combo}; board boulderfist-ogre; deck wisp"));
        let outcome = after_turn(name, state).outcome();
        assert_eq!(outcome, Some(Outcome::Win(Player::First)), "{name}: {combo}");
    }
}

#[test]
fn a_spell_that_would_do_nothing_is_kept() {
    let deck = format!("deck {}", "azure-drake ".repeat(15));
    let idle =
        ["conceal", "preparation", "the-coin", "innervate", "circle-of-healing", "whirlwind"];
    for (spell, name) in idle.iter().flat_map(|spell| LEARNERS.map(|name| (spell, name))) {
        for (held, class) in (0..6).zip(["mage", "warrior", "hunter"].into_iter().cycle()) {
            let hand = format!("{spell} {}", "war-golem ".repeat(held));
            let lines =
                format!("player 1 rogue; mana 4; hand {hand}; {deck}; player 2 {class}; {deck}");
            let after = after_turn(name, set_up(&lines));
            assert_eq!(after.hand(Player::First).len(), 1 + held, "{name}: {hand}");
        }
    }
}

#[test]
fn a_win_casts_no_spell_that_it_does_not_need() {
    let state = set_up(
        "player 1 rogue; mana 4; hand preparation the-coin conceal leeroy-jenkins; deck wisp; \
         player 2 mage; health 6; deck wisp",
    );
    for name in LEARNERS {
        let after = after_turn(name, state);
        assert_eq!(after.outcome(), Some(Outcome::Win(Player::First)));
        assert_eq!(after.hand(Player::First).len(), 3, "{name}");
    }
}

#[test]
fn the_mulligan_keeps_mana_and_gives_up_what_is_dear() {
    use CardId::*;
    let druid = Deck::built_in("midrange-druid").unwrap();
    let replaced = |name, enemy, hand: [CardId; 3]| {
        let mut opening = druid.against(enemy);
        for (slot, card) in hand.into_iter().enumerate() {
            let place = opening.decks[0].iter().rposition(|&it| it == card).unwrap();
            opening.decks[0].swap(slot, place);
        }
        let view = State::from(&opening).view(Player::First);
        match agent(name).choose::<State>(&view, &mut Rng::new(0, 0)) {
            Some(Move::Mulligan(slots)) => slots,
            other => panic!("{other:?}"),
        }
    };
    for (enemy, name) in Deck::built_ins().iter().flat_map(|it| LEARNERS.map(|name| (it, name))) {
        assert_eq!(replaced(name, enemy, [Innervate, WildGrowth, AncientOfLore]) & 0b11, 0);
        assert!(
            replaced(name, enemy, [ForceOfNature, SavageRoar, AncientOfLore]).count_ones() >= 2
        );
    }
}

#[test]
fn plans_are_legal_distinct_and_alike_on_any_number_of_threads() {
    let open = positions().into_iter().filter(|state| candidates(state).len() > 8);
    let mut searched = 0;
    for state in open.step_by(40) {
        let (view, champion) = (state.view(state.mover()), Strategist::new(agent("champion:200")));
        let plan = || champion.plans(&view, &mut Rng::new(0, 0), &|| false);
        let plans = on_threads(1, plan);
        assert_eq!(on_threads(3, plan), plans);
        for (index, plan) in plans.iter().enumerate() {
            assert_eq!(state.check(plan.moves[0]), Ok(()));
            assert!((0.0..=1.0).contains(&plan.win_rate));
            assert!(
                plans[..index]
                    .iter()
                    .all(|it| it.moves != plan.moves && it.win_rate >= plan.win_rate)
            );
        }
        searched += u32::from(plans[0].playouts > 0);
    }
    assert!(searched > 3, "{searched}");
}

#[test]
fn a_stopped_champion_still_moves() {
    let state = positions().into_iter().find(|state| candidates(state).len() > 15).unwrap();
    let mut champion = Strategist::new(agent("champion:10000000"));
    let mv = champion.decide(&state.view(state.mover()), &mut Rng::new(0, 0), &|| true);
    assert_eq!(state.check(mv.unwrap()), Ok(()));
}
