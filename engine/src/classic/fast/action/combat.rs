//! Attacks (section 6 of the rules).

use arrayvec::ArrayVec;

use super::trace::Told;
use super::{Action, Trace};
use crate::classic::fast::context::Occasion;
use crate::classic::fast::parts::{Mark, Set, Slot};
use crate::classic::language::{Moment, Passive};
use crate::classic::{EventKind, Place};

impl<T: Trace> Action<'_, '_, T> {
    #[inline(always)]
    pub(super) fn attack(&mut self, attacker: Place, defender: Place) {
        let (attacker, defender) = (Slot::new(false, attacker), Slot::new(true, defender));
        let told = self.tell(|state| EventKind::Attacked {
            attacker: state.actor(attacker),
            defender: state.actor(defender),
        });
        self.state.reveal(attacker.set());
        self.because(
            told,
            #[inline(always)]
            |action| {
                let (state, fighters) = (&*action.state, attacker.set() | defender.set());
                let is_eventful =
                    state.listening.has_either(Moment::AttackDeclared, Moment::Attack)
                        || (state.listening.has(Moment::FatalHit) && fighters.meets(Set::HEROES))
                        || (state.marks[Mark::BendsRules].has(attacker)
                            && state.text_at(attacker).is_some_and(|it| it.derived.bends_combat));
                if is_eventful {
                    action.attack_eventfully(attacker, defender);
                } else {
                    let blows = (state.units[attacker].attack, state.units[defender].attack);
                    let landed = action.exchange_plain_blows(attacker, defender);
                    if action.state.listening.has(Moment::Hit) {
                        action.answer_blows((attacker, defender), blows, landed);
                    }
                }
                action.check_deaths_in_line();
            },
        );
    }

    #[inline(never)]
    fn answer_blows(
        &mut self,
        (attacker, defender): (Slot, Slot),
        (blow, reply): (i16, i16),
        landed: [Option<Told>; 2],
    ) {
        self.answer_hits(&[
            self.hit(defender, blow.into(), self.source(attacker)).landed_as(landed[0]),
            self.hit(attacker, reply.into(), self.source(defender)).landed_as(landed[1]),
        ]);
    }

    /// Step 4, where no text can take part before the hits have landed. Gives what they told.
    #[inline(always)]
    fn exchange_plain_blows(&mut self, attacker: Slot, defender: Slot) -> [Option<Told>; 2] {
        self.spend_attack(attacker);
        let (blow, reply) = (self.state.units[attacker].attack, self.state.units[defender].attack);
        let (by_attacker, by_defender) = (self.source(attacker), self.source(defender));
        let landed = [
            self.strike(defender, blow.into(), by_attacker),
            self.strike(attacker, reply.into(), by_defender),
        ];
        self.update_auras_for_health(attacker.set() | defender.set());
        if attacker.is_hero() {
            self.change_weapon(self.state.mover, 0, -1);
        }
        landed
    }

    #[inline(always)]
    fn spend_attack(&mut self, attacker: Slot) {
        if self.state.marks[Mark::Attacked].has(attacker) {
            self.state.set_attacks_made(attacker, self.state.attacks_made(attacker) + 1);
        }
        self.state.marks[Mark::Attacked] |= attacker.set();
    }

    #[inline(never)]
    fn attack_eventfully(&mut self, attacker: Slot, defender: Slot) {
        let keywords = self.passive_of(attacker, |passive| match passive {
            Passive::WhileAttacking(keywords) => Some(*keywords),
            _ => None,
        });
        self.passing.attacker = keywords.map(|keywords| (self.state.handle(attacker), keywords));
        if keywords.is_some() {
            self.state.recompute_auras(&self.passing);
        }
        if let Some((attacker, defender)) = self.approach(attacker, defender) {
            self.exchange_blows(attacker, defender);
        }
        // Nothing more happens once there is a result.
        if self.state.outcome.is_none() && self.passing.attacker.take().is_some() {
            self.update_auras();
        }
    }

    /// Steps 2 and 3. Gives the fighters, if the fight goes ahead.
    fn approach(&mut self, attacker: Slot, defender: Slot) -> Option<(Slot, Slot)> {
        if !self.state.listening.has_either(Moment::AttackDeclared, Moment::Attack) {
            return Some((attacker, defender));
        }
        let attack = Occasion::about(self.state, attacker);
        self.aim_at(Some(defender));
        let mut declared = attack;
        loop {
            let defender = self.state.aimed_at;
            self.signal(Moment::AttackDeclared, &declared);
            if self.state.aimed_at.stamp() == defender.stamp() {
                break;
            }
            declared.is_for_secrets = true;
        }
        if self.state.present(attack.subject).any() {
            self.signal(Moment::Attack, &attack);
        }
        self.check_deaths();
        if self.read_result() {
            return None;
        }
        self.state.find(attack.subject).zip(self.state.find(self.state.aimed_at))
    }

    fn exchange_blows(&mut self, attacker: Slot, defender: Slot) {
        self.spend_attack(attacker);
        let (blow, reply) =
            (self.state.units[attacker].attack.into(), self.state.units[defender].attack.into());
        let mut hits = ArrayVec::<_, 4>::new();
        hits.push(self.hit(defender, blow, self.source(attacker)));
        hits.push(self.hit(attacker, reply, self.source(defender)));
        let neighbours = self.state.neighbours(defender.set()) - attacker.set();
        let cleaves = |passive: &Passive| matches!(passive, Passive::Cleaves).then_some(());
        if self.state.marks[Mark::BendsRules].has(attacker)
            && neighbours.any()
            && self.passive_of(attacker, cleaves).is_some()
        {
            hits.extend(neighbours.into_iter().map(|it| self.hit(it, blow, self.source(attacker))));
        }
        self.land(&mut hits);
        if attacker.is_hero() {
            let wear = self.passive_of(attacker, |passive| match *passive {
                Passive::WearOnMinions { attack, durability } if !defender.is_hero() => {
                    Some((attack, durability))
                }
                _ => None,
            });
            let (attack, durability) = wear.unwrap_or((0, 1));
            self.change_weapon(self.state.mover, -i32::from(attack), -i32::from(durability));
        }
        self.answer_hits(&hits);
    }

    #[inline]
    fn passive_of<R>(
        &mut self,
        fighter: Slot,
        wanted: impl Fn(&Passive) -> Option<R>,
    ) -> Option<R> {
        let holder =
            Some(fighter.set()).filter(|&it| it.meets(self.state.marks[Mark::BendsRules]))?;
        self.passive_at_work(holder, wanted).map(|(_, found)| found)
    }
}
