//! The effects that only one card has (section 12 of the rules).

use arrayvec::ArrayVec;

use super::damage::Source;
use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::parts::{Mark, MarkList, Set, Slot};
use crate::classic::fast::select::{Context, RIGHTMOST};
use crate::classic::fast::state::Unit;
use crate::classic::fast::tables::fresh;
use crate::classic::language::Oddity;
use crate::classic::{CardId, EventKind, HandCard, Kind, Phase, limits};

const ALEXSTRASZA_HEALTH: i32 = 15;

impl<T: Trace> Action<'_, T> {
    /// Gives `None` where it stops because something that it needs is missing.
    #[inline(never)]
    pub(super) fn run_oddity(&mut self, oddity: Oddity, context: &Context) -> Option<()> {
        let (own, event) = (context.controller, context.event);
        let own_hero = self.state.hero_slot(own).set();
        let [this, target, subject] =
            [context.this, context.target, event.subject].map(|handle| self.state.present(handle));
        match oddity {
            Oddity::SwapWithHand => self.swap_with_hand(this.first()?, own)?,
            Oddity::SetHeroHealthTo15 => self.enchant(target, |state, hero| {
                let max_health = state.units[hero].max_health().max(ALEXSTRASZA_HEALTH);
                state.set_max_health(hero, max_health, max_health - ALEXSTRASZA_HEALTH);
            }),
            Oddity::Reincarnate => _ = self.summon(own, event.card, context),
            Oddity::Betray => {
                let traitor = target.first()?;
                let attack = i32::from(self.state.units[traitor].attack);
                self.deal(self.state.neighbours(target), self.source(traitor), |_| attack);
            }
            Oddity::Counter => {
                self.so_far.countered = true;
                self.tell(|_| EventKind::Countered(event.card));
            }
            Oddity::BecomeCopy => {
                let (slot, original) = (this.first()?, target.first()?);
                self.transform(slot, &self.state.copy_of(original));
            }
            Oddity::ReturnAtEndOfTurn => {
                let due = &mut self.state.this_turn.headcracks;
                *due = (*due + 1).min(limits::HAND as u8);
                self.tell_enchanted(own_hero, context.card);
            }
            Oddity::DrawAndDamageByCost => {
                let cost = self.draw(own, 0).map_or(0, |card| card.card().cost);
                let amount = self.amplified(cost.into(), true, context);
                self.deal(
                    self.state.present(context.target),
                    Source::of(self.state, context),
                    |_| amount,
                );
            }
            Oddity::BecomeHero => self.become_hero(this.first()?, own),
            Oddity::PassSpellOn => self.receive(event.player.opponent(), HandCard::new(event.card)),
            Oddity::SummonFromEnemyDeck => {
                let mut minions = self.state.seats[own.opponent()].deck.cards();
                minions.retain(|card| card.card().kind == Kind::Minion);
                let cards =
                    if minions.is_empty() { &[CardId::ShadowOfNothing] } else { &minions[..] };
                self.summon_one_of(cards, context)?;
            }
            Oddity::SummonCopy => {
                let original = subject.first()?;
                let copy = if original.is_hero() {
                    *fresh(CardId::LordJaraxxus)
                } else {
                    self.state.copy_of(original)
                };
                self.summon_at(own, RIGHTMOST, &copy);
            }
            Oddity::Misdirect => {
                let bystander = self.pick_character(self.state.bystanders(event));
                self.redirect(bystander);
            }
            Oddity::Redeem => {
                let slot = self.bring_in(own, event.grave, fresh(event.card))?;
                self.state.set_health(slot, 1);
                self.state.update_auras_for_health(slot.set());
                self.announce(slot);
            }
            Oddity::Shadowform => match self.state.seats[own].power {
                CardId::MindShatter => {}
                CardId::MindSpike => self.replace_power(own, CardId::MindShatter),
                _ => self.replace_power(own, CardId::MindSpike),
            },
            Oddity::Track if self.state.tracked_cards() == 0 => {}
            Oddity::Track => {
                self.state.phase = Phase::Tracking;
                self.tell_enchanted(own_hero, context.card);
            }
            Oddity::DevourNeighbours => self.devour(this, self.state.neighbours(this)),
        }
        Some(())
    }

    fn swap_with_hand(&mut self, slot: Slot, player: Player) -> Option<()> {
        let hand = self.state.seats[player].hand;
        let minions = hand.all().filter(|&held| hand.card(held).card().kind == Kind::Minion);
        let held = self.pick_from(&minions.collect::<ArrayVec<_, { limits::HAND }>>())?;
        self.tell_each(slot.set(), EventKind::ReturnedToHand);
        self.state.seats[player].hand.remove(held);
        self.state.seats[player].hand.push(HandCard::new(self.state.units[slot].card));
        self.state.vacate(slot);
        self.summon_at(player, slot.place(), fresh(hand.card(held)));
        Some(())
    }

    fn become_hero(&mut self, minion: Slot, player: Player) {
        let (hero, into) = (self.state.hero_slot(player), CardId::LordJaraxxusHero);
        self.tell_each(hero.set(), |target| EventKind::Transformed { target, into });
        let state = &mut *self.state;
        state.vacate(minion);
        state.units[hero] = Unit::fresh(into, state.units[hero].stamp);
        state.marks.remove(
            hero.set(),
            MarkList::SILENCEABLE.with(Mark::Damaged, true).with(Mark::OutOfHealth, true),
        );
        state.seats[player].armor = 0;
        self.so_far.played = state.handle(hero);
        self.replace_power(player, CardId::Inferno);
        self.equip(player, CardId::BloodFury);
    }

    fn replace_power(&mut self, player: Player, power: CardId) {
        self.state.seats[player].power = power;
        self.state.this_turn.power_used = false;
        self.tell(|_| EventKind::PowerChanged { player, power });
    }

    fn devour(&mut self, eater: Set, victims: Set) {
        let units = victims.into_iter().map(|slot| &self.state.units[slot]);
        let (attack, health) = units.fold((0, 0), |(attack, health), unit| {
            (attack + i32::from(unit.attack), health + i32::from(unit.health))
        });
        self.mark_destroyed(victims);
        self.buff(eater, attack, health);
    }
}
