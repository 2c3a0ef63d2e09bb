use std::collections::BTreeSet;

use stoker_engine::classic::grammar::Word;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{Format, Illegal, InvalidPosition, Move, Position, Snapshot, State};
use stoker_engine::{Chance, Game, Outcome, Player, Rng};

use super::{Finding, Fuzzer, MadeUp, Subject};
use crate::classic::invent::make_up;
use crate::classic::oracle::packs;
use crate::fuzz::Verdict;

fn cards_of(pack: u64) -> MadeUp {
    let made_up = MadeUp::for_case(Format::classic(), 0, pack * MadeUp::CASES);
    made_up.unwrap_or_else(|found| panic!("{}", found.shrink()))
}

#[test]
fn the_simulators_agree_on_made_up_cards_and_most_words_fire() {
    let (mut fired, mut discarded) = (BTreeSet::new(), 0);
    for pack in 0..40 {
        let cards = cards_of(pack);
        for case in 0..25 {
            let (trial, notes) = cards.case(Fuzzer::default(), Rng::new(pack, case));
            match trial.verdict {
                Verdict::Diverged(found) => panic!("{}", found.shrink()),
                verdict => discarded += u32::from(matches!(verdict, Verdict::Discarded)),
            }
            fired.extend(notes.unwrap().words);
        }
    }
    assert!(discarded < 250, "{discarded}");
    assert!(fired.len() > Word::all().count() * 3 / 4, "{fired:?}");
}

#[test]
fn cases_in_a_row_share_their_cards() {
    let format =
        |seed, case| MadeUp::for_case(Format::classic(), seed, case).unwrap().format().clone();
    assert_eq!(format(3, 200), format(3, 399));
    assert_ne!(format(3, 200), format(3, 199));
    assert_ne!(format(3, 200), format(4, 200));
}

/// What goes wrong once a made-up card's `draw` has run inside an `if`.
#[derive(Clone, Copy)]
enum Bug {
    GivesArmor,
    Panics,
}

#[derive(Clone)]
struct Wrong<'f> {
    state: State<&'f Format>,
    bug: Bug,
    struck: bool,
}

impl Subject for Bug {
    type Game<'f> = Wrong<'f>;

    fn start<'f>(&self, format: &'f Format, at: &Position) -> Result<Wrong<'f>, InvalidPosition> {
        Ok(Wrong { state: State::within(format, at)?, bug: *self, struck: false })
    }
}

impl<'f> Game for Wrong<'f> {
    type Move = Move;
    type Moves<'a>
        = <State<&'f Format> as Game>::Moves<'a>
    where
        Self: 'a;
    type Illegal = Illegal;
    type Snapshot = Snapshot;

    fn mover(&self) -> Player {
        self.state.mover()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.state.outcome()
    }

    fn legal_moves(&self) -> Self::Moves<'_> {
        self.state.legal_moves()
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        self.state.check(mv)
    }

    fn play_unchecked(&mut self, mv: Move, chance: &mut impl Chance) {
        let story = self.state.play_traced(mv, chance).unwrap();
        let format = self.state.format();
        for &ability in story.abilities.iter().filter(|it| format.amended().contains(&it.card())) {
            let words = format.card(ability.card()).words_at_work(ability);
            let has = |wanted: &str| words.iter().any(|word| word.to_string() == wanted);
            self.struck |= has("effect:draw") && has("effect:if");
        }
        assert!(!(self.struck && matches!(self.bug, Bug::Panics)), "planted");
    }

    fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.state.snapshot();
        snapshot.position.sides[0].hero.armor += i32::from(self.struck);
        snapshot
    }
}

fn finding(bug: Bug) -> Finding {
    let found = (0..100).map(cards_of).find_map(|cards| {
        let fuzzer = Fuzzer { strategy: None, lockstep_only: true };
        // A real divergence is for the other test to report.
        let agrees =
            |case| matches!(cards.case(fuzzer, Rng::new(0, case)).0.verdict, Verdict::Agreed);
        (0..20).find_map(|case| match cards.case_on(&bug, fuzzer, Rng::new(0, case)).0.verdict {
            Verdict::Diverged(found) if agrees(case) => Some(found),
            _ => None,
        })
    });
    found.expect("the bug is found").shrink_on(&bug)
}

#[test]
fn a_planted_fault_shrinks_to_one_small_card_in_a_log_that_replays_alone() {
    let found = finding(Bug::GivesArmor);
    let log = Log::parse(found.to_string().as_bytes()).unwrap();
    let format = &log.start().format;
    assert_eq!(format.amended().len(), 1, "{found}");
    assert_eq!(format.card(format.amended()[0]).abilities().count(), 1, "{found}");
    assert!(format.pack(format.amended()).len() < 250, "{found}");
    assert!(log.replay(Reference::new).is_ok(), "{found}");
    assert!(log.replay(|start| Bug::GivesArmor.start(format, start)).is_err(), "{found}");
}

#[test]
fn a_panic_is_shrunk_too() {
    let found = finding(Bug::Panics);
    assert!(found.reason.contains("planted"), "{found}");
    let log = Log::parse(found.to_string().as_bytes()).unwrap();
    assert_eq!(log.start().format.amended().len(), 1, "{found}");
}

#[test]
fn packs_hold_when_their_text_is_mangled() {
    let mut accepted = 0;
    for number in 0..60 {
        let rng = &mut Rng::new(1, number);
        let format = make_up(Format::classic(), rng).unwrap();
        let pack = format.pack(format.amended());
        // Whole words and lines are swapped, since most other edits only break the TOML.
        let separator = if number % 2 == 0 { " " } else { "\n" };
        let mut pieces: Vec<&str> = pack.split(separator).collect();
        for _ in 0..number % 3 {
            let [to, from] = [(); 2].map(|()| rng.below(pieces.len() as u32) as usize);
            pieces[to] = pieces[from];
        }
        let text = pieces.join(separator);
        accepted += u32::from(Format::classic().with_pack(text.as_bytes()).is_ok());
        packs(text.as_bytes()).unwrap_or_else(|found| panic!("{found}"));
    }
    assert!((20..60).contains(&accepted), "{accepted}");
}
