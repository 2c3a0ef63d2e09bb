//! Numbers the moves, and marks the legal ones.
//!
//! The ids that most positions use come first, where they share two cache lines of a mask.

use stoker_engine::classic::{
    Choice, HandSlot, Move, MoveSource, Phase, Place, State, Target, limits,
};
use stoker_engine::{Game, MoveSet};

use crate::learn::ActionId;
use crate::learn::prefetch::prefetch;
use crate::learn::private::Footprint;

/// A hero and its minions. For a card that is played, 0 means that it takes no place.
const PLACES: usize = 1 + limits::BOARD;
/// No target, then `f0` to `f7`, then `e0` to `e7`.
const AIMS: usize = 1 + 2 * PLACES;
const CHOICES: [Option<Choice>; 3] = [None, Some(Choice::First), Some(Choice::Second)];
const PICKS: usize = 3;
/// The sets of the four cards that the second player is dealt.
const MULLIGANS: usize = 16;
/// The ids of one choice for one slot of the hand. A footprint has a bit for each such block.
const BLOCK: usize = PLACES * AIMS;
const BLOCKS: usize = limits::HAND * CHOICES.len();

const FIRST_POWER: usize = 1;
const FIRST_ATTACK: usize = FIRST_POWER + AIMS;
const FIRST_PICK: usize = FIRST_ATTACK + PLACES * PLACES;
const FIRST_MULLIGAN: usize = FIRST_PICK + PICKS;
const FIRST_PLAY: usize = FIRST_MULLIGAN + MULLIGANS;
pub(super) const COUNT: usize = FIRST_PLAY + BLOCKS * BLOCK;

#[inline]
pub(super) fn action_of(mv: Move) -> Option<ActionId> {
    let below = |number: u8, count: usize| Some(usize::from(number)).filter(|&it| it < count);
    let aim = |target| match target {
        None => Some(0),
        Some(Target::Friendly(place)) => Some(1 + below(place.0, PLACES)?),
        Some(Target::Enemy(place)) => Some(1 + PLACES + below(place.0, PLACES)?),
    };
    let index = match mv {
        Move::End => 0,
        Move::Power { target } => FIRST_POWER + aim(target)?,
        Move::Attack { attacker, defender } => {
            FIRST_ATTACK + below(attacker.0, PLACES)? * PLACES + below(defender.0, PLACES)?
        }
        Move::Pick(number) => FIRST_PICK + below(number.checked_sub(1)?, PICKS)?,
        Move::Mulligan(slots) => FIRST_MULLIGAN + below(slots, MULLIGANS)?,
        Move::Play { at: Some(Place::HERO), .. } => return None,
        Move::Play { slot, choice, at, target } => {
            below(slot.0, limits::HAND)?;
            let place = below(at.map_or(0, |place| place.0), PLACES)?;
            FIRST_PLAY + block(slot, choice) * BLOCK + place * AIMS + aim(target)?
        }
    };
    Some(ActionId(index as u32))
}

#[inline]
fn block(slot: HandSlot, choice: Option<Choice>) -> usize {
    usize::from(slot.0) * CHOICES.len() + choice.map_or(0, |choice| 1 + choice as usize)
}

#[inline]
pub(super) fn move_of(action: ActionId) -> Option<Move> {
    let place = |number: usize| Place((number % PLACES) as u8);
    let target = |aim: usize| {
        let side = if aim <= PLACES { Target::Friendly } else { Target::Enemy };
        aim.checked_sub(1).map(|number| side(place(number)))
    };
    let index = action.index();
    Some(match index {
        ..FIRST_POWER => Move::End,
        FIRST_POWER..FIRST_ATTACK => Move::Power { target: target(index - FIRST_POWER) },
        FIRST_ATTACK..FIRST_PICK => {
            let rank = index - FIRST_ATTACK;
            Move::Attack { attacker: place(rank / PLACES), defender: place(rank) }
        }
        FIRST_PICK..FIRST_MULLIGAN => Move::Pick((index - FIRST_PICK + 1) as u8),
        FIRST_MULLIGAN..FIRST_PLAY => Move::Mulligan((index - FIRST_MULLIGAN) as u8),
        FIRST_PLAY..COUNT => {
            let rank = index - FIRST_PLAY;
            Move::Play {
                slot: HandSlot((rank / BLOCK / CHOICES.len()) as u8),
                choice: CHOICES[rank / BLOCK % CHOICES.len()],
                at: Some(place(rank / AIMS)).filter(|&place| place != Place::HERO),
                target: target(rank % AIMS),
            }
        }
        COUNT.. => return None,
    })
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
fn write_aims(aims: &mut [bool], targets: u16) {
    let [friendly, enemy] = targets.to_le_bytes().map(|side| &BITS[usize::from(side)]);
    aims[0] = targets == 0;
    aims[1..][..PLACES].copy_from_slice(friendly);
    aims[1 + PLACES..][..PLACES].copy_from_slice(enemy);
}

#[inline(always)]
fn each_block(footprint: Footprint, mut visit: impl FnMut(usize)) {
    let mut blocks = footprint.0 & ((1 << BLOCKS) - 1);
    while blocks != 0 {
        visit(blocks.trailing_zeros() as usize);
        blocks &= blocks - 1;
    }
}

#[inline]
pub(super) fn prefetch_used(mask: &[bool], old: Footprint) {
    let start = |block| FIRST_PLAY + block * BLOCK;
    prefetch(mask, 0..FIRST_PLAY);
    each_block(old, |block| prefetch(mask, start(block)..start(block + 1)));
}

pub(super) fn redraw_mask(game: &State, mask: &mut [bool; COUNT], old: Footprint) -> Footprint {
    let (head, plays) = mask.split_at_mut(FIRST_PLAY);
    let blocks = plays.as_chunks_mut::<BLOCK>().0;
    head.fill(false);
    each_block(old, |block| blocks[block] = [false; BLOCK]);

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
            MoveSource::Power => write_aims(&mut head[FIRST_POWER..], group.targets),
            MoveSource::Attacker(place) => {
                let defenders = &mut head[FIRST_ATTACK + usize::from(place.0) * PLACES..][..PLACES];
                defenders.copy_from_slice(&BITS[usize::from(group.targets >> PLACES)]);
            }
            MoveSource::Card { slot, choice, last_place } => {
                used |= 1 << block(slot, choice);
                let places = last_place.map_or(0..1, |last| 1..usize::from(last.0) + 1);
                for aims in &mut blocks[block(slot, choice)].as_chunks_mut::<AIMS>().0[places] {
                    write_aims(aims, group.targets);
                }
            }
        },
    );
    Footprint(used)
}
