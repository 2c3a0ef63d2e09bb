//! Finds the characters that a selector names, as sets.

use std::hint::select_unpredictable;

use super::StateIn;
use super::context::Context;
use super::mask::Rest;
use super::parts::{Mark, Set, Slot};
use crate::Player;
use crate::classic::language::{Filter, Passive, Selector, Sieve};
use crate::classic::{CardId, Keywords};

impl StateIn<'_> {
    /// Before any random pick.
    #[inline(always)]
    pub(super) fn members(&self, selector: &Selector, context: &Context) -> Set {
        match selector.mask().rest {
            Rest::This => self.present(context.this),
            _ => self.members_among(self.characters(), selector, context),
        }
    }

    #[inline(always)]
    pub(super) fn members_among(&self, among: Set, selector: &Selector, context: &Context) -> Set {
        let among = among & selector.mask().slots(context.player != self.mover);
        match selector.mask().rest {
            Rest::None => among,
            Rest::Living => among - self.dying(),
            _ => self.narrow(among, selector, context),
        }
    }

    /// Applies the steps that the selector's mask leaves.
    #[inline(always)]
    pub(super) fn narrow(&self, among: Set, selector: &Selector, context: &Context) -> Set {
        let mask = selector.mask();
        match selector.0.get(usize::from(mask.first)) {
            Some(step) if mask.rest != Rest::Several => among & self.sift(among, step, context),
            _ => self.sift_each(among, &selector.0[mask.first.into()..], context),
        }
    }

    #[inline(never)]
    fn sift_each(&self, among: Set, steps: &[Sieve], context: &Context) -> Set {
        steps.iter().fold(among, |members, step| members & self.sift(members, step, context))
    }

    /// It may give others that are not `among` these.
    #[inline(never)]
    fn sift(&self, among: Set, step: &Sieve, context: &Context) -> Set {
        let (marks, event, units) = (&self.marks, context.event, &self.units);
        match step {
            Sieve::This => self.present(context.this),
            Sieve::Target => self.present(context.target),
            Sieve::Subject => self.present(event.subject),
            Sieve::Other => self.present(event.other.unwrap_or(self.aimed_at)),
            Sieve::It => self.present(event.it),
            Sieve::Damaged => marks[Mark::Damaged],
            Sieve::Living => among - self.dying(),
            Sieve::Dying => self.dying(),
            Sieve::Vulnerable => self.vulnerable(among),
            Sieve::Deathrattle => self.with_deathrattle(among),
            Sieve::Has(keyword) => self.with_keyword(*keyword),
            Sieve::Tribe(tribe) => {
                among.keep(|it| self.card(self.units[it].card).tribe == Some(*tribe))
            }
            Sieve::Card(filter) => self.passing_filter(among, filter, context),
            Sieve::AttackAtMost(most) => among.keep(|it| units[it].attack <= *most),
            Sieve::AttackAtLeast(least) => among.keep(|it| units[it].attack >= *least),
            Sieve::HealthAtMost(most) => among.keep(|it| units[it].health <= *most),
            Sieve::HealthAtLeast(least) => among.keep(|it| units[it].health >= *least),
            Sieve::OwnAttack(attack) => self.with_own_attack(among, *attack),
            Sieve::Not(selector) => among - self.inner_members(selector, context),
            Sieve::Either(selectors) => self.in_either(among, selectors, context),
            Sieve::Beside(selector) => self.neighbours(self.inner_members(selector, context)),
            _ => among,
        }
    }

    /// The characters that have one keyword, from any source.
    #[inline(always)]
    pub(super) fn with_keyword(&self, keyword: Keywords) -> Set {
        if keyword == Keywords::STEALTH {
            self.stealthy()
        } else {
            self.marks.with_keyword(keyword)
        }
    }

    // The steps below are kept out of `sift`, which would otherwise save registers for them all.

    #[inline(always)]
    fn inner_members(&self, selector: &Selector, context: &Context) -> Set {
        match selector.mask().rest {
            Rest::This => self.present(context.this),
            _ => self.in_either(self.characters(), std::slice::from_ref(selector), context),
        }
    }

    #[inline(never)]
    fn in_either(&self, among: Set, selectors: &[Selector], context: &Context) -> Set {
        selectors.iter().fold(Set::EMPTY, |all, it| all | self.members_among(among, it, context))
    }

    #[inline(never)]
    fn passing_filter(&self, among: Set, filter: &Filter, context: &Context) -> Set {
        among.keep(|it| self.passes(self.units[it].card, filter, context))
    }

    #[inline(never)]
    fn with_own_attack(&self, among: Set, attack: i16) -> Set {
        among.keep(|it| i32::from(self.units[it].own_attack) + self.enrage(it) == i32::from(attack))
    }

    #[inline(never)]
    fn vulnerable(&self, among: Set) -> Set {
        (among - self.marks[Mark::Immune]).keep(|slot| {
            let floor = self.health_floor(self.owner(slot)).filter(|_| !slot.is_hero());
            floor.is_none_or(|(floor, _)| self.units[slot].health > floor.into())
        })
    }

    #[inline(never)]
    fn with_deathrattle(&self, among: Set) -> Set {
        let is_attached = |minion| {
            let mut attached = self.grants(minion).cards().filter_map(|it| self.attachment(it));
            attached.any(|attachment| !attachment.deathrattle.is_empty())
        };
        (among & self.marks[Mark::Reacts]).keep(|minion| {
            self.text_at(minion).is_some_and(|card| card.derived.has_deathrattle)
                || (self.units.extra(minion).has_attachments() && is_attached(minion))
        })
    }

    /// The minions that have a deathrattle, and perhaps others.
    #[inline(always)]
    pub(super) fn may_have_deathrattle(&self, among: Set) -> Set {
        (among & self.marks[Mark::Reacts]).keep(|minion| {
            self.card(self.units[minion].card).derived.has_deathrattle
                | self.units.extra(minion).has_attachments()
        })
    }

    /// The highest of a player's floors, and the card that gave it.
    pub(super) fn health_floor(&self, player: Player) -> Option<(u8, CardId)> {
        let floors = self.seats[player].boons.iter().flat_map(|(card, _)| {
            self.boon_passives(card).iter().filter_map(move |passive| match passive {
                Passive::HealthFloor(floor) => Some((*floor, card)),
                _ => None,
            })
        });
        floors.max_by_key(|&(floor, _)| floor)
    }

    #[inline]
    pub(super) fn neighbours(&self, minions: Set) -> Set {
        (minions & Set::MINIONS).beside() & self.characters()
    }

    /// The `n`th of some characters, listed as section 10 of the rules lists candidates.
    pub(super) fn nth_candidate(&self, characters: Set, n: u32) -> Slot {
        let is_mirrored = self.mover != Player::First;
        let found = select_unpredictable(is_mirrored, characters.swap_sides(), characters).nth(n);
        Slot::new(found.is_enemy() != is_mirrored, found.place())
    }

    /// Some characters in that order.
    pub(super) fn as_candidates(&self, characters: Set) -> impl Iterator<Item = Slot> + use<> {
        let first = characters & Set::side(self.mover != Player::First);
        first.into_iter().chain(characters - first)
    }
}
