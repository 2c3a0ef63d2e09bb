//! Plays a `classic` log on both simulators.

use std::panic::{AssertUnwindSafe, catch_unwind};

use stoker_engine::classic::log::{Answer, Entry, Fault, Log, ReplayError, Simulator};
use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{InvalidPosition, Move, Position, Snapshot, Target};
use stoker_engine::lockstep::Lockstep;
use stoker_engine::text::Text;
use stoker_engine::{Chance, Game, Outcome, Player};

use super::comparison::{Comparison, ENGINES, Row};
use super::recording::{Recording, Step};
use crate::board::Board;
use crate::board::story::Narrator;
use crate::commands::run::classic::find_overflow;
use crate::common::notes;
use crate::common::options::Rules;

/// The page ends after this many failed expectations.
const MOST_FAILURES: usize = 100;

/// Outcomes that are known beforehand. One that is missing or does not fit counts as 0.
struct Rolls(std::vec::IntoIter<u32>);

impl Chance for Rolls {
    fn pick(&mut self, candidates: u32) -> u32 {
        self.0.next().filter(|&roll| roll < candidates).unwrap_or(0)
    }
}

pub fn record<F: Simulator>(
    bytes: &[u8],
    new_fast: impl Fn(&Position) -> Result<F, InvalidPosition>,
) -> anyhow::Result<Recording> {
    let log = Log::parse(bytes)?;
    notes::show("the log", log.notes());
    super::check_length(log.operation_count())?;
    let start = log.steps(Reference::new)?;
    let mut recording = Recording::new(Rules::Classic, Board::from(start.snapshot()));
    recording.answer = answer(start.snapshot());

    // `fuzz` saves a log on which a simulator panics, and such a log deserves a page too.
    let played = catch_unwind(AssertUnwindSafe(|| {
        match pair_up(start.game(), new_fast(log.start())) {
            Ok(pair) => return play(&log, pair, &mut recording),
            Err(comparison) => recording.last().comparisons.push(*comparison),
        }
        Ok(())
    }));
    played.unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        let row = Row::new(String::new(), "the game goes on", message);
        let heading = "A simulator panics after this step";
        recording.last().comparisons.push(Comparison::new(
            heading,
            ["the log", "Stoker"],
            vec![row],
        ));
        Ok(())
    })?;

    let text = Text::decode(bytes)?;
    let begin = text.lines().find(|line| line.content().eq_ignore_ascii_case("begin"));
    recording
        .add_comments(&text, begin.map(|line| line.number + 1).or(log.line(0)).unwrap_or(u64::MAX));
    if recording.last().board.outcome == Some(Outcome::Overflow) {
        let cause = find_overflow(&log).map(|error| format!("Overflow: {}.", error.cause));
        recording.last().comments.extend(cause);
    }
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

/// The reference reads the log and tests its expectations, and `pair` follows it.
fn play<F: Simulator>(
    log: &Log,
    mut pair: Lockstep<F, Reference>,
    recording: &mut Recording,
) -> Result<(), ReplayError> {
    let (mut replay, mut narrator) = (log.steps(Reference::new)?, Narrator::new(log));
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
        let mv = operation.resolve(&before).ok();
        let divergence = mv.and_then(|mv| pair.step(mv, &mut Rolls(rolls.into_iter())).err());
        match (played, &divergence) {
            (Err(error), None) if failures == 0 => return Err(error),
            (Err(error), None) => {
                recording.last().comments.push(format!("The replay stops at {error}"));
                break;
            }
            _ => {}
        }

        let after = pair.reference().snapshot();
        recording.answer = answer(&after);
        recording.steps.push(Step {
            events: narrator.tell(),
            involved: mv.map_or(Vec::new(), |mv| involved(before.position.mover, mv)),
            ..Step::new(entry.to_string(), line, Board::from(&after))
        });
        if let Some(divergence) = divergence {
            let comparison = Comparison::of_engines(&pair, divergence, Rules::Classic, answer);
            recording.last().comparisons.push(comparison);
            break;
        }
    }
    Ok(())
}

fn answer(state: &Snapshot) -> String {
    Answer(state).to_string()
}

fn add_failure(step: &mut Step, row: Row) {
    match step.comparisons.first_mut() {
        Some(comparison) => comparison.rows.push(row),
        None => step.comparisons.push(Comparison::new(
            "An expectation fails",
            ["the log", "Stoker"],
            vec![row],
        )),
    }
}

fn involved(mover: Player, mv: Move) -> Vec<(Player, u8)> {
    let targets = match mv {
        Move::Attack { attacker, defender } => {
            vec![Target::Friendly(attacker), Target::Enemy(defender)]
        }
        Move::Play { target, .. } | Move::Power { target } => target.into_iter().collect(),
        _ => Vec::new(),
    };
    let locate = |target| match target {
        Target::Friendly(place) => (mover, place.0),
        Target::Enemy(place) => (mover.opponent(), place.0),
    };
    targets.into_iter().map(locate).collect()
}
