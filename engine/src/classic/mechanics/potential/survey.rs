//! Adds up what cards can do in a game, under assumptions about what all the others do.

use super::Count::*;
use super::{ANY, Deeds, Lasting, Most, NONE, Newcomer, ONE, Occasions, Party, Tally, most};
use crate::classic::{CardId, Format, HandCard, Keywords, Kind, limits};

/// Past any of these, a survey gives up and finds no bound.
const MAX_NEWCOMERS: usize = 96;
const MAX_OFFERS: usize = 64;
const MAX_MANA: u16 = 40;

pub(crate) struct Survey<'a> {
    format: &'a Format,
    assumed: &'a Tally,
    mana: Most,
    hero_swings: Most,
    newcomers: usize,
    /// Cards that may come into the mover's hand, and have not been weighed yet.
    unweighed: Vec<HandCard>,
    /// The mover's minions that may go back to the hand.
    returnable: Vec<CardId>,
}

impl<'a> Survey<'a> {
    pub fn new(format: &'a Format, assumed: &'a Tally, mana: u8, hero_swings: Most) -> Survey<'a> {
        let (mana, unweighed) = (most(mana) + assumed[Mana], Vec::with_capacity(limits::HAND + 1));
        Survey { format, assumed, mana, hero_swings, newcomers: 0, unweighed, returnable: vec![] }
    }

    /// How often a character with these keywords may attack in a turn.
    pub fn attacks(keywords: Keywords, assumed: &Tally) -> Most {
        let twice = keywords.contains(Keywords::WINDFURY) || assumed.has(GivesWindfury);
        most(if keywords.contains(Keywords::MEGA_WINDFURY) { 4 } else { 1 + u8::from(twice) })
    }

    /// Notes a card that the mover may pay for.
    pub fn offer(&mut self, card: HandCard) {
        self.unweighed.push(card);
    }

    /// The most that the mana can buy of all the offers, and of the cards that those bring.
    pub fn best_buy(mut self) -> Tally {
        let mut offers = Vec::with_capacity(self.unweighed.len());
        while let Some(held) = self.unweighed.pop() {
            if offers.len() == MAX_OFFERS || self.mana.0 > MAX_MANA {
                return unbounded();
            }
            let cost = self.least_cost(held);
            if cost <= self.mana {
                offers.push((cost.0.into(), self.play(held)));
            }
        }
        Tally::best_buy(&offers, self.mana.0.into())
    }

    fn least_cost(&self, held: HandCard) -> Most {
        let card = self.format.card(held.card);
        let cost = most(i32::from(card.cost) + i32::from(held.cost_change));
        let for_spells = self.assumed[CheaperSpells] * most(card.kind == Kind::Spell);
        (cost - self.assumed[CheaperCards] - for_spells) * most(!card.potential().has_discount)
    }

    fn play(&mut self, held: HandCard) -> Tally {
        let card = self.format.card(held.card);
        let mut tally = self.deeds(held.card, Party::Mover, &card.potential().play, ONE);
        let attack = tally.take(AttackOfThis) + most(held.attack_bonus);
        tally[Plays] += 1;
        tally[Spells] += most(card.kind == Kind::Spell);
        tally += self.arrival(held.card, Party::Mover, attack);
        tally
    }

    /// A card that enters play, with so much more Attack than is printed.
    fn arrival(&mut self, id: CardId, party: Party, bonus: Most) -> Tally {
        let card = self.format.card(id);
        let (attack, is_own) = (most(card.attack) + bonus, party == Party::Mover);
        if card.kind != Kind::Minion {
            let mut tally = self.lasting(id, party);
            if card.kind == Kind::Weapon && is_own {
                tally[HeroAttack] += attack;
                tally[Damage] += attack * self.hero_swings;
                tally[GivesWindfury] += most(card.keywords.contains(Keywords::WINDFURY));
                tally[Damage] += ANY * most(card.keywords.contains(Keywords::MEGA_WINDFURY));
            }
            return tally;
        }
        let is_ready = card.keywords.contains(Keywords::CHARGE) || self.assumed.has(GivesCharge);
        let swings = Survey::attacks(card.keywords, self.assumed) * most(is_own && is_ready);
        let mut tally = self.minion(id, party, attack, swings);
        tally[Arrivals] += 1;
        tally
    }

    /// A minion with its attacks, and its text on each side that it or a copy may be on. The text
    /// counts even if it is silenced, since the card may come back.
    pub fn minion(&mut self, id: CardId, party: Party, attack: Most, swings: Most) -> Tally {
        let (card, mut tally) = (self.format.card(id), Tally::default());
        for (side, gains) in Party::BOTH.into_iter().zip([OwnGains, EnemyGains]) {
            if side != party && !self.assumed.has(gains) {
                continue;
            }
            tally += self.lasting(id, side);
            if side == Party::Enemy {
                tally[EnemyMinions] += 1;
                continue;
            }
            tally[OwnMinions] += 1;
            tally[SpellDamage] += most(card.spell_damage);
            if self.assumed.has(Returns) && !self.returnable.contains(&id) {
                self.returnable.push(id);
                self.bring_to_hand(id, self.assumed[Returns]);
            }
        }
        let attack = attack + tally.take(AttackOfThis);
        let mut tally = tally.times(self.lives());
        tally[Chargers] += most(card.keywords.contains(Keywords::CHARGE));
        tally[Damage] += attack * swings;
        tally[Swings] += swings;
        tally[Blows] += swings;
        tally[LaterSwings] += swings - ONE;
        tally
    }

    pub fn lasting(&mut self, id: CardId, party: Party) -> Tally {
        self.run(id, party, &self.format.card(id).potential().lasting[party as usize])
    }

    pub fn boon(&mut self, id: CardId, party: Party) -> Tally {
        self.deeds(id, party, &self.format.card(id).potential().boon[party as usize], ONE)
    }

    /// Its caster may be either party, and only the enemy's damage has no bound on Spell Damage.
    pub fn attachment(&mut self, id: CardId) -> Tally {
        let attachment = &self.format.card(id).potential().attachment;
        self.run(id, Party::Enemy, attachment).times(self.lives())
    }

    fn lives(&self) -> Most {
        ONE + self.assumed[Copies]
    }

    fn run(&mut self, id: CardId, party: Party, lasting: &Lasting) -> Tally {
        let (assumed, mut tally) = (self.assumed, Tally::default());
        for (occasions, deeds) in lasting {
            let minions = assumed[OwnMinions] + assumed[EnemyMinions];
            let times = match *occasions {
                Occasions::Fixed(times) => times,
                Occasions::Each(count) => assumed[count],
                Occasions::EachDeath => minions,
                Occasions::EachHitOnAMinion => minions * assumed[Blows],
            };
            if times > NONE {
                tally += self.deeds(id, party, deeds, times);
            }
        }
        tally
    }

    /// So many runs of a card's clauses, with all that they give counted as damage.
    fn deeds(&mut self, id: CardId, party: Party, deeds: &Deeds, times: Most) -> Tally {
        let (assumed, mut tally) = (self.assumed, deeds.tally.times(times));
        let hurts = most(assumed.has(HealingHurts));
        let hits = tally.take(Hits) + tally[Heals] * hurts;
        let turned = tally.take(WeaponHits) * assumed[HeroAttack] + tally.take(Healing) * hurts;
        tally[Damage] += turned;
        let kind = self.format.card(id).kind;
        if matches!(kind, Kind::Spell | Kind::HeroPower) {
            let bonus =
                if party == Party::Mover { assumed[SpellDamage] * self.lives() } else { ANY };
            tally[Damage] += hits * bonus * most(kind == Kind::Spell);
            let doublings = if kind == Kind::Spell { SpellDoublings } else { PowerDoublings };
            tally[Damage] *= most(1_i64 << assumed[doublings].0.min(u16::BITS as u16));
        }
        let swings_of_one = assumed[Swings].min(ONE + assumed[LaterSwings]);
        let attacks = tally.take(AttackOfOne) * swings_of_one
            + tally.take(AttackOfEach) * assumed[Swings]
            + tally[HeroAttack] * self.hero_swings;
        tally[Damage] += attacks;

        for &(newcomer, count) in &deeds.brings {
            let count = count * times;
            self.newcomers += 1;
            if self.newcomers > MAX_NEWCOMERS {
                return unbounded();
            }
            match newcomer {
                _ if count == NONE => {}
                Newcomer::InHand(card) => self.bring_to_hand(card, count * self.lives()),
                Newcomer::InPlay(card, party) => {
                    tally += self.repeated(count, |it| it.arrival(card, party, NONE))
                }
                Newcomer::Attached => tally += self.repeated(count, |it| it.attachment(id)),
            }
        }
        tally
    }

    /// So many alike, each of which brings its own cards to the hand.
    fn repeated(&mut self, count: Most, one: impl FnOnce(&mut Self) -> Tally) -> Tally {
        let known = self.unweighed.len();
        let tally = one(self).times(count);
        for index in known..self.unweighed.len() {
            self.bring_to_hand(self.unweighed[index].card, count - ONE);
        }
        tally
    }

    /// One more than can be weighed is as good as any number.
    fn bring_to_hand(&mut self, card: CardId, count: Most) {
        let room = (MAX_OFFERS + 1).saturating_sub(self.unweighed.len());
        self.unweighed.extend(std::iter::repeat_n(HandCard::new(card), room.min(count.0.into())));
    }
}

fn unbounded() -> Tally {
    let mut tally = Tally::default();
    tally[Damage] = ANY;
    tally
}
