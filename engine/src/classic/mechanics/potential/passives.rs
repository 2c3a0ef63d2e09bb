//! Bounds passives, and what gives Attack or keywords.

use super::Count::*;
use super::clauses::Reader;
use super::extent::{Crowd, Kinds};
use super::{ANY, Deeds, Most, ONE, Party, Tally, most};
use crate::classic::language::{CostChange, Doubled, Passive};
use crate::classic::{Keywords, Kind};

impl Reader<'_> {
    pub fn passive(self, passive: &Passive, tally: &mut Tally) {
        let cast = self.cast;
        let if_mover = most(cast.acting == Party::Mover);
        match passive {
            Passive::Aura(aura) => {
                tally[HeroAttack] += most(aura.weapon_attack) * if_mover;
                if let Some(to) = &aura.to {
                    // An aura moves on to other minions once the first have attacked.
                    let crowd = Crowd { size: ANY, ..cast.crowd(to) };
                    raise_attack(tally, crowd, cast.amount(&aura.attack));
                    give(tally, crowd.kinds, aura.keywords);
                    tally[Wakes] += most(aura.keywords.contains(Keywords::CANT_ATTACK));
                }
            }
            Passive::Enrage(attack) => tally[AttackOfThis] += most(*attack),
            Passive::AttackIs(_) | Passive::Grows { .. } => tally[AttackOfThis] = ANY,
            Passive::Cost(cost) => {
                let only_spells = cost.cards.kind == Some(Kind::Spell);
                tally[if only_spells { CheaperSpells } else { CheaperCards }] += self.saving(cost);
            }
            Passive::Doubles(Doubled::Spells) => tally[SpellDoublings] += if_mover,
            Passive::Doubles(Doubled::Powers) => tally[PowerDoublings] += if_mover,
            Passive::Doubles(Doubled::Deathrattles) | Passive::PowerAs { .. } => {
                tally[Damage] = ANY;
            }
            Passive::HealingHurts => tally[HealingHurts] += 1,
            Passive::WhileAttacking(keywords) => give(tally, Kinds::all(), *keywords),
            Passive::Cleaves
            | Passive::WearOnMinions { .. }
            | Passive::Discount { .. }
            | Passive::HealthFloor(_) => {}
        }
    }

    /// One stack of it, on the acting player.
    pub fn boon(self) -> Deeds {
        let mut deeds = Deeds::default();
        let Some(boon) = &self.text.boon else { return deeds };
        for passive in &boon.passives {
            match passive {
                // It ends with the first card that it cheapens, so it is as good as mana.
                Passive::Cost(cost)
                    if !cost.free
                        && self.cast.acting == Party::Mover
                        && boon.ends_on.as_ref() == Some(&cost.cards)
                        && cost.cards.kind == Some(Kind::Spell) =>
                {
                    deeds.tally[Mana] += self.saving(cost);
                }
                _ => self.passive(passive, &mut deeds.tally),
            }
        }
        deeds
    }

    fn saving(self, cost: &CostChange) -> Most {
        let saving = if cost.free { ANY } else { most(-i32::from(cost.change)) };
        saving * most(self.cast.acting.means(cost.whose, Party::Mover))
    }
}

pub(super) fn raise_attack(tally: &mut Tally, crowd: Crowd, attack: Most) {
    match crowd {
        _ if !crowd.kinds.contains(Kinds::OWN_MINIONS) => {}
        Crowd { is_this: true, .. } => tally[AttackOfThis] += attack,
        Crowd { size: ONE, .. } => tally[AttackOfOne] += attack,
        _ => tally[AttackOfEach] += attack,
    }
}

pub(super) fn give(tally: &mut Tally, to: Kinds, keywords: Keywords) {
    if keywords.contains(Keywords::CHARGE) {
        tally[if to.contains(Kinds::OWN_MINIONS) { GivesCharge } else { Chargers }] += 1;
    }
    tally[GivesWindfury] += most(keywords.contains(Keywords::WINDFURY));
    if keywords.contains(Keywords::MEGA_WINDFURY) {
        tally[Damage] = ANY;
    }
}
