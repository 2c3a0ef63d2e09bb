//! What a simulator can declare beyond its answer.

use std::sync::{Arc, Mutex};

use serde_json::json;
use stoker_engine::classic::log::{Answer, Log, Operation};
use stoker_engine::classic::{CardId, Keywords, State};
use stoker_engine::{Game, MoveSet};
use stoker_harness::Runner;
use stoker_harness::simulator::{Extras, Question, Reply, Simulator};
use stoker_harness::stress::{RunVerdict, Stress};
use stoker_search::classic::generate::Pool;

use crate::planted::{Fault, NO_OVERLOAD, NO_SHIELD, Planted};
use crate::surveys::{causes, run, survey};

/// A simulator with the extras of this greeting.
struct Declaring<F>(serde_json::Value, F);

impl<F: Fn(&Question) -> Reply + Send + Sync> Simulator for Declaring<F> {
    fn answer(&self, question: &Question) -> Reply {
        self.1(question)
    }

    fn extras(&self) -> Extras {
        serde_json::from_value(self.0.clone()).unwrap()
    }
}

#[test]
fn only_declared_cards_are_sent_and_their_values_come_first() {
    let simulator = || {
        let cards = json!(["Mage", "hex", "Reno Jackson", {"slug": "wisp", "cost": 0, "health": 1},
            {"name": "Fiery War Axe", "cost": 3, "attack": 3, "durability": 2}]);
        let planted = Planted::new(&[]);
        Declaring(json!({ "cards": cards }), move |question: &Question| {
            assert!(!question.log.contains("fireball") && !question.log.contains("warrior"));
            planted.answer(question)
        })
    };
    let report = run(survey(simulator(), 30));
    assert_eq!(
        Vec::from_iter(report.groups.iter().map(|it| it.name())),
        ["fiery-war-axe: printed-cost"]
    );
    assert_eq!(Vec::from_iter(report.cards.passed.keys()), ["fireblast", "hex", "wisp"]);

    let report = Stress::of(simulator()).pool(Pool::all().clone()).run(&Runner::new()).unwrap();
    assert_eq!((report.verdict, report.cases), (Some(RunVerdict::WrongAnswer), 1));
    assert_eq!(report.finding.unwrap().differences[0].theirs, "fiery-war-axe cost 3");
}

#[test]
fn states_show_a_difference_at_the_move_that_makes_it() {
    let simulator = |faults: &[Fault]| {
        let planted = Planted::new(faults);
        Declaring(
            json!({"states": true, "keywords": ["divine-shield"]}),
            move |question: &Question| {
                let Ok(states) = planted.states(&question.log) else { return Reply::illegal("") };
                let lines = states[1..].iter().map(|state| {
                    let (side, now) = (&state.position.sides[0], &state.current[0]);
                    let has_shield =
                        now.board.iter().map(|it| it.keywords.contains(Keywords::DIVINE_SHIELD));
                    let words = has_shield.map(|has| if has { " divine-shield" } else { " none" });
                    let (overload, words) = (side.overload, words.collect::<String>());
                    format!("{}1 overload {overload}\n1 keywords{words}", Answer(state))
                });
                planted.answer(question).with_states(lines.collect())
            },
        )
    };
    assert!(run(survey(simulator(&[]), 40)).groups.is_empty());
    let report = run(survey(simulator(&[NO_OVERLOAD, NO_SHIELD]), 60));
    for name in ["@overload: overload", "argent-squire: keywords"] {
        let group = report.groups.iter().find(|group| group.name() == name);
        assert_eq!(group.map(|it| it.ops), Some(1), "{name} among {:?}", causes(&report));
    }
}

#[test]
fn a_move_that_is_wrongly_allowed_is_named_by_its_rule() {
    let simulator = |heeds_taunt: bool| {
        let planted = Planted::new(&[]);
        Declaring(json!({"moves": true}), move |question: &Question| {
            let end = planted.states(&question.log).unwrap().pop().unwrap();
            let mut position = end.position.clone();
            for minion in position.sides.iter_mut().flat_map(|side| &mut side.board) {
                minion
                    .keywords
                    .set(Keywords::TAUNT, heeds_taunt && minion.keywords.contains(Keywords::TAUNT));
            }
            let games = State::new(&position).into_iter();
            let moves = games.flat_map(|game| game.legal_moves().iter().collect::<Vec<_>>());
            let moves = moves.map(|mv| Operation::new(&end, mv).unwrap().to_string());
            planted.answer(question).with_moves(moves.collect())
        })
    };
    assert!(run(survey(simulator(true), 40)).groups.is_empty());
    let report = run(survey(simulator(false), 80));
    let names: Vec<_> = report.groups.iter().map(|group| group.name()).collect();
    assert_eq!(names, ["@taunt: allowed-taunt-in-the-way"]);
}

#[test]
fn outcomes_name_what_each_roll_picks() {
    let log = "rules classic; player 1 mage; mana 10; hand arcane-missiles soulfire wisp lightning-storm \
               animal-companion; player 2 mage; board wisp war-golem; begin
               play arcane-missiles rolls 1 1 0; play animal-companion rolls 2
               play lightning-storm rolls 1; play soulfire on e0; end";
    let heard = Arc::new(Mutex::new(None));
    let outcomes = heard.clone();
    let simulator = Declaring(json!({"outcomes": true}), move |question: &Question| {
        *outcomes.lock().unwrap() = question.outcomes.clone();
        let game = Log::parse(question.log.as_bytes()).unwrap().replay(State::new).unwrap();
        Reply::answer(Answer(&game.snapshot()).to_string())
    });
    Stress::of(simulator).log("a log", log.as_bytes()).unwrap().run(&Runner::new()).unwrap();
    let at = |card: CardId, place| json!({"card": card.slug(), "player": 2, "place": place});
    let missiles = [at(CardId::Wisp, 1), at(CardId::WarGolem, 2), at(CardId::JainaProudmoore, 0)];
    let expected = json!([missiles, [{"card": "misha"}], [{"number": 3}], [], []]);
    assert_eq!(json!(*heard.lock().unwrap()), expected);
}
