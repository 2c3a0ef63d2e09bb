//! Playing cards and using the hero power (section 4 of the rules).

use super::trace::Told;
use super::{Action, Trace};
use crate::classic::fast::context::{Context, Occasion, Origin};
use crate::classic::fast::listing::ListedPower;
use crate::classic::fast::main_move::CardPlay;
use crate::classic::fast::parts::{Set, Slot};
use crate::classic::fast::state::{Handle, Stamp};
use crate::classic::language::{Moment, Passive, Play};
use crate::classic::{CardId, Choice, Definition, EventKind, Kind, Phase, Place, limits};

impl<T: Trace> Action<'_, '_, T> {
    #[inline(always)]
    pub(super) fn play_minion(&mut self, play: CardPlay, place: Place) {
        let attack_bonus = self.state.seats[self.state.mover].hand.attack_bonus(play.slot);
        let (told, paid) = self.begin_play(play);
        self.because(
            told,
            #[inline(always)]
            |action| {
                let (card, slot) = (action.state.card(play.id), Slot::new(false, place));
                action.state.this_turn.minion_played = true;
                action.state.put_in_play(slot, &card.derived.arrival);
                if attack_bonus > 0 {
                    std::hint::cold_path();
                    action.state.enchant_attack(slot, |attack| attack + i32::from(attack_bonus));
                }
                action.update_auras();
                action.so_far.played = action.state.handle(slot);
                action.resolve_minion(card, play.choice, paid);
            },
        );
    }

    /// Plays a spell or a weapon.
    #[inline(always)]
    pub(super) fn play_other(&mut self, play: CardPlay) {
        let (told, paid) = self.begin_play(play);
        self.update_auras_for_hands();
        self.because(
            told,
            #[inline(always)]
            |action| {
                let (card, player) = (action.state.card(play.id), action.state.mover);
                action.signal(
                    Moment::Play,
                    &Occasion { amount: paid, ..Occasion::new(player, play.id) },
                );
                action.check_deaths();
                match card.kind {
                    Kind::Spell => action.resolve_spell(card, card.text.option(play.choice)),
                    _ => action.resolve_weapon(card, card.text.option(play.choice)),
                }
            },
        );
    }

    /// Also gives the cost that was paid.
    #[inline(always)]
    fn begin_play(&mut self, CardPlay { slot, id: card, target, .. }: CardPlay) -> (Told, i32) {
        self.aim_at(target);
        let (player, state) = (self.state.mover, &mut *self.state);
        let is_repriced = state.has_price_changes() | state.offer(card).hurdle.is_discount();
        let cost = if is_repriced {
            state.cost(player, slot)
        } else {
            state.seats[player].hand.listed_cost(slot)
        };
        state.seats[player].mana -= cost as u8;
        state.seats[player].hand.remove(slot);
        state.this_turn.cards_played = state.this_turn.cards_played.saturating_add(1);
        if is_repriced {
            self.spend_boons(card);
        }
        let told = self.tell(|state| EventKind::Played {
            player,
            card,
            target: target.map(|slot| state.actor(slot)),
        });
        (told, cost)
    }

    /// Ends the boons that paying for a card ends.
    #[inline(never)]
    fn spend_boons(&mut self, card: CardId) {
        self.update_auras_for_hands();
        let (player, state) = (self.state.mover, &*self.state);
        if !state.seats[player].boons.any() {
            return;
        }
        let lasting = state.seats[player].boons.without(|giver| {
            let ends_on =
                state.card(giver).text.boon.as_ref().and_then(|boon| boon.ends_on.as_ref());
            ends_on.is_some_and(|it| {
                state.passes(card, it, &Context::new(player, giver, Origin::Other))
            })
        });
        self.state.put_boons(player, lasting);
    }

    #[inline(always)]
    fn resolve_minion(&mut self, card: &Definition, choice: Option<Choice>, paid: i32) {
        self.owe_overload(card);
        if self.state.listening.has_either(Moment::Play, Moment::Summon) {
            self.answer_minion(Moment::Play, card.id, paid);
            self.answer_minion(Moment::Summon, card.id, paid);
        }
        self.check_deaths();

        if card.derived.has_clauses {
            self.battlecry(card.id, card.text.option(choice));
        }

        for moment in [Moment::AfterMinion, Moment::AfterSummon] {
            if self.state.listening.has(moment) {
                self.answer_minion(moment, card.id, paid);
                self.check_deaths();
            }
        }
    }

    #[inline(never)]
    fn answer_minion(&mut self, moment: Moment, card: CardId, paid: i32) {
        let subject = self.so_far.played;
        let may_be = if moment == Moment::AfterMinion { Set::ALL } else { Set::MINIONS };
        if self.state.present(subject).meets(may_be) {
            self.signal(
                moment,
                &Occasion { subject, amount: paid, ..Occasion::new(self.state.mover, card) },
            );
        }
    }

    #[inline(always)]
    fn resolve_spell(&mut self, card: &Definition, play: &Play) {
        let player = self.state.mover;
        if self.state.listening.has_either(Moment::Cast, Moment::Aim) && self.is_countered(card.id)
        {
            return self.check_deaths();
        }
        self.owe_overload(card);
        if card.is_secret() {
            self.set_secret(player, card.id, None);
        }
        let context = Context::new(player, card.id, Origin::Spell);
        _ = self.run(&play.effects, &Context { target: self.state.aimed_at, ..context });
        if self.state.phase == Phase::Main {
            self.finish_spell(card.id);
        }
    }

    /// Step 2 of a spell.
    #[inline(never)]
    fn is_countered(&mut self, card: CardId) -> bool {
        let cast = Occasion::new(self.state.mover, card);
        self.signal(Moment::Cast, &cast);
        if !self.so_far.cancelled && self.state.aimed_at != Handle::NOBODY {
            self.signal(Moment::Aim, &cast);
        }
        self.so_far.cancelled
    }

    #[inline(always)]
    fn finish_spell(&mut self, card: CardId) {
        self.check_deaths();
        if self.state.listening.has(Moment::AfterSpell) {
            self.raise(Moment::AfterSpell, &Occasion::new(self.state.mover, card));
            self.check_deaths();
        }
    }

    pub(super) fn start_tracking(&mut self) {
        self.check_deaths();
        if self.state.tracked_cards() > 0 {
            self.state.phase = Phase::Tracking;
            self.tell_enchanted(Slot::MOVER.set(), CardId::Tracking);
        }
    }

    pub(super) fn finish_tracking(&mut self, number: u8) {
        let (player, mut picked) = (self.state.mover, None);
        for shown in 1..=self.state.tracked_cards() {
            let Some(card) = self.state.seats[player].deck.draw() else { break };
            if shown == usize::from(number) {
                picked = Some(card);
            } else {
                self.tell(|_| EventKind::Discarded { player, card });
            }
        }
        self.state.phase = Phase::Main;
        if let Some(card) = picked {
            self.take_drawn(player, card, EventKind::Received { player, card }, |_, _| ());
        }
        self.finish_spell(CardId::Tracking);
    }

    #[inline(never)]
    fn resolve_weapon(&mut self, card: &Definition, play: &Play) {
        self.equip(self.state.mover, card.id);
        self.owe_overload(card);
        self.battlecry(card.id, play);
        self.check_deaths();
    }

    #[inline(always)]
    fn battlecry(&mut self, card: CardId, play: &Play) {
        let target = self.state.aimed_at;
        if (play.aim.is_some() && target == Handle::NOBODY)
            || (play.combo && !self.state.in_combo())
        {
            return;
        }
        let context = Context::new(self.state.mover, card, Origin::Other);
        let this = Some(self.so_far.played).filter(|it| it.stamp() >= Stamp::FIRST_CARD);
        _ = self.run(
            &play.effects,
            &Context { this: this.unwrap_or(Handle::NOBODY), target, ..context },
        );
        self.check_deaths();
    }

    #[inline]
    fn owe_overload(&mut self, card: &Definition) {
        if card.overload > 0 {
            let owed = &mut self.state.seats[self.state.mover].overload;
            *owed = (*owed + card.overload).min(limits::MANA);
        }
    }

    #[inline(always)]
    pub(super) fn use_power(&mut self, target: Option<Slot>) {
        self.aim_at(target);
        let player = self.state.mover;
        let power = self.state.power_in_use();
        let card = self.state.card(power);
        self.state.seats[player].mana -= card.cost;
        if T::KEEPS_STORY
            && let Some((holder, _)) = self.state.stand_in()
        {
            self.passive_at_work(holder.set(), |it| {
                matches!(it, Passive::PowerAs { .. }).then_some(())
            });
        }
        self.state.this_turn.power_used = true;
        self.state.power = ListedPower::USED;
        let told = self.tell(|state| EventKind::UsedPower {
            player,
            power,
            target: target.map(|slot| state.actor(slot)),
        });
        self.because(
            told,
            #[inline(always)]
            |action| {
                let context = Context {
                    target: action.state.aimed_at,
                    ..Context::new(player, power, Origin::Power)
                };
                _ = action.run(&card.text.play.effects, &context);
                action.check_deaths();
            },
        );
    }
}
