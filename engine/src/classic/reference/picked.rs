//! Random outcomes by what they pick, and not by their number among the candidates (section 10).

use super::action::{Action, Underway};
use super::queries::{Found, Origin};
use super::{Id, Reference};
use crate::classic::{CardId, Move, Place};
use crate::{Chance, Player};

/// What one roll picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picked {
    /// A hero or minion, with its controller and its place at that moment.
    Character(CardId, Player, Place),
    /// A card. In a hand or deck it has a place there, from 1 at the left or the top.
    Card(CardId, Option<usize>),
    /// An amount.
    Number(i32),
    /// One of a text's alternatives, counted from 1.
    Option(usize),
    /// How many cards of a deck stay above one that is shuffled in.
    Gap(usize),
}

impl Reference {
    /// Makes a move that is known to be legal, and tells what each of its rolls picked.
    pub fn play_naming_rolls(&mut self, mv: Move, chance: &mut impl Chance) -> Vec<Picked> {
        let (format, mut picked) = (self.format.clone(), Vec::new());
        let mut action = Action::new(self, &format, chance);
        action.picked = Some(&mut picked);
        self.outcome = action.perform(mv).err();
        self.underway = Underway::default();
        picked
    }

    pub(super) fn name_character(&self, id: &Id) -> Picked {
        let places = Player::BOTH.into_iter().flat_map(|player| {
            (0..).zip(self.sides[player].characters()).map(move |(place, it)| (player, place, it))
        });
        let mut found = places.filter(|(.., character)| character.id == *id);
        let (player, place, character) = found.next().expect("candidates are in play");
        Picked::Character(character.card, player, Place(place))
    }

    pub(super) fn name_card(&self, found: &Found) -> Picked {
        let index = match found.origin {
            Origin::Hand(player, held) => {
                self.sides[player].hand.iter().position(|other| other.id == held.id)
            }
            Origin::Deck(_, index) => Some(index),
            Origin::Secrets(..) | Origin::Nowhere => None,
        };
        Picked::Card(found.card, index.map(|index| index + 1))
    }
}
