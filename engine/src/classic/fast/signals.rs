//! Keeps track of which events have listeners, so that the others cost one test each.

use super::StateIn;
use super::parts::{Set, Slot};
use crate::classic::language::Moment;

/// A set of moments.
#[derive(Clone, Copy, Debug)]
pub struct Signals(u32);

impl Signals {
    pub const NONE: Signals = Signals(0);
    /// Stands for any change to a hand, which some aura reads.
    pub const READS_HANDS: Signals = Signals(1 << 31);

    #[inline]
    pub const fn of(moment: Moment) -> Signals {
        Signals(1 << moment as u32)
    }

    #[inline]
    pub const fn has(self, moment: Moment) -> bool {
        self.0 & Signals::of(moment).0 != 0
    }

    #[inline]
    pub const fn has_either(self, moment: Moment, other: Moment) -> bool {
        self.0 & (Signals::of(moment).0 | Signals::of(other).0) != 0
    }

    #[inline]
    pub const fn reads_hands(self) -> bool {
        self.0 & Signals::READS_HANDS.0 != 0
    }

    #[inline]
    pub const fn add(&mut self, others: Signals) {
        self.0 |= others.0;
    }

    pub const fn remove(&mut self, moment: Moment) {
        self.0 &= !Signals::of(moment).0;
    }
}

impl FromIterator<Moment> for Signals {
    fn from_iter<I: IntoIterator<Item = Moment>>(moments: I) -> Signals {
        Signals(moments.into_iter().fold(0, |bits, moment| bits | Signals::of(moment).0))
    }
}

impl StateIn<'_> {
    #[inline]
    pub(super) fn listen_for(&mut self, signals: Signals) {
        self.listening.add(signals);
        self.listening_next.add(signals);
    }

    /// What a minion may answer, with its attachments.
    pub(super) fn listens(&self, minion: Slot) -> Signals {
        let mut signals = self.fresh(self.units[minion].card).listens;
        if self.units.extra(minion).has_attachments() {
            let attachments = self.grants(minion).cards().filter_map(|card| self.attachment(card));
            signals.add(attachments.filter_map(|it| Some(it.trigger.as_ref()?.on)).collect());
        }
        signals
    }

    /// Listens for just what the cards in play may answer.
    pub(super) fn listen_afresh(&mut self) {
        let mut signals = Signals::NONE;
        for slot in self.characters() & Set::MINIONS {
            signals.add(self.listens(slot));
        }
        for seat in &self.seats {
            let weapon = seat.weapon.map(|weapon| weapon.card);
            for card in seat.secrets().map(|(card, _)| card).chain(weapon) {
                signals.add(self.fresh(card).listens);
            }
        }
        (self.listening, self.listening_next) = (signals, signals);
    }
}
