//! What a player infers of hidden cards.

use std::collections::HashSet;

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, Format, Move, Phase, State};
use stoker_engine::{Game, Narrate, Observe, Player, Rng};
use stoker_search::classic::belief::Beliefs;
use stoker_search::classic::play::{Deal, FastTable};
use stoker_search::play::Match;

use crate::agent;

const VIEWER: Player = Player::First;
const ENEMY: Player = Player::Second;

/// Makes the move, and lets the viewer see it.
fn follow(beliefs: &mut Beliefs, game: &mut State, mv: Move, dice: &mut Rng) {
    if game.mover() == VIEWER {
        beliefs.attempt(&game.view(VIEWER), mv);
    }
    beliefs.hear(&game.witness(mv, &mut dice.clone(), VIEWER));
    game.play(mv, dice).unwrap();
}

/// The viewer's guesses at the end of a log without chance.
fn guesses(mut beliefs: Beliefs, lines: &str) -> Vec<State> {
    let log = Log::parse(format!("rules classic; {lines}").as_bytes()).unwrap();
    let (mut replay, rng) = (log.steps(State::new).unwrap(), &mut Rng::new(0, 0));
    let mut game = *replay.game();
    while let Some(step) = replay.step().unwrap() {
        follow(&mut beliefs, &mut game, step.mv, rng);
    }
    (0..300).map(|_| beliefs.sample(&game.view(VIEWER), rng)).collect()
}

fn has_coin(game: &State) -> bool {
    game.hand(ENEMY).any(|card| card == CardId::TheCoin)
}

fn hidden(game: &State) -> impl Iterator<Item = CardId> {
    game.hand(ENEMY).chain(game.deck(ENEMY)).chain(game.secrets(ENEMY))
}

#[test]
fn guesses_fit_the_view_and_are_legal_decks_all_through_real_games() {
    let (mut coins, mut secrets) = (0, 0);
    for format in [Format::classic(), Format::gvg()] {
        for (deck, seed) in format.decks().iter().zip(0..) {
            let contest = Match { agents: [agent("greedy"); 2], seed, fixed_seats: true };
            let table = FastTable(Deal::new(&format.decks()[0], deck));
            let (mut game, mut beliefs) = (contest.record(&table, 0).start, Beliefs::default());
            let rng = &mut Rng::new(seed, 1);
            while let Some(mv) = agent("greedy").choose::<State>(&game.view(game.mover()), rng) {
                let (view, guess) = (game.view(VIEWER), beliefs.sample(&game.view(VIEWER), rng));
                assert_eq!(guess.view(VIEWER), view);
                for card in guess.deck(ENEMY) {
                    let limit = if format.card(card).legendary { 1 } else { 2 };
                    assert!(format.allows(deck.class(), card), "{card:?}");
                    assert!(guess.deck(ENEMY).filter(|&it| it == card).count() <= limit);
                }
                assert_eq!(has_coin(&guess), has_coin(&game), "{:?}", deck.name());
                coins += u32::from(has_coin(&game));
                secrets += game.secrets(ENEMY).count();
                follow(&mut beliefs, &mut game, mv, rng);
            }
        }
    }
    assert!(coins > 100 && secrets > 20, "{coins} and {secrets}");
}

#[test]
fn the_coin_is_known_in_a_game_without_mulligans_until_it_is_played() {
    let zoo = Deck::built_in("zoo-warlock").unwrap();
    let table = FastTable(Deal::new(zoo, zoo).without_mulligan());
    let (mut game, mut beliefs) = (Match::default().record(&table, 0).start, Beliefs::default());
    beliefs.join(&game.view(VIEWER));
    let (rng, mut turns_with_coin) = (&mut Rng::new(0, 0), 0);
    while let Some(mv) = agent("greedy").choose::<State>(&game.view(game.mover()), rng) {
        assert_eq!(has_coin(&beliefs.sample(&game.view(VIEWER), rng)), has_coin(&game));
        turns_with_coin = turns_with_coin.max(game.turn() * u8::from(has_coin(&game)));
        follow(&mut beliefs, &mut game, mv, rng);
    }
    assert!((2..game.turn()).contains(&turns_with_coin));
}

#[test]
fn a_given_list_is_guessed_exactly_and_the_likelier_of_two_more_often() {
    let [zoo, handlock] = ["zoo-warlock", "handlock"].map(|name| Deck::built_in(name).unwrap());
    let sorted = |cards: &mut dyn Iterator<Item = CardId>| {
        let mut cards: Vec<_> = cards.collect();
        cards.sort();
        cards
    };
    let game = State::from(&zoo.against(handlock));
    assert_eq!(game.phase(), Phase::Mulligan);
    let beliefs = Beliefs::default().expecting(std::slice::from_ref(handlock));
    let guess = beliefs.sample(&game.view(VIEWER), &mut Rng::new(0, 0));
    assert_eq!(sorted(&mut hidden(&guess)), sorted(&mut hidden(&game)));

    let share_of_zoo = |card: &str| {
        let deck = "wisp ".repeat(29);
        let lines = format!(
            "player 1 mage; deck wisp; player 2 warlock; hand {card}; deck {deck}; \
             begin; end; play {card} at 1"
        );
        let guesses =
            guesses(Beliefs::default().expecting(&[zoo.clone(), handlock.clone()]), &lines);
        guesses.iter().filter(|it| hidden(it).any(|card| card == CardId::Voidwalker)).count() / 3
    };
    assert!(share_of_zoo("flame-imp") > 90 && share_of_zoo("ancient-watcher") < 10);
}

#[test]
fn played_copies_are_not_guessed_again_and_a_returned_minion_is_in_the_hand() {
    let lines = format!(
        "player 1 rogue; hand sap; deck wisp wisp; \
         player 2 warlock; hand flame-imp flame-imp voidwalker; deck {}; begin; end; \
         play flame-imp at 1; play flame-imp at 1; play voidwalker at 1; end; play sap on e1",
        "wisp ".repeat(27)
    );
    for guess in guesses(Beliefs::default(), &lines) {
        assert!(guess.hand(ENEMY).any(|card| card == CardId::Voidwalker));
        assert!(hidden(&guess).filter(|&card| card == CardId::Voidwalker).count() <= 2);
        assert!(hidden(&guess).all(|card| card != CardId::FlameImp));
    }
}

#[test]
fn a_secret_is_none_of_those_that_would_have_gone_off() {
    use CardId::*;
    let secrets = |moves: &str| -> HashSet<CardId> {
        let lines = format!(
            "player 1 mage; hand wisp arcane-explosion; board river-crocolisk; \
             player 2 mage; secrets ice-block; begin; {moves}"
        );
        guesses(Beliefs::default(), &lines).iter().flat_map(|it| it.secrets(ENEMY)).collect()
    };
    let all = [Counterspell, IceBarrier, IceBlock, MirrorEntity, Spellbender, Vaporize];
    let without = |gone: &[CardId]| all.into_iter().filter(|it| !gone.contains(it)).collect();
    assert!(secrets("").is_subset(&without(&[])) && secrets("").contains(&IceBarrier));
    let tested = secrets("attack 1 0; play wisp at 1; play arcane-explosion");
    assert!(tested.is_subset(&without(&[IceBarrier, Vaporize, MirrorEntity, Counterspell])));
    assert!(tested.contains(&IceBlock));
}
