//! The enchantments that change a character's numbers (section 8).

/// A list of this length is summed up before it grows, since a text can enchant thousands of times.
const LONGEST_LIST: usize = 32;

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
}

/// Printed stats after enchantments, and before auras.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Enchanted {
    /// Without Enrage.
    pub attack: i32,
    /// Without Enrage, and without what ends with this turn.
    pub lasting_attack: i32,
    /// What Enrage adds to both, if it is attached.
    pub enrage: Option<i32>,
    pub max_health: i32,
    /// Without what is printed.
    pub spell_damage: i32,
}

impl Enchanted {
    pub fn own_attack(&self) -> i32 {
        self.attack + self.enrage.unwrap_or(0)
    }
}

/// A character's printed stats, and what has been put on them.
#[derive(Clone, Debug)]
pub(super) struct Enchantments {
    printed_attack: i32,
    printed_health: i32,
    /// Oldest first.
    list: Vec<Enchantment>,
}

impl Enchantments {
    pub fn none(printed_attack: i32, printed_health: i32) -> Enchantments {
        Enchantments { printed_attack, printed_health, list: Vec::new() }
    }

    pub fn replay(&self) -> Enchanted {
        let mut stats = Enchanted {
            attack: self.printed_attack,
            lasting_attack: self.printed_attack,
            max_health: self.printed_health,
            ..Enchanted::default()
        };
        for &enchantment in &self.list {
            match enchantment {
                Enchantment::Add { attack, health } => {
                    stats.attack += attack;
                    stats.lasting_attack += attack;
                    stats.max_health += health;
                }
                Enchantment::AttackThisTurn(attack) => stats.attack += attack,
                Enchantment::SetAttack(attack) => {
                    stats.attack = attack;
                    stats.lasting_attack = attack;
                    stats.enrage = stats.enrage.map(|_| 0);
                }
                Enchantment::DoubleAttack => {
                    stats.attack *= 2;
                    stats.lasting_attack *= 2;
                    stats.enrage = stats.enrage.map(|attack| attack * 2);
                }
                Enchantment::Enrage(attack) => stats.enrage = Some(attack),
                Enchantment::SetHealth(health) => stats.max_health = health,
                Enchantment::SpellDamage(more) => stats.spell_damage += more,
            }
        }
        stats
    }

    /// Replaces the list with a short one that gives these stats.
    pub fn set_to(&mut self, stats: Enchanted) {
        self.list = vec![
            Enchantment::SetAttack(stats.lasting_attack),
            Enchantment::AttackThisTurn(stats.attack - stats.lasting_attack),
            Enchantment::SetHealth(stats.max_health),
            Enchantment::SpellDamage(stats.spell_damage),
        ];
        self.list.extend(stats.enrage.map(Enchantment::Enrage));
    }

    pub fn add(&mut self, enchantment: Enchantment) {
        if self.list.len() >= LONGEST_LIST {
            self.set_to(self.replay());
        }
        self.list.push(enchantment);
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }

    pub fn detach_enrage(&mut self) {
        self.list.retain(|enchantment| !matches!(enchantment, Enchantment::Enrage(_)));
    }

    pub fn expire_this_turn(&mut self) {
        self.list.retain(|enchantment| !matches!(enchantment, Enchantment::AttackThisTurn(_)));
    }
}
