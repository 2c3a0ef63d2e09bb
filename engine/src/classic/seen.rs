//! A move's story as one player sees it.
//!
//! A player sees every card that enters or leaves its own hand, deck and secrets. It sees one of
//! the opponent's when that is played (but for a secret), is discarded, is lost to a full hand on
//! being drawn, acts on being drawn, or is one that a text plainly names.

use super::story::CardSource;
use super::{Actor, CardId, Class, EventKind, Format, HiddenZone, Story};
use crate::Player;

/// One thing that a player saw happen, and why. It serializes as in the protocol for agents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeenEvent {
    /// The index of the earlier event that caused it, or `None` if the rules alone did.
    pub cause: Option<usize>,
    /// What happened.
    pub kind: Seen,
}

/// An [`EventKind`] without what is hidden. A `card` is `None` where the player cannot see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the `EventKind` of its name")]
pub enum Seen {
    Played {
        player: Player,
        card: Option<CardId>,
        class: Class,
        target: Option<Actor>,
    },
    Countered {
        card: Option<CardId>,
    },
    Drew {
        player: Player,
        card: Option<CardId>,
    },
    Received {
        player: Player,
        card: Option<CardId>,
    },
    Burned {
        player: Player,
        card: Option<CardId>,
    },
    Shuffled {
        player: Player,
        card: Option<CardId>,
    },
    Discarded {
        player: Player,
        card: Option<CardId>,
        from: HiddenZone,
    },
    Taken {
        player: Player,
        card: Option<CardId>,
        from: HiddenZone,
    },
    SecretSet {
        player: Player,
        card: Option<CardId>,
        class: Class,
    },
    SecretDestroyed {
        player: Player,
        card: CardId,
    },
    /// Any other kind, none of which has a part to hide.
    Whole(EventKind),
}

impl Story {
    /// What `viewer` sees of it. `format` is that of its game.
    pub fn seen_by(&self, viewer: Player, format: &Format) -> Vec<SeenEvent> {
        let mut seen = Vec::with_capacity(self.events.len());
        // An event that is left out must not show as a gap in the numbers.
        let mut places = Vec::with_capacity(self.events.len());
        for (index, event) in self.events.iter().enumerate() {
            places.push(seen.len());
            let cause = event.cause.map(|cause| places[cause]);
            seen.extend(self.glimpse(index, viewer, format).map(|kind| SeenEvent { cause, kind }));
        }
        seen
    }

    /// Every kind is listed, so that a new one cannot be shown by oversight.
    fn glimpse(&self, index: usize, viewer: Player, format: &Format) -> Option<Seen> {
        use EventKind::*;
        let (event, source) = (self.events[index], self.source_of(index));
        let show = |player, card, to_both: bool| (player == viewer || to_both).then_some(card);
        let is_evident = source.is_some_and(|source| source.is_evident);
        let acts_when_drawn = |card| {
            let next = self.events.get(index + 1).map(|next| next.kind);
            matches!(next, Some(Triggered(actor)) if actor.card == card && actor.place.is_none())
                && !format.card(card).text.when_drawn.is_empty()
        };
        Some(match event.kind {
            Played { player, card, target } => {
                let (class, is_secret) = (format.card(card).class, format.card(card).is_secret());
                Seen::Played { player, card: show(player, card, !is_secret), class, target }
            }
            Countered(card) => {
                let is_own =
                    matches!(self.events[0].kind, Played { player, .. } if player == viewer);
                Seen::Countered { card: (is_own || !format.card(card).is_secret()).then_some(card) }
            }
            Drew { player, card } => {
                Seen::Drew { player, card: show(player, card, acts_when_drawn(card)) }
            }
            Received { player, card } => {
                let to_both = match source {
                    Some(_) => is_evident,
                    // The Coin and a card that comes back are no secret. Tracking's pick is.
                    None => self.is_mulligan() || event.cause.is_some() || acts_when_drawn(card),
                };
                Seen::Received { player, card: show(player, card, to_both) }
            }
            Burned { player, card } => {
                let was_drawn = source.is_none() && event.cause.is_some();
                Seen::Burned { player, card: show(player, card, was_drawn || is_evident) }
            }
            Shuffled { player, card } => {
                Seen::Shuffled { player, card: show(player, card, is_evident) }
            }
            Discarded { player, card } => {
                // Only Tracking discards without a text's clause, and it does so face down.
                let from = source.and_then(|source| source.zone).unwrap_or(HiddenZone::Deck);
                Seen::Discarded { player, card: show(player, card, source.is_some()), from }
            }
            Taken { player, card, from } => {
                Seen::Taken { player, card: show(player, card, false), from }
            }
            SecretSet { player, card } => {
                let class = format.card(card).class;
                Seen::SecretSet { player, card: show(player, card, false), class }
            }
            Destroyed(Actor { player, card, .. }) if format.card(card).is_secret() => {
                Seen::SecretDestroyed { player, card }
            }
            // That a card changes at all would tell what it is.
            CardChanged { player, .. } if player != viewer => return None,
            kind @ (TurnStarted { .. }
            | TurnEnded(_)
            | Mulliganed { .. }
            | UsedPower { .. }
            | Attacked { .. }
            | Redirected(_)
            | Triggered(_)
            | Deathrattle(_)
            | SecretRevealed(_)
            | Damaged { .. }
            | ShieldBroken(_)
            | Unharmed(_)
            | Healed { .. }
            | HealingTurned(_)
            | HealingSkipped(_)
            | Marked(_)
            | Died(_)
            | Summoned(_)
            | StatsChanged { .. }
            | Gained(..)
            | Lost(..)
            | Enchanted { .. }
            | Silenced(_)
            | Transformed { .. }
            | ReturnedToHand(_)
            | ChangedSides(_)
            | Fatigued { .. }
            | ArmorGained { .. }
            | ManaChanged { .. }
            | PowerChanged { .. }
            | Equipped { .. }
            | WeaponChanged { .. }
            | Destroyed(_)
            | Removed(_)
            | CardChanged { .. }) => Seen::Whole(kind),
        })
    }

    fn source_of(&self, event: usize) -> Option<CardSource> {
        let place = self.sources.binary_search_by_key(&event, |source| source.event);
        place.ok().map(|place| self.sources[place])
    }

    fn is_mulligan(&self) -> bool {
        matches!(self.events[0].kind, EventKind::Mulliganed { .. })
    }
}
