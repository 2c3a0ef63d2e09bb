//! Changes to the stats and keywords of characters (section 8 of the rules).

use arrayvec::ArrayVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::State;
use crate::classic::fast::parts::{Mark, MarkList, Set, Slot};
use crate::classic::fast::signals::Signals;
use crate::classic::fast::state::Unit;
use crate::classic::{CardId, EventKind, Grant, Grants, Keywords, Overflow, limits};

impl<T: Trace> Action<'_, T> {
    /// Changes each character's stats, and then updates auras once.
    #[inline]
    pub(super) fn enchant(&mut self, characters: Set, change: impl Fn(&mut State, Slot)) {
        for slot in characters {
            change(self.state, slot);
        }
        self.state.update_auras();
        self.tell_stats(characters);
    }

    pub(super) fn buff(&mut self, minions: Set, attack: i32, health: i32) {
        self.enchant(minions.when(attack > 0 || health > 0), |state, slot| {
            let unit = state.units[slot];
            state.enchant_attack(slot, |before| before + attack);
            state.set_max_health(slot, i32::from(unit.own_max_health) + health, unit.damage());
        });
    }

    pub(super) fn buff_this_turn(&mut self, characters: Set, attack: i32) {
        self.state.this_turn.fleeting_attack = true;
        self.enchant(characters, |state, slot| {
            state.set_own_attack(slot, i32::from(state.units[slot].own_attack) + attack);
        });
    }

    pub(super) fn swap_stats(&mut self, minions: Set) {
        self.enchant(minions, |state, slot| {
            let Unit { attack, health, .. } = state.units[slot];
            state.enchant_attack(slot, |_| health.into());
            state.set_max_health(slot, attack.into(), 0);
        });
    }

    pub(super) fn mark_destroyed(&mut self, characters: Set) {
        self.tell_each(characters, EventKind::Marked);
        // The death check takes a marked hero for one whose death it has told already.
        let heroes = characters & Set::HEROES;
        self.tell_each(heroes - self.state.marks[Mark::Destroyed], EventKind::Died);
        self.state.marks[Mark::Destroyed] |= characters;
    }

    #[inline]
    pub(super) fn give(&mut self, characters: Set, keywords: Keywords) {
        self.state.marks.add(characters, MarkList::of(keywords));
        self.tell_each(characters, |actor| EventKind::Gained(actor, keywords));
    }

    pub(super) fn strip(&mut self, minions: Set, keywords: Keywords) {
        let revealed = (minions & self.state.stealthy()).when(keywords.contains(Keywords::STEALTH));
        let holders = minions.keep(|slot| self.state.marks.keywords(slot).intersects(keywords));
        self.state.marks.remove(holders, MarkList::of(keywords));
        self.state.reveal(revealed);
        self.tell_each(holders | revealed, |actor| EventKind::Lost(actor, keywords));
    }

    pub(super) fn conceal(&mut self, minions: Set, caster: Player) {
        self.state.marks[Mark::concealed_by(caster)] |= minions;
        self.tell_each(minions, |actor| EventKind::Gained(actor, Keywords::STEALTH));
    }

    pub(super) fn give_spell_damage(&mut self, minions: Set, giver: CardId) {
        self.state.marks[Mark::Amplifies] |= minions;
        for slot in minions {
            match &mut self.state.units[slot].granted_spell_damage {
                &mut limits::GRANTED_SPELL_DAMAGE => self.state.overflow_with(Overflow::Grants),
                granted => *granted += 1,
            }
        }
        self.tell_enchanted(minions, giver);
    }

    pub(super) fn attach(&mut self, minions: Set, grant: Grant, caster: Player) {
        self.state.marks[Mark::Reacts] |= minions;
        for slot in minions {
            match self.state.grants(slot).with(grant, caster) {
                Some(grants) => self.state.units.extra_mut(slot).grants = grants,
                None => self.state.overflow_with(Overflow::Grants),
            }
            self.state.listen_for(Signals::NONE.with_granted(self.state.grants(slot)));
        }
        self.tell_enchanted(minions, grant.card());
    }

    pub(super) fn tell_enchanted(&mut self, characters: Set, by: CardId) {
        self.tell_each(characters, |target| EventKind::Enchanted { target, by });
    }

    pub(super) fn silence(&mut self, minions: Set) {
        self.tell_each(minions, EventKind::Silenced);
        let before: ArrayVec<_, { Slot::COUNT }> = minions
            .into_iter()
            .map(|slot| (self.state.handle(slot), self.state.units[slot]))
            .collect();
        let borrowed = minions & self.state.marks[Mark::Borrowed];
        self.state.marks.remove(minions, MarkList::SILENCEABLE);
        self.state.marks[Mark::Silenced] |= minions;
        for slot in minions {
            let unit = &mut self.state.units[slot];
            let printed = unit.card.card();
            unit.granted_spell_damage = 0;
            unit.own_max_health = printed.health.into();
            let extras = self.state.units.extra_mut(slot);
            (extras.grants, extras.enrage_change) = (Grants::NONE, 0);
            self.state.enchant_attack(slot, |_| printed.attack.into());
        }
        for minion in self.state.in_order_of_play(borrowed) {
            self.change_sides(minion);
        }
        self.state.update_auras();
        // Health follows the net change: the loss of enchantments and of auras together.
        for (minion, before) in &before {
            if let Some(slot) = self.state.find(*minion) {
                self.state.follow_max_health(slot, before);
            }
        }
    }
}
