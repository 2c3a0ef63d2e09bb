//! An event as one flat object, whose kind is under `event`.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::keyword_list;
use crate::classic::{Actor, EventKind, Seen, SeenEvent};

impl Serialize for Actor {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        entries!(map: player = self.player, place = self.place.map(|it| it.0), card = self.card);
        map.end()
    }
}

/// Writes an event's kind and its fields, each of which is a variable of that name.
macro_rules! event {
    ($map:ident: $kind:literal $(, $field:ident)*) => {
        entries!($map: event = $kind $(, $field = $field)*)
    };
}

impl Serialize for SeenEvent {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        match self.kind {
            Seen::Played { player, card, class, target } => {
                event!(map: "played", player, card, class, target)
            }
            Seen::Countered { card } => event!(map: "countered", card),
            Seen::Drew { player, card } => event!(map: "drew", player, card),
            Seen::Received { player, card } => event!(map: "received", player, card),
            Seen::Burned { player, card } => event!(map: "burned", player, card),
            Seen::Shuffled { player, card } => event!(map: "shuffled", player, card),
            Seen::Discarded { player, card, from } => event!(map: "discarded", player, card, from),
            Seen::Taken { player, card, from } => event!(map: "taken", player, card, from),
            Seen::SecretSet { player, card, class } => {
                event!(map: "secret-set", player, card, class)
            }
            Seen::SecretDestroyed { player, card } => event!(map: "secret-destroyed", player, card),
            Seen::Whole(kind) => write_whole(&mut map, kind)?,
        }
        if let Some(cause) = self.cause {
            entries!(map: cause = cause);
        }
        map.end()
    }
}

fn write_whole<M: SerializeMap>(map: &mut M, kind: EventKind) -> Result<(), M::Error> {
    use EventKind::*;
    match kind {
        TurnStarted { player, turn } => event!(map: "turn-started", player, turn),
        TurnEnded(player) => event!(map: "turn-ended", player),
        Mulliganed { player, cards } => event!(map: "mulliganed", player, cards),
        UsedPower { player, power: card, target } => {
            event!(map: "used-power", player, card, target)
        }
        Attacked { attacker, defender } => event!(map: "attacked", attacker, defender),
        Redirected(target) => event!(map: "redirected", target),
        Triggered(target) => event!(map: "triggered", target),
        Deathrattle(target) => event!(map: "deathrattle", target),
        SecretRevealed(Actor { player, card, .. }) => event!(map: "secret-revealed", player, card),
        Damaged { target, amount, source, health, armor } => {
            event!(map: "damaged", target, amount, source, health, armor)
        }
        ShieldBroken(target) => event!(map: "shield-broken", target),
        Unharmed(target) => event!(map: "unharmed", target),
        Healed { target, amount, health } => event!(map: "healed", target, amount, health),
        HealingTurned(target) => event!(map: "healing-turned", target),
        HealingSkipped(target) => event!(map: "healing-skipped", target),
        Marked(target) => event!(map: "marked", target),
        Died(target) => event!(map: "died", target),
        Summoned(target) => event!(map: "summoned", target),
        StatsChanged { target, attack, health } => {
            event!(map: "stats-changed", target, attack, health)
        }
        Gained(target, keywords) => {
            entries!(map: event = "gained", target = target, keywords = keyword_list(keywords))
        }
        Lost(target, keywords) => {
            entries!(map: event = "lost", target = target, keywords = keyword_list(keywords))
        }
        Enchanted { target, by: source } => event!(map: "enchanted", target, source),
        Silenced(target) => event!(map: "silenced", target),
        Transformed { target, into } => event!(map: "transformed", target, into),
        ReturnedToHand(target) => event!(map: "returned-to-hand", target),
        ChangedSides(target) => event!(map: "changed-sides", target),
        Removed(target) => event!(map: "removed", target),
        Fatigued { player, amount } => event!(map: "fatigued", player, amount),
        ArmorGained { player, amount } => event!(map: "armor-gained", player, amount),
        ManaChanged { player, mana, crystals } => {
            event!(map: "mana-changed", player, mana, crystals)
        }
        PowerChanged { player, power: card } => event!(map: "power-changed", player, card),
        Equipped { player, weapon: card } => event!(map: "equipped", player, card),
        WeaponChanged { player, attack, durability } => {
            event!(map: "weapon-changed", player, attack, durability)
        }
        Destroyed(Actor { player, card, .. }) => event!(map: "weapon-destroyed", player, card),
        CardChanged { player, card } => event!(map: "card-changed", player, card),
        Played { .. }
        | Countered(_)
        | Drew { .. }
        | Received { .. }
        | Burned { .. }
        | Shuffled { .. }
        | Discarded { .. }
        | Taken { .. }
        | SecretSet { .. } => {
            return Err(serde::ser::Error::custom("an event that may hide a card is never whole"));
        }
    }
    Ok(())
}
