//! From a divergence to a small log on which `stoker run` fails.

use std::fmt;

use stoker_engine::classic::log::{Log, Operation, Simulator};
use stoker_engine::classic::{
    Choice, HandSlot, InvalidPosition, Move, Place, Position, Snapshot, Target, limits,
};
use stoker_engine::lockstep::Divergence;
use stoker_engine::{Game, Outcome};

use super::audit::{Depth, audit};
use super::facts;
use super::referee::{Discrepancy, Referee, guard};
use crate::classic::generate::{Action, Playthrough};
use crate::classic::shrink::{Bounds, shrink, simpler_positions};
use crate::fuzz::Verdict;

/// A game at whose end the simulators differ, or one of them contradicts itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub(super) record: Playthrough,
    pub(super) fault: Discrepancy,
}

/// Something that an oracle found. It prints as its input, with the reason in comments.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What went wrong, on one or more lines.
    pub reason: String,
    /// The log or deck that shows it. A log expects the reference's values.
    pub input: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason.lines().try_for_each(|line| writeln!(f, "# {line}"))?;
        f.write_str(&self.input)
    }
}

impl Counterexample {
    /// The smallest log found on which the reference and the simulator that `fast` starts differ.
    pub fn shrink<G: Simulator>(
        self,
        fast: impl Fn(&Position) -> Result<G, InvalidPosition> + Sync,
    ) -> Finding {
        self.smallest(fast).describe()
    }

    pub(super) fn smallest<G: Simulator>(
        self,
        fast: impl Fn(&Position) -> Result<G, InvalidPosition> + Sync,
    ) -> Counterexample {
        let retry = |record: &Playthrough| self.retry(&fast, record);
        let smallest = if let Discrepancy::SetUp(..) = self.fault {
            let simpler = |found: &Counterexample| {
                let starts = simpler_positions(&found.record.start).into_iter();
                starts.map(Playthrough::new).find_map(|record| retry(&record))
            };
            std::iter::successors(Some(self.clone()), simpler).last()
        } else {
            // The shrinker plays on the reference, which may be the one that panics.
            let fails = |record: &Playthrough| retry(record).is_some();
            guard(|| Ok(retry(&shrink(self.record.clone(), Bounds::NONE, &fails)))).ok().flatten()
        };
        smallest.unwrap_or(self)
    }

    /// Looks in another game for a fault, with the checks that found this one.
    pub(super) fn retry<G: Simulator>(
        &self,
        fast: impl Fn(&Position) -> Result<G, InvalidPosition>,
        record: &Playthrough,
    ) -> Option<Counterexample> {
        let mut referee = Referee::new(fast, record.start.clone());
        record.actions.iter().for_each(|action| referee.offer(action.mv, action.chance()));
        // The numbers in a refused move shift as cards go, so all its neighbours are tried.
        if let Discrepancy::Lockstep(Divergence::Legality { mv, .. }) = self.fault {
            nearly_legal_moves().chain([mv]).for_each(|mv| referee.probe(mv));
        }
        // With other texts on the cards, some of the moves may have been refused.
        let played = referee.record.clone();
        match (referee.into_trial().verdict, &self.fault) {
            (Verdict::Diverged(found), _) => Some(found),
            (_, Discrepancy::SetUp(..) | Discrepancy::Lockstep(_)) => None,
            _ => audit(&played, Depth::Everything).err().map(|found| *found),
        }
    }

    pub(super) fn describe(self) -> Finding {
        let Counterexample { mut record, fault } = self;
        let mut reason = fault.to_string();
        // The last move is kept apart, as it may be the one that panics.
        let last = record.actions.pop();
        if Log::new(&record.start).is_err() {
            return Finding {
                reason: format!("{reason}\n{:?}", record.start),
                input: String::new(),
            };
        }
        let mut input = record.to_string();
        let ending = guard(|| {
            let mut game = record.reference_after(record.actions.len());
            if let Some(last) = &last {
                append(&mut game, last, &mut input);
            }
            let expected = match disputed_move(&fault) {
                Some(mv) if game.check(mv).is_err() => {
                    let operation = Operation::new(&game.snapshot(), mv);
                    operation.iter().map(|operation| format!("illegal {operation}")).collect()
                }
                Some(mv) => {
                    append(&mut game, &Action { mv, rolls: Vec::new() }, &mut input);
                    expectations(&game.snapshot(), &fault, &mut reason)
                }
                None => expectations(&game.snapshot(), &fault, &mut reason),
            };
            Ok(expected.iter().map(|line| format!("expect {line}\n")).collect::<String>())
        });
        Finding { reason, input: input + &ending.unwrap_or_default() }
    }
}

/// Writes a move's line with the reference's rolls, or without any if the reference panics.
fn append(game: &mut impl Simulator, action: &Action, text: &mut String) {
    let Ok(operation) = Operation::new(&game.snapshot(), action.mv) else { return };
    *text += &format!("{operation}\n");
    let played = Action::play(game, action.mv, action.chance());
    if !played.rolls.is_empty() {
        text.pop();
        let rolls = played.rolls.iter().map(|roll| format!(" {}", roll.picked));
        *text += &format!(" rolls{}\n", rolls.collect::<String>());
    }
}

/// The move that only one simulator allows or lists.
fn disputed_move(fault: &Discrepancy) -> Option<Move> {
    match *fault {
        Discrepancy::Lockstep(Divergence::Legality { mv, .. }) => Some(mv),
        Discrepancy::Lockstep(Divergence::LegalMoves { moves, .. }) => {
            moves.into_iter().flatten().min()
        }
        _ => None,
    }
}

/// The reference's answer, and its other facts that the fast engine disputes.
fn expectations(reference: &Snapshot, fault: &Discrepancy, reason: &mut String) -> Vec<String> {
    let mut lines = facts::answer(reference);
    if reference.outcome == Some(Outcome::Overflow) {
        lines.truncate(1);
    }
    let Discrepancy::Lockstep(Divergence::State(states)) = fault else { return lines };
    let [fast, right] =
        states.each_ref().map(|it| [facts::answer(it), facts::details(it)].concat());
    let disputed: Vec<&String> = right.iter().filter(|line| !fast.contains(line)).collect();
    if disputed.is_empty() {
        *reason +=
            &format!(", in a way that no `expect` line can say\nfast engine: {:?}", states[0]);
        *reason += &format!("\nreference:   {:?}", states[1]);
    }
    // Once the boards differ, so does most of what can be said about their minions.
    let same_minions = |player: usize| {
        let [fast, right] = states.each_ref().map(|it| &it.position.sides[player].board);
        fast.iter().map(|it| it.card).eq(right.iter().map(|it| it.card))
    };
    let telling = |line: &&String| !line.contains(" minion ") || same_minions(0) && same_minions(1);
    for line in fast.iter().filter(|line| !right.contains(line)).filter(telling) {
        *reason += &format!("\nfast engine: {line}");
    }
    for line in disputed.into_iter().filter(telling) {
        *reason += &format!("\nreference:   {line}");
        if !lines.contains(line) {
            lines.push(line.clone());
        }
    }
    lines
}

/// Every move whose parts are within their ranges or one step outside.
fn nearly_legal_moves() -> impl Iterator<Item = Move> {
    let places = || (0..=limits::BOARD as u8 + 1).map(Place);
    let targets = move || {
        let aimed = places().map(Target::Enemy).chain(places().map(Target::Friendly));
        [None].into_iter().chain(aimed.map(Some))
    };
    let slots = (0..=limits::HAND as u8).map(HandSlot);
    let cards = slots
        .flat_map(|slot| [None, Some(Choice::First), Some(Choice::Second)].map(|it| (slot, it)));
    let plays = cards.flat_map(move |(slot, choice)| {
        let ats = [None].into_iter().chain(places().map(Some));
        ats.flat_map(move |at| targets().map(move |target| Move::Play { slot, choice, at, target }))
    });
    let attacks = places().flat_map(move |attacker| {
        places().map(move |defender| Move::Attack { attacker, defender })
    });
    let others = (0..5).map(Move::Pick).chain((0..32).map(Move::Mulligan));
    let powers = targets().map(|target| Move::Power { target });
    [Move::End].into_iter().chain(plays).chain(powers).chain(attacks).chain(others)
}
