//! Events and their lists of triggers (section 3), secrets among them (section 9).

use super::damage::Hit;
use super::select::{Context, is_among, names};
use super::{Action, Flow, Id, Reference};
use crate::classic::language::{Condition, Effect, Kinds, On, Trigger};
use crate::classic::{CardId, Grant, Kind, limits};
use crate::{Outcome, Player};

/// The stack that must be left before a trigger runs, and how much is added when it is not.
const STACK_MARGIN: usize = 128 << 10;
const STACK_GROWTH: usize = 2 << 20;

/// Something that triggers can match. Turns, cards and spells are the mover's.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    TurnStart,
    TurnEnd,
    CardPlayed { card: CardId, minion: Option<Id> },
    SpellCast,
    SpellOnMinion,
    AfterSpell,
    MinionPlayed(Id),
    EarlySummon(Id),
    LateSummon(Id),
    Hit(Hit),
    FatalHit(Player),
    Healed(Id),
    Death(CardId, Player),
    AfterDeath { card: CardId, side: Player, index: usize },
    SecretRevealed,
    AttackDeclared { attacker: Id, by_hero: bool, defender: Id },
    Attacking { attacker: Id, defender: Id },
}

/// A trigger that matched an event.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    bearer: Id,
    /// The kind and caster, unless the trigger is printed.
    granted: Option<(Grant, Player)>,
    trigger: Trigger,
}

impl Event {
    /// The minion that is played or summoned, which may not react.
    fn newcomer(self) -> Option<Id> {
        match self {
            Event::CardPlayed { minion, .. } => minion,
            Event::MinionPlayed(id) | Event::EarlySummon(id) | Event::LateSummon(id) => Some(id),
            _ => None,
        }
    }

    /// Tells a trigger's text what has happened.
    fn fill_in(self, context: &mut Context, mover: Player) {
        match self {
            Event::CardPlayed { card, .. } => context.card = Some((card, mover)),
            Event::Death(card, side) => context.card = Some((card, side)),
            Event::AfterDeath { card, side, index } => {
                (context.card, context.grave) = (Some((card, side)), Some(index));
            }
            Event::Hit(hit) => (context.subject, context.amount) = (Some(hit.target), hit.amount),
            Event::MinionPlayed(subject)
            | Event::EarlySummon(subject)
            | Event::LateSummon(subject)
            | Event::Healed(subject)
            | Event::AttackDeclared { attacker: subject, .. }
            | Event::Attacking { attacker: subject, .. } => context.subject = Some(subject),
            _ => {}
        }
    }
}

impl Reference {
    /// The triggers that an event matches, in running order.
    pub(super) fn list(&self, event: Event) -> Vec<Entry> {
        let mut list = Vec::new();
        let mut offer = |bearer, controller, granted, trigger: &Trigger| {
            if event.newcomer() != Some(bearer)
                && self.matches(&trigger.on, event, bearer, controller)
            {
                list.push(Entry { bearer, granted, trigger: *trigger });
            }
        };
        for player in Player::BOTH {
            let side = &self.sides[player];
            for minion in &side.board {
                if let Some(trigger) = minion.text().and_then(|card| card.trigger.as_ref()) {
                    let on = (self.rulings.trigger_event)(minion.card, trigger.on);
                    offer(minion.id, player, None, &Trigger { on, ..*trigger });
                }
                for (grant, caster) in minion.grants() {
                    let Some(on) = grant.on() else { continue };
                    let trigger =
                        Trigger { on, provided: Condition::Always, effects: grant.effects() };
                    offer(minion.id, caster, Some((grant, caster)), &trigger);
                }
            }
            let weapon = side.weapon.iter().map(|weapon| (weapon.id, weapon.card));
            let secrets = side.secrets.iter().map(|secret| (secret.id, secret.card));
            for (id, card) in weapon.chain(secrets.filter(|_| player != self.mover)) {
                if let Some(trigger) = &card.card().trigger {
                    offer(id, player, None, trigger);
                }
            }
        }
        list.sort_by_key(|entry| (entry.bearer, entry.granted));
        list
    }

    fn matches(&self, on: &On, event: Event, bearer: Id, controller: Player) -> bool {
        let is_in = |id, group| {
            let context = Context { this: Some(bearer), ..Context::of(controller) };
            self.find(id).is_some_and(|character| character.is_in(group, &context))
        };
        let own_hero = self.sides[controller].hero.id;
        match (*on, event) {
            (On::TurnStart(whose), Event::TurnStart) | (On::TurnEnd(whose), Event::TurnEnd) => {
                names(whose, controller, self.mover)
            }
            (On::CardPlayed(whose, cards), Event::CardPlayed { card, .. }) => {
                names(whose, controller, self.mover) && is_among(cards, card)
            }
            (On::EnemySpell, Event::SpellCast)
            | (On::EnemySpellOnMinion, Event::SpellOnMinion)
            | (On::EnemyPlayedMinion, Event::MinionPlayed(_)) => controller != self.mover,
            (On::AfterOwnSpell, Event::AfterSpell) => controller == self.mover,
            (On::EarlySummon(group), Event::EarlySummon(subject))
            | (On::LateSummon(group), Event::LateSummon(subject))
            | (On::Healed(group), Event::Healed(subject)) => is_in(subject, group),
            (On::Hit(group), Event::Hit(hit)) => is_in(hit.target, group),
            (On::HitOnThis, Event::Hit(hit)) => hit.target == bearer,
            (On::HitByThis, Event::Hit(hit)) => hit.source == Some(bearer),
            (On::FatalHit, Event::FatalHit(side))
            | (On::AfterOwnDeath, Event::AfterDeath { side, .. }) => side == controller,
            (On::Death(whose, tribe), Event::Death(card, side)) => {
                names(whose, controller, side) && (tribe.is_none() || tribe == card.card().tribe)
            }
            (On::SecretRevealed, Event::SecretRevealed) => true,
            (On::AttackDeclared(kinds, group), Event::AttackDeclared { by_hero, defender, .. }) => {
                let attacker_kind = if by_hero { Kinds::Heroes } else { Kinds::Minions };
                [Kinds::Characters, attacker_kind].contains(&kinds) && is_in(defender, group)
            }
            (On::ThisAttacks, Event::Attacking { attacker, .. }) => attacker == bearer,
            (On::OwnHeroAttacks, Event::Attacking { attacker, .. }) => attacker == own_hero,
            (On::OwnHeroAttacked, Event::Attacking { defender, .. }) => defender == own_hero,
            _ => false,
        }
    }

    /// Whom an entry serves now, or `None` if it has left play or been silenced.
    fn context_for(&self, entry: &Entry) -> Option<Context> {
        if let Some(minion) = self.find(entry.bearer) {
            let controller = match entry.granted {
                Some(granted) => minion.grants().find(|&kept| kept == granted)?.1,
                None => minion.text().map(|_| minion.controller)?,
            };
            return Some(Context { this: Some(minion.id), ..Context::of(controller) });
        }
        Player::BOTH.into_iter().find_map(|player| {
            let side = &self.sides[player];
            let kind = if side.weapon.is_some_and(|weapon| weapon.id == entry.bearer) {
                Kind::Weapon
            } else if side.secrets.iter().any(|secret| secret.id == entry.bearer) {
                Kind::Spell
            } else {
                return None;
            };
            Some(Context { kind, ..Context::of(player) })
        })
    }
}

impl Action<'_> {
    /// Makes an event's list and runs it.
    pub(super) fn raise(&mut self, event: Event) -> Flow {
        let list = self.game.list(event);
        self.run_list(&list, event)
    }

    pub(super) fn run_list(&mut self, list: &[Entry], event: Event) -> Flow {
        for entry in list {
            let Some(mut context) = self.game.context_for(entry) else { continue };
            event.fill_in(&mut context, self.game.mover);
            if !self.holds(entry.trigger.provided, &context) {
                continue;
            }
            let is_secret = context.kind == Kind::Spell;
            if is_secret {
                let secrets = &mut self.game.sides[context.controller].secrets;
                secrets.retain(|secret| secret.id != entry.bearer);
            }
            self.run_trigger(entry.trigger.effects, context)?;
            if is_secret {
                self.raise(Event::SecretRevealed)?;
            }
        }
        Ok(())
    }

    /// Runs one trigger, deathrattle or secret, which counts towards the action's bound.
    pub(super) fn run_trigger(&mut self, effects: &[Effect], mut context: Context) -> Flow {
        self.triggers_run += 1;
        if self.triggers_run > limits::TRIGGERS {
            return Err(Outcome::Overflow);
        }
        // All the triggers that the bound allows may be nested in one another.
        stacker::maybe_grow(STACK_MARGIN, STACK_GROWTH, || self.run(effects, &mut context))
    }
}
