//! Counts each minion's attachments in columns, which the cards that attach take and give up.

use super::StateIn;
use super::parts::{Mark, Slot};
use super::state::Extras;
use crate::Player;
use crate::classic::language::Attachment;
use crate::classic::{CardId, Grants, Overflow, limits};

impl<'f> StateIn<'f> {
    #[inline]
    pub(super) fn attachment(&self, card: CardId) -> Option<&'f Attachment> {
        self.card(card).text.attachment.as_deref()
    }

    #[inline]
    pub(super) fn grants(&self, slot: Slot) -> Grants {
        let extras = self.units.extra(slot);
        if extras.has_attachments() { self.sorted_grants(extras) } else { Grants::NONE }
    }

    #[inline(never)]
    fn sorted_grants(&self, extras: &Extras) -> Grants {
        Grants::sorted(self.attached(extras))
    }

    /// The cards of a minion's attachments with their counts, in no order.
    pub(super) fn attached(&self, extras: &Extras) -> impl Iterator<Item = (CardId, u8)> + use<> {
        self.attached_cards.into_iter().zip(extras.attachments).filter(|&(_, counts)| counts != 0)
    }

    pub(super) fn attach(&mut self, minion: Slot, card: CardId, caster: Player) {
        let Some(column) = self.column_for(card) else {
            return self.overflow_with(Overflow::Grants);
        };
        self.attached_cards[column] = card;
        let counts = &mut self.units.extra_mut(minion).attachments[column];
        if count(*counts, caster) == limits::GRANTS {
            return self.overflow_with(Overflow::Grants);
        }
        *counts += 1 << (4 * caster as u8);
        self.marks[Mark::Reacts] |= minion.set();
        self.listen_for(self.of_attachment(card), minion);
    }

    /// The card's own column, or else one that no minion uses.
    fn column_for(&self, card: CardId) -> Option<usize> {
        let is_unused = |&column: &usize| {
            self.characters()
                .into_iter()
                .all(|slot| self.units.extra(slot).attachments[column] == 0)
        };
        let own = self.attached_cards.iter().position(|&attached| attached == card);
        own.or_else(|| (0..limits::ATTACHED_CARDS).find(is_unused))
    }

    pub(super) fn keep_attachments(&self, extras: &mut Extras, keep: fn(&Attachment) -> bool) {
        for (counts, card) in extras.attachments.iter_mut().zip(self.attached_cards) {
            if *counts != 0 && !self.attachment(card).is_some_and(keep) {
                *counts = 0;
            }
        }
    }

    pub(super) fn detach_unless(&mut self, minion: Slot, keep: fn(&Attachment) -> bool) {
        let mut extras = *self.units.extra(minion);
        if extras.has_attachments() {
            self.keep_attachments(&mut extras, keep);
            *self.units.extra_mut(minion) = extras;
            self.marks[Mark::Reacts] |= minion.set().when(extras.has_attachments());
        }
    }
}

fn count(counts: u8, caster: Player) -> u8 {
    counts >> (4 * caster as u8) & 0xf
}
