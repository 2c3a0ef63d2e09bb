//! Finds the n-th legal move without listing the others.

use super::StateIn;
use super::hurdle::Hurdle;
use super::legality::Aim;
use super::main_move::{CardPlay, MainMove};
use super::parts::{Mark, MoveCounts, Set, Slot};
use super::tables::{Offer, Use};
use crate::MoveSet;
use crate::classic::{CardId, Choice, Move, Phase, Place};

/// The legal moves of a [`State`](super::State), as counts and sets of characters.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    state: &'a StateIn<'a>,
    runs: Runs,
}

impl<'a> Moves<'a> {
    pub(super) fn new(state: &'a StateIn<'a>) -> Moves<'a> {
        let runs = match state.phase {
            _ if state.outcome.is_some() => Runs::default(),
            Phase::Main => Runs::new(state),
            _ => Runs { len: state.count_answers(), ..Runs::default() },
        };
        Moves { state, runs }
    }
}

impl MoveSet for Moves<'_> {
    type Move = Move;

    #[inline]
    fn len(&self) -> usize {
        self.runs.len as usize
    }

    fn get(&self, index: usize) -> Option<Move> {
        (index < self.len()).then(|| match self.state.phase {
            Phase::Main => self.runs.nth(self.state, index as u32).into(),
            Phase::Mulligan => Move::Mulligan(index as u8),
            Phase::Tracking => Move::Pick(index as u8 + 1),
        })
    }
}

/// The moves of the main phase come in runs: ending the turn, plays, the power, attacks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Runs {
    plays: MoveCounts,
    power_start: u32,
    attacks_start: u32,
    pub len: u32,
    visible: Set,
    attackers: Set,
    defenders: Set,
}

impl Runs {
    #[inline(always)]
    pub fn new(state: &StateIn<'_>) -> Runs {
        let visible = state.visible();
        let (plays, power) = state.count_cards_and_power(visible);
        let power_start = 1 + plays.total();
        let attacks_start = power_start + power;
        let (attackers, defenders) = (state.attackers(), state.defenders_among(visible));
        let len = attacks_start + attackers.len_on(false) * defenders.len_on(true);
        Runs { plays, power_start, attacks_start, len, visible, attackers, defenders }
    }

    /// Move `n`, which must exist.
    #[inline(always)]
    pub fn nth(&self, state: &StateIn<'_>, n: u32) -> MainMove {
        let seat = &state.seats[state.mover];
        if n >= self.attacks_start {
            let (attacker, defender) = self.defenders.divide(n - self.attacks_start);
            let attacker = self.attackers.nth_on(false, attacker);
            return MainMove::Attack(attacker, self.defenders.nth_on(true, defender));
        }
        if n >= self.power_start {
            let power = state.power_in_use();
            let offer = state.offer(power);
            let is_regular = offer.hurdle == Hurdle::None || !offer.needs_target;
            let (_, aim, n) =
                state.nth_option(power, is_regular, n - self.power_start, self.visible);
            return MainMove::Power(aim.nth(n));
        }
        if n == 0 {
            return MainMove::End;
        }

        // A card's moves run by choice, then by place, then by target.
        let (slot, n) = self.plays.locate(n - 1);
        let card = seat.hand.card(slot);
        let is_regular = !seat.hand.with_use(Use::Irregular).has(slot);
        let (choice, aim, n) = state.nth_option(card, is_regular, n, self.visible);
        let play = |target| CardPlay { slot, id: card, choice, target };
        if !seat.hand.with_use(Use::AsMinion).has(slot) {
            return MainMove::SpellOrWeapon(play(aim.nth(n)));
        }
        let (place, target) = if aim.targets.any() { aim.targets.divide(n) } else { (n, 0) };
        let target = aim.nth(target);
        MainMove::Minion(play(target), Place(place as u8 + 1))
    }
}

impl StateIn<'_> {
    /// A card's aim before any filter, choice or Combo.
    #[inline]
    pub(super) fn regular_aim(&self, offer: &Offer, visible: Set) -> Aim {
        let reachable = visible - self.marks[Mark::Elusive].when(offer.needs_target);
        Aim { targets: reachable & offer.targets, needs_target: offer.needs_target }
    }

    /// The option to which a card's move `n` belongs, its aim, and the move's index within it.
    #[inline(always)]
    fn nth_option(
        &self,
        card: CardId,
        is_regular: bool,
        n: u32,
        visible: Set,
    ) -> (Option<Choice>, Aim, u32) {
        if is_regular {
            (None, self.regular_aim(self.offer(card), visible), n)
        } else {
            self.nth_irregular_option(card, n)
        }
    }

    #[inline(never)]
    fn nth_irregular_option(&self, id: CardId, n: u32) -> (Option<Choice>, Aim, u32) {
        let card = self.card(id);
        let (choice, n) = if card.is_choose_one() {
            let in_second = n.checked_sub(self.count_option(card, Choice::First));
            in_second.map_or((Some(Choice::First), n), |n| (Some(Choice::Second), n))
        } else {
            (None, n)
        };
        (choice, self.aim(card, choice), n)
    }
}

impl Aim {
    #[inline]
    fn nth(self, n: u32) -> Option<Slot> {
        self.targets.any().then(|| self.targets.nth(n))
    }
}
