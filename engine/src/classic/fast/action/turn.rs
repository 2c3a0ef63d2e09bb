//! Mulligans, and the end and start of turns (sections 1 and 2 of the rules).

use arrayvec::ArrayVec;

use super::trace::Told;
use super::{Action, Trace};
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::fast::select::Occasion;
use crate::classic::fast::signals::Signal;
use crate::classic::fast::state::TurnFacts;
use crate::classic::{Boons, CardId, EventKind, HandCard, HandSlot, Phase, limits};
use crate::{Outcome, Player};

impl<T: Trace> Action<'_, T> {
    pub(super) fn mulligan(&mut self, slots: u8) {
        let player = self.state.mover;
        let told = self.tell(|_| EventKind::Mulliganed { player, cards: slots.count_ones() as u8 });
        if slots != 0 {
            self.because(told, |action| action.replace_cards(player, slots));
        }
        self.state.pass_move();
        if player == Player::Second {
            self.receive(Player::Second, HandCard::new(CardId::TheCoin));
            self.state.phase = Phase::Main;
            self.start_turn();
        }
    }

    fn replace_cards(&mut self, player: Player, slots: u8) {
        let hand = &mut self.state.seats[player].hand;
        let mut set_aside = ArrayVec::<CardId, { limits::HAND }>::new();
        for slot in (0..hand.len() as u8).rev().filter(|slot| slots >> slot & 1 != 0).map(HandSlot)
        {
            set_aside.push(hand.card(slot.into()));
            hand.remove(slot.into());
        }
        for _ in &set_aside {
            self.draw(player, 0);
        }
        for &card in set_aside.iter().rev() {
            let gap = self.roll(self.state.seats[player].deck.len() + 1).unwrap_or(0);
            self.state.seats[player].deck.edit(|cards| cards.insert(gap, card));
        }
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self) {
        let player = self.state.mover;
        let told = self.tell(|_| EventKind::TurnEnded(player));
        let is_watched = self.state.listening.has(Signal::TurnEnd);
        if (is_watched | self.state.marks[Mark::Borrowed].any()) && self.wind_up_turn(told) {
            return;
        }

        let state = &mut *self.state;
        state.seats[player].boons = Boons::empty();
        let thawing = Set::FRIENDLY - state.marks[Mark::Attacked] - state.asleep();
        let TurnFacts { fleeting_attack, headcracks, .. } = state.this_turn;
        let expires = fleeting_attack | (headcracks > 0);
        if expires | (state.turn + 1 == limits::DRAWN_TURN) {
            return self.end_eventful_turn(told, thawing);
        }
        state.turn += 1;
        state.pass_move();
        // Writing to marks just before the sides are swapped would stall the processor.
        self.thaw(thawing.swap_sides());
        self.start_turn();
    }

    /// Runs the turn's end up to its death check, and tells whether the game is over.
    #[inline(never)]
    fn wind_up_turn(&mut self, told: Told) -> bool {
        self.because(told, |action| {
            action.signal(Signal::TurnEnd, &Occasion::about(action.state, Slot::MOVER));
            for minion in action.state.in_order_of_play(action.state.marks[Mark::Borrowed]) {
                action.change_sides(minion);
                action.state.update_auras();
            }
        });
        self.check_deaths();
        self.read_result()
    }

    #[inline(never)]
    fn end_eventful_turn(&mut self, told: Told, thawing: Set) {
        self.thaw(thawing);
        self.because(told, Self::expire);
        if self.state.turn + 1 == limits::DRAWN_TURN {
            self.state.outcome = Some(Outcome::Draw);
        } else {
            self.state.turn += 1;
            self.state.pass_move();
            self.start_turn();
        }
    }

    /// Immunity ends at the same moment.
    #[inline(always)]
    fn thaw(&mut self, characters: Set) {
        self.state.marks[Mark::Frozen] -= characters;
        self.state.marks[Mark::Immune] = Set::EMPTY;
    }

    fn expire(&mut self) {
        let state = &mut *self.state;
        let fleeting = state
            .characters()
            .keep(|slot| state.units[slot].own_attack != state.units[slot].lasting_attack);
        for slot in fleeting {
            state.set_own_attack(slot, state.units[slot].lasting_attack.into());
        }
        state.update_auras();
        self.tell_stats(fleeting);
        for _ in 0..std::mem::take(&mut self.state.this_turn.headcracks) {
            self.receive(self.state.mover, HandCard::new(CardId::Headcrack));
        }
    }

    #[inline(always)]
    fn start_turn(&mut self) {
        let state = &mut *self.state;
        let player = state.mover;
        state.this_turn = TurnFacts::default();
        let seat = &mut state.seats[player];
        seat.crystals = (seat.crystals + 1).min(limits::MANA);
        seat.mana = seat.crystals.saturating_sub(std::mem::take(&mut seat.overload));
        for mark in
            [Mark::NewArrival, Mark::Attacked, Mark::AttackedTwice, Mark::concealed_by(player)]
        {
            state.marks[mark] = Set::EMPTY;
        }

        let told = self.tell(|state| EventKind::TurnStarted { player, turn: state.turn });
        if self.state.listening.has(Signal::TurnStart) {
            let turn = Occasion::about(self.state, Slot::MOVER);
            self.because(told, |action| action.raise(Signal::TurnStart, &turn));
            self.check_deaths();
            if self.read_result() {
                return;
            }
        }
        self.because(told, |action| action.draw(player, 0));
        self.check_deaths();
    }
}
