//! Interprets the clauses of a card's text.

use super::{Action, Flow, Stop, Trace};
use crate::Player;
use crate::classic::fast::context::{Context, Occasion};
use crate::classic::fast::mask::Rest;
use crate::classic::fast::parts::{Set, Slot};
use crate::classic::language::{Amount, Effect, Players, Selector, Sieve};
use crate::classic::{EventKind, HandCard};

/// A number for each character of a clause.
pub(super) type PerSlot<T = i32> = [T; Slot::COUNT];

impl<T: Trace> Action<'_, '_, T> {
    #[inline(always)]
    pub(super) fn run(&mut self, effects: &[Effect], context: &Context) -> Flow {
        for effect in effects {
            self.credit_clause(
                context.card,
                effect,
                #[inline(always)]
                |action| match effect {
                    // By far the commonest clause, so it is spared the general dispatch.
                    Effect::Damage { to, amount: Amount::Number(amount), by: None, then }
                        if to.mask().rest == Rest::Target && then.is_empty() =>
                    {
                        action.damage_target((*amount).into(), context);
                        Ok(())
                    }
                    _ => action.run_clause(effect, context),
                },
            )?;
        }
        Ok(())
    }

    /// As `run`, for a list within a clause.
    #[inline(never)]
    pub(super) fn run_inner(&mut self, effects: &[Effect], context: &Context) -> Flow {
        self.run(effects, context)
    }

    #[inline(never)]
    fn run_clause(&mut self, effect: &Effect, context: &Context) -> Flow {
        let player = context.player;
        match effect {
            Effect::Damage { to, amount: Amount::Number(amount), by: None, then }
                if then.is_empty() =>
            {
                self.damage_each(to, (*amount).into(), context)
            }
            Effect::Damage { to, amount, by, then } => {
                self.damage(to, amount, by, then, context)?
            }
            Effect::Missiles { at, count } => self.fire_missiles(at, count, context)?,
            Effect::Heal { to, amount } => self.heal(to, amount, context),
            Effect::Destroy(whom) => self.on(whom, Set::ALL, context, Self::mark_destroyed),
            Effect::Buff { to, attack, health, spell_damage } => {
                self.buff(to, [attack, health], *spell_damage, context)
            }
            Effect::BuffThisTurn { to, attack } => self.buff_this_turn(to, attack, context),
            Effect::Set { to, attack, health, current_health } => {
                self.set_stats(to, [attack, health, current_health].map(Option::as_ref), context)
            }
            Effect::DoubleAttack(whom) => self.on(whom, Set::MINIONS, context, |action, set| {
                action.enchant(set, |state, slot| state.enchant_attack(slot, |attack| attack * 2));
            }),
            Effect::Give { to, keywords } => {
                let characters = self.select(to, context);
                self.give(characters, *keywords)
            }
            Effect::Strip { from, keywords } => {
                self.on(from, Set::ALL, context, |action, set| action.strip(set, *keywords))
            }
            Effect::Conceal(whom) => self.on(whom, Set::MINIONS, context, |action, set| {
                action.conceal(set, context.controller)
            }),
            Effect::Silence(whom) => self.on(whom, Set::MINIONS, context, Self::silence),
            Effect::Attach(whom) => {
                self.on(whom, Set::MINIONS, context, |action, set| action.attach(set, context))
            }
            Effect::TakeControl(whom) | Effect::Borrow(whom) => {
                let for_this_turn = matches!(effect, Effect::Borrow(_));
                self.on(whom, Set::MINIONS, context, |it, set| it.steal(set, player, for_this_turn))
            }

            Effect::ReturnToHand { minions, cost_change } => {
                self.one_by_one(minions, context, |action, slot| {
                    action.return_to_hand(slot, *cost_change)
                })
            }
            Effect::Remove(minions) => self.one_by_one(minions, context, Self::remove_unharmed),
            Effect::Transform { minions, into } => {
                self.one_by_one(minions, context, |action, slot| {
                    action.transform_into(slot, into, context)
                })
            }
            Effect::RunDeathrattles(minions) => {
                self.one_by_one(minions, context, Self::feign_death)
            }

            Effect::BecomeCopy(of) => self.with_this(context, |action, this| {
                if let Some(original) = action.select_one(of, Set::MINIONS, context) {
                    action.transform(this, &action.state.copy_of(original));
                }
            }),
            Effect::BecomeHero(hero) => {
                self.with_this(context, |action, this| action.become_hero(this, hero.id(), player))
            }
            Effect::SwapWithHand(filter) => {
                self.with_this(context, |action, this| action.swap_with_hand(this, filter, context))
            }

            Effect::Summon { .. } => self.summon(effect, context)?,
            Effect::SummonCopy(of) => self.summon_copy(of, context),
            Effect::Replace { minions, with } => {
                self.on(minions, Set::MINIONS, context, |it, set| {
                    it.replace(set, with.as_ref().map(|card| card.id()))
                })
            }
            Effect::CheckDeaths => self.force_death_check(),

            Effect::Draw(cards) => {
                for _ in 0..self.amount(cards, context) {
                    self.round()?;
                    self.draw(player);
                }
            }
            Effect::DrawThen(effects) => self.draw_then(player, |action, drawn| {
                let event = &Occasion { drawn, ..*context.event };
                action.run_inner(effects, &Context { event, ..*context })
            })?,
            Effect::AddToHand { card, cost_change } => {
                self.hand_out(card, context, |action, card| {
                    action.receive(
                        player,
                        HandCard { cost_change: *cost_change, ..HandCard::new(card) },
                    )
                })?
            }
            Effect::ShuffleIn(cards) => {
                self.hand_out(cards, context, |action, card| action.shuffle_in(player, card))?
            }
            Effect::Discard(cards) => self.discard(cards, context),
            Effect::ChangeCards { cards, cost, attack, into } => self.change_cards(
                cards,
                (*cost, *attack),
                into.as_ref().map(|card| card.id()),
                context,
            ),
            Effect::SetSecret(cards) => self.set_secrets(cards, context),
            Effect::Equip(cards) => self.equip_each(cards, context)?,
            Effect::ChangeWeapon { attack, durability } => {
                self.change_weapon(player, (*attack).into(), (*durability).into())
            }
            Effect::DestroyWeapon => self.destroy_weapon(player),
            Effect::Armor(amount) => self.by(amount, context, Self::gain_armor),
            Effect::Mana(amount) => self.by(amount, context, Self::gain_mana),
            Effect::Crystals(amount) => self.by(amount, context, Self::change_crystals),
            Effect::SetPower(power) => self.set_power(player, power.id()),
            Effect::Boon => self.give_boon(player, context.card),
            Effect::Track => self.start_tracking(),

            Effect::If { that, then, otherwise } => self.run_inner(
                if self.state.holds(that, context) { then } else { otherwise },
                context,
            )?,
            Effect::OneOf(lists) => {
                if let Some(index) = self.roll(lists.len()) {
                    self.run_inner(&lists[index], context)?;
                }
            }
            Effect::Repeat { times, effects } => {
                for _ in 0..self.amount(times, context) {
                    self.round()?;
                    self.run_inner(effects, context)?;
                }
            }
            Effect::ForEach { of, effects } => self.for_each(of, effects, context)?,
            Effect::For { player, effects } => {
                for player in self.players(player, context) {
                    let Some(player) = player else { continue };
                    self.round()?;
                    self.run_inner(effects, &Context { player, ..*context })?;
                }
            }
            Effect::Stop => return Err(Stop),
            Effect::Cancel => self.cancel(context.event),
            Effect::Redirect(to) => {
                let others = Set::ALL - self.state.present(context.event.subject);
                if let Some(slot) = self.select_one(to, others, context) {
                    self.aim_at(Some(slot));
                    self.tell_each(slot.set(), EventKind::Redirected);
                }
            }
        }
        self.check_arrivals()
    }

    #[inline(never)]
    fn for_each(&mut self, of: &Selector, effects: &[Effect], context: &Context) -> Flow {
        let members = self.select(of, context);
        let members = self.state.as_candidates(members).map(|slot| self.state.handle(slot));
        for it in members.collect::<arrayvec::ArrayVec<_, { Slot::COUNT }>>() {
            if self.state.find(it).is_some() {
                self.round()?;
                context.with_it(it, |context| self.run_inner(effects, context))?;
            }
        }
        Ok(())
    }

    fn players(&mut self, players: &Players, context: &Context) -> [Option<Player>; 2] {
        let only = match players {
            Players::Both => return Player::BOTH.map(Some),
            Players::Own => Some(context.player),
            Players::Enemy => Some(context.player.opponent()),
            Players::EventPlayer => Some(context.event.player),
            Players::EventOpponent => Some(context.event.player.opponent()),
            Players::OwnerOf(whom) => {
                self.select_one(whom, Set::ALL, context).map(|slot| self.state.owner(slot))
            }
        };
        [only, None]
    }

    fn cancel(&mut self, event: &Occasion) {
        // A fatal hit has a subject, and a spell has none.
        if !std::mem::replace(&mut self.so_far.cancelled, true)
            && self.state.find(event.subject).is_none()
        {
            self.tell(|_| EventKind::Countered(event.card));
        }
    }

    #[inline(always)]
    fn on(
        &mut self,
        whom: &Selector,
        kinds: Set,
        context: &Context,
        act: impl FnOnce(&mut Self, Set),
    ) {
        let characters = self.select(whom, context) & kinds;
        act(self, characters);
    }

    #[inline(always)]
    fn by(&mut self, amount: &Amount, context: &Context, act: fn(&mut Self, Player, i32)) {
        let amount = self.amount(amount, context);
        act(self, context.player, amount);
    }

    fn one_by_one(&mut self, whom: &Selector, context: &Context, act: impl Fn(&mut Self, Slot)) {
        let minions = self.select(whom, context) & Set::MINIONS;
        if let Some(only) = minions.first().filter(|first| first.set() == minions) {
            return act(self, only);
        }
        for minion in self.state.in_order_of_play(minions) {
            if let Some(slot) = self.state.find(minion) {
                act(self, slot);
            }
        }
    }

    fn with_this(&mut self, context: &Context, act: impl FnOnce(&mut Self, Slot)) {
        if let Some(this) = (self.state.present(context.this) & Set::MINIONS).first() {
            act(self, this);
        }
    }

    #[inline(always)]
    pub(super) fn select(&mut self, selector: &Selector, context: &Context) -> Set {
        let (mask, state) = (selector.mask(), &*self.state);
        match mask.rest {
            Rest::Target => state.present(context.target),
            Rest::None if !mask.picks => {
                state.characters() & mask.slots(context.player != state.mover)
            }
            _ => self.select_others(selector, context),
        }
    }

    #[inline(never)]
    fn select_others(&mut self, selector: &Selector, context: &Context) -> Set {
        let members = self.state.members(selector, context);
        match selector.0.last() {
            Some(Sieve::Random) => self.pick_character(members),
            Some(&Sieve::Several(count)) => (0..count)
                .fold(Set::EMPTY, |picked, _| picked | self.pick_character(members - picked)),
            Some(Sieve::AllButOne) => members - self.pick_character(members),
            _ => members,
        }
    }

    /// The oldest of the selected characters that is `among` these.
    pub(super) fn select_one(
        &mut self,
        of: &Selector,
        among: Set,
        context: &Context,
    ) -> Option<Slot> {
        let selected = self.select(of, context);
        self.state.oldest(selected & among)
    }

    #[inline]
    pub(super) fn amount(&mut self, amount: &Amount, context: &Context) -> i32 {
        match *amount {
            Amount::Between(low, high) => {
                let (low, high) = (i32::from(low), i32::from(high));
                low + self.roll((high - low) as usize + 1).unwrap_or(0) as i32
            }
            _ => self.state.measure(amount, context),
        }
    }

    /// Reads a clause's amounts for each of its characters. One that is not given is 0.
    #[inline(always)]
    pub(super) fn read_each<const N: usize>(
        &mut self,
        characters: Set,
        amounts: [Option<&Amount>; N],
        context: &Context,
    ) -> PerSlot<[i32; N]> {
        let (mut numbers, mut varies) = ([0; N], false);
        for (number, amount) in numbers.iter_mut().zip(amounts) {
            match amount {
                Some(&Amount::Number(fixed)) => *number = fixed.into(),
                _ => varies |= amount.is_some(),
            }
        }
        let mut values = [numbers; Slot::COUNT];
        if varies {
            self.read_anew(characters, &amounts, values.as_flattened_mut(), context);
        }
        values
    }

    /// `values` has a run for each slot, with an entry for each amount.
    #[inline(never)]
    fn read_anew(
        &mut self,
        characters: Set,
        amounts: &[Option<&Amount>],
        values: &mut [i32],
        context: &Context,
    ) {
        for slot in self.state.as_candidates(characters) {
            for (value, amount) in values[slot.index() * amounts.len()..].iter_mut().zip(amounts) {
                if let Some(amount) = amount {
                    *value = context.with_it(self.state.handle(slot), |it| self.amount(amount, it));
                }
            }
        }
    }
}
