//! Positions as people look at them: the same for both rule sets, as text and as HTML.

mod basic;
pub mod changes;
mod classic;
pub mod html;
mod text;

use stoker_engine::classic::CardId;
use stoker_engine::{Outcome, Player};

/// A position of either rule set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub turn: Option<u8>,
    pub mover: Player,
    /// What the mover must do before anything else.
    pub pending: Option<&'static str>,
    pub outcome: Option<Outcome>,
    pub sides: [Side; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Side {
    pub hero: Piece,
    pub minions: Vec<Piece>,
    /// The basic rules have none.
    pub holdings: Option<Holdings>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holdings {
    pub class: &'static str,
    pub mana: u8,
    pub crystals: u8,
    pub deck: usize,
    pub power: Piece,
    pub weapon: Option<Piece>,
    pub secrets: Vec<Piece>,
    pub hand: Vec<Piece>,
    /// The cards that Tracking shows.
    pub choices: Vec<Piece>,
}

/// A hero, minion, weapon, secret, power or card in a hand, with its current values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Piece {
    pub card: Option<CardId>,
    pub cost: Option<i32>,
    pub attack: Option<i32>,
    /// A weapon's durability too.
    pub health: Option<i32>,
    pub armor: Option<i32>,
    pub damaged: bool,
    /// Keywords and other states.
    pub tags: Vec<String>,
}

impl Board {
    /// Such as `turn 3, player 1 to move` or `player 2 wins`.
    pub fn status(&self) -> String {
        let state = match self.outcome {
            None => format!("player {} to {}", self.mover, self.pending.unwrap_or("move")),
            Some(Outcome::Win(player)) => format!("player {player} wins"),
            Some(Outcome::Draw) => "a draw".into(),
            Some(Outcome::Overflow) => "overflow".into(),
        };
        self.turn.map_or(state.clone(), |turn| format!("turn {turn}, {state}"))
    }

    pub fn is_to_move(&self, player: Player) -> bool {
        self.outcome.is_none() && self.mover == player
    }
}

impl Side {
    pub fn weapon(&self) -> &[Piece] {
        self.holdings.as_ref().map_or(&[], |held| held.weapon.as_slice())
    }

    pub fn power(&self) -> &[Piece] {
        self.holdings.as_ref().map_or(&[], |held| std::slice::from_ref(&held.power))
    }

    pub fn secrets(&self) -> &[Piece] {
        self.holdings.as_ref().map_or(&[], |held| &held.secrets)
    }

    pub fn hand(&self) -> &[Piece] {
        self.holdings.as_ref().map_or(&[], |held| &held.hand)
    }

    pub fn choices(&self) -> &[Piece] {
        self.holdings.as_ref().map_or(&[], |held| &held.choices)
    }
}

impl Piece {
    pub fn name(&self) -> &'static str {
        self.card.map_or("", CardId::name)
    }
}
