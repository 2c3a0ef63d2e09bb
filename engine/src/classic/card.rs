//! What is printed on a card.

use std::fmt;

use strum::{Display, VariantNames};

use super::CardId;

/// The nine classes, and the cards that all of them may use.
#[allow(missing_docs, reason = "the names say it all")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Class {
    Druid,
    Hunter,
    Mage,
    Paladin,
    Priest,
    Rogue,
    Shaman,
    Warlock,
    Warrior,
    Neutral,
}

impl Class {
    /// The classes that a player can be.
    pub const PLAYABLE: [Class; 9] = {
        use Class::*;
        [Druid, Hunter, Mage, Paladin, Priest, Rogue, Shaman, Warlock, Warrior]
    };

    /// The name in logs and deck files.
    pub const fn name(self) -> &'static str {
        Self::VARIANTS[self as usize]
    }

    /// The hero and the hero power that this class starts with. `Neutral` has none.
    pub const fn hero_and_power(self) -> Option<(CardId, CardId)> {
        use CardId::*;
        Some(match self {
            Class::Druid => (MalfurionStormrage, Shapeshift),
            Class::Hunter => (Rexxar, SteadyShot),
            Class::Mage => (JainaProudmoore, Fireblast),
            Class::Paladin => (UtherLightbringer, Reinforce),
            Class::Priest => (AnduinWrynn, LesserHeal),
            Class::Rogue => (ValeeraSanguinar, DaggerMastery),
            Class::Shaman => (Thrall, TotemicCall),
            Class::Warlock => (Guldan, LifeTap),
            Class::Warrior => (GarroshHellscream, ArmorUp),
            Class::Neutral => return None,
        })
    }

    /// As `hero_and_power`, for a class that is checked elsewhere.
    #[inline]
    pub(crate) fn starting_cards(self) -> (CardId, CardId) {
        self.hero_and_power().unwrap_or((CardId::Rexxar, CardId::SteadyShot))
    }
}

/// A card's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// Fights on the board.
    Minion,
    /// Resolves at once or, as a secret, later.
    Spell,
    /// Lets its hero attack.
    Weapon,
    /// Never in a hand or deck.
    Hero,
    /// Never in a hand or deck.
    HeroPower,
}

impl Kind {
    /// Whether a hand or deck can hold such a card.
    pub const fn is_playable(self) -> bool {
        matches!(self, Kind::Minion | Kind::Spell | Kind::Weapon)
    }
}

/// A family of minions that some cards single out.
#[allow(missing_docs, reason = "the names say it all")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tribe {
    Beast,
    Demon,
    Dragon,
    Murloc,
    Pirate,
    Totem,
    Mech,
}

bitflags::bitflags! {
    /// Yes-or-no properties of a character, printed or given. Silence removes them all.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Keywords: u16 {
        /// Enemies must attack it first.
        const TAUNT = 1 << 0;
        /// May attack in the turn in which it arrives.
        const CHARGE = 1 << 1;
        /// May attack twice a turn.
        const WINDFURY = 1 << 2;
        /// Cancels the next hit.
        const DIVINE_SHIELD = 1 << 3;
        /// Hidden from enemies until it attacks or deals damage.
        const STEALTH = 1 << 4;
        /// No spell or hero power can target it.
        const ELUSIVE = 1 << 5;
        /// Destroys the minions that it damages.
        const POISONOUS = 1 << 6;
        /// Freezes the characters that it damages.
        const FREEZES = 1 << 7;
        /// May never attack.
        const CANT_ATTACK = 1 << 8;
        /// Takes no damage until this turn ends.
        const IMMUNE = 1 << 9;
        /// May not attack until it thaws.
        const FROZEN = 1 << 10;
        /// May attack four times a turn.
        const MEGA_WINDFURY = 1 << 11;
    }
}

/// A card's printed facts. [`Format::card`](super::Format::card) looks them up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// Which card this is.
    pub id: CardId,
    /// Whose decks may hold it.
    pub class: Class,
    /// Its type.
    pub kind: Kind,
    /// Its printed cost.
    pub cost: u8,
    /// A minion's or weapon's Attack.
    pub attack: u8,
    /// A minion's or hero's health, or a weapon's durability.
    pub health: u8,
    /// Its tribe.
    pub tribe: Option<Tribe>,
    /// Its printed keywords.
    pub keywords: Keywords,
    /// Its printed Spell Damage.
    pub spell_damage: u8,
    /// The crystals that it locks in its player's next turn.
    pub overload: u8,
    /// Whether a deck may hold one copy only.
    pub legendary: bool,
    pub(super) collectible: bool,
    pub(super) secret: bool,
    pub(super) choose_one: bool,
}

impl Card {
    /// How many copies a deck may hold.
    pub fn copy_limit(&self) -> usize {
        if self.legendary { 1 } else { 2 }
    }

    /// What a format has for a card that is not in it.
    pub(super) const BLANK: Card = Card {
        id: CardId::from_number(CardId::COUNT - 1),
        class: Class::Neutral,
        kind: Kind::Spell,
        cost: 0,
        attack: 0,
        health: 0,
        tribe: None,
        keywords: Keywords::empty(),
        spell_damage: 0,
        overload: 0,
        legendary: false,
        collectible: false,
        secret: false,
        choose_one: false,
    };

    /// Whether it is a secret.
    pub const fn is_secret(&self) -> bool {
        self.secret
    }

    /// Whether playing it takes a [`Choice`](super::Choice).
    pub const fn is_choose_one(&self) -> bool {
        self.choose_one
    }
}

/// Writes the names with commas between them, such as `Taunt, Divine Shield`.
impl fmt::Display for Keywords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 12] = [
            "Taunt",
            "Charge",
            "Windfury",
            "Divine Shield",
            "Stealth",
            "Elusive",
            "Poisonous",
            "Freezing",
            "Unable to attack",
            "Immune",
            "Frozen",
            "Mega-Windfury",
        ];
        let held = NAMES.into_iter().zip(Keywords::all()).filter(|&(_, flag)| self.contains(flag));
        f.pad(&held.map(|(name, _)| name).collect::<Vec<_>>().join(", "))
    }
}
