//! The characters that a text names ("Selectors").

use super::context::Event;
use super::{Action, Character, Context, Id, Reference};
use crate::classic::Keywords;
use crate::classic::language::{Moment, Selector, Sieve};

impl Reference {
    /// The characters that pass every step, in the order of section 10. No pick is made.
    pub(super) fn members(
        &self,
        selector: &Selector,
        context: &Context,
    ) -> impl Iterator<Item = &Character> {
        self.characters().filter(move |character| self.is_in(character, selector, context))
    }

    pub(super) fn is_in(
        &self,
        character: &Character,
        selector: &Selector,
        context: &Context,
    ) -> bool {
        selector.0.iter().all(|step| self.keeps(step, character, context))
    }

    fn keeps(&self, step: &Sieve, character: &Character, context: &Context) -> bool {
        let is_friendly = character.controller == context.acting;
        let is = |named: Option<Id>| named == Some(character.id);
        match step {
            Sieve::Characters => true,
            Sieve::Minions => character.is_minion,
            Sieve::Heroes => !character.is_minion,
            Sieve::Friendly => is_friendly,
            Sieve::Enemy => !is_friendly,
            Sieve::OwnHero => is_friendly && !character.is_minion,
            Sieve::EnemyHero => !is_friendly && !character.is_minion,

            Sieve::This => is(context.this),
            Sieve::Target => is(context.target),
            Sieve::Subject => is(context.event.subject),
            Sieve::Other => is(self.other(&context.event)),
            Sieve::It => is(context.it),

            Sieve::Damaged => character.is_damaged(),
            Sieve::Dying => character.is_dying(),
            Sieve::Living => !character.is_dying(),
            Sieve::Vulnerable => {
                let at_floor =
                    self.health_floor(character).is_some_and(|it| character.health <= it);
                !character.has(Keywords::IMMUNE) && !at_floor
            }
            Sieve::Deathrattle => character.deathrattles(&self.format).next().is_some(),
            Sieve::Has(keyword) => character.has(*keyword),
            Sieve::Tribe(tribe) => self.format.card(character.card).tribe == Some(*tribe),
            Sieve::Card(filter) => self.fits(character.card, filter, context),
            Sieve::AttackAtMost(most) => character.attack <= i32::from(*most),
            Sieve::AttackAtLeast(least) => character.attack >= i32::from(*least),
            Sieve::HealthAtMost(most) => character.health <= i32::from(*most),
            Sieve::HealthAtLeast(least) => character.health >= i32::from(*least),
            Sieve::OwnAttack(attack) => character.enchanted.own_attack() == i32::from(*attack),

            Sieve::Not(inner) => !self.is_in(character, inner, context),
            Sieve::Either(options) => options.iter().any(|it| self.is_in(character, it, context)),
            Sieve::Beside(inner) => {
                self.neighbours(character.id).any(|near| self.is_in(near, inner, context))
            }

            // `Action::select` picks among those that the other steps keep.
            Sieve::Random | Sieve::Several(_) | Sieve::AllButOne => true,
        }
    }

    /// An event's `other`: the present target or defender, or the dealer of a hit.
    pub(super) fn other(&self, event: &Event) -> Option<Id> {
        match event.moment? {
            Moment::Play | Moment::Cast | Moment::Aim | Moment::AttackDeclared | Moment::Attack => {
                self.underway.aim
            }
            _ => event.dealer,
        }
    }
}

impl Action<'_> {
    /// Fixes the characters that a clause acts on, in the order of section 10.
    pub(super) fn select(&mut self, selector: &Selector, context: &Context) -> Vec<Id> {
        let mut ids: Vec<Id> = self.game.members(selector, context).map(|it| it.id).collect();
        let (picks, keeps_picked) = match selector.0.last() {
            Some(Sieve::Random) => (1, true),
            Some(&Sieve::Several(picks)) => (picks, true),
            Some(Sieve::AllButOne) => (1, false),
            _ => return ids,
        };
        let picked = self.pick_several(ids.clone(), picks, Reference::name_character);
        ids.retain(|id| picked.contains(id) == keeps_picked);
        ids
    }

    /// As `select`, and then passes over the heroes.
    pub(super) fn select_minions(&mut self, selector: &Selector, context: &Context) -> Vec<Id> {
        let mut ids = self.select(selector, context);
        ids.retain(|&id| self.game.locate(id).is_some());
        ids
    }

    pub(super) fn select_minions_in_order_of_play(
        &mut self,
        selector: &Selector,
        context: &Context,
    ) -> Vec<Id> {
        let mut ids = self.select_minions(selector, context);
        ids.sort();
        ids
    }

    /// Where one character is wanted, it is the first in order of play.
    pub(super) fn select_one(
        &mut self,
        selector: &Selector,
        context: &Context,
    ) -> Option<&Character> {
        let id = self.select(selector, context).into_iter().min()?;
        self.game.find(id)
    }

    pub(super) fn select_one_minion(
        &mut self,
        selector: &Selector,
        context: &Context,
    ) -> Option<&Character> {
        let id = self.select_minions(selector, context).into_iter().min()?;
        self.game.find(id)
    }
}
