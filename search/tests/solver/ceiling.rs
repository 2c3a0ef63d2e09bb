//! The bound on a turn's damage must never rule out a win.

use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, Format, Move, Position, State};
use stoker_engine::{Game, MoveSet, Outcome, Rng};
use stoker_search::classic::invent::make_up;

use crate::brute_force::BruteForce;
use crate::position;
use crate::random_positions::{AWKWARD, AWKWARD_GVG, Cards, cases, random_position};

/// Cards whose worth depends on each other.
const COMBINING: &str = "leeroy-jenkins shadowstep cold-blood preparation gadgetzan-auctioneer \
    blade-flurry deadly-poison doomhammer rockbiter-weapon windfury savage-roar force-of-nature \
    innervate warsong-commander frothing-berserker whirlwind grommash-hellscream inner-rage \
    prophet-velen malygos auchenai-soulpriest holy-light archmage-antonidas sorcerers-apprentice \
    faceless-manipulator sylvanas-windrunner ancient-watcher silence coldlight-oracle naturalize \
    acolyte-of-pain northshire-cleric knife-juggler unleash-the-hounds timber-wolf leper-gnome \
    ancestral-spirit youthful-brewmaster mirror-entity freezing-trap misdirection far-sight ice-block flare";

const ARMOR: i32 = 2000;

fn may_win(log: &str) -> bool {
    State::new(&position(&format!("rules classic; {log}; begin"))).unwrap().may_win_this_turn()
}

#[test]
fn it_is_exact_for_plain_combinations() {
    let hands = [
        ("mage; mana 7; hand fireball fireball frostbolt", 9),
        ("druid; mana 9; hand force-of-nature savage-roar", 14),
        ("priest; mana 4; hand mind-blast mind-blast; board prophet-velen", 27),
        ("rogue; mana 1; hand sinister-strike; board malygos", 12),
        ("warrior; mana 4; hand shiv; deck frostbolt pyroblast", 4),
    ];
    for (own, damage) in hands {
        let against =
            |health| may_win(&format!("player 1 {own}; player 2 mage; health {health}; deck wisp"));
        assert_eq!((against(damage), against(damage + 1)), (true, false), "{own}");
    }
}

#[test]
fn ice_block_rules_out_a_win_unless_there_is_a_way_past_it() {
    let against = |own: &str, deck: &str| {
        may_win(&format!("player 1 {own}; player 2 mage; health 1; secrets ice-block; {deck}"))
    };
    assert!(!against("hunter; hand fireball", "deck wisp"));
    assert!(against("hunter; hand flare", "deck wisp"));
    assert!(against("hunter", "fatigue 1"));
    assert!(against("hunter; board leper-gnome", "deck wisp; board doomsayer"));
}

#[test]
fn brute_force_finds_no_win_where_it_rules_one_out() {
    let mut confirmed = 0;
    for case in 0..cases(150) {
        let all = [(Format::classic(), COMBINING), (Format::gvg(), AWKWARD_GVG)];
        let mut position =
            random_position(all[case as usize % 2], &mut Rng::new(3, case), [3, 2, 3]);
        let with_health = |health| {
            position.sides[position.mover.opponent()].hero.health = health;
            State::new(&position).unwrap()
        };
        if let Some(state) = (1..=30).map(with_health).find(|it| !it.may_win_this_turn()) {
            let found = BruteForce::wins(&[state], 15_000);
            assert_ne!(found, Some(true), "{}", Log::new(&position).unwrap());
            confirmed += u64::from(found.is_some());
        }
    }
    assert!(confirmed > cases(50), "{confirmed}");
}

/// The states of a random turn that leans to moves which hurt the enemy hero, with the last one.
fn fierce_turn<'f>(start: State<&'f Format>, rng: &mut Rng) -> Vec<State<&'f Format>> {
    let (player, mut states) = (start.mover(), vec![start]);
    let mut state = start;
    while state.outcome().is_none() && state.mover() == player && states.len() < 60 {
        let tried = (0..rng.between(1, 6)).map(|_| {
            let mv = state.legal_moves().random(rng).unwrap();
            let mut after = state;
            after.play_unchecked(mv, rng);
            (mv == Move::End, after.armor(player.opponent()), after)
        });
        state = tried.min_by_key(|&(ends, armor, _)| (ends, armor)).unwrap().2;
        states.push(state);
    }
    states
}

/// Asks at each point of random turns whether a hero could die of what the rest then dealt. Gives
/// how often the bound was within 3 of that.
fn try_random_turns(mut position: Position, rng: &mut Rng) -> u64 {
    let (format, player) = (position.format.clone(), position.mover);
    let enemy = player.opponent();
    position.sides[enemy].hero.armor = ARMOR;
    position.sides[player].mana = rng.between(3, 10) as u8;
    let Ok(start) = State::within(&format, &position) else { return 0 };
    let mut close = 0;
    for _ in 0..10 {
        let states = fierce_turn(start, rng);
        let last = states[states.len() - 1];
        for state in &states[..states.len() - 1] {
            let mut position = state.snapshot().position;
            let won = last.outcome() == Some(Outcome::Win(player));
            // It stayed hidden behind the armor, and would stop the same damage if that were fatal.
            position.sides[enemy].secrets.retain(|it| won || it.card != CardId::IceBlock);
            let mut may_kill = |life| {
                let hero = &mut position.sides[enemy].hero;
                (hero.health, hero.armor) = (1, life - 1);
                State::within(&format, &position).unwrap().may_win_this_turn()
            };
            let dealt = if won { ARMOR } else { state.armor(enemy) - last.armor(enemy) };
            if dealt > 0 && last.outcome() != Some(Outcome::Overflow) {
                close += u64::from(!may_kill(dealt + 4));
                assert!(may_kill(dealt), "{dealt} damage in\n{}", Log::new(&position).unwrap());
            }
        }
    }
    close
}

#[test]
fn no_random_turn_deals_more() {
    let all: [Cards; 3] = [
        (Format::classic(), COMBINING),
        (Format::classic(), AWKWARD),
        (Format::gvg(), AWKWARD_GVG),
    ];
    let close = (0..cases(600)).map(|case| {
        let rng = &mut Rng::new(4, case);
        try_random_turns(random_position(all[case as usize % 3], rng, [5, 3, 4]), rng)
    });
    assert!(close.sum::<u64>() > cases(600));
}

#[test]
fn no_random_turn_of_made_up_cards_deals_more() {
    let mut close = 0;
    for case in 0..cases(40) {
        let rng = &mut Rng::new(5, case);
        let format = make_up(Format::classic(), rng).unwrap();
        let slugs: Vec<_> = format.amended().iter().map(|card| card.slug()).collect();
        for _ in 0..10 {
            let position = random_position((&format, &slugs.join(" ")), rng, [3, 2, 2]);
            close += try_random_turns(position, rng);
        }
    }
    assert!(close > cases(40), "{close}");
}
