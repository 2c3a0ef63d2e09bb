//! The legal moves without those that repeat another.

use stoker_engine::classic::mechanics::{Mechanics, Traits};
use stoker_engine::classic::{
    CardId, HandSlot, Keywords, Kind, Move, MoveGroup, MoveSource, Phase, Place, State, Target,
};
use stoker_engine::{Game, MoveSet, Player};

/// The dearest minion or weapon that the first and the second player keep in the opening hand.
const KEPT_COST: [u8; 2] = [2, 3];

/// Leaves out the second copy of a card, the second of two like minions side by side, and every
/// place but the leftmost unless a card cares for its neighbours. The mulligan goes by rule.
#[inline]
pub fn each(state: &State, mut visit: impl FnMut(Move)) {
    match state.phase() {
        _ if state.outcome().is_some() => return,
        Phase::Mulligan => return visit(mulligan(state)),
        Phase::Tracking => return state.legal_moves().iter().for_each(visit),
        Phase::Main => visit(Move::End),
    }
    let mut board = None;
    state.move_groups(|group| {
        let board = board.get_or_insert_with(|| Board::of(state));
        let Some((places, targets)) = board.narrow(state, group) else { return };
        for place in (1..=places).map(Place) {
            let mut left = targets;
            loop {
                visit(compose(group.source, place, first(left)));
                left &= left.wrapping_sub(1);
                if left == 0 {
                    break;
                }
            }
        }
    });
}

#[inline(always)]
fn compose(source: MoveSource, place: Place, target: Option<Target>) -> Move {
    match (source, target) {
        (MoveSource::Card { slot, choice, last_place }, _) => {
            Move::Play { slot, choice, at: last_place.and(Some(place)), target }
        }
        (MoveSource::Attacker(attacker), Some(Target::Enemy(defender))) => {
            Move::Attack { attacker, defender }
        }
        _ => Move::Power { target },
    }
}

/// The first of a [`MoveGroup`]'s targets.
#[inline(always)]
fn first(targets: u16) -> Option<Target> {
    match targets.trailing_zeros() as u8 {
        place @ 0..8 => Some(Target::Friendly(Place(place))),
        bit @ 8..16 => Some(Target::Enemy(Place(bit - 8))),
        _ => None,
    }
}

/// What makes places and targets differ.
struct Board {
    /// The minions that are just like their left neighbour, as the targets of a [`MoveGroup`].
    twins: u16,
    has_aura: bool,
}

impl Board {
    fn of(state: &State) -> Board {
        let mover = state.mover();
        let twins = twins(state, mover) | twins(state, mover.opponent()) << 8;
        Board { twins, has_aura: has_aura(state, mover) }
    }

    /// The number of places and the targets that are worth a look, unless none is.
    #[inline(always)]
    fn narrow(&self, state: &State, group: MoveGroup) -> Option<(u8, u16)> {
        let (places, minds_twins) = match group.source {
            MoveSource::Card { slot, last_place, .. } => {
                let card = first_copy(state, slot)?;
                let traits = state.format().card(card).traits();
                let minds_places = self.has_aura
                    || traits.contains(Traits::POSITIONAL)
                    || (traits.contains(Traits::TAKES_ENEMY_MINION)
                        && has_aura(state, state.mover().opponent()));
                let minds_places = minds_places && state.minion_cards(state.mover()).len() > 0;
                (last_place.filter(|_| minds_places).map_or(1, |last| last.0), minds_places)
            }
            MoveSource::Power => (1, false),
            MoveSource::Attacker(place) if self.twins >> place.0 & 1 != 0 => return None,
            MoveSource::Attacker(place) => {
                (1, group.targets & self.twins != 0 && cleaves(state, place))
            }
        };
        let targets = if minds_twins { group.targets } else { group.targets & !self.twins };
        (targets != 0 || group.targets == 0).then_some((places, targets))
    }
}

#[inline]
fn has_aura(state: &State, player: Player) -> bool {
    let traits = state.minion_cards(player).map(|card| state.format().card(card).traits());
    traits.fold(Traits::empty(), Traits::union).contains(Traits::NEIGHBOUR_AURA)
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
    index.and_then(|index| state.minion_cards(state.mover()).nth(index)).is_some_and(|card| {
        let card = state.format().card(card);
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

/// A bit for the place of each minion that is just like its left neighbour.
#[inline]
fn twins(state: &State, player: Player) -> u16 {
    let (mut twins, mut left) = (0, None);
    for (index, card) in state.minion_cards(player).enumerate() {
        if left.replace(card) == Some(card) && is_like_the_left(state, player, index) {
            twins |= 2 << index;
        }
    }
    twins
}

#[inline(never)]
fn is_like_the_left(state: &State, player: Player, index: usize) -> bool {
    let mut pair = state.minions(player).skip(index - 1);
    // With Windfury, one may have more attacks left.
    pair.next().zip(pair.next()).is_some_and(|(left, right)| {
        left == right && !left.keywords.intersects(Keywords::WINDFURY | Keywords::MEGA_WINDFURY)
    })
}

/// The card in a slot, unless an earlier copy makes the same play for the same mana.
#[inline]
fn first_copy(state: &State, slot: HandSlot) -> Option<CardId> {
    let mover = state.mover();
    let card = state.hand(mover).nth(slot.0.into())?;
    let terms = |slot: HandSlot| {
        let bonus = state.held(mover).nth(slot.0.into()).map(|held| held.attack_bonus);
        (state.cost_of(mover, slot), bonus)
    };
    let first = HandSlot(state.hand(mover).position(|held| held == card)? as u8);
    (first == slot || terms(first) != terms(slot)).then_some(card)
}
