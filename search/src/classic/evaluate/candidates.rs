//! The legal moves without those that repeat another.

use arrayvec::ArrayVec;
use stoker_engine::classic::mechanics::{Mechanics, Traits};

use stoker_engine::classic::{
    CardId, HandSlot, Keywords, Kind, Move, Phase, Place, State, Target, limits,
};
use stoker_engine::{Game, MoveSet, Player};

/// The dearest minion or weapon that the first and the second player keep in the opening hand.
const KEPT_COST: [u8; 2] = [2, 3];

/// Leaves out the second copy of a card, the second of two like minions side by side, and every
/// place but the leftmost unless a card cares for its neighbours. The mulligan goes by rule.
#[inline]
pub fn each(state: &State, mut visit: impl FnMut(Move)) {
    let (mover, moves) = (state.mover(), state.legal_moves());
    if moves.len() > 1 && state.phase() == Phase::Mulligan {
        return visit(mulligan(state));
    }
    if moves.len() <= 1 || state.phase() != Phase::Main {
        return moves.iter().for_each(visit);
    }
    let hand: ArrayVec<CardId, { limits::HAND }> = state.hand(mover).collect();
    let (own_twins, enemy_twins) = (Twins::of(state, mover), Twins::of(state, mover.opponent()));
    let repeats = |target| match target {
        Some(Target::Friendly(place)) => own_twins.has(place),
        Some(Target::Enemy(place)) => enemy_twins.has(place),
        None => false,
    };
    let has = |card, wanted| state.format().card(card).traits().contains(wanted);
    let has_aura = |player| state.minions(player).any(|it| has(it.card, Traits::NEIGHBOUR_AURA));
    let aura = has_aura(mover);
    let places = state.minions(mover).len() + 1;

    // A minion's moves run by place, then by target, so its other places can be stepped over.
    let (mut index, mut leftmost_moves) = (0, 0);
    while let Some(mv) = moves.get(index) {
        index += 1;
        let wanted = match mv {
            Move::Play { slot, at, target, .. } => {
                let card = hand[usize::from(slot.0)];
                let gains_aura =
                    has(card, Traits::TAKES_ENEMY_MINION) && has_aura(mover.opponent());
                let anywhere =
                    places == 1 || !(aura || gains_aura || has(card, Traits::POSITIONAL));
                if anywhere && places > 1 && at == Some(Place(1)) {
                    leftmost_moves += 1;
                } else if anywhere && at > Some(Place(1)) {
                    index += std::mem::take(&mut leftmost_moves) * (places - 1) - 1;
                    continue;
                }
                !(anywhere && repeats(target) || is_second_copy(state, &hand, mv))
            }
            Move::Power { target } => !repeats(target),
            Move::Attack { attacker, defender } => {
                !own_twins.has(attacker) && (!enemy_twins.has(defender) || cleaves(state, attacker))
            }
            Move::End | Move::Pick(_) | Move::Mulligan(_) => true,
        };
        if wanted {
            visit(mv);
        }
    }
}

/// Whether a move only makes the next card cheaper.
#[inline]
pub fn prepares(state: &State, mv: Move) -> bool {
    let Move::Play { slot, at: None, target: None, .. } = mv else { return false };
    let card = state.hand(state.mover()).nth(slot.0.into());
    card.is_some_and(|card| state.format().card(card).traits().contains(Traits::PREPARES))
}

/// Whether the attacker also hits its defender's neighbours.
#[cold]
fn cleaves(state: &State, attacker: Place) -> bool {
    let index = usize::from(attacker.0).checked_sub(1);
    index.and_then(|index| state.minions(state.mover()).nth(index)).is_some_and(|minion| {
        let card = state.format().card(minion.card);
        card.traits().contains(Traits::POSITIONAL)
            && card.mechanics().contains(Mechanics::ATTACK_TRIGGER)
    })
}

fn mulligan(state: &State) -> Move {
    let unwanted = |card| {
        let card = state.format().card(card);
        card.kind == Kind::Spell || card.cost > KEPT_COST[state.mover()]
    };
    let slots = state.hand(state.mover()).zip(0..u8::BITS);
    Move::Mulligan(slots.map(|(card, slot)| u8::from(unwanted(card)) << slot).sum())
}

/// The places of the minions that are just like their left neighbour.
struct Twins(u8);

impl Twins {
    #[inline]
    fn of(state: &State, player: Player) -> Twins {
        let cards: ArrayVec<_, { limits::BOARD }> = state.minions(player).map(|m| m.card).collect();
        let minion = |index| state.minions(player).nth(index);
        // With Windfury, one may have more attacks left.
        let alike = |&index: &usize| {
            cards[index - 1] == cards[index]
                && minion(index - 1).zip(minion(index)).is_some_and(|(left, right)| {
                    left == right
                        && !left.keywords.intersects(Keywords::WINDFURY | Keywords::MEGA_WINDFURY)
                })
        };
        Twins((1..cards.len()).filter(alike).map(|index| 2 << index).sum())
    }

    #[inline]
    fn has(&self, place: Place) -> bool {
        self.0 >> place.0 & 1 != 0
    }
}

/// Whether an earlier copy of the card makes the same play for the same mana.
#[inline]
fn is_second_copy(state: &State, hand: &[CardId], mv: Move) -> bool {
    let Move::Play { slot, .. } = mv else { return false };
    let (earlier, card) = (&hand[..usize::from(slot.0)], hand[usize::from(slot.0)]);
    let terms = |slot: HandSlot| {
        let bonus = state.held(state.mover()).nth(slot.0.into()).map(|held| held.attack_bonus);
        (state.cost_of(state.mover(), slot), bonus)
    };
    let first = earlier.iter().position(|&held| held == card);
    first.is_some_and(|first| terms(HandSlot(first as u8)) == terms(slot))
}
