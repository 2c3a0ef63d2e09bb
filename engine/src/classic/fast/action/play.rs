//! Playing cards and using the hero power (section 4 of the rules).

use super::trace::Told;
use super::{Action, Trace};
use crate::classic::fast::parts::{Field, Mark, Slot};
use crate::classic::fast::select::{Context, Occasion, Origin};
use crate::classic::fast::signals::Signal;
use crate::classic::fast::state::Handle;
use crate::classic::fast::step::CardPlay;
use crate::classic::fast::tables::{fresh, offer};
use crate::classic::language::Play;
use crate::classic::{Boons, CardId, EventKind, HandCard, Kind, Phase, Place, limits};

impl<T: Trace> Action<'_, T> {
    #[inline(always)]
    pub(super) fn play_minion(&mut self, play: CardPlay, place: Place) {
        let told = self.begin_play(play);
        self.because(
            told,
            #[inline(always)]
            |action| action.resolve_minion(play.id, play.text, place),
        );
    }

    /// Plays a spell or a weapon.
    #[inline(always)]
    pub(super) fn play_other(&mut self, play: CardPlay) {
        let told = self.begin_play(play);
        self.because(
            told,
            #[inline(always)]
            |action| match play.id.card().kind {
                Kind::Spell => action.resolve_spell(play.id, play.text),
                _ => action.resolve_weapon(play.id, play.text),
            },
        );
    }

    #[inline(always)]
    fn begin_play(&mut self, CardPlay { slot, id: card, target, .. }: CardPlay) -> Told {
        self.aim_at(target);
        self.pay(slot, card);
        self.tell(|state| EventKind::Played {
            player: state.mover,
            card,
            target: target.map(|slot| state.actor(slot)),
        })
    }

    #[inline(always)]
    fn pay(&mut self, slot: Field, card: CardId) {
        let (player, state) = (self.state.mover, &mut *self.state);
        let cost = if state.has_price_changes(player) || offer(card).base_cost < 0 {
            let cost = state.cost(player, slot);
            let boons = &mut state.seats[player].boons;
            if card.card().kind == Kind::Spell {
                boons.remove(Boons::PREPARED);
            }
            if card.card().is_secret() {
                boons.remove(Boons::FREE_SECRET);
            }
            cost
        } else {
            state.seats[player].hand.listed_cost(slot).max(0)
        };
        state.seats[player].mana -= cost as u8;
        state.seats[player].hand.remove(slot);
        state.this_turn.cards_played = state.this_turn.cards_played.saturating_add(1);
    }

    #[inline(always)]
    fn resolve_minion(&mut self, card: CardId, text: &Play, place: Place) {
        let player = self.state.mover;
        self.state.this_turn.minion_played = true;
        let slot = Slot::new(false, place);
        self.state.put_in_play(slot, fresh(card));
        self.state.update_auras();
        self.so_far.played = self.state.handle(slot);
        self.owe_overload(card);

        let play = Occasion { subject: self.so_far.played, ..Occasion::new(player, card) };
        self.signal(Signal::CardPlayed, &play);
        self.signal(Signal::EarlySummon, &play);
        self.check_deaths();

        self.battlecry(card, text);

        for signal in [Signal::MinionPlayed, Signal::LateSummon] {
            if self.state.listening.has(signal) && self.state.present(self.so_far.played).any() {
                self.raise(signal, &Occasion { subject: self.so_far.played, ..play });
                self.check_deaths();
            }
        }
    }

    #[inline(always)]
    fn resolve_spell(&mut self, card: CardId, text: &Play) {
        let player = self.state.mover;
        let play = Occasion::new(player, card);
        self.signal(Signal::CardPlayed, &play);
        self.check_deaths();

        self.signal(Signal::SpellCast, &play);
        if self.so_far.countered {
            return self.check_deaths();
        }
        self.signal(Signal::SpellAimed, &play);

        self.owe_overload(card);
        if card.card().is_secret() {
            self.set_secret(card);
        }
        let context = Context::new(player, card, Origin::Spell);
        self.run(text.effects, &Context { target: self.so_far.aimed_at, ..context });
        if self.state.phase == Phase::Main {
            self.finish_spell(card);
        }
    }

    fn set_secret(&mut self, card: CardId) {
        let secret = Some((card, self.state.next_stamp()));
        let seat = &mut self.state.seats[self.state.mover];
        seat.secrets[seat.secrets().count()] = secret;
        self.state.marks[Mark::Guarded] |= Slot::MOVER.set();
        self.state.listen_for(fresh(card).listens);
    }

    #[inline(always)]
    fn finish_spell(&mut self, card: CardId) {
        self.check_deaths();
        if self.state.listening.has(Signal::AfterSpell) {
            self.raise(Signal::AfterSpell, &Occasion::new(self.state.mover, card));
            self.check_deaths();
        }
    }

    pub(super) fn finish_tracking(&mut self, number: u8) {
        let player = self.state.mover;
        for shown in 1..=self.state.tracked_cards() {
            let Some(card) = self.state.seats[player].deck.draw() else { break };
            if shown == usize::from(number) {
                self.receive(player, HandCard::new(card));
            } else {
                self.tell(|_| EventKind::Discarded { player, card });
            }
        }
        self.state.phase = Phase::Main;
        self.finish_spell(CardId::Tracking);
    }

    #[inline(never)]
    fn resolve_weapon(&mut self, card: CardId, text: &Play) {
        let player = self.state.mover;
        self.signal(Signal::CardPlayed, &Occasion::new(player, card));
        self.check_deaths();
        self.equip(player, card);
        self.owe_overload(card);
        self.battlecry(card, text);
        self.check_deaths();
    }

    #[inline(always)]
    fn battlecry(&mut self, card: CardId, text: &Play) {
        let unaimed = text.aim.is_some() && self.so_far.aimed_at == Handle::NOBODY;
        if text.effects.is_empty() || unaimed || (card.card().combo_only && !self.state.in_combo())
        {
            return;
        }
        let context = Context::new(self.state.mover, card, Origin::Other);
        self.run(
            text.effects,
            &Context { this: self.so_far.played, target: self.so_far.aimed_at, ..context },
        );
        self.check_deaths();
    }

    #[inline]
    fn owe_overload(&mut self, card: CardId) {
        if card.card().overload > 0 {
            let owed = &mut self.state.seats[self.state.mover].overload;
            *owed = (*owed + card.card().overload).min(limits::MANA);
        }
    }

    #[inline(always)]
    pub(super) fn use_power(&mut self, target: Option<Slot>) {
        self.aim_at(target);
        let player = self.state.mover;
        let seat = &mut self.state.seats[player];
        let power = seat.power;
        seat.mana -= power.card().cost;
        self.state.this_turn.power_used = true;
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
                    target: action.so_far.aimed_at,
                    ..Context::new(player, power, Origin::Power)
                };
                action.run(power.card().play.effects, &context);
                action.check_deaths();
            },
        );
    }
}
