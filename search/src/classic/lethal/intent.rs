//! Moves named by their cards, so that a line can be followed in a position that differs.

use stoker_engine::classic::{CardId, Character, Choice, Move, Place, State, Target};
use stoker_engine::{Game, MoveSet};

/// A move, with the cards that its slots and places held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Intent {
    mv: Move,
    source: Option<CardId>,
    target: Option<CardId>,
}

/// What a move is apart from its cards and places.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Play(Option<Choice>),
    Power,
    Attack,
    Other(Move),
}

impl Shape {
    pub fn of(mv: Move) -> Shape {
        match mv {
            Move::Play { choice, .. } => Shape::Play(choice),
            Move::Power { .. } => Shape::Power,
            Move::Attack { .. } => Shape::Attack,
            _ => Shape::Other(mv),
        }
    }
}

impl Intent {
    /// The move must be legal.
    pub fn new(state: &State, mv: Move) -> Intent {
        let target = aim(mv).and_then(|target| character(state, target)).map(|it| it.card);
        Intent { mv, source: source(state, mv), target }
    }

    /// The card that is played, or that attacks.
    pub fn source(&self) -> Option<CardId> {
        self.source
    }

    /// The same intent with another card in this card's stead.
    pub fn replacing(mut self, old: CardId, new: CardId) -> Intent {
        for card in [&mut self.source, &mut self.target] {
            *card = card.map(|card| if card == old { new } else { card });
        }
        self
    }

    /// The legal move with the same cards whose places are nearest.
    pub fn resolve(&self, state: &State) -> Option<Move> {
        let is_friendly = |mv| aim(mv).map(|target| matches!(target, Target::Friendly(_)));
        let fits = |&mv: &Move| {
            Shape::of(mv) == Shape::of(self.mv)
                && is_friendly(mv) == is_friendly(self.mv)
                && Intent::new(state, mv) == Intent { mv, ..*self }
        };
        if state.check(self.mv).is_ok() && fits(&self.mv) {
            return Some(self.mv);
        }
        let distance = |&mv: &Move| -> u8 {
            places(mv).into_iter().zip(places(self.mv)).map(|(a, b)| a.abs_diff(b)).sum()
        };
        state.legal_moves().iter().filter(fits).min_by_key(distance)
    }
}

/// The move's target or defender.
pub(crate) fn aim(mv: Move) -> Option<Target> {
    match mv {
        Move::Play { target, .. } | Move::Power { target } => target,
        Move::Attack { defender, .. } => Some(Target::Enemy(defender)),
        _ => None,
    }
}

/// The card that the move plays, or its attacker.
pub(crate) fn source(state: &State, mv: Move) -> Option<CardId> {
    match mv {
        Move::Play { slot, .. } => state.hand(state.mover()).nth(slot.0.into()),
        Move::Attack { attacker, .. } => {
            character(state, Target::Friendly(attacker)).map(|it| it.card)
        }
        _ => None,
    }
}

fn character(state: &State, target: Target) -> Option<Character> {
    let (player, Place(place)) = match target {
        Target::Friendly(place) => (state.mover(), place),
        Target::Enemy(place) => (state.mover().opponent(), place),
    };
    match place.checked_sub(1) {
        None => Some(state.hero(player)),
        Some(index) => state.minions(player).nth(index.into()),
    }
}

fn places(mv: Move) -> [u8; 2] {
    let origin = match mv {
        Move::Play { at: Some(place), .. } | Move::Attack { attacker: place, .. } => place.0,
        _ => 0,
    };
    [origin, aim(mv).map_or(0, |(Target::Friendly(place) | Target::Enemy(place))| place.0)]
}
