//! Death checks (section 3 of the rules).

use smallvec::SmallVec;

use super::trace::Told;
use super::triggers::Listeners;
use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::select::{Context, Occasion, Origin};
use crate::classic::fast::signals::Signal;
use crate::classic::fast::state::Stamp;
use crate::classic::language::Effect;
use crate::classic::{Actor, CardId, EventKind, Grants, Place};

/// Only a runaway chain of deathrattles that steal can make more than the board holds.
pub(super) type Corpses = SmallVec<[Corpse; Slot::COUNT]>;

/// What a removed minion remembers.
pub(super) struct Corpse {
    stamp: Stamp,
    card: CardId,
    player: Player,
    place: Place,
    silenced: bool,
    grants: Grants,
    told: Told,
}

impl<T: Trace> Action<'_, T> {
    #[inline(always)]
    pub(super) fn check_deaths(&mut self) {
        if self.state.dying().any() | self.so_far.check_due {
            self.remove_the_dead();
        }
    }

    #[inline(never)]
    fn remove_the_dead(&mut self) {
        loop {
            let dying = self.state.dying();
            let (heroes, minions) = (dying & Set::HEROES, dying & Set::MINIONS);
            self.tell_each(heroes - self.state.marks[Mark::Destroyed], EventKind::Died);
            self.state.marks[Mark::Destroyed] |= heroes;
            if std::mem::take(&mut self.so_far.check_due) {
                self.discard_worn_weapons();
            }

            let listening = self.state.listening;
            if minions.meets(self.state.marks[Mark::Reacts])
                || !self.removed.is_empty()
                || listening.has(Signal::Death)
                || listening.has(Signal::AfterDeath)
                || self.state.could_linger_past_bound(minions)
            {
                self.bury_in_order(minions);
            } else {
                // Nothing can tell in which order these leave.
                self.tell_each(minions, EventKind::Died);
                let mut rest = minions;
                while let Some(slot) = rest.last() {
                    self.state.vacate(slot);
                    rest -= slot.set();
                }
                self.state.update_auras();
            }

            let lost = self.state.marks[Mark::Destroyed] & Set::HEROES;
            if (self.state.dying() - lost).is_empty() && !self.so_far.check_due {
                return;
            }
        }
    }

    #[inline(never)]
    fn discard_worn_weapons(&mut self) {
        for player in Player::BOTH {
            if self.state.seats[player].weapon.is_some_and(|weapon| weapon.durability <= 0) {
                self.destroy_weapon(player);
            }
        }
    }

    /// Takes out a minion that a full zone refuses. Auras are not updated.
    pub(super) fn remove_at_once(&mut self, slot: Slot) {
        let corpse = self.remove(slot);
        self.removed.push(corpse);
        self.so_far.check_due = true;
    }

    #[inline]
    fn remove(&mut self, slot: Slot) -> Corpse {
        let corpse = Corpse {
            told: self.tell(|state| EventKind::Died(state.actor(slot))),
            stamp: self.state.units[slot].stamp,
            card: self.state.units[slot].card,
            player: self.state.owner(slot),
            place: slot.place(),
            silenced: self.state.marks[Mark::Silenced].has(slot),
            grants: self.state.grants(slot),
        };
        self.state.vacate(slot);
        corpse
    }

    #[inline(never)]
    fn bury_in_order(&mut self, minions: Set) {
        if minions.meets(self.state.aura_sources()) {
            self.state.let_auras_linger(minions);
        }
        let mut corpses = Corpses::new();
        for minion in self.state.in_order_of_play(minions) {
            let Some(slot) = self.state.find(minion) else { continue };
            corpses.push(self.remove(slot));
        }
        if !self.removed.is_empty() {
            corpses.append(&mut self.removed);
            corpses.sort_unstable_by_key(|corpse| corpse.stamp);
        }
        self.state.update_auras();
        for corpse in &corpses {
            self.because(corpse.told, |action| action.mourn(corpse));
        }
        self.state.end_lingering_auras();
    }

    fn mourn(&mut self, corpse: &Corpse) {
        let death = Occasion { grave: corpse.place, ..Occasion::new(corpse.player, corpse.card) };
        let mut listeners = Listeners::new();
        if self.state.listening.has(Signal::Death) {
            self.list(Signal::Death, &death, &mut listeners);
        }
        let first_summon = self.state.clock;
        if !corpse.silenced {
            self.rattle(corpse, &death, corpse.card, corpse.card.card().deathrattle);
        }
        if corpse.grants != Grants::NONE {
            for (grant, _) in corpse.grants.iter().filter(|(grant, _)| grant.on().is_none()) {
                // It summons to the right of what the earlier ones have summoned.
                let (state, side) = (&*self.state, self.state.side(corpse.player));
                let summoned = side.keep(|slot| state.units[slot].stamp >= first_summon).len();
                let event = Occasion { grave: Place(corpse.place.0 + summoned as u8), ..death };
                self.rattle(corpse, &event, grant.card(), grant.effects());
            }
        }
        self.run_list(&listeners, Signal::Death, &death);
        self.signal(Signal::AfterDeath, &death);
    }

    fn rattle(&mut self, corpse: &Corpse, event: &Occasion, text_of: CardId, effects: &[Effect]) {
        if effects.is_empty() {
            return;
        }
        let Corpse { card, player, place, .. } = *corpse;
        let context = Context { event, ..Context::new(player, text_of, Origin::Other) };
        let actor = Actor { card, player, place: Some(place), id: None };
        self.fire(effects, &context, |_| EventKind::Deathrattle(actor));
    }
}
