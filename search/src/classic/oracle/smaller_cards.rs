//! Shrinks a divergence's cards and its game in turn, since each can make room for the other.

use stoker_engine::classic::log::Simulator;
use stoker_engine::classic::{Format, InvalidPosition, Move, Position, State};

use super::{Counterexample, Finding};
use crate::classic::invent::shrink_cards;
use crate::classic::panics::caught;

/// The simulator under test. It is no closure, since its type borrows each format anew.
pub(super) trait Subject: Sync {
    type Game<'f>: Simulator;

    fn start<'f>(
        &self,
        format: &'f Format,
        at: &Position,
    ) -> Result<Self::Game<'f>, InvalidPosition>;
}

pub(super) struct Fast;

impl Subject for Fast {
    type Game<'f> = State<&'f Format>;

    fn start<'f>(
        &self,
        format: &'f Format,
        at: &Position,
    ) -> Result<Self::Game<'f>, InvalidPosition> {
        State::within(format, at)
    }
}

impl Counterexample {
    pub(super) fn shrink_with_cards(mut self, subject: &impl Subject) -> Finding {
        loop {
            let format = self.record.start.format.clone();
            self = self.smallest(|start| subject.start(&format, start));
            let smaller = shrink_cards(&format, |it| self.retry_in(it, subject).is_some());
            match self.retry_in(&smaller, subject) {
                Some(found) if smaller != format => self = found,
                _ => break,
            }
        }
        // Writing a log runs the reference, which may be the one that panics.
        caught(|| self.clone().describe()).unwrap_or_else(|_| {
            let format = &self.record.start.format;
            let reason = format!("{}\n{:?}", self.fault, self.record);
            Finding { reason, input: format.pack(format.amended()) }
        })
    }

    /// Looks for a fault in the same set-up and moves, with other texts on the cards.
    fn retry_in(&self, format: &Format, subject: &impl Subject) -> Option<Counterexample> {
        let mut record = self.record.clone();
        record.start.format = format.clone();
        let fast = |start: &_| subject.start(format, start);
        self.retry(fast, &record).or_else(|| {
            // A card can lose its `aim` only if the move loses its target.
            let (Move::Play { target, .. } | Move::Power { target }) =
                &mut record.actions.last_mut()?.mv
            else {
                return None;
            };
            target.take()?;
            self.retry(fast, &record)
        })
    }
}
