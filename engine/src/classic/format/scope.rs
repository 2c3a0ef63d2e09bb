//! Refuses a word in a place where it has no meaning, such as `target` where nothing is aimed.

use super::check::{Checked, Flaw};
use crate::classic::language::{
    Amount, Aura, Condition, CostChange, Effect, Filter, Moment, Named, Part, Passive, Play,
    Players, Quality, Query, Selector, Sieve, Text, Trigger, Whose, Zone,
};
use crate::classic::{Keywords, Kind, limits};

const DEEPEST: usize = 12;
const LONGEST_LIST: usize = 60;

bitflags::bitflags! {
    /// What holds at one place of a text.
    #[derive(Clone, Copy)]
    pub(super) struct Scope: u32 {
        // What there is to name
        const THIS = 1 << 0;
        const TARGET = 1 << 1;
        const SUBJECT = 1 << 2;
        const OTHER = 1 << 3;
        const IT = 1 << 4;
        const DRAWN = 1 << 5;
        const DEALT = 1 << 6;
        const EVENT_PLAYER = 1 << 7;
        const EVENT_CARD = 1 << 8;
        const EVENT_AMOUNT = 1 << 9;
        const BEING_PLAYED = 1 << 10;
        const CANCELLABLE = 1 << 11;
        const REDIRECTABLE = 1 << 12;

        /// The part is directly under an effect, so it may pick at random. Parts within may not.
        const PICKS = 1 << 13;
        /// In an aura, which may not read what auras change.
        const IN_AURA = 1 << 14;
        /// In an aura that gives health, which may read only who stands where.
        const IN_HEALTH_AURA = 1 << 15;
        /// In a filter's cost. Filters within filters would take exponential time.
        const IN_COST = 1 << 16;
    }
}

impl Scope {
    pub fn when(self, holds: bool) -> Scope {
        if holds { self } else { Scope::empty() }
    }

    fn of_event(moment: Moment) -> Scope {
        use Moment::*;
        let card = Scope::EVENT_PLAYER | Scope::EVENT_CARD;
        let (both, amount) = (Scope::SUBJECT | Scope::OTHER, Scope::EVENT_AMOUNT);
        match moment {
            TurnStart | TurnEnd => Scope::EVENT_PLAYER,
            Play => card | both | amount,
            Cast => card | Scope::OTHER | Scope::CANCELLABLE,
            Aim => card | Scope::OTHER | Scope::REDIRECTABLE,
            AfterSpell | Draw | Death | AfterDeath | Secret => card,
            AfterMinion => card | Scope::SUBJECT,
            Summon | AfterSummon => Scope::SUBJECT,
            Hit => both | amount,
            FatalHit => both | amount | Scope::CANCELLABLE,
            Heal => Scope::SUBJECT | amount,
            Armor => Scope::EVENT_PLAYER | amount,
            AttackDeclared => both | Scope::REDIRECTABLE,
            Attack => both,
        }
    }
}

/// A walk through one field of a card.
pub(super) struct Survey<'a> {
    field: &'static str,
    text: &'a Text,
    kind_of: &'a dyn Fn(&str) -> Result<Kind, String>,
    /// The words passed so far, by which a flaw is found in the source.
    passed: Vec<&'a str>,
    depth: usize,
}

impl<'a> Survey<'a> {
    pub fn new(
        field: &'static str,
        text: &'a Text,
        kind_of: &'a dyn Fn(&str) -> Result<Kind, String>,
    ) -> Survey<'a> {
        Survey { field, text, kind_of, passed: Vec::new(), depth: 0 }
    }

    pub fn field(&self) -> &'static str {
        self.field
    }

    pub fn expect(&self, holds: bool, word: &str, cause: impl FnOnce() -> String) -> Checked {
        if holds {
            return Ok(());
        }
        let earlier = self.passed.iter().filter(|&&passed| passed == word).count();
        Err(Flaw { field: self.field, word: Some((word.into(), earlier)), cause: cause() })
    }

    pub fn play(&mut self, play: &'a Play, scope: Scope) -> Checked {
        let before =
            play.needs.iter().map(Part::Condition).chain(play.aim.iter().map(Part::Selector));
        before.into_iter().try_for_each(|part| self.part(part, Scope::empty()))?;
        let aimed = Scope::TARGET.when(play.aim.is_some());
        self.effects(
            &play.effects,
            scope | aimed | Scope::BEING_PLAYED.when(self.text.kind.is_playable()),
        )
    }

    pub fn trigger(&mut self, trigger: &'a Trigger, scope: Scope) -> Checked {
        let (event, moment): (_, &str) = (Scope::of_event(trigger.on), trigger.on.into());
        let filters = [
            ("whose", trigger.whose != Whose::Both, Scope::EVENT_PLAYER),
            ("card", trigger.card.is_some(), Scope::EVENT_CARD),
            ("subject", trigger.subject.is_some(), Scope::SUBJECT),
            ("other", trigger.other.is_some(), Scope::OTHER),
        ];
        for (filter, is_given, needed) in filters {
            self.expect(!is_given || event.contains(needed), moment, || {
                format!("the event `{moment}` has nothing for `{filter}` to test")
            })?;
        }
        self.part(Part::Trigger(trigger), scope | event)
    }

    pub fn effects(&mut self, effects: &'a [Effect], scope: Scope) -> Checked {
        effects.iter().try_for_each(|effect| self.part(Part::Effect(effect), scope))
    }

    pub fn part(&mut self, part: Part<'a>, scope: Scope) -> Checked {
        let word = match part {
            Part::Named(card) => Some(&*card.slug),
            _ => part.word().map(|(_, word)| word),
        };
        if let Some(cause) = self.misplaced(part, scope).or_else(|| misread_by_aura(part, scope)) {
            self.expect(false, word.unwrap_or_default(), || cause)?;
        }
        self.expect(word.is_none() || self.depth < DEEPEST, word.unwrap_or_default(), || {
            format!("a card's words nest at most {DEEPEST} deep")
        })?;
        self.passed.extend(word);
        self.depth += usize::from(word.is_some());
        for child in part.children() {
            self.part(child, scope_of(child, part, scope))?;
        }
        self.depth -= usize::from(word.is_some());
        Ok(())
    }

    fn misplaced(&self, part: Part<'_>, scope: Scope) -> Option<String> {
        let word = part.word().map_or("", |(_, word)| word);
        if let Some((needed, place)) = needs(part)
            && !scope.contains(needed)
        {
            return Some(format!("`{word}` has a meaning only {place}"));
        }
        match part {
            Part::Named(card) => (self.kind_of)(&card.slug).err(),
            Part::Effect(effect) => {
                self.misused(effect).or_else(|| flaw_of_effect(effect).map(Into::into))
            }
            Part::Passive(Passive::PowerAs { power, acts_as }) => {
                self.wrong_kind([power, acts_as], &[Kind::HeroPower], word)
            }
            Part::Condition(Condition::Died(card)) => {
                self.wrong_kind([card], &[Kind::Minion], word)
            }
            _ => flaw_of(part, scope).map(Into::into),
        }
    }

    /// An effect that names a card of the wrong type, or a field that its own card lacks.
    fn misused(&self, effect: &Effect) -> Option<String> {
        use Effect::*;
        use Kind::{Hero, HeroPower, Minion, Spell, Weapon};
        fn listed(query: &Query) -> &[Named] {
            if let Zone::List(cards) = &query.from { cards } else { &[] }
        }
        let (word, playable) = (effect.into(), &[Minion, Spell, Weapon]);
        match effect {
            Summon { card, .. } | Transform { into: card, .. } => {
                self.wrong_kind(listed(card), &[Minion], word)
            }
            Replace { with, .. } => self.wrong_kind(with, &[Minion], word),
            AddToHand { card, .. } | ShuffleIn(card) => {
                self.wrong_kind(listed(card), playable, word)
            }
            ChangeCards { into, .. } => self.wrong_kind(into, playable, word),
            SetSecret(card) => self.wrong_kind(listed(card), &[Spell], word),
            Equip(card) => self.wrong_kind(listed(card), &[Weapon], word),
            BecomeHero(card) => self.wrong_kind([card], &[Hero], word),
            SetPower(card) => self.wrong_kind([card], &[HeroPower], word),
            Attach(_) if self.text.attachment.is_none() => {
                Some("the card has no `attachment`".into())
            }
            Boon if self.text.boon.is_none() => Some("the card has no field `boon`".into()),
            _ => None,
        }
    }

    fn wrong_kind<'n>(
        &self,
        cards: impl IntoIterator<Item = &'n Named>,
        wanted: &[Kind],
        word: &str,
    ) -> Option<String> {
        cards.into_iter().find_map(|Named { slug, .. }| {
            let kind = (self.kind_of)(slug).ok().filter(|kind| !wanted.contains(kind))?;
            Some(format!("`{word}` cannot use `{slug}`, which is a {kind}"))
        })
    }
}

fn scope_of(child: Part<'_>, parent: Part<'_>, outer: Scope) -> Scope {
    use Effect::*;
    let scope = outer - Scope::PICKS;
    match (parent, child) {
        (Part::Effect(Damage { .. }), Part::Effect(_)) => scope | Scope::DEALT,
        (Part::Effect(Summon { .. } | ForEach { .. }), Part::Effect(_)) => scope | Scope::IT,
        (Part::Effect(DrawThen(_)), _) => scope | Scope::DRAWN,
        (Part::Effect(Transform { .. }), Part::Query(_))
        | (
            Part::Effect(
                Damage { .. } | Heal { .. } | Buff { .. } | BuffThisTurn { .. } | Set { .. },
            ),
            Part::Amount(_),
        ) => scope | Scope::IT | Scope::PICKS,
        // Each missile is a pick of its own.
        (Part::Effect(Missiles { .. }), Part::Selector(_)) => scope,
        (Part::Effect(_), Part::Selector(_) | Part::Query(_) | Part::Amount(_)) => {
            scope | Scope::PICKS
        }
        (Part::Passive(Passive::Aura(Aura { health: 1.., .. })), Part::Selector(_)) => {
            scope | Scope::IN_AURA | Scope::IN_HEALTH_AURA
        }
        (Part::Passive(Passive::Aura(_) | Passive::AttackIs(_)), _) => scope | Scope::IN_AURA,
        (Part::Filter(_), Part::Amount(_)) => scope | Scope::IN_COST,
        _ => scope,
    }
}

/// What a word needs around it, and where that is.
fn needs(part: Part<'_>) -> Option<(Scope, &'static str)> {
    use Effect::{BecomeCopy, BecomeHero, For, SwapWithHand};
    Some(match part {
        Part::Sieve(Sieve::This)
        | Part::Effect(BecomeCopy(_) | BecomeHero(_) | SwapWithHand(_)) => {
            (Scope::THIS, "in the text of a minion in play, or of an attachment")
        }
        Part::Sieve(Sieve::Target) => (Scope::TARGET, "in the effects of a play that has an `aim`"),
        Part::Sieve(Sieve::Subject) => (Scope::SUBJECT, "in a trigger whose event has a subject"),
        Part::Sieve(Sieve::Other) => {
            (Scope::OTHER, r#"in a trigger whose event has one; others are { not = "this" }"#)
        }
        Part::Sieve(Sieve::It) => (
            Scope::IT,
            "in `for-each`, a summon's `then`, or what an effect reads for each character",
        ),
        Part::Query(Query { from: Zone::Drawn, .. }) => {
            (Scope::DRAWN, "in `draw-then` or `when-drawn`")
        }
        Part::Query(Query { from: Zone::Event, .. }) => {
            (Scope::EVENT_CARD, "in a deathrattle, or a trigger whose event has a card")
        }
        Part::Effect(For { player: Players::EventPlayer | Players::EventOpponent, .. }) => {
            (Scope::EVENT_PLAYER, "for the event's player in a trigger whose event has a player")
        }
        Part::Amount(Amount::Dealt) => (Scope::DEALT, "in the `then` of `damage`"),
        Part::Amount(Amount::EventAmount) => {
            (Scope::EVENT_AMOUNT, "in a trigger whose event has an amount")
        }
        Part::Amount(Amount::Between(..)) => (Scope::PICKS, "as the whole amount of an effect"),
        Part::Condition(Condition::Combo) => {
            (Scope::BEING_PLAYED, "in the effects of a card's play")
        }
        Part::Effect(Effect::Cancel) => (Scope::CANCELLABLE, "in a `cast` or `fatal-hit` trigger"),
        Part::Effect(Effect::Redirect(_)) => {
            (Scope::REDIRECTABLE, "in an `aim` or `attack-declared` trigger")
        }
        _ => return None,
    })
}

fn first(rules: &[(bool, &'static str)]) -> Option<&'static str> {
    rules.iter().find(|(is_broken, _)| *is_broken).map(|&(_, rule)| rule)
}

fn flaw_of_effect(effect: &Effect) -> Option<&'static str> {
    use Effect::*;
    let too_large = |change: i8| change.unsigned_abs() > limits::COST_CHANGE as u8;
    let is_negative = |amount: &Amount| matches!(amount, Amount::Number(..0));
    match effect {
        Set { health: Some(_), current_health: Some(_), .. } => {
            Some("`health` and `current-health` exclude each other")
        }
        Buff { health: amount, .. }
        | Damage { amount, .. }
        | Heal { amount, .. }
        | Draw(amount)
        | Armor(amount)
        | Mana(amount)
            if is_negative(amount) =>
        {
            Some("only Attack and crystals can be negative")
        }
        Summon { around: true, rightmost: true, .. } => {
            Some("`around` and `rightmost` exclude each other")
        }
        Summon { health: Some(0), .. } => Some("a summoned minion needs `health` above 0"),
        OneOf(lists) => first(&[(
            !(2..=LONGEST_LIST).contains(&lists.len()),
            "`one-of` needs 2 to 60 lists of effects",
        )]),
        Discard(Query { from, .. }) if !can_be_taken(from) => {
            Some("`discard` needs cards of a hand, a deck or the secrets")
        }
        ChangeCards { cards: Query { from, take, .. }, .. }
            if *take || !matches!(from, Zone::OwnHand | Zone::EnemyHand | Zone::Drawn) =>
        {
            Some("`change-cards` needs cards that stay in a hand")
        }
        ReturnToHand { cost_change: change, .. }
        | AddToHand { cost_change: change, .. }
        | ChangeCards { cost: change, .. } => {
            first(&[(too_large(*change), "a change of cost must be from -20 to 20")])
        }
        _ => None,
    }
}

fn flaw_of(part: Part<'_>, scope: Scope) -> Option<&'static str> {
    let (picks, spent) = (
        scope.contains(Scope::PICKS),
        Keywords::DIVINE_SHIELD | Keywords::STEALTH | Keywords::FROZEN | Keywords::MEGA_WINDFURY,
    );
    const UNLENDABLE: &str =
        "a passive cannot give `divine-shield`, `stealth`, `frozen` or `mega-windfury`";
    const TOO_LONG: &str = "a list has at most 60 cards";
    match part {
        Part::Selector(Selector(steps)) => {
            let early = &steps[..steps.len().saturating_sub(picks.into())];
            first(&[
                (steps.is_empty(), r#"a selector needs a step, such as "characters""#),
                (
                    early.iter().any(Sieve::is_pick),
                    "a random pick is the last step of the selector that an effect acts on",
                ),
            ])
        }
        Part::Query(Query { from, random, top, take, .. }) => first(&[
            (
                !picks && (random.is_some() || *take),
                "only the cards that an effect acts on can be picked or taken",
            ),
            (random.is_some() && top.is_some(), "`random` and `top` exclude each other"),
            (
                top.is_some() && !matches!(from, Zone::OwnDeck | Zone::EnemyDeck),
                "`top` needs a deck",
            ),
            (*take && !can_be_taken(from), "`take` needs cards of a hand, a deck or the secrets"),
            (matches!(from, Zone::List(cards) if cards.len() > LONGEST_LIST), TOO_LONG),
        ]),
        Part::Filter(Filter { named, cost, .. }) => first(&[
            (named.len() > LONGEST_LIST, TOO_LONG),
            (
                scope.contains(Scope::IN_COST) && !matches!(cost, None | Some(Amount::Number(_))),
                "within a filter's `cost`, another filter's `cost` must be a number",
            ),
        ]),
        Part::Amount(Amount::Between(low, high)) => first(&[(
            !(-limits::STAT..=i32::from(*high)).contains(&(*low).into())
                || i32::from(*high) > limits::STAT,
            "`between` needs its lower end first, and both within ±30000",
        )]),
        Part::Passive(Passive::Aura(aura)) => first(&[
            (aura.keywords.intersects(spent), UNLENDABLE),
            (
                aura.health > 0 && aura.provided.is_some(),
                "an aura that gives health has no `while`",
            ),
            (
                aura.to.is_none()
                    && (aura.attack != Amount::Number(0)
                        || aura.health > 0
                        || !aura.keywords.is_empty()),
                "the aura needs `to`",
            ),
        ]),
        Part::Passive(Passive::WhileAttacking(keywords)) => {
            first(&[(keywords.intersects(spent), UNLENDABLE)])
        }
        Part::Passive(Passive::Cost(CostChange { change, printed, free, .. })) => first(&[
            (
                *free && (*change != 0 || *printed),
                "`free` stands alone, without `change` or `printed`",
            ),
            (*printed && *change >= 0, "`printed` needs a `change` below 0"),
        ]),
        _ => None,
    }
}

fn can_be_taken(zone: &Zone) -> bool {
    use Zone::*;
    matches!(zone, OwnHand | EnemyHand | OwnDeck | EnemyDeck | OwnSecrets | EnemySecrets | Drawn)
}

fn misread_by_aura(part: Part<'_>, scope: Scope) -> Option<String> {
    use Amount::{Cards, Cost, Count, Difference, Health, MaxHealth, Number, Product, Sum, Wounds};
    use Condition::{All, Any, AnyCard, AtLeast, AtMost, Either, Not, Weapon};
    if !scope.contains(Scope::IN_AURA) {
        return None;
    }
    let reads_more = !scope.contains(Scope::IN_HEALTH_AURA);
    let is_own_health = |of: &Selector| reads_more && of.0.first() == Some(&Sieve::This);
    let may_read = match part {
        Part::Selector(of) => !of.0.contains(&Sieve::Damaged) || is_own_health(of),
        Part::Sieve(step) => {
            use Sieve::*;
            matches!(step, Characters | Minions | Heroes | Friendly | Enemy | OwnHero | EnemyHero)
                || matches!(
                    step,
                    This | Damaged | Tribe(_) | Card(_) | Not(_) | Either(_) | Beside(_)
                )
        }
        Part::Query(Query { from, .. }) => match from {
            Zone::OwnHand | Zone::EnemyHand => reads_more,
            _ => matches!(from, Zone::Of(_) | Zone::List(_)),
        },
        Part::Quality(quality) => quality != Quality::Missing,
        Part::Amount(Health(of) | MaxHealth(of) | Wounds(of)) => is_own_health(of),
        Part::Amount(amount) => matches!(
            amount,
            Number(_) | Count(_) | Cards(_) | Cost(_) | Sum(_) | Difference(_) | Product(_)
        ),
        Part::Condition(condition) => matches!(
            condition,
            Weapon | Any(_) | AnyCard(_) | AtLeast(..) | AtMost(..) | Not(_) | All(_) | Either(_)
        ),
        _ => true,
    };
    let word = part.word().map_or("damaged", |(_, word)| word);
    let rest = if reads_more { ", the hands, `weapon` and the health of `this`" } else { "" };
    (!may_read).then(|| format!("this aura cannot read `{word}` here, only who stands where{rest}"))
}
