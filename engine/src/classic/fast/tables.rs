//! What the hot paths need to know of each card, derived from the card table at compile time.

use super::parts::{Mark, MarkList, Set, Slot};
use super::signals::{Signal, Signals};
use super::state::{Extras, Figure, Stamp, Unit};
use crate::classic::cards::{CARD_COUNT, CARDS};
use crate::classic::language::{Except, Filter, Group, Kinds, Need, Passive, Play, Whose};
use crate::classic::{Card, CardId, Kind};

/// The width of a packed card id.
pub const CARD_BITS: u32 = 10;
const _: () = assert!(CARD_COUNT <= 1 << CARD_BITS);

/// Builds a table with an entry for each card. `const` code cannot call a closure.
macro_rules! per_card {
    ($length:expr, |$card:ident| $entry:expr) => {{
        let $card = &CARDS[0];
        let mut table = [$entry; $length];
        let mut index = 0;
        while index < CARD_COUNT {
            let $card = &CARDS[index];
            table[index] = $entry;
            index += 1;
        }
        table
    }};
}

/// Reads the low [`CARD_BITS`] bits.
#[inline]
pub fn card_from_bits(bits: u32) -> CardId {
    static IDS: [CardId; 1 << CARD_BITS] = per_card!(1 << CARD_BITS, |card| card.id);
    IDS[bits as usize % IDS.len()]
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

/// The one thing that keeps a card's moves from being counted with the rest of the hand's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hurdle {
    None,
    Secret,
    /// A minion that is not aimed, and discounts itself.
    Discount,
    /// A spell or power that is not aimed, and needs a free slot.
    Room,
    /// A spell that is not aimed, and needs a weapon.
    Weapon,
    Filter,
    /// Another need, a choice, a Combo, or several of the above.
    Other,
}

/// What move generation needs to know of a card.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Offer {
    /// The slots that it can be aimed at, before any filter.
    pub targets: Set,
    /// A power is counted in full once its side has this many characters.
    pub irregular_from: u8,
    /// The printed cost. For a card that discounts itself it is so low that, even after Freezing
    /// Trap, the card is always looked at.
    pub base_cost: i8,
    /// A spell or power that cannot be used without a target.
    pub needs_target: bool,
    pub hurdle: Hurdle,
    /// The ways to aim it at a hero or at nothing, in two bits, and then a bit for each [`Use`].
    pub uses: u8,
}

impl Offer {
    #[inline]
    pub fn is(&self, of: Use) -> bool {
        self.uses >> of as u8 & 1 != 0
    }
}

#[inline]
pub fn offer(card: CardId) -> &'static Offer {
    static OFFERS: [Offer; CARD_COUNT] = per_card!(CARD_COUNT, |card| derive_offer(card));
    &OFFERS[card as usize]
}

const fn derive_offer(card: &Card) -> Offer {
    let discounts = matches!(card.passive, Some(Passive::Discount(_)));
    let Sights { slots: targets, filter, needs_target } = derive_sights(card, Some(card.play));
    let aimed = card.play.aim.is_some();
    let special = (aimed && card.combo_only) || card.is_choose_one();
    let unaimed_text = !aimed && !matches!(card.kind, Kind::Minion);
    let hurdle = match (filter, card.need) {
        _ if special || (aimed && matches!(card.kind, Kind::Weapon)) => Hurdle::Other,
        (Filter::Any, Need::Nothing) if card.is_secret() => Hurdle::Secret,
        (Filter::Any, Need::Nothing) if discounts && !aimed => Hurdle::Discount,
        _ if card.is_secret() => Hurdle::Other,
        (Filter::Any, Need::Nothing) => Hurdle::None,
        (Filter::Any, Need::FreeSlot) if unaimed_text => Hurdle::Room,
        (Filter::Any, Need::Weapon) if unaimed_text => Hurdle::Weapon,
        (_, Need::Nothing) => Hurdle::Filter,
        _ => Hurdle::Other,
    };
    assert!(
        !discounts || matches!(hurdle, Hurdle::Discount),
        "only plain minions discount themselves"
    );
    let irregular_from = match (hurdle, card.need) {
        (Hurdle::None, _) => u8::MAX,
        (Hurdle::Room, _) => Slot::PER_SIDE as u8,
        (_, Need::RoomForMissing(cards)) if unaimed_text && !special => cards.len() as u8 + 1,
        _ => 0,
    };
    const fn bit(of: Use, holds: bool) -> u8 {
        (holds as u8) << of as u8
    }
    let counted = if aimed { targets } else { Slot::MOVER.set() };
    let fixed_ways =
        counted.has(Slot::MOVER) as u8 + counted.meets(Set::HEROES.and(Set::ENEMY)) as u8;
    let uses = fixed_ways
        | bit(Use::AtOwnMinions, targets.meets(Set::MINIONS.and(Set::FRIENDLY)))
        | bit(Use::AtEnemyMinions, targets.meets(Set::MINIONS.and(Set::ENEMY)))
        | bit(Use::AsMinion, matches!(card.kind, Kind::Minion))
        | bit(Use::Irregular, !matches!(hurdle, Hurdle::None));
    Offer {
        targets,
        irregular_from,
        hurdle,
        base_cost: if discounts { -2 } else { card.cost as i8 },
        needs_target,
        uses,
    }
}

#[inline]
pub const fn slots_of(kinds: Kinds) -> Set {
    match kinds {
        Kinds::Characters => Set::ALL,
        Kinds::Minions => Set::MINIONS,
        Kinds::Heroes => Set::HEROES,
    }
}

/// Where one option of a card can be aimed.
#[derive(Clone, Copy)]
pub struct Sights {
    /// Empty if it is not aimed.
    pub slots: Set,
    pub filter: Filter,
    pub needs_target: bool,
}

/// The sights of a card's first option, or only text, and of its second.
#[inline]
pub fn sights(card: CardId) -> &'static [Sights; 2] {
    static SIGHTS: [[Sights; 2]; CARD_COUNT] = per_card!(CARD_COUNT, |card| [
        derive_sights(card, Some(card.play)),
        derive_sights(card, card.alternative)
    ]);
    &SIGHTS[card as usize]
}

const fn derive_sights(card: &Card, option: Option<Play>) -> Sights {
    let Some(Play { aim: Some(Group { whose, kinds, filter, except, living }), .. }) = option
    else {
        return Sights { slots: Set::EMPTY, filter: Filter::Any, needs_target: false };
    };
    assert!(matches!(except, Except::Nobody) && !living, "an aim is chosen between actions");
    let sides = match whose {
        Whose::Own => Set::FRIENDLY,
        Whose::Enemy => Set::ENEMY,
        Whose::Both => Set::ALL,
    };
    let needs_target = matches!(card.kind, Kind::Spell | Kind::HeroPower);
    Sights { slots: sides.and(slots_of(kinds)), filter, needs_target }
}

/// A card as it enters play, but for its stamp.
#[inline]
pub fn fresh(card: CardId) -> &'static Figure {
    static FIGURES: [Figure; CARD_COUNT] = per_card!(CARD_COUNT, |card| derive_figure(card));
    &FIGURES[card as usize]
}

const fn derive_figure(card: &Card) -> Figure {
    let marks = MarkList::of(card.keywords)
        .with(Mark::InPlay, true)
        .with(Mark::NewArrival, true)
        .with(Mark::HasAttack, card.attack > 0)
        .with(Mark::Reacts, card.trigger.is_some() || !card.deathrattle.is_empty())
        .with(Mark::Amplifies, card.spell_damage > 0);
    use Passive::*;
    let marks = match card.passive {
        Some(Aura(..) | NeighbourAura(_) | ChargeAura(_) | AttackPer(_) | ChargeWithWeapon) => {
            marks.with(Mark::Shapes, true)
        }
        Some(Enrage(..) | EnrageWeapon(_) | AttackIsHealth) => {
            marks.with(Mark::Shapes, true).with(Mark::ShapesByHealth, true)
        }
        Some(CostChange(..) | FirstMinionDiscount | PortalDiscount) => {
            marks.with(Mark::Prices, true)
        }
        Some(HealingHurts | DoublesSpellsAndPowers) => marks.with(Mark::Amplifies, true),
        Some(Discount(_) | ImmuneWhileAttacking | WearsAttackOnMinions) | None => marks,
    };
    let listens = match card.trigger {
        Some(trigger) => Signals::of(Signal::heard_by(trigger.on)),
        None => Signals::NONE,
    };
    Figure { unit: Unit::fresh(card.id, Stamp::VACANT), extras: Extras::NONE, marks, listens }
}
