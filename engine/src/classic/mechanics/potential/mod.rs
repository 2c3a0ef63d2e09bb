//! The most that each part of a card's text can do towards the death of the mover's opponent.
//!
//! Conditions are taken to hold, and what is not understood is taken to kill.

mod clauses;
mod extent;
mod passives;
mod survey;
mod tally;

use clauses::Reader;
pub(crate) use extent::Party;
use extent::{Cast, Kinds};
pub(crate) use survey::Survey;
pub(crate) use tally::{ANY, Count, Most, NONE, ONE, Tally, most};

use crate::classic::language::{Effect, Moment, Passive, Selector, Sieve, Text, Trigger, Whose};
use crate::classic::{CardId, Keywords, Kind};

/// What one run of some clauses does at most.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deeds {
    pub tally: Tally,
    pub brings: Vec<(Newcomer, Most)>,
}

/// Something that has a text of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Newcomer {
    InPlay(CardId, Party),
    /// In the mover's hand.
    InHand(CardId),
    /// This card's attachment.
    Attached,
}

/// What bounds the number of times that a trigger runs before the opponent's next move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Occasions {
    Fixed(Most),
    Each(Count),
    EachDeath,
    EachHitOnAMinion,
}

/// What a text does while it is in play. A deathrattle and a passive run once.
pub(crate) type Lasting = Vec<(Occasions, Deeds)>;

#[derive(Debug)]
pub(crate) struct Potential {
    /// When the mover plays it.
    pub play: Deeds,
    /// By the party that controls it.
    pub lasting: [Lasting; 2],
    pub boon: [Deeds; 2],
    /// For either party.
    pub attachment: Lasting,
    /// Whether it may cost less in the hand than is printed.
    pub has_discount: bool,
    /// Whether it is a secret that cancels any fatal hit on its hero, and makes that Immune.
    pub saves_hero: bool,
}

impl Potential {
    pub(super) fn of(text: &Text) -> Potential {
        let reader = |cast| Reader { text, cast, moment: None };
        let mut play = Deeds::default();
        for option in [&text.play].into_iter().chain(&text.choose) {
            let cast = Cast::of(Party::Mover);
            let target = option.aim.as_ref().map_or(Kinds::all(), |aim| cast.crowd(aim).kinds);
            play.or(reader(Cast { target, ..cast }).effects(&option.effects));
        }
        let lasting = Party::BOTH.map(|party| {
            let reader = reader(Cast::of(party));
            let mut once = reader.effects(&text.deathrattle);
            text.passives.iter().for_each(|passive| reader.passive(passive, &mut once.tally));
            reader.lasting(once, &text.triggers)
        });
        let attachment = text.attachment.iter().flat_map(|attachment| {
            Party::BOTH.into_iter().flat_map(|party| {
                let reader = reader(Cast { is_printed: false, ..Cast::of(party) });
                let once = reader.effects(&attachment.deathrattle);
                reader.lasting(once, attachment.trigger.as_slice())
            })
        });
        Potential {
            play,
            lasting,
            boon: Party::BOTH.map(|party| reader(Cast::of(party)).boon()),
            attachment: attachment.collect(),
            saves_hero: text.kind == Kind::Spell
                && matches!(&text.triggers[..], [it] if saves_hero(it)),
            has_discount: text.passives.iter().any(|it| matches!(it, Passive::Discount { .. })),
        }
    }
}

fn saves_hero(trigger: &Trigger) -> bool {
    let is_own_hero = |selector: &Selector| selector.0 == [Sieve::OwnHero];
    let Trigger { on, whose, card, subject, other, provided, effects } = trigger;
    (*on, *whose) == (Moment::FatalHit, Whose::Both)
        && (card, other, provided) == (&None, &None, &None)
        && subject.as_ref().is_some_and(is_own_hero)
        && matches!(&effects[..], [Effect::Cancel, Effect::Give { to, keywords }]
            if is_own_hero(to) && keywords.contains(Keywords::IMMUNE))
}

impl Deeds {
    fn and(&mut self, other: Deeds, times: Most) {
        self.tally += other.tally.times(times);
        self.brings.extend(other.brings.into_iter().map(|(it, count)| (it, count * times)));
    }

    fn or(&mut self, other: Deeds) {
        self.tally.raise_to(&other.tally);
        self.brings.extend(other.brings);
    }
}

impl Reader<'_> {
    fn lasting(self, once: Deeds, triggers: &[Trigger]) -> Lasting {
        let triggers = triggers.iter().map(|trigger| self.trigger(trigger));
        let does_something =
            |(_, deeds): &(_, Deeds)| deeds.tally != Tally::default() || !deeds.brings.is_empty();
        triggers.chain([(Occasions::Fixed(ONE), once)]).filter(does_something).collect()
    }

    fn trigger(self, trigger: &Trigger) -> (Occasions, Deeds) {
        use Moment::*;
        let crowd = trigger.subject.as_ref().map(|subject| self.cast.crowd(subject));
        let mut subject = crowd.map_or(Kinds::all(), |crowd| crowd.kinds);
        if !matches!(trigger.on, Hit | FatalHit | Heal) {
            subject -= Kinds::ENEMY_HERO;
        }
        let heeds = |party| self.cast.acting.means(trigger.whose, party);
        let is_secret = self.text.kind == Kind::Spell && self.cast.is_printed;
        let is_spell = trigger.card.as_ref().is_some_and(|card| card.kind == Some(Kind::Spell));
        let is_this = trigger.subject.as_ref().is_some_and(|it| it.0.contains(&Sieve::This));
        let occasions = match trigger.on {
            TurnStart => Occasions::Fixed(most(heeds(Party::Enemy))),
            TurnEnd => Occasions::Fixed(most(heeds(Party::Mover))),
            Play | Cast | Aim | AfterSpell | AfterMinion if !heeds(Party::Mover) => {
                Occasions::Fixed(NONE)
            }
            // The mover's secrets wait for the enemy's turn, and nobody plays or attacks in its start.
            Play | Cast | Aim | AfterSpell | AfterMinion | AttackDeclared | Attack if is_secret => {
                Occasions::Fixed(most(self.cast.acting == Party::Enemy))
            }
            _ if is_secret => Occasions::Fixed(ONE),
            Play | AfterMinion if !is_spell => Occasions::Each(Count::Plays),
            Play | AfterMinion | Cast | Aim | AfterSpell => Occasions::Each(Count::Spells),
            Summon | AfterSummon => Occasions::Each(Count::Arrivals),
            Death | AfterDeath if !heeds(Party::Enemy) => Occasions::Each(Count::OwnMinions),
            Death | AfterDeath if !heeds(Party::Mover) => Occasions::Each(Count::EnemyMinions),
            Death | AfterDeath => Occasions::EachDeath,
            Heal => Occasions::Each(Count::Heals),
            Hit if is_this => Occasions::Each(Count::Blows),
            Hit if Kinds::MINIONS.contains(subject) => Occasions::EachHitOnAMinion,
            Hit | FatalHit | Armor | Draw | Secret | AttackDeclared | Attack => {
                Occasions::Fixed(ANY)
            }
        };
        let cast = extent::Cast { subject, ..self.cast };
        let mut deeds = Reader { cast, moment: Some(trigger.on), ..self }.effects(&trigger.effects);
        deeds.tally[Count::Loopholes] += most(matches!(trigger.on, TurnStart | Draw));
        (occasions, deeds)
    }
}
