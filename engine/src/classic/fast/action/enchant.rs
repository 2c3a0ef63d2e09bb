//! Changes to the stats and keywords of characters (section 8 of the rules).

use arrayvec::ArrayVec;

use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::StateIn;
use crate::classic::fast::context::Context;
use crate::classic::fast::parts::{Lent, Mark, MarkList, Set, Slot};
use crate::classic::language::{Amount, Selector};
use crate::classic::{CardId, EventKind, Keywords, Overflow, limits};

const OF_HEROES: Keywords = Keywords::FROZEN.union(Keywords::IMMUNE);

impl<T: Trace> Action<'_, '_, T> {
    /// Changes each character's stats, and then updates auras once.
    #[inline(always)]
    pub(super) fn enchant(&mut self, characters: Set, change: impl Fn(&mut StateIn<'_>, Slot)) {
        for slot in characters {
            change(self.state, slot);
        }
        self.update_auras();
        self.tell_stats(characters);
    }

    #[inline(always)]
    pub(super) fn buff(
        &mut self,
        to: &Selector,
        [attack, health]: [&Amount; 2],
        spell_damage: u8,
        context: &Context,
    ) {
        let minions = self.select(to, context) & Set::MINIONS;
        let stats = self.read_each(minions, [Some(attack), Some(health)], context);
        self.enchant(minions.keep(|slot| !matches!(stats[slot], [0, ..=0])), |state, slot| {
            let (unit, [attack, health]) = (state.units[slot], stats[slot]);
            state.enchant_attack(slot, |before| before + attack);
            state.set_max_health(
                slot,
                i32::from(unit.own_max_health) + health.max(0),
                unit.damage(),
            );
        });
        if spell_damage > 0 {
            self.give_spell_damage(minions, spell_damage, context.card);
        }
    }

    fn give_spell_damage(&mut self, minions: Set, amount: u8, giver: CardId) {
        self.state.marks[Mark::BendsRules] |= minions;
        for slot in minions {
            let granted = &mut self.state.units.extra_mut(slot).granted_spell_damage;
            *granted = granted.saturating_add(amount);
            if *granted > limits::GRANTED_SPELL_DAMAGE {
                self.state.overflow_with(Overflow::Grants);
            }
        }
        self.tell_enchanted(minions, giver);
    }

    pub(super) fn buff_this_turn(&mut self, to: &Selector, attack: &Amount, context: &Context) {
        let characters = self.select(to, context);
        let attack = self.read_each(characters, [Some(attack)], context);
        let takes = |slot: Slot| !slot.is_hero() || (slot == Slot::MOVER && attack[slot][0] > 0);
        self.state.this_turn.has_fleeting = true;
        self.enchant(characters.keep(takes), |state, slot| {
            state.set_own_attack(slot, i32::from(state.units[slot].own_attack) + attack[slot][0]);
        });
    }

    /// The stats are Attack, maximum health and current health.
    #[inline(never)]
    pub(super) fn set_stats(
        &mut self,
        to: &Selector,
        stats: [Option<&Amount>; 3],
        context: &Context,
    ) {
        let characters = self.select(to, context);
        let values = self.read_each(characters, stats, context);
        let [sets_attack, sets_maximum, sets_current] = stats.map(|stat| stat.is_some());
        self.enchant(
            characters - Set::HEROES.when(!sets_maximum && !sets_current),
            |state, slot| {
                let [attack, maximum, current] = values[slot].map(|value| value.max(0));
                if sets_attack && !slot.is_hero() {
                    state.enchant_attack(slot, |_| attack);
                }
                if sets_maximum {
                    state.set_max_health(slot, maximum, 0);
                } else if sets_current {
                    let unit = state.units[slot];
                    let shortfall = (current - unit.max_health()).max(0);
                    let damage = unit.max_health() + shortfall - current;
                    state.set_max_health(slot, i32::from(unit.own_max_health) + shortfall, damage);
                }
            },
        );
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
        self.state.this_turn.has_fleeting |= keywords.contains(Keywords::IMMUNE);
        for (takers, keywords) in by_kind(characters, keywords) {
            self.state.marks.add_keywords(takers, keywords);
            self.state.forget_lent(takers, keywords);
            self.tell_each(takers, |actor| EventKind::Gained(actor, keywords));
        }
    }

    #[inline(never)]
    pub(super) fn strip(&mut self, characters: Set, keywords: Keywords) {
        for (losers, keywords) in by_kind(characters, keywords) {
            let revealed =
                (losers & self.state.stealthy()).when(keywords.contains(Keywords::STEALTH));
            let holders = losers.keep(|slot| self.state.own_keywords(slot).intersects(keywords));
            self.state.marks.remove(holders, MarkList::of(keywords));
            self.state.forget_lent(holders, keywords);
            self.state.reveal(revealed);
            self.tell_each(holders | revealed, |actor| EventKind::Lost(actor, keywords));
        }
        self.update_auras();
    }

    pub(super) fn conceal(&mut self, minions: Set, caster: Player) {
        self.state.marks[Mark::concealed_by(caster)] |= minions;
        self.tell_each(minions, |actor| EventKind::Gained(actor, Keywords::STEALTH));
    }

    pub(super) fn attach(&mut self, minions: Set, context: &Context) {
        let card = context.card;
        self.state.this_turn.has_fleeting |=
            self.state.attachment(card).is_some_and(|it| it.delayed);
        minions.into_iter().for_each(|slot| self.state.attach(slot, card, context.controller));
        self.tell_enchanted(minions, card);
    }

    pub(super) fn tell_enchanted(&mut self, characters: Set, by: CardId) {
        self.tell_each(characters, |target| EventKind::Enchanted { target, by });
    }

    #[inline(never)]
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
            let printed = self.state.card(self.state.units[slot].card);
            self.state.units[slot].own_max_health = printed.health.into();
            let extras = self.state.units.extra_mut(slot);
            (extras.enrage_change, extras.granted_spell_damage, extras.lent) = (0, 0, Lent::NONE);
            self.state.detach_unless(slot, |attachment| attachment.delayed);
            self.state.enchant_attack(slot, |_| printed.attack.into());
        }
        for minion in self.state.in_order_of_play(borrowed) {
            self.change_sides(minion);
        }
        self.update_auras();
        // Health follows the net change: the loss of enchantments and of auras together.
        for (minion, before) in &before {
            if let Some(slot) = self.state.find(*minion) {
                self.state.follow_max_health(slot, before);
            }
        }
    }
}

/// The heroes and the minions among some characters, each with the keywords that they can have.
#[inline]
fn by_kind(characters: Set, keywords: Keywords) -> impl Iterator<Item = (Set, Keywords)> {
    let kinds =
        [(characters & Set::HEROES, keywords & OF_HEROES), (characters & Set::MINIONS, keywords)];
    kinds.into_iter().filter(|(characters, keywords)| characters.any() && !keywords.is_empty())
}
