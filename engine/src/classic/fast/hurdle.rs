//! What keeps a card's moves from being counted with the rest of the hand's.

use super::mask::Rest;
use super::parts::{Set, Slot};
use crate::classic::language::{
    Amount, Condition, Filter, Passive, Play, Quality, Query, Selector, Sieve, Text, Zone,
};
use crate::classic::{Card, CardId, Kind};

/// The common ones are spared the interpreter, since moves are counted all the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hurdle {
    None,
    Secret,
    /// A spell, weapon or power that is not aimed, and needs a free slot.
    Room,
    /// Likewise, and needs a weapon.
    Weapon,
    /// Likewise, and needs so many characters in these slots.
    Crowd(Set, u8),
    /// It is aimed only at the damaged, or only at the undamaged.
    Damaged(bool),
    /// It is aimed only at an Attack from the first to the second.
    Attack(i16, i16),
    /// It discounts itself, whatever else it does. It is listed as free, so that it is looked at.
    Discount(Discount),
    /// Another need or aim, a choice, a Combo, or several of the above.
    Other,
}

impl Hurdle {
    pub fn new(card: &Card, text: &Text) -> Hurdle {
        let Play { needs, combo, aim, .. } = &text.play;
        if let Some(discount) = Discount::of(text) {
            return Hurdle::Discount(discount);
        }
        if card.is_choose_one() || (aim.is_some() && (*combo || card.kind == Kind::Weapon)) {
            return Hurdle::Other;
        }
        let steps = aim.as_ref().map_or(&[][..], |aim| match aim.mask().rest {
            Rest::None => &[],
            Rest::One => &aim.0[aim.mask().first.into()..][..1],
            _ => &aim.0,
        });
        let is_plain = aim.is_none() && card.kind != Kind::Minion && !card.is_secret();
        let crowd = |of: &Selector, least: i16| {
            let crowd = of.mask().fixed().zip(u8::try_from(least).ok());
            crowd.map_or(Hurdle::Other, |(slots, least)| Hurdle::Crowd(slots, least))
        };
        match (&needs[..], steps) {
            ([], _) if card.is_secret() => Hurdle::Secret,
            ([], []) => Hurdle::None,
            ([], [Sieve::Damaged]) => Hurdle::Damaged(true),
            ([], [Sieve::Not(not)]) if not.0 == [Sieve::Damaged] => Hurdle::Damaged(false),
            ([], &[Sieve::AttackAtMost(most)]) => Hurdle::Attack(i16::MIN, most),
            ([], &[Sieve::AttackAtLeast(least)]) => Hurdle::Attack(least, i16::MAX),
            _ if !is_plain => Hurdle::Other,
            ([Condition::FreeSlot], _) => Hurdle::Room,
            ([Condition::Weapon], _) => Hurdle::Weapon,
            ([Condition::Any(of)], _) => crowd(of, 1),
            ([Condition::AtLeast(Amount::Count(of), Amount::Number(least))], _) => {
                crowd(of, *least)
            }
            _ => Hurdle::Other,
        }
    }

    #[inline(always)]
    pub fn is_discount(self) -> bool {
        matches!(self, Hurdle::Discount(_))
    }
}

/// What a card takes off its own cost. A dear card waits in the hand and is priced at every move,
/// so the common measures are spared the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Discount {
    Minions,
    HeroWounds,
    OtherCardsInHand,
    Other,
}

impl Discount {
    fn of(text: &Text) -> Option<Discount> {
        let mut discounts = text.passives.iter().filter_map(|passive| match passive {
            Passive::Discount { amount, provided } => Some((amount, provided)),
            _ => None,
        });
        let ((amount, None), None) = (discounts.next()?, discounts.next()) else {
            return Some(Discount::Other);
        };
        let is_hand = |it: &Query| matches!(it, Query { from: Zone::OwnHand, only: None, .. });
        Some(match amount {
            Amount::Count(of) if of.0 == [Sieve::Minions] => Discount::Minions,
            Amount::Wounds(of) if of.0 == [Sieve::OwnHero] => Discount::HeroWounds,
            Amount::Difference(pair) => match &**pair {
                [Amount::Cards(cards), Amount::Number(1)] if is_hand(cards) => {
                    Discount::OtherCardsInHand
                }
                _ => Discount::Other,
            },
            _ => Discount::Other,
        })
    }
}

/// The number of characters on the own side below which a need is sure to hold.
pub fn may_fail_from(need: &Condition) -> u8 {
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
