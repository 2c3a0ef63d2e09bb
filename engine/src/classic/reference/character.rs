//! Heroes and minions (section 8).

use super::enchantments::{Enchanted, Enchantment, Enchantments};
use crate::Player;
use crate::classic::{Card, CardId, Keywords, Kind, limits};

/// Names a character, weapon or secret while it is in play. Ids ascend in order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(pub u64);

/// One copy of a card's attachment. They sort in running order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attached {
    pub card: CardId,
    pub caster: Player,
    pub delayed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Character {
    pub id: Id,
    pub card: CardId,
    pub is_minion: bool,
    pub controller: Player,
    pub enchantments: Enchantments,
    /// In running order.
    pub attachments: Vec<Attached>,
    /// Printed and given ones.
    pub keywords: Keywords,
    pub concealed_by: [bool; 2],
    /// It goes to its controller's opponent when it is silenced or the turn ends.
    pub borrowed: bool,
    pub silenced: bool,
    pub health: i32,
    /// Hit by a destroy effect.
    pub marked: bool,
    pub attacks_made: u8,
    pub new_arrival: bool,
    /// From the auras of minions that the death checks under way have removed. Thousands of checks
    /// can be nested, and no bound stops a sum below 0.
    pub lingering_attack: i64,
    pub lingering_health: i32,

    // The values as of the last update.
    pub enchanted: Enchanted,
    pub attack: i32,
    pub max_health: i32,
    /// Those from auras, a weapon or `while-attacking`.
    pub lent_keywords: Keywords,
}

impl Character {
    /// As printed. A minion is a new arrival.
    pub fn fresh(id: Id, card: &Card, controller: Player) -> Character {
        let is_minion = card.kind == Kind::Minion;
        let attack = if is_minion { card.attack.into() } else { 0 };
        let enchantments = Enchantments::none(attack, card.health.into());
        Character {
            id,
            card: card.id,
            is_minion,
            controller,
            enchanted: enchantments.result(),
            enchantments,
            attachments: Vec::new(),
            keywords: if is_minion { card.keywords } else { Keywords::empty() },
            concealed_by: [false; 2],
            borrowed: false,
            silenced: false,
            health: card.health.into(),
            marked: false,
            attacks_made: 0,
            new_arrival: is_minion,
            lingering_attack: 0,
            lingering_health: 0,
            attack,
            max_health: card.health.into(),
            lent_keywords: Keywords::empty(),
        }
    }

    pub fn copy(&self, id: Id, controller: Player) -> Character {
        let mut copy = self.clone();
        copy.attachments.retain(|attached| !attached.delayed);
        Character {
            id,
            controller,
            marked: false,
            attacks_made: 0,
            new_arrival: true,
            lingering_attack: 0,
            lingering_health: 0,
            ..copy
        }
    }

    pub fn is_damaged(&self) -> bool {
        self.health < self.max_health
    }

    pub fn is_dying(&self) -> bool {
        self.health <= 0 || self.marked
    }

    /// Whether it has a keyword, from any source.
    pub fn has(&self, keyword: Keywords) -> bool {
        self.keywords.contains(keyword)
            || self.lent_keywords.contains(keyword)
            || (keyword == Keywords::STEALTH && self.concealed_by.contains(&true))
    }

    /// Whether enemies can neither target nor attack it.
    pub fn is_hidden(&self) -> bool {
        self.has(Keywords::IMMUNE) || self.has(Keywords::STEALTH)
    }

    /// Whether it joined its side this turn and lacks Charge.
    pub fn is_asleep(&self) -> bool {
        self.new_arrival && !self.has(Keywords::CHARGE)
    }

    pub fn attacks_per_turn(&self) -> u8 {
        if self.has(Keywords::MEGA_WINDFURY) {
            limits::ATTACKS
        } else if self.has(Keywords::WINDFURY) {
            2
        } else {
            1
        }
    }

    pub fn copies_of(&self, attached: Attached) -> usize {
        self.attachments.iter().filter(|&&other| other == attached).count()
    }

    pub fn attach(&mut self, attached: Attached) {
        self.attachments.push(attached);
        self.attachments.sort();
    }

    pub fn enchant(&mut self, enchantment: Enchantment) {
        self.enchantments.add(enchantment);
    }

    pub fn buff(&mut self, attack: i32, health: i32) {
        if (attack, health) != (0, 0) {
            self.enchant(Enchantment::Add { attack, health });
        }
    }

    /// Attaches Enrage if the minion is newly damaged, and detaches it at full health.
    pub fn update_enrage(&mut self, attack: i32) {
        if !self.is_damaged() {
            self.enchantments.detach_enrage();
        } else if self.enchantments.result().enrage.is_none() {
            self.enchant(Enchantment::Enrage(attack));
        }
    }

    pub fn set_health(&mut self, health: i32) {
        self.enchant(Enchantment::SetHealth(health));
        // An undamaged character stays so, whichever way the update moves its maximum.
        self.health = self.max_health;
    }

    pub fn set_current_health(&mut self, health: i32) {
        if self.max_health < health {
            self.buff(0, health - self.max_health);
            self.max_health = health;
        }
        self.health = health;
    }

    pub fn give(&mut self, keywords: Keywords) {
        let for_heroes = Keywords::FROZEN | Keywords::IMMUNE;
        self.keywords |= if self.is_minion { keywords } else { keywords & for_heroes };
    }

    pub fn strip(&mut self, keywords: Keywords) {
        self.keywords.remove(keywords);
        if keywords.contains(Keywords::STEALTH) {
            self.concealed_by = [false; 2];
        }
    }

    /// All of a silence but the return of a borrowed minion.
    pub fn silence(&mut self) {
        self.silenced = true;
        self.strip(Keywords::all());
        self.enchantments.clear();
        self.attachments.retain(|attached| attached.delayed);
    }

    pub fn expire_this_turn(&mut self) {
        self.enchantments.expire_this_turn();
        self.attachments.retain(|attached| !attached.delayed);
        self.keywords.remove(Keywords::IMMUNE);
    }
}
