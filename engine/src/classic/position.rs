//! A game between two actions, as plain data from which either simulator can start.
//!
//! It holds only what cannot be worked out: the effects of auras are in the snapshot.

use super::language::Passive;
use super::{Boons, Card, CardId, Class, Definition, Format, Grants, Keywords, limits};
use crate::{Player, Rng};

/// A game that is not over, between two actions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// What its cards are.
    pub format: Format,
    /// Each player's cards and resources.
    pub sides: [Side; 2],
    /// Who acts next.
    pub mover: Player,
    /// Counts both players' turns from 1. It is 1 during the mulligans.
    pub turn: u8,
    /// What kind of action is due.
    pub phase: Phase,
    /// Cards that the mover has played this turn. It stops at its type's maximum.
    pub cards_played: u16,
    /// Whether one of those was a minion.
    pub minion_played: bool,
    /// Whether the mover has used its present hero power this turn.
    pub power_used: bool,
    /// Headcracks that come back when this turn ends. It stops at 10.
    pub headcracks: u8,
    /// Of the cards whose deaths the format's texts ask about, those that have died, in order.
    pub died: Vec<CardId>,
}

/// What kind of action a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// A mulligan: player 1's, then player 2's. After that come the Coin and turn 1's start.
    Mulligan,
    /// Any action of a turn.
    Main,
    /// A pick among the deck's first three cards, which stay in the deck until then.
    Tracking,
}

/// All that belongs to one player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Side {
    /// The class that the player started as.
    pub class: Class,
    /// The hero.
    pub hero: Hero,
    /// The hero power.
    pub power: CardId,
    /// Mana crystals, locked ones included.
    pub crystals: u8,
    /// Mana left to spend. It stays as it is during the opponent's turn.
    pub mana: u8,
    /// Overload owed for the next turn. It stops at 10.
    pub overload: u8,
    /// Draws from an empty deck so far.
    pub fatigue: i32,
    /// Effects on the player itself.
    pub boons: Boons,
    /// Those that neither `boons` nor [`Position::headcracks`] can hold; see [`Position::boons`].
    pub other_boons: Vec<(CardId, u8)>,
    /// Its first six minions to have died this turn, if the format's texts ask about them.
    pub dead: Vec<CardId>,
    /// From left to right.
    pub hand: Vec<HandCard>,
    /// The next card to be drawn comes first.
    pub deck: Vec<CardId>,
    /// From left to right.
    pub board: Vec<Minion>,
    /// The weapon.
    pub weapon: Option<Weapon>,
    /// Oldest first.
    pub secrets: Vec<Secret>,
}

/// A hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hero {
    /// The class's hero, or Lord Jaraxxus.
    pub card: CardId,
    /// Current health.
    pub health: i32,
    /// Maximum health.
    pub max_health: i32,
    /// Armor.
    pub armor: i32,
    /// Attack given for this turn, without the weapon's.
    pub attack: i32,
    /// At most Frozen and Immune.
    pub keywords: Keywords,
    /// Attacks made since the latest start of either player's turn.
    pub attacks_made: u8,
}

/// A card in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HandCard {
    /// The card.
    pub card: CardId,
    /// What cards such as Shadowstep have added to its cost: from -20 to 20.
    pub cost_change: i8,
    /// What has been added to a minion's Attack: up to 60.
    pub attack_bonus: u8,
}

/// A minion on the board, without the effects of auras and Enrage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Minion {
    /// The card.
    pub card: CardId,
    /// Its rank in the order of play; see [`Position::normalized`].
    pub order: u8,
    /// Attack with all enchantments but Enrage. It may be negative.
    pub attack: i32,
    /// What `attack` will be without the enchantments that end with this turn.
    pub lasting_attack: i32,
    /// What Enrage adds to both, where later enchantments have made that differ from the printed
    /// amount. It counts only while the minion [is enraged](Definition::printed_enrage).
    pub enrage: Option<i32>,
    /// Maximum health with all enchantments.
    pub max_health: i32,
    /// How far its health is below its maximum, auras included.
    pub damage: i32,
    /// Printed and given keywords that it still has.
    pub keywords: Keywords,
    /// Whether its printed text is gone.
    pub silenced: bool,
    /// Whose Conceal hides it. That Stealth is not among the `keywords`.
    pub concealed_by: [bool; 2],
    /// Spell Damage beyond what is printed.
    pub spell_damage: u8,
    /// Attached triggers and deathrattles.
    pub grants: Grants,
    /// Attacks made since it joined its side, and since the latest start of either player's turn.
    pub attacks_made: u8,
    /// Whether it joined its side since the latest start of either player's turn.
    pub new_arrival: bool,
    /// Whether it goes to the other side when this turn ends.
    pub borrowed: bool,
}

/// An equipped weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Weapon {
    /// The card.
    pub card: CardId,
    /// Its rank in the order of play; see [`Position::normalized`].
    pub order: u8,
    /// Its own Attack, without Spiteful Smith's bonus.
    pub attack: i32,
    /// Durability left.
    pub durability: i32,
}

/// A secret in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Secret {
    /// The card.
    pub card: CardId,
    /// Its rank in the order of play; see [`Position::normalized`].
    pub order: u8,
}

impl Position {
    /// The default set-up of the `classic` format; see [`Format::position`].
    pub fn new(classes: [Class; 2]) -> Position {
        Format::classic().position(classes)
    }
}

impl Format {
    /// The default set-up: turn 1, player 1 to move, ten full crystals each, and no cards.
    pub fn position(&self, classes: [Class; 2]) -> Position {
        Position {
            format: self.clone(),
            sides: classes.map(|class| self.side(class)),
            mover: Player::First,
            turn: 1,
            phase: Phase::Main,
            cards_played: 0,
            minion_played: false,
            power_used: false,
            headcracks: 0,
            died: Vec::new(),
        }
    }

    /// Deals the opening hands. Player 1's mulligan is due, and nobody has a crystal.
    pub fn dealt(&self, opening: &Opening) -> Position {
        let mut position = self.position(opening.classes);
        position.phase = Phase::Mulligan;
        for player in Player::BOTH {
            let (hand, deck) = opening.decks[player].split_at(Opening::HAND_SIZES[player]);
            let side = &mut position.sides[player];
            side.hand = hand.iter().copied().map(HandCard::new).collect();
            side.deck = deck.to_vec();
            (side.crystals, side.mana) = (0, 0);
        }
        position
    }

    pub(crate) fn side(&self, class: Class) -> Side {
        Side { hero: self.card(class.starting_cards().0).hero(), ..Side::new(class) }
    }
}

impl Definition {
    /// As a hero, as printed.
    pub fn hero(&self) -> Hero {
        Hero::printed(self.id, self)
    }

    /// As a minion, as printed and ready to attack.
    pub fn minion(&self) -> Minion {
        Minion::printed(self.id, self)
    }

    /// As a weapon, as printed.
    pub fn weapon(&self) -> Weapon {
        Weapon::printed(self.id, self)
    }

    /// The Attack that its text gives a minion of this card, if that is damaged and has Enrage.
    pub fn printed_enrage(&self, minion: &Minion) -> Option<i32> {
        self.text.passives.iter().find_map(|passive| match *passive {
            Passive::Enrage(attack) if minion.damage > 0 && !minion.silenced => Some(attack.into()),
            _ => None,
        })
    }
}

impl Side {
    /// A fresh hero with ten full crystals and no cards. The class must be a playable one for
    /// the position to be valid.
    pub fn new(class: Class) -> Side {
        let (hero, power) = class.starting_cards();
        Side {
            class,
            hero: Hero::new(hero),
            power,
            crystals: limits::MANA,
            mana: limits::MANA,
            overload: 0,
            fatigue: 0,
            boons: Boons::empty(),
            other_boons: Vec::new(),
            dead: Vec::new(),
            hand: Vec::new(),
            deck: Vec::new(),
            board: Vec::new(),
            weapon: None,
            secrets: Vec::new(),
        }
    }
}

impl Hero {
    /// As printed in the `classic` format; see [`Definition::hero`].
    pub fn new(card: CardId) -> Hero {
        Hero::printed(card, card.card())
    }

    fn printed(card: CardId, printed: &Card) -> Hero {
        let health = printed.health.into();
        let keywords = Keywords::empty();
        Hero { card, health, max_health: health, armor: 0, attack: 0, keywords, attacks_made: 0 }
    }
}

impl HandCard {
    /// As printed.
    pub const fn new(card: CardId) -> HandCard {
        HandCard { card, cost_change: 0, attack_bonus: 0 }
    }
}

impl Minion {
    /// As printed in the `classic` format, and ready to attack; see [`Definition::minion`].
    pub fn new(card: CardId) -> Minion {
        Minion::printed(card, card.card())
    }

    fn printed(card: CardId, printed: &Card) -> Minion {
        Minion {
            card,
            order: 0,
            attack: printed.attack.into(),
            lasting_attack: printed.attack.into(),
            enrage: None,
            max_health: printed.health.into(),
            damage: 0,
            keywords: printed.keywords,
            silenced: false,
            concealed_by: [false; 2],
            spell_damage: 0,
            grants: Grants::NONE,
            attacks_made: 0,
            new_arrival: false,
            borrowed: false,
        }
    }
}

impl Weapon {
    /// As printed in the `classic` format; see [`Definition::weapon`].
    pub fn new(card: CardId) -> Weapon {
        Weapon::printed(card, card.card())
    }

    fn printed(card: CardId, printed: &Card) -> Weapon {
        Weapon { card, order: 0, attack: printed.attack.into(), durability: printed.health.into() }
    }
}

impl Secret {
    /// As printed.
    pub const fn new(card: CardId) -> Secret {
        Secret { card, order: 0 }
    }
}

/// The start of a real game: two classes, and two decks in the order in which they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    /// Player 1's class, then player 2's.
    pub classes: [Class; 2],
    /// Player 1's deck, then player 2's.
    pub decks: [[CardId; limits::DECK]; 2],
}

impl Opening {
    /// The cards dealt to each player before the mulligans.
    pub const HAND_SIZES: [usize; 2] = [3, 4];

    /// The same decks, each shuffled.
    #[inline]
    #[must_use]
    pub fn shuffled(mut self, rng: &mut Rng) -> Opening {
        for deck in &mut self.decks {
            rng.shuffle(deck);
        }
        self
    }
}

/// [`Format::dealt`] in the `classic` format.
impl From<&Opening> for Position {
    fn from(opening: &Opening) -> Position {
        Format::classic().dealt(opening)
    }
}
