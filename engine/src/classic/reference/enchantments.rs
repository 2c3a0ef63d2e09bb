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

    fn apply(&mut self, enchantment: Enchantment) {
        match enchantment {
            Enchantment::Add { attack, health } => {
                self.attack += attack;
                self.lasting_attack += attack;
                self.max_health += health;
            }
            Enchantment::AttackThisTurn(attack) => self.attack += attack,
            Enchantment::SetAttack(attack) => {
                self.attack = attack;
                self.lasting_attack = attack;
                self.enrage = self.enrage.map(|_| 0);
            }
            Enchantment::DoubleAttack => {
                self.attack *= 2;
                self.lasting_attack *= 2;
                self.enrage = self.enrage.map(|attack| attack * 2);
            }
            Enchantment::Enrage(attack) => self.enrage = Some(attack),
            Enchantment::SetHealth(health) => self.max_health = health,
            Enchantment::SpellDamage(more) => self.spell_damage += more,
        }
    }
}

/// A character's printed stats, and what has been put on them.
#[derive(Clone, Debug)]
pub(super) struct Enchantments {
    printed: Enchanted,
    /// Oldest first.
    list: Vec<Enchantment>,
    /// The printed stats, with each of the list applied in turn.
    result: Enchanted,
}

impl Enchantments {
    pub fn none(attack: i32, max_health: i32) -> Enchantments {
        let printed =
            Enchanted { attack, lasting_attack: attack, max_health, ..Enchanted::default() };
        Enchantments { printed, list: Vec::new(), result: printed }
    }

    pub fn result(&self) -> Enchanted {
        self.result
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
        self.replay();
    }

    pub fn add(&mut self, enchantment: Enchantment) {
        if self.list.len() >= LONGEST_LIST {
            self.set_to(self.result);
        }
        self.list.push(enchantment);
        self.result.apply(enchantment);
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.replay();
    }

    pub fn detach_enrage(&mut self) {
        self.list.retain(|enchantment| !matches!(enchantment, Enchantment::Enrage(_)));
        self.replay();
    }

    pub fn expire_this_turn(&mut self) {
        self.list.retain(|enchantment| !matches!(enchantment, Enchantment::AttackThisTurn(_)));
        self.replay();
    }

    fn replay(&mut self) {
        self.result = self.printed;
        self.list.iter().for_each(|&enchantment| self.result.apply(enchantment));
    }
}
