//! Death checks (section 3 of the rules).

use smallvec::SmallVec;

use super::listeners::Listeners;
use super::trace::Told;
use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::StateIn;
use crate::classic::fast::context::{Context, Occasion, Origin, RIGHTMOST};
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::signals::Concern;
use crate::classic::fast::state::{Equipped, Handle, Stamp};
use crate::classic::language::{Doubled, Effect, Moment, Passive};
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

    /// As `check_deaths`, for the place where most minions die.
    #[inline(always)]
    pub(super) fn check_deaths_in_line(&mut self) {
        let (dying, marks) = (self.state.dying(), &self.state.marks);
        if dying.is_empty() & !self.so_far.check_due {
            return;
        }
        let auras = marks[Mark::Shapes] | marks[Mark::Shaped];
        if ((dying & (Set::HEROES | marks[Mark::Reacts])) | auras).any()
            | self.so_far.check_due
            | self.state.listening.minds_deaths()
        {
            return self.remove_the_dead();
        }
        self.clear_away(dying);
    }

    /// Removes minions whose deaths set nothing off. Auras are not updated.
    #[inline(always)]
    fn clear_away(&mut self, mut minions: Set) {
        self.tell_each(minions, EventKind::Died);
        self.state.record_deaths(minions);
        while let Some(slot) = minions.last() {
            self.state.vacate_in_line(slot);
            minions -= slot.set();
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
            return self.bury_with_auras(minions);
        }
        self.discard_worn_weapons();
        if !self.removed.is_empty() | self.state.listening.minds_deaths()
            || self.state.may_have_deathrattle(minions).any()
        {
            return self.bury_in_order(minions, &[]);
        }
        self.clear_away(minions);
        self.update_auras();
    }

    #[inline(never)]
    fn bury_with_auras(&mut self, minions: Set) {
        // Read first, since a weapon that goes may have a say in it.
        let lingering = self.state.auras_of(minions);
        self.discard_worn_weapons();
        self.bury_in_order(minions, &lingering);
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
        let mut gone = Set::EMPTY;
        for before in self.state.by_age(minions) {
            let moved_by = ((gone & Set::side(before.is_enemy())) - before.onwards()).len();
            corpses.push(self.remove(Slot::from_index(before.index() - moved_by as usize)));
            gone |= before.set();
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
            if corpse.reacts | self.state.listening.minds_deaths() {
                self.because(corpse.told, |action| action.resolve_death(corpse));
            }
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

    #[inline(always)]
    fn remove(&mut self, slot: Slot) -> Corpse {
        let told = self.tell(|state| EventKind::Died(state.actor(slot)));
        let corpse = self.remains(slot, told);
        if self.state.format.tables().records_deaths {
            self.state.write_death(slot);
        }
        self.state.vacate(slot);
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

    #[inline(always)]
    fn resolve_death(&mut self, corpse: &Corpse) {
        let Some(grave) = corpse.place else {
            return self.run_deathrattles(corpse, Handle::NOBODY, RIGHTMOST);
        };
        let death = Occasion { grave, ..Occasion::new(corpse.player, corpse.card) };
        let newcomers = self.state.clock;
        if self.state.listening.minds_deaths() {
            self.resolve_heard_death(corpse, &death);
        } else if corpse.reacts {
            self.run_deathrattles(corpse, Handle::NOBODY, grave);
        }
        if self.state.listening.has(Moment::AfterDeath) {
            self.follow_death(&death, newcomers);
        }
    }

    #[inline(never)]
    fn resolve_heard_death(&mut self, corpse: &Corpse, death: &Occasion) {
        let mut listeners = Listeners::new();
        if self.state.listening.has(Moment::Death) {
            self.list(Moment::Death, death, &mut listeners);
        }
        if self.state.listening.minds(Concern::Growth) {
            self.grow_in_hands(corpse.player);
        }
        if corpse.reacts {
            self.run_deathrattles(corpse, Handle::NOBODY, death.grave);
        }
        self.run_list(&listeners, death);
    }

    /// Only the cards that were in play before the first of the `newcomers` hear it.
    #[inline(never)]
    fn follow_death(&mut self, death: &Occasion, newcomers: Stamp) {
        let mut listeners = Listeners::new();
        self.list(Moment::AfterDeath, death, &mut listeners);
        listeners.retain(|listener| listener.stamp < newcomers);
        self.run_list(&listeners, death);
    }

    #[inline(never)]
    pub(super) fn feign_death(&mut self, minion: Slot) {
        let remains = self.remains(minion, Told::default());
        self.run_deathrattles(&remains, self.state.handle(minion), RIGHTMOST);
    }

    #[inline(never)]
    fn run_deathrattles(&mut self, corpse: &Corpse, this: Handle, mut grave: Place) {
        let Corpse { card, player, place, silenced, ref grants, .. } = *corpse;
        let format = self.state.format;
        let (mut runs, outer_summons) = (None, self.so_far.grave_summons);
        let mut run = |action: &mut Self, text_of: CardId, effects: &[Effect]| {
            if effects.is_empty() {
                return;
            }
            for _ in 0..*runs.get_or_insert_with(|| action.deathrattle_runs(corpse)) {
                let event =
                    &Occasion { grave, is_deathrattle: true, ..Occasion::new(player, card) };
                let context =
                    Context { this, event, ..Context::new(player, text_of, Origin::Other) };
                action.so_far.grave_summons = 0;
                action.fire(effects, &context, |state| {
                    let dead = Actor { card, player, place, id: None };
                    EventKind::Deathrattle(state.find(this).map_or(dead, |slot| state.actor(slot)))
                });
                grave = Place(grave.0.saturating_add(action.so_far.grave_summons));
            }
        };
        if !silenced {
            run(self, card, &format.card(card).text.deathrattle);
        }
        if grants.cards().next().is_some() {
            for (giver, _) in grants.attached() {
                let attachment = format.card(giver).text.attachment.as_ref();
                run(self, giver, attachment.map_or(&[], |it| &it.deathrattle));
            }
        }
        self.so_far.grave_summons = outer_summons;
    }

    fn deathrattle_runs(&mut self, corpse: &Corpse) -> u8 {
        let benders = self.state.marks[Mark::BendsRules] & self.state.side(corpse.player);
        let doubles =
            |it: &Passive| matches!(it, Passive::Doubles(Doubled::Deathrattles)).then_some(());
        1 + u8::from(
            benders.any()
                && corpse.place.is_some()
                && self.passive_at_work(benders, doubles).is_some(),
        )
    }
}

impl StateIn<'_> {
    /// Comes before the minions leave their slots.
    #[inline(always)]
    fn record_deaths(&mut self, minions: Set) {
        if self.format.tables().records_deaths {
            self.write_deaths(minions);
        }
    }

    #[inline(never)]
    fn write_deaths(&mut self, minions: Set) {
        self.by_age(minions).for_each(|slot| self.write_death(slot));
    }

    #[inline(always)]
    fn write_death(&mut self, minion: Slot) {
        let (card, owner) = (self.units[minion].card, self.owner(minion));
        if self.offer(card).is_watched {
            self.died |= self.watch_bit(card);
        }
        let dead = &mut self.dead[owner];
        if self.format.records_dead()
            && let Some(free) = dead.iter_mut().find(|entry| entry.is_none())
        {
            *free = Some(card);
        }
    }
}
