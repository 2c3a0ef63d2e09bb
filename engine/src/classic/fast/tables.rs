//! What the hot paths need to know of each card, derived from the card table at compile time.

use super::parts::{Mark, MarkList, Set};
use super::state::{Figure, Stamp, Unit};
use crate::classic::cards::{CARD_COUNT, CARDS};
use crate::classic::language::{Except, Filter, Group, Kinds, Need, On, Passive, Whose};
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
    /// It has one way to be aimed whatever the board: at the own hero, or at nothing.
    Once,
    AtOwnMinions,
    AtEnemyHero,
    AtEnemyMinions,
    AsMinion,
    /// It has a condition, a choice, a filter on targets or a discount, and is counted by itself.
    Irregular,
}

/// What move generation needs to know of a card.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Offer {
    /// The slots that it can be aimed at, before any filter.
    pub targets: Set,
    /// The printed cost. For a card that discounts itself it is so low that, even after Freezing
    /// Trap, the card is always looked at.
    pub base_cost: i8,
    /// A spell or power that cannot be used without a target.
    pub needs_target: bool,
    pub discounts: bool,
    /// A bit for each [`Use`].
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
    let (own_targets, enemy_targets, plain_aim) = match card.play.aim {
        None => (Set::EMPTY, Set::EMPTY, true),
        Some(Group { whose, kinds, filter, except, living }) => (
            slots_of(kinds).when(!matches!(whose, Whose::Enemy)),
            slots_of(kinds).when(!matches!(whose, Whose::Own)),
            matches!((filter, except, living), (Filter::Any, Except::Nobody, false)),
        ),
    };
    let aimed = card.play.aim.is_some();
    let irregular = discounts
        || !plain_aim
        || !matches!(card.need, Need::Nothing)
        || (aimed && (card.combo_only || matches!(card.kind, Kind::Weapon)))
        || card.is_choose_one()
        || card.is_secret();
    const fn bit(of: Use, holds: bool) -> u8 {
        (holds as u8) << of as u8
    }
    let uses = bit(Use::Once, !aimed || own_targets.meets(Set::HEROES))
        | bit(Use::AtOwnMinions, own_targets.meets(Set::MINIONS))
        | bit(Use::AtEnemyHero, enemy_targets.meets(Set::HEROES))
        | bit(Use::AtEnemyMinions, enemy_targets.meets(Set::MINIONS))
        | bit(Use::AsMinion, matches!(card.kind, Kind::Minion))
        | bit(Use::Irregular, irregular);
    Offer {
        targets: own_targets.and(Set::FRIENDLY).or(enemy_targets.and(Set::ENEMY)),
        discounts,
        base_cost: if discounts { -2 } else { card.cost as i8 },
        needs_target: aimed && matches!(card.kind, Kind::Spell | Kind::HeroPower),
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
    Figure { unit: Unit::fresh(card.id, Stamp::VACANT), marks, listens }
}

/// A moment at which a list of triggers is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    TurnStart,
    TurnEnd,
    CardPlayed,
    SpellCast,
    SpellAimed,
    AfterSpell,
    MinionPlayed,
    EarlySummon,
    LateSummon,
    Hit,
    FatalHit,
    Healed,
    Death,
    AfterDeath,
    SecretRevealed,
    AttackDeclared,
    Attack,
}

impl Signal {
    pub const fn heard_by(on: On) -> Signal {
        match on {
            On::TurnStart(_) => Signal::TurnStart,
            On::TurnEnd(_) => Signal::TurnEnd,
            On::CardPlayed(..) => Signal::CardPlayed,
            On::EnemySpell => Signal::SpellCast,
            On::EnemySpellOnMinion => Signal::SpellAimed,
            On::AfterOwnSpell => Signal::AfterSpell,
            On::EnemyPlayedMinion => Signal::MinionPlayed,
            On::EarlySummon(_) => Signal::EarlySummon,
            On::LateSummon(_) => Signal::LateSummon,
            On::Hit(_) | On::HitOnThis | On::HitByThis => Signal::Hit,
            On::FatalHit => Signal::FatalHit,
            On::Healed(_) => Signal::Healed,
            On::Death(..) => Signal::Death,
            On::AfterOwnDeath => Signal::AfterDeath,
            On::SecretRevealed => Signal::SecretRevealed,
            On::AttackDeclared(..) => Signal::AttackDeclared,
            On::ThisAttacks | On::OwnHeroAttacks | On::OwnHeroAttacked => Signal::Attack,
        }
    }
}

/// A set of signals.
#[derive(Clone, Copy, Debug)]
pub struct Signals(u32);

impl Signals {
    pub const NONE: Signals = Signals(0);

    #[inline]
    pub const fn of(signal: Signal) -> Signals {
        Signals(1 << signal as u32)
    }

    #[inline]
    pub const fn has(self, signal: Signal) -> bool {
        self.0 & Signals::of(signal).0 != 0
    }

    #[inline]
    pub const fn add(&mut self, others: Signals) {
        self.0 |= others.0;
    }

    pub const fn remove(&mut self, signal: Signal) {
        self.0 &= !Signals::of(signal).0;
    }
}
