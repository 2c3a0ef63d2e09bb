use std::collections::BTreeSet;

use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{
    CardId, Illegal, InvalidPosition, Keywords, Move, Moves, Position, Snapshot, State,
};
use stoker_engine::{Chance, Game, Outcome, Player, Rng};

use super::*;
use crate::classic::generate::{Pool, Profile, Spec};
use crate::classic::shrink::cards;
use crate::fuzz::{Budget, Verdict, campaign};

#[test]
fn the_simulators_agree_under_every_strategy() {
    let mut coverage = Coverage::default();
    for strategy in Strategy::ALL {
        let fuzzer = Fuzzer { strategy: Some(strategy), lockstep_only: false };
        let cases = match strategy {
            Strategy::Dense | Strategy::Extreme => 600,
            _ => 40,
        };
        let (mut refused, mut discarded) = (0, 0);
        for case in 0..cases {
            let (trial, notes) = fuzzer.case(State::new, Rng::new(0, case));
            match trial.verdict {
                Verdict::Diverged(found) => panic!("{}", found.shrink(State::new)),
                verdict => discarded += u32::from(verdict == Verdict::Discarded),
            }
            refused += trial.refused;
            notes.coverage.iter().for_each(|more| coverage |= more);
        }
        assert!(refused > cases, "{strategy}");
        let reaches_bounds = matches!(strategy, Strategy::Extreme | Strategy::Marathon);
        assert!(discarded > 0 || !reaches_bounds, "{strategy}");
    }
    let (fired, silent): (Vec<_>, Vec<_>) = coverage.effects().partition(|&(_, fired)| fired);
    assert!(fired.len() > 4 * silent.len());
    assert!(
        coverage.pairs().any(|(_, met)| met) && Coverage::default().pairs().all(|(_, met)| !met)
    );
}

#[derive(Clone, Copy, Debug)]
enum Bug {
    /// Losing Divine Shield also freezes: a fact that the answer does not show.
    ShieldFreezes,
    /// Any move that kills Cairne Bloodhoof costs its player 1 mana more.
    CairneCostsMana,
    /// A frozen attacker is not refused, though it is not listed either.
    FrozenAttacks,
    /// Fireball panics on a full board.
    Panics,
}

/// The fast engine with one bug.
#[derive(Clone)]
struct Wrong(State, Bug);

impl Bug {
    fn engine(self) -> impl Fn(&Position) -> Result<Wrong, InvalidPosition> + Copy {
        move |position| Ok(Wrong(State::new(position)?, self))
    }
}

impl Game for Wrong {
    type Move = Move;
    type Moves<'a> = Moves<'a>;
    type Illegal = Illegal;
    type Snapshot = Snapshot;

    fn mover(&self) -> Player {
        self.0.mover()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn legal_moves(&self) -> Moves<'_> {
        self.0.legal_moves()
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        match (self.1, self.0.check(mv)) {
            (Bug::FrozenAttacks, Err(Illegal::Frozen)) => Ok(()),
            (_, checked) => checked,
        }
    }

    fn play_unchecked(&mut self, mv: Move, chance: &mut impl Chance) {
        let before = self.snapshot().position;
        self.0.play_unchecked(mv, chance);
        let mut after = self.snapshot().position;
        let (was, is) = (&before.sides[before.mover], &mut after.sides[before.mover]);
        match (self.1, mv) {
            (Bug::ShieldFreezes, Move::Attack { .. }) if was.board.len() == is.board.len() => {
                for (old, new) in was.board.iter().zip(&mut is.board) {
                    if (old.keywords - new.keywords).contains(Keywords::DIVINE_SHIELD) {
                        new.keywords |= Keywords::FROZEN;
                    }
                }
            }
            (Bug::CairneCostsMana, _) => {
                let [was_there, is_there] = [&was.board, &is.board]
                    .map(|board| board.iter().any(|it| it.card == CardId::CairneBloodhoof));
                is.mana = is.mana.saturating_sub((was_there && !is_there).into());
            }
            (Bug::Panics, Move::Play { slot, .. }) => {
                let card = was.hand[usize::from(slot.0)].card;
                if card == CardId::Fireball && was.board.len() == 7 {
                    // Unlike `panic!`, this prints nothing.
                    std::panic::resume_unwind(Box::new("no room"));
                }
            }
            _ => {}
        }
        if let (None, Ok(state)) = (self.outcome(), State::new(&after)) {
            self.0 = state;
        }
    }

    fn snapshot(&self) -> Snapshot {
        self.0.snapshot()
    }
}

fn catch(bug: Bug, strategy: Option<Strategy>) -> (Finding, Log) {
    let fuzzer = Fuzzer { strategy, lockstep_only: true };
    let done = campaign(0, Budget::Cases(20_000), |_| {}, |rng| fuzzer.case(bug.engine(), rng).0);
    let finding = done.finding.expect("the bug is found").shrink(bug.engine());
    let log = Log::parse_strict(finding.to_string().as_bytes()).unwrap();
    log.replay(Reference::new).unwrap_or_else(|error| panic!("{finding}{error}"));
    (finding, log)
}

#[test]
fn a_wrong_engine_is_caught_and_its_game_is_shrunk() {
    for (bug, strategy) in [
        (Bug::ShieldFreezes, None),
        (Bug::ShieldFreezes, Some(Strategy::Uniform)),
        (Bug::CairneCostsMana, None),
        (Bug::FrozenAttacks, None),
    ] {
        let (finding, log) = catch(bug, strategy);
        assert!(log.operation_count() <= 1 && cards(log.start()).count() <= 2, "{finding}");
        let failure = log.replay(bug.engine()).err().expect("the log shows the bug");
        assert!(failure.cause.is_finding(), "{finding}{failure}");
    }
}

#[test]
fn a_panic_is_a_finding() {
    let (finding, log) = catch(Bug::Panics, None);
    assert_eq!(finding.reason, "a simulator panics: no room");
    assert_eq!((log.operation_count(), cards(log.start()).count()), (1, 8), "{finding}");
}

#[test]
fn a_disputed_set_up_is_shrunk() {
    let picky = |position: &Position| match cards(position).find(|it| it.card().is_secret()) {
        Some(secret) => Err(InvalidPosition::DuplicateSecret(secret)),
        None => State::new(position),
    };
    let done = campaign(0, Budget::Cases(100), |_| {}, |rng| Fuzzer::default().case(picky, rng).0);
    let finding = done.finding.unwrap().shrink(picky);
    assert!(finding.reason.starts_with("only the fast engine refuses this set-up"), "{finding}");
    assert_eq!(cards(Log::parse(finding.input.as_bytes()).unwrap().start()).count(), 1);
}

fn dense_log(index: u64) -> (String, Snapshot) {
    let spec = Spec { ops: 8, profile: Profile::Dense, pool: Pool::all().clone(), decks: None };
    let game = spec.playthrough(Rng::new(0, index));
    (game.to_string(), game.end())
}

#[test]
fn every_fact_can_be_expected() {
    for index in 0..20 {
        let (mut text, end) = dense_log(index);
        text.extend(facts::details(&end).iter().map(|fact| format!("expect {fact}\n")));
        Log::parse_strict(text.as_bytes()).unwrap().replay(State::new).unwrap();
    }
}

#[test]
fn arbitrary_bytes_are_games_on_which_the_simulators_agree() {
    let (mut moves, mut starts) = (0, BTreeSet::new());
    for index in 0..300 {
        let rng = &mut Rng::new(0, index);
        let data: Vec<u8> = (0..rng.below(400)).map(|_| rng.below(256) as u8).collect();
        engines(&data).unwrap_or_else(|finding| panic!("{finding}"));
        let record = bytes::play(&data).record;
        moves += record.operation_count();
        starts.extend(cards(record.start()));
    }
    assert!(moves > 2_000 && starts.len() > 400, "{moves} moves, {} cards", starts.len());
}

/// The text, and copies with a few bytes changed, dropped or moved.
fn mutations(text: &[u8], rng: &mut Rng) -> Vec<Vec<u8>> {
    let mutate = |edits: u32| {
        let mut bytes = text.to_vec();
        for _ in 0..edits % 4 {
            let [at, other] = [(); 2].map(|()| rng.below(bytes.len() as u32) as usize);
            match rng.below(4) {
                0 => bytes[at] = rng.below(256) as u8,
                1 => drop(bytes.remove(at)),
                2 => bytes.insert(at, b'0' + rng.below(10) as u8),
                _ => bytes.swap(at, other),
            }
        }
        bytes
    };
    (0..12).map(mutate).collect()
}

#[test]
fn damaged_logs_and_decks_pass_their_oracles() {
    let rng = &mut Rng::new(0, 0);
    for index in 0..25 {
        for data in mutations(dense_log(index).0.as_bytes(), rng) {
            parser(&data).unwrap_or_else(|finding| panic!("{finding}"));
        }
    }
    for deck in Deck::built_ins().iter().step_by(4) {
        for form in [deck.to_string(), deck.code(), deck.export()] {
            for data in mutations(form.as_bytes(), rng) {
                decks(&data).unwrap_or_else(|finding| panic!("{finding}"));
            }
        }
    }
    assert_eq!(text::base64(b"\0\x01\x03\xff"), "AAED/w");
}
