//! Refuses positions that no simulator could hold, and puts the rest in one form.

use std::ops::RangeInclusive;

use super::{CardId, Class, Hero, Keywords, Kind, Minion, Opening, Phase, Position, Side, limits};
use crate::Player;

/// Why a [`Position`] is impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum InvalidPosition {
    #[error("{what} is {value}, but must be from {} to {}", allowed.start(), allowed.end())]
    OutOfRange { what: &'static str, value: i64, allowed: RangeInclusive<i64> },
    #[error("{card} is no {expected}")]
    WrongKind { card: CardId, expected: &'static str },
    #[error("{0} is listed twice, and no two secrets may be alike")]
    DuplicateSecret(CardId),
    #[error("{0} would have no health left")]
    DeadMinion(CardId),
    #[error("{0}")]
    Inconsistent(&'static str),
}

type Checked = Result<(), InvalidPosition>;

impl Position {
    /// The same position with its order of play ranked 0, 1, 2 and so on across all minions,
    /// weapons and secrets. Equal ranks go in listed order: player 1's board, weapon and secrets,
    /// then player 2's. An `enrage` that makes no difference becomes `None`.
    ///
    /// # Errors
    ///
    /// A number is out of range, or a card is in the wrong zone. Whether a damaged minion is
    /// alive depends on auras, so that is left to each simulator.
    pub fn normalized(&self) -> Result<Position, InvalidPosition> {
        self.check_turn()?;
        for player in Player::BOTH {
            check_side(&self.sides[player], player == self.mover)?;
        }

        let mut position = self.clone();
        let mut orders: Vec<&mut u8> = Vec::new();
        for side in &mut position.sides {
            for minion in &mut side.board {
                let printed = minion.printed_enrage();
                minion.enrage = minion.enrage.filter(|&now| printed.is_some_and(|it| it != now));
            }
            side.secrets.sort_by_key(|secret| secret.order);
            orders.extend(side.board.iter_mut().map(|minion| &mut minion.order));
            orders.extend(side.weapon.iter_mut().map(|weapon| &mut weapon.order));
            orders.extend(side.secrets.iter_mut().map(|secret| &mut secret.order));
        }
        orders.sort();
        for (order, rank) in orders.into_iter().zip(0..) {
            *order = rank;
        }
        Ok(position)
    }

    fn check_turn(&self) -> Checked {
        within("the turn", self.turn, 1..=limits::DRAWN_TURN - 1)?;
        within("the number of Headcracks", self.headcracks, 0..=limits::HAND as u8)?;
        match self.phase {
            Phase::Main => Ok(()),
            Phase::Tracking => {
                require(!self.sides[self.mover].deck.is_empty(), "Tracking needs a card to pick")
            }
            Phase::Mulligan => {
                require(self.turn == 1, "mulligans come before turn 1")?;
                let acted = self.cards_played > 0 || self.minion_played || self.power_used;
                let untouched =
                    !acted && self.headcracks == 0 && self.sides.iter().all(is_untouched);
                require(untouched, "mulligans come before anything is played or used")?;
                Player::BOTH.into_iter().try_for_each(|player| {
                    let side = &self.sides[player];
                    let dealt = side.hand.len() == Opening::HAND_SIZES[player];
                    require(dealt, "mulligans need hands of 3 and 4 cards")?;
                    let replaceable = side.deck.len() >= side.hand.len();
                    require(replaceable, "a mulligan needs a deck at least as large as the hand")
                })
            }
        }
    }
}

/// Whether a side has nothing that only a turn could have given it.
fn is_untouched(side: &Side) -> bool {
    let in_play = !side.board.is_empty() || side.weapon.is_some() || !side.secrets.is_empty();
    let Hero { attack, keywords, attacks_made, .. } = side.hero;
    !in_play && side.boons.is_empty() && attack == 0 && attacks_made == 0 && keywords.is_empty()
}

fn check_side(side: &Side, is_mover: bool) -> Checked {
    require(side.class != Class::Neutral, "a player cannot be neutral")?;
    count("the number of minions", side.board.len(), limits::BOARD)?;
    count("the number of cards in the hand", side.hand.len(), limits::HAND)?;
    count("the number of cards in the deck", side.deck.len(), limits::SET_UP_DECK)?;
    count("the number of secrets", side.secrets.len(), limits::SECRETS)?;
    within("the number of crystals", side.crystals, 0..=limits::MANA)?;
    within("mana", side.mana, 0..=limits::MANA)?;
    within("Overload", side.overload, 0..=limits::MANA)?;
    within("fatigue", side.fatigue, 0..=limits::STAT)?;
    of_kind(side.power, Kind::HeroPower, "hero power")?;
    check_hero(side, is_mover)?;

    for card in side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied()) {
        if !card.card().kind.is_playable() {
            return Err(InvalidPosition::WrongKind { card, expected: "minion, spell or weapon" });
        }
    }
    for held in &side.hand {
        within("a change of cost", held.cost_change, -3..=2)?;
    }
    for minion in &side.board {
        check_minion(minion)?;
    }
    if let Some(weapon) = &side.weapon {
        of_kind(weapon.card, Kind::Weapon, "weapon")?;
        within("a weapon's Attack", weapon.attack, 0..=limits::STAT)?;
        within("durability", weapon.durability, 1..=limits::STAT)?;
    }
    for (index, secret) in side.secrets.iter().enumerate() {
        if !secret.card.card().is_secret() {
            return Err(InvalidPosition::WrongKind { card: secret.card, expected: "secret" });
        }
        if side.secrets[..index].iter().any(|earlier| earlier.card == secret.card) {
            return Err(InvalidPosition::DuplicateSecret(secret.card));
        }
    }
    Ok(())
}

fn check_hero(side: &Side, is_mover: bool) -> Checked {
    let hero = &side.hero;
    of_kind(hero.card, Kind::Hero, "hero")?;
    within("a hero's maximum health", hero.max_health, 1..=limits::STAT)?;
    within("a hero's health", hero.health, 1..=hero.max_health)?;
    within("armor", hero.armor, 0..=limits::STAT)?;
    within("a hero's Attack", hero.attack, 0..=limits::STAT)?;
    within("the number of attacks made", hero.attacks_made, 0..=2)?;
    require(is_mover || hero.attack == 0, "a hero has Attack only on its own turn")?;
    let allowed = Keywords::FROZEN | Keywords::IMMUNE;
    require(allowed.contains(hero.keywords), "a hero can only be frozen or Immune")
}

fn check_minion(minion: &Minion) -> Checked {
    of_kind(minion.card, Kind::Minion, "minion")?;
    within("a minion's Attack", minion.attack, 0..=limits::STAT)?;
    within("a minion's lasting Attack", minion.lasting_attack, 0..=minion.attack)?;
    within("the Attack from Enrage", minion.enrage.unwrap_or(0), 0..=limits::STAT)?;
    within("a minion's maximum health", minion.max_health, 0..=limits::STAT)?;
    within("damage", minion.damage, 0..=limits::STAT)?;
    within("granted Spell Damage", minion.spell_damage, 0..=limits::GRANTED_SPELL_DAMAGE)?;
    within("the number of attacks made", minion.attacks_made, 0..=2)?;
    require(Keywords::all().contains(minion.keywords), "a minion has an unknown keyword")
}

fn within<N: Into<i64> + Copy>(what: &'static str, value: N, range: RangeInclusive<N>) -> Checked {
    let (value, allowed) = (value.into(), (*range.start()).into()..=(*range.end()).into());
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(InvalidPosition::OutOfRange { what, value, allowed })
    }
}

fn count(what: &'static str, count: usize, limit: usize) -> Checked {
    within(what, count as i64, 0..=limit as i64)
}

fn of_kind(card: CardId, kind: Kind, expected: &'static str) -> Checked {
    if card.card().kind == kind {
        Ok(())
    } else {
        Err(InvalidPosition::WrongKind { card, expected })
    }
}

fn require(holds: bool, rule: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(InvalidPosition::Inconsistent(rule)) }
}
