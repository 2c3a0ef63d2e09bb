//! Runs a card's text, clause by clause.

use super::action::{pick_index, pick_where};
use super::character::Enchantment;
use super::select::Context;
use super::side::Side;
use super::{Action, Character, Flow, Id, Reference};
use crate::classic::language::{Amount, Effect, Who, Whose};
use crate::classic::{CardId, Grant, Tribe, limits};
use crate::{Outcome, Player};

impl Action<'_> {
    pub(super) fn run(&mut self, effects: &[Effect], context: &mut Context) -> Flow {
        effects.iter().try_for_each(|&effect| self.run_clause(effect, context))
    }

    fn run_clause(&mut self, effect: Effect, context: &mut Context) -> Flow {
        let (own, enemy) = (context.controller, context.controller.opponent());
        match effect {
            Effect::Damage(who, amount) => {
                let targets = self.select(who, context);
                self.damage(&targets, amount, context)
            }
            Effect::Missiles(missiles, group) => self.fire_missiles(missiles, group, context),
            Effect::Heal(who, amount) => {
                let targets = self.select(who, context);
                self.heal(targets, amount, context)
            }
            Effect::Destroy(who) => self.change(who, context, |target| target.marked = true),
            Effect::Silence(who) => self.rearrange(who, context, Reference::silence),

            Effect::Buff(who, attack, health) => {
                self.change(who, context, |target| target.buff(attack.into(), health.into()))
            }
            Effect::BuffPer(who, attack, health, amount) => {
                self.change_by(who, amount, context, |target, times| {
                    target.buff(i32::from(attack) * times, i32::from(health) * times);
                })
            }
            Effect::AttackThisTurn(who, attack) => {
                self.enchant(who, context, Enchantment::AttackThisTurn(attack.into()))
            }
            Effect::SetAttack(who, amount) => {
                self.change_by(who, amount, context, |target, attack| {
                    target.enchant(Enchantment::SetAttack(attack));
                })
            }
            Effect::SetHealth(who, health) => {
                self.change(who, context, |target| target.set_health(health.into()))
            }
            Effect::DoubleAttack(who) => self.enchant(who, context, Enchantment::DoubleAttack),
            Effect::SwapStats(who) => self.change(who, context, |target| {
                target.enchant(Enchantment::SetAttack(target.health.max(0)));
                target.set_health(target.attack);
            }),
            Effect::Give(who, keywords) => {
                self.change(who, context, |target| target.keywords.insert(keywords))
            }
            Effect::Strip(who, keywords) => {
                self.change(who, context, |target| target.strip(keywords))
            }
            Effect::Conceal(who) => self.enchant(who, context, Enchantment::ConcealedBy(own)),
            Effect::GiveSpellDamage(who) => self.give_spell_damage(who, context),
            Effect::Attach(who, grant) => self.attach(who, grant, context),

            Effect::Transform(who, pool) => self.transform_into_one_of(who, pool, context),
            Effect::ReturnToHand(who, cost_change) => {
                let mut targets = self.select(who, context);
                targets.sort();
                targets.into_iter().try_for_each(|id| self.game.return_to_hand(id, cost_change))
            }
            Effect::TakeControl(who) => self.rearrange(who, context, |game, id| {
                game.change_control(id, own);
            }),
            Effect::Borrow(who) => self.rearrange(who, context, |game, id| {
                if let Some(minion) = game.change_control(id, own) {
                    minion.enchant(Enchantment::Borrowed);
                    minion.new_arrival = false;
                }
            }),

            Effect::Summon(whose, card, amount) => {
                self.repeat(whose, amount, context, |action, player| {
                    action.summon(card, player, context)
                })
            }
            Effect::SummonOneOf(pool) => self.summon_one_of(pool, context),
            Effect::SummonMissing(pool) => {
                let mut missing = pool.to_vec();
                missing.retain(|&card| !self.game.sides[own].has_minion(card));
                self.summon_one_of(&missing, context)
            }
            Effect::SummonAround(card, copies) => self.summon_around(card, copies, context),
            Effect::SummonDecoy(card) => {
                self.aim = self.summon(card, own, context)?.or(self.aim);
                Ok(())
            }

            Effect::Draw(whose, amount) => {
                self.repeat(whose, amount, context, |action, player| action.draw(player, 0))
            }
            Effect::DrawWithCostChange(change) => self.draw(own, change).map(drop),
            Effect::Discard => {
                let hand = &mut self.game.sides[own].hand;
                if let Some(slot) = pick_index(self.chance, hand.len()) {
                    hand.remove(slot);
                }
                Ok(())
            }
            Effect::DiscardHand => self.change_sides(Whose::Own, context, |side| side.hand.clear()),
            Effect::AddToHand(whose, pool) => {
                for player in context.players(whose) {
                    self.hand_out(player, pool.to_vec(), 1);
                }
                Ok(())
            }
            Effect::Fetch(tribe, otherwise) => {
                self.fetch(own, tribe, otherwise);
                Ok(())
            }
            Effect::CopyFromEnemyHand => {
                let held = self.game.sides[enemy].hand.iter().map(|held| held.card).collect();
                self.hand_out(own, held, 1);
                Ok(())
            }
            Effect::CopyTwoFromEnemyDeck => {
                self.hand_out(own, self.game.sides[enemy].deck.clone(), 2);
                Ok(())
            }

            Effect::Armor(armor) => {
                self.change_sides(Whose::Own, context, |side| side.armor += i32::from(armor))
            }
            Effect::GainMana(mana) => {
                self.change_sides(Whose::Own, context, |side| side.gain_mana(mana))
            }
            Effect::GainCrystals(whose, crystals) => {
                self.change_sides(whose, context, |side| side.gain_crystals(crystals))
            }
            Effect::GainFullCrystals(crystals) => {
                let gain = self.game.rulings.gain_full_crystals;
                self.change_sides(Whose::Own, context, |side| gain(side, crystals))
            }
            Effect::LoseCrystal => self.change_sides(Whose::Own, context, |side| {
                side.crystals = side.crystals.saturating_sub(1);
                side.mana = side.mana.min(side.crystals);
            }),
            Effect::Bless(whose, boons) => {
                self.change_sides(whose, context, |side| side.boons.insert(boons))
            }

            Effect::Equip(card) => self.game.equip(own, card),
            Effect::BuffWeapon(whose, attack, durability) => {
                self.change_sides(whose, context, |side| {
                    if let Some(weapon) = &mut side.weapon {
                        weapon.attack += i32::from(attack);
                        weapon.durability += i32::from(durability);
                    }
                })
            }
            Effect::DestroyWeapon(whose) => {
                self.change_sides(whose, context, |side| side.weapon = None)
            }
            Effect::DestroyEnemySecrets => {
                self.change_sides(Whose::Enemy, context, |side| side.secrets.clear())
            }

            Effect::If(condition, then, otherwise) => {
                self.run(if self.holds(condition, context) { then } else { otherwise }, context)
            }
            Effect::Odd(oddity) => self.run_oddity(oddity, context),
        }
    }

    /// Changes each character named, and then makes one update.
    pub(super) fn change(
        &mut self,
        who: Who,
        context: &Context,
        how: impl Fn(&mut Character),
    ) -> Flow {
        self.change_by(who, Amount::Fixed(0), context, |target, _| how(target))
    }

    fn change_by(
        &mut self,
        who: Who,
        amount: Amount,
        context: &Context,
        how: impl Fn(&mut Character, i32),
    ) -> Flow {
        let targets = self.select(who, context);
        let Some(amount) = self.amount(amount, context) else { return Ok(()) };
        for target in self.game.characters_mut().filter(|target| targets.contains(&target.id)) {
            how(target, amount);
        }
        self.game.update()
    }

    fn enchant(&mut self, who: Who, context: &Context, enchantment: Enchantment) -> Flow {
        self.change(who, context, |target| target.enchant(enchantment))
    }

    /// As `change`, for changes that may move a minion, and so go in order of play.
    fn rearrange(&mut self, who: Who, context: &Context, how: impl Fn(&mut Reference, Id)) -> Flow {
        let mut targets = self.select(who, context);
        targets.sort();
        targets.into_iter().for_each(|id| how(self.game, id));
        self.game.update()
    }

    fn change_sides(&mut self, whose: Whose, context: &Context, how: impl Fn(&mut Side)) -> Flow {
        context.players(whose).for_each(|player| how(&mut self.game.sides[player]));
        self.game.update()
    }

    /// Does something for each player named, as many times as the amount says.
    fn repeat<T>(
        &mut self,
        whose: Whose,
        amount: Amount,
        context: &Context,
        step: impl Fn(&mut Self, Player) -> Flow<T>,
    ) -> Flow {
        let times = self.amount(amount, context).unwrap_or(0);
        for player in context.players(whose) {
            for _ in 0..times {
                step(self, player)?;
            }
        }
        Ok(())
    }

    fn give_spell_damage(&mut self, who: Who, context: &Context) -> Flow {
        self.enchant(who, context, Enchantment::SpellDamage(1))?;
        let most = limits::GRANTED_SPELL_DAMAGE.into();
        self.bound_minions(|minion| minion.enchanted().spell_damage <= most)
    }

    fn attach(&mut self, who: Who, grant: Grant, context: &Context) -> Flow {
        let granted = (grant, context.controller);
        self.enchant(who, context, Enchantment::Granted(grant, context.controller))?;
        let most = limits::GRANTS.into();
        self.bound_minions(|minion| minion.grants().filter(|&held| held == granted).count() <= most)
    }

    fn bound_minions(&self, is_within: impl Fn(&Character) -> bool) -> Flow {
        if self.game.minions().all(is_within) { Ok(()) } else { Err(Outcome::Overflow) }
    }

    fn transform_into_one_of(&mut self, who: Who, pool: &[CardId], context: &mut Context) -> Flow {
        for id in self.select(who, context) {
            if let Some(card) = self.pick(pool) {
                self.game
                    .transform(id, context, |id, player| Character::fresh(id, card, player))?;
            }
        }
        Ok(())
    }

    /// Gives a player fresh copies of different random cards of the pool.
    fn hand_out(&mut self, player: Player, mut pool: Vec<CardId>, cards: usize) {
        for _ in 0..cards {
            if let Some(index) = pick_index(self.chance, pool.len()) {
                self.game.sides[player].receive(pool.remove(index), 0);
            }
        }
    }

    fn fetch(&mut self, player: Player, tribe: Tribe, otherwise: Option<CardId>) {
        let side = &mut self.game.sides[player];
        let found = pick_where(self.chance, &side.deck, |card| card.card().tribe == Some(tribe));
        if let Some(card) = found.map(|index| side.deck.remove(index)).or(otherwise) {
            side.receive(card, 0);
        }
    }
}
