use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Class, State};
use stoker_engine::{Game, Outcome, Player, Rng};

use super::*;

fn spec(profile: Profile, pool: &Pool) -> Spec {
    Spec { ops: 1_000, profile, pool: pool.clone(), decks: None }
}

#[test]
fn logs_are_strict_whole_games_that_need_no_seed() {
    for (profile, index) in Profile::ALL.into_iter().flat_map(|it| (0..15).map(move |n| (it, n))) {
        let game = spec(profile, Pool::all()).playthrough(Rng::new(1, index));
        let text = game.to_string().replacen('\n', &format!("\nseed {}\n", index + 1), 1);
        let end =
            Log::parse_strict(text.as_bytes()).unwrap().replay(State::new).unwrap().snapshot();
        assert_eq!(end, game.end(), "{text}");
        assert!(end.outcome.is_some_and(|it| it != Outcome::Overflow), "{text}");
    }
}

#[test]
fn random_decks_are_legal() {
    for index in 0..200 {
        for side in decks::random_decks(Pool::all(), &mut Rng::new(2, index)).sides {
            let cards: Vec<_> = side.hand.iter().map(|held| held.card).chain(side.deck).collect();
            Deck::new(side.class, &cards).unwrap();
        }
    }
}

#[test]
fn a_pool_without_chance_leads_to_no_roll() {
    let pool = Pool::all().without_chance().unwrap();
    for (profile, index) in Profile::ALL.into_iter().flat_map(|it| (0..60).map(move |n| (it, n))) {
        let game = spec(profile, &pool).playthrough(Rng::new(3, index));
        assert!(!game.involves_chance(), "{game}");
    }
}

#[test]
fn a_list_implies_its_classes() {
    use CardId::*;
    let classes = |cards: &[CardId]| Pool::new(cards).map(|pool| pool.classes().to_vec());
    assert_eq!(classes(&[Wisp]), Ok(Class::PLAYABLE.to_vec()));
    assert_eq!(classes(&[Wisp, Fireball, Hex]), Ok(vec![Class::Mage, Class::Shaman]));
    assert_eq!(classes(&[Fireball, Rexxar, LifeTap]), Ok(vec![Class::Hunter, Class::Warlock]));
    assert_eq!(classes(&[Fireball, Inferno]), Ok(vec![Class::Mage]));
    assert_eq!(classes(&[Rexxar]), Err(EmptyPool::NoCards));
    assert_eq!(Pool::new(&[Brawl]).unwrap().without_chance().err(), Some(EmptyPool::OnlyChance));
}

#[test]
fn any_single_card_is_enough() {
    for card in [CardId::Wisp, CardId::Assassinate, CardId::Gorehowl, CardId::Snipe, CardId::Imp] {
        for profile in Profile::ALL {
            let game = spec(profile, &Pool::new(&[card]).unwrap()).playthrough(Rng::new(4, 0));
            assert!(game.end().outcome.is_some(), "{game}");
        }
    }
}

#[test]
fn the_auchenai_loop_is_rebuilt_from_a_generated_log_alone() {
    let priest = Deck::built_in("auchenai-priest").unwrap();
    let spec = Spec { decks: Some(priest.against(priest)), ..spec(Profile::Game, Pool::all()) };
    let ends_in_the_loop = |game: &Playthrough| {
        let before = game.state_after(game.operation_count() - 1).position.sides;
        let after = game.end().position.sides;
        Player::BOTH.into_iter().find(|&player| {
            let has = |card| before[player].board.iter().any(|minion| minion.card == card);
            has(CardId::AuchenaiSoulpriest)
                && has(CardId::MistressOfPain)
                && before[player].hero.health >= 20
                && after[player].hero.health == -1
        })
    };
    let games = (0..2_000).map(|index| spec.playthrough(Rng::new(5, index)));
    let mut loops = games.filter_map(|game| Some((ends_in_the_loop(&game)?, game)));
    let (victim, game) = loops.next().expect("some game ends in the loop");

    let log = Log::parse(game.to_string().as_bytes()).unwrap();
    let end = log.replay(State::new).unwrap().snapshot();
    assert_eq!(end, log.replay(Reference::new).unwrap().snapshot());
    assert_eq!(end, game.end());
    assert_eq!(end.outcome, Some(Outcome::Win(victim.opponent())));
}

/// A seed names the same log for as long as the pool and the generator stay as they are.
#[test]
fn generation_is_pinned() {
    let golden = [
        (Profile::Game, include_str!("golden/game.log")),
        (Profile::SetUp, include_str!("golden/set-up.log")),
    ];
    for (profile, text) in golden {
        let game = Spec { ops: 40, ..spec(profile, Pool::all()) }.playthrough(Rng::new(1, 0));
        assert_eq!(game.to_string(), text.replace('\r', ""));
    }
}
