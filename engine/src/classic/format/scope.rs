//! Where a word has a meaning: `target`, for one, has none where nothing is aimed.

use crate::classic::language::{
    Amount, Aura, Condition, Effect, Moment, Part, Passive, Players, Quality, Query, Selector,
    Sieve, Zone,
};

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
        /// It decides the acting player's moves, so it must not depend on what that player cannot see.
        const KNOWN_TO_PLAYER = 1 << 17;
        /// It shows to both players.
        const KNOWN_TO_BOTH = 1 << 18;
    }
}

impl Scope {
    pub fn when(self, holds: bool) -> Scope {
        if holds { self } else { Scope::empty() }
    }

    pub fn of_event(moment: Moment) -> Scope {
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

pub(super) fn scope_of(child: Part<'_>, parent: Part<'_>, outer: Scope) -> Scope {
    use Effect::*;
    let known = match parent {
        Part::Passive(Passive::Discount { .. }) => Scope::KNOWN_TO_PLAYER,
        Part::Passive(_) => Scope::KNOWN_TO_BOTH,
        _ => Scope::empty(),
    };
    let scope = (outer - Scope::PICKS) | known;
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
pub(super) fn needs(part: Part<'_>) -> Option<(Scope, &'static str)> {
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

pub(super) fn looks_at_hidden(part: Part<'_>, scope: Scope) -> bool {
    use Zone::*;
    let query = match part {
        Part::Quality(Quality::Missing) => return scope.contains(Scope::KNOWN_TO_BOTH),
        Part::Amount(Amount::Cost(query)) => query,
        Part::Query(query) if query.only.is_some() => query,
        _ => return false,
    };
    match query.from {
        OwnHand | OwnDeck | OwnSecrets if query.top.is_none() => {
            scope.contains(Scope::KNOWN_TO_BOTH)
        }
        OwnDeck | EnemyHand | EnemyDeck | EnemySecrets => {
            scope.intersects(Scope::KNOWN_TO_PLAYER | Scope::KNOWN_TO_BOTH)
        }
        _ => false,
    }
}

pub(super) fn misread_by_aura(part: Part<'_>, scope: Scope) -> Option<String> {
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
    let rest =
        if reads_more { ", the hands' sizes, `weapon` and the health of `this`" } else { "" };
    (!may_read).then(|| format!("this aura cannot read `{word}` here, only who stands where{rest}"))
}
