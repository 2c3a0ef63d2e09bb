use stoker_engine::classic::{Position, Snapshot, State};
use stoker_engine::{Chance, Game, Outcome, Player, basic as rules};

use crate::commands::view::answers::{Answers, WhiteSpace};
use crate::commands::view::comparison::Comparison;
use crate::commands::view::recording::Recording;
use crate::commands::view::{basic, classic, page};
use crate::common::options::Rules;

fn differences(comparison: &Comparison) -> Vec<[Option<&str>; 2]> {
    let rows = comparison.rows.iter().filter(|row| row.differs);
    rows.map(|row| row.cells.each_ref().map(Option::as_deref)).collect()
}

fn only_comparison(recording: &Recording, step: usize) -> &Comparison {
    assert_eq!(recording.first_comparison(), Some(step));
    &recording.steps[step].comparisons[0]
}

/// A simulator whose snapshots are spoilt from its second move on.
#[derive(Clone)]
struct Faulty<G: Game> {
    game: G,
    moves: u32,
    spoil: fn(&mut G::Snapshot),
}

impl<G: Game + 'static> Game for Faulty<G> {
    type Move = G::Move;
    type Moves<'a> = G::Moves<'a>;
    type Illegal = G::Illegal;
    type Snapshot = G::Snapshot;

    fn mover(&self) -> Player {
        self.game.mover()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn legal_moves(&self) -> Self::Moves<'_> {
        self.game.legal_moves()
    }

    fn check(&self, mv: G::Move) -> Result<(), G::Illegal> {
        self.game.check(mv)
    }

    fn play_unchecked(&mut self, mv: G::Move, chance: &mut impl Chance) {
        self.moves += 1;
        self.game.play_unchecked(mv, chance);
    }

    fn snapshot(&self) -> G::Snapshot {
        let mut state = self.game.snapshot();
        if self.moves >= 2 {
            (self.spoil)(&mut state);
        }
        state
    }
}

fn spoilt_classic_game(spoil: fn(&mut Snapshot)) -> Recording {
    let log =
        b"rules classic; player 1 mage; hand arcane-missiles; player 2 mage; board wisp wisp; \
                begin; play arcane-missiles; power on f0; end";
    classic::record(log, |start| Ok(Faulty { game: State::new(start)?, moves: 0, spoil })).unwrap()
}

#[test]
fn a_basic_page_ends_where_the_simulators_part() {
    let spoil = |state: &mut rules::Snapshot| state.sides[1].hero -= 1;
    let new = |ranges| Faulty { game: rules::State::new(ranges), moves: 0, spoil };
    let recording = basic::record(b"summon 1 99 99; end; end", new).unwrap();
    assert_eq!(recording.steps.len(), 3);
    assert_eq!(differences(only_comparison(&recording, 2)), [[Some("30"), Some("29")]]);
    assert!(page::render("", &recording).unwrap().contains("<mark>29</mark>"));
}

#[test]
fn a_classic_page_ends_where_the_simulators_part() {
    let recording = spoilt_classic_game(|state| state.position.sides[0].hero.armor = 4);
    assert_eq!(recording.steps.len(), 3);
    assert_eq!(
        differences(only_comparison(&recording, 2)),
        [[Some("1 armor 0"), Some("1 armor 4")]]
    );
    let page = page::render("", &recording).unwrap();
    let parting = page.rsplit("<template>").next().unwrap();
    for shown in ["The simulators part", "actual “1 armor 4”", "1 armor <mark>4</mark>", "<sup>+4"]
    {
        assert!(parting.contains(shown), "{shown}");
    }
    assert_eq!(parting.matches("class=\"board\"").count(), 3);
    assert!(page.contains("id=\"parting\" type=\"button\" data-step=\"2\""));
}

#[test]
fn a_simulators_panic_ends_the_page_with_the_move_that_caused_it() {
    let spoil = |_: &mut rules::Snapshot| panic!("no <such> slot");
    let new = |ranges| Faulty { game: rules::State::new(ranges), moves: 0, spoil };
    for (recording, words) in [
        (spoilt_classic_game(|_| panic!("no <such> slot")), "uses Fireblast"),
        (basic::record(b"end; summon 1 2 3; end", new).unwrap(), "summons 2/3"),
    ] {
        assert_eq!(recording.steps.len(), 3);
        assert_eq!(differences(only_comparison(&recording, 2))[0][1], Some("no <such> slot"));
        let page = page::render("", &recording).unwrap();
        let last = page.rsplit("<template>").next().unwrap();
        for shown in ["A simulator panics in this step", "&lt;such&gt;", words, "class=\"board\""] {
            assert!(last.contains(shown), "{shown}");
        }
    }
}

#[test]
fn a_panic_on_the_set_up_is_shown_at_the_start() {
    let log = b"rules classic; player 1 mage; player 2 mage; begin; end";
    let recording = classic::record::<State>(log, |_| panic!("no room")).unwrap();
    assert_eq!(differences(only_comparison(&recording, 0))[0][1], Some("no room"));
}

#[test]
fn a_classic_difference_that_the_answer_hides_is_named() {
    let tired = |position: &Position| {
        let mut position = position.clone();
        position.sides[Player::Second].fatigue = 3;
        State::new(&position)
    };
    let log = b"rules classic; player 1 mage; player 2 mage; begin; end";
    let recording = classic::record(log, tired).unwrap();
    let comparison = only_comparison(&recording, 0);
    assert_eq!(differences(comparison), [[Some("fatigue: 0"), Some("fatigue: 3")]]);
    assert!(comparison.boards.is_some());
}

#[test]
fn failed_expectations_stand_at_their_steps() {
    let log = "rules classic\nplayer 1 mage\nplayer 2 mage\nbegin\npower on e0\n\
               expect 2 health 28\nexpect 1 mana 8\nexpect 1 armor 1\nend\nattack 1 0\n";
    let recording = classic::record(log.as_bytes(), State::new).unwrap();
    assert_eq!(
        differences(only_comparison(&recording, 1)),
        [[Some("2 health 28"), Some("2 health 29")], [Some("1 armor 1"), Some("1 armor 0")]]
    );
    assert!(recording.steps[2].comments[0].contains("line 10: illegal operation"));
}

#[test]
fn comments_go_to_their_operations() {
    let log = b"# top\n3\nsummon 1 1 1 // own\n# next\nend; end\n# last";
    let recording = basic::record(log, rules::State::new).unwrap();
    let told: Vec<_> =
        recording.steps.iter().map(|step| (step.line, step.comments.join("+"))).collect();
    let expected = [(None, "top"), (Some(3), "own"), (Some(5), "next"), (Some(5), "last")];
    assert_eq!(told, expected.map(|(line, text)| (line, text.to_owned())));
}

#[test]
fn a_missing_classic_line_shifts_no_others() {
    let [expected, actual]: [&[u8]; 2] =
        [b"result 0\n1 armor 0\n1 mana 4\n", b"result 0\r\n1  mana 4"];
    let rows = Answers::new(Rules::Classic, expected, actual, WhiteSpace::Ignored).rows;
    assert_eq!(rows.iter().map(|row| row.differs).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn only_the_line_that_the_judge_refuses_is_singled_out() {
    use WhiteSpace::{Counts, Ignored};
    let differs = |line, expected, actual| {
        Some(format!("Line {line} differs: expected “{expected}”, actual “{actual}”."))
    };
    let long = format!("0\n30\n1 6\n27\n0\n{}7", "\n".repeat(100_000));
    let cases: [(&[u8], _, _); 14] = [
        (b"0\n30\n1 6 \n27\n0\n", Counts, differs(3, "1 6", "1 6␣")),
        (b"0\n30\n1  6\n27\n0\n", Counts, differs(3, "1 6", "1 ␣6")),
        (b"0\n30\r\n1 6\n27\n0\n", Counts, differs(2, "30", r"30\r")),
        (b"0\n30\n1 6\n27\n0", Counts, differs(5, "0", "0 (no line break)")),
        (b"0\n30\n\n1 6\n27\n0\n", Counts, Some("A line is surplus: “(an empty line)”.".into())),
        (b"0\n30\n1 6\n27\n0\n", Counts, None),
        (b"0 30\r\n1\n6 27 0", Ignored, None),
        (b"0 30 1 6 28 0", Ignored, differs(4, "27", "28")),
        (b"0 \n\n30\n1 6 5\n27\n0", Ignored, differs(3, "1 6", "1 6 5")),
        (b"0\n30\n1\xc2\xa06\n27\n0", Ignored, differs(3, "1 6", r"1\u{a0}6")),
        (b"0\n30\n1 6\n27\xff\n0", Ignored, differs(4, "27", r"27\xff")),
        (b"0\n1 6\n27\n0\n", Ignored, Some("Line 2 is missing: “30”.".into())),
        (b"n?\n0\n30\n1 6\n27\n0\n", Ignored, Some("A line is surplus: “n?”.".into())),
        (long.as_bytes(), Ignored, Some("A line is surplus: “7”.".into())),
    ];
    for (actual, white_space, remark) in cases {
        let answers = Answers::new(Rules::Basic, b"0\n30\n1 6\n27\n0\n", actual, white_space);
        let marked = answers.rows.iter().filter(|row| row.differs).count();
        assert_eq!(marked, remark.iter().len(), "{}", actual.escape_ascii());
        assert!(remark.is_none() || answers.remarks.first() == remark.as_ref(), "{remark:?}");
    }
}
