//! Events and their lists of triggers (section 3, "Triggers"), secrets among them (section 9).

use super::action::with_enough_stack;
use super::character::Attached;
use super::context::{Event, Source, names};
use super::{Action, Context, Flow, Id, Reference};
use crate::Player;
use crate::classic::CardId;
use crate::classic::language::{Effect, Moment, Selector, Trigger, Whose};

/// A trigger on a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'f> {
    pub bearer: Id,
    role: Role,
    trigger: &'f Trigger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// Printed on a minion or weapon.
    Printed,
    Secret,
    /// With its number among the minion's copies of that attachment, from 1.
    Attached(Attached, usize),
}

impl Entry<'_> {
    pub fn is_secret(&self) -> bool {
        self.role == Role::Secret
    }
}

impl Reference {
    /// Whom an entry serves now, or `None` if it has left play, been silenced or is out of turn.
    fn context_for(&self, entry: &Entry<'_>, event: &Event) -> Option<Context> {
        let context = match entry.role {
            Role::Printed => {
                let mut bearers = Player::BOTH.into_iter().flat_map(|player| self.bearers(player));
                bearers.find(|bearer| bearer.id == entry.bearer)?.context()
            }
            Role::Secret => {
                let owner = self.mover.opponent();
                let secret = self.sides[owner].secrets.iter().find(|it| it.id == entry.bearer)?;
                Context { source: Source::Spell, ..Context::new(owner, secret.card) }
            }
            Role::Attached(attached, number) => {
                let minion =
                    self.find(entry.bearer).filter(|it| it.copies_of(attached) >= number)?;
                Context { this: Some(minion.id), ..Context::new(attached.caster, attached.card) }
            }
        };
        Some(Context { event: *event, ..context })
    }

    /// Whether an event of the kind that an entry waits for passes its filters.
    fn answers(&self, entry: &Entry<'_>, event: &Event) -> bool {
        let is_about_arrival = matches!(
            event.moment,
            Some(Moment::Play | Moment::Summon | Moment::AfterMinion | Moment::AfterSummon)
        );
        if is_about_arrival && event.subject == Some(entry.bearer) {
            return false;
        }
        let Some(context) = self.context_for(entry, event) else { return false };
        let gives = |selector: &Selector, id: Option<Id>| {
            id.and_then(|id| self.find(id)).is_some_and(|it| self.is_in(it, selector, &context))
        };
        let Trigger { whose, card, subject, other, .. } = entry.trigger;
        event
            .player
            .map_or(*whose == Whose::Both, |player| names(*whose, context.controller, player))
            && card.as_ref().is_none_or(|filter| {
                event.card.is_some_and(|card| self.fits(card, filter, &context))
            })
            && subject.as_ref().is_none_or(|selector| gives(selector, event.subject))
            && other.as_ref().is_none_or(|selector| gives(selector, self.other(event)))
    }
}

impl<'a> Action<'a> {
    /// Makes an event's list and runs it.
    pub(super) fn raise(&mut self, event: Event) -> Flow {
        let list = self.list(&event);
        self.run_list(&list, &event)
    }

    /// Raises an event, and tells whether one of its own triggers has cancelled it.
    pub(super) fn is_cancelled(&mut self, list: &[Entry<'_>], event: &Event) -> Flow<bool> {
        let of_enclosing_event = std::mem::take(&mut self.cancelled);
        self.run_list(list, event)?;
        Ok(std::mem::replace(&mut self.cancelled, of_enclosing_event))
    }

    /// The triggers that an event matches, in running order.
    pub(super) fn list(&self, event: &Event) -> Vec<Entry<'a>> {
        let (game, format) = (&*self.game, self.format);
        let mut list = Vec::new();
        let mut offer_printed = |bearer: Id, card: CardId, role: Role| {
            for trigger in &format.card(card).text.triggers {
                if event.moment == Some((game.rulings.trigger_event)(card, trigger.on)) {
                    list.push(Entry { bearer, role, trigger });
                }
            }
        };
        for player in Player::BOTH {
            game.bearers(player).for_each(|it| offer_printed(it.id, it.card, Role::Printed));
        }
        for secret in &game.sides[game.mover.opponent()].secrets {
            offer_printed(secret.id, secret.card, Role::Secret);
        }
        for minion in game.minions() {
            for copies in minion.attachments.chunk_by(|a, b| a == b) {
                let attachment = format.card(copies[0].card).text.attachment.as_ref();
                let trigger = attachment.and_then(|attachment| attachment.trigger.as_ref());
                let Some(trigger) = trigger.filter(|it| event.moment == Some(it.on)) else {
                    continue;
                };
                for number in 1..=copies.len() {
                    list.push(Entry {
                        bearer: minion.id,
                        role: Role::Attached(copies[0], number),
                        trigger,
                    });
                }
            }
        }
        list.retain(|entry| game.answers(entry, event));
        // The sort is stable, and each bearer's entries are in running order already.
        list.sort_by_key(|entry| entry.bearer);
        list
    }

    pub(super) fn run_list(&mut self, list: &[Entry<'_>], event: &Event) -> Flow {
        for entry in list {
            let Some(context) = self.game.context_for(entry, event) else { continue };
            if !self.game.allows(&entry.trigger.provided, &context) {
                continue;
            }
            if entry.is_secret() {
                with_enough_stack(|| self.reveal(entry, &context))?;
            } else {
                self.run_trigger(&entry.trigger.effects, &context)?;
            }
        }
        Ok(())
    }

    fn reveal(&mut self, secret: &Entry<'_>, context: &Context) -> Flow {
        self.game.sides[context.controller].secrets.retain(|other| other.id != secret.bearer);
        self.game.update()?;
        self.run_trigger(&secret.trigger.effects, context)?;
        self.raise(Event::of_card(Moment::Secret, context.controller, context.card))
    }

    /// Runs a text that counts towards the action's bound on triggers.
    pub(super) fn run_trigger(&mut self, effects: &[Effect], context: &Context) -> Flow {
        self.count_trigger()?;
        self.run_text(effects, context)
    }
}
