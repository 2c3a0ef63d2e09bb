//! Works out current stats from own stats and the continuous effects in play.

use super::State;
use super::parts::{Mark, Set, Slot};
use super::select::Context;
use crate::Player;
use crate::classic::language::Passive;
use crate::classic::{Keywords, Place, limits};

/// What continuous effects add, summed over their sources.
#[derive(Default)]
struct Bonuses {
    attack: [i16; Slot::COUNT],
    health: [u8; Slot::COUNT],
    weapon: [u8; 2],
    charge: Set,
    windfury: Set,
    attack_is_health: Set,
    /// The characters with an entry in `attack` or `health`.
    raised: Set,
}

impl Bonuses {
    fn raise(&mut self, characters: Set, attack: u8, health: u8) {
        self.raised |= characters;
        for slot in characters {
            self.attack[slot] += i16::from(attack);
            self.health[slot] += health;
        }
    }
}

impl State {
    /// Follows any change to the board, to Attack or to a weapon.
    #[inline]
    pub(super) fn update_auras(&mut self) {
        if (self.marks[Mark::Shapes] | self.marks[Mark::Shaped]).any() {
            self.recompute_auras();
        }
    }

    /// Follows a change to nothing but these characters' health.
    #[inline]
    pub(super) fn update_auras_for_health(&mut self, changed: Set) {
        if (self.marks[Mark::ShapesByHealth] & changed).any() {
            self.recompute_auras();
        }
    }

    /// Follows a change to a hero's own Attack or weapon.
    #[inline]
    pub(super) fn update_hero(&mut self, player: Player) {
        let (hero, seat) = (self.hero_slot(player), &self.seats[player]);
        let weapon_attack = self.weapon_attack(player);
        let wielded = seat.weapon.filter(|_| player == self.mover);
        let windfury = wielded.is_some_and(|w| w.card.card().keywords.contains(Keywords::WINDFURY));
        let weapon_attack = i32::from(self.bounded(weapon_attack));
        let own_attack = i32::from(self.units[hero].own_attack);
        self.show_attack(hero, own_attack + wielded.map_or(0, |_| weapon_attack));
        self.marks.put(Mark::ShapedWindfury, hero, windfury);
    }

    /// Follows a change of turn: one hero takes up its weapon, and the other puts its own down.
    #[inline(never)]
    pub(super) fn pass_weapons(&mut self) {
        let waiter = Slot::new(true, Place::HERO);
        self.show_attack(waiter, self.units[waiter].own_attack.into());
        self.marks[Mark::ShapedWindfury] -= waiter.set();
        self.update_hero(self.mover);
    }

    /// 0 without a weapon.
    #[inline]
    pub(super) fn weapon_attack(&self, player: Player) -> i32 {
        let bonus = i32::from(self.weapon_bonus[player]);
        self.seats[player].weapon.map_or(0, |weapon| i32::from(weapon.attack) + bonus)
    }

    #[inline]
    pub(super) fn passive(&self, slot: Slot) -> Option<&'static Passive> {
        self.units[slot].card.card().passive.as_ref()
    }

    /// The Attack that a minion's text gives, if it is damaged and has Enrage.
    pub(super) fn printed_enrage(&self, slot: Slot) -> Option<i32> {
        let is_active = (self.marks[Mark::ShapesByHealth] & self.marks[Mark::Damaged]).has(slot);
        match self.passive(slot) {
            Some(&Passive::Enrage(attack, _)) if is_active => Some(attack.into()),
            _ => None,
        }
    }

    /// The minions whose text may give others Attack or health.
    #[inline]
    pub(super) fn aura_sources(&self) -> Set {
        self.marks[Mark::Shapes] - self.marks[Mark::ShapesByHealth]
    }

    /// Where no deathrattle or trigger runs, only the bound on Attack can tell that auras linger.
    #[inline]
    pub(super) fn could_linger_past_bound(&self, dying: Set) -> bool {
        let is_near =
            |slot: Slot| i32::from(self.units[slot].attack) > limits::STAT - i32::from(u8::MAX);
        dying.meets(self.aura_sources()) && self.characters().into_iter().any(is_near)
    }

    /// Lets the survivors keep the Attack and health that these minions give them.
    pub(super) fn let_auras_linger(&mut self, dying: Set) {
        let mut bonuses = Bonuses::default();
        for source in dying & self.aura_sources() {
            self.add_bonus(source, &mut bonuses);
        }
        for slot in bonuses.raised - dying {
            self.units.extra_mut(slot).lingering =
                [bonuses.attack[slot] as u8, bonuses.health[slot]];
            self.auras_linger = true;
        }
    }

    #[inline]
    pub(super) fn end_lingering_auras(&mut self) {
        if std::mem::take(&mut self.auras_linger) {
            for slot in self.characters() {
                self.units.extra_mut(slot).lingering = [0; 2];
            }
            self.recompute_auras();
        }
    }

    fn recompute_auras(&mut self) {
        let mut bonuses = Bonuses::default();
        let (sources, shaped_before) = (self.marks[Mark::Shapes], self.marks[Mark::Shaped]);
        let by_health = self.marks[Mark::ShapesByHealth];

        // Health settles first, because losing an aura can end an Enrage.
        for source in sources - by_health {
            self.add_bonus(source, &mut bonuses);
        }
        for slot in shaped_before.when(self.auras_linger) {
            let [attack, health] = self.units.extra(slot).lingering;
            bonuses.raise(slot.set(), attack, health);
        }
        for slot in (bonuses.raised | shaped_before) & Set::MINIONS {
            let before = self.units[slot];
            if before.aura_health != bonuses.health[slot] {
                self.units[slot].aura_health = bonuses.health[slot];
                self.follow_max_health(slot, &before);
            }
        }
        for source in by_health {
            if !self.marks[Mark::Damaged].has(source) {
                self.units.extra_mut(source).enrage_change = 0;
            }
            self.add_bonus(source, &mut bonuses);
        }

        for slot in ((bonuses.raised | shaped_before) & Set::MINIONS) - bonuses.attack_is_health {
            let own_attack = i32::from(self.units[slot].own_attack);
            self.show_attack(slot, own_attack + i32::from(bonuses.attack[slot]));
        }
        for slot in bonuses.attack_is_health {
            self.show_attack(slot, self.units[slot].health.max(0).into());
        }
        let hero_windfury = self.marks[Mark::ShapedWindfury] & Set::HEROES;
        self.marks[Mark::ShapedWindfury] = hero_windfury | bonuses.windfury;
        self.marks[Mark::ShapedCharge] = bonuses.charge;
        self.marks[Mark::Shaped] = bonuses.raised | bonuses.charge | bonuses.attack_is_health;
        for player in Player::BOTH {
            let hero = self.hero_slot(player).set();
            self.marks[Mark::Shaped] |= hero.when(bonuses.weapon[player] > 0);
            if self.weapon_bonus[player] != bonuses.weapon[player] {
                self.weapon_bonus[player] = bonuses.weapon[player];
                self.update_hero(player);
            }
        }
    }

    fn add_bonus(&self, source: Slot, bonuses: &mut Bonuses) {
        let (owner, this) = (self.owner(source), source.set());
        let members = |group| self.members(group, &Context::of_minion(self, source));
        let damaged = self.marks[Mark::Damaged].has(source);
        match self.passive(source) {
            Some(Passive::Aura(group, attack, health)) => {
                bonuses.raise(members(group), *attack, *health)
            }
            Some(&Passive::NeighbourAura(attack)) => {
                bonuses.raise(self.neighbours(this), attack, 0)
            }
            Some(Passive::AttackPer(group)) => bonuses.raise(this, members(group).len() as u8, 0),
            Some(Passive::ChargeAura(group)) => bonuses.charge |= members(group),
            Some(Passive::ChargeWithWeapon) => {
                bonuses.charge |= this.when(self.seats[owner].weapon.is_some())
            }
            Some(&Passive::Enrage(attack, windfury)) if damaged => {
                bonuses.raise(this, attack, 0);
                bonuses.attack[source] += self.units.extra(source).enrage_change;
                bonuses.windfury |= this.when(windfury);
            }
            Some(&Passive::EnrageWeapon(attack)) if damaged => bonuses.weapon[owner] += attack,
            Some(Passive::AttackIsHealth) => bonuses.attack_is_health |= this,
            _ => {}
        }
    }

    #[inline]
    pub(super) fn spell_damage_of(&self, minion: Slot) -> i32 {
        let unit = &self.units[minion];
        let silenced = self.marks[Mark::Silenced].has(minion);
        let printed = if silenced { 0 } else { unit.card.card().spell_damage };
        i32::from(printed) + i32::from(unit.granted_spell_damage)
    }

    /// Whether a minion's text changes damage or healing in this way.
    #[inline]
    pub(super) fn has_amplifier(&self, minion: Slot, passive: &Passive) -> bool {
        self.passive(minion) == Some(passive) && !self.marks[Mark::Silenced].has(minion)
    }
}
