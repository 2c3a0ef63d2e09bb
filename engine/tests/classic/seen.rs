//! What a player reads in its view, sees of a move, and remembers.

use serde_json::{Value, json};
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{CardId, EventKind, Format, HiddenZone, History, Move, Seen, State};
use stoker_engine::{Game, MoveSet, Narrate, Observe, Player, Rng};

/// Player 2's events and history, after player 1 has made these moves.
fn watch(set_up: &str, moves: &[&str]) -> (Vec<Value>, History) {
    let log = Log::parse(format!("rules classic; format gvg; {set_up}; begin").as_bytes()).unwrap();
    let (mut game, mut events) = (log.replay(State::new).unwrap(), Vec::new());
    for words in moves {
        let (mv, dice) = (game.view(game.mover()).parse_move(words).unwrap(), Rng::new(0, 0));
        events.extend(game.witness(mv, &mut dice.clone(), Player::Second));
        game.play(mv, &mut dice.clone()).unwrap();
    }
    let mut history = History::default();
    history.record(&events);
    (events.iter().map(|event| serde_json::to_value(event).unwrap()).collect(), history)
}

#[test]
fn a_card_shows_only_where_the_rules_show_it() {
    let full = "wisp ".repeat(9);
    for (own, moves, event, card) in [
        ("hand ice-block", &["play ice-block"][..], "played", None),
        ("hand fireball", &["play fireball on e0"], "played", Some("fireball")),
        ("hand arcane-intellect; deck wisp", &["play arcane-intellect"], "drew", None),
        ("hand shiv; deck flame-leviathan", &["play shiv on e0"], "drew", Some("flame-leviathan")),
        ("hand soulfire wisp", &["play soulfire on e0"], "discarded", Some("wisp")),
        ("hand tracking; deck wisp sap", &["play tracking", "pick 1"], "discarded", None),
        ("hand tracking; deck wisp sap", &["play tracking", "pick 1"], "received", None),
        ("hand sense-demons; deck imp", &["play sense-demons"], "taken", None),
        ("board ysera", &["end"], "received", None),
        (
            "hand the-coin; board archmage-antonidas",
            &["play the-coin"],
            "received",
            Some("fireball"),
        ),
        (&format!("hand sprint {full}; deck sap shiv"), &["play sprint"], "burned", Some("shiv")),
        (&format!("hand thoughtsteal {full}"), &["play thoughtsteal"], "burned", None),
    ] {
        let (events, _) =
            watch(&format!("player 1 mage; {own}; player 2 rogue; deck sap sap"), moves);
        let found = events.iter().find(|it| it["event"] == event && it["player"] == 1);
        assert_eq!(found.map(|it| &it["card"]), Some(&json!(card)), "{own}: {events:?}");
    }
}

#[test]
fn a_history_keeps_what_was_played_returned_and_revealed() {
    let set_up = "player 1 rogue; hand shadowstep ice-block wisp; board ysera; player 2 mage; \
                  secrets mirror-entity";
    let (_, history) = watch(set_up, &["play wisp", "play shadowstep on f1", "play ice-block"]);
    assert_eq!(history.played(Player::First), [CardId::Wisp, CardId::Shadowstep]);
    assert_eq!(history.known_hand(Player::First), [CardId::Ysera]);
    assert_eq!(history.revealed(Player::Second), [CardId::MirrorEntity]);
}

#[test]
fn a_view_tells_costs_and_refuses_bad_moves() {
    let text = b"rules classic; player 1 mage; mana 3; hand fireball; board sorcerers-apprentice; \
                 player 2 hunter; hand wisp; secrets snipe; begin; power on e0";
    let game = Log::parse(text).unwrap().replay(State::new).unwrap();
    let view = game.view(Player::First);
    let json = serde_json::to_value(view).unwrap();
    assert_eq!(json["own"]["hand"], json!([{ "card": "fireball", "cost": 3 }]));
    assert_eq!(
        [&json["power_used"], &json["enemy"]["secret_classes"]],
        [&json!(true), &json!(["hunter"])]
    );
    for (words, why) in [
        ("play firebal on e0", "did you mean `fireball`"),
        ("play fireball on e0", "costs 3"),
        ("end rolls 1", "rolls"),
        ("end; end", "more than one"),
        ("", "no move"),
    ] {
        let error = view.parse_move(words).unwrap_err().to_string();
        assert!(error.contains(why), "{words}: {error}");
    }
    let waiting = game.view(Player::Second);
    assert!(waiting.legal_moves().next().is_none() && waiting.parse_move("end").is_err());
}

/// Calls `check` before each move of a random game of each built-in deck against the next.
fn in_random_games(mut check: impl FnMut(&State, Move, &Rng, &History)) {
    for decks in [Format::classic(), Format::gvg()].map(Format::decks) {
        for (pair, seed) in decks.windows(2).zip(0..) {
            let (rng, mut history) = (&mut Rng::new(seed, 0), History::default());
            let mut game = pair[0].format().deal(&pair[0].against(&pair[1]).shuffled(rng));
            while let Some(mv) = game.legal_moves().random(rng) {
                check(&game, mv, rng, &history);
                history.record(&game.witness(mv, &mut rng.clone(), Player::First));
                game.play(mv, rng).unwrap();
            }
        }
    }
}

#[test]
fn moves_and_views_survive_their_text() {
    in_random_games(|game, mv, _, _| {
        let view = game.view(game.mover());
        assert!(view.legal_moves().eq(game.legal_moves().iter()));
        assert_eq!(view.parse_move(&view.operation(mv).unwrap().to_string()), Ok(mv));
        assert_eq!(serde_json::from_value::<Move>(json!(mv)).unwrap(), mv);
        let rebuilt = Log::parse(view.log().unwrap().to_string().as_bytes()).unwrap();
        assert_eq!(rebuilt.replay(State::new).unwrap().view(game.mover()), view);
    });
}

#[test]
fn events_account_for_the_opponents_hand_and_the_known_cards_are_in_it() {
    let (enemy, mut coins) = (Player::Second, 0);
    in_random_games(|game, mv, dice, history| {
        let mut hand: Vec<_> = game.hand(enemy).collect();
        for card in history.known_hand(enemy) {
            hand.swap_remove(hand.iter().position(|held| held == card).expect("it is held"));
        }
        coins += u32::from(history.known_hand(enemy).contains(&CardId::TheCoin));

        let change = |kind| match kind {
            Seen::Drew { player, .. } | Seen::Received { player, .. } => (player, 1),
            Seen::Played { player, .. }
            | Seen::Discarded { player, from: HiddenZone::Hand, .. }
            | Seen::Taken { player, from: HiddenZone::Hand, .. } => (player, -1),
            Seen::Whole(EventKind::ReturnedToHand(it)) => (it.player, 1),
            Seen::Whole(EventKind::Mulliganed { player, cards }) => (player, -isize::from(cards)),
            _ => (enemy, 0),
        };
        let events = game.witness(mv, &mut dice.clone(), Player::First);
        let changes = events.iter().map(|event| change(event.kind)).filter(|it| it.0 == enemy);
        let mut after = *game;
        after.play(mv, &mut dice.clone()).unwrap();
        let sizes = [game, &after].map(|game| game.hand(enemy).len() as isize);
        assert_eq!(changes.map(|it| it.1).sum::<isize>(), sizes[1] - sizes[0], "{events:?}");
    });
    assert!(coins > 50, "{coins}");
}
