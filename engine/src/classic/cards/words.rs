//! The words that card definitions are written in: the language, and short forms of it.

pub(super) use crate::classic::CardId::*;
pub(super) use crate::classic::Tribe::{Beast, Demon, Dragon, Murloc, Pirate, Totem};
pub(super) use crate::classic::language::Amount::*;
pub(super) use crate::classic::language::Cards::*;
pub(super) use crate::classic::language::Condition::*;
pub(super) use crate::classic::language::Effect::*;
pub(super) use crate::classic::language::Filter::*;
pub(super) use crate::classic::language::On::*;
pub(super) use crate::classic::language::Passive::*;
pub(super) use crate::classic::language::Who::*;
pub(super) use crate::classic::language::Whose::*;
use crate::classic::language::{Condition, On, Passive, Play, Trigger, Who};
pub(super) use crate::classic::language::{Effect, Group, Kinds, Need, Oddity};
pub(super) use crate::classic::{Boons, Card, CardId, Grant};
use crate::classic::{Class, Keywords, Kind, Tribe};

pub const CHARACTERS: Group = Group::new(Both, Kinds::Characters);
pub const MINIONS: Group = Group::new(Both, Kinds::Minions);
pub const HEROES: Group = Group::new(Both, Kinds::Heroes);
pub const FRIENDS: Group = Group::new(Own, Kinds::Characters);
pub const OWN_MINIONS: Group = Group::new(Own, Kinds::Minions);
pub const OWN_HERO: Group = Group::new(Own, Kinds::Heroes);
pub const ENEMIES: Group = Group::new(Enemy, Kinds::Characters);
pub const ENEMY_MINIONS: Group = Group::new(Enemy, Kinds::Minions);

pub const TAUNT: Keywords = Keywords::TAUNT;
pub const CHARGE: Keywords = Keywords::CHARGE;
pub const WINDFURY: Keywords = Keywords::WINDFURY;
pub const DIVINE_SHIELD: Keywords = Keywords::DIVINE_SHIELD;
pub const STEALTH: Keywords = Keywords::STEALTH;
pub const ELUSIVE: Keywords = Keywords::ELUSIVE;
pub const POISONOUS: Keywords = Keywords::POISONOUS;
pub const FREEZES: Keywords = Keywords::FREEZES;
pub const CANT_ATTACK: Keywords = Keywords::CANT_ATTACK;
pub const IMMUNE: Keywords = Keywords::IMMUNE;

type Effects = &'static [Effect];

pub const fn minion(id: CardId, cost: u8, attack: u8, health: u8) -> Card {
    Card {
        id,
        class: Class::Neutral,
        kind: Kind::Minion,
        cost,
        attack,
        health,
        tribe: None,
        keywords: Keywords::empty(),
        spell_damage: 0,
        overload: 0,
        legendary: false,
        need: Need::Nothing,
        play: Play { aim: None, effects: &[] },
        alternative: None,
        combo_only: false,
        trigger: None,
        deathrattle: &[],
        passive: None,
    }
}

pub const fn legend(id: CardId, cost: u8, attack: u8, health: u8) -> Card {
    Card { legendary: true, ..minion(id, cost, attack, health) }
}

pub const fn spell(id: CardId, cost: u8) -> Card {
    Card { kind: Kind::Spell, ..minion(id, cost, 0, 0) }
}

pub const fn weapon(id: CardId, cost: u8, attack: u8, durability: u8) -> Card {
    Card { kind: Kind::Weapon, ..minion(id, cost, attack, durability) }
}

pub const fn hero(id: CardId, health: u8) -> Card {
    Card { kind: Kind::Hero, ..minion(id, 0, 0, health) }
}

pub const fn power(id: CardId) -> Card {
    Card { kind: Kind::HeroPower, ..minion(id, 2, 0, 0) }
}

impl Card {
    pub(super) const fn tribe(self, tribe: Tribe) -> Card {
        Card { tribe: Some(tribe), ..self }
    }

    pub(super) const fn with(self, keyword: Keywords) -> Card {
        Card { keywords: self.keywords.union(keyword), ..self }
    }

    pub(super) const fn spell_damage(self, spell_damage: u8) -> Card {
        Card { spell_damage, ..self }
    }

    pub(super) const fn overload(self, overload: u8) -> Card {
        Card { overload, ..self }
    }

    pub(super) const fn needs(self, need: Need) -> Card {
        Card { need, ..self }
    }

    /// The text of a spell or power, or a battlecry.
    pub(super) const fn does(self, effects: Effects) -> Card {
        Card { play: Play { aim: None, effects }, ..self }
    }

    /// As `does`, with a target from the group.
    pub(super) const fn aims(self, group: Group, effects: Effects) -> Card {
        Card { play: Play { aim: Some(group), effects }, ..self }
    }

    /// The second option of Choose One.
    pub(super) const fn or_does(self, effects: Effects) -> Card {
        Card { alternative: Some(Play { aim: None, effects }), ..self }
    }

    pub(super) const fn or_aims(self, group: Group, effects: Effects) -> Card {
        Card { alternative: Some(Play { aim: Some(group), effects }), ..self }
    }

    pub(super) const fn combo_only(self) -> Card {
        Card { combo_only: true, ..self }
    }

    pub(super) const fn on(self, on: On, effects: Effects) -> Card {
        self.on_if(on, Always, effects)
    }

    pub(super) const fn on_if(self, on: On, provided: Condition, effects: Effects) -> Card {
        Card { trigger: Some(Trigger { on, provided, effects }), ..self }
    }

    pub(super) const fn deathrattle(self, deathrattle: Effects) -> Card {
        Card { deathrattle, ..self }
    }

    pub(super) const fn passive(self, passive: Passive) -> Card {
        Card { passive: Some(passive), ..self }
    }
}

pub const fn damage(who: Who, amount: u8) -> Effect {
    Damage(who, Fixed(amount))
}

pub const fn heal(who: Who, amount: u8) -> Effect {
    Heal(who, Fixed(amount))
}

pub const fn freeze(who: Who) -> Effect {
    Give(who, Keywords::FROZEN)
}

/// `Silence` is ambiguous here, since a card has that name too.
pub const fn silence(who: Who) -> Effect {
    Effect::Silence(who)
}

pub const fn draw(cards: u8) -> Effect {
    Draw(Own, Fixed(cards))
}

pub const fn summon(card: CardId, copies: u8) -> Effect {
    Summon(Own, card, Fixed(copies))
}
