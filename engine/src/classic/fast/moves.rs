//! Finds the n-th legal move without listing the others.

use std::borrow::Borrow;

use super::legality::Aim;
use super::parts::{Mark, MoveCounts, Set};
use super::tables::{Hurdle, Offer, Use, offer};
use super::{State, action};
use crate::classic::{CardId, Choice, Move, Phase, Place, Target};
use crate::{Chance, MoveSet, Rng};

/// The legal moves of a [`State`], as counts and sets of characters.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    state: &'a State,
    runs: Runs,
}

impl<'a> Moves<'a> {
    pub(super) fn new(state: &'a State) -> Moves<'a> {
        Moves { state, runs: Runs::new(state) }
    }
}

impl MoveSet for Moves<'_> {
    type Move = Move;

    #[inline]
    fn len(&self) -> usize {
        self.runs.len as usize
    }

    fn get(&self, index: usize) -> Option<Move> {
        (index < self.len()).then(|| self.runs.with_nth(self.state, index as u32, |_, mv| mv))
    }
}

/// Chooses and makes a move in one go, so that its kind is branched on only once.
#[inline]
pub(super) fn play_random(state: &mut State, rng: &mut Rng, chance: &mut dyn Chance) -> usize {
    let runs = Runs::new(state);
    let n = rng.below(runs.len);
    if runs.len > 0 {
        runs.with_nth(
            state,
            n,
            #[inline(always)]
            |state, mv| action::perform(state, mv, chance),
        );
    }
    runs.len as usize
}

/// The moves come in runs: ending the turn, plays, the power, attacks. Outside the main phase the
/// first three are empty, and answers take the place of attacks.
#[derive(Clone, Copy, Debug, Default)]
struct Runs {
    plays: MoveCounts,
    power_start: u32,
    attacks_start: u32,
    len: u32,
    attackers: Set,
    defenders: Set,
}

impl Runs {
    #[inline(always)]
    fn new(state: &State) -> Runs {
        if state.outcome.is_some() || state.phase != Phase::Main {
            return Runs { len: state.count_answers(), ..Runs::default() };
        }
        let (plays, power) = state.count_cards_and_power();
        let power_start = 1 + plays.total();
        let attacks_start = power_start + power;
        let (attackers, defenders) = (state.attackers(), state.defenders());
        let len = attacks_start + attackers.len_on(false) * defenders.len_on(true);
        Runs { plays, power_start, attacks_start, len, attackers, defenders }
    }

    /// Hands move `n`, which must exist, to `then`. Each kind of move has its own call of `then`,
    /// which the compiler specializes.
    #[inline(always)]
    fn with_nth<S: Borrow<State>, R>(&self, held: S, n: u32, then: impl FnOnce(S, Move) -> R) -> R {
        let state = held.borrow();
        let seat = &state.seats[state.mover];
        if n >= self.attacks_start {
            let (n, defenders) = (n - self.attacks_start, self.defenders.len_on(true));
            if defenders == 0 {
                let answer = if state.phase == Phase::Mulligan {
                    Move::Mulligan(n as u8)
                } else {
                    Move::Pick(n as u8 + 1)
                };
                return then(held, answer);
            }
            let attacker = self.attackers.nth_on(false, n / defenders);
            let defender = self.defenders.nth_on(true, n % defenders);
            return then(held, Move::Attack { attacker, defender });
        }
        if n >= self.power_start {
            let target = nth_target(state.quick_aim(seat.power), n - self.power_start);
            return then(held, Move::Power { target });
        }
        if n == 0 {
            return then(held, Move::End);
        }

        // A card's moves run by choice, then by place, then by target.
        let (slot, n) = self.plays.locate(n - 1);
        let card = seat.hand.card(slot);
        let (choice, aim, n) = if matches!(offer(card).hurdle, Hurdle::Filter | Hurdle::Other) {
            state.nth_option(card, n)
        } else {
            (None, state.regular_aim(offer(card)), n)
        };
        if seat.hand.with_use(Use::AsMinion).has(slot) {
            let (place, target) = match aim.targets.any() {
                true => (n / aim.targets.len(), nth_target(aim, n % aim.targets.len())),
                false => (n, None),
            };
            then(held, Move::Play { slot, choice, at: Some(Place(place as u8 + 1)), target })
        } else {
            then(held, Move::Play { slot, choice, at: None, target: nth_target(aim, n) })
        }
    }
}

impl State {
    /// A card's aim before any filter, choice or Combo.
    #[inline]
    pub(super) fn regular_aim(&self, offer: &Offer) -> Aim {
        let reachable = self.visible() - self.marks[Mark::Elusive].when(offer.needs_target);
        Aim { targets: reachable & offer.targets, needs_target: offer.needs_target }
    }

    /// The aim of a usable card that offers no choice.
    #[inline]
    fn quick_aim(&self, card: CardId) -> Aim {
        let offer = offer(card);
        match offer.hurdle {
            Hurdle::Filter | Hurdle::Other => self.nth_option(card, 0).1,
            _ => self.regular_aim(offer),
        }
    }

    /// The option to which a card's move `n` belongs, its aim, and the move's index within it.
    #[inline(never)]
    fn nth_option(&self, id: CardId, n: u32) -> (Option<Choice>, Aim, u32) {
        let (card, aim) = (id.card(), self.aim(id.card(), None));
        match n.checked_sub(aim.ways() * self.placings(offer(id))) {
            None => (card.is_choose_one().then_some(Choice::First), aim, n),
            Some(n) => (Some(Choice::Second), self.aim(card, Some(Choice::Second)), n),
        }
    }
}

#[inline]
fn nth_target(aim: Aim, n: u32) -> Option<Target> {
    aim.targets.any().then(|| aim.targets.nth(n).target())
}
