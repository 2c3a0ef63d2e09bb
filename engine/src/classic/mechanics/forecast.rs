//! A rough guess at what a text yields in a usual game, for agents that have no weights for it.

use super::creation::{Destination, passes};
use super::usage::is_single;
use crate::classic::language::{
    Amount, Condition, Doubled, Effect, Moment, Passive, Players, Query, Selector, Sieve, Trigger,
    Whose, Zone,
};
use crate::classic::{CardId, Format};

/// The minions on a usual side.
const USUAL_SIDE: f32 = 2.0;
/// The Attack and health of a usual minion, together.
const USUAL_STATS: f32 = 6.0;
/// An amount that depends on the game.
const USUAL_AMOUNT: f32 = 1.5;
/// The most rounds of a repetition that count, since long ones stop early.
const MOST_ROUNDS: f32 = 4.0;
/// What a token in the hand is worth, in cards.
const TOKEN: f32 = 0.4;

/// What a card's owner can expect to gain, less what the opponent can.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gains {
    /// Cards in the hand, and secrets.
    pub cards: f32,
    /// Cards in the deck.
    pub deck: f32,
    /// Mana, gained or saved.
    pub mana: f32,
    /// Healing and armor.
    pub life: f32,
    /// Damage dealt.
    pub damage: f32,
    /// Minions in play.
    pub minions: f32,
    /// Their Attack and health.
    pub stats: f32,
}

/// What a card's text yields, by when it does. Keywords and the stats that auras give are left
/// out, since a position shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// When it is played.
    pub on_play: Gains,
    /// By its deathrattle.
    pub on_death: Gains,
    /// For each two turns that it stays in play.
    pub each_round: Gains,
}

impl Format {
    /// A rough guess at what a card's text yields. Its numbers may change between releases.
    pub fn forecast(&self, card: CardId) -> Forecast {
        let text = &self.card(card).text;
        let own_stats = f32::from(text.attack) + f32::from(text.health);
        let reader = || Reader { format: self, own_stats, gains: Gains::default() };
        let (mut on_play, mut on_death, mut each_round) = (reader(), reader(), reader());
        on_play.effects(&text.choose.first().unwrap_or(&text.play).effects, 1.0);
        on_death.effects(&text.deathrattle, 1.0);
        for trigger in &text.triggers {
            let odds = trigger.provided.as_ref().map_or(1.0, odds);
            each_round.effects(&trigger.effects, frequency(trigger) * odds);
        }
        text.passives.iter().for_each(|passive| each_round.passive(passive));
        Forecast { on_play: on_play.gains, on_death: on_death.gains, each_round: each_round.gains }
    }
}

struct Reader<'a> {
    format: &'a Format,
    own_stats: f32,
    gains: Gains,
}

impl Reader<'_> {
    /// `weight` is how often they run, and is negative if they run for the opponent.
    fn effects(&mut self, effects: &[Effect], weight: f32) {
        effects.iter().for_each(|effect| self.effect(effect, weight));
    }

    fn effect(&mut self, effect: &Effect, weight: f32) {
        use Effect::*;
        let gains = &mut self.gains;
        let (helped, harmed) = (|to| weight * lean(to, 1.0), |to| -weight * lean(to, -1.0));
        match effect {
            Damage { to, amount, then, .. } => {
                gains.damage += harmed(to) * usual(amount);
                self.effects(then, weight);
            }
            Missiles { at, count } => gains.damage += harmed(at) / size(at) * usual(count),
            Heal { to, amount } => gains.life += helped(to) * usual(amount),
            Armor(amount) => gains.life += weight * usual(amount),
            Buff { to, attack, health, .. } => {
                gains.stats += helped(to) * (usual(attack) + usual(health));
            }
            DoubleAttack(to) => gains.stats += helped(to) * self.own_stats / 2.0,
            Give { to, .. } => gains.stats += helped(to),
            Destroy(to) if to.0 == [Sieve::This] => self.minions(-weight, self.own_stats),
            Destroy(to) => self.minions(harmed(to), USUAL_STATS),
            TakeControl(of) => self.minions(2.0 * harmed(of), USUAL_STATS),
            ReturnToHand { minions, .. } => self.minions(harmed(minions) / 2.0, USUAL_STATS),
            Summon { card, times, .. } => {
                self.minions(weight * usual(times) * found(card), self.stats(card));
            }
            Draw(amount) => gains.cards += weight * usual(amount),
            DrawThen(_) => gains.cards += weight,
            SetSecret(card) => gains.cards += 2.0 * weight * found(card),
            AddToHand { card, .. } => {
                let is_token = |card: CardId| !self.format.card(card).is_collectible();
                let tokens =
                    matches!(&card.from, Zone::List(it) if it.iter().all(|it| is_token(it.id())));
                gains.cards += weight * if tokens { TOKEN } else { 1.0 };
            }
            ShuffleIn(_) => gains.deck += weight,
            Discard(Query { from: Zone::OwnDeck, top, .. }) => {
                gains.deck -= weight * f32::from(top.unwrap_or(1));
            }
            Discard(Query { from: Zone::OwnHand, random, .. }) => {
                gains.cards -= weight * f32::from(random.unwrap_or(2));
            }
            // An attack that goes astray is partly wasted.
            Redirect(_) => gains.damage -= weight * self.own_stats / 4.0,
            If { that, then, otherwise } => {
                self.effects(then, weight * odds(that));
                self.effects(otherwise, weight * (1.0 - odds(that)));
            }
            OneOf(lists) => {
                lists.iter().for_each(|list| self.effects(list, weight / lists.len() as f32));
            }
            Repeat { times, effects } => {
                self.effects(effects, weight * usual(times).min(MOST_ROUNDS));
            }
            ForEach { of, effects } => self.effects(effects, weight * size(of)),
            For { player: Players::Own, effects } => self.effects(effects, weight),
            For { player: Players::Enemy, effects } => self.effects(effects, -weight),
            _ => {}
        }
    }

    fn passive(&mut self, passive: &Passive) {
        match passive {
            Passive::Cost(cost) => {
                self.gains.mana -= f32::from(cost.change) * side_sign(cost.whose);
            }
            Passive::Doubles(Doubled::Deathrattles) => self.gains.stats += 1.0,
            Passive::Doubles(_) | Passive::PowerAs { .. } => self.gains.damage += 1.0,
            Passive::Cleaves => self.gains.damage += self.own_stats / 4.0,
            _ => {}
        }
    }

    fn minions(&mut self, count: f32, stats: f32) {
        self.gains.minions += count;
        self.gains.stats += count * stats;
    }

    /// The mean Attack and health of the minions that a query may give.
    fn stats(&self, query: &Query) -> f32 {
        let cards: Vec<CardId> = match &query.from {
            Zone::List(cards) => cards.iter().map(|card| card.id()).collect(),
            Zone::Collection
            | Zone::OwnHand
            | Zone::OwnDeck
            | Zone::EnemyHand
            | Zone::EnemyDeck => self.format.collection().to_vec(),
            _ => return USUAL_STATS,
        };
        let fitting = cards.into_iter().map(|card| self.format.card(card)).filter(|card| {
            Destination::Board.takes(card)
                && query.only.as_ref().is_none_or(|only| passes(card, only) != Some(false))
        });
        let all: Vec<f32> = fitting.map(|it| f32::from(it.attack) + f32::from(it.health)).collect();
        all.iter().sum::<f32>() / all.len().max(1) as f32
    }
}

/// How many times it runs in two turns.
fn frequency(trigger: &Trigger) -> f32 {
    let players = if trigger.whose == Whose::Both { 2.0 } else { 1.0 };
    match trigger.on {
        Moment::TurnStart | Moment::TurnEnd => players,
        Moment::Play if trigger.card.is_none() && trigger.subject.is_none() => 1.5 * players,
        _ => 0.5,
    }
}

fn odds(condition: &Condition) -> f32 {
    match condition {
        Condition::Died(_) => 0.15,
        Condition::Not(_) => 0.2,
        Condition::AtMost(..) | Condition::FreeSlot => 0.8,
        _ => 0.4,
    }
}

/// The chance that a query gives a card.
fn found(query: &Query) -> f32 {
    match query.from {
        Zone::List(_) | Zone::Collection => 1.0,
        _ if query.only.is_some() => 0.6,
        _ => 0.8,
    }
}

fn usual(amount: &Amount) -> f32 {
    match *amount {
        Amount::Number(number) => number.into(),
        Amount::Between(low, high) => (f32::from(low) + f32::from(high)) / 2.0,
        _ => USUAL_AMOUNT,
    }
}

fn size(selector: &Selector) -> f32 {
    if is_single(selector) { 1.0 } else { USUAL_SIDE }
}

/// The own characters that it gives, less the enemy's. A free choice falls on `chosen`'s side.
fn lean(selector: &Selector, chosen: f32) -> f32 {
    let side = selector.0.iter().find_map(|step| match step {
        Sieve::Friendly | Sieve::OwnHero | Sieve::This => Some(1.0),
        Sieve::Enemy | Sieve::EnemyHero => Some(-1.0),
        Sieve::Target | Sieve::Subject | Sieve::Other | Sieve::It => Some(chosen),
        _ => None,
    });
    side.unwrap_or(0.0) * size(selector)
}

fn side_sign(whose: Whose) -> f32 {
    match whose {
        Whose::Own => 1.0,
        Whose::Enemy => -1.0,
        Whose::Both => 0.0,
    }
}
