//! Finds the characters that a selector names, as sets.

use super::StateIn;
use super::context::Context;
use super::parts::{Mark, Set, Slot};
use super::tables::AimFilter;
use crate::Player;
use crate::classic::language::{Passive, Selector, Sieve};
use crate::classic::{CardId, Keywords};

impl StateIn<'_> {
    /// Before any random pick.
    #[inline(always)]
    pub(super) fn members(&self, selector: &Selector, context: &Context) -> Set {
        match selector.0[..] {
            [Sieve::Target] => self.present(context.target),
            [Sieve::This] => self.present(context.this),
            _ => self.members_among(self.characters(), selector, context),
        }
    }

    #[inline(never)]
    pub(super) fn members_among(&self, among: Set, selector: &Selector, context: &Context) -> Set {
        let own = Set::side(context.player != self.mover);
        let mut members = among;
        for step in &selector.0 {
            members &= match step {
                Sieve::Characters | Sieve::Random | Sieve::Several(_) | Sieve::AllButOne => {
                    continue;
                }
                Sieve::Minions => Set::MINIONS,
                Sieve::Heroes => Set::HEROES,
                Sieve::Friendly => own,
                Sieve::Enemy => own.swap_sides(),
                Sieve::OwnHero => own & Set::HEROES,
                Sieve::EnemyHero => Set::HEROES - own,
                Sieve::Damaged => self.marks[Mark::Damaged],
                Sieve::Living => Set::ALL - self.dying(),
                _ => self.sift(members, step, context),
            };
        }
        members
    }

    /// The steps that take more than a mask. It may give others that are not `among` these.
    #[inline(never)]
    fn sift(&self, among: Set, step: &Sieve, context: &Context) -> Set {
        let (marks, event, units) = (&self.marks, context.event, &self.units);
        match step {
            Sieve::This => self.present(context.this),
            Sieve::Target => self.present(context.target),
            Sieve::Subject => self.present(event.subject),
            Sieve::Other => self.present(event.other.unwrap_or(self.aimed_at)),
            Sieve::It => self.present(event.it),
            Sieve::Dying => self.dying(),
            Sieve::Vulnerable => (among - marks[Mark::Immune]).keep(|slot| {
                let floor = self.health_floor(self.owner(slot)).filter(|_| !slot.is_hero());
                floor.is_none_or(|(floor, _)| self.units[slot].health > floor.into())
            }),
            Sieve::Deathrattle => {
                (among & marks[Mark::Reacts]).keep(|slot| self.has_deathrattle(slot))
            }
            Sieve::Has(Keywords::STEALTH) => self.stealthy(),
            Sieve::Has(keyword) => marks.with_keyword(*keyword),
            Sieve::Tribe(tribe) => {
                among.keep(|it| self.card(self.units[it].card).tribe == Some(*tribe))
            }
            Sieve::Card(filter) => among.keep(|it| self.passes(units[it].card, filter, context)),
            Sieve::AttackAtMost(most) => among.keep(|it| units[it].attack <= *most),
            Sieve::AttackAtLeast(least) => among.keep(|it| units[it].attack >= *least),
            Sieve::HealthAtMost(most) => among.keep(|it| units[it].health <= *most),
            Sieve::HealthAtLeast(least) => among.keep(|it| units[it].health >= *least),
            Sieve::OwnAttack(attack) => among.keep(|slot| {
                i32::from(self.units[slot].own_attack) + self.enrage(slot) == i32::from(*attack)
            }),
            Sieve::Not(selector) => among - self.members(selector, context),
            Sieve::Either(selectors) => selectors.iter().fold(Set::EMPTY, |all, selector| {
                all | self.members_among(among, selector, context)
            }),
            Sieve::Beside(selector) => self.neighbours(self.members(selector, context)),
            _ => among,
        }
    }

    /// The members of an aim's slots that pass its filter, unless that is the general one.
    #[inline]
    pub(super) fn filtered(&self, among: Set, filter: AimFilter) -> Option<Set> {
        Some(match filter {
            AimFilter::None => among,
            AimFilter::Damaged(true) => among & self.marks[Mark::Damaged],
            AimFilter::Damaged(false) => among - self.marks[Mark::Damaged],
            AimFilter::Attack(least, most) => {
                among.keep(|it| (least..=most).contains(&self.units[it].attack))
            }
            AimFilter::Tribe(tribe) => {
                among.keep(|it| self.card(self.units[it].card).tribe == Some(tribe))
            }
            AimFilter::General => return None,
        })
    }

    fn has_deathrattle(&self, minion: Slot) -> bool {
        let mut attached = self.grants(minion).cards().filter_map(|card| self.attachment(card));
        self.text_at(minion).is_some_and(|card| !card.text.deathrattle.is_empty())
            || attached.any(|attachment| !attachment.deathrattle.is_empty())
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
        if self.mover == Player::First {
            return characters.nth(n);
        }
        let mirrored = characters.swap_sides().nth(n);
        Slot::new(!mirrored.is_enemy(), mirrored.place())
    }

    /// Some characters in that order.
    pub(super) fn as_candidates(&self, characters: Set) -> impl Iterator<Item = Slot> + use<> {
        let first = characters & Set::side(self.mover != Player::First);
        first.into_iter().chain(characters - first)
    }
}
