//! What the hot paths need to know of each card, derived once from its text.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::StateIn;
use super::parts::{Listing, Mark, MarkList, Set, Slot};
use super::signals::Signals;
use super::state::{Arrival, Extras, Stamp, Unit};
use super::view::Guesses;
use crate::classic::language::{
    Amount, Condition, Filter, Part, Passive, Play, Quality, Query, Sieve, Text, Zone,
};
use crate::classic::{Card, CardId, Choice, Definition, Kind, Tribe};

/// A format's tables.
pub(crate) struct Tables {
    /// Side by side, since every move reads some.
    offers: [Offer; CardId::COUNT],
    /// Whether each death leaves a trace, in a record or in a hand.
    pub(super) follows_deaths: bool,
    /// The cards of the collection that pass each filter, by its address, where no game changes that.
    pub(super) pools: OnceLock<FxHashMap<usize, Vec<CardId>>>,
    pub(super) guesses: OnceLock<Vec<Guesses>>,
}

impl Tables {
    pub fn new(cards: &[Arc<Definition>; CardId::COUNT], records_deaths: bool) -> Tables {
        Tables {
            offers: std::array::from_fn(|id| cards[id].derived.offer),
            follows_deaths: records_deaths || cards.iter().any(|it| it.derived.offer.grows),
            pools: OnceLock::new(),
            guesses: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn offer(&self, card: CardId) -> &Offer {
        &self.offers[card as usize]
    }
}

impl<'f> StateIn<'f> {
    #[inline]
    pub(super) fn offer(&self, card: CardId) -> &'f Offer {
        self.format.tables().offer(card)
    }
}

/// One card's entries.
#[derive(Debug)]
pub(crate) struct Derived {
    pub(super) offer: Offer,
    /// Of its first option, or only play, and of its second.
    pub(super) targeting: [Targeting; 2],
    pub(super) arrival: Arrival,
    pub(super) gives_health: bool,
    pub(super) bends_combat: bool,
}

impl Derived {
    pub fn new(card: &Card, text: &Text) -> Derived {
        let plays = [Choice::First, Choice::Second].map(|choice| text.option(Some(choice)));
        let targeting = plays.map(|play| Targeting::new(card, play));
        let gives_health = |it: &Passive| matches!(it, Passive::Aura(aura) if aura.health > 0);
        Derived {
            offer: Offer::new(card, text, targeting[0]),
            targeting,
            arrival: arrival(card, text),
            bends_combat: text.passives.iter().any(|passive| {
                matches!(
                    passive,
                    Passive::WhileAttacking(_) | Passive::Cleaves | Passive::WearOnMinions { .. }
                )
            }),
            gives_health: text.passives.iter().any(gives_health),
        }
    }
}

/// A fact about how a card is played. These are enough to count most cards' moves.
#[derive(Clone, Copy)]
pub enum Use {
    AtOwnMinions = 2,
    AtEnemyMinions,
    AsMinion,
    /// It has a [`Hurdle`], and is counted by itself.
    Irregular,
}

/// What keeps a card's moves from being counted with the rest of the hand's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hurdle {
    None,
    Secret,
    /// A spell, weapon or power that is not aimed, and needs a free slot.
    Room,
    /// Likewise, and needs a weapon.
    Weapon,
    /// It discounts itself, whatever else it does. It is listed as free, so that it is looked at.
    Discount,
    Filter,
    /// Another need, a choice, a Combo, or several of the above.
    Other,
}

/// What move generation needs to know of a card.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub struct Offer {
    /// The slots that it can be aimed at, before any filter.
    pub targets: Set,
    /// A power is counted in full once its side has this many characters.
    pub irregular_from: u8,
    pub cost: u8,
    /// A spell or power that cannot be used without a target.
    pub needs_target: bool,
    pub hurdle: Hurdle,
    pub filter: AimFilter,
    /// With its printed cost.
    pub listing: Listing,
    pub acts_when_drawn: bool,
    pub grows: bool,
}

impl Offer {
    fn new(card: &Card, text: &Text, targeting: Targeting) -> Offer {
        let Targeting { slots: targets, filter, needs_target, .. } = targeting;
        let (aimed, is_minion) = (text.play.aim.is_some(), card.kind == Kind::Minion);
        let discounts = text.passives.iter().any(|it| matches!(it, Passive::Discount { .. }));
        let is_plain = !aimed && !is_minion && !card.is_secret();
        let hurdle = match &text.play.needs[..] {
            _ if discounts => Hurdle::Discount,
            _ if card.is_choose_one() => Hurdle::Other,
            _ if aimed && (text.play.combo || card.kind == Kind::Weapon) => Hurdle::Other,
            [] if card.is_secret() => Hurdle::Secret,
            [] if filter != AimFilter::None => Hurdle::Filter,
            [] => Hurdle::None,
            [Condition::FreeSlot] if is_plain => Hurdle::Room,
            [Condition::Weapon] if is_plain => Hurdle::Weapon,
            _ => Hurdle::Other,
        };
        let irregular_from = match hurdle {
            Hurdle::None => u8::MAX,
            _ if is_plain => text.play.needs.iter().map(may_fail_from).min().unwrap_or(0),
            _ => 0,
        };
        let bit = |of: Use, holds: bool| u8::from(holds) << of as u8;
        let counted = if aimed { targets } else { Slot::MOVER.set() };
        let uses = (counted & Set::HEROES).len() as u8
            | bit(Use::AtOwnMinions, targets.meets(Set::MINIONS & Set::FRIENDLY))
            | bit(Use::AtEnemyMinions, targets.meets(Set::MINIONS & Set::ENEMY))
            | bit(Use::AsMinion, is_minion)
            | bit(Use::Irregular, hurdle != Hurdle::None);
        Offer {
            targets,
            irregular_from,
            cost: card.cost,
            needs_target,
            hurdle,
            filter,
            listing: Listing::new(if discounts { 0 } else { card.cost.into() }, uses),
            grows: text.passives.iter().any(|it| matches!(it, Passive::Grows { .. })),
            acts_when_drawn: !text.when_drawn.is_empty(),
        }
    }

    #[inline]
    pub fn is(&self, of: Use) -> bool {
        self.listing.uses >> of as u8 & 1 != 0
    }

    #[inline]
    pub fn listing_with(&self, cost_change: i8) -> Listing {
        if cost_change == 0 || self.hurdle == Hurdle::Discount {
            return self.listing;
        }
        Listing::new(i32::from(self.cost) + i32::from(cost_change), self.listing.uses)
    }
}

/// The number of characters on the own side below which a need is sure to hold.
fn may_fail_from(need: &Condition) -> u8 {
    let missing = Filter { is: vec![Quality::Missing], ..Filter::default() };
    match need {
        Condition::FreeSlot => Slot::PER_SIDE as u8,
        // So many different cards cannot all be on a smaller board, unless they are secrets.
        Condition::AnyCard(Query { from: Zone::List(cards), only: Some(only), .. })
            if **only == missing && cards.is_sorted_by(|a, b| a.slug < b.slug) =>
        {
            let is_minion = |id: CardId| id.is_built_in() && id.card().kind == Kind::Minion;
            cards.iter().filter(|card| is_minion(card.id())).count() as u8 + 1
        }
        _ => 0,
    }
}

/// Where one option of a card can be aimed.
#[derive(Clone, Copy, Debug)]
pub struct Targeting {
    /// Empty if it is not aimed.
    pub slots: Set,
    pub filter: AimFilter,
    pub needs_target: bool,
    /// Whether Elusive minions are out of its reach.
    pub is_magic: bool,
}

impl Targeting {
    fn new(card: &Card, play: &Play) -> Targeting {
        let steps = play.aim.iter().flat_map(|aim| &aim.0);
        let (aimed, is_magic) =
            (play.aim.is_some(), matches!(card.kind, Kind::Spell | Kind::HeroPower));
        let slots = steps.clone().filter_map(fixed_slots);
        let others: Vec<_> = steps.filter(|step| fixed_slots(step).is_none()).collect();
        Targeting {
            slots: slots.fold(Set::ALL.when(aimed), |slots, mask| slots & mask),
            filter: match others[..] {
                [] => AimFilter::None,
                [Sieve::Damaged] => AimFilter::Damaged(true),
                [Sieve::Not(steps)] if steps.0 == [Sieve::Damaged] => AimFilter::Damaged(false),
                [&Sieve::AttackAtMost(most)] => AimFilter::Attack(i16::MIN, most),
                [&Sieve::AttackAtLeast(least)] => AimFilter::Attack(least, i16::MAX),
                [&Sieve::Tribe(tribe)] => AimFilter::Tribe(tribe),
                _ => AimFilter::General,
            },
            needs_target: aimed && (is_magic || card.is_choose_one()),
            is_magic,
        }
    }
}

/// The steps of an aim that its slots cannot stand for. Moves are counted all the time, so the
/// common ones are spared the selector's interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AimFilter {
    None,
    Damaged(bool),
    /// From the first to the second.
    Attack(i16, i16),
    Tribe(Tribe),
    General,
}

/// The slots that a step of the mover's keeps, if they are the same on every board.
fn fixed_slots(step: &Sieve) -> Option<Set> {
    Some(match step {
        Sieve::Characters => Set::ALL,
        Sieve::Minions => Set::MINIONS,
        Sieve::Heroes => Set::HEROES,
        Sieve::Friendly => Set::FRIENDLY,
        Sieve::Enemy => Set::ENEMY,
        Sieve::OwnHero => Set::FRIENDLY & Set::HEROES,
        Sieve::EnemyHero => Set::ENEMY & Set::HEROES,
        _ => return None,
    })
}

fn arrival(card: &Card, text: &Text) -> Arrival {
    let mut marks = MarkList::of(card.keywords)
        .with(Mark::InPlay, true)
        .with(Mark::NewArrival, true)
        .with(Mark::HasAttack, card.attack > 0)
        .with(Mark::Reacts, !text.triggers.is_empty() || !text.deathrattle.is_empty())
        .with(Mark::BendsRules, card.spell_damage > 0);
    let mut listens = text.triggers.iter().map(|trigger| trigger.on).collect::<Signals>();
    for passive in &text.passives {
        use Passive::*;
        let mark = match passive {
            Aura(_) | Enrage(_) | AttackIs(_) => Mark::Shapes,
            Cost(_) | PowerAs { .. } => Mark::Prices,
            Doubles(_) | HealingHurts | WhileAttacking(_) | Cleaves | WearOnMinions { .. } => {
                Mark::BendsRules
            }
            Discount { .. } | Grows { .. } | HealthFloor(_) => continue,
        };
        marks = marks.with(mark, true);
        for part in Part::Passive(passive).walk().filter(|_| mark == Mark::Shapes) {
            match part {
                Part::Passive(Enrage(_))
                | Part::Sieve(Sieve::Damaged)
                | Part::Amount(Amount::Health(_) | Amount::MaxHealth(_) | Amount::Wounds(_)) => {
                    marks = marks.with(Mark::ShapesByHealth, true);
                }
                Part::Query(Query { from: Zone::OwnHand | Zone::EnemyHand, .. }) => {
                    listens.add(Signals::READS_HANDS);
                }
                _ => {}
            }
        }
    }
    Arrival { unit: Unit::fresh(card, Stamp::VACANT), extras: Extras::NONE, marks, listens }
}
