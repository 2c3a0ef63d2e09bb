//! Counts the legal moves, and finds the n-th, without listing them.

use std::borrow::Borrow;

use super::legality::Aim;
use super::parts::{HandSlots, Mark, MoveCounts, Set};
use super::tables::{Hurdle, Offer, Use, offer, sights};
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
        let (plays, power) =
            if state.needs_slow_count() { state.count_slowly() } else { state.count_quickly() };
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
    #[cold]
    fn count_answers(&self) -> u32 {
        match self.phase {
            Phase::Mulligan if self.outcome.is_none() => 1 << self.seats[self.mover].hand.len(),
            Phase::Tracking if self.outcome.is_none() => self.tracked_cards() as u32,
            _ => 0,
        }
    }

    /// The number of places that a new minion could take: 0 on a full board.
    #[inline]
    fn free_places(&self) -> u32 {
        self.characters().len_on(false) % 8
    }

    /// Whether listed costs may be wrong, or a spell may have fewer targets than a battlecry.
    #[inline(always)]
    fn needs_slow_count(&self) -> bool {
        self.has_price_changes(self.mover)
            || (self.marks[Mark::Elusive] | self.marks[Mark::Immune]).any()
    }

    /// The moves of the cards in hand, and those of the power.
    #[inline(always)]
    fn count_quickly(&self) -> (MoveCounts, u32) {
        let seat = &self.seats[self.mover];
        let visible = self.characters() - (self.stealthy() & Set::ENEMY);
        let plays = self.count_plays(seat.hand.listed_within(seat.mana), visible);
        let offer = offer(seat.power);
        let ways = if offer.is(Use::Irregular) {
            self.count_irregular_power()
        } else {
            (visible & offer.counted).len()
        };
        (plays, ways * u32::from(self.power_is_ready()))
    }

    #[inline(never)]
    fn count_slowly(&self) -> (MoveCounts, u32) {
        let seat = &self.seats[self.mover];
        let affordable =
            seat.hand.slots().keep(|slot| self.cost(self.mover, slot) <= seat.mana.into());
        let plays = if (self.marks[Mark::Elusive] | self.marks[Mark::Immune]).any() {
            self.add_one_by_one(MoveCounts::default(), affordable)
        } else {
            self.count_plays(affordable, self.visible())
        };
        (plays, self.count_irregular_power())
    }

    #[inline(always)]
    fn power_is_ready(&self) -> bool {
        let seat = &self.seats[self.mover];
        !self.this_turn.power_used & (offer(seat.power).base_cost <= seat.mana as i8)
    }

    /// Counts the moves of all regular cards together, with no branch on any one of them. No
    /// character may be Elusive or Immune.
    #[inline(always)]
    fn count_plays(&self, affordable: HandSlots, visible: Set) -> MoveCounts {
        let hand = &self.seats[self.mover].hand;
        let irregular = affordable.and(hand.with_use(Use::Irregular));
        let regular = affordable.without(irregular);
        let targets = hand.fixed_ways()
            + hand.with_use(Use::AtOwnMinions).each((visible & Set::MINIONS).len_on(false))
            + hand.with_use(Use::AtEnemyMinions).each((visible & Set::MINIONS).len_on(true));
        let minions = regular.and(hand.with_use(Use::AsMinion));
        let unaimed_minions = minions.without(targets.nonzero());

        let mut counts = MoveCounts::default();
        counts.add_all(targets.only(regular.without(minions)), 1);
        counts.add_all(targets.only(minions) + unaimed_minions.each(1), self.free_places());
        if irregular.any() { self.add_one_by_one(counts, irregular) } else { counts }
    }

    #[inline(never)]
    fn add_one_by_one(&self, mut counts: MoveCounts, cards: HandSlots) -> MoveCounts {
        let seat = &self.seats[self.mover];
        for slot in cards {
            let (id, mana) = (seat.hand.card(slot), i32::from(seat.mana));
            let offer = offer(id);
            let moves = match offer.hurdle {
                Hurdle::Secret => u32::from(!(seat.has_secret(id) | seat.has_all_secrets())),
                Hurdle::Discount => {
                    self.free_places() * u32::from(self.cost(self.mover, slot) <= mana)
                }
                Hurdle::Need => u32::from(self.check_needs(id.card()).is_ok()),
                Hurdle::None | Hurdle::Filter => {
                    let aim = self.regular_aim(offer);
                    let targets = self.filtered(aim.targets, &sights(id)[0].filter);
                    Aim { targets, ..aim }.ways() * self.placings(offer)
                }
                Hurdle::Other if offer.base_cost < 0 && self.cost(self.mover, slot) > mana => 0,
                Hurdle::Other => self.count_in_full(id),
            };
            counts.add(slot, moves);
        }
        counts
    }

    /// Counts the moves of any card or power that the mover can pay for.
    #[inline(never)]
    fn count_in_full(&self, id: CardId) -> u32 {
        let card = id.card();
        if self.check_needs(card).is_err() {
            return 0;
        }
        let mut ways = self.aim(card, None).ways();
        if card.is_choose_one() {
            ways += self.aim(card, Some(Choice::Second)).ways();
        }
        ways * self.placings(offer(id))
    }

    #[inline]
    fn placings(&self, offer: &Offer) -> u32 {
        if offer.is(Use::AsMinion) { self.free_places() } else { 1 }
    }

    #[inline(never)]
    fn count_irregular_power(&self) -> u32 {
        let power = self.seats[self.mover].power;
        match offer(power).hurdle {
            _ if !self.power_is_ready() => 0,
            Hurdle::Need => u32::from(self.check_needs(power.card()).is_ok()),
            _ => self.count_in_full(power),
        }
    }

    #[inline]
    fn regular_aim(&self, offer: &Offer) -> Aim {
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
