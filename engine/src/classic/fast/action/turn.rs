//! Mulligans, and the end and start of turns (sections 1 and 2 of the rules).

use arrayvec::ArrayVec;

use super::trace::Told;
use super::{Action, Trace};
use crate::classic::fast::context::Occasion;
use crate::classic::fast::parts::{BoonList, Mark, Set, Slot};
use crate::classic::fast::state::TurnFacts;
use crate::classic::language::Moment;
use crate::classic::{CardId, EventKind, HandCard, HandSlot, Keywords, Phase, limits};
use crate::{Outcome, Player};

impl<T: Trace> Action<'_, '_, T> {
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
            if let Some(card) = self.state.seats[player].deck.draw() {
                self.add_to_hand(player, HandCard::new(card), EventKind::Drew { player, card });
            }
        }
        for &card in set_aside.iter().rev() {
            self.put_in_deck(player, card);
        }
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self) {
        let player = self.state.mover;
        let told = self.tell(|_| EventKind::TurnEnded(player));
        let is_watched = self.state.listening.has(Moment::TurnEnd);
        if (is_watched | self.state.marks[Mark::Borrowed].any()) && self.wind_up_turn(told) {
            return;
        }

        let state = &mut *self.state;
        let thawing = Set::FRIENDLY - state.marks[Mark::Attacked] - state.asleep();
        let is_last = state.turn + 1 == limits::DRAWN_TURN;
        if (state.this_turn.has_fleeting | state.seats[player].boons.any() | is_last)
            && self.end_eventful_turn(told, thawing)
        {
            return;
        }
        self.state.turn += 1;
        self.state.pass_move();
        // Writing to marks just before the sides are swapped would stall the processor.
        self.state.marks[Mark::Frozen] -= thawing.swap_sides();
        self.start_turn();
    }

    /// Runs the turn's end up to its death check, and tells whether the game is over.
    #[inline(never)]
    fn wind_up_turn(&mut self, told: Told) -> bool {
        self.because(told, |action| {
            action.signal(Moment::TurnEnd, &Occasion::about(action.state, Slot::MOVER));
            for minion in action.state.in_order_of_play(action.state.marks[Mark::Borrowed]) {
                action.change_sides(minion);
                action.update_auras();
            }
        });
        self.check_deaths();
        self.read_result()
    }

    /// Ends what lasts only this turn, and tells whether the game is over.
    #[inline(never)]
    fn end_eventful_turn(&mut self, told: Told, thawing: Set) -> bool {
        self.state.marks[Mark::Frozen] -= thawing;
        self.because(told, Self::expire);
        if self.state.turn + 1 == limits::DRAWN_TURN {
            self.state.outcome.get_or_insert(Outcome::Draw);
        }
        self.state.outcome.is_some()
    }

    fn expire(&mut self) {
        let state = &mut *self.state;
        let fleeting = state
            .characters()
            .keep(|slot| state.units[slot].own_attack != state.units[slot].lasting_attack);
        for slot in fleeting {
            state.set_own_attack(slot, state.units[slot].lasting_attack.into());
        }
        let immune = std::mem::take(&mut state.marks[Mark::Immune]);
        state.forget_lent(immune, Keywords::IMMUNE);
        for slot in state.marks[Mark::Reacts] {
            state.detach_unless(slot, |attachment| !attachment.delayed);
        }
        self.update_auras();
        self.tell_stats(fleeting);

        let player = self.state.mover;
        let boons = self.state.seats[player].boons;
        if !boons.any() {
            return;
        }
        self.state.put_boons(player, BoonList::default());
        for (card, count) in boons.iter() {
            if self.state.card(card).text.boon.as_ref().is_some_and(|boon| boon.gives_back) {
                (0..count).for_each(|_| self.receive(player, HandCard::new(card)));
            }
        }
    }

    #[inline(always)]
    fn start_turn(&mut self) {
        let state = &mut *self.state;
        let player = state.mover;
        state.this_turn = TurnFacts::default();
        state.list_power();
        let seat = &mut state.seats[player];
        seat.crystals = (seat.crystals + 1).min(limits::MANA);
        seat.mana = seat.crystals.saturating_sub(std::mem::take(&mut seat.overload));
        state.dead = Default::default();
        let [attacked, one_more, two_more] = Mark::ATTACKS;
        for mark in [Mark::NewArrival, attacked, one_more, two_more, Mark::concealed_by(player)] {
            state.marks[mark] = Set::EMPTY;
        }

        let told = self.tell(|state| EventKind::TurnStarted { player, turn: state.turn });
        if self.state.listening.has(Moment::TurnStart) {
            let turn = Occasion::about(self.state, Slot::MOVER);
            self.because(told, |action| action.raise(Moment::TurnStart, &turn));
            self.check_deaths();
            if self.read_result() {
                return;
            }
        }
        self.because(
            told,
            #[inline(always)]
            |action| action.draw(player),
        );
        self.check_deaths();
    }
}
