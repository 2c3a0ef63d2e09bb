//! Plays a `classic` log. The boards are the reference's, and the fast engine follows it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use stoker_engine::Game;
use stoker_engine::classic::log::{
    self, Answer, Entry, Fault, Log, Replay, ReplayError, Simulator,
};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, EventKind, Format, InvalidPosition, Position, Snapshot};
use stoker_engine::lockstep::Lockstep;
use stoker_engine::text::Text;

use super::comparison::{Comparison, ENGINES, Row};
use super::identities::Identities;
use super::recording::{Frame, Recording};
use super::words;
use crate::board::Board;
use crate::board::retelling::{Retelling, Rolls};
use crate::commands::run::rulings;
use crate::common::notes;
use crate::common::options::{Rules, Rulings};

/// The page ends after this many failed expectations.
const MOST_FAILURES: usize = 100;
const UNTOLD: &str =
    "The fast engine does not reach this board, so the step has no events or marks.";

#[cfg(test)]
pub fn record<F: Simulator>(
    bytes: &[u8],
    new_fast: impl Fn(&Position) -> Result<F, InvalidPosition>,
) -> anyhow::Result<Recording> {
    record_by("the log", bytes, Format::classic(), Some(Rulings::Current), new_fast)
}

pub fn record_by<F: Simulator>(
    name: &str,
    bytes: &[u8],
    format: &Format,
    asked: Option<Rulings>,
    new_fast: impl Fn(&Position) -> Result<F, InvalidPosition>,
) -> anyhow::Result<Recording> {
    let log = Log::parse_in(format, bytes)?;
    notes::show(name, log.notes());
    record_log(name, &log, bytes, asked, new_fast)
}

/// The bytes are those of the log, for its comments.
pub fn record_log<F: Simulator>(
    name: &str,
    log: &Log,
    bytes: &[u8],
    asked: Option<Rulings>,
    new_fast: impl Fn(&Position) -> Result<F, InvalidPosition>,
) -> anyhow::Result<Recording> {
    super::check_length(log.operation_count())?;
    let first = asked.unwrap_or_default();
    let stop = catch_unwind(|| log.replay(rulings::reference(first)).err()).ok().flatten();
    let rulings = rulings::choose(name, log, asked, stop.as_ref());
    let start = log.steps(rulings::reference(rulings))?;
    let mut recording = Recording::new(Rules::Classic, Board::from(start.snapshot()));
    recording.rulings = Some(rulings);
    recording.format = log.start().format.clone();
    recording.answer = answer(start.snapshot());

    // `fuzz` saves a log on which a simulator panics, and such a log deserves a page too.
    let played = catch_unwind(AssertUnwindSafe(|| {
        if rulings == Rulings::Release0_1 {
            recording.last().comments.push(rulings::OLD_RULES_USED.into());
            return play::<F>(log, start, None, &mut recording);
        }
        match pair_up(start.game(), new_fast(log.start())) {
            Ok(pair) => return play(log, start, Some(pair), &mut recording),
            Err(comparison) => recording.last().comparisons.push(*comparison),
        }
        Ok(())
    }));
    played.unwrap_or_else(|panic| {
        recording.last().comparisons.push(Comparison::of_panic("after", panic));
        Ok(())
    })?;

    let text = Text::decode(bytes)?;
    let begin = text.lines().find(|line| line.content().eq_ignore_ascii_case("begin"));
    recording
        .add_comments(&text, begin.map(|line| line.number + 1).or(log.line(0)).unwrap_or(u64::MAX));
    Ok(recording)
}

/// Fails if the simulators differ on the set-up.
fn pair_up<F: Simulator>(
    reference: &Reference,
    fast: Result<F, InvalidPosition>,
) -> Result<Lockstep<F, Reference>, Box<Comparison>> {
    let fast = fast.map_err(|refusal| {
        let row = Row::new(String::new(), "accepted", &refusal.to_string());
        Comparison::new("The simulators part on the set-up", ENGINES, vec![row])
    })?;
    let states = [&reference.snapshot(), &fast.snapshot()];
    Lockstep::new(fast, reference.clone()).map_err(|divergence| {
        Comparison::of_states(states, divergence, Rules::Classic, answer).into()
    })
}

/// `replay` reads the log and tests its expectations. `pair` follows it, to find a divergence.
fn play<F: Simulator>(
    log: &Log,
    mut replay: Replay<impl Simulator>,
    mut pair: Option<Lockstep<F, Reference>>,
    recording: &mut Recording,
) -> Result<(), ReplayError> {
    let mut operations =
        log.entries().iter().enumerate().filter_map(|(index, entry)| match entry {
            Entry::Act { operation, rolls } => Some((log.line(index), entry, operation, rolls)),
            _ => None,
        });
    let mut failures = 0;
    while failures < MOST_FAILURES {
        let before = replay.snapshot().clone();
        let played = replay.step();
        if let Err(ReplayError { line, cause: Fault::Expectation { expected, actual }, .. }) =
            &played
        {
            add_failure(recording.last(), Row::new(format!("line {line}"), expected, actual));
            failures += 1;
            continue;
        }
        let Some((line, entry, operation, written)) = operations.next() else { break };

        // What the reference refuses is still offered to the pair: the fast engine may accept it.
        let rolls = match &played {
            Ok(Some(step)) => step.rolls.iter().map(|roll| roll.picked).collect(),
            _ => written.clone(),
        };
        let parting = pair.as_mut().zip(operation.resolve(&before).ok()).and_then(|(pair, mv)| {
            Comparison::of_move(pair, mv, &mut Rolls(rolls.into_iter()), Rules::Classic, answer)
        });
        let after = replay.snapshot();
        let mut step = Frame::new(entry.to_string(), line, Board::from(after));
        match played {
            Ok(Some(played)) => tell(&mut step, &before, &played, after),
            Err(error) if parting.is_none() && failures == 0 => return Err(error),
            Err(error) if parting.is_none() => {
                recording.last().comments.push(format!("The replay stops at {error}"));
                break;
            }
            _ => step.words = words::REFUSED.into(),
        }

        recording.answer = answer(after);
        recording.steps.push(step);
        if let Some(comparison) = parting {
            recording.last().comparisons.push(comparison);
            break;
        }
    }
    Ok(())
}

/// Gives a step its words, and its events and marks if the fast engine makes the move alike.
pub(super) fn tell(step: &mut Frame, before: &Snapshot, played: &log::Step, after: &Snapshot) {
    step.words = words::classic(&before.position, played.mv);
    let Some(retelling) = Retelling::new(before, played, after) else {
        return step.comments.push(UNTOLD.into());
    };
    let identities =
        Identities { before: &before.position, mv: played.mv, story: &retelling.story };
    step.events = retelling.tell(|kind| match kind {
        EventKind::Enchanted { target, by: CardId::Tracking } => {
            words::tracking(target.player, step.board.sides[target.player].choices())
        }
        _ => kind.sentence(|actor| identities.name(actor)),
    });
    step.comments.extend(retelling.overflow.map(|cause| format!("Overflow: {cause}.")));
    if retelling.is_exact {
        step.changes = identities.changes(&Board::from(before), &step.board);
    }
}

fn answer(state: &Snapshot) -> String {
    Answer(state).to_string()
}

fn add_failure(step: &mut Frame, row: Row) {
    match step.comparisons.first_mut() {
        Some(comparison) => comparison.rows.push(row),
        None => step.comparisons.push(Comparison::new(
            "An expectation fails",
            ["the log", "Stoker"],
            vec![row],
        )),
    }
}
