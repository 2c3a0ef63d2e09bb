//! Heroes and minions, with their enchantments (section 8).

use crate::Player;
use crate::classic::language::Passive;
use crate::classic::{Card, CardId, Grant, Keywords, Kind};

/// Names a character, weapon or secret while it is in play. Ids ascend in order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Enchantment {
    Add {
        attack: i32,
        health: i32,
    },
    AttackThisTurn(i32),
    SetAttack(i32),
    DoubleAttack,
    /// Adds Attack while the minion is damaged.
    Enrage(i32),
    SetHealth(i32),
    SpellDamage(i32),
    ConcealedBy(Player),
    /// With its caster.
    Granted(Grant, Player),
    /// The minion goes to its controller's opponent when it is silenced or the turn ends.
    Borrowed,
}

/// What auras add to one minion's stats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Boost {
    pub attack: i32,
    pub health: i32,
}

/// Printed stats after enchantments, and before auras.
#[derive(Clone, Copy, Debug)]
pub(super) struct Enchanted {
    pub attack: i32,
    pub max_health: i32,
    /// Without what is printed.
    pub spell_damage: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Character {
    pub id: Id,
    pub card: CardId,
    pub controller: Player,
    /// Oldest first.
    pub enchantments: Vec<Enchantment>,
    pub keywords: Keywords,
    pub silenced: bool,
    pub health: i32,
    /// Hit by a destroy effect.
    pub marked: bool,
    pub attacks_made: u8,
    pub new_arrival: bool,
    /// From the auras of the minions that the present death check has removed.
    pub lingering: Boost,

    // The values with auras and conditional bonuses, as of the last update.
    pub attack: i32,
    pub max_health: i32,
    pub charge: bool,
    pub windfury: bool,
}

impl Character {
    /// As printed. A minion is a new arrival.
    pub fn fresh(id: Id, card: CardId, controller: Player) -> Character {
        let printed = card.card();
        Character {
            id,
            card,
            controller,
            enchantments: Vec::new(),
            keywords: printed.keywords,
            silenced: false,
            health: printed.health.into(),
            marked: false,
            attacks_made: 0,
            new_arrival: printed.kind == Kind::Minion,
            lingering: Boost::default(),
            attack: printed.attack.into(),
            max_health: printed.health.into(),
            charge: false,
            windfury: false,
        }
    }

    pub fn copy(&self, id: Id, controller: Player) -> Character {
        Character {
            enchantments: self.enchantments.clone(),
            keywords: self.keywords,
            silenced: self.silenced,
            health: self.health,
            max_health: self.max_health,
            ..Character::fresh(id, self.card, controller)
        }
    }

    pub fn is_minion(&self) -> bool {
        self.card.card().kind == Kind::Minion
    }

    pub fn is_damaged(&self) -> bool {
        self.health < self.max_health
    }

    pub fn is_dying(&self) -> bool {
        self.health <= 0 || self.marked
    }

    pub fn has(&self, keyword: Keywords) -> bool {
        self.keywords.contains(keyword)
    }

    /// Whether enemies can neither target nor attack it.
    pub fn is_hidden(&self) -> bool {
        self.has(Keywords::IMMUNE)
            || self.has(Keywords::STEALTH)
            || self.enchantments.iter().any(|e| matches!(e, Enchantment::ConcealedBy(_)))
    }

    pub fn is_borrowed(&self) -> bool {
        self.enchantments.contains(&Enchantment::Borrowed)
    }

    /// Whether it joined its side this turn and lacks Charge.
    pub fn is_asleep(&self) -> bool {
        self.new_arrival && !self.charge
    }

    /// Its card, for as long as the text on it counts.
    pub fn text(&self) -> Option<&'static Card> {
        (!self.silenced).then(|| self.card.card())
    }

    pub fn passive(&self) -> Option<&'static Passive> {
        self.text()?.passive.as_ref()
    }

    /// Granted triggers and deathrattles with their casters, oldest first.
    pub fn grants(&self) -> impl Iterator<Item = (Grant, Player)> {
        self.enchantments.iter().filter_map(|enchantment| match *enchantment {
            Enchantment::Granted(grant, caster) => Some((grant, caster)),
            _ => None,
        })
    }

    pub fn enchanted(&self) -> Enchanted {
        self.replay(|_| true)
    }

    /// Its stats if it had only the enchantments that count.
    pub fn replay(&self, counts: impl Fn(&Enchantment) -> bool) -> Enchanted {
        let printed = self.card.card();
        let (mut attack, mut max_health) = (printed.attack.into(), printed.health.into());
        let mut spell_damage = 0;
        for &enchantment in self.enchantments.iter().filter(|enchantment| counts(enchantment)) {
            match enchantment {
                Enchantment::Add { attack: more_attack, health: more_health } => {
                    attack += more_attack;
                    max_health += more_health;
                }
                Enchantment::AttackThisTurn(more) | Enchantment::Enrage(more) => attack += more,
                Enchantment::SetAttack(value) => attack = value,
                Enchantment::DoubleAttack => attack *= 2,
                Enchantment::SetHealth(value) => max_health = value,
                Enchantment::SpellDamage(more) => spell_damage += more,
                Enchantment::ConcealedBy(_) | Enchantment::Granted(..) | Enchantment::Borrowed => {}
            }
        }
        Enchanted { attack, max_health, spell_damage }
    }

    pub fn enchant(&mut self, enchantment: Enchantment) {
        self.enchantments.push(enchantment);
    }

    pub fn detach(&mut self, enchantment: Enchantment) {
        self.enchantments.retain(|&other| other != enchantment);
    }

    /// Attaches Enrage if the minion is newly damaged, and detaches it at full health.
    pub fn update_enrage(&mut self, attack: i32) {
        if !self.is_damaged() {
            self.enchantments.retain(|enchantment| !enchantment.is_enrage());
        } else if !self.enchantments.iter().any(Enchantment::is_enrage) {
            self.enchant(Enchantment::Enrage(attack));
        }
    }

    pub fn buff(&mut self, attack: i32, health: i32) {
        self.enchant(Enchantment::Add { attack, health });
    }

    pub fn set_health(&mut self, health: i32) {
        self.enchant(Enchantment::SetHealth(health));
        // An undamaged character stays so, whichever way the update moves its maximum.
        self.health = self.max_health;
    }

    pub fn strip(&mut self, keywords: Keywords) {
        self.keywords.remove(keywords);
        if keywords.contains(Keywords::STEALTH) {
            self.enchantments.retain(|e| !matches!(e, Enchantment::ConcealedBy(_)));
        }
    }

    pub fn expire_this_turn(&mut self) {
        self.enchantments.retain(Enchantment::lasts);
        self.keywords.remove(Keywords::IMMUNE);
    }
}

impl Enchantment {
    pub fn lasts(&self) -> bool {
        !matches!(self, Enchantment::AttackThisTurn(_))
    }

    pub fn is_enrage(&self) -> bool {
        matches!(self, Enchantment::Enrage(_))
    }
}
