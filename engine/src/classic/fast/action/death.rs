//! Death checks (section 3 of the rules).

use smallvec::SmallVec;

use super::trace::Told;
use super::triggers::Listeners;
use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::context::{Context, Occasion, Origin, RIGHTMOST};
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::state::{Equipped, Handle, Stamp};
use crate::classic::language::{Doubled, Moment, Passive};
use crate::classic::{Actor, CardId, EventKind, Grants, Place};

/// Only a runaway chain of deathrattles can make more than the board holds.
pub(super) type Corpses = SmallVec<[Corpse; Slot::COUNT]>;

/// What a removed minion or weapon remembers.
pub(super) struct Corpse {
    stamp: Stamp,
    card: CardId,
    player: Player,
    /// A weapon has none.
    place: Option<Place>,
    /// Whether it may have a deathrattle.
    reacts: bool,
    silenced: bool,
    grants: Grants,
    told: Told,
}

impl<T: Trace> Action<'_, '_, T> {
    #[inline(always)]
    pub(super) fn check_deaths(&mut self) {
        if self.state.dying().any() | self.so_far.check_due {
            self.remove_the_dead();
        }
    }

    #[inline(never)]
    fn remove_the_dead(&mut self) {
        loop {
            self.check_once();
            let lost = self.state.marks[Mark::Destroyed] & Set::HEROES;
            if (self.state.dying() - lost).is_empty() && !self.so_far.check_due {
                return;
            }
        }
    }

    #[inline(never)]
    pub(super) fn force_death_check(&mut self) {
        self.check_once();
    }

    #[inline(always)]
    fn check_once(&mut self) {
        let dying = self.state.dying();
        let (heroes, minions) = (dying & Set::HEROES, dying & Set::MINIONS);
        self.tell_each(heroes - self.state.marks[Mark::Destroyed], EventKind::Died);
        self.state.marks[Mark::Destroyed] |= heroes;

        if minions.meets(self.state.marks[Mark::Shapes]) {
            // Read first, since a weapon that goes may have a say in it.
            let lingering = self.state.auras_of(minions);
            self.discard_worn_weapons();
            return self.bury_in_order(minions, &lingering);
        }
        self.discard_worn_weapons();
        if minions.meets(self.state.marks[Mark::Reacts])
            | !self.removed.is_empty()
            | self.state.listening.has_either(Moment::Death, Moment::AfterDeath)
            | self.state.format.tables().follows_deaths
        {
            return self.bury_in_order(minions, &[]);
        }
        // Nothing can tell in which order these leave.
        self.tell_each(minions, EventKind::Died);
        let mut rest = minions;
        while let Some(slot) = rest.last() {
            self.state.vacate(slot);
            rest -= slot.set();
        }
        self.update_auras();
    }

    #[inline(always)]
    fn discard_worn_weapons(&mut self) {
        if self.so_far.check_due {
            for player in Player::BOTH {
                if self.state.seats[player].weapon.is_some_and(|weapon| weapon.durability <= 0) {
                    self.drop_weapon(player);
                }
            }
            self.so_far.check_due = false;
        }
    }

    #[inline(never)]
    fn bury_in_order(&mut self, minions: Set, lingering: &[(Handle, i32, i32)]) {
        let mut corpses = Corpses::new();
        for minion in self.state.in_order_of_play(minions) {
            let Some(slot) = self.state.find(minion) else { continue };
            corpses.push(self.remove(slot));
        }
        if !self.removed.is_empty() {
            corpses.append(&mut self.removed);
            corpses.sort_unstable_by_key(|corpse| corpse.stamp);
        }
        let lingered_before = self.passing.lingering.len();
        if lingering.is_empty() {
            self.update_auras();
        } else {
            self.passing.lingering.extend_from_slice(lingering);
            self.state.recompute_auras(&self.passing);
        }
        for corpse in &corpses {
            self.because(corpse.told, |action| action.resolve_death(corpse));
        }
        if self.passing.lingering.len() > lingered_before {
            self.passing.lingering.truncate(lingered_before);
            self.update_auras();
        }
    }

    /// Takes out a minion that a full zone refuses. Auras are not updated.
    pub(super) fn remove_at_once(&mut self, slot: Slot) {
        let corpse = self.remove(slot);
        self.removed.push(corpse);
        self.so_far.check_due = true;
    }

    /// Keeps the deathrattle of a weapon that has left play for the next check.
    pub(super) fn bury_weapon(&mut self, player: Player, weapon: Equipped, told: Told) {
        let Equipped { card, stamp, .. } = weapon;
        if !self.state.card(card).text.deathrattle.is_empty() {
            let grants = Grants::NONE;
            self.removed.push(Corpse {
                stamp,
                card,
                player,
                place: None,
                reacts: true,
                silenced: false,
                grants,
                told,
            });
            self.so_far.check_due = true;
        }
    }

    #[inline]
    fn remove(&mut self, slot: Slot) -> Corpse {
        let told = self.tell(|state| EventKind::Died(state.actor(slot)));
        let corpse = self.remains(slot, told);
        let state = &mut *self.state;
        state.vacate(slot);
        if state.format.tables().follows_deaths {
            state.died |= state.watch_bit(corpse.card);
            let free = state.dead[corpse.player].iter_mut().find(|entry| entry.is_none());
            free.into_iter()
                .for_each(|it| *it = state.format.records_dead().then_some(corpse.card));
        }
        corpse
    }

    #[inline]
    fn remains(&self, slot: Slot, told: Told) -> Corpse {
        Corpse {
            told,
            stamp: self.state.units[slot].stamp,
            card: self.state.units[slot].card,
            player: self.state.owner(slot),
            place: Some(slot.place()),
            reacts: self.state.marks[Mark::Reacts].has(slot),
            silenced: self.state.marks[Mark::Silenced].has(slot),
            grants: self.state.grants(slot),
        }
    }

    fn resolve_death(&mut self, corpse: &Corpse) {
        let Some(grave) = corpse.place else {
            return self.run_deathrattles(corpse, Handle::NOBODY, RIGHTMOST);
        };
        let death = Occasion { grave, ..Occasion::new(corpse.player, corpse.card) };
        let (mut listeners, newcomers) = (Listeners::new(), self.state.clock);
        if self.state.listening.has(Moment::Death) {
            self.list(Moment::Death, &death, &mut listeners);
        }
        if self.state.format.tables().follows_deaths {
            self.grow_in_hands(corpse.player);
        }
        if corpse.reacts {
            self.run_deathrattles(corpse, Handle::NOBODY, grave);
        }
        self.run_list(&listeners, &death);
        if self.state.listening.has(Moment::AfterDeath) {
            listeners.clear();
            self.list(Moment::AfterDeath, &death, &mut listeners);
            listeners.retain(|listener| listener.stamp < newcomers);
            self.run_list(&listeners, &death);
        }
    }

    #[inline(never)]
    pub(super) fn feign_death(&mut self, minion: Slot) {
        let remains = self.remains(minion, Told::default());
        self.run_deathrattles(&remains, self.state.handle(minion), RIGHTMOST);
    }

    fn run_deathrattles(&mut self, corpse: &Corpse, this: Handle, mut grave: Place) {
        let Corpse { card, player, place, silenced, grants, .. } = *corpse;
        let format = self.state.format;
        let printed = (!silenced).then(|| (card, &format.card(card).text.deathrattle));
        if printed.is_none_or(|(_, effects)| effects.is_empty()) && grants.cards().next().is_none()
        {
            return;
        }
        let attached = grants.attached().filter_map(|(giver, _)| {
            Some((giver, &format.card(giver).text.attachment.as_ref()?.deathrattle))
        });
        let mut runs = None;
        let outer_summons = self.so_far.grave_summons;
        for (text_of, effects) in printed.into_iter().chain(attached).filter(|it| !it.1.is_empty())
        {
            for _ in 0..*runs.get_or_insert_with(|| self.deathrattle_runs(corpse)) {
                let event =
                    &Occasion { grave, is_deathrattle: true, ..Occasion::new(player, card) };
                let context =
                    Context { this, event, ..Context::new(player, text_of, Origin::Other) };
                self.so_far.grave_summons = 0;
                self.fire(effects, &context, |state| {
                    let dead = Actor { card, player, place, id: None };
                    EventKind::Deathrattle(state.find(this).map_or(dead, |slot| state.actor(slot)))
                });
                grave = Place(grave.0.saturating_add(self.so_far.grave_summons));
            }
        }
        self.so_far.grave_summons = outer_summons;
    }

    fn deathrattle_runs(&mut self, corpse: &Corpse) -> u8 {
        let benders = self.state.marks[Mark::BendsRules] & self.state.side(corpse.player);
        let doubles =
            |it: &Passive| matches!(it, Passive::Doubles(Doubled::Deathrattles)).then_some(());
        1 + u8::from(self.passive_at_work(benders.when(corpse.place.is_some()), doubles).is_some())
    }
}
