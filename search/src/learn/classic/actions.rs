//! Numbers the moves, and marks the legal ones.
//!
//! The ids that most positions use come first, so a step seldom touches the rest of a mask.

use stoker_engine::classic::{
    Choice, HandSlot, Move, MoveSource, Phase, Place, State, Target, limits,
};
use stoker_engine::{Game, MoveSet};

use crate::learn::ActionId;
use crate::learn::prefetch::prefetch;
use crate::learn::private::Footprint;

/// A hero and its minions. For a card that is played, 0 means that it takes no place.
const PLACES: usize = 1 + limits::BOARD;
/// `f0` to `f7`, then `e0` to `e7`.
const TARGETS: usize = 2 * PLACES;
const CHOICES: [Option<Choice>; 3] = [None, Some(Choice::First), Some(Choice::Second)];
const PICKS: usize = 3;
/// The sets of the four cards that the second player is dealt.
const MULLIGANS: usize = 16;
/// A card is one choice for one slot of the hand. Those without a choice come first.
const CARDS: usize = CHOICES.len() * limits::HAND;
/// A card's plays without a target, by place, and then those without a place, by target.
const SIMPLE_PLAYS: usize = PLACES + TARGETS;
/// A card's plays with both.
const AIMED_MINIONS: usize = limits::BOARD * TARGETS;

const FIRST_POWER: usize = 1;
const FIRST_AIMED_POWER: usize = FIRST_POWER + 1;
const FIRST_ATTACK: usize = FIRST_AIMED_POWER + TARGETS;
const FIRST_PICK: usize = FIRST_ATTACK + PLACES * PLACES;
const FIRST_MULLIGAN: usize = FIRST_PICK + PICKS;
const FIRST_PLAY: usize = FIRST_MULLIGAN + MULLIGANS;
const FIRST_CHOICE: usize = FIRST_PLAY + limits::HAND * SIMPLE_PLAYS;
const FIRST_AIMED_MINION: usize = FIRST_PLAY + CARDS * SIMPLE_PLAYS;
pub(super) const COUNT: usize = FIRST_AIMED_MINION + CARDS * AIMED_MINIONS;

#[inline]
pub(super) fn action_of(mv: Move) -> Option<ActionId> {
    let below = |number: u8, count: usize| Some(usize::from(number)).filter(|&it| it < count);
    let rank = |target| match target {
        Target::Friendly(place) => below(place.0, PLACES),
        Target::Enemy(place) => Some(PLACES + below(place.0, PLACES)?),
    };
    let index = match mv {
        Move::End => 0,
        Move::Power { target: None } => FIRST_POWER,
        Move::Power { target: Some(target) } => FIRST_AIMED_POWER + rank(target)?,
        Move::Attack { attacker, defender } => {
            FIRST_ATTACK + below(attacker.0, PLACES)? * PLACES + below(defender.0, PLACES)?
        }
        Move::Pick(number) => FIRST_PICK + below(number.checked_sub(1)?, PICKS)?,
        Move::Mulligan(slots) => FIRST_MULLIGAN + below(slots, MULLIGANS)?,
        Move::Play { at: Some(Place::HERO), .. } => return None,
        Move::Play { slot, choice, at, target } => {
            below(slot.0, limits::HAND)?;
            let place = below(at.map_or(0, |place| place.0), PLACES)?;
            let card = card_of(slot, choice);
            match (place, target) {
                (_, None) => FIRST_PLAY + card * SIMPLE_PLAYS + place,
                (0, Some(target)) => FIRST_PLAY + card * SIMPLE_PLAYS + PLACES + rank(target)?,
                (_, Some(target)) => {
                    FIRST_AIMED_MINION
                        + card * AIMED_MINIONS
                        + (place - 1) * TARGETS
                        + rank(target)?
                }
            }
        }
    };
    Some(ActionId(index as u32))
}

#[inline(always)]
fn card_of(slot: HandSlot, choice: Option<Choice>) -> usize {
    choice.map_or(0, |choice| 1 + choice as usize) * limits::HAND + usize::from(slot.0)
}

#[inline]
pub(super) fn move_of(action: ActionId) -> Option<Move> {
    MOVES.get(action.index()).copied()
}

/// By id. Working one out takes branches that no processor can predict.
static MOVES: [Move; COUNT] = {
    let (mut moves, mut index) = ([Move::End; COUNT], 0);
    while index < COUNT {
        moves[index] = decode(index);
        index += 1;
    }
    moves
};

const fn decode(index: usize) -> Move {
    const fn place(number: usize) -> Place {
        Place((number % PLACES) as u8)
    }
    const fn target(rank: usize) -> Option<Target> {
        let is_friendly = rank % TARGETS < PLACES;
        Some(if is_friendly { Target::Friendly(place(rank)) } else { Target::Enemy(place(rank)) })
    }
    const fn play(card: usize, at: usize, target: Option<Target>) -> Move {
        let (slot, choice) = (HandSlot((card % limits::HAND) as u8), CHOICES[card / limits::HAND]);
        Move::Play { slot, choice, at: if at == 0 { None } else { Some(place(at)) }, target }
    }
    match index {
        ..FIRST_POWER => Move::End,
        FIRST_POWER => Move::Power { target: None },
        FIRST_AIMED_POWER..FIRST_ATTACK => {
            Move::Power { target: target(index - FIRST_AIMED_POWER) }
        }
        FIRST_ATTACK..FIRST_PICK => {
            let rank = index - FIRST_ATTACK;
            Move::Attack { attacker: place(rank / PLACES), defender: place(rank) }
        }
        FIRST_PICK..FIRST_MULLIGAN => Move::Pick((index - FIRST_PICK + 1) as u8),
        FIRST_MULLIGAN..FIRST_PLAY => Move::Mulligan((index - FIRST_MULLIGAN) as u8),
        FIRST_PLAY..FIRST_AIMED_MINION => {
            let card = (index - FIRST_PLAY) / SIMPLE_PLAYS;
            match (index - FIRST_PLAY) % SIMPLE_PLAYS {
                at @ ..PLACES => play(card, at, None),
                rank => play(card, 0, target(rank - PLACES)),
            }
        }
        FIRST_AIMED_MINION.. => {
            let rank = index - FIRST_AIMED_MINION;
            play(rank / AIMED_MINIONS, 1 + rank % AIMED_MINIONS / TARGETS, target(rank))
        }
    }
}

/// Each byte's bits, the lowest first.
static BITS: [[bool; PLACES]; 256] = {
    let (mut table, mut index) = ([[false; PLACES]; 256], 0);
    while index < 256 * PLACES {
        table[index / PLACES][index % PLACES] = (index / PLACES) >> (index % PLACES) & 1 != 0;
        index += 1;
    }
    table
};

#[inline(always)]
fn write_targets(mask: &mut [bool], targets: u16) {
    let [friendly, enemy] = targets.to_le_bytes();
    mask[..PLACES].copy_from_slice(&BITS[usize::from(friendly)]);
    mask[PLACES..TARGETS].copy_from_slice(&BITS[usize::from(enemy)]);
}

#[inline(always)]
pub(super) fn prefetch_usual(mask: &[bool]) {
    prefetch(mask, 0..FIRST_CHOICE);
}

/// A footprint has a bit for each card that has a legal id from `FIRST_CHOICE` on.
#[inline(always)]
pub(super) fn redraw_mask(game: &State, mask: &mut [bool; COUNT], old: Footprint) -> Footprint {
    mask[..FIRST_CHOICE].fill(false);
    let (head, plays) = mask.split_at_mut(FIRST_PLAY);
    let (simple, aimed) = plays.split_at_mut(FIRST_AIMED_MINION - FIRST_PLAY);
    let simple = simple.as_chunks_mut::<SIMPLE_PLAYS>().0;
    let aimed = aimed.as_chunks_mut::<AIMED_MINIONS>().0;
    let mut stale = old.0 & ((1 << CARDS) - 1);
    while stale != 0 {
        let card = stale.trailing_zeros() as usize;
        (simple[card], aimed[card]) = ([false; SIMPLE_PLAYS], [false; AIMED_MINIONS]);
        stale &= stale - 1;
    }

    if game.phase() != Phase::Main {
        let first = if game.phase() == Phase::Mulligan { FIRST_MULLIGAN } else { FIRST_PICK };
        head[first..][..game.legal_moves().len()].fill(true);
        return Footprint(0);
    }
    head[ActionId::END.index()] = game.outcome().is_none();
    let mut used = 0;
    game.move_groups(
        #[inline(always)]
        |group| match group.source {
            MoveSource::Power => {
                head[FIRST_POWER] = group.targets == 0;
                write_targets(&mut head[FIRST_AIMED_POWER..], group.targets);
            }
            MoveSource::Attacker(place) => {
                let defenders = &mut head[FIRST_ATTACK + usize::from(place.0) * PLACES..][..PLACES];
                defenders.copy_from_slice(&BITS[usize::from(group.targets >> PLACES)]);
            }
            MoveSource::Card { slot, choice, last_place } => {
                let (card, last) = (card_of(slot, choice), last_place.map_or(0, |it| it.0.into()));
                if (last > 0) & (group.targets != 0) {
                    used |= 1 << card;
                    for targets in &mut aimed[card].as_chunks_mut::<TARGETS>().0[..last] {
                        write_targets(targets, group.targets);
                    }
                } else {
                    used |= u32::from(choice.is_some()) << card;
                    let places = ((2_usize << last) - 2).max(1) * usize::from(group.targets == 0);
                    simple[card][..PLACES].copy_from_slice(&BITS[places]);
                    write_targets(&mut simple[card][PLACES..], group.targets);
                }
            }
        },
    );
    Footprint(used)
}
