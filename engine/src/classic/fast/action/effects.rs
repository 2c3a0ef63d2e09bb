//! Interprets the clauses of a card's text.

use super::damage::Source;
use super::{Action, Trace};
use crate::classic::fast::parts::{Set, Slot};
use crate::classic::fast::select::{Context, players};
use crate::classic::fast::tables::fresh;
use crate::classic::language::{Amount, Effect, Who};
use crate::classic::{EventKind, HandCard};

impl<T: Trace> Action<'_, T> {
    #[inline(always)]
    pub(super) fn run(&mut self, effects: &[Effect], context: &Context) {
        for effect in effects {
            self.credit_clause(
                context.card,
                effect,
                #[inline(always)]
                |action| match *effect {
                    // By far the commonest clause, so it is spared the general dispatch.
                    Effect::Damage(Who::Target, Amount::Fixed(amount)) => {
                        action.damage_target(amount.into(), context)
                    }
                    _ => _ = action.run_clause(effect, context),
                },
            );
        }
    }

    #[inline(never)]
    fn damage_target(&mut self, amount: i32, context: &Context) {
        if let Some(target) = self.state.find(context.target) {
            let amount = self.amplified(amount, true, context);
            self.deal_one(target, Source::of(self.state, context), amount);
        }
    }

    /// Gives `None` where the clause stops because something that it needs is missing.
    #[inline(never)]
    fn run_clause(&mut self, effect: &Effect, context: &Context) -> Option<()> {
        let own = context.controller;
        match *effect {
            Effect::Damage(ref who, ref amount) => self.damage(who, amount, context)?,
            Effect::Missiles(missiles, ref group) => self.fire_missiles(missiles, group, context),
            Effect::Heal(ref who, ref amount) => {
                let targets = self.select(who, context);
                let amount = self.amount(amount, context)?;
                self.heal(targets, amount, context);
            }
            Effect::Destroy(ref who) => self.on(who, context, Self::mark_destroyed),
            Effect::Silence(ref who) => self.on(who, context, Self::silence),

            Effect::Buff(ref who, attack, health) => {
                self.on(who, context, |action, set| action.buff(set, attack.into(), health.into()))
            }
            Effect::BuffPer(ref who, attack, health, ref times) => {
                let targets = self.select(who, context);
                let times = self.amount(times, context)?;
                self.buff(targets, i32::from(attack) * times, i32::from(health) * times);
            }
            Effect::AttackThisTurn(ref who, attack) => {
                self.on(who, context, |action, set| action.buff_this_turn(set, attack.into()))
            }
            Effect::SetAttack(ref who, ref attack) => {
                let targets = self.select(who, context);
                let attack = self.amount(attack, context)?;
                self.enchant(targets, |state, slot| state.enchant_attack(slot, |_| attack));
            }
            Effect::SetHealth(ref who, health) => self.on(who, context, |action, set| {
                action.enchant(set, |state, slot| state.set_max_health(slot, health.into(), 0));
            }),
            Effect::DoubleAttack(ref who) => self.on(who, context, |action, set| {
                action.enchant(set, |state, slot| state.enchant_attack(slot, |attack| attack * 2));
            }),
            Effect::SwapStats(ref who) => self.on(who, context, Self::swap_stats),
            Effect::Give(ref who, keywords) => {
                self.on(who, context, |action, set| action.give(set, keywords))
            }
            Effect::Strip(ref who, keywords) => {
                self.on(who, context, |action, set| action.strip(set, keywords))
            }
            Effect::Conceal(ref who) => {
                self.on(who, context, |action, set| action.conceal(set, own))
            }
            Effect::GiveSpellDamage(ref who) => {
                self.on(who, context, |action, set| action.give_spell_damage(set, context.card))
            }
            Effect::Attach(ref who, grant) => {
                self.on(who, context, |action, set| action.attach(set, grant, own))
            }

            Effect::Transform(ref who, forms) => {
                let slot = self.select(who, context).first()?;
                let form = self.pick_from(forms)?;
                self.transform(slot, fresh(form));
            }
            Effect::ReturnToHand(ref who, cost_change) => {
                self.on(who, context, |action, set| action.return_to_hand(set, cost_change))
            }
            Effect::TakeControl(ref who) => {
                self.on(who, context, |action, set| action.steal(set, own, false))
            }
            Effect::Borrow(ref who) => {
                self.on(who, context, |action, set| action.steal(set, own, true))
            }

            Effect::Summon(whose, card, ref copies) => {
                let copies = self.amount(copies, context)?;
                for player in players(whose, own) {
                    (0..copies).for_each(|_| _ = self.summon(player, card, context));
                }
            }
            Effect::SummonOneOf(cards) => self.summon_one_of(cards, context)?,
            Effect::SummonMissing(cards) => self.summon_missing(cards, context)?,
            Effect::SummonAround(card, copies) => self.summon_around(card, copies, context),
            Effect::SummonDecoy(card) => {
                let decoy = self.summon(own, card, context)?;
                self.redirect(self.state.present(decoy));
            }

            Effect::Draw(whose, ref cards) => {
                let cards = self.amount(cards, context)?;
                for player in players(whose, own) {
                    (0..cards).for_each(|_| _ = self.draw(player, 0));
                }
            }
            Effect::DrawWithCostChange(change) => _ = self.draw(own, change),
            Effect::Discard => self.discard_random(own)?,
            Effect::DiscardHand => self.discard_hand(own),
            Effect::AddToHand(whose, cards) => {
                for player in players(whose, own) {
                    let card = self.pick_from(cards)?;
                    self.receive(player, HandCard::new(card));
                }
            }
            Effect::Fetch(tribe, fallback) => {
                let card = self.take_from_deck(own, tribe).or(fallback)?;
                self.receive(own, HandCard::new(card));
            }
            Effect::CopyFromEnemyHand => self.copy_from_hand(own)?,
            Effect::CopyTwoFromEnemyDeck => self.copy_two_from_deck(own)?,

            Effect::Armor(amount) => self.gain_armor(own, amount.into()),
            Effect::GainMana(amount) => {
                self.change_mana(own, |mana, crystals| (mana + amount, crystals))
            }
            Effect::GainCrystals(whose, amount) => {
                for player in players(whose, own) {
                    self.change_mana(player, |mana, crystals| (mana, crystals + amount));
                }
            }
            Effect::GainFullCrystals(amount) => {
                self.change_mana(own, |mana, crystals| (mana + amount, crystals + amount))
            }
            Effect::LoseCrystal => self.change_mana(own, |mana, crystals| {
                let crystals = crystals.saturating_sub(1);
                (mana.min(crystals), crystals)
            }),
            Effect::Bless(whose, boons) => {
                for player in players(whose, own) {
                    self.state.seats[player].boons |= boons;
                    self.tell_enchanted(self.state.hero_slot(player).set(), context.card);
                }
            }

            Effect::Equip(card) => self.equip(own, card),
            Effect::BuffWeapon(whose, attack, durability) => {
                players(whose, own).for_each(|player| {
                    self.change_weapon(player, attack.into(), durability.into())
                });
            }
            Effect::DestroyWeapon(whose) => {
                players(whose, own).for_each(|player| self.destroy_weapon(player))
            }
            Effect::DestroyEnemySecrets => self.destroy_secrets(own.opponent()),

            Effect::If(ref condition, then, otherwise) => {
                self.run(
                    if self.state.holds(condition, context) { then } else { otherwise },
                    context,
                );
            }
            Effect::Odd(oddity) => self.run_oddity(oddity, context)?,
        }
        Some(())
    }

    #[inline]
    fn on(&mut self, who: &Who, context: &Context, act: impl FnOnce(&mut Self, Set)) {
        let characters = self.select(who, context);
        act(self, characters);
    }

    #[inline]
    fn select(&mut self, who: &Who, context: &Context) -> Set {
        match who {
            Who::Target => self.state.present(context.target),
            _ => self.select_others(who, context),
        }
    }

    fn select_others(&mut self, who: &Who, context: &Context) -> Set {
        let state = &*self.state;
        let (this, target) = (|| state.present(context.this), || state.present(context.target));
        match who {
            Who::Target => target(),
            Who::This => this(),
            Who::Subject => state.present(context.event.subject),
            Who::OwnHero => self.state.hero_slot(context.controller).set(),
            Who::EnemyHero => self.state.hero_slot(context.controller.opponent()).set(),
            Who::Neighbours => state.neighbours(this()),
            Who::TargetsNeighbours => state.neighbours(target()),
            Who::TargetAndNeighbours => state.neighbours(target()) | target(),
            Who::All(group) => state.members(group, context),
            Who::Random(group) => self.pick_character(state.members(group, context)),
            Who::TwoRandom(group) => {
                let members = state.members(group, context);
                let first = self.pick_character(members);
                first | self.pick_character(members - first)
            }
            Who::AllButRandom(group) => {
                let members = state.members(group, context);
                members - self.pick_character(members)
            }
        }
    }

    #[inline]
    fn amount(&mut self, amount: &Amount, context: &Context) -> Option<i32> {
        match *amount {
            Amount::Fixed(amount) => Some(amount.into()),
            Amount::Between(low, high) => {
                Some(i32::from(low) + self.roll(usize::from(high - low) + 1)? as i32)
            }
            _ => self.state.measure(amount, context),
        }
    }

    #[inline]
    fn damage(&mut self, who: &Who, amount: &Amount, context: &Context) -> Option<()> {
        let targets = self.select(who, context);
        if let Amount::Between(..) = amount {
            return self.damage_with_rolls(targets, amount, context);
        }
        let amount = self.amount(amount, context)?;
        let amount = self.amplified(amount, true, context);
        self.deal(targets, Source::of(self.state, context), |_| amount);
        Some(())
    }

    #[inline(never)]
    fn damage_with_rolls(
        &mut self,
        targets: Set,
        amount: &Amount,
        context: &Context,
    ) -> Option<()> {
        let mut amounts = [0; Slot::COUNT];
        for n in 0..targets.len() {
            let rolled = self.amount(amount, context)?;
            amounts[self.state.nth_candidate(targets, n)] = self.amplified(rolled, true, context);
        }
        self.deal(targets, Source::of(self.state, context), |slot| amounts[slot]);
        Some(())
    }

    /// Makes the one character in `target` the target of the spell or attack under way.
    pub(super) fn redirect(&mut self, target: Set) {
        if let Some(slot) = target.first() {
            self.so_far.aimed_at = self.state.handle(slot);
            self.tell_each(target, EventKind::Redirected);
        }
    }
}
