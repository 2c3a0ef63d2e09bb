//! Refuses positions that no simulator could hold, and puts the rest in one form.

use std::ops::RangeInclusive;

use super::{
    CardId, Class, Format, Hero, Keywords, Kind, Minion, Opening, Phase, Position, Side, limits,
};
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
    #[error("{0} is no card of this format")]
    OutsideFormat(CardId),
}

type Checked = Result<(), InvalidPosition>;

impl Position {
    /// The same position with its order of play ranked 0, 1, 2 and so on across all minions,
    /// weapons and secrets. Equal ranks go in listed order: player 1's board, weapon and secrets,
    /// then player 2's. An `enrage` that makes no difference becomes `None`, and deaths that no
    /// text asks about are forgotten.
    ///
    /// # Errors
    ///
    /// A number is out of range, or a card is in the wrong zone. Whether a damaged minion is
    /// alive depends on auras, so that is left to each simulator.
    pub fn normalized(&self) -> Result<Position, InvalidPosition> {
        self.check_turn()?;
        for player in Player::BOTH {
            check_side(&self.format, &self.sides[player], player == self.mover)?;
            check_boons(&self.format, &self.boons(player))?;
        }
        self.check_attachments()?;
        self.died
            .iter()
            .try_for_each(|&card| of_kind(&self.format, card, Kind::Minion, "minion"))?;

        let mut position = self.clone();
        position.died = self.format.watched().to_vec();
        position.died.retain(|card| self.died.contains(card));
        for player in Player::BOTH {
            position.set_boons(player, &self.boons(player));
        }
        let mut orders: Vec<&mut u8> = Vec::new();
        for side in &mut position.sides {
            side.dead.retain(|_| self.format.records_dead());
            for minion in &mut side.board {
                let printed = self.format.card(minion.card).printed_enrage(minion);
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

    fn check_attachments(&self) -> Checked {
        let minions = self.sides.iter().flat_map(|side| &side.board);
        let mut cards: Vec<_> = minions.flat_map(|minion| minion.grants.cards()).collect();
        cards.sort_unstable();
        cards.dedup();
        count("the number of cards with attachments in play", cards.len(), limits::ATTACHED_CARDS)?;
        match cards.into_iter().find(|&card| !self.format.card(card).has_attachment()) {
            Some(card) => Err(InvalidPosition::WrongKind { card, expected: "card that attaches" }),
            None => Ok(()),
        }
    }

    fn check_turn(&self) -> Checked {
        within("the turn", self.turn, 1..=limits::DRAWN_TURN - 1)?;
        match self.phase {
            Phase::Main => Ok(()),
            Phase::Tracking => {
                require(!self.sides[self.mover].deck.is_empty(), "Tracking needs a card to pick")
            }
            Phase::Mulligan => {
                require(self.turn == 1, "mulligans come before turn 1")?;
                let acted = self.cards_played > 0 || self.minion_played || self.power_used;
                let untouched = !acted
                    && self.headcracks == 0
                    && self.died.is_empty()
                    && self.sides.iter().all(is_untouched);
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
    let remembered =
        !side.boons.is_empty() || !side.other_boons.is_empty() || !side.dead.is_empty();
    !in_play && !remembered && attack == 0 && attacks_made == 0 && keywords.is_empty()
}

fn check_boons(format: &Format, boons: &[(CardId, u8)]) -> Checked {
    count("the number of different boons", boons.len(), limits::BOONS)?;
    require(boons.is_sorted_by(|a, b| a.0 != b.0), "a boon is listed twice")?;
    boons.iter().try_for_each(|&(card, copies)| match &format.card(card).text.boon {
        Some(boon) if card == CardId::Headcrack => {
            within("the number of Headcracks", copies, 0..=boon.stacks)
        }
        Some(boon) => within("the number of like boons", copies, 0..=boon.stacks),
        None => Err(InvalidPosition::WrongKind { card, expected: "card with a boon" }),
    })
}

fn check_side(format: &Format, side: &Side, is_mover: bool) -> Checked {
    require(side.class != Class::Neutral, "a player cannot be neutral")?;
    count("the number of minions", side.board.len(), limits::BOARD)?;
    count("the number of cards in the hand", side.hand.len(), limits::HAND)?;
    count("the number of cards in the deck", side.deck.len(), limits::SET_UP_DECK)?;
    count("the number of secrets", side.secrets.len(), limits::SECRETS)?;
    within("the number of crystals", side.crystals, 0..=limits::MANA)?;
    within("mana", side.mana, 0..=limits::MANA)?;
    within("Overload", side.overload, 0..=limits::MANA)?;
    within("fatigue", side.fatigue, 0..=limits::STAT)?;
    of_kind(format, side.power, Kind::HeroPower, "hero power")?;
    check_hero(format, side, is_mover)?;

    for card in side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied()) {
        in_format(format, card)?;
        if !format.card(card).kind.is_playable() {
            return Err(InvalidPosition::WrongKind { card, expected: "minion, spell or weapon" });
        }
    }
    for held in &side.hand {
        within("a change of cost", held.cost_change, -limits::COST_CHANGE..=limits::COST_CHANGE)?;
        let most =
            if format.card(held.card).kind == Kind::Minion { limits::HAND_ATTACK } else { 0 };
        within("the Attack added to a card", held.attack_bonus, 0..=most)?;
    }
    count("the number of minions that died this turn", side.dead.len(), limits::DEAD)?;
    side.dead.iter().try_for_each(|&card| of_kind(format, card, Kind::Minion, "minion"))?;
    for minion in &side.board {
        check_minion(format, minion)?;
    }
    if let Some(weapon) = &side.weapon {
        of_kind(format, weapon.card, Kind::Weapon, "weapon")?;
        within("a weapon's Attack", weapon.attack, 0..=limits::STAT)?;
        within("durability", weapon.durability, 1..=limits::STAT)?;
    }
    for (index, secret) in side.secrets.iter().enumerate() {
        in_format(format, secret.card)?;
        if !format.card(secret.card).is_secret() {
            return Err(InvalidPosition::WrongKind { card: secret.card, expected: "secret" });
        }
        if side.secrets[..index].iter().any(|earlier| earlier.card == secret.card) {
            return Err(InvalidPosition::DuplicateSecret(secret.card));
        }
    }
    Ok(())
}

fn check_hero(format: &Format, side: &Side, is_mover: bool) -> Checked {
    let hero = &side.hero;
    of_kind(format, hero.card, Kind::Hero, "hero")?;
    within("a hero's maximum health", hero.max_health, 1..=limits::STAT)?;
    within("a hero's health", hero.health, 1..=hero.max_health)?;
    within("armor", hero.armor, 0..=limits::STAT)?;
    within("a hero's Attack", hero.attack, 0..=limits::STAT)?;
    within("the number of attacks made", hero.attacks_made, 0..=limits::ATTACKS)?;
    require(is_mover || hero.attack == 0, "a hero has Attack only on its own turn")?;
    let allowed = Keywords::FROZEN | Keywords::IMMUNE;
    require(allowed.contains(hero.keywords), "a hero can only be frozen or Immune")
}

fn check_minion(format: &Format, minion: &Minion) -> Checked {
    of_kind(format, minion.card, Kind::Minion, "minion")?;
    within("a minion's Attack", minion.attack, -limits::STAT..=limits::STAT)?;
    within("a minion's lasting Attack", minion.lasting_attack, -limits::STAT..=limits::STAT)?;
    within("the Attack from Enrage", minion.enrage.unwrap_or(0), 0..=limits::STAT)?;
    within("a minion's maximum health", minion.max_health, 0..=limits::STAT)?;
    within("damage", minion.damage, 0..=limits::STAT)?;
    within("granted Spell Damage", minion.spell_damage, 0..=limits::GRANTED_SPELL_DAMAGE)?;
    within("the number of attacks made", minion.attacks_made, 0..=limits::ATTACKS)?;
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

fn in_format(format: &Format, card: CardId) -> Checked {
    if format.contains(card) { Ok(()) } else { Err(InvalidPosition::OutsideFormat(card)) }
}

fn of_kind(format: &Format, card: CardId, kind: Kind, expected: &'static str) -> Checked {
    in_format(format, card)?;
    if format.card(card).kind == kind {
        Ok(())
    } else {
        Err(InvalidPosition::WrongKind { card, expected })
    }
}

fn require(holds: bool, rule: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(InvalidPosition::Inconsistent(rule)) }
}
