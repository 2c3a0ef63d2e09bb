//! Runs a card's text, clause by clause ("Effects").

use super::action::with_enough_stack;
use super::enchantments::Enchantment;
use super::summons::Summons;
use super::{Action, Context, Flow, Picked};
use crate::classic::Phase;
use crate::classic::language::{Effect, Moment, Named, Players, Selector};
use crate::{Outcome, Player};

/// Why the rest of a text does not run.
pub(super) enum Halt {
    Stop,
    GameOver(Outcome),
}

impl From<Outcome> for Halt {
    fn from(outcome: Outcome) -> Halt {
        Halt::GameOver(outcome)
    }
}

/// Work that `stop` can cut short, as well as the end of the game.
pub(super) type Run = Result<(), Halt>;

impl Action<'_> {
    /// Runs a whole play, trigger or deathrattle.
    pub(super) fn run_text(&mut self, effects: &[Effect], context: &Context) -> Flow {
        match self.run(effects, context) {
            Ok(()) | Err(Halt::Stop) => Ok(()),
            Err(Halt::GameOver(outcome)) => Err(outcome),
        }
    }

    pub(super) fn run(&mut self, effects: &[Effect], context: &Context) -> Run {
        for effect in effects {
            with_enough_stack(|| self.run_clause(effect, context))?;
            self.bound_arrivals()?;
        }
        Ok(())
    }

    fn run_clause(&mut self, effect: &Effect, context: &Context) -> Run {
        let own = context.acting;
        match effect {
            Effect::Damage { to, amount, by, then } => {
                if let Some(dealt) = self.damage(to, amount, by.as_ref(), context)? {
                    self.run(then, &Context { dealt, ..*context })?;
                }
            }
            Effect::Missiles { at, count } => self.fire_missiles(at, count, context)?,
            Effect::Heal { to, amount } => self.heal(to, amount, context)?,
            Effect::Destroy(to) => self.change_characters(to, context, |it| it.marked = true)?,
            Effect::Buff { to, attack, health, spell_damage } => {
                self.buff(to, [attack, health], *spell_damage, context)?;
            }
            Effect::BuffThisTurn { to, attack } => self.buff_this_turn(to, attack, context)?,
            Effect::Set { to, attack, health, current_health } => {
                self.set_stats(to, [attack, health, current_health], context)?;
            }
            Effect::DoubleAttack(to) => {
                self.change_minions(to, context, |it| it.enchant(Enchantment::DoubleAttack))?;
            }
            Effect::Give { to, keywords } => {
                self.change_characters(to, context, |it| it.give(*keywords))?;
            }
            Effect::Strip { from, keywords } => {
                self.change_characters(from, context, |it| it.strip(*keywords))?;
            }
            Effect::Conceal(to) => {
                self.change_minions(to, context, |it| it.concealed_by[context.controller] = true)?;
            }
            Effect::Silence(to) => self.rearrange(to, context, |game, id| game.silence(id))?,
            Effect::Attach(to) => self.attach(to, context)?,
            Effect::TakeControl(of) => self.rearrange(of, context, |game, id| {
                game.change_control(id, own);
            })?,
            Effect::Borrow(of) => {
                self.rearrange(of, context, |game, id| game.borrow_minion(id, own))?
            }

            Effect::ReturnToHand { minions, cost_change } => {
                self.one_by_one(minions, context, |action, id| {
                    action.game.return_to_hand(id, *cost_change)
                })?;
            }
            Effect::Remove(minions) => self.one_by_one(minions, context, |action, id| {
                action.game.remove(id);
                action.game.update()
            })?,
            Effect::Transform { minions, into } => {
                self.one_by_one(minions, context, |action, id| {
                    action.transform_into(id, into, context)
                })?;
            }
            Effect::RunDeathrattles(minions) => {
                self.one_by_one(minions, context, Action::run_deathrattles_in_play)?;
            }

            Effect::BecomeCopy(of) => self.become_copy(of, context)?,
            Effect::BecomeHero(hero) => {
                if let Some(this) = context.this {
                    self.game.become_hero(this, hero.id(), own)?;
                }
            }
            Effect::SwapWithHand(filter) => self.swap_with_hand(filter, context)?,

            Effect::Summon { card, times, around, rightmost, health, then } => {
                let times = self.amount(times, context);
                let summons = Summons {
                    cards: card,
                    around: *around,
                    rightmost: *rightmost,
                    health: *health,
                    then,
                };
                self.summon(summons, times, context)?;
            }
            Effect::SummonCopy(of) => self.summon_copy(of, context)?,
            Effect::Replace { minions, with } => {
                self.replace(minions, with.as_ref().map(Named::id), context)?;
            }
            Effect::CheckDeaths => self.check_deaths_once()?,

            Effect::Draw(cards) => {
                for _ in 0..self.amount(cards, context) {
                    self.count_round()?;
                    self.draw(own)?;
                }
            }
            Effect::DrawThen(effects) => {
                let drawn = self.draw(own)?;
                self.run(effects, &context.with_drawn(drawn))?;
            }
            Effect::AddToHand { card, cost_change } => {
                self.add_to_hand(card, *cost_change, context)?
            }
            Effect::ShuffleIn(cards) => self.shuffle_in(cards, context)?,
            Effect::Discard(cards) => self.discard(cards, context)?,
            Effect::ChangeCards { cards, cost, attack, into } => {
                self.change_cards(cards, *cost, *attack, into.as_ref().map(Named::id), context)?;
            }
            Effect::SetSecret(cards) => self.set_secrets(cards, context)?,
            Effect::Equip(cards) => self.equip_each(cards, context)?,
            Effect::ChangeWeapon { attack, durability } => {
                self.game.change_weapon(own, (*attack).into(), (*durability).into())?;
            }
            Effect::DestroyWeapon => {
                self.game.destroy_weapon(own);
                self.game.update()?;
            }
            Effect::Armor(armor) => {
                let armor = self.amount(armor, context);
                self.gain_armor(own, armor)?;
            }
            Effect::Mana(mana) => {
                let mana = self.amount(mana, context);
                self.game.sides[own].gain_mana(mana);
            }
            Effect::Crystals(crystals) => {
                let crystals = self.roll(crystals, context);
                self.game.sides[own].gain_crystals(crystals);
            }
            Effect::SetPower(power) => self.game.set_power(own, power.id()),
            Effect::Boon => self.game.give_boon(own, context.card)?,
            Effect::Track => {
                self.check_deaths()?;
                if !self.game.sides[own].deck.is_empty() {
                    self.game.phase = Phase::Tracking;
                }
            }

            Effect::If { that, then, otherwise } => {
                self.run(if self.game.holds(that, context) { then } else { otherwise }, context)?;
            }
            Effect::OneOf(lists) => {
                if let Some(index) = self.pick_index(lists.len(), |_, it| Picked::Option(it + 1)) {
                    self.run(&lists[index], context)?;
                }
            }
            Effect::Repeat { times, effects } => {
                for _ in 0..self.amount(times, context) {
                    self.run_round(effects, context)?;
                }
            }
            Effect::ForEach { of, effects } => {
                for id in self.select(of, context) {
                    if self.game.find(id).is_some() {
                        self.run_round(effects, &context.with_it(id))?;
                    }
                }
            }
            Effect::For { player, effects } => {
                for acting in self.players(player, context) {
                    self.run_round(effects, &Context { acting, ..*context })?;
                }
            }
            Effect::Stop => return Err(Halt::Stop),
            Effect::Cancel => {
                self.cancelled |=
                    matches!(context.event.moment, Some(Moment::Cast | Moment::FatalHit));
            }
            Effect::Redirect(to) => self.redirect(to, context),
        }
        Ok(())
    }

    fn run_round(&mut self, effects: &[Effect], context: &Context) -> Run {
        self.count_round()?;
        self.run(effects, context)
    }

    fn players(&mut self, players: &Players, context: &Context) -> Vec<Player> {
        let player = match players {
            Players::Both => return Player::BOTH.to_vec(),
            Players::Own => Some(context.acting),
            Players::Enemy => Some(context.acting.opponent()),
            Players::EventPlayer => context.event.player,
            Players::EventOpponent => context.event.player.map(Player::opponent),
            Players::OwnerOf(selector) => {
                self.select_one(selector, context).map(|it| it.controller)
            }
        };
        player.into_iter().collect()
    }

    fn redirect(&mut self, to: &Selector, context: &Context) {
        let attacker = self.game.underway.attacker.map(|(id, _)| id);
        let candidates = self.select(to, context).into_iter().filter(|&id| Some(id) != attacker);
        if let Some(id) = candidates.min()
            && matches!(context.event.moment, Some(Moment::Aim | Moment::AttackDeclared))
        {
            self.game.underway.aim = Some(id);
        }
    }
}
