//! The clauses that change characters ("On characters"), other than by damage and healing.

use super::action::bound;
use super::character::Attached;
use super::enchantments::Enchantment;
use super::{Action, Character, Context, Flow, Id, Reference};
use crate::classic::language::{Amount, Query, Selector};
use crate::classic::{Kind, limits};

impl Action<'_> {
    /// Reads something for each character, with `it` naming that one.
    pub(super) fn read_for_each<T>(
        &mut self,
        ids: Vec<Id>,
        context: &Context,
        read: impl Fn(&mut Self, &Context) -> T,
    ) -> Vec<(Id, T)> {
        ids.into_iter().map(|id| (id, read(self, &context.with_it(id)))).collect()
    }

    /// Changes each character by what was read for it, and then makes one update.
    fn apply<T>(&mut self, readings: Vec<(Id, T)>, how: impl Fn(&mut Character, T)) -> Flow {
        for (id, reading) in readings {
            if let Some(character) = self.game.find_mut(id) {
                how(character, reading);
            }
        }
        self.game.update()
    }

    pub(super) fn change_all(&mut self, ids: &[Id], how: impl Fn(&mut Character)) -> Flow {
        self.game.characters_mut().filter(|character| ids.contains(&character.id)).for_each(how);
        self.game.update()
    }

    pub(super) fn change_characters(
        &mut self,
        selector: &Selector,
        context: &Context,
        how: impl Fn(&mut Character),
    ) -> Flow {
        let ids = self.select(selector, context);
        self.change_all(&ids, how)
    }

    pub(super) fn change_minions(
        &mut self,
        selector: &Selector,
        context: &Context,
        how: impl Fn(&mut Character),
    ) -> Flow {
        let ids = self.select_minions(selector, context);
        self.change_all(&ids, how)
    }

    /// As `change_minions`, for changes that may move a minion, and so go in order of play.
    pub(super) fn rearrange(
        &mut self,
        selector: &Selector,
        context: &Context,
        how: impl Fn(&mut Reference, Id),
    ) -> Flow {
        for id in self.select_minions_in_order_of_play(selector, context) {
            how(self.game, id);
        }
        self.game.update()
    }

    /// Takes minions in order of play, and passes over one that has left play by its turn.
    pub(super) fn one_by_one(
        &mut self,
        selector: &Selector,
        context: &Context,
        how: impl Fn(&mut Self, Id) -> Flow,
    ) -> Flow {
        for id in self.select_minions_in_order_of_play(selector, context) {
            if self.game.find(id).is_some() {
                how(self, id)?;
            }
        }
        Ok(())
    }

    pub(super) fn buff(
        &mut self,
        to: &Selector,
        [attack, health]: [&Amount; 2],
        spell_damage: u8,
        context: &Context,
    ) -> Flow {
        let ids = self.select_minions(to, context);
        let readings = self.read_for_each(ids, context, |action, context| {
            (action.roll(attack, context), action.amount(health, context))
        });
        self.apply(readings, |minion, (attack, health)| {
            minion.buff(attack, health);
            if spell_damage > 0 {
                minion.enchant(Enchantment::SpellDamage(spell_damage.into()));
            }
        })
    }

    pub(super) fn buff_this_turn(
        &mut self,
        to: &Selector,
        attack: &Amount,
        context: &Context,
    ) -> Flow {
        let ids = self.select(to, context);
        let readings = self.read_for_each(ids, context, |action, it| action.roll(attack, it));
        let mover = self.game.mover;
        self.apply(readings, |character, attack| {
            if character.is_minion || (character.controller == mover && attack > 0) {
                character.enchant(Enchantment::AttackThisTurn(attack));
            }
        })
    }

    /// The amounts are for Attack, maximum health and current health.
    pub(super) fn set_stats(
        &mut self,
        to: &Selector,
        amounts: [&Option<Amount>; 3],
        context: &Context,
    ) -> Flow {
        let ids = self.select(to, context);
        let readings = self.read_for_each(ids, context, |action, context| {
            amounts.map(|amount| amount.as_ref().map(|amount| action.amount(amount, context)))
        });
        self.apply(readings, |character, [attack, health, current_health]| {
            if let Some(attack) = attack.filter(|_| character.is_minion) {
                character.enchant(Enchantment::SetAttack(attack));
            }
            if let Some(health) = health {
                character.set_health(health);
            }
            if let Some(health) = current_health {
                character.set_current_health(health);
            }
        })
    }

    pub(super) fn attach(&mut self, to: &Selector, context: &Context) -> Flow {
        let Context { card, controller: caster, .. } = *context;
        let Some(attachment) = &self.format.card(card).text.attachment else { return Ok(()) };
        let attached = Attached { card, caster, delayed: attachment.delayed };
        self.change_minions(to, context, |minion| minion.attach(attached))?;

        bound(self.game.minions().all(|it| it.copies_of(attached) <= limits::GRANTS.into()))?;
        let mut cards: Vec<_> =
            self.game.minions().flat_map(|minion| &minion.attachments).map(|it| it.card).collect();
        cards.sort();
        cards.dedup();
        bound(cards.len() <= limits::ATTACHED_CARDS)
    }

    pub(super) fn transform_into(&mut self, id: Id, into: &Query, context: &Context) -> Flow {
        let cards = self.obtain(into, &context.with_it(id), |card| card.kind == Kind::Minion)?;
        let Some(first) = cards.first() else { return Ok(()) };
        self.game.transform(id, |game, player| game.new_minion(first.card, player, 0))
    }

    pub(super) fn become_copy(&mut self, of: &Selector, context: &Context) -> Flow {
        if let Some(this) = context.this.filter(|&id| self.game.locate(id).is_some())
            && let Some(model) = self.select_one_minion(of, context).cloned()
        {
            self.game.transform(this, |game, player| game.new_copy(&model, player))?;
        }
        Ok(())
    }
}
