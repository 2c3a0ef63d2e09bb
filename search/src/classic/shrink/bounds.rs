//! What a shrunk log may say, so that another program can still read it.

use stoker_engine::Outcome;
use stoker_engine::classic::{Format, HandCard, Move, Phase, Position, Secret, Side, Snapshot};

use super::position;
use crate::classic::generate::{Action, Playthrough, Pool};

/// The armor that a set-up can have in the plain syntax.
const PLAIN_ARMOR: i32 = 999;

/// Limits on the logs that shrinking tries.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<'a>(Option<Foreign<'a>>);

#[derive(Clone, Copy, Debug)]
struct Foreign<'a> {
    pool: &'a Pool,
    /// A set-up that the program is known to read.
    original: &'a Position,
    /// Whether that needs the full syntax.
    full_syntax: bool,
}

impl<'a> Bounds<'a> {
    /// Any legal log.
    pub const NONE: Bounds<'static> = Bounds(None);

    /// Logs for a program that was given `original`: they keep to `pool`, neither overflow nor
    /// end within a spell, and have set-ups in the plain syntax unless `original` needs the full one.
    pub fn like(original: &'a Playthrough, pool: &'a Pool) -> Bounds<'a> {
        let original = &original.start;
        let full_syntax = original.phase != Phase::Mulligan && !is_plain(original);
        Bounds(Some(Foreign { pool, original, full_syntax }))
    }

    pub(super) fn allow_start(self, start: &Position) -> bool {
        self.0.is_none_or(|Foreign { pool, original, full_syntax }| {
            let known = position::cards(start).all(|card| pool.contains(card))
                && start.sides.iter().all(|side| pool.classes().contains(&side.class));
            // Programs that read the full syntax of 0.1 do not know `enrage`.
            let has_enrage = |position: &Position| {
                position.sides.iter().flat_map(|side| &side.board).any(|it| it.enrage.is_some())
            };
            let readable = full_syntax && (has_enrage(original) || !has_enrage(start));
            start == original || known && (readable || is_plain(start))
        })
    }

    pub(super) fn allow_action(self, before: &Snapshot, action: &Action, after: &Snapshot) -> bool {
        let side = &before.position.sides[before.position.mover];
        self.0.is_none_or(|Foreign { pool, .. }| {
            let known = match action.mv {
                Move::Play { slot, .. } => pool.contains(side.hand[usize::from(slot.0)].card),
                Move::Power { .. } => pool.allows_power(side.power),
                _ => true,
            };
            known
                && (pool.allows_chance() || action.rolls.is_empty())
                && after.outcome != Some(Outcome::Overflow)
        })
    }

    pub(super) fn allow_end(self, end: &Snapshot) -> bool {
        self.0.is_none() || end.position.phase != Phase::Tracking || end.outcome.is_some()
    }

    /// As much of a position as the plain syntax and the pool can say.
    pub(super) fn conform(self, position: &Position) -> Position {
        let mut plain = plain(position);
        if let Some(Foreign { pool, .. }) = self.0 {
            position::retain_cards(&mut plain, |card| pool.contains(card));
        }
        plain
    }
}

/// Whether a normalized position prints in the plain syntax.
pub(crate) fn is_plain(position: &Position) -> bool {
    plain(position).normalized().as_ref() == Ok(position)
}

fn plain(position: &Position) -> Position {
    let mut plain = position.format.position(position.sides.each_ref().map(|side| side.class));
    plain.sides = position.sides.each_ref().map(|side| plain_side(side, &position.format));
    plain
}

fn plain_side(side: &Side, format: &Format) -> Side {
    let mut plain = position::fresh_side(format, side.class);
    plain.hero.health = side.hero.health.min(plain.hero.max_health);
    plain.hero.armor = side.hero.armor.min(PLAIN_ARMOR);
    plain.crystals = side.crystals.max(side.mana);
    plain.mana = plain.crystals;
    plain.hand = side.hand.iter().map(|held| HandCard::new(held.card)).collect();
    plain.deck = side.deck.clone();
    plain.weapon = side.weapon.map(|weapon| format.card(weapon.card).weapon());
    plain.secrets = side.secrets.iter().map(|secret| Secret::new(secret.card)).collect();
    for minion in &side.board {
        let mut printed = format.card(minion.card).minion();
        printed.damage = minion.damage;
        plain.board.push(printed);
    }
    plain
}
