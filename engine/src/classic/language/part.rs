//! Walks a card's text, for all that needs to know what is in it and not what it means.

use strum::VariantNames;

use super::{
    Amount, Condition, CostChange, Effect, Filter, Moment, Named, Passive, Play, Players, Quality,
    Query, Selector, Sieve, Text, Trigger, Zone,
};

/// Any piece of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part<'a> {
    Play(&'a Play),
    Trigger(&'a Trigger),
    Passive(&'a Passive),
    Effect(&'a Effect),
    Selector(&'a Selector),
    Sieve(&'a Sieve),
    Query(&'a Query),
    Filter(&'a Filter),
    Quality(Quality),
    Named(&'a Named),
    Amount(&'a Amount),
    Condition(&'a Condition),
}

/// The words of each kind of part.
pub(crate) const GRAMMAR: [(&str, &[&str]); 8] = [
    ("effect", Effect::VARIANTS),
    ("event", Moment::VARIANTS),
    ("passive", Passive::VARIANTS),
    ("selector", Sieve::VARIANTS),
    ("zone", Zone::VARIANTS),
    ("quality", Quality::VARIANTS),
    ("amount", Amount::VARIANTS),
    ("condition", Condition::VARIANTS),
];

impl Text {
    /// Its outermost parts, in the order of its fields.
    pub fn roots(&self) -> Vec<Part<'_>> {
        let mut parts = Parts::default();
        parts.add([&self.play], Part::Play).add(&self.choose, Part::Play);
        parts.add(&self.deathrattle, Part::Effect).add(&self.when_drawn, Part::Effect);
        parts.add(&self.triggers, Part::Trigger).add(&self.passives, Part::Passive);
        if let Some(attachment) = &self.attachment {
            parts
                .add(&attachment.trigger, Part::Trigger)
                .add(&attachment.deathrattle, Part::Effect);
        }
        if let Some(boon) = &self.boon {
            parts.add(&boon.passives, Part::Passive).add(&boon.ends_on, Part::Filter);
        }
        parts.0
    }

    /// All its parts, each before those within it.
    pub fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        walk(self.roots())
    }
}

impl<'a> Part<'a> {
    /// This part and all within it.
    pub fn walk(self) -> impl Iterator<Item = Part<'a>> {
        walk(vec![self])
    }

    /// Its kind and word in the [`GRAMMAR`], unless it is only a frame for others.
    pub fn word(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Part::Effect(effect) => ("effect", effect.into()),
            Part::Trigger(trigger) => ("event", trigger.on.into()),
            Part::Passive(passive) => ("passive", passive.into()),
            Part::Sieve(sieve) => ("selector", sieve.into()),
            Part::Query(query) => ("zone", (&query.from).into()),
            Part::Quality(quality) => ("quality", quality.into()),
            Part::Amount(amount) => ("amount", amount.into()),
            Part::Condition(condition) => ("condition", condition.into()),
            Part::Play(_) | Part::Selector(_) | Part::Filter(_) | Part::Named(_) => return None,
        })
    }

    /// The parts directly within it, in the order of its fields.
    pub fn children(self) -> Vec<Part<'a>> {
        let mut parts = Parts::default();
        match self {
            Part::Play(Play { needs, aim, effects, .. }) => {
                parts.add(needs, Part::Condition).add(aim, Part::Selector).effects(effects)
            }
            Part::Trigger(Trigger { card, subject, other, provided, effects, .. }) => parts
                .add(card, Part::Filter)
                .add(subject.iter().chain(other), Part::Selector)
                .add(provided, Part::Condition)
                .effects(effects),
            Part::Passive(passive) => parts.in_passive(passive),
            Part::Effect(effect) => parts.in_effect(effect),
            Part::Selector(selector) => parts.add(&selector.0, Part::Sieve),
            Part::Sieve(Sieve::Card(filter)) => parts.add([&**filter], Part::Filter),
            Part::Sieve(Sieve::Not(inner) | Sieve::Beside(inner)) => parts.selector(inner),
            Part::Sieve(Sieve::Either(selectors)) => parts.add(selectors, Part::Selector),
            Part::Query(Query { from, only, .. }) => match from {
                Zone::List(cards) => parts.add(cards, Part::Named),
                Zone::Of(selector) => parts.selector(selector),
                _ => &mut parts,
            }
            .add(only.as_deref(), Part::Filter),
            Part::Filter(Filter { named, cost, is, not, .. }) => parts
                .add(named, Part::Named)
                .add(cost, Part::Amount)
                .add(is.iter().copied(), Part::Quality)
                .add(not.as_deref(), Part::Filter),
            Part::Amount(amount) => parts.in_amount(amount),
            Part::Condition(condition) => parts.in_condition(condition),
            Part::Sieve(_) | Part::Quality(_) | Part::Named(_) => &mut parts,
        };
        parts.0
    }
}

fn walk(mut pending: Vec<Part<'_>>) -> impl Iterator<Item = Part<'_>> {
    pending.reverse();
    std::iter::from_fn(move || {
        let part = pending.pop()?;
        pending.extend(part.children().into_iter().rev());
        Some(part)
    })
}

#[derive(Default)]
struct Parts<'a>(Vec<Part<'a>>);

impl<'a> Parts<'a> {
    fn add<T>(&mut self, items: impl IntoIterator<Item = T>, part: fn(T) -> Part<'a>) -> &mut Self {
        self.0.extend(items.into_iter().map(part));
        self
    }

    fn selector(&mut self, selector: &'a Selector) -> &mut Self {
        self.add([selector], Part::Selector)
    }

    fn amount(&mut self, amount: &'a Amount) -> &mut Self {
        self.add([amount], Part::Amount)
    }

    fn query(&mut self, query: &'a Query) -> &mut Self {
        self.add([query], Part::Query)
    }

    fn effects(&mut self, effects: &'a [Effect]) -> &mut Self {
        self.add(effects, Part::Effect)
    }

    fn in_effect(&mut self, effect: &'a Effect) -> &mut Self {
        use Effect::*;
        match effect {
            Damage { to, amount, by, then } => {
                self.selector(to).add(by, Part::Selector).amount(amount).effects(then)
            }
            Missiles { at: to, count: amount }
            | Heal { to, amount }
            | BuffThisTurn { to, attack: amount } => self.selector(to).amount(amount),
            Buff { to, attack, health, .. } => self.selector(to).amount(attack).amount(health),
            Set { to, attack, health, current_health } => self
                .selector(to)
                .add(attack.iter().chain(health).chain(current_health), Part::Amount),
            Give { to, .. } | Strip { from: to, .. } | ReturnToHand { minions: to, .. } => {
                self.selector(to)
            }
            Destroy(to) | DoubleAttack(to) | Conceal(to) | Silence(to) | Attach(to)
            | TakeControl(to) | Borrow(to) | Remove(to) | RunDeathrattles(to) | BecomeCopy(to)
            | SummonCopy(to) | Redirect(to) => self.selector(to),
            Transform { minions, into } => self.selector(minions).query(into),
            BecomeHero(card) | SetPower(card) => self.add([card], Part::Named),
            SwapWithHand(filter) => self.add([&**filter], Part::Filter),
            Summon { card, times, then, .. } => self.query(card).amount(times).effects(then),
            Replace { minions, with } => self.selector(minions).add(with, Part::Named),
            Draw(amount) | Armor(amount) | Mana(amount) | Crystals(amount) => self.amount(amount),
            DrawThen(effects) => self.effects(effects),
            AddToHand { card, .. }
            | ShuffleIn(card)
            | Discard(card)
            | SetSecret(card)
            | Equip(card) => self.query(card),
            ChangeCards { cards, into, .. } => self.query(cards).add(into, Part::Named),
            If { that, then, otherwise } => {
                self.add([that], Part::Condition).effects(then).effects(otherwise)
            }
            OneOf(lists) => self.add(lists.iter().flatten(), Part::Effect),
            Repeat { times, effects } => self.amount(times).effects(effects),
            ForEach { of, effects } | For { player: Players::OwnerOf(of), effects } => {
                self.selector(of).effects(effects)
            }
            For { effects, .. } => self.effects(effects),
            CheckDeaths | ChangeWeapon { .. } | DestroyWeapon | Boon | Track | Stop | Cancel => {
                self
            }
        }
    }

    fn in_passive(&mut self, passive: &'a Passive) -> &mut Self {
        use Passive::*;
        match passive {
            Passive::Aura(super::Aura { to, attack, provided, .. }) => {
                self.add(to, Part::Selector).amount(attack).add(provided, Part::Condition)
            }
            AttackIs(amount) => self.amount(amount),
            Cost(CostChange { cards, provided, .. }) => {
                self.add([cards], Part::Filter).add(provided, Part::Condition)
            }
            PowerAs { power, acts_as } => self.add([power, acts_as], Part::Named),
            Discount { amount, provided } => self.amount(amount).add(provided, Part::Condition),
            Enrage(_) | Doubles(_) | HealingHurts | WhileAttacking(_) | Cleaves
            | HealthFloor(_) => self,
            WearOnMinions { .. } | Grows { .. } => self,
        }
    }

    fn in_amount(&mut self, amount: &'a Amount) -> &mut Self {
        use Amount::*;
        match amount {
            Count(of) | Attack(of) | Health(of) | MaxHealth(of) | Wounds(of) => self.selector(of),
            Cards(query) | Cost(query) => self.query(query),
            Sum(pair) | Difference(pair) | Product(pair) => self.add(&**pair, Part::Amount),
            Between(..) | Armor(_) | WeaponAttack(_) | Durability(_) | Crystals | Mana
            | CardsPlayed | EventAmount | Dealt | Number(_) => self,
        }
    }

    fn in_condition(&mut self, condition: &'a Condition) -> &mut Self {
        use Condition::*;
        match condition {
            Any(selector) => self.selector(selector),
            AnyCard(query) => self.query(query),
            AtLeast(left, right) | AtMost(left, right) => self.amount(left).amount(right),
            Died(card) => self.add([card], Part::Named),
            Not(inner) => self.add([&**inner], Part::Condition),
            All(inner) | Either(inner) => self.add(inner, Part::Condition),
            Combo | OwnTurn | MinionPlayed | FreeSlot | Weapon => self,
        }
    }
}
