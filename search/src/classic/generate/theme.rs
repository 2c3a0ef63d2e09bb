//! The few cards of one run. With few cards, each meets each of the others again and again.

use stoker_engine::Rng;
use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{CardId, Definition, Kind};

use super::{Pool, amended};

/// A small subset of a pool. It is never empty, and its first card is the one it was built around.
pub(crate) struct Theme {
    pub cards: Vec<CardId>,
    pub minions: Vec<CardId>,
    pub weapons: Vec<CardId>,
    pub secrets: Vec<CardId>,
}

impl Theme {
    /// The `core`, about `others` cards of up to three mechanics, and what those need to work.
    pub fn around(core: &[CardId], others: u32, pool: &Pool, rng: &mut Rng) -> Theme {
        let (format, mut cards) = (pool.format(), core.to_vec());
        let wanted: Mechanics = core.iter().map(|&card| format.card(card).mechanics()).collect();
        let related = pool.families().iter().filter(|(mechanic, _)| wanted.contains(*mechanic));
        let related: Vec<&[CardId]> = related.map(|(_, cards)| &cards[..]).collect();
        let mut sources = vec![pool.cards()];
        sources.extend(rng.choose(&related));
        sources.extend(Some(pool.amended()).filter(|cards| !cards.is_empty()));
        for _ in 0..rng.between(1, 2) {
            sources.extend(rng.choose(pool.families()).map(|(_, cards)| &cards[..]));
        }
        for _ in 0..others {
            cards.extend(rng.choose(&sources).and_then(|source| rng.choose(source)));
        }
        add_partners(&mut cards, pool, rng);

        let select = |wanted: fn(&Definition) -> bool| {
            cards.iter().copied().filter(|&card| wanted(format.card(card))).collect()
        };
        Theme {
            minions: select(|card| card.kind == Kind::Minion),
            weapons: select(|card| card.kind == Kind::Weapon),
            secrets: select(|card| card.is_secret()),
            cards,
        }
    }

    /// A theme around any card, and mostly around an amended one.
    pub fn any(pool: &Pool, rng: &mut Rng) -> Theme {
        let core = amended::favourite(pool, rng).or_else(|| rng.choose(pool.cards()).copied());
        let most = if rng.one_in(4) { 20 } else { 7 };
        Theme::around(core.as_slice(), rng.between(1, most), pool, rng)
    }

    pub fn card(&self, rng: &mut Rng) -> CardId {
        self.cards[rng.below(self.cards.len() as u32) as usize]
    }
}

/// Adds two minions if there are fewer, and the tribes, weapons and secrets that texts refer to.
fn add_partners(cards: &mut Vec<CardId>, pool: &Pool, rng: &mut Rng) {
    let format = pool.format();
    let mut require =
        |cards: &mut Vec<CardId>, count: usize, fits: &dyn Fn(&Definition) -> bool| {
            let held = cards.iter().filter(|&&card| fits(format.card(card))).count();
            if held < count {
                let fitting: Vec<_> =
                    pool.cards().iter().filter(|&&card| fits(format.card(card))).collect();
                cards.extend((held..count).filter_map(|_| rng.choose(&fitting).copied()));
            }
        };
    for index in 0..cards.len() {
        let card = format.card(cards[index]);
        if let Some(tribe) = card.named_tribe() {
            require(cards, 1, &|other| other.tribe == Some(tribe));
        }
        if card.mechanics().contains(Mechanics::WEAPON) {
            require(cards, 1, &|other| other.kind == Kind::Weapon);
        }
        if card.mechanics().contains(Mechanics::SECRET) {
            require(cards, 1, &|card| card.is_secret());
        }
    }
    require(cards, 2, &|other| other.kind == Kind::Minion);
}
