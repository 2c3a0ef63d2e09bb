//! Plays a `basic` log on both simulators.

use stoker_engine::Game;
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{Log, Op, Ranges, Snapshot};
use stoker_engine::chance::NoChance;
use stoker_engine::lockstep::{self, Lockstep};
use stoker_engine::text::Text;

use super::comparison::Comparison;
use super::recording::{Recording, Step};
use crate::board::{self, Board};
use crate::common::notes;
use crate::common::options::Rules;

pub fn record<F>(bytes: &[u8], new_fast: impl Fn(Ranges) -> F) -> anyhow::Result<Recording>
where
    F: Game<Move = Op, Snapshot = Snapshot>,
{
    let log = Log::parse(bytes)?;
    notes::show("the log", Reader::new(bytes)?.notes());
    super::check_length(log.ops.len())?;
    let text = Text::decode(bytes).ok();
    let mut lines = text.iter().flat_map(operation_lines);

    // Narrow ranges keep the lists of legal moves short, and forbid no summon.
    let mut pair = Lockstep::new(new_fast(Ranges::ROLLOUTS), Reference::new(Ranges::ROLLOUTS))?;
    let mut recording = Recording::new(Rules::Basic, Board::from(&pair.reference().snapshot()));
    for op in log.ops {
        let before = pair.reference().snapshot();
        let is_legal = pair.reference().check(op).is_ok();
        let played = pair.step(op, &mut NoChance);
        if played == Ok(lockstep::Step::Refused) {
            // The reader stops at the same operation, and knows its line.
            Reader::new(bytes)?.play_all(&mut Reference::new(Ranges::FULL))?;
        }
        let mut step =
            Step::new(op.to_string(), lines.next(), (&pair.reference().snapshot()).into());
        if is_legal {
            step.events = board::basic::tell(&before, op);
            mark_involved(&mut step, &before, op);
        }
        recording.steps.push(step);
        if let Err(divergence) = played {
            let comparison =
                Comparison::of_engines(&pair, divergence, Rules::Basic, Snapshot::answer);
            recording.last().comparisons.push(comparison);
            break;
        }
    }
    recording.answer = pair.reference().snapshot().answer();
    if let Some(text) = &text {
        let first_line = recording.steps.get(1).and_then(|step| step.line);
        recording.add_comments(text, first_line.unwrap_or(u64::MAX));
    }
    Ok(recording)
}

fn mark_involved(step: &mut Step, before: &Snapshot, op: Op) {
    let mover = before.mover;
    match op {
        Op::Attack { attacker, defender } => {
            step.involved = vec![(mover, attacker.0), (mover.opponent(), defender.0)];
        }
        Op::Summon { position, .. } => {
            step.board.sides[mover].minions[usize::from(position.0) - 1].order = 1;
        }
        Op::End => {}
    }
}

/// The line of each operation. Outside comments, every keyword of a valid log starts one.
fn operation_lines(text: &Text) -> impl Iterator<Item = u64> {
    let is_keyword =
        |word: &&str| ["summon", "attack", "end"].iter().any(|key| word.eq_ignore_ascii_case(key));
    text.lines().flat_map(move |line| {
        let words = line.content().split(|c: char| c <= ' ' || ",;=\"`".contains(c));
        words.filter(is_keyword).map(move |_| line.number)
    })
}
