//! Action ids and masks.

use std::fmt::Debug;

use stoker_engine::basic::{self, Op, Ranges};
use stoker_engine::classic::{
    Choice, Class, HandSlot, Move, Phase, Place, Position, State, Target,
};
use stoker_engine::{Game, MoveSet, Rng};
use stoker_search::learn::{ActionId, Encode, Encoding};

use crate::arrays::{all_formats, mask_of, random_game};

/// Gives how many legal moves there are.
fn check_mask<G: Encode>(game: &G) -> usize {
    let (encoding, mut mask) = (game.encoding(), mask_of(game));
    for mv in game.legal_moves().iter() {
        let action = encoding.action_of(mv).unwrap();
        assert_eq!(encoding.move_of(action), Some(mv));
        assert!(std::mem::take(&mut mask[action.index()]), "{mv:?} in {:?}", game.snapshot());
    }
    assert!(mask == vec![false; mask.len()], "an illegal action in {:?}", game.snapshot());
    game.legal_moves().len()
}

#[test]
fn every_legal_move_has_exactly_one_id_and_the_mask_has_no_other() {
    let (mut picks, mut most) = (0, 0);
    for game in all_formats(100_000) {
        most = most.max(check_mask(&game));
        picks += u32::from(game.phase() == Phase::Tracking);
    }
    assert!(picks > 10 && most > 200, "{picks} picks, and at most {most} moves");

    let games = |ranges| {
        (0..).flat_map(move |seed| random_game(basic::State::new(ranges), Rng::new(seed, 0)))
    };
    let narrow = Ranges::new(0..=1, 3..=4).unwrap();
    for (ranges, count) in [(narrow, 100_000), (Ranges::ROLLOUTS, 5_000), (Ranges::FULL, 30)] {
        assert!(games(ranges).take(count).map(|game| check_mask(&game)).sum::<usize>() > count);
    }
}

fn check_ids<E: Encoding<Game: Game<Move: Debug>>>(encoding: E, count: u32) {
    assert_eq!(encoding.action_count(), count as usize);
    for action in (0..count).map(ActionId) {
        assert_eq!(encoding.action_of(encoding.move_of(action).unwrap()), Some(action));
    }
    assert_eq!([count, u32::MAX].map(|id| encoding.move_of(ActionId(id))), [None; 2]);
}

/// Changing any of these needs a new version.
#[test]
fn ids_keep_their_meaning() {
    let classic = State::new(&Position::new([Class::Mage; 2])).unwrap().encoding();
    check_ids(classic, 4181);
    let play = |slot, choice, at, target| Move::Play { slot: HandSlot(slot), choice, at, target };
    let last = play(9, Some(Choice::Second), Some(Place(7)), Some(Target::Enemy(Place(7))));
    let pinned = [
        (Move::End, 0),
        (Move::Power { target: Some(Target::Enemy(Place::HERO)) }, 10),
        (Move::Attack { attacker: Place(2), defender: Place(1) }, 35),
        (Move::Pick(1), 82),
        (Move::Mulligan(0b101), 90),
        (play(1, None, Some(Place(2)), Some(Target::Friendly(Place(1)))), 950),
        (play(1, None, Some(Place(2)), None), 127),
        (play(1, None, None, Some(Target::Enemy(Place(1)))), 142),
        (play(2, Some(Choice::First), None, None), 389),
        (last, 4180),
    ];
    pinned.into_iter().for_each(|(mv, id)| assert_eq!(classic.action_of(mv), Some(ActionId(id))));
    let far = Some(Target::Friendly(Place(8)));
    let strays = [play(10, None, None, None), play(0, None, Some(Place(0)), None), Move::Pick(0)];
    for mv in strays.into_iter().chain([Move::Mulligan(16), Move::Power { target: far }]) {
        assert_eq!(classic.action_of(mv), None, "{mv:?}");
    }

    check_ids(basic::State::default().encoding(), 70_757);
    let basic = basic::State::new(Ranges::ROLLOUTS).encoding();
    check_ids(basic, 337);
    let ops = [Op::attack(2, 1), Op::summon(2, 3, 4), Op::summon(1, 6, 1), Op::attack(0, 0)];
    assert_eq!(ops.map(|op| basic.action_of(op).map(|id| id.0)), [Some(10), Some(116), None, None]);
}
