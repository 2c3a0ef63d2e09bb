//! Keeps track of which events have listeners, so that the others cost one test each.

use std::ops::BitOr;

use super::StateIn;
use super::parts::{Set, Slot};
use crate::Player;
use crate::classic::CardId;
use crate::classic::language::{Moment, Sieve, Trigger, Whose};

/// A set of moments and concerns for one player's turns, in the low half, and another for the
/// other player's. A card's first player is its controller, and a state's is the mover.
#[derive(Clone, Copy, Debug)]
pub struct Signals(u64);

/// Something rare that a card in the game may do, and that would otherwise be looked for often.
#[derive(Clone, Copy)]
pub enum Concern {
    /// An aura reads the hands.
    Hands = 24,
    /// An aura gives health.
    AuraHealth,
    /// A card in a hand grows with deaths.
    Growth,
    /// The player whose turn it is holds a card that needs a weapon.
    BarredByWeapon,
    /// Likewise, a secret.
    BarredBySecrets,
    /// The hero power acts as another.
    StandIn,
    /// A weapon, secret or attachment has a trigger.
    OtherHolders,
    /// A minion has an attachment.
    Attachments,
}

const _: () = assert!(<Moment as strum::VariantNames>::VARIANTS.len() <= Concern::Hands as usize);

const HALF: u32 = u64::BITS / 2;
const LOW_HALF: u64 = u32::MAX as u64;

impl Signals {
    pub const NONE: Signals = Signals(0);

    #[inline]
    const fn on_every_turn(bit: u32) -> Signals {
        Signals(1 << bit | 1 << (bit + HALF))
    }

    #[inline]
    pub const fn of(concern: Concern) -> Signals {
        Signals::on_every_turn(concern as u32)
    }

    /// The trigger's moment, on the turns on which it can match.
    pub fn of_trigger(trigger: &Trigger) -> Signals {
        use Moment::*;
        let subject = trigger.subject.as_ref().map(|it| &it.0[..]);
        let turns = match (trigger.on, subject) {
            (TurnStart | TurnEnd | Play | Cast | Aim | AfterSpell | AfterMinion, _) => {
                trigger.whose
            }
            (Attack, Some([Sieve::OwnHero])) => Whose::Own,
            _ => Whose::Both,
        };
        Signals::on_every_turn(trigger.on as u32).on_turns(turns)
    }

    pub const fn on_turns(self, whose: Whose) -> Signals {
        match whose {
            Whose::Own => Signals(self.0 & LOW_HALF),
            Whose::Enemy => Signals(self.0 & !LOW_HALF),
            Whose::Both => self,
        }
    }

    /// With the players exchanged, if `exchanged` holds.
    #[inline(always)]
    pub const fn turned(self, exchanged: bool) -> Signals {
        Signals(self.0.rotate_left(HALF * exchanged as u32))
    }

    /// On the first player's turn, as are the tests below.
    #[inline(always)]
    pub const fn has(self, moment: Moment) -> bool {
        self.0 & 1 << moment as u32 != 0
    }

    #[inline(always)]
    pub const fn has_either(self, moment: Moment, other: Moment) -> bool {
        self.0 & (1 << moment as u32 | 1 << other as u32) != 0
    }

    #[inline(always)]
    pub const fn minds(self, concern: Concern) -> bool {
        self.0 & 1 << concern as u32 != 0
    }

    /// Whether any death may set something off.
    #[inline(always)]
    pub const fn minds_deaths(self) -> bool {
        self.has_either(Moment::Death, Moment::AfterDeath) | self.minds(Concern::Growth)
    }

    #[inline(always)]
    pub const fn add(&mut self, others: Signals) {
        self.0 |= others.0;
    }

    pub const fn without(self, concern: Concern) -> Signals {
        Signals(self.0 & !(1 << concern as u32))
    }

    pub const fn remove(&mut self, moment: Moment) {
        self.0 &= !(1 << moment as u32);
    }
}

impl BitOr for Signals {
    type Output = Signals;

    fn bitor(self, other: Signals) -> Signals {
        Signals(self.0 | other.0)
    }
}

impl StateIn<'_> {
    /// Follows the arrival of a card on the side of this slot.
    #[inline(always)]
    pub(super) fn listen_for(&mut self, signals: Signals, side: Slot) {
        self.listening.add(signals.turned(side.is_enemy()));
    }

    /// What a minion may answer, with its attachments.
    pub(super) fn listens(&self, minion: Slot) -> Signals {
        let printed = self.fresh(self.units[minion].card).listens;
        let extras = self.units.extra(minion);
        if !extras.has_attachments() {
            return printed;
        }
        self.attached(extras).fold(printed, |all, (card, _)| all | self.of_attachment(card))
    }

    /// An attachment belongs to its caster, who may be either player.
    pub(super) fn of_attachment(&self, card: CardId) -> Signals {
        let trigger = self.attachment(card).and_then(|it| it.trigger.as_ref());
        let heard = trigger.map_or(Signals::NONE, |trigger| {
            Signals::on_every_turn(trigger.on as u32) | Signals::of(Concern::OtherHolders)
        });
        heard | Signals::of(Concern::Attachments)
    }

    /// Listens for just what the cards in play and in the hands may answer, and lists the hands.
    pub(super) fn listen_afresh(&mut self) {
        self.listening = Signals::NONE;
        for slot in self.characters() & Set::MINIONS {
            self.listen_for(self.listens(slot), slot);
        }
        Player::BOTH.into_iter().for_each(|player| self.listen_to_seat(player));
    }

    /// Listens for what a player's weapon, secrets and hand may answer too, and lists the hand.
    pub(super) fn listen_to_seat(&mut self, player: Player) {
        let seat = &self.seats[player];
        let weapon = seat.weapon.map(|weapon| weapon.card);
        let cards = seat.secrets().map(|(card, _)| card).chain(weapon);
        let signals = cards.fold(Signals::NONE, |all, card| all | self.fresh(card).listens);
        self.listen_for(signals, self.hero_slot(player));
        self.list_hand(player);
    }
}
