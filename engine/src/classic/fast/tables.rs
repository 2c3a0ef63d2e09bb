//! What the hot paths need to know of each card, derived once from its text.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::StateIn;
use super::auras::Shaping;
use super::hurdle::{Hurdle, may_fail_from};
use super::mask::Rest;
use super::parts::{Listing, Mark, MarkList, Set, Slot};
use super::query::Pool;
use super::signals::{Concern, Signals};
use super::state::{Arrival, Extras, Stamp, Unit};
use super::view::Guesses;
use super::watch::Watch;
use crate::classic::language::{
    Amount, Part, Passive, Play, Query, Selector, Sieve, Text, Whose, Zone,
};
use crate::classic::{Card, CardId, Choice, Definition, Kind};

/// A format's tables.
pub(crate) struct Tables {
    /// Side by side, since every move reads some.
    offers: [Offer; CardId::COUNT],
    /// Whether some text asks who has died.
    pub(super) records_deaths: bool,
    /// The cards of the collection that pass each filter, by its address, where no game changes that.
    pub(super) pools: OnceLock<FxHashMap<usize, Pool>>,
    pub(super) guesses: OnceLock<Vec<Guesses>>,
}

impl Tables {
    pub fn new(
        cards: &[Arc<Definition>; CardId::COUNT],
        watched: &[CardId],
        records_dead: bool,
    ) -> Tables {
        let mut offers: [Offer; _] = std::array::from_fn(|id| cards[id].derived.offer);
        watched.iter().for_each(|&card| offers[card as usize].is_watched = true);
        Tables {
            offers,
            records_deaths: records_dead || !watched.is_empty(),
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
#[repr(C)]
pub(crate) struct Derived {
    pub(super) arrival: Arrival,
    pub(super) bends_combat: bool,
    /// Whether it grows in the hand.
    pub(super) grows: bool,
    /// Whether playing it, in any way, runs a clause.
    pub(super) has_clauses: bool,
    pub(super) has_deathrattle: bool,
    pub(super) shaping: Shaping,
    /// One for each trigger.
    pub(super) watches: Box<[Watch]>,
    offer: Offer,
    /// Of its first option, or only play, and of its second.
    pub(super) targeting: [Targeting; 2],
}

impl Derived {
    pub fn new(card: &Card, text: &Text) -> Derived {
        let plays = [Choice::First, Choice::Second].map(|choice| text.option(Some(choice)));
        let targeting = plays.map(|play| Targeting::new(card, play));
        Derived {
            offer: Offer::new(card, text, targeting[0]),
            targeting,
            has_deathrattle: !text.deathrattle.is_empty(),
            shaping: Shaping::new(text),
            watches: text.triggers.iter().map(Watch::new).collect(),
            grows: grows(text),
            has_clauses: plays.iter().any(|play| !play.effects.is_empty()),
            arrival: arrival(card, text),
            bends_combat: text.passives.iter().any(|passive| {
                matches!(
                    passive,
                    Passive::WhileAttacking(_) | Passive::Cleaves | Passive::WearOnMinions { .. }
                )
            }),
        }
    }
}

/// A fact about how a card is played. These are enough to count most cards' moves.
#[derive(Clone, Copy)]
pub enum Use {
    AtOwnMinions = 2,
    AtEnemyMinions,
    AsMinion,
    /// It has a [`Hurdle`] that its listing cannot stand for, and is counted by itself.
    Irregular,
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
    /// With its printed cost.
    pub listing: Listing,
    pub acts_when_drawn: bool,
    /// Whether a text of the format asks if it has died.
    pub is_watched: bool,
    /// Whether it grows, or can be barred, and so has a listing of its own making.
    pub acts_in_hand: bool,
}

impl Offer {
    fn new(card: &Card, text: &Text, targeting: Targeting) -> Offer {
        let Targeting { slots: targets, needs_target, .. } = targeting;
        let (aimed, is_minion) = (text.play.aim.is_some(), card.kind == Kind::Minion);
        let is_plain = !aimed && !is_minion && !card.is_secret();
        let hurdle = Hurdle::new(card, text);
        let irregular_from = match hurdle {
            Hurdle::None => u8::MAX,
            _ if is_plain => text.play.needs.iter().map(may_fail_from).min().unwrap_or(0),
            _ => 0,
        };
        let can_be_barred = matches!(hurdle, Hurdle::Secret | Hurdle::Weapon);
        let bit = |of: Use, holds: bool| u8::from(holds) << of as u8;
        let counted = if aimed { targets } else { Slot::MOVER.set() };
        let uses = (counted & Set::HEROES).len() as u8
            | bit(Use::AtOwnMinions, targets.meets(Set::MINIONS & Set::FRIENDLY))
            | bit(Use::AtEnemyMinions, targets.meets(Set::MINIONS & Set::ENEMY))
            | bit(Use::AsMinion, is_minion)
            | bit(Use::Irregular, hurdle != Hurdle::None && !can_be_barred);
        Offer {
            targets,
            irregular_from,
            cost: card.cost,
            needs_target,
            hurdle,
            listing: Listing::new(if hurdle.is_discount() { 0 } else { card.cost.into() }, uses),
            acts_in_hand: can_be_barred || grows(text),
            is_watched: false,
            acts_when_drawn: !text.when_drawn.is_empty(),
        }
    }

    #[inline]
    pub fn is(&self, of: Use) -> bool {
        self.listing.uses >> of as u8 & 1 != 0
    }

    #[inline]
    pub fn listing_with(&self, cost_change: i8) -> Listing {
        if cost_change == 0 || self.hurdle.is_discount() {
            return self.listing;
        }
        Listing::new(i32::from(self.cost) + i32::from(cost_change), self.listing.uses)
    }
}

fn grows(text: &Text) -> bool {
    text.passives.iter().any(|it| matches!(it, Passive::Grows { .. }))
}

/// Where one option of a card can be aimed.
#[derive(Clone, Copy, Debug)]
pub struct Targeting {
    /// Empty if it is not aimed.
    pub slots: Set,
    /// Whether its aim has steps that depend on the board.
    pub is_narrowed: bool,
    pub needs_target: bool,
    pub needs_combo: bool,
    /// Whether anything but its cost, place and target can keep it from being played.
    pub has_needs: bool,
    /// Whether Elusive minions are out of its reach.
    pub is_magic: bool,
}

impl Targeting {
    fn new(card: &Card, play: &Play) -> Targeting {
        let mask = play.aim.as_ref().map(Selector::mask);
        let is_magic = matches!(card.kind, Kind::Spell | Kind::HeroPower);
        Targeting {
            slots: mask.map_or(Set::EMPTY, |mask| mask.slots(false)),
            is_narrowed: mask.is_some_and(|mask| mask.rest != Rest::None),
            needs_target: mask.is_some() && (is_magic || card.is_choose_one()),
            needs_combo: play.combo,
            has_needs: card.is_secret() || !play.needs.is_empty(),
            is_magic,
        }
    }
}

fn arrival(card: &Card, text: &Text) -> Arrival {
    let mut marks = MarkList::of(card.keywords)
        .with(Mark::InPlay, true)
        .with(Mark::NewArrival, true)
        .with(Mark::HasAttack, card.attack > 0)
        .with(Mark::Reacts, !text.triggers.is_empty() || !text.deathrattle.is_empty())
        .with(Mark::BendsRules, card.spell_damage > 0);
    let mut listens = Signals::NONE;
    for trigger in &text.triggers {
        listens.add(Signals::of_trigger(trigger));
        if card.kind != Kind::Minion {
            listens.add(Signals::of(Concern::OtherHolders));
        }
    }
    if card.is_secret() {
        // Secrets sleep on their owner's turn.
        listens = listens.on_turns(Whose::Enemy);
    }
    for passive in &text.passives {
        use Passive::*;
        let mark = match passive {
            Aura(_) | Enrage(_) | AttackIs(_) => Mark::Shapes,
            Cost(_) | PowerAs { .. } => Mark::Prices,
            Doubles(_) | HealingHurts | WhileAttacking(_) | Cleaves | WearOnMinions { .. } => {
                Mark::BendsRules
            }
            Passive::Discount { .. } | Grows { .. } | HealthFloor(_) => continue,
        };
        marks = marks.with(mark, true);
        match passive {
            Aura(aura) if aura.health > 0 => listens.add(Signals::of(Concern::AuraHealth)),
            PowerAs { .. } => listens.add(Signals::of(Concern::StandIn)),
            _ => {}
        }
        for part in Part::Passive(passive).walk().filter(|_| mark == Mark::Shapes) {
            match part {
                Part::Passive(Enrage(_))
                | Part::Sieve(Sieve::Damaged)
                | Part::Amount(Amount::Health(_) | Amount::MaxHealth(_) | Amount::Wounds(_)) => {
                    marks = marks.with(Mark::ShapesByHealth, true);
                }
                Part::Query(Query { from: Zone::OwnHand | Zone::EnemyHand, .. }) => {
                    listens.add(Signals::of(Concern::Hands));
                }
                _ => {}
            }
        }
    }
    Arrival { unit: Unit::fresh(card, Stamp::VACANT), extras: Extras::NONE, marks, listens }
}
