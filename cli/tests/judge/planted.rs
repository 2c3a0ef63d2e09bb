//! Stoker's own rules with faults planted in them, as a simulator in this process.

use stoker_engine::Game;
use stoker_engine::chance::NoChance;
use stoker_engine::classic::log::{Answer, Entry, Log};
use stoker_engine::classic::{CardId, Format, Keywords, Move, Position, Snapshot, State};
use stoker_harness::simulator::{Question, Reply, Simulator};

/// One move, and the position after it, which a fault may spoil.
pub struct Moment<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub after: &'a mut Position,
}

impl Moment<'_> {
    pub fn plays(&self, card: CardId) -> bool {
        let hand = &self.before.sides[self.before.mover].hand;
        matches!(self.mv, Move::Play { slot, .. } if hand[usize::from(slot.0)].card == card)
    }

    pub fn controls(&self, card: CardId) -> bool {
        self.before.sides[self.before.mover].board.iter().any(|minion| minion.card == card)
    }
}

#[derive(Clone, Copy)]
pub enum Fault {
    /// As for `--change`.
    Change(&'static str),
    /// In this card's pack, one text takes the place of another.
    Text(CardId, &'static str, &'static str),
    Rule(fn(Moment)),
}

/// Fatigue always deals 1.
pub const FLAT_FATIGUE: Fault =
    Fault::Rule(|it| it.after.sides.iter_mut().for_each(|side| side.fatigue = 0));
pub const NO_OVERLOAD: Fault =
    Fault::Rule(|it| it.after.sides.iter_mut().for_each(|side| side.overload = 0));
/// A minion that is played has no Divine Shield.
pub const NO_SHIELD: Fault = Fault::Rule(|it| {
    if let Move::Play { at: Some(at), .. } = it.mv
        && let Some(minion) = it.after.sides[it.before.mover].board.get_mut(usize::from(at.0) - 1)
    {
        minion.keywords -= Keywords::DIVINE_SHIELD;
    }
});
/// Every card is free.
pub const FREE_CARDS: Fault = Fault::Rule(|it| {
    if let Move::Play { .. } = it.mv {
        it.after.sides[it.before.mover].mana = it.before.sides[it.before.mover].mana;
    }
});

pub struct Planted {
    format: Format,
    faults: Vec<Fault>,
}

impl Planted {
    pub fn new(faults: &[Fault]) -> Planted {
        let format = faults.iter().fold(Format::classic().clone(), |format, fault| match *fault {
            Fault::Change(change) => format.with_change(change).unwrap(),
            Fault::Text(card, right, wrong) => {
                let pack = format.pack(&[card]);
                assert!(pack.contains(right), "{pack}");
                format.with_pack(pack.replace(right, wrong).as_bytes()).unwrap()
            }
            Fault::Rule(_) => format,
        });
        Planted { format, faults: faults.to_vec() }
    }

    /// The state before the log's operations, and after each.
    pub fn states(&self, text: &str) -> Result<Vec<Snapshot>, Box<dyn std::error::Error>> {
        let log = Log::parse_in(&self.format, text.as_bytes())?;
        let format = &log.start().format;
        let mut game = State::within(format, log.start())?;
        let mut states = vec![game.snapshot()];
        for entry in log.entries() {
            let (Entry::Act { operation, .. }, Some(before)) = (entry, states.last()) else {
                continue;
            };
            let mv = operation.resolve(before)?;
            game.play(mv, &mut NoChance)?;
            let right = game.snapshot();
            let mut after = right.position.clone();
            for fault in &self.faults {
                if let Fault::Rule(spoil) = fault {
                    spoil(Moment { before: &before.position, mv, after: &mut after });
                }
            }
            if right.outcome.is_none() && after != right.position {
                game = State::within(format, &after).unwrap_or(game);
            }
            states.push(game.snapshot());
        }
        Ok(states)
    }
}

impl Simulator for Planted {
    fn answer(&self, question: &Question) -> Reply {
        match self.states(&question.log) {
            Ok(states) => Reply::answer(Answer(states.last().unwrap()).to_string()),
            Err(why) => Reply::illegal(why.to_string()),
        }
    }
}
