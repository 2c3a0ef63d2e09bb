//! Puts characters in and out of slots, and keeps their marks in step with their numbers.

use arrayvec::ArrayVec;

use super::State;
use super::parts::{Mark, MarkList, Set, Slot};
use super::state::{Handle, Stamp, Unit};
use super::tables::{Signal, Signals, arrival};
use crate::classic::{CardId, Grant, Overflow, Place, Target, limits};
use crate::{Outcome, Player};

impl State {
    /// A player's hero and minions.
    #[inline]
    pub(super) fn side(&self, player: Player) -> Set {
        self.marks[Mark::side(player)]
    }

    #[inline]
    pub(super) fn characters(&self) -> Set {
        self.side(Player::First) | self.side(Player::Second)
    }

    #[inline]
    pub(super) fn owner(&self, slot: Slot) -> Player {
        if self.side(Player::Second).has(slot) { Player::Second } else { Player::First }
    }

    #[inline]
    pub(super) fn place_of(&self, slot: Slot) -> Place {
        self.seats[self.owner(slot)].row.place_of(slot)
    }

    #[inline]
    pub(super) fn dying(&self) -> Set {
        self.marks[Mark::OutOfHealth] | self.marks[Mark::Destroyed]
    }

    #[inline]
    pub(super) fn stealthy(&self) -> Set {
        let marks = &self.marks;
        marks[Mark::Stealth] | marks[Mark::ConcealedByFirst] | marks[Mark::ConcealedBySecond]
    }

    #[inline]
    pub(super) fn reveal(&mut self, characters: Set) {
        for mark in [Mark::Stealth, Mark::ConcealedByFirst, Mark::ConcealedBySecond] {
            self.marks[mark] -= characters;
        }
    }

    #[inline]
    pub(super) fn charging(&self) -> Set {
        self.marks[Mark::Charge] | self.marks[Mark::ShapedCharge]
    }

    #[inline]
    pub(super) fn windfurious(&self) -> Set {
        self.marks[Mark::Windfury] | self.marks[Mark::ShapedWindfury]
    }

    /// New arrivals that lack Charge.
    #[inline]
    pub(super) fn asleep(&self) -> Set {
        self.marks[Mark::NewArrival] - self.charging()
    }

    #[inline]
    pub(super) fn handle(&self, slot: Slot) -> Handle {
        Handle { slot, stamp: self.units[slot].stamp }
    }

    /// The character alone, or the empty set if it has left play.
    #[inline]
    pub(super) fn present(&self, handle: Handle) -> Set {
        handle.slot.set().when(self.units[handle.slot].stamp == handle.stamp)
    }

    #[inline]
    pub(super) fn locate(&self, target: Target) -> (Player, Place) {
        match target {
            Target::Friendly(place) => (self.mover, place),
            Target::Enemy(place) => (self.mover.opponent(), place),
        }
    }

    pub(super) fn in_order_of_play(&self, characters: Set) -> ArrayVec<Handle, { Slot::COUNT }> {
        let mut handles: ArrayVec<_, _> = characters.into_iter().map(|s| self.handle(s)).collect();
        handles.sort_unstable_by_key(|handle| handle.stamp);
        handles
    }

    #[inline]
    pub(super) fn next_stamp(&mut self) -> Stamp {
        let stamp = self.clock;
        self.clock.0 += 1;
        stamp
    }

    /// Gives a new minion a slot and a place, and nothing else. The side must have room.
    #[inline]
    pub(super) fn make_room(&mut self, player: Player, place: Place) -> Slot {
        let slot = (Set::MINIONS - self.characters()).first().expect("a side has room");
        self.seats[player].row.insert(place, slot);
        slot
    }

    /// Puts a fresh new arrival in a slot that has no marks. Auras are not updated.
    #[inline]
    pub(super) fn fill(&mut self, slot: Slot, player: Player, card: CardId) {
        let arrival = arrival(card);
        self.units[slot] = Unit::fresh(card, self.next_stamp());
        let marks = arrival.marks.with(Mark::NewArrival, true).with(Mark::side(player), true);
        self.marks.add(slot.set(), marks);
        self.listening.add(arrival.listens);
    }

    /// As `fill`, with a copy of another minion, which may be in any other slot.
    pub(super) fn fill_with_copy(&mut self, slot: Slot, player: Player, original: Slot) {
        let copied = MarkList::SILENCEABLE
            .with(Mark::Borrowed, false)
            .with(Mark::Silenced, true)
            .with(Mark::OutOfHealth, true)
            .with(Mark::HasAttack, true)
            .with(Mark::Shaped, true);
        let marks = self.marks.of(original).within(copied);
        self.units[slot] = Unit { stamp: self.next_stamp(), ..self.units[original] };
        self.marks
            .add(slot.set(), marks.with(Mark::NewArrival, true).with(Mark::side(player), true));
    }

    /// Takes a minion out of play and tells where it was. Auras are not updated.
    #[inline]
    pub(super) fn vacate(&mut self, slot: Slot) -> (Player, Place) {
        let (player, place) = (self.owner(slot), self.place_of(slot));
        self.seats[player].row.remove(place);
        self.marks.remove(slot.set(), MarkList::ALL);
        self.units[slot].stamp = Stamp::VACANT;
        (player, place)
    }

    /// Notes that a minion now has this grant.
    pub(super) fn listen_for(&mut self, slot: Slot, grant: Grant) {
        self.marks[Mark::Reacts] |= slot.set();
        if let Some(on) = grant.on() {
            self.listening.add(Signals::of(Signal::heard_by(on)));
        }
    }

    #[inline]
    pub(super) fn set_health(&mut self, slot: Slot, health: i32) {
        self.units[slot].health = self.bounded(health);
        self.marks.put(Mark::OutOfHealth, slot, health <= 0);
    }

    /// Sets the current Attack, which the next aura update may change.
    #[inline]
    pub(super) fn show_attack(&mut self, slot: Slot, attack: i32) {
        self.units[slot].attack = self.bounded(attack);
        self.marks.put(Mark::HasAttack, slot, attack > 0);
    }

    /// Applies a lasting enchantment of Attack. Auras must be updated afterwards.
    #[inline]
    pub(super) fn enchant_attack(&mut self, slot: Slot, enchantment: impl Fn(i32) -> i32) {
        let Unit { own_attack, lasting_attack, .. } = self.units[slot];
        self.units[slot].lasting_attack = self.bounded(enchantment(lasting_attack.into()));
        self.set_own_attack(slot, enchantment(own_attack.into()));
    }

    /// Auras must be updated afterwards.
    #[inline]
    pub(super) fn set_own_attack(&mut self, slot: Slot, attack: i32) {
        self.units[slot].own_attack = self.bounded(attack);
        self.show_attack(slot, attack);
        if slot.is_hero() {
            self.update_hero(self.owner(slot));
        }
    }

    /// Sets the maximum health before auras, and the damage.
    pub(super) fn set_max_health(&mut self, slot: Slot, own_max_health: i32, damage: i32) {
        self.units[slot].own_max_health = self.bounded(own_max_health);
        let max_health = self.bounded(self.units[slot].max_health());
        self.set_health(slot, i32::from(max_health) - damage);
    }

    /// Sets health as it must be now that the maximum is no longer what it was `before`.
    pub(super) fn follow_max_health(&mut self, slot: Slot, before: &Unit) {
        let max_health = i32::from(self.bounded(self.units[slot].max_health()));
        let rise = (max_health - before.max_health()).max(0);
        self.set_health(slot, (i32::from(before.health) + rise).min(max_health));
    }

    /// The value, if the rules allow it. Otherwise the game overflows.
    #[inline]
    pub(super) fn bounded(&mut self, value: i32) -> i16 {
        if (-limits::STAT..=limits::STAT).contains(&value) {
            value as i16
        } else {
            self.overflow_with(Overflow::Stat);
            value.clamp(-limits::STAT, limits::STAT) as i16
        }
    }

    #[cold]
    pub(super) fn overflow_with(&mut self, bound: Overflow) {
        self.overflow.get_or_insert(bound);
        self.outcome = Some(Outcome::Overflow);
    }

    /// Numbers the stamps afresh, in the same order. No handle may be held across this.
    #[cold]
    pub(super) fn renumber(&mut self) {
        const MOST: usize = 2 * (limits::BOARD + 1 + limits::SECRETS);
        let mut stamps = ArrayVec::<&mut Stamp, MOST>::new();
        stamps.extend(
            self.units
                .iter_mut()
                .map(|unit| &mut unit.stamp)
                .filter(|stamp| (Stamp::FIRST_CARD..Stamp::VACANT).contains(stamp)),
        );
        for seat in &mut self.seats {
            stamps.extend(seat.weapon.iter_mut().map(|weapon| &mut weapon.stamp));
            stamps.extend(seat.secrets.iter_mut().flatten().map(|(_, stamp)| stamp));
        }
        stamps.sort_unstable();
        self.clock = Stamp::FIRST_CARD;
        for stamp in stamps {
            *stamp = self.clock;
            self.clock.0 += 1;
        }
    }
}
