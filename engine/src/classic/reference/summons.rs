//! Minions that effects put into play (section 4, "Summons").

use super::board::RIGHTMOST;
use super::context::Event;
use super::effects::Run;
use super::queries::Found;
use super::{Action, Context, Flow, Id, Reference};
use crate::classic::language::{Effect, Filter, Moment, Query, Selector};
use crate::classic::{CardId, Kind};

/// What a `summon` clause does in each of its rounds.
pub(super) struct Summons<'e> {
    pub cards: &'e Query,
    pub around: bool,
    pub rightmost: bool,
    pub health: Option<u8>,
    pub then: &'e [Effect],
}

impl Action<'_> {
    pub(super) fn summon(&mut self, summons: Summons<'_>, times: i32, context: &Context) -> Run {
        let player = context.acting;
        for round in 1..=times {
            if !self.game.sides[player].has_free_slot() {
                break;
            }
            self.count_round()?;
            for found in self.obtain(summons.cards, context, |card| card.kind == Kind::Minion)? {
                if !self.game.sides[player].has_free_slot() {
                    continue;
                }
                let index = match summons.rightmost {
                    true => RIGHTMOST,
                    false => self.claim_index(summons.around && round % 2 == 0, context),
                };
                let minion = self.game.new_minion(found.card, player, found.attack_bonus());
                let id = self.game.enter(minion, index)?;
                if let Some(health) = summons.health {
                    self.change_all(&[id], |it| it.health = it.health.min(health.into()))?;
                }
                self.announce_summon(id)?;
                self.run(summons.then, &context.with_it(id))?;
            }
        }
        Ok(())
    }

    /// Without a free slot nothing is picked.
    pub(super) fn summon_copy(&mut self, of: &Selector, context: &Context) -> Flow {
        if self.game.sides[context.acting].has_free_slot()
            && let Some(model) = self.select_one_minion(of, context).cloned()
        {
            let index = self.claim_index(false, context);
            let copy = self.game.new_copy(&model, context.acting);
            let id = self.game.enter(copy, index)?;
            self.announce_summon(id)?;
        }
        Ok(())
    }

    pub(super) fn replace(
        &mut self,
        minions: &Selector,
        with: Option<CardId>,
        context: &Context,
    ) -> Flow {
        let ids = self.select_minions(minions, context);
        let minions = ids.iter().filter_map(|&id| self.game.find(id));
        let successors: Vec<_> =
            minions.map(|it| (with.unwrap_or(it.card), it.controller)).collect();
        self.change_all(&ids, |minion| minion.marked = true)?;
        self.check_deaths_once()?;
        for (card, player) in successors {
            if self.game.sides[player].has_free_slot() {
                let minion = self.game.new_minion(card, player, 0);
                let id = self.game.enter(minion, RIGHTMOST)?;
                self.announce_summon(id)?;
            }
        }
        Ok(())
    }

    pub(super) fn swap_with_hand(&mut self, filter: &Filter, context: &Context) -> Flow {
        let Some((player, index)) = context.this.and_then(|id| self.game.locate(id)) else {
            return Ok(());
        };
        let mut candidates = self.game.sides[player].hand.clone();
        candidates.retain(|held| {
            self.format.card(held.card).kind == Kind::Minion
                && self.game.fits(held.card, filter, context)
        });
        let name = |game: &Reference, held: &_| game.name_card(&Found::held(player, *held));
        let Some(held) = self.pick(&candidates, name) else { return Ok(()) };

        let side = &mut self.game.sides[player];
        side.hand.retain(|other| other.id != held.id);
        let this = side.board.remove(index);
        side.receive(this.card, 0);
        let minion = self.game.new_minion(held.card, player, held.attack_bonus);
        let id = self.game.enter(minion, index)?;
        self.announce_summon(id)
    }

    /// Where the minion that a text is about to summon goes.
    fn claim_index(&mut self, on_the_left: bool, context: &Context) -> usize {
        if let Some((side, index)) = context.this.and_then(|id| self.game.locate(id))
            && side == context.acting
        {
            if on_the_left { index } else { index + 1 }
        } else if let Some(grave) = context.event.grave
            && context.event.player == Some(context.acting)
        {
            self.summoned_at_grave += 1;
            grave
        } else {
            RIGHTMOST
        }
    }

    fn announce_summon(&mut self, id: Id) -> Flow {
        self.raise_summon(Moment::Summon, id)?;
        self.raise_summon(Moment::AfterSummon, id)
    }

    /// The early or late summon triggers, if this is a minion in play.
    pub(super) fn raise_summon(&mut self, moment: Moment, id: Id) -> Flow {
        if self.game.locate(id).is_none() {
            return Ok(());
        }
        self.raise(Event::of_subject(moment, id))
    }
}
