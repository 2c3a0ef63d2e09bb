//! Chooses moves.

use stoker_engine::Rng;
use stoker_engine::classic::{Choice, HandSlot, Move, Place, Target};

/// One run's habits.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Style {
    /// Every legal move is as likely as any other.
    Uniform,
    /// Picks a card, an attacker or the like by these weights, and only then one of its moves.
    /// Otherwise a minion with 7 places and 16 targets would crowd out all else.
    Weighted {
        end: u32,
        play: u32,
        power: u32,
        attack: u32,
        /// How many times to pick again when a move aims at a hero.
        mercy: u32,
    },
}

impl Style {
    /// Ends a turn only when next to nothing else is left.
    pub const TIRELESS: Style =
        Style::Weighted { end: 1, play: 400, power: 100, attack: 100, mercy: 1 };

    /// Habits that make turns long, with now and then a run of short ones for the turn triggers.
    pub fn any(rng: &mut Rng) -> Style {
        let end = if rng.one_in(5) { 30 } else { 2 };
        let [play, power, attack] = [(); 3].map(|()| 4 << rng.below(4));
        Style::Weighted { end, play, power, attack, mercy: rng.below(3) }
    }

    /// One of `moves`, which are in ascending order.
    pub fn choose(self, moves: &[Move], rng: &mut Rng) -> Option<Move> {
        let Style::Weighted { end, play, power, attack, mercy } = self else {
            return rng.choose(moves).copied();
        };
        let weight = |group: &[Move]| match group[0] {
            Move::Play { .. } => play,
            Move::Power { .. } => power,
            Move::Attack { .. } => attack,
            Move::End | Move::Pick(_) | Move::Mulligan(_) => end,
        };
        let mut ticket = rng.below(by_source(moves).map(weight).sum());
        let group = by_source(moves).find(|group| {
            let hit = ticket < weight(group);
            ticket = ticket.saturating_sub(weight(group));
            hit
        })?;
        let mut picks = std::iter::repeat_with(|| rng.choose(group).copied()).flatten();
        picks.by_ref().take(mercy as usize).find(|&mv| !aims_at_hero(mv)).or_else(|| picks.next())
    }
}

/// The moves of each card, attacker and so on.
pub(crate) fn by_source(moves: &[Move]) -> impl Iterator<Item = &[Move]> {
    moves.chunk_by(|&a, &b| match (a, b) {
        (Move::Play { slot: a, .. }, Move::Play { slot: b, .. }) => a == b,
        (Move::Attack { attacker: a, .. }, Move::Attack { attacker: b, .. }) => a == b,
        _ => std::mem::discriminant(&a) == std::mem::discriminant(&b),
    })
}

fn aims_at_hero(mv: Move) -> bool {
    match mv {
        Move::Play { target, .. } | Move::Power { target } => {
            matches!(target, Some(Target::Enemy(Place::HERO) | Target::Friendly(Place::HERO)))
        }
        Move::Attack { defender, .. } => defender == Place::HERO,
        Move::End | Move::Pick(_) | Move::Mulligan(_) => false,
    }
}

/// Mostly a move whose parts are within or just outside their ranges, and sometimes any at all.
pub(crate) fn any_move([kind, first, second, third]: [u8; 4]) -> Move {
    let wild = kind >= 240;
    let part = |byte: u8, bound: u8| if wild { byte } else { byte % bound };
    let target = match third % 3 {
        0 => None,
        1 => Some(Target::Friendly(Place(part(third / 3, 9)))),
        _ => Some(Target::Enemy(Place(part(third / 3, 9)))),
    };
    match kind % 16 {
        0..8 => Move::Play {
            slot: HandSlot(part(first, 11)),
            choice: [Some(Choice::First), Some(Choice::Second)]
                .get(usize::from(kind % 8))
                .copied()
                .flatten(),
            at: (second % 2 == 1).then_some(Place(part(second / 2, 9))),
            target,
        },
        8..12 => Move::Attack { attacker: Place(part(first, 9)), defender: Place(part(second, 9)) },
        12 | 13 => Move::Power { target },
        14 if second % 2 == 0 => Move::End,
        14 => Move::Pick(part(first, 5)),
        _ => Move::Mulligan(part(first, 32)),
    }
}

/// A legal move with one part changed. Rules are mostly broken by one part alone.
pub(crate) fn near_miss(legal: Move, rng: &mut Rng) -> Move {
    let [kind, first, second, third, part, ..] = rng.next_u64().to_le_bytes();
    let any_play = any_move([kind & !8, first, second, third]);
    let Move::Play { slot, choice, at, target } = any_play else { return any_play };
    let mut changed = legal;
    match (&mut changed, part % 8) {
        (_, 0 | 1) => return any_move([kind, first, second, third]),
        (Move::Play { slot: old, .. }, 2 | 3) => *old = slot,
        (Move::Play { choice: old, .. }, 4) => *old = choice,
        (Move::Play { at: old, .. }, 5) => *old = at,
        (Move::Play { target: old, .. } | Move::Power { target: old }, _) => *old = target,
        (Move::Attack { attacker, .. }, 2..5) => *attacker = Place(first % 9),
        (Move::Attack { defender, .. }, _) => *defender = Place(first % 9),
        (Move::Pick(number), _) => *number = first % 5,
        (Move::Mulligan(slots), _) => *slots = first % 32,
        (Move::End, _) => return any_move([kind, first, second, third]),
    }
    changed
}
