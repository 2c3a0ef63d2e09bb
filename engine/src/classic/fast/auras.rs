//! Works out current stats from own stats and the continuous effects in play.

use smallvec::SmallVec;

use super::StateIn;
use super::context::Context;
use super::parts::{Lent, Mark, MarkList, Set, Slot};
use super::signals::Concern;
use super::state::{Handle, Unit};
use crate::classic::language::{Amount, Aura, Passive, Selector, Sieve, Text};
use crate::classic::{Keywords, limits};

/// The continuous effects that begin and end within one action, and so are no part of a state.
pub(super) struct Passing {
    pub lingering: Lingering,
    /// What the attacker has while it attacks.
    pub attacker: Option<(Handle, Keywords)>,
}

impl Passing {
    #[inline(always)]
    pub fn none() -> Passing {
        Passing { lingering: Lingering::new(), attacker: None }
    }
}

/// The Attack and health that minions still have from the auras of those that have just died.
pub(super) type Lingering = SmallVec<[(Handle, i32, i32); Slot::COUNT]>;

/// How a minion's text changes stats. The common ways are spared the interpreter.
#[derive(Clone, Copy, Debug)]
pub(super) enum Shaping {
    /// It only adds this to its neighbours' Attack.
    Beside(i16),
    Enrage(u8),
    Other,
}

impl Shaping {
    pub fn new(text: &Text) -> Shaping {
        let neighbours = [Sieve::Beside(Selector::new(vec![Sieve::This]))];
        match &text.passives[..] {
            &[Passive::Enrage(attack)] => Shaping::Enrage(attack),
            [Passive::Aura(aura @ Aura { to: Some(to), attack: Amount::Number(attack), .. })]
                if to.0 == neighbours
                    && (aura.keywords.is_empty() && aura.weapon_attack == 0)
                    && aura.provided.is_none() =>
            {
                Shaping::Beside(*attack)
            }
            _ => Shaping::Other,
        }
    }
}

/// What continuous effects add, summed over their sources.
#[derive(Default)]
struct Bonuses {
    attack: [i32; Slot::COUNT],
    keywords: [Keywords; Slot::COUNT],
    weapon: [i16; 2],
    /// The characters with an entry above.
    raised: Set,
    /// The minions whose `attack` replaces their own.
    overridden: Set,
}

impl StateIn<'_> {
    /// Follows any change to the board, to Attack or to a weapon.
    #[inline]
    pub(super) fn update_auras(&mut self, passing: &Passing) {
        if (self.marks[Mark::Shapes] | self.marks[Mark::Shaped]).any() {
            self.recompute_auras(passing);
        }
    }

    /// The Attack that a minion's text gives, if it is damaged and has Enrage.
    pub(super) fn printed_enrage(&self, slot: Slot) -> Option<i32> {
        let is_active = (self.marks[Mark::ShapesByHealth] & self.marks[Mark::Damaged]).has(slot);
        self.passives(slot).iter().find_map(|passive| match *passive {
            Passive::Enrage(attack) if is_active => Some(attack.into()),
            _ => None,
        })
    }

    /// What Enrage adds now.
    pub(super) fn enrage(&self, slot: Slot) -> i32 {
        let change = i32::from(self.units.extra(slot).enrage_change);
        self.printed_enrage(slot).map_or(0, |printed| printed + change)
    }

    #[inline]
    pub(super) fn own_keywords(&self, slot: Slot) -> Keywords {
        self.marks.keywords(slot) - self.units.extra(slot).lent.keywords()
    }

    /// Notes that these keywords of the characters no longer come from auras: they have just become
    /// their own, or are about to be taken.
    #[inline]
    pub(super) fn forget_lent(&mut self, characters: Set, keywords: Keywords) {
        for slot in characters & self.marks[Mark::Shaped] {
            let lent = &mut self.units.extra_mut(slot).lent;
            *lent = Lent::new(lent.keywords() - keywords);
        }
    }

    /// The Attack and health that these minions give the others.
    pub(super) fn auras_of(&self, dying: Set) -> Lingering {
        let (mut bonuses, mut health) = (Bonuses::default(), [0; Slot::COUNT]);
        for source in dying & self.marks[Mark::Shapes] {
            self.add_bonuses(source, &mut bonuses);
            self.add_health(source, &mut health);
        }
        let survivors = (bonuses.raised & Set::MINIONS) - dying;
        survivors.into_iter().map(|it| (self.handle(it), bonuses.attack[it], health[it])).collect()
    }

    pub(super) fn recompute_auras(&mut self, passing: &Passing) {
        // Health settles first, because losing an aura can end an Enrage.
        let gives_health = self.listening.minds(Concern::AuraHealth);
        let with_health = if gives_health { self.settle_health(passing) } else { Set::EMPTY };
        if self.marks[Mark::ShapesByHealth].any() {
            self.settle_enrage();
        }

        let mut bonuses = Bonuses::default();
        for &(minion, attack, _) in &passing.lingering {
            bonuses.raise(self.present(minion), attack, Keywords::empty());
        }
        if let Some((attacker, keywords)) = passing.attacker {
            bonuses.raise(self.present(attacker), 0, keywords);
        }
        for source in self.marks[Mark::Shapes] {
            self.add_bonuses(source, &mut bonuses);
        }
        for slot in bonuses.raised | self.marks[Mark::Shaped] {
            let mut keywords = bonuses.keywords[slot];
            if slot.is_hero() {
                keywords &= Keywords::IMMUNE;
            } else if bonuses.overridden.has(slot) {
                self.show_attack(slot, self.overriding_attack(slot));
            } else {
                self.show_attack(
                    slot,
                    i32::from(self.units[slot].own_attack) + bonuses.attack[slot],
                );
            }
            if !keywords.is_empty() || self.units.extra(slot).lent != Lent::NONE {
                self.lend(slot, keywords);
            }
        }
        self.marks[Mark::Shaped] = bonuses.raised | with_health;
        if bonuses.weapon != [0; 2] || self.weapon_bonus != [0; 2] {
            self.settle_weapons(bonuses.weapon);
        }
    }

    #[inline(never)]
    fn settle_enrage(&mut self) {
        for slot in self.marks[Mark::ShapesByHealth] - self.marks[Mark::Damaged] {
            self.units.extra_mut(slot).enrage_change = 0;
        }
        for slot in self.marks[Mark::ShapesByHealth] & self.marks[Mark::Damaged] {
            // Auras may hide it, but the Attack with Enrage alone has its bound too.
            let Unit { own_attack, lasting_attack, .. } = self.units[slot];
            let higher = i32::from(own_attack.max(lasting_attack));
            if higher + i32::from(self.units.extra(slot).enrage_change)
                > limits::STAT - i32::from(u8::MAX)
            {
                self.bounded(higher + self.enrage(slot));
            }
        }
    }

    /// Gives the minions that have health from auras.
    #[inline(never)]
    pub(super) fn settle_health(&mut self, passing: &Passing) -> Set {
        let (mut health, mut raised) = ([0; Slot::COUNT], Set::EMPTY);
        for source in self.marks[Mark::Shapes] & Set::MINIONS {
            if self.fresh(self.units[source].card).listens.minds(Concern::AuraHealth) {
                raised |= self.add_health(source, &mut health);
            }
        }
        for &(minion, _, lingering) in &passing.lingering {
            if let Some(slot) = self.find(minion) {
                health[slot] += lingering;
                raised |= slot.set();
            }
        }
        for slot in (raised | self.marks[Mark::Shaped]) & Set::MINIONS {
            let before = self.units[slot];
            if i32::from(before.aura_health) != health[slot] {
                self.units[slot].aura_health = self.bounded(health[slot]);
                self.follow_max_health(slot, &before);
            }
        }
        raised
    }

    fn add_health(&self, source: Slot, health: &mut [i32; Slot::COUNT]) -> Set {
        let mut raised = Set::EMPTY;
        for passive in self.passives(source) {
            if let Passive::Aura(Aura { to: Some(to), health: bonus @ 1.., .. }) = passive {
                let members = self.members(to, &Context::of_holder(self, source)) & Set::MINIONS;
                members.into_iter().for_each(|slot| health[slot] += i32::from(*bonus));
                raised |= members;
            }
        }
        raised
    }

    #[inline(always)]
    fn add_bonuses(&self, source: Slot, bonuses: &mut Bonuses) {
        match self.card(self.units[source].card).derived.shaping {
            Shaping::Beside(attack) if !source.is_hero() => {
                bonuses.raise(self.neighbours(source.set()), attack.into(), Keywords::empty())
            }
            Shaping::Enrage(attack) if !source.is_hero() => {
                self.add_enrage(source, attack, bonuses)
            }
            _ => self.interpret_bonuses(source, bonuses),
        }
    }

    #[inline(always)]
    fn add_enrage(&self, minion: Slot, attack: u8, bonuses: &mut Bonuses) {
        let attack = i32::from(attack) + i32::from(self.units.extra(minion).enrage_change);
        bonuses.raise(minion.set() & self.marks[Mark::Damaged], attack, Keywords::empty());
    }

    #[inline(never)]
    fn interpret_bonuses(&self, source: Slot, bonuses: &mut Bonuses) {
        for passive in self.passives(source) {
            match passive {
                Passive::Aura(Aura { to, attack, keywords, weapon_attack, provided, .. }) => {
                    let context = &Context::of_holder(self, source);
                    if self.holds_if_any(provided, context) {
                        let members =
                            to.as_ref().map_or(Set::EMPTY, |to| self.members(to, context));
                        bonuses.raise(members, self.measure(attack, context), *keywords);
                        bonuses.weapon[context.player] += i16::from(*weapon_attack);
                    }
                }
                Passive::Enrage(attack) => self.add_enrage(source, *attack, bonuses),
                Passive::AttackIs(_) => {
                    bonuses.overridden |= source.set();
                    bonuses.raised |= source.set();
                }
                _ => {}
            }
        }
    }

    #[inline(never)]
    fn overriding_attack(&self, minion: Slot) -> i32 {
        let amounts = self.passives(minion).iter().map(|passive| match passive {
            Passive::AttackIs(amount) => self.measure(amount, &Context::of_holder(self, minion)),
            _ => 0,
        });
        amounts.fold(0, i32::max)
    }

    /// Makes these the keywords that auras give a character.
    #[inline(never)]
    fn lend(&mut self, slot: Slot, keywords: Keywords) {
        let (before, now) =
            (self.units.extra(slot).lent.keywords(), keywords - self.own_keywords(slot));
        if before != now {
            self.marks.remove(slot.set(), MarkList::of(before));
            self.marks.add(slot.set(), MarkList::of(now));
            self.units.extra_mut(slot).lent = Lent::new(now);
        }
    }

    #[inline]
    pub(super) fn spell_damage_of(&self, slot: Slot) -> i32 {
        let printed = self.text_at(slot).map_or(0, |card| card.spell_damage);
        i32::from(printed) + i32::from(self.units.extra(slot).granted_spell_damage)
    }
}

impl Bonuses {
    #[inline]
    fn raise(&mut self, characters: Set, attack: i32, keywords: Keywords) {
        self.raised |= characters;
        for slot in characters {
            self.attack[slot] += attack;
            self.keywords[slot] |= keywords;
        }
    }
}
