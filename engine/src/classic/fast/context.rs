//! The circumstances in which a text runs.

use super::StateIn;
use super::parts::Slot;
use super::state::Handle;
use crate::Player;
use crate::classic::language::Whose;
use crate::classic::{CardId, Place};

/// Past every place, so that a summon goes to the right end.
pub(super) const RIGHTMOST: Place = Place(u8::MAX);

/// What a text belongs to, as far as Spell Damage and doubling care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Spell,
    Power,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub controller: Player,
    /// The acting player.
    pub player: Player,
    /// The card on which the text is printed.
    pub card: CardId,
    pub origin: Origin,
    pub this: Handle,
    pub target: Handle,
    pub event: &'a Occasion,
}

/// What a trigger's event, or an enclosing clause, gives a text to name. Most texts have none, so
/// it is kept apart from the context.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub player: Player,
    pub card: CardId,
    pub subject: Handle,
    /// `None` for the present target or defender.
    pub other: Option<Handle>,
    pub amount: i32,
    /// After a death, where it summons. Otherwise the right end.
    pub grave: Place,
    pub is_deathrattle: bool,
    /// Combat step 2 is being repeated.
    pub is_for_secrets: bool,
    pub it: Handle,
    pub drawn: Option<Drawn>,
    pub dealt: i32,
}

#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub card: CardId,
    /// Its entry among the cards that the action follows through the hands.
    pub followed: u16,
}

impl Occasion {
    pub const NONE: Occasion = Occasion::new(Player::First, CardId::Wisp);

    #[inline]
    pub const fn new(player: Player, card: CardId) -> Occasion {
        Occasion {
            player,
            card,
            subject: Handle::NOBODY,
            other: None,
            amount: 0,
            grave: RIGHTMOST,
            is_deathrattle: false,
            is_for_secrets: false,
            it: Handle::NOBODY,
            drawn: None,
            dealt: 0,
        }
    }

    #[inline]
    pub fn about(state: &StateIn<'_>, slot: Slot) -> Occasion {
        let subject = state.handle(slot);
        Occasion { subject, ..Occasion::new(state.owner(slot), state.units[slot].card) }
    }
}

impl Context<'static> {
    #[inline]
    pub fn new(controller: Player, card: CardId, origin: Origin) -> Self {
        let (this, target) = (Handle::NOBODY, Handle::NOBODY);
        Context {
            controller,
            player: controller,
            card,
            origin,
            this,
            target,
            event: &Occasion::NONE,
        }
    }

    /// For a minion's text, or for that of a hero's weapon.
    #[inline]
    pub fn of_holder(state: &StateIn<'_>, slot: Slot) -> Self {
        let context = Context::new(state.owner(slot), state.units[slot].card, Origin::Other);
        if slot.is_hero() { context } else { Context { this: state.handle(slot), ..context } }
    }
}

impl Context<'_> {
    /// Calls `run` with `it` naming this character.
    #[inline]
    pub fn with_it<R>(&self, it: Handle, run: impl FnOnce(&Context) -> R) -> R {
        run(&Context { event: &Occasion { it, ..*self.event }, ..*self })
    }
}

/// Whether `player` is among those that `viewer` calls `whose`.
#[inline]
pub(super) fn includes(whose: Whose, viewer: Player, player: Player) -> bool {
    match whose {
        Whose::Own => player == viewer,
        Whose::Enemy => player != viewer,
        Whose::Both => true,
    }
}
