//! Numbers a format's cards, and describes each by what it does.

use std::sync::{PoisonError, RwLock};

use stoker_engine::classic::mechanics::{Forecast, Mechanics as M};
use stoker_engine::classic::{CardId, Definition, Format, Kind};

use super::fields::{Face, InPlay, OnPlay};

const REMOVAL: M =
    M::DESTROY.union(M::TRANSFORM).union(M::CONTROL).union(M::RETURN).union(M::SILENCE);
const TRIGGERS: M = M::TURN_TRIGGER
    .union(M::PLAY_TRIGGER)
    .union(M::SUMMON_TRIGGER)
    .union(M::HIT_TRIGGER)
    .union(M::DEATH_TRIGGER)
    .union(M::ATTACK_TRIGGER);

/// What observations say of one card, ready to copy.
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub number: i32,
    pub cost: u8,
    pub attack: u8,
    pub face: [f32; Face::LEN],
    pub on_play: [f32; OnPlay::LEN],
    pub in_play: [f32; InPlay::LEN],
    /// A byte for each field of `DeckCounts`, so that one addition counts the card in all.
    deck_counts: u128,
}

/// A format's entries.
#[derive(Debug)]
pub(super) struct Catalogue {
    format: &'static Format,
    cards: Vec<CardId>,
    /// By id, which for a pack's card depends on what else the process has loaded.
    numbers: Box<[u16; CardId::COUNT]>,
    /// By number. The first is blank, and stands for no card.
    entries: Vec<Entry>,
    /// By id and side by side, since each observation reads those of a whole deck.
    deck_counts: Box<[u128; CardId::COUNT]>,
}

impl Catalogue {
    /// It is made once, and then kept as the format is.
    pub fn of(format: &'static Format) -> &'static Catalogue {
        static KEPT: RwLock<Vec<&'static Catalogue>> = RwLock::new(Vec::new());
        let find = |kept: &[&'static Catalogue]| {
            kept.iter().rev().copied().find(|it| std::ptr::eq(it.format, format))
        };
        let known = find(&KEPT.read().unwrap_or_else(PoisonError::into_inner));
        known.unwrap_or_else(|| {
            let mut kept = KEPT.write().unwrap_or_else(PoisonError::into_inner);
            find(&kept).unwrap_or_else(|| {
                let catalogue = &*Box::leak(Box::new(Catalogue::new(format)));
                kept.push(catalogue);
                catalogue
            })
        })
    }

    fn new(format: &'static Format) -> Catalogue {
        let lineage: Vec<_> =
            format.predecessors().chain(Format::built_in(format.name())).collect();
        let mut cards = format.cards().to_vec();
        cards.sort_by_cached_key(|&card| {
            (lineage.iter().take_while(|older| !older.contains(card)).count(), card.slug())
        });
        let (mut numbers, mut entries) = (Box::new([0; CardId::COUNT]), vec![Entry::default()]);
        for (&card, number) in cards.iter().zip(1..) {
            numbers[card as usize] = number;
            entries.push(Entry::new(number.into(), format.card(card), format.forecast(card)));
        }
        let deck_counts = Box::new(numbers.map(|number| entries[usize::from(number)].deck_counts));
        Catalogue { format, cards, numbers, entries, deck_counts }
    }

    pub fn cards(&self) -> &[CardId] {
        &self.cards
    }

    #[inline(always)]
    pub fn deck_counts(&self, card: CardId) -> u128 {
        self.deck_counts[card as usize]
    }

    #[inline(always)]
    pub fn entry(&self, card: impl Into<Option<CardId>>) -> &Entry {
        &self.entries[card.into().map_or(0, |card| self.numbers[card as usize].into())]
    }
}

impl Entry {
    fn new(number: i32, card: &Definition, forecast: Forecast) -> Entry {
        let has = |mechanics| card.mechanics().intersects(mechanics);
        let Forecast { on_play: play, on_death: death, each_round: round, .. } = forecast;
        let face = Face {
            present: true,
            card: number,
            health: card.health.into(),
            overload: card.overload.into(),
            minion: card.kind == Kind::Minion,
            spell: card.kind == Kind::Spell,
            weapon: card.kind == Kind::Weapon,
            secret: card.is_secret(),
            choose_one: card.is_choose_one(),
            combo: has(M::COMBO),
            taunt: has(M::TAUNT),
            charge: has(M::CHARGE),
            divine_shield: has(M::DIVINE_SHIELD),
            freeze: has(M::FREEZE),
        };
        let on_play = OnPlay {
            play_damage: play.damage,
            play_life: play.life,
            play_cards: play.cards,
            play_minions: play.minions,
            play_stats: play.stats,
            area: has(M::AREA),
            removal: has(REMOVAL),
            changes_mana: has(M::MANA | M::COST),
        };
        let in_play = InPlay {
            deathrattle: has(M::DEATHRATTLE),
            trigger: has(TRIGGERS),
            aura: has(M::AURA | M::ENRAGE),
            spell_damage: card.spell_damage.into(),
            later_damage: round.damage + death.damage,
            later_life: round.life + death.life,
            later_cards: round.cards + death.cards,
            later_stats: round.stats + death.stats,
        };
        let costs = std::array::from_fn(|cost| usize::from(card.cost.min(7)) == cost);
        let (damage, draw, life) = (has(M::DAMAGE), has(M::DRAW), has(M::HEALING | M::ARMOR));
        let Face { minion, spell, weapon, .. } = face;
        let sorts = [minion, spell, weapon, damage, on_play.area, on_play.removal, draw, life];
        let [costs, sorts] = [costs, sorts].map(|facts| u64::from_le_bytes(facts.map(u8::from)));
        Entry {
            number,
            cost: card.cost,
            attack: card.attack,
            face: face.numbers(),
            on_play: on_play.numbers(),
            in_play: in_play.numbers(),
            deck_counts: u128::from(sorts) << u64::BITS | u128::from(costs),
        }
    }
}
