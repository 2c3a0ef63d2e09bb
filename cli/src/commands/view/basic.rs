//! Plays a `basic` log on both simulators.

use stoker_engine::basic::log::Reader;
use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{Log, Op, Ranges, Snapshot};
use stoker_engine::chance::NoChance;
use stoker_engine::lockstep::Lockstep;
use stoker_engine::text::Text;
use stoker_engine::{Game, Player};

use super::changes::{Called, Changes, Exit, Fate, merge};
use super::comparison::Comparison;
use super::recording::{Frame, Recording};
use super::words;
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
    let mut reference = pair.reference().clone();
    let mut recording = Recording::new(Rules::Basic, Board::from(&reference.snapshot()));
    for op in log.ops {
        let before = reference.snapshot();
        let is_legal = reference.play(op, &mut NoChance).is_ok();
        let parting =
            Comparison::of_move(&mut pair, op, &mut NoChance, Rules::Basic, Snapshot::answer);
        if !is_legal && parting.is_none() {
            // The reader stops at the same operation, and knows its line.
            Reader::new(bytes)?.play_all(&mut Reference::new(Ranges::FULL))?;
        }
        let mut step = Frame::new(op.to_string(), lines.next(), (&reference.snapshot()).into());
        step.words = words::REFUSED.into();
        if is_legal {
            step.words = words::basic(before.mover, op);
            step.events = board::basic::tell(&before, op);
            step.changes = changes(&recording.last().board, op, &step.board);
        }
        step.comparisons.extend(parting);
        recording.steps.push(step);
        if !recording.last().comparisons.is_empty() {
            break;
        }
    }
    recording.answer = reference.snapshot().answer();
    if let Some(text) = &text {
        let first_line = recording.steps.get(1).and_then(|step| step.line);
        recording.add_comments(text, first_line.unwrap_or(u64::MAX));
    }
    Ok(recording)
}

/// Only a summon adds a minion, and only a fighter can die.
fn changes(before: &Board, op: Op, after: &Board) -> Changes {
    let (mover, mut changes) = (before.mover, Changes::by_place(before, after));
    let rows = |player: Player| [before, after].map(|board| &board.sides[player].minions);
    match op {
        Op::Attack { attacker, defender } => {
            for (player, place) in [(mover, attacker.0), (mover.opponent(), defender.0)] {
                let [old, new] = rows(player);
                let died = |index| new.len() < old.len() && index + 1 == usize::from(place);
                let exit = |index| died(index).then_some(Exit::Died);
                changes.0[player].minions = merge(old, new, exit, |_| false);
                changes.involve(player, place);
            }
        }
        Op::Summon { position, .. } => {
            let [old, new] = rows(mover);
            let mut row = merge(old, new, |_| None, |index| index + 1 == usize::from(position.0));
            for summoned in row.iter_mut().filter(|change| change.fate == Fate::Came) {
                summoned.called = Some(Called::At(position.0));
            }
            changes.0[mover].minions = row;
        }
        Op::End => {}
    }
    changes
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
