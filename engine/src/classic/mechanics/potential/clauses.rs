//! Bounds clauses. Every word is listed, so that a new one cannot be overlooked.

use super::Count::*;
use super::extent::{Cast, Kinds};
use super::passives::{give, raise_attack};
use super::{ANY, Count, Deeds, Most, Newcomer, ONE, Party, Tally, most};
use crate::classic::language::{Amount, Effect, Moment, Players, Query, Text, Whose, Zone};
use crate::classic::mechanics::creation::Destination;
use crate::classic::{CardId, Keywords, Kind};

/// How many cards Tracking shows.
const TRACKED: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub text: &'a Text,
    pub cast: Cast,
    /// In a trigger.
    pub moment: Option<Moment>,
}

impl Reader<'_> {
    pub fn effects(self, effects: &[Effect]) -> Deeds {
        let mut deeds = Deeds::default();
        for effect in effects {
            let takes_cards = Destination::of(effect).is_some_and(|(query, _)| query.take);
            if takes_cards || self.effect(effect, &mut deeds).is_none() {
                deeds.tally[Damage] = ANY;
            }
        }
        deeds
    }

    /// `None` if nothing bounds it.
    fn effect(self, effect: &Effect, deeds: &mut Deeds) -> Option<()> {
        let (cast, tally) = (self.cast, &mut deeds.tally);
        let is_mover = cast.acting == Party::Mover;
        let if_mover = |amount: Most| amount * most(is_mover);
        let reaches = |selector, kinds| cast.crowd(selector).kinds.contains(kinds);
        let draws = if is_mover { Draws } else { EnemyDraws };
        match effect {
            Effect::Damage { to, amount, then, .. } => {
                tally[Blows] += 1;
                if reaches(to, Kinds::ENEMY_HERO) {
                    tally[Hits] += 1;
                    match amount {
                        Amount::WeaponAttack(Whose::Own) if is_mover => tally[WeaponHits] += 1,
                        _ => tally[Damage] += cast.amount(amount),
                    }
                }
                deeds.and(self.effects(then), ONE);
            }
            Effect::Missiles { at, count } => {
                let may_grow = matches!(self.text.kind, Kind::Spell | Kind::HeroPower);
                tally[Blows] += if may_grow { ANY } else { cast.amount(count) };
                if reaches(at, Kinds::ENEMY_HERO) {
                    tally[Hits] += 1;
                    tally[Damage] += cast.amount(count);
                }
            }
            Effect::Heal { to, amount } => {
                tally[Blows] += 1;
                tally[Heals] += cast.crowd(to).size;
                tally[Healing] += cast.amount(amount) * most(reaches(to, Kinds::ENEMY_HERO));
            }
            Effect::Destroy(to) if reaches(to, Kinds::ENEMY_HERO) => return None,
            Effect::Buff { to, attack, spell_damage, .. } => {
                raise_attack(tally, cast.crowd(to), cast.amount(attack));
                tally[SpellDamage] += cast.crowd(to).size * most(*spell_damage);
            }
            Effect::BuffThisTurn { to, attack } => {
                raise_attack(tally, cast.crowd(to), cast.amount(attack));
                tally[HeroAttack] += cast.amount(attack) * most(reaches(to, Kinds::OWN_HERO));
            }
            Effect::Set { to, attack, health, current_health } => {
                if reaches(to, Kinds::ENEMY_HERO) && (health.is_some() || current_health.is_some())
                {
                    return None;
                }
                attack.iter().for_each(|it| raise_attack(tally, cast.crowd(to), cast.amount(it)));
            }
            Effect::DoubleAttack(to) => raise_attack(tally, cast.crowd(to), ANY),
            Effect::Give { to, keywords } => give(tally, cast.crowd(to).kinds, *keywords),
            Effect::Strip { keywords, .. } => {
                tally[Loopholes] += most(keywords.contains(Keywords::IMMUNE));
                tally[Wakes] += most(keywords.intersects(Keywords::FROZEN | Keywords::CANT_ATTACK));
            }
            Effect::Silence(_) => tally[Wakes] += 1,
            Effect::Attach(to) => deeds.brings.push((Newcomer::Attached, cast.crowd(to).size)),
            Effect::TakeControl(_) => tally[gains(cast.acting)] += 1,
            Effect::Borrow(_) => {
                [OwnGains, EnemyGains, GivesCharge].into_iter().for_each(|it| tally[it] += 1);
            }
            Effect::ReturnToHand { minions, cost_change } => {
                let count = cast.crowd(minions).size * most(reaches(minions, Kinds::OWN_MINIONS));
                tally[Returns] += count;
                tally[Mana] += count * most(-i32::from(*cost_change));
            }
            // A battlecry's `this` would then be another card than the one whose text it is.
            Effect::Transform { .. } if self.moment.is_some() => return None,
            Effect::Transform { minions, into } => {
                let crowd = cast.crowd(minions);
                for (party, kinds) in Party::BOTH.into_iter().zip(MINIONS_BY_PARTY) {
                    let count = crowd.size * most(crowd.kinds.contains(kinds));
                    self.bring_into_play(deeds, into, party, count)?;
                }
            }
            Effect::BecomeCopy(_) => Party::BOTH.into_iter().for_each(|it| copy(tally, it, ONE)),
            Effect::SummonCopy(_) => copy(tally, cast.acting, ONE),
            Effect::Summon { card, times, then, .. } => {
                let times = cast.amount(times);
                let cards = self.bring_into_play(deeds, card, cast.acting, times)?;
                deeds.and(self.effects(then), times * cards);
            }
            Effect::Equip(card) => {
                let weapons = listed(card)?.map(|it| (Newcomer::InPlay(it, cast.acting), ONE));
                deeds.brings.extend(weapons);
            }
            Effect::Draw(count) => tally[draws] += cast.amount(count),
            Effect::Track => tally[draws] += most(TRACKED),
            Effect::DrawThen(then) => {
                tally[draws] += 1;
                deeds.and(self.effects(then), ONE);
            }
            Effect::AddToHand { card, cost_change } => {
                let is_late = matches!(self.moment, Some(Moment::TurnStart | Moment::TurnEnd));
                if is_mover && !is_late {
                    for card in listed(card)? {
                        deeds.brings.push((Newcomer::InHand(card), ONE));
                        deeds.tally[Mana] += most(-i32::from(*cost_change));
                    }
                }
            }
            Effect::Discard(Query { from: Zone::OwnDeck | Zone::EnemyDeck, .. }) => return None,
            Effect::Discard(Query { from: Zone::OwnSecrets | Zone::EnemySecrets, .. }) => {
                tally[Loopholes] += 1
            }
            Effect::ChangeCards {
                cards: Query { from: Zone::Drawn, .. },
                cost,
                attack: 0,
                into: None,
            } => tally[Mana] += most(-i32::from(*cost)),
            Effect::ChangeWeapon { attack, .. } => tally[HeroAttack] += if_mover(most(*attack)),
            Effect::Mana(amount) => tally[Mana] += if_mover(cast.amount(amount)),
            Effect::Boon => deeds.and(self.boon(), ONE),
            Effect::If { then, otherwise, .. } => deeds.and(self.any_of([then, otherwise]), ONE),
            Effect::OneOf(lists) => deeds.and(self.any_of(lists), ONE),
            Effect::Repeat { times, effects } => {
                deeds.and(self.effects(effects), cast.amount(times));
            }
            Effect::ForEach { of, effects } => {
                deeds.and(self.effects(effects), cast.crowd(of).size);
            }
            Effect::For { player, effects } => {
                let parties: &[Party] = match player {
                    Players::Own => &[cast.acting],
                    Players::Enemy => &[cast.acting.other()],
                    _ => &Party::BOTH,
                };
                for &acting in parties {
                    deeds.and(
                        Reader { cast: Cast { acting, ..cast }, ..self }.effects(effects),
                        ONE,
                    );
                }
            }
            // The spell's target would no longer be one at which it can be aimed.
            Effect::Redirect(_) if self.moment == Some(Moment::Aim) => return None,
            Effect::RunDeathrattles(_)
            | Effect::BecomeHero(_)
            | Effect::SwapWithHand(_)
            | Effect::Replace { .. }
            | Effect::ShuffleIn(_)
            | Effect::ChangeCards { .. }
            | Effect::SetSecret(_)
            | Effect::SetPower(_) => return None,
            Effect::Destroy(_)
            | Effect::Conceal(_)
            | Effect::Remove(_)
            | Effect::CheckDeaths
            | Effect::Discard(_)
            | Effect::DestroyWeapon
            | Effect::Armor(_)
            | Effect::Crystals(_)
            | Effect::Stop
            | Effect::Cancel
            | Effect::Redirect(_) => {}
        }
        Some(())
    }

    fn any_of<'e>(self, lists: impl IntoIterator<Item = &'e Vec<Effect>>) -> Deeds {
        let mut deeds = Deeds::default();
        lists.into_iter().for_each(|list| deeds.or(self.effects(list)));
        deeds
    }

    /// Gives the number of cards in one round.
    fn bring_into_play(
        self,
        deeds: &mut Deeds,
        query: &Query,
        party: Party,
        rounds: Most,
    ) -> Option<Most> {
        let cards = match &query.from {
            Zone::List(cards) => {
                deeds.brings.extend(listed(query)?.map(|it| (Newcomer::InPlay(it, party), rounds)));
                return Some(most(cards.len() as i64));
            }
            Zone::Event if self.moment != Some(Moment::Draw) => ONE,
            _ => return None,
        };
        // Such a card is on the board or was, so it counts as a copy. It may run again what a silence
        // had taken from its original.
        copy(&mut deeds.tally, party, rounds * cards);
        Some(cards)
    }
}

const MINIONS_BY_PARTY: [Kinds; 2] = [Kinds::OWN_MINIONS, Kinds::ENEMY_MINIONS];

fn listed(query: &Query) -> Option<impl Iterator<Item = CardId>> {
    let Zone::List(cards) = &query.from else { return None };
    Some(cards.iter().map(|card| card.id()))
}

fn gains(party: Party) -> Count {
    if party == Party::Mover { OwnGains } else { EnemyGains }
}

fn copy(tally: &mut Tally, party: Party, count: Most) {
    [Copies, Arrivals, gains(party)].into_iter().for_each(|it| tally[it] += count);
}
