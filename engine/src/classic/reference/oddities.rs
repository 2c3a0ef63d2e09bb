//! What only one card does (sections 9 and 12).

use super::action::pick_where;
use super::board::RIGHTMOST;
use super::damage::{Hit, Hits};
use super::select::{Context, Ids};
use super::{Action, Character, Flow};
use crate::classic::language::{Amount, Oddity, Who};
use crate::classic::{CardId, Keywords, Kind, Phase, limits};

const ALEXSTRASZA_HEALTH: i32 = 15;

impl Action<'_> {
    pub(super) fn run_oddity(&mut self, oddity: Oddity, context: &mut Context) -> Flow {
        let own = context.controller;
        match oddity {
            Oddity::SwapWithHand => self.swap_with_hand(context)?,
            Oddity::SetHeroHealthTo15 => self.change(Who::Target, context, |hero| {
                if hero.max_health < ALEXSTRASZA_HEALTH {
                    hero.set_health(ALEXSTRASZA_HEALTH);
                } else {
                    hero.health = ALEXSTRASZA_HEALTH;
                }
            })?,
            Oddity::Reincarnate => {
                if let Some((card, _)) = context.card {
                    self.summon(card, own, context)?;
                }
            }
            Oddity::Betray => self.betray(context)?,
            Oddity::Counter => self.countered = true,
            Oddity::BecomeCopy => {
                if let (Some(this), Some(model)) = (context.this, self.game.named(context.target)) {
                    let (model, copy) = (model.clone(), self.game.rulings.copy);
                    self.game.transform(this, context, |id, player| copy(&model, id, player))?;
                }
            }
            Oddity::ReturnAtEndOfTurn => {
                self.game.headcracks = (self.game.headcracks + 1).min(limits::HAND as u8);
            }
            Oddity::DrawAndDamageByCost => {
                let cost = self.draw(own, 0)?.map_or(0, |card| card.card().cost);
                let targets = self.select(Who::Target, context);
                self.damage(&targets, Amount::Fixed(cost), context)?;
            }
            Oddity::BecomeHero => self.become_hero(context)?,
            Oddity::PassSpellOn => {
                if let Some((card, caster)) = context.card {
                    self.game.sides[caster.opponent()].receive(card, 0);
                }
            }
            Oddity::SummonFromEnemyDeck => {
                let mut pool = self.game.sides[own.opponent()].deck.clone();
                pool.retain(|card| card.card().kind == Kind::Minion);
                if pool.is_empty() {
                    pool.push(CardId::ShadowOfNothing);
                }
                self.summon_one_of(&pool, context)?;
            }
            Oddity::SummonCopy => self.summon_copy(context)?,
            Oddity::Misdirect => {
                self.aim = self.pick(&self.misdirection_candidates(context)).or(self.aim);
            }
            Oddity::Redeem => self.redeem(context)?,
            Oddity::Shadowform => self.take_shadowform(context),
            Oddity::Track => {
                if !self.game.sides[own].deck.is_empty() {
                    self.game.phase = Phase::Tracking;
                }
            }
            Oddity::DevourNeighbours => self.devour_neighbours(context)?,
        }
        Ok(())
    }

    pub(super) fn misdirection_candidates(&self, context: &Context) -> Ids {
        let fighters = [context.subject, self.aim];
        let candidates = self.game.characters().filter(|character| {
            !character.is_dying()
                && !character.has(Keywords::IMMUNE)
                && !fighters.contains(&Some(character.id))
        });
        candidates.map(|character| character.id).collect()
    }

    fn swap_with_hand(&mut self, context: &Context) -> Flow {
        let Some(index) = self.game.summoner_index(context) else { return Ok(()) };
        let side = &mut self.game.sides[context.controller];
        let slot =
            pick_where(self.chance, &side.hand, |held| held.card.card().kind == Kind::Minion);
        let Some(slot) = slot else { return Ok(()) };
        let card = side.hand.remove(slot).card;
        let this = side.board.remove(index);
        side.receive(this.card, 0);
        self.summon_at(card, context.controller, index).map(drop)
    }

    fn betray(&mut self, context: &Context) -> Flow {
        let Some(traitor) = self.game.named(context.target) else { return Ok(()) };
        let hit = |target| Hit { source: Some(traitor.id), target, amount: traitor.attack };
        let mut hits: Hits = self.game.neighbours(context.target).into_iter().map(hit).collect();
        self.deal(&mut hits)
    }

    fn become_hero(&mut self, context: &mut Context) -> Flow {
        if context.this.and_then(|id| self.game.remove(id)).is_none() {
            return Ok(());
        }
        let side = &mut self.game.sides[context.controller];
        side.hero = Character {
            attacks_made: side.hero.attacks_made,
            marked: side.lost,
            ..Character::fresh(side.hero.id, CardId::LordJaraxxusHero, context.controller)
        };
        side.armor = 0;
        side.power = CardId::Inferno;
        context.this = Some(side.hero.id);
        self.game.power_used = false;
        self.game.equip(context.controller, CardId::BloodFury)
    }

    /// The secret's condition has made sure of a free slot.
    fn summon_copy(&mut self, context: &Context) -> Flow {
        let id = self.game.next_id();
        let copy = match self.game.named(context.subject) {
            Some(minion) if minion.is_minion() => {
                (self.game.rulings.copy)(minion, id, context.controller)
            }
            Some(_hero) => Character::fresh(id, CardId::LordJaraxxus, context.controller),
            None => return Ok(()),
        };
        self.game.enter(copy, RIGHTMOST)?;
        self.announce_summon(id)
    }

    /// The secret's condition has made sure of a free slot.
    fn redeem(&mut self, context: &Context) -> Flow {
        let (Some((card, player)), Some(grave)) = (context.card, context.grave) else {
            return Ok(());
        };
        let id = self.game.next_id();
        let index = (self.game.rulings.redemption_index)(grave);
        self.game.enter(Character::fresh(id, card, player), index)?;
        let newcomer = Context { subject: Some(id), ..*context };
        self.change(Who::Subject, &newcomer, |minion| minion.health = 1)?;
        self.announce_summon(id)
    }

    fn take_shadowform(&mut self, context: &Context) {
        let power = &mut self.game.sides[context.controller].power;
        *power = match *power {
            CardId::MindShatter => return,
            CardId::MindSpike => CardId::MindShatter,
            _ => CardId::MindSpike,
        };
        self.game.power_used = false;
    }

    fn devour_neighbours(&mut self, context: &Context) -> Flow {
        let (mut attack, mut health) = (0, 0);
        for id in self.game.neighbours(context.this) {
            if let Some(neighbour) = self.game.find_mut(id) {
                neighbour.marked = true;
                attack += neighbour.attack;
                health += neighbour.health.max(0);
            }
        }
        self.change(Who::This, context, |terror| terror.buff(attack, health))
    }
}
