//! Death checks (section 3 of the rules).

use arrayvec::ArrayVec;

use super::trace::Told;
use super::triggers::Listeners;
use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::select::{Context, Occasion, Origin};
use crate::classic::fast::signals::Signal;
use crate::classic::language::Effect;
use crate::classic::{Actor, CardId, EventKind, Grants, Place};

/// What a removed minion remembers.
struct Corpse {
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
        if self.state.dying().any() | self.so_far.weapon_worn {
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
            if std::mem::take(&mut self.so_far.weapon_worn) {
                self.discard_worn_weapons();
            }

            let listening = self.state.listening;
            if (minions & self.state.marks[Mark::Reacts]).any()
                || listening.has(Signal::Death)
                || listening.has(Signal::AfterDeath)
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
            if (self.state.dying() - lost).is_empty() && !self.so_far.weapon_worn {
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

    #[inline(never)]
    fn bury_in_order(&mut self, minions: Set) {
        let mut corpses = ArrayVec::<Corpse, { Slot::COUNT }>::new();
        for minion in self.state.in_order_of_play(minions) {
            let Some(slot) = self.state.find(minion) else { continue };
            let told = self.tell(|state| EventKind::Died(state.actor(slot)));
            corpses.push(Corpse {
                card: self.state.units[slot].card,
                player: self.state.owner(slot),
                place: slot.place(),
                silenced: self.state.marks[Mark::Silenced].has(slot),
                grants: self.state.grants(slot),
                told,
            });
            self.state.vacate(slot);
        }
        self.state.update_auras();
        for corpse in &corpses {
            self.because(corpse.told, |action| action.mourn(corpse));
        }
    }

    fn mourn(&mut self, corpse: &Corpse) {
        let death = Occasion::new(corpse.player, corpse.card);
        let mut listeners = Listeners::new();
        if self.state.listening.has(Signal::Death) {
            self.list(Signal::Death, &death, &mut listeners);
        }
        if !corpse.silenced {
            self.rattle(corpse, corpse.card, corpse.card.card().deathrattle);
        }
        if corpse.grants != Grants::NONE {
            for (grant, _) in corpse.grants.iter().filter(|(grant, _)| grant.on().is_none()) {
                self.rattle(corpse, grant.card(), grant.effects());
            }
        }
        self.run_list(&listeners, Signal::Death, &death);
        self.signal(Signal::AfterDeath, &death);
    }

    fn rattle(&mut self, corpse: &Corpse, text_of: CardId, effects: &[Effect]) {
        if effects.is_empty() {
            return;
        }
        let Corpse { card, player, place, .. } = *corpse;
        let context = Context {
            grave: Some(place),
            event: &Occasion::new(player, card),
            ..Context::new(player, text_of, Origin::Other)
        };
        let actor = Actor { card, player, place: Some(place), id: None };
        self.fire(effects, &context, |_| EventKind::Deathrattle(actor));
    }
}
