//! Replaying logs, and writing games down.

use stoker_engine::chance::Recorder;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::{Answer, Entry, Expectation, Fault, Log, ReplayError};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Illegal, InvalidPosition, Position, Snapshot, State};
use stoker_engine::{Game, MoveSet, Outcome, Rng};

use crate::log_forms::parse;

const SET_UP: &str = "rules classic
player 1 mage; hand arcane-missiles wisp wrath wisp:cost-change=1; board murloc-raider
player 2 rogue; board senjin-shieldmasta; weapon assassins-blade; deck wisp
begin
";

fn replay(text: &str) -> Result<Snapshot, ReplayError> {
    let log = parse(text);
    let reference = log.replay(Reference::new).map(|game| game.snapshot());
    let fast = log.replay(State::new).map(|game| game.snapshot());
    // Only the line is compared, as a move that breaks several rules may be refused for any.
    let end = |result: &Result<Snapshot, ReplayError>| {
        result.as_ref().map(|state| state.outcome).map_err(|error| error.line)
    };
    assert_eq!(end(&fast), end(&reference));
    reference
}

fn after(entries: &str) -> Result<Snapshot, ReplayError> {
    replay(&format!("{SET_UP}{entries}"))
}

#[test]
fn the_answer_has_fifteen_lines() {
    let state = after("play wisp:2 at 1; play wisp; play arcane-missiles rolls 0 1 1").unwrap();
    assert_eq!(
        Answer(&state).to_string(),
        "result 0\n\
         1 health 30\n1 armor 0\n1 mana 8\n1 hand wrath\n\
         1 board wisp:1/1 murloc-raider:2/1 wisp:1/1\n1 weapon none\n1 secrets\n\
         2 health 29\n2 armor 0\n2 mana 10\n2 hand\n\
         2 board senjin-shieldmasta:3/3\n2 weapon assassins-blade:3/4\n2 secrets\n"
    );
}

#[test]
fn each_kind_of_expectation_can_hold_and_can_fail() {
    for (holds, fails) in [
        ("result 0", "result draw"),
        ("turn 1", "turn 2"),
        ("mover 1", "mover 2"),
        ("phase main", "phase tracking"),
        ("this-turn cards-played=1 no-power-used", "this-turn cards-played=1 power-used"),
        ("1 hand arcane-missiles wrath wisp", "1 hand wrath arcane-missiles wisp"),
        ("1 costs 1 2 1", "1 costs 1 2 0"),
        ("1 secrets", "1 secrets snipe"),
        ("1 status no-frozen", "1 status frozen"),
        ("1 minion 2 new-arrival", "1 minion 2 no-new-arrival"),
        ("2 board senjin-shieldmasta:3/5", "2 board"),
        ("2 weapon assassins-blade:3/4", "2 weapon none"),
        ("2 attack 0", "2 attack 3"),
        ("2 deck wisp", "2 deck"),
        ("2 crystals 10", "2 crystals 9"),
    ] {
        after(&format!("play wisp\nexpect {holds}")).unwrap();
        let error = after(&format!("play wisp\nexpect {fails}")).unwrap_err();
        let cause = Fault::Expectation { expected: fails.into(), actual: holds.into() };
        assert_eq!((error.line, error.cause), (6, cause));
    }
    for fails in ["illegal attack 1 1", "1 minion 7 taunt"] {
        assert!(after(&format!("expect {fails}")).unwrap_err().cause.is_finding());
    }
}

#[test]
fn an_illegal_operation_is_bad_input_and_can_be_expected() {
    for (operation, rule) in [
        ("attack 1 0", Some(Illegal::TauntInTheWay)),
        ("play fireball on e0", Some(Illegal::NoSuchCard)),
        ("play wisp:3", Some(Illegal::NoSuchCard)),
        ("play wrath on e1 choose 3", Some(Illegal::ChoiceMissing(CardId::Wrath))),
        ("mulligan fireball", Some(Illegal::NoMulligan)),
        ("play wisp at 0", None),
        ("play wisp at 255", None),
        ("power on e255", None),
        ("attack 255 255", None),
        ("pick 0", None),
    ] {
        let error = after(operation).unwrap_err();
        assert!(error.line == 5 && matches!(error.cause, Fault::Illegal(_)), "{error}");
        assert!(rule.is_none_or(|rule| error.cause == Fault::Illegal(rule)), "{error}");
        assert!(!error.cause.is_finding());
        after(&format!("expect illegal {operation}")).unwrap();
    }
}

#[test]
fn rolls_must_fit_and_the_seed_serves_the_rest() {
    let fault = |rolls| after(&format!("play arcane-missiles rolls {rolls}")).unwrap_err().cause;
    assert_eq!(fault("0 2"), Fault::RollOutOfRange { roll: 2, candidates: 2 });
    assert_eq!(fault("0 0 0 0"), Fault::UnusedRolls { used: 3, given: 4 });

    let health = |seed| {
        let text = SET_UP.replace("begin", &format!("seed {seed}\nbegin"));
        replay(&(text + "play arcane-missiles rolls 0")).unwrap().position.sides[1].hero.health
    };
    let mut healths: Vec<i32> = (0..40).map(health).collect();
    healths.sort_unstable();
    healths.dedup();
    assert_eq!(healths, [27, 28, 29]);
}

#[test]
fn rolls_need_not_fit_once_the_game_overflows() {
    let text = "rules classic; player 1 warrior; armor 30000 uncapped; player 2 mage; begin
        power rolls 5; expect result overflow; expect illegal end";
    let state = replay(text).unwrap();
    assert_eq!(state.outcome, Some(Outcome::Overflow));
    assert_eq!(Answer(&state).to_string().lines().count(), 15);
}

#[test]
fn a_dead_minion_is_found_on_the_side_that_lacks_the_aura() {
    let (dead, alive) = ("board wisp:damage=1", "board wisp:damage=1 stormwind-champion");
    for (first, second, line) in [(dead, alive, 3), (alive, dead, 5), (dead, dead, 3)] {
        let text = format!("rules classic\nplayer 1 mage\n{first}\nplayer 2 mage\n{second}\nbegin");
        let error = replay(&text).unwrap_err();
        let cause = Fault::SetUp(InvalidPosition::DeadMinion(CardId::Wisp));
        assert_eq!((error.line, error.cause), (line, cause));
    }
}

#[test]
fn a_built_log_names_the_line_on_which_it_prints() {
    let mut log = Log::new(parse(SET_UP).start()).unwrap();
    log.push_entry(parse(&format!("{SET_UP}attack 1 0")).entries()[0].clone());
    let error = log.replay(Reference::new).map(drop).unwrap_err();
    assert_eq!(log.to_string().lines().nth(error.line as usize - 1), Some("attack 1 0"));
}

#[test]
fn the_golden_opening_deals_and_replaces_cards() {
    let text = include_str!("data/opening.log");
    assert_eq!(parse(text).to_string(), text);
    replay(text).unwrap();
}

#[test]
fn recorded_games_replay_from_their_text_and_from_any_point() {
    let decks = Deck::built_ins();
    for (index, deck) in (0..).zip(decks) {
        let rng = &mut Rng::new(3, index);
        let opening = deck.against(rng.choose(decks).unwrap()).shuffled(rng);
        let mut game = Reference::new(&Position::from(&opening)).unwrap();
        let (mut states, mut moves) = (Vec::new(), Vec::new());
        while let Some(mv) = game.legal_moves().random(rng) {
            states.push(game.clone());
            let mut chance = Recorder::new(&mut *rng);
            game.play(mv, &mut chance).unwrap();
            moves.push((mv, chance.into_rolls()));
        }

        for from in [0, 1, rng.below(moves.len() as u32) as usize] {
            let mut log = Log::record(states[from].clone(), moves[from..].to_vec()).unwrap();
            Expectation::of_answer(&game.snapshot()).for_each(|e| log.push_entry(Entry::Expect(e)));
            let text = log.to_string();
            assert_eq!(text.contains("\ndeal\n"), from == 0);
            let read = Log::parse_strict(text.as_bytes()).unwrap();
            assert_eq!(read, log);

            let mut replay = read.steps(Reference::new).unwrap();
            let steps = std::iter::from_fn(|| replay.step().unwrap());
            assert_eq!(steps.map(|step| (step.mv, step.rolls)).collect::<Vec<_>>(), moves[from..]);
            assert_eq!(replay.snapshot(), &game.snapshot());
        }
    }
}

/// Work that grew with the square of the length would make this take many minutes.
#[test]
fn a_long_log_is_read_to_its_last_line() {
    for separator in ["\n", " "] {
        let entries = format!("expect turn 1{separator}").repeat(100_000);
        let error = after(&(entries + "\npick 1")).unwrap_err();
        assert_eq!(error.text, "pick 1");
    }
}

#[test]
fn the_manuals_example_holds() {
    let manual = include_str!("../../../docs/classic-format.md");
    let example = manual.split("```").nth(1).unwrap().strip_prefix("text").unwrap();
    assert_eq!(replay(example).unwrap().position.sides[1].hero.health, 10);
}
