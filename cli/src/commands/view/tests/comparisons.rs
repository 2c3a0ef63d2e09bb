use stoker_engine::classic::{CardId, Position, Snapshot, State};
use stoker_engine::{Chance, Game, Outcome, Player, basic as rules};

use super::changes::{Fate, changes};
use super::comparison::{Comparison, answer_rows};
use super::recording::Recording;
use super::{basic, classic, page};
use crate::board::Piece;
use crate::common::options::Rules;

fn differences(comparison: &Comparison) -> Vec<[Option<&str>; 2]> {
    let rows = comparison.rows.iter().filter(|row| row.differs());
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
}

#[test]
fn a_simulators_panic_ends_the_page() {
    let recording = spoilt_classic_game(|_| panic!("no such slot"));
    assert_eq!(differences(only_comparison(&recording, 1))[0][1], Some("no such slot"));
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
    let rows =
        answer_rows(Rules::Classic, "result 0\n1 armor 0\n1 mana 4\n", "result 0\r\n1  mana 4");
    assert_eq!(rows.iter().map(|row| row.differs()).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn among_twins_the_fighter_leaves_and_the_youngest_comes() {
    let wisp = |order| Piece { card: Some(CardId::Wisp), order, ..Piece::default() };
    let fates = |before: &[Piece], after: &[Piece], fighter| -> String {
        let letter = |fate| match fate {
            Fate::Stayed { .. } => '=',
            Fate::Came(_) => '+',
            Fate::Left(_) => '-',
        };
        changes(before, after, |index| index == fighter).iter().map(|c| letter(c.fate)).collect()
    };
    assert_eq!(fates(&[wisp(0), wisp(1), wisp(2)], &[wisp(0), wisp(1)], 1), "=-=");
    assert_eq!(fates(&[wisp(0), wisp(1)], &[wisp(0), wisp(2), wisp(1)], 9), "=+=");
}
