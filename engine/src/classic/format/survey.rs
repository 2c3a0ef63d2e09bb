//! Walks one field of a card, and refuses the first word that is out of place or misused.

use super::arguments::{flaw_of, flaw_of_effect};
use super::check::{Checked, Flaw};
use super::scope::{Scope, looks_at_hidden, misread_by_aura, needs, scope_of};
use crate::classic::Kind;
use crate::classic::language::{
    Condition, Effect, Named, Part, Passive, Play, Query, Sieve, Text, Trigger, Whose, Zone,
};

const DEEPEST: usize = 12;

pub(super) struct Survey<'a> {
    field: &'static str,
    text: &'a Text,
    kind_of: &'a dyn Fn(&str) -> Result<Kind, String>,
    /// The words passed so far, by which a flaw is found in the source.
    passed: Vec<&'a str>,
    depth: usize,
}

impl<'a> Survey<'a> {
    pub fn new(
        field: &'static str,
        text: &'a Text,
        kind_of: &'a dyn Fn(&str) -> Result<Kind, String>,
    ) -> Survey<'a> {
        Survey { field, text, kind_of, passed: Vec::new(), depth: 0 }
    }

    pub fn field(&self) -> &'static str {
        self.field
    }

    pub fn expect(&self, holds: bool, word: &str, cause: impl FnOnce() -> String) -> Checked {
        if holds {
            return Ok(());
        }
        let earlier = self.passed.iter().filter(|&&passed| passed == word).count();
        Err(Flaw { field: self.field, word: Some((word.into(), earlier)), cause: cause() })
    }

    pub fn play(&mut self, play: &'a Play, scope: Scope) -> Checked {
        let before =
            play.needs.iter().map(Part::Condition).chain(play.aim.iter().map(Part::Selector));
        before.into_iter().try_for_each(|part| self.part(part, Scope::KNOWN_TO_PLAYER))?;
        let aimed = Scope::TARGET.when(play.aim.is_some());
        self.effects(
            &play.effects,
            scope | aimed | Scope::BEING_PLAYED.when(self.text.kind.is_playable()),
        )
    }

    pub fn trigger(&mut self, trigger: &'a Trigger, scope: Scope) -> Checked {
        let (event, moment): (_, &str) = (Scope::of_event(trigger.on), trigger.on.into());
        let filters = [
            ("whose", trigger.whose != Whose::Both, Scope::EVENT_PLAYER),
            ("card", trigger.card.is_some(), Scope::EVENT_CARD),
            ("subject", trigger.subject.is_some(), Scope::SUBJECT),
            ("other", trigger.other.is_some(), Scope::OTHER),
        ];
        for (filter, is_given, needed) in filters {
            self.expect(!is_given || event.contains(needed), moment, || {
                format!("the event `{moment}` has nothing for `{filter}` to test")
            })?;
        }
        self.part(Part::Trigger(trigger), scope | event)
    }

    pub fn effects(&mut self, effects: &'a [Effect], scope: Scope) -> Checked {
        effects.iter().try_for_each(|effect| self.part(Part::Effect(effect), scope))
    }

    pub fn part(&mut self, part: Part<'a>, scope: Scope) -> Checked {
        let word = match part {
            Part::Named(card) => Some(&*card.slug),
            _ => part.word().map(|(_, word)| word),
        };
        if let Some(cause) = self.misplaced(part, scope).or_else(|| misread_by_aura(part, scope)) {
            // A selector has no word of its own, so the step at fault stands for it.
            let step = match part {
                Part::Selector(steps) => {
                    steps.0.iter().find(|it| it.is_pick() || **it == Sieve::Damaged)
                }
                _ => None,
            };
            self.expect(false, word.or(step.map(Into::into)).unwrap_or_default(), || cause)?;
        }
        self.expect(word.is_none() || self.depth < DEEPEST, word.unwrap_or_default(), || {
            format!("a card's words nest at most {DEEPEST} deep")
        })?;
        self.passed.extend(word);
        self.depth += usize::from(word.is_some());
        for child in part.children() {
            self.part(child, scope_of(child, part, scope))?;
        }
        self.depth -= usize::from(word.is_some());
        Ok(())
    }

    fn misplaced(&self, part: Part<'_>, scope: Scope) -> Option<String> {
        let word = part.word().map_or("", |(_, word)| word);
        if let Some((needed, place)) = needs(part)
            && !scope.contains(needed)
        {
            return Some(format!("`{word}` has a meaning only {place}"));
        }
        if looks_at_hidden(part, scope) {
            return Some(
                "here a text may count cards that are hidden from a player, but not look at them"
                    .into(),
            );
        }
        match part {
            Part::Named(card) => (self.kind_of)(&card.slug).err(),
            Part::Effect(effect) => {
                self.misused(effect).or_else(|| flaw_of_effect(effect).map(Into::into))
            }
            Part::Passive(Passive::PowerAs { power, acts_as }) => {
                self.wrong_kind([power, acts_as], &[Kind::HeroPower], word)
            }
            Part::Condition(Condition::Died(card)) => {
                self.wrong_kind([card], &[Kind::Minion], word)
            }
            _ => flaw_of(part, scope).map(Into::into),
        }
    }

    /// An effect that names a card of the wrong type, or a field that its own card lacks.
    fn misused(&self, effect: &Effect) -> Option<String> {
        use Effect::*;
        use Kind::{Hero, HeroPower, Minion, Spell, Weapon};
        fn listed(query: &Query) -> &[Named] {
            if let Zone::List(cards) = &query.from { cards } else { &[] }
        }
        let (word, playable) = (effect.into(), &[Minion, Spell, Weapon]);
        match effect {
            Summon { card, .. } | Transform { into: card, .. } => {
                self.wrong_kind(listed(card), &[Minion], word)
            }
            Replace { with, .. } => self.wrong_kind(with, &[Minion], word),
            AddToHand { card, .. } | ShuffleIn(card) => {
                self.wrong_kind(listed(card), playable, word)
            }
            ChangeCards { into, .. } => self.wrong_kind(into, playable, word),
            SetSecret(card) => self.wrong_kind(listed(card), &[Spell], word),
            Equip(card) => self.wrong_kind(listed(card), &[Weapon], word),
            BecomeHero(card) => self.wrong_kind([card], &[Hero], word),
            SetPower(card) => self.wrong_kind([card], &[HeroPower], word),
            Attach(_) if self.text.attachment.is_none() => {
                Some("the card has no `attachment`".into())
            }
            Boon if self.text.boon.is_none() => Some("the card has no field `boon`".into()),
            _ => None,
        }
    }

    fn wrong_kind<'n>(
        &self,
        cards: impl IntoIterator<Item = &'n Named>,
        wanted: &[Kind],
        word: &str,
    ) -> Option<String> {
        cards.into_iter().find_map(|Named { slug, .. }| {
            let kind = (self.kind_of)(slug).ok().filter(|kind| !wanted.contains(kind))?;
            Some(format!("`{word}` cannot use `{slug}`, which is a {kind}"))
        })
    }
}
