//! Puts characters in and out of slots, and finds them there.

use std::hint::cold_path;

use arrayvec::ArrayVec;

use super::StateIn;
use super::parts::{Mark, MarkList, Set, Slot};
use super::state::{Arrival, Handle, Stamp};
use crate::Player;
use crate::classic::language::Passive;
use crate::classic::{CardId, Definition, Place, limits};

impl<'f> StateIn<'f> {
    #[inline]
    pub(super) fn card(&self, card: CardId) -> &'f Definition {
        self.format.card(card)
    }

    /// A card as it enters play, but for its stamp.
    #[inline]
    pub(super) fn fresh(&self, card: CardId) -> &'f Arrival {
        &self.card(card).derived.arrival
    }

    /// The card whose passives a character holds: an unsilenced minion's own, or a hero's weapon.
    #[inline]
    pub(super) fn text_at(&self, slot: Slot) -> Option<&'f Definition> {
        let card = if slot.is_hero() {
            self.seats[self.owner(slot)].weapon.map(|weapon| weapon.card)
        } else {
            (!self.marks[Mark::Silenced].has(slot)).then_some(self.units[slot].card)
        };
        card.map(|card| self.card(card))
    }

    #[inline]
    pub(super) fn passives(&self, slot: Slot) -> &'f [Passive] {
        self.text_at(slot).map_or(&[], |card| &card.text.passives)
    }

    #[inline]
    pub(super) fn characters(&self) -> Set {
        self.marks[Mark::InPlay]
    }

    /// A player's hero and minions.
    #[inline]
    pub(super) fn side(&self, player: Player) -> Set {
        self.characters() & Set::side(player != self.mover)
    }

    #[inline]
    pub(super) fn slot(&self, player: Player, place: Place) -> Slot {
        Slot::new(player != self.mover, place)
    }

    #[inline]
    pub(super) fn hero_slot(&self, player: Player) -> Slot {
        self.slot(player, Place::HERO)
    }

    /// A player's minions, from left to right.
    #[inline]
    pub(super) fn row(&self, player: Player) -> impl ExactSizeIterator<Item = Slot> + use<> {
        let is_enemy = player != self.mover;
        (1..self.right_end(player).0).map(move |place| Slot::new(is_enemy, Place(place)))
    }

    /// The place past a player's last minion.
    #[inline]
    pub(super) fn right_end(&self, player: Player) -> Place {
        Place(self.characters().len_on(player != self.mover) as u8)
    }

    #[inline]
    pub(super) fn has_room(&self, player: Player) -> bool {
        !self.characters().has(self.slot(player, Place(limits::BOARD as u8)))
    }

    #[inline]
    pub(super) fn owner(&self, slot: Slot) -> Player {
        if slot.is_enemy() { self.mover.opponent() } else { self.mover }
    }

    /// Makes the other player the mover, who alone has the use of a weapon.
    #[inline(always)]
    pub(super) fn pass_move(&mut self) {
        self.mover = self.mover.opponent();
        self.marks.swap_sides();
        self.units.swap_sides();
        self.listening = self.listening.turned(true);
        if self.seats[0].weapon.is_some() | self.seats[1].weapon.is_some() {
            self.pass_weapons();
        }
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
        if self.stealthy().meets(characters) {
            cold_path();
            for mark in [Mark::Stealth, Mark::ConcealedByFirst, Mark::ConcealedBySecond] {
                self.marks[mark] -= characters;
            }
        }
    }

    pub(super) fn attacks_made(&self, slot: Slot) -> u8 {
        let [first, one_more, two_more] =
            Mark::ATTACKS.map(|it| u8::from(self.marks[it].has(slot)));
        first + one_more + 2 * two_more
    }

    #[cold]
    pub(super) fn set_attacks_made(&mut self, slot: Slot, attacks: u8) {
        let more = attacks.saturating_sub(1);
        for (mark, holds) in
            Mark::ATTACKS.into_iter().zip([attacks > 0, more & 1 != 0, more & 2 != 0])
        {
            self.marks.put(mark, slot, holds);
        }
    }

    /// New arrivals that lack Charge.
    #[inline]
    pub(super) fn asleep(&self) -> Set {
        self.marks[Mark::NewArrival] - self.marks[Mark::Charge]
    }

    #[inline]
    pub(super) fn handle(&self, slot: Slot) -> Handle {
        Handle::new(slot, self.units[slot].stamp)
    }

    /// The character alone, or the empty set if it has left play.
    #[inline(always)]
    pub(super) fn present(&self, handle: Handle) -> Set {
        match self.find(handle) {
            Some(slot) => slot.set(),
            None => Set::EMPTY,
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, handle: Handle) -> Option<Slot> {
        if handle.stamp() == Stamp::VACANT {
            None
        } else if self.units[handle.hint()].stamp == handle.stamp() {
            Some(handle.hint())
        } else {
            self.search(handle.stamp())
        }
    }

    #[cold]
    fn search(&self, stamp: Stamp) -> Option<Slot> {
        self.characters().into_iter().find(|&slot| self.units[slot].stamp == stamp)
    }

    /// The characters in order of play, for as long as the board stays as it is.
    #[inline]
    pub(super) fn by_age(&self, characters: Set) -> impl Iterator<Item = Slot> + use<> {
        let mut order = match characters.first() {
            Some(first) if first.set() != characters => self.ages(characters),
            only => only.map_or(0, |slot| slot.index() as u64),
        };
        characters.into_iter().map(move |_| {
            let oldest = Slot::from_index(order as usize);
            order >>= 4;
            oldest
        })
    }

    /// The characters' slots in four bits each, the oldest lowest.
    #[inline(never)]
    fn ages(&self, characters: Set) -> u64 {
        let in_place = |slot: Slot| {
            let stamp = self.units[slot].stamp;
            let older = characters.into_iter().filter(|&it| self.units[it].stamp < stamp).count();
            (slot.index() as u64) << (4 * older)
        };
        characters.into_iter().map(in_place).sum()
    }

    #[inline]
    pub(super) fn oldest(&self, characters: Set) -> Option<Slot> {
        characters.into_iter().min_by_key(|&slot| self.units[slot].stamp)
    }

    /// As `by_age`, for a caller that moves minions.
    #[inline]
    pub(super) fn in_order_of_play(&self, characters: Set) -> ArrayVec<Handle, { Slot::COUNT }> {
        self.by_age(characters).map(|slot| self.handle(slot)).collect()
    }

    #[inline]
    pub(super) fn next_stamp(&mut self) -> Stamp {
        let stamp = self.clock;
        self.clock.0 += 1;
        stamp
    }

    /// Puts a minion in a slot, as the newest in order of play. Its side must have room. Auras are
    /// not updated.
    #[inline]
    pub(super) fn put_in_play(&mut self, slot: Slot, arrival: &Arrival) {
        self.insert(slot, arrival);
        self.units[slot].stamp = self.next_stamp();
    }

    /// As `put_in_play`, for a minion that keeps its stamp.
    #[inline]
    pub(super) fn insert(&mut self, slot: Slot, arrival: &Arrival) {
        self.marks.open(slot, arrival.marks);
        self.units.open(slot);
        self.units[slot] = arrival.unit;
        *self.units.extra_mut(slot) = arrival.extras;
        self.listen_for(arrival.listens, slot);
    }

    /// Takes a minion out of play. Auras are not updated.
    #[inline(always)]
    pub(super) fn vacate_in_line(&mut self, slot: Slot) {
        self.units[slot].stamp = Stamp::VACANT;
        self.units.close(slot);
        self.marks.close(slot);
    }

    /// The same, compiled once.
    #[inline(never)]
    pub(super) fn vacate(&mut self, slot: Slot) {
        self.vacate_in_line(slot);
    }

    /// A minion as it is copied, or as it joins the other side: a new arrival with unused attacks.
    pub(super) fn as_newcomer(&self, slot: Slot) -> Arrival {
        let marks = self.marks.of(slot).without(const { MarkList::from_marks(&Mark::ATTACKS) });
        let marks = marks.with(Mark::NewArrival, true);
        let (unit, extras) = (self.units[slot], *self.units.extra(slot));
        let listens = self.listens(slot);
        Arrival { unit, extras, marks, listens }
    }

    /// A copy takes no destroy mark, and no delayed attachment.
    pub(super) fn copy_of(&self, slot: Slot) -> Arrival {
        let mut arrival = self.as_newcomer(slot);
        self.keep_attachments(&mut arrival.extras, |attachment| !attachment.delayed);
        Arrival { marks: arrival.marks.with(Mark::Destroyed, false), ..arrival }
    }

    /// Numbers the stamps afresh, in the same order. No handle may be held across this.
    #[cold]
    pub(super) fn renumber(&mut self) {
        const MOST: usize = 2 * (limits::BOARD + 1 + limits::SECRETS);
        let mut stamps = ArrayVec::<&mut Stamp, MOST>::new();
        stamps.extend(
            self.units
                .all_mut()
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
