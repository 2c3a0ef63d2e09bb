//! Rules out a win in this turn without playing a move.
//!
//! What the cards can do depends on what the others do: on mana, draws, Charge or Spell Damage. So
//! they are added up under assumptions, which start at nothing and are raised to each sum. Once a
//! sum exceeds no assumption, no turn does, since whatever did so first would have been counted.

use super::StateIn;
use super::parts::{Mark, Slot};
use crate::classic::mechanics::potential::{ANY, Count::*, Most, NONE, Party, Survey, Tally, most};
use crate::classic::{CardId, HandCard, Keywords, Phase};

/// Assumptions that still grow after so many sums are taken to have no end.
const ROUNDS: usize = 12;

impl StateIn<'_> {
    /// Whether the mover might win before the opponent's next move, with the decks as they lie.
    /// A no is certain, for all moves and rolls. A yes means only that the cards' texts do not rule it out.
    pub fn may_win_this_turn(&self) -> bool {
        let enemy = self.mover.opponent();
        let life = self.units[self.hero_slot(enemy)].health as i32 + self.armor(enemy);
        let is_saved = self.secrets(enemy).any(|card| self.card(card).potential().saves_hero);
        let mut assumed = Tally::default();
        for _ in 0..ROUNDS {
            let mut sum = self.sum_under(&assumed);
            let may_fatigue = usize::from(sum[EnemyDraws].0) >= self.deck_len(enemy);
            let is_safe = is_saved && !may_fatigue && !sum.has(Loopholes);
            if sum.take(Damage) >= if is_safe { ANY } else { most(life) } {
                return true;
            }
            sum.raise_to(&assumed);
            if sum == assumed {
                return false;
            }
            assumed = sum;
        }
        true
    }

    fn sum_under(&self, assumed: &Tally) -> Tally {
        let (seat, hero) = (&self.seats[self.mover], self.hero_slot(self.mover));
        let hero_swings = self.swings(hero, assumed);
        let mut survey = Survey::new(self.format, assumed, seat.mana, hero_swings);
        let mut given = Tally::default();
        let weapon = seat.weapon.map_or(NONE, |weapon| most(weapon.attack));
        given[HeroAttack] = most(self.units[hero].own_attack) + weapon;
        given[Blows] = hero_swings;
        given[Damage] = given[HeroAttack] * hero_swings + self.harm_of_enemy_draws(assumed);
        if self.phase == Phase::Tracking {
            (given[Draws], given[Spells]) = (most(self.tracked_cards() as u8), most(1));
        }
        for (party, player) in Party::BOTH.into_iter().zip([self.mover, self.mover.opponent()]) {
            let seat = &self.seats[player];
            let weapon = seat.weapon.map(|weapon| weapon.card);
            let hero = [self.units[self.hero_slot(player)].card, seat.power];
            for card in seat.secrets().map(|it| it.0).chain(weapon).chain(hero) {
                given += survey.lasting(card, party);
            }
            for (card, stacks) in seat.boons.iter() {
                given += survey.boon(card, party).times(most(stacks));
            }
            for slot in self.row(player) {
                given += self.minion_in_play(slot, party, &mut survey, assumed);
            }
        }

        self.held(self.mover).for_each(|held| survey.offer(held));
        if !self.this_turn.power_used {
            survey.offer(HandCard::new(seat.power));
        }
        for card in seat.deck.iter().take(assumed[Draws].0.into()) {
            given[Damage] += self.harm_when_drawn(card);
            survey.offer(HandCard::new(card));
        }
        given += survey.best_buy();
        // A copy of a minion, or one that changes sides, attacks with all that it was given.
        if given.has(OwnGains) && (given.has(Chargers) || given.has(GivesCharge)) {
            given[Damage] = ANY;
        }
        given
    }

    fn minion_in_play(
        &self,
        slot: Slot,
        party: Party,
        survey: &mut Survey<'_>,
        assumed: &Tally,
    ) -> Tally {
        let (unit, extras) = (&self.units[slot], self.units.extra(slot));
        let has = |mark: Mark| self.marks[mark].has(slot);
        let is_asleep = has(Mark::NewArrival) && !has(Mark::Charge) && !assumed.has(GivesCharge);
        let can_swing = party == Party::Mover && (!is_asleep || has(Mark::Borrowed));
        let swings = self.swings(slot, assumed) * most(can_swing);
        // A silence gives back the printed Attack.
        let attack = most(unit.own_attack).max(most(self.card(unit.card).attack));
        let attack = attack + most(extras.enrage_change);
        let mut tally = survey.minion(unit.card, party, attack, swings);
        tally[Chargers] += most(has(Mark::Charge));
        tally[SpellDamage] += most(extras.granted_spell_damage);
        if has(Mark::Borrowed) {
            tally[if party == Party::Mover { EnemyGains } else { OwnGains }] += 1;
        }
        if extras.has_attachments() {
            self.grants(slot).attached().for_each(|(card, _)| tally += survey.attachment(card));
        }
        tally
    }

    /// The attacks that a character has left, if it need not wait for the next turn.
    fn swings(&self, slot: Slot, assumed: &Tally) -> Most {
        let keywords = self.marks.keywords(slot);
        let is_held = keywords.intersects(Keywords::FROZEN | Keywords::CANT_ATTACK);
        let left = Survey::attacks(keywords, assumed) - most(self.attacks_made(slot));
        left * most(!is_held || assumed.has(Wakes))
    }

    /// The enemy also draws when its turn starts.
    fn harm_of_enemy_draws(&self, assumed: &Tally) -> Most {
        let seat = &self.seats[self.mover.opponent()];
        let draws = usize::from(assumed[EnemyDraws].0) + 1;
        let missing = draws.saturating_sub(seat.deck.len()) as i64;
        let fatigue = most(missing * i64::from(seat.fatigue) + missing * (missing + 1) / 2);
        seat.deck.iter().take(draws).fold(fatigue, |harm, card| harm + self.harm_when_drawn(card))
    }

    fn harm_when_drawn(&self, card: CardId) -> Most {
        ANY * most(!self.card(card).text.when_drawn.is_empty())
    }
}
