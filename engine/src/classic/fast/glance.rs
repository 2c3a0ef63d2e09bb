//! Reads what one player sees straight from a state.

use super::parts::{Mark, Set};
use super::{Character, State, StateIn};
use crate::Player;
use crate::classic::{CardId, Class, Format, HandCard, Phase};

/// A part of what a [`View`](super::View) holds, borrowed from the state. It costs nothing to make,
/// where a view copies the game and replaces its hidden cards, and it gives out none of those.
#[derive(Clone, Copy)]
pub struct Glance<'a> {
    state: &'a StateIn<'a>,
    viewer: Player,
}

/// What both players see of one of them, apart from characters, secrets and boons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpenSide {
    /// The class that it started as.
    pub class: Class,
    /// Its hero power.
    pub power: CardId,
    /// Its weapon, with the current Attack and durability.
    pub weapon: Option<(CardId, i32, i32)>,
    /// Its armor.
    pub armor: i32,
    /// The mana that it has left.
    pub mana: u8,
    /// Its crystals.
    pub crystals: u8,
    /// The Overload that it owes.
    pub overload: u8,
    /// How often it has drawn from an empty deck.
    pub fatigue: i32,
    /// Its Spell Damage in all.
    pub spell_damage: i32,
    /// The number of cards in its hand.
    pub hand_len: usize,
    /// The number of cards in its deck.
    pub deck_len: usize,
}

impl State<&Format> {
    /// What `viewer` sees, without the cost of a view.
    #[inline]
    pub fn glance(&self, viewer: Player) -> Glance<'_> {
        Glance { state: self, viewer }
    }
}

impl Glance<'_> {
    /// Who looks.
    #[inline]
    pub fn viewer(self) -> Player {
        self.viewer
    }

    /// Whether the game goes on, and the viewer is to move.
    #[inline]
    pub fn is_to_move(self) -> bool {
        self.state.outcome.is_none() && self.state.mover == self.viewer
    }

    /// The turn, counting both players' from 1.
    #[inline]
    pub fn turn(self) -> u8 {
        self.state.turn
    }

    /// What kind of action is due.
    #[inline]
    pub fn phase(self) -> Phase {
        self.state.phase
    }

    /// How many cards the mover has played this turn.
    #[inline]
    pub fn cards_played(self) -> u16 {
        self.state.this_turn.cards_played
    }

    /// Whether the mover has used its hero power this turn.
    #[inline]
    pub fn power_used(self) -> bool {
        self.state.this_turn.power_used
    }

    /// A player's resources.
    #[inline(always)]
    pub fn side(self, player: Player) -> OpenSide {
        let (state, seat) = (self.state, &self.state.seats[player]);
        let casters = state.side(player) & state.marks[Mark::BendsRules];
        let weapon = seat.weapon.zip(state.weapon(player));
        OpenSide {
            class: state.classes[player],
            power: seat.power,
            weapon: weapon.map(|(weapon, (attack, durability))| (weapon.card, attack, durability)),
            armor: seat.armor.into(),
            mana: seat.mana,
            crystals: seat.crystals,
            overload: seat.overload,
            fatigue: seat.fatigue.into(),
            spell_damage: (casters - Set::HEROES)
                .into_iter()
                .map(|slot| state.spell_damage_of(slot))
                .sum(),
            hand_len: seat.hand.len(),
            deck_len: seat.deck.len(),
        }
    }

    /// A player's hero.
    #[inline(always)]
    pub fn hero(self, player: Player) -> Character {
        self.state.character(self.state.hero_slot(player))
    }

    /// The number of a player's minions.
    #[inline(always)]
    pub fn board_len(self, player: Player) -> usize {
        self.state.row(player).len()
    }

    /// Visits a player's minions from left to right. Unlike an iterator's, this loop is always
    /// compiled with its caller's instruction set.
    #[inline(always)]
    pub fn each_minion(self, player: Player, mut visit: impl FnMut(Character)) {
        for slot in self.state.row(player) {
            visit(self.state.character(slot));
        }
    }

    /// The effects on a player: the card that gave each, and how often.
    #[inline]
    pub fn boons(self, player: Player) -> impl Iterator<Item = (CardId, u8)> {
        self.state.seats[player].boons.iter()
    }

    /// The class of each of a player's secrets, oldest first.
    #[inline]
    pub fn secret_classes(self, player: Player) -> impl Iterator<Item = Class> {
        self.state.secrets(player).map(move |card| self.state.card(card).class)
    }

    /// The viewer's secrets, oldest first.
    #[inline]
    pub fn secrets(self) -> impl Iterator<Item = CardId> {
        self.state.secrets(self.viewer)
    }

    /// The number of cards in the viewer's hand.
    #[inline(always)]
    pub fn hand_len(self) -> usize {
        self.state.seats[self.viewer].hand.len()
    }

    /// Visits the viewer's hand from left to right, with what each card costs now.
    #[inline(always)]
    pub fn each_held(self, mut visit: impl FnMut(HandCard, i32)) {
        let hand = &self.state.seats[self.viewer].hand;
        for slot in hand.all() {
            visit(hand.get(slot), self.state.cost(self.viewer, slot));
        }
    }

    /// The cards that Tracking shows to the viewer, from `pick 1` on.
    #[inline]
    pub fn picks(self) -> impl Iterator<Item = CardId> {
        self.state.seats[self.viewer].deck.iter().take(self.state.known_top_cards(self.viewer))
    }

    /// The wrapping sum of a weight of each card in the viewer's deck, which tells nothing of their
    /// order.
    #[inline(always)]
    pub fn sum_over_deck(self, weight: impl Fn(CardId) -> u128) -> u128 {
        self.state.seats[self.viewer].deck.sum(weight)
    }
}
