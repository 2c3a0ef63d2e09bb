//! What a trigger asks of an event, in a form that is quick to test.

use super::mask::Rest;
use super::parts::Set;
use crate::classic::Kind;
use crate::classic::language::{Filter, Moment, Trigger, Whose};

/// Most events that a card hears are not the ones that it waits for. This tells most of them apart
/// without the interpreter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Watch {
    pub on: Moment,
    /// Whether the event may be its controller's, and whether it may be the opponent's.
    players: [bool; 2],
    /// Whether the subject may be another than its holder, and whether it may be the holder.
    subjects: [bool; 2],
    /// Where the subject may be, for a trigger of the mover's and for one of the other player's.
    slots: [Set; 2],
    /// Whether it also passes a subject that is nowhere.
    anywhere: bool,
    pub kind: Option<Kind>,
    /// Whether the trigger asks nothing more.
    pub is_all: bool,
}

impl Watch {
    pub fn new(trigger: &Trigger) -> Watch {
        use Moment::{AfterMinion, AfterSummon, Play, Summon};
        let Trigger { on, whose, subject, other, card, .. } = trigger;
        let subject = subject.as_ref().map(|it| it.mask());
        let rest = subject.map_or(Rest::None, |mask| mask.rest);
        let kind = card.as_ref().and_then(|filter| filter.kind);
        Watch {
            on: *on,
            players: [*whose != Whose::Enemy, *whose != Whose::Own],
            subjects: [
                rest != Rest::This,
                !matches!(on, Play | Summon | AfterMinion | AfterSummon),
            ],
            slots: [false, true].map(|side| subject.map_or(Set::ALL, |mask| mask.slots(side))),
            anywhere: subject.is_none() || rest == Rest::This,
            kind,
            is_all: matches!(rest, Rest::None | Rest::This)
                && other.is_none()
                && card.as_ref().is_none_or(|it| *it == Filter { kind, ..Filter::default() }),
        }
    }

    /// `is_enemy` tells whether its controller is the mover's opponent.
    #[inline(always)]
    pub fn passes(&self, is_enemy: bool, event: Sighting, subject_is_holder: bool) -> bool {
        (self.on == event.moment)
            & self.players[usize::from(is_enemy != event.is_enemys)]
            & self.subjects[usize::from(subject_is_holder)]
            & (self.anywhere | event.subject.meets(self.slots[usize::from(is_enemy)]))
    }
}

/// What a [`Watch`] reads of an event.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub moment: Moment,
    /// Whether its player is the mover's opponent.
    pub is_enemys: bool,
    /// Empty if it has none in play.
    pub subject: Set,
}
