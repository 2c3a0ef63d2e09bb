//! What a player remembers of the cards that it has seen.

use super::{CardId, EventKind, HiddenZone, Seen, SeenEvent};
use crate::Player;

/// The cards that one player has seen in a game. It is made from that player's events alone, so it
/// can hold nothing hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    played: [Vec<CardId>; 2],
    revealed: [Vec<CardId>; 2],
    in_hand: [Vec<CardId>; 2],
}

impl History {
    /// Takes in the events of one or more whole moves.
    pub fn record(&mut self, events: &[SeenEvent]) {
        for (index, event) in events.iter().enumerate() {
            match event.kind {
                Seen::Played { player, card: Some(card), .. } => {
                    self.played[player].push(card);
                    self.leave_hand(player, Some(card));
                }
                Seen::Played { player, card: None, .. } => {
                    self.in_hand[player].retain(|&card| !may_be_secret(card));
                }
                Seen::Drew { player, card } | Seen::Received { player, card } => {
                    self.in_hand[player].extend(card);
                }
                Seen::Whole(EventKind::ReturnedToHand(minion)) => {
                    self.in_hand[minion.player].push(minion.card);
                }
                Seen::Taken { player, card, from: HiddenZone::Hand } => {
                    self.leave_hand(player, card.or_else(|| arrival(events.get(index + 1)?)));
                }
                Seen::Discarded { player, card, from } => {
                    self.revealed[player].extend(card);
                    if from == HiddenZone::Hand {
                        self.leave_hand(player, card);
                    }
                }
                Seen::Burned { player, card } => self.revealed[player].extend(card),
                Seen::SecretDestroyed { player, card } => self.revealed[player].push(card),
                Seen::Whole(EventKind::SecretRevealed(secret)) => {
                    self.revealed[secret.player].push(secret.card);
                }
                _ => {}
            }
        }
    }

    /// The cards that a player was seen to play, oldest first. The opponent's secrets are not among
    /// them.
    pub fn played(&self, player: Player) -> &[CardId] {
        &self.played[player]
    }

    /// A player's cards that were seen to go in other ways, oldest first: secrets that went off or
    /// were destroyed, discards, and cards lost to a full hand.
    pub fn revealed(&self, player: Player) -> &[CardId] {
        &self.revealed[player]
    }

    /// The cards that were seen to enter a player's hand, and cannot have left it: the Coin, a minion
    /// that was returned. Only a pack's card that changes them unseen can make this wrong.
    pub fn known_hand(&self, player: Player) -> &[CardId] {
        &self.in_hand[player]
    }

    /// A card that leaves unseen may be any of those known.
    fn leave_hand(&mut self, player: Player, card: Option<CardId>) {
        let known = &mut self.in_hand[player];
        match card {
            Some(card) => {
                if let Some(place) = known.iter().position(|&held| held == card) {
                    known.remove(place);
                }
            }
            None => known.clear(),
        }
    }
}

/// Without the format, only a built-in card is known to be none.
fn may_be_secret(card: CardId) -> bool {
    !card.is_built_in() || card.card().is_secret()
}

/// The card that an event puts into play.
fn arrival(event: &SeenEvent) -> Option<CardId> {
    match event.kind {
        Seen::Whole(EventKind::Summoned(minion)) => Some(minion.card),
        Seen::Whole(EventKind::Equipped { weapon, .. }) => Some(weapon),
        _ => None,
    }
}
