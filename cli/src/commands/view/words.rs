//! A legal move in words, which follow "Player 1". Places are those before the move.

use stoker_engine::Player;
use stoker_engine::basic::Op;
use stoker_engine::classic::{CardId, Move, Place, Position, Target};

use super::identities::locate;
use crate::board::Piece;

pub const REFUSED: &str = "tries a move that the reference refuses";

pub fn basic(mover: Player, op: Op) -> String {
    let name = |place| if place == 0 { "hero".into() } else { format!("minion {place}") };
    match op {
        Op::End => "ends the turn".into(),
        Op::Summon { position, attack, health } => {
            format!("summons {}/{} at place {}", attack.0, health.0, position.0)
        }
        Op::Attack { attacker, defender } => {
            let enemy = mover.opponent();
            format!("attacks player {enemy}'s {} with {}", name(defender.0), name(attacker.0))
        }
    }
}

pub fn classic(before: &Position, mv: Move) -> String {
    let side = &before.sides[before.mover];
    let name = |target| match locate(before.mover, target) {
        (player, Place::HERO) => format!("player {player}'s hero"),
        (player, place) => format!("player {player}'s {}", minion(before, player, place)),
    };
    let on =
        |target: Option<Target>| target.map(|it| format!(" on {}", name(it))).unwrap_or_default();
    match mv {
        Move::End => "ends the turn".into(),
        Move::Play { slot, choice, target, .. } => {
            let card = side.hand[usize::from(slot.0)].card;
            let option = choice.and_then(|choice| before.format.describe_choice(card, choice));
            let option = option.map(|text| format!(", choosing “{text}”")).unwrap_or_default();
            format!("plays {}{}{option}", card.name(), on(target))
        }
        Move::Power { target } => format!("uses {}{}", side.power.name(), on(target)),
        Move::Attack { attacker, defender } => {
            let attacker = match attacker {
                Place::HERO => "the hero".into(),
                place => minion(before, before.mover, place),
            };
            format!("attacks {} with {attacker}", name(Target::Enemy(defender)))
        }
        Move::Pick(number) => format!("picks {}", side.deck[usize::from(number) - 1].name()),
        Move::Mulligan(0) => "keeps the cards dealt".into(),
        Move::Mulligan(slots) => {
            let replaced = (0..u8::BITS).zip(&side.hand).filter(|(slot, _)| slots >> slot & 1 == 1);
            format!("replaces {}", list(replaced.map(|(_, held)| held.card)))
        }
    }
}

/// What Tracking does, which the engine tells only as an enchantment.
pub fn tracking(player: Player, choices: &[Piece]) -> String {
    format!("player {player} is shown {}", list(choices.iter().filter_map(|piece| piece.card)))
}

fn minion(position: &Position, player: Player, place: Place) -> String {
    let card = position.sides[player].board[usize::from(place.0) - 1].card;
    format!("{} (place {place})", card.name())
}

fn list(cards: impl Iterator<Item = CardId>) -> String {
    match cards.map(CardId::name).collect::<Vec<_>>().as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        names => names.concat(),
    }
}
