//! Surveys of simulators in this process, whose faults are known.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use stoker_engine::basic;
use stoker_engine::classic::CardId::{self, *};
use stoker_engine::classic::log::Answer;
use stoker_harness::merge::Merger;
use stoker_harness::simulator::{Question, Reply, Simulator};
use stoker_harness::stress::{RulingKind, Stress};
use stoker_harness::survey::{Report, Standing, Survey};
use stoker_harness::{Runner, Shard, Stop};
use stoker_search::classic::generate::Pool;

use crate::planted::Fault::{self, *};
use crate::planted::{FLAT_FATIGUE, FREE_CARDS, NO_OVERLOAD, Planted};

/// Each with the cause that it should get.
const TEN: [(&str, Fault); 10] = [
    ("chillwind-yeti", Change("chillwind-yeti:health=6")),
    ("fireball", Text(Fireball, "amount = 6", "amount = 5")),
    ("moonfire", Text(Moonfire, "amount = 1", "amount = 2")),
    ("leper-gnome", Text(LeperGnome, "amount = 2", "amount = 3")),
    ("acolyte-of-pain", Text(AcolyteOfPain, "draw = 1", "draw = 2")),
    ("steady-shot", Text(SteadyShot, "amount = 2", "amount = 3")),
    (
        "polymorph",
        Rule(|it| {
            if it.plays(Polymorph) {
                std::panic::resume_unwind(Box::new("a crash"))
            }
        }),
    ),
    (
        "frostbolt + mana-wyrm",
        Rule(|it| {
            if it.plays(Frostbolt) && it.controls(ManaWyrm) {
                it.after.sides[it.before.mover].hero.armor += 1;
            }
        }),
    ),
    ("@fatigue", FLAT_FATIGUE),
    ("@overload", NO_OVERLOAD),
];

#[rustfmt::skip]
const CARDS: [CardId; 30] = [
    Wisp, RiverCrocolisk, ChillwindYeti, BoulderfistOgre, WarGolem, LeperGnome, LootHoarder,
    AcolyteOfPain, ManaWyrm, NoviceEngineer, ArgentSquire, SenjinShieldmasta, ElvenArcher, DustDevil,
    FeralSpirit, LightningBolt, LavaBurst, EarthElemental, Fireball, Moonfire, Frostbolt, ArcaneShot,
    HolySmite, Polymorph, Hex, ArcaneIntellect, Consecration, ShieldBlock, FieryWarAxe, Felguard,
];

pub fn survey(simulator: impl Simulator + 'static, cases: u64) -> Survey {
    let pool = Pool::new(&CARDS).unwrap().without_chance().unwrap();
    Survey::new(Stress::of(simulator).pool(pool).cases(cases))
}

pub fn run(survey: Survey) -> Report {
    survey.run(&Runner::new().threads(2)).unwrap()
}

pub fn causes(report: &Report) -> Vec<String> {
    let mut causes: Vec<_> = report.groups.iter().map(|group| group.cause()).collect();
    causes.sort();
    causes
}

fn knowing(faults: &[Fault], cases: u64, known: &str) -> Survey {
    survey(Planted::new(faults), cases).known("known.txt", known.as_bytes()).unwrap()
}

#[test]
fn ten_faults_are_found_in_one_run_and_then_only_an_eleventh_fails() {
    const CASES: u64 = 300;
    let ten = TEN.map(|(_, fault)| fault);
    let report = run(survey(Planted::new(&ten), CASES));
    let found = causes(&report);
    assert!(found.len() <= 15, "{found:?}");
    for (cause, _) in TEN {
        assert!(found.iter().any(|it| it == cause), "{cause} is not among {found:?}");
    }
    assert!(report.cards.passed.contains_key("hex") && report.cards.differing.contains("fireball"));

    let known = report.known_file();
    let again = run(knowing(&ten, CASES, &known).keep_going(false));
    assert_eq!((causes(&again), again.cases), (vec![], CASES));
    assert_eq!(again.known_groups.len(), found.len());
    assert!(again.known.iter().all(|entry| entry.standing == Standing::Differs));

    // The first is mended, and there is a new one.
    let later = [&ten[1..], &[Text(Consecration, "amount = 2", "amount = 1")]].concat();
    let later = run(knowing(&later, CASES, &known));
    assert_eq!(causes(&later), ["consecration"]);
    let stale = later.known.iter().filter(|entry| entry.standing == Standing::NoLongerDiffers);
    assert_eq!(Vec::from_iter(stale.flat_map(|entry| &entry.cards)), ["chillwind-yeti"]);
}

#[test]
fn a_second_fault_in_a_known_card_is_new() {
    let report = run(knowing(&[TEN[1].1, Change("fireball:cost=3")], 60, "Fireball: health"));
    assert_eq!(report.groups[0].name(), "fireball: health mana");
}

#[test]
fn a_fault_in_every_play_hides_no_other() {
    let faults = [FREE_CARDS, TEN[1].1, TEN[4].1];
    assert_eq!(
        causes(&run(survey(Planted::new(&faults), 150))),
        ["@play", "acolyte-of-pain", "fireball"]
    );
    assert_eq!(causes(&run(knowing(&faults, 150, "*: mana"))), ["acolyte-of-pain", "fireball"]);
}

#[test]
fn a_line_that_is_always_wrong_hides_no_fault_in_a_rule() {
    let planted = Planted::new(&[FLAT_FATIGUE]);
    let report = run(survey(
        move |question: &Question| {
            let end = planted.states(&question.log).unwrap().pop().unwrap();
            Reply::answer(Answer(&end).to_string().replace("2 armor ", "2 armor 9"))
        },
        60,
    ));
    assert_eq!(causes(&report), ["@fatigue", "@set-up"]);
}

#[test]
fn threads_and_a_checkpoint_change_nothing_and_shards_merge() {
    const FAULTS: [Fault; 3] = [TEN[0].1, TEN[3].1, FLAT_FATIGUE];
    let json = |report: &Report| serde_json::to_string(report).unwrap();
    let plain = survey(Planted::new(&FAULTS), 120);
    let whole = plain.run(&Runner::new().threads(1)).unwrap();
    assert_eq!(json(&plain.run(&Runner::new().threads(5)).unwrap()), json(&whole));

    let folder = tempfile::tempdir().unwrap();
    let runner = Runner::new().threads(2).checkpoint(folder.path().join("checkpoint"));
    let (stop, planted, asked) = (Stop::new(), Planted::new(&FAULTS), AtomicU64::new(0));
    let stopping = runner.clone().stop_on(stop.clone());
    let simulator = move |question: &Question| {
        if asked.fetch_add(1, Relaxed) == 250 {
            stop.request();
        }
        planted.answer(question)
    };
    let part = survey(simulator, 120).run(&stopping).unwrap();
    assert!(part.interrupted && part.cases < 120);
    assert_eq!(json(&plain.run(&runner).unwrap()), json(&whole));

    let mut merger = Merger::new();
    for index in [2, 1] {
        let shard = plain.run(&Runner::new().shard(Shard::new(index, 2).unwrap())).unwrap();
        merger.read("a shard", json(&shard).as_bytes()).unwrap();
    }
    let stoker_harness::Report::Survey(merged) = merger.finish().unwrap() else { panic!() };
    assert_eq!((causes(&merged), merged.cases, merged.passed), (causes(&whole), 120, whole.passed));
}

#[test]
fn unsupported_cards_are_found_and_no_longer_sent() {
    let planted = Planted::new(&[TEN[1].1]);
    let report = run(survey(
        move |question: &Question| match ["wisp", "play hex", "warlock"]
            .map(|it| question.log.contains(it))
        {
            [false, false, false] => planted.answer(question),
            _ => Reply::unsupported("not yet"),
        },
        200,
    ));
    assert_eq!(causes(&report), ["fireball"]);
    assert_eq!(Vec::from_iter(report.cards.unsupported.keys()), ["guldan", "hex", "wisp"]);
    assert!((3..15).contains(&report.unsupported), "{}", report.unsupported);
}

#[test]
fn a_finding_says_when_it_rests_on_a_decision() {
    let takes_mana = Rule(|it| {
        let side = &mut it.after.sides[it.before.mover];
        if it.before.sides[it.before.mover].crystals > side.crystals {
            side.mana = side.mana.saturating_sub(1);
        }
    });
    let report = run(survey(Planted::new(&[takes_mana, TEN[1].1]), 90));
    let of = |cause| &report.groups.iter().find(|it| it.cause() == cause).unwrap().rests_on;
    assert_eq!((of("felguard")[0].kind, of("fireball").len()), (RulingKind::Decision, 0));
}

#[test]
fn two_faults_under_the_basic_rules_are_two_groups() {
    let simulator = |question: &Question| {
        let end = basic::Log::parse(question.log.as_bytes()).unwrap().replay().unwrap();
        let mut state = stoker_engine::Game::snapshot(&end);
        for side in &mut state.sides {
            side.hero = side.hero.max(0);
            side.minions.truncate(6);
        }
        Reply::answer(state.answer())
    };
    let report = run(Survey::new(Stress::of(simulator).cases(200)));
    let mut names: Vec<_> = report.groups.iter().map(|group| group.name()).collect();
    names.sort();
    assert_eq!(names, ["@full-board: board", "@lethal + @overkill: health"]);
}

#[test]
fn a_known_file_may_be_typed_in_many_ways() {
    let entries = |bytes: &[u8]| {
        let report =
            survey(Planted::new(&[]), 1).known("k", bytes)?.run(&Runner::new().threads(1))?;
        Ok::<_, stoker_harness::Error>(
            report.known.iter().map(ToString::to_string).collect::<Vec<_>>(),
        )
    };
    let typed = "Known Differences 1\r\n\r\n# ours\r\nShadow Word: Pain\r\nPower Word: Shield : Hand, BOARD \
                 // why\r\n Mana Wyrm+frostbolt\r\n@Fatigue: health\r\nmana";
    let clean = [
        "shadow-word-pain",
        "power-word-shield: board hand",
        "frostbolt + mana-wyrm",
        "@fatigue: health",
        "*: mana",
    ];
    assert_eq!(entries(typed.as_bytes()).unwrap(), clean);
    let wide: Vec<u8> =
        format!("\u{feff}{typed}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(entries(&wide).unwrap(), clean);
    for (text, told) in [
        ("wisp\nfirebal", "did you mean `fireball`?\n  2 | firebal"),
        ("wisp: helth", "did you mean `health`?"),
        ("@fatige", "did you mean `@fatigue`?"),
        ("wisp, hex", "with `+`"),
        ("*", "needs the facts"),
        ("known differences 2", "version 1"),
    ] {
        let error = entries(text.as_bytes()).unwrap_err();
        let cause = std::error::Error::source(&error).unwrap().to_string();
        assert!(cause.contains(told), "{cause}");
    }
}
