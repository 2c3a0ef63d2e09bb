//! Prints a position as the set-up lines in which it differs from the default.

use std::fmt::{self, Display, Formatter};

use super::{PLAIN_ARMOR, phase_name};
use crate::Player;
use crate::classic::log::attributes::{Holder, Status};
use crate::classic::log::spaced;
use crate::classic::{
    CardId, Definition, Format, HandCard, Opening, Phase, Position, Secret, Side,
};

pub(in crate::classic::log) fn write(f: &mut Formatter<'_>, position: &Position) -> fmt::Result {
    if let Some(Opening { classes, decks }) = opening(position) {
        writeln!(f, "deal")?;
        return Player::BOTH.into_iter().try_for_each(|player| {
            writeln!(f, "\nplayer {player} {}\ndeck {}", classes[player], spaced(decks[player]))
        });
    }

    let format = &position.format;
    let default = format.position(Player::BOTH.map(|player| position.sides[player].class));
    changed(f, "turn", position.turn, default.turn)?;
    changed(f, "mover", position.mover, default.mover)?;
    changed(f, "phase", phase_name(position.phase), phase_name(default.phase))?;
    list(f, "this-turn", position.changes_from(format, default))?;
    list(f, "died", &position.died)?;
    let position = without_listed_order(position);
    for player in Player::BOTH {
        writeln!(f, "\nplayer {player} {}", position.sides[player].class)?;
        write_side(f, &position, player)?;
    }
    Ok(())
}

fn write_side(f: &mut Formatter<'_>, position: &Position, player: Player) -> fmt::Result {
    let (format, side) = (&position.format, &position.sides[player]);
    let default = format.side(side.class);
    let hero = side.hero;
    let printed_health = format.card(hero.card).hero().max_health;
    changed(f, "hero", hero.card, default.hero.card)?;
    changed(f, "power", side.power, default.power)?;
    if hero.max_health == printed_health {
        changed(f, "health", hero.health, printed_health)?;
    } else {
        writeln!(f, "health {}/{}", hero.health, hero.max_health)?;
    }
    if hero.armor <= PLAIN_ARMOR {
        changed(f, "armor", hero.armor, 0)?;
    } else {
        writeln!(f, "armor {} uncapped", hero.armor)?;
    }
    if side.mana == side.crystals {
        changed(f, "mana", side.mana, default.mana)?;
    } else {
        writeln!(f, "mana {}/{}", side.mana, side.crystals)?;
    }
    changed(f, "overload", side.overload, 0)?;
    changed(f, "fatigue", side.fatigue, 0)?;
    let status = Status::of(position, player);
    list(f, "status", status.changes_from(format, Status::unwritten(position, player)))?;
    let hand = side.hand.iter().map(|it| item(format, it, it.card, |card| HandCard::new(card.id)));
    list(f, "hand", hand)?;
    list(f, "board", side.board.iter().map(|it| item(format, it, it.card, Definition::minion)))?;
    list(f, "weapon", side.weapon.iter().map(|it| item(format, it, it.card, Definition::weapon)))?;
    let secrets =
        side.secrets.iter().map(|it| item(format, it, it.card, |card| Secret::new(card.id)));
    list(f, "secrets", secrets)?;
    list(f, "deck", &side.deck)?;
    list(f, "dead", &side.dead)
}

fn changed<T: PartialEq + Display>(
    f: &mut Formatter<'_>,
    keyword: &str,
    value: T,
    default: T,
) -> fmt::Result {
    list(f, keyword, (value != default).then_some(value))
}

fn list(
    f: &mut Formatter<'_>,
    keyword: &str,
    items: impl IntoIterator<Item = impl Display>,
) -> fmt::Result {
    let items = spaced(items);
    if items.is_empty() { Ok(()) } else { writeln!(f, "{keyword} {items}") }
}

fn item<T: Holder>(
    format: &Format,
    holder: &T,
    card: CardId,
    printed: fn(&Definition) -> T,
) -> String {
    let changes = holder.changes_from(format, printed(format.card(card)));
    changes.iter().fold(card.to_string(), |text, change| text + ":" + change)
}

/// The opening that deals exactly this position.
fn opening(position: &Position) -> Option<Opening> {
    if position.phase != Phase::Mulligan {
        return None;
    }
    let deck = |side: &Side| {
        let cards = side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied());
        cards.collect::<Vec<_>>().try_into().ok()
    };
    let [first, second] = &position.sides;
    let opening =
        Opening { classes: [first.class, second.class], decks: [deck(first)?, deck(second)?] };
    (position.format.dealt(&opening) == *position).then_some(opening)
}

/// Clears the order of play if it is the one in which the cards are listed.
fn without_listed_order(position: &Position) -> Position {
    let mut cleared = position.clone();
    for side in &mut cleared.sides {
        side.board.iter_mut().for_each(|minion| minion.order = 0);
        side.weapon.iter_mut().for_each(|weapon| weapon.order = 0);
        side.secrets.iter_mut().for_each(|secret| secret.order = 0);
    }
    if cleared.normalized().as_ref() == Ok(position) { cleared } else { position.clone() }
}
