//! Invariants of random games, and the bounds. The rule cases test single cards.

use super::Reference;
use crate::chance::{NoChance, Recorder};
use crate::classic::{
    CardId, Choice, Class, Format, Grant, HandCard, HandSlot, InvalidPosition, Minion, Move,
    Opening, Place, Position, Target, limits,
};
use crate::{Game, MoveSet, Outcome, Player, Rng};

/// Decks from the whole pool, tokens included, so that cards of different classes meet.
fn random_game(rng: &mut Rng) -> Reference {
    let format = Format::classic();
    let mut pool = format.cards().to_vec();
    pool.retain(|&card| format.card(card).kind.is_playable());
    let classes = [(); 2].map(|()| *rng.choose(&Class::PLAYABLE).unwrap());
    let decks = [(); 2].map(|()| [(); limits::DECK].map(|()| *rng.choose(&pool).unwrap()));
    Reference::from(&Opening { classes, decks })
}

/// Calls `visit` before each move of seeded random games, with the move and its generator.
fn for_each_move(games: u64, mut visit: impl FnMut(&Reference, Move, &Rng)) {
    for index in 0..games {
        let mut rng = Rng::new(1, index);
        let mut game = random_game(&mut rng);
        while let Some(mv) = game.legal_moves().random(&mut rng) {
            visit(&game, mv, &rng);
            game.play(mv, &mut rng).unwrap();
        }
        assert!(game.outcome().is_some(), "game {index} has no move and no result");
    }
}

/// Every move whose numbers are at most one past the limits, or the greatest of their type.
fn conceivable_moves() -> Vec<Move> {
    let numbers = |last: usize| (0..=last as u8 + 1).chain([u8::MAX]);
    let places = || numbers(limits::BOARD).map(Place);
    let characters = || places().map(Target::Friendly).chain(places().map(Target::Enemy));
    let targets = || [None].into_iter().chain(characters().map(Some));

    let mut moves = vec![Move::End];
    for slot in numbers(limits::HAND).map(HandSlot) {
        for choice in [None, Some(Choice::First), Some(Choice::Second)] {
            for at in [None].into_iter().chain(places().map(Some)) {
                moves.extend(targets().map(|target| Move::Play { slot, choice, at, target }));
            }
        }
    }
    moves.extend(targets().map(|target| Move::Power { target }));
    for attacker in places() {
        moves.extend(places().map(|defender| Move::Attack { attacker, defender }));
    }
    moves.extend((0..=u8::MAX).flat_map(|number| [Move::Pick(number), Move::Mulligan(number)]));
    moves.sort();
    moves
}

#[test]
fn a_snapshot_holds_the_whole_state() {
    for_each_move(1000, |game, mv, rng| {
        let snapshot = game.snapshot();
        let rebuilt = Reference::new(&snapshot.position).unwrap();
        assert_eq!(rebuilt.snapshot(), snapshot);

        let [kept, rebuilt] = [game.clone(), rebuilt].map(|mut game| {
            let mut chance = Recorder::new(rng.clone());
            game.play(mv, &mut chance).unwrap();
            (game.snapshot(), chance.into_rolls())
        });
        assert_eq!(kept, rebuilt);
        assert!(kept.1.iter().all(|roll| roll.candidates >= 2));
    });
}

#[test]
fn the_legal_moves_are_those_that_pass_the_check() {
    let moves = conceivable_moves();
    for_each_move(20, |game, _, _| {
        let passing: Vec<Move> =
            moves.iter().copied().filter(|&mv| game.check(mv).is_ok()).collect();
        assert_eq!(game.legal_moves().0, passing);
    });
}

fn with_board(board: &[Minion]) -> Position {
    let mut position = Position::new([Class::Priest, Class::Warrior]);
    position.sides[0].board = board.to_vec();
    position
}

fn outcome_of(position: &Position, mv: Move) -> Option<Outcome> {
    let mut game = Reference::new(position).unwrap();
    game.play(mv, &mut NoChance).unwrap();
    assert_eq!(game.snapshot().outcome, game.outcome());
    game.outcome()
}

/// Plays a card on the only minion, or to its left.
fn outcome_of_card(card: CardId, minion: Minion) -> Option<Outcome> {
    let mut position = with_board(&[minion]);
    position.sides[0].hand = vec![HandCard::new(card)];
    let (at, target) = match position.format.card(card).text.play.aim {
        Some(_) => (None, Some(Target::Friendly(Place(1)))),
        None => (Some(Place(1)), None),
    };
    outcome_of(&position, Move::Play { slot: HandSlot(0), choice: None, at, target })
}

#[test]
fn a_set_up_counts_auras() {
    let wounded = Minion { damage: 1, ..Minion::new(CardId::Wisp) };
    let champion = Minion::new(CardId::StormwindChampion);
    let error = Reference::new(&with_board(&[wounded])).unwrap_err();
    assert_eq!(error, InvalidPosition::DeadMinion(CardId::Wisp));
    assert_eq!(Reference::new(&with_board(&[wounded, champion])).unwrap().outcome(), None);

    let giant = Minion { max_health: limits::STAT, ..wounded };
    let game = Reference::new(&with_board(&[giant, champion])).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Overflow));
}

#[test]
fn the_longest_chain_of_triggers_fits_a_small_stack() {
    let run = |armor| {
        let board = [CardId::MistressOfPain, CardId::AuchenaiSoulpriest].map(Minion::new);
        let mut position = with_board(&board);
        position.sides[0].hero.armor = armor;
        outcome_of(&position, Move::Attack { attacker: Place(1), defender: Place::HERO })
    };
    // She triggers on her attack, and on each hit that takes her hero from 30 health to -1.
    let armor = limits::TRIGGERS as i32 - 32;
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let outcomes = thread.spawn(move || [run(armor), run(armor + 1)]).unwrap().join().unwrap();
    assert_eq!(outcomes, [Some(Outcome::Win(Player::Second)), Some(Outcome::Overflow)]);
}

#[test]
fn each_bound_on_a_minion_can_be_reached_but_not_passed() {
    let wisp = Minion::new(CardId::Wisp);
    for (excess, expected) in [(0, None), (1, Some(Outcome::Overflow))] {
        let half = limits::STAT / 2 + i32::from(excess);
        let sturdy = Minion { max_health: half, ..wisp };
        assert_eq!(outcome_of_card(CardId::DivineSpirit, sturdy), expected);
        let strong = Minion { attack: half, ..wisp };
        assert_eq!(outcome_of_card(CardId::BlessedChampion, strong), expected);
        let learned = Minion { spell_damage: limits::GRANTED_SPELL_DAMAGE - 1 + excess, ..wisp };
        assert_eq!(outcome_of_card(CardId::AncientMage, learned), expected);

        let mut blessed = wisp;
        for _ in 1..limits::GRANTS + excess {
            blessed.grants = blessed.grants.with(Grant::BlessingOfWisdom, Player::First).unwrap();
        }
        assert_eq!(outcome_of_card(CardId::BlessingOfWisdom, blessed), expected);
    }
}

#[test]
fn the_game_is_drawn_when_the_turns_run_out() {
    let on_turn = |turn| outcome_of(&Position { turn, ..with_board(&[]) }, Move::End);
    assert_eq!(on_turn(limits::DRAWN_TURN - 2), None);
    assert_eq!(on_turn(limits::DRAWN_TURN - 1), Some(Outcome::Draw));
}
