//! Keeps what move counting reads of the hands and the hero power in step with the game.

use super::StateIn;
use super::hurdle::Hurdle;
use super::parts::{Listing, Set};
use super::signals::{Concern, Signals};
use super::tables::Offer;
use crate::Player;
use crate::classic::HandCard;
use crate::classic::language::Whose;

/// What counting needs to know of the mover's hero power.
#[derive(Clone, Copy, Debug)]
pub(super) struct ListedPower {
    pub targets: Set,
    /// 1 if it takes no target.
    pub unaimed: u8,
    pub cost: u8,
    /// It is counted in full once its side has this many characters.
    pub irregular_from: u8,
}

impl ListedPower {
    pub const USED: ListedPower =
        ListedPower { targets: Set::EMPTY, unaimed: 0, cost: u8::MAX, irregular_from: u8::MAX };
}

impl StateIn<'_> {
    /// Follows a change to the mover, to its power or to whether that has been used.
    #[inline(always)]
    pub(super) fn list_power(&mut self) {
        let &Offer { targets, needs_target, cost, irregular_from, .. } =
            self.offer(self.seats[self.mover].power);
        self.power = if self.this_turn.power_used {
            ListedPower::USED
        } else {
            ListedPower { targets, unaimed: u8::from(!needs_target), cost, irregular_from }
        };
    }

    /// Does nothing if the hand is full. Auras are not updated.
    #[inline(always)]
    pub(super) fn hold(&mut self, player: Player, held: HandCard) {
        let listing = self.listing(player, held);
        self.seats[player].hand.push(held, listing);
    }

    /// Comes before a card enters this player's hand.
    #[inline(always)]
    pub(super) fn listing(&mut self, player: Player, held: HandCard) -> Listing {
        let offer = self.offer(held.card);
        if offer.acts_in_hand {
            self.special_listing(player, held)
        } else {
            offer.listing_with(held.cost_change)
        }
    }

    #[inline(never)]
    fn special_listing(&mut self, player: Player, held: HandCard) -> Listing {
        let (offer, seat) = (self.offer(held.card), &self.seats[player]);
        let listing = offer.listing_with(held.cost_change);
        if self.card(held.card).derived.grows {
            self.listening.add(Signals::of(Concern::Growth));
        }
        let (is_barred, concern) = match offer.hurdle {
            Hurdle::Secret => {
                (seat.has_secret(held.card) | seat.has_all_secrets(), Concern::BarredBySecrets)
            }
            Hurdle::Weapon => (seat.weapon.is_none(), Concern::BarredByWeapon),
            _ => return listing,
        };
        self.listen_for(Signals::of(concern).on_turns(Whose::Own), self.hero_slot(player));
        if is_barred { listing.barred() } else { listing }
    }

    /// Follows a change to a player's secrets, or to whether it has a weapon. A card that these bar
    /// waits in the hand for many moves, and is listed without moves meanwhile.
    #[inline]
    pub(super) fn update_bars(&mut self, player: Player, concern: Concern) {
        let is_enemy = player != self.mover;
        if self.listening.turned(is_enemy).minds(concern) {
            self.listening = self.listening.turned(is_enemy).without(concern).turned(is_enemy);
            self.list_hand(player);
        }
    }

    #[inline(never)]
    pub(super) fn list_hand(&mut self, player: Player) {
        let hand = &self.seats[player].hand;
        for field in hand.slots().keep(|field| self.offer(hand.card(field)).acts_in_hand) {
            let held = self.seats[player].hand.get(field);
            let listing = self.special_listing(player, held);
            self.seats[player].hand.relist(field, listing);
        }
    }

    /// Takes a secret out of play.
    pub(super) fn remove_secret(&mut self, player: Player, index: usize) {
        let secrets = &mut self.seats[player].secrets;
        secrets[index] = None;
        secrets[index..].rotate_left(1);
        self.update_bars(player, Concern::BarredBySecrets);
    }
}
