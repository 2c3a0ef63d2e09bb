//! The mechanics, and their names.

use std::fmt;

use crate::classic::Keywords;

macro_rules! mechanics {
    ($($name:ident $meaning:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "it numbers the flags")]
        enum Bit { $($name),* }

        bitflags::bitflags! {
            /// A set of the game's mechanics. It prints as their names, such as `divine-shield`,
            /// joined by `+`. The bits may change between releases.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Mechanics: u64 {
                $(#[doc = $meaning] const $name = 1 << Bit::$name as u32;)*
            }
        }
    };
}

mechanics! {
    DAMAGE "Damage from a card's text."
    AREA "A clause that reaches several characters."
    HEALING "Healing, or turning it into damage."
    DESTROY "Destroying a character."
    SILENCE "Silence, or taking keywords away."
    BUFF "Lasting Attack or health."
    TURN_BUFF "Attack until the turn ends."
    SET_STATS "Setting, doubling or swapping Attack or health."
    GRANT "Attaching a trigger or deathrattle."
    TRANSFORM "Transforming or copying a minion, or replacing a hero or its power."
    RETURN "Returning a card to a hand."
    CONTROL "Changing a minion's side."
    SUMMON "Summoning."
    DRAW "Drawing."
    HAND "Adding cards to a hand without drawing, or discarding them."
    ARMOR "Armor."
    MANA "Mana, crystals and Overload."
    COST "Changing costs."
    WEAPON "Weapons."
    SECRET "Secrets."
    BATTLECRY "What a minion or weapon does when played."
    DEATHRATTLE "Deathrattles."
    COMBO "Combo."
    CHOICE "Choose One, and Tracking."
    AURA "Continuous changes to stats."
    ENRAGE "Bonuses while damaged."
    SPELL_DAMAGE "Spell Damage, and doubling."
    TRIBE "Text that names a tribe."
    CHANCE "A random pick."
    TAUNT "Taunt."
    CHARGE "Charge."
    WINDFURY "Windfury."
    DIVINE_SHIELD "Divine Shield."
    STEALTH "Stealth, and being Elusive."
    POISON "Destroying what it damages."
    FREEZE "Freeze."
    IMMUNE "Immune."
    TURN_TRIGGER "Triggers at the start or end of a turn."
    PLAY_TRIGGER "Triggers on a card that is played."
    SUMMON_TRIGGER "Triggers on a summon."
    HIT_TRIGGER "Triggers on damage or healing."
    DEATH_TRIGGER "Triggers on a death."
    ATTACK_TRIGGER "Triggers on an attack."
}

use Mechanics as M;

impl fmt::Display for Mechanics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter_names().map(|(name, _)| name).collect();
        f.pad(&names.join("+").to_lowercase().replace('_', "-"))
    }
}

impl From<Keywords> for Mechanics {
    fn from(keywords: Keywords) -> Mechanics {
        let meanings = [
            (Keywords::TAUNT, M::TAUNT),
            (Keywords::CHARGE, M::CHARGE),
            (Keywords::WINDFURY | Keywords::MEGA_WINDFURY, M::WINDFURY),
            (Keywords::DIVINE_SHIELD, M::DIVINE_SHIELD),
            (Keywords::STEALTH | Keywords::ELUSIVE, M::STEALTH),
            (Keywords::POISONOUS, M::POISON),
            (Keywords::FREEZES | Keywords::FROZEN, M::FREEZE),
            (Keywords::IMMUNE, M::IMMUNE),
        ];
        meanings.into_iter().map(|(any, meaning)| meaning.when(keywords.intersects(any))).collect()
    }
}

impl Mechanics {
    pub(super) fn when(self, condition: bool) -> Mechanics {
        if condition { self } else { M::empty() }
    }
}
