//! Puts one card in the place of another, in a draft.

use stoker_engine::classic::{
    CardId, Choice, HandCard, HandSlot, Kind, Move, Place, Position, Target,
};

use super::draft::{Draft, Name};

impl Draft {
    pub fn substituted(&self, old: CardId, new: CardId) -> Option<Draft> {
        let mut draft = self.restarted(0, substituted(&self.start, old, new)?);
        for wish in &mut draft.wishes {
            let side = &mut draft.start.sides[wish.player];
            if let (Move::Power { target }, true) = (wish.action.mv, side.power == old) {
                side.hand.push(HandCard::new(new));
                wish.action.mv = Move::Play { slot: HandSlot(0), choice: None, at: None, target };
                wish.source = Some(Name(old, 0));
            }
            wish.is_loose = wish.source.is_some_and(|name| name.0 == old);
            let names = [&mut wish.source, &mut wish.target].into_iter().flatten();
            names.filter(|name| name.0 == old).for_each(|name| name.0 = new);
        }
        Some(draft)
    }
}

fn substituted(position: &Position, old: CardId, new: CardId) -> Option<Position> {
    let (mut changed, card) = (position.clone(), position.format.card(new));
    for side in &mut changed.sides {
        let held = side.hand.iter_mut().map(|held| &mut held.card).chain(&mut side.deck);
        held.filter(|card| **card == old).for_each(|card| *card = new);
        for minion in side.board.iter_mut().filter(|minion| minion.card == old) {
            let (damage, order) = (minion.damage, minion.order);
            *minion = (card.kind == Kind::Minion).then(|| card.minion())?;
            (minion.damage, minion.order) = (damage.min(minion.max_health - 1), order);
        }
        if let Some(weapon) = side.weapon.as_mut().filter(|weapon| weapon.card == old) {
            let order = weapon.order;
            *weapon = (card.kind == Kind::Weapon).then(|| card.weapon())?;
            weapon.order = order;
        }
        for secret in side.secrets.iter_mut().filter(|secret| secret.card == old) {
            secret.card = card.is_secret().then_some(new)?;
        }
    }
    Some(changed)
}

/// Ways to play the same card, the likest first. `rightmost` is a minion's usual place.
pub fn like_plays(mv: Move, rightmost: Place) -> Vec<Move> {
    let Move::Play { slot, choice, at, target } = mv else { return Vec::new() };
    let usual = [Target::Enemy, Target::Friendly].map(|side| [1, 0].map(|it| side(Place(it))));
    let mut plays = Vec::new();
    for target in [target, None].into_iter().chain(usual.into_iter().flatten().map(Some)) {
        for choice in [choice, None, Some(Choice::First), Some(Choice::Second)] {
            let places = [at, None, Some(rightmost)];
            plays.extend(places.map(|at| Move::Play { slot, choice, at, target }));
        }
    }
    plays
}
