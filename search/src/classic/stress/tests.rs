use stoker_engine::classic::log::{Answer, Log};
use stoker_engine::classic::{CardId, State};
use stoker_engine::{Game, Outcome};

use super::*;

/// Whether a log has only the words and forms of the plain syntax.
fn is_plain(log: &str) -> bool {
    let keywords = "rules player health armor mana hand board weapon secrets deck begin \
                    play power attack pick end";
    let is_plain_word = |word: &str| match word.split_once(':') {
        Some((_, more)) => more.trim_start_matches("damage=").parse::<u8>().is_ok(),
        None => !word.contains('/') && !["rolls", "uncapped"].contains(&word),
    };
    let set_up = log.split("begin").next().unwrap();
    !set_up.contains("\npower")
        && log.split_whitespace().all(is_plain_word)
        && (log.lines().filter_map(|line| line.split(' ').next()))
            .all(|word| word.is_empty() || keywords.split(' ').any(|keyword| keyword == word))
}

fn named(log: &str) -> impl Iterator<Item = CardId> {
    log.split([' ', '\n', ':']).filter_map(CardId::from_slug)
}

#[test]
fn cases_are_plain_small_at_first_and_play_every_card() {
    let pool = Pool::all().without_chance().unwrap();
    let mut played = Vec::new();
    for index in 0..1_500 {
        let game = case(&pool, 0, index);
        let text = game.to_string();
        assert!(is_plain(&text) && game.end().outcome != Some(Outcome::Overflow), "{text}");
        assert!(
            game.operation_count() >= 1 && (index > 2 || game.operation_count() <= 3),
            "{text}"
        );
        played.extend(named(text.split("begin").last().unwrap()));
    }
    let unplayed: Vec<_> = pool.cards().iter().filter(|card| !played.contains(card)).collect();
    assert!(unplayed.is_empty(), "{unplayed:?}");
}

/// A simulator that takes one card for another.
fn is_fooled(game: &Playthrough, card: CardId, other: CardId) -> bool {
    let swap = |text: &str, from: CardId, to: CardId| text.replace(from.slug(), to.slug());
    let log = Log::parse(swap(&game.to_string(), card, other).as_bytes());
    let end = log.ok().and_then(|log| log.replay(State::new).ok());
    let answer = end.map(|state| Answer(&state.snapshot()).to_string());
    answer != Some(swap(&Answer(&game.end()).to_string(), card, other))
}

#[test]
fn shrinking_keeps_to_the_plain_syntax_and_to_the_list() {
    use CardId::*;
    let listed =
        [HarvestGolem, KingMukla, Fireball, BlessingOfKings, Consecration, Hex, LootHoarder];
    let pool = Pool::new(&listed).unwrap().without_chance().unwrap();
    for (card, other) in [(Consecration, Hellfire), (Hex, Polymorph), (Fireball, Starfire)] {
        let fails = |game: &Playthrough| {
            let text = game.to_string();
            assert!(is_plain(&text) && named(&text).all(|it| listed.contains(&it)), "{text}");
            is_fooled(game, card, other)
        };
        let failing = (200..400).map(|index| case(&pool, 1, index)).filter(&fails);
        let longest = failing.max_by_key(Playthrough::operation_count).unwrap();
        assert!(longest.operation_count() > 20);
        let smallest = shrink(longest, &pool, &fails);
        assert_eq!(smallest.operation_count(), 1, "{smallest}");
        assert!(shrink::cards(smallest.start()).count() <= 2, "{smallest}");
    }
}
