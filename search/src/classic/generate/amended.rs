//! Steers games towards the cards that a format adds or changes, since those are the untried ones.
//!
//! Nothing here draws a random number for a format without amendments.

use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, Class, Format, Grants, Keywords, Kind, Position};
use stoker_engine::{Player, Rng};

use super::Pool;

/// The most changes that [`adorn`] tries.
const ADORNMENTS: u32 = 8;

/// Three times in four, one of the pool's amended cards.
pub(crate) fn favourite(pool: &Pool, rng: &mut Rng) -> Option<CardId> {
    if pool.amended().is_empty() || rng.one_in(4) {
        return None;
    }
    rng.choose(pool.amended()).copied()
}

/// Half the time, the class of an amended card, hero or power.
pub(super) fn favourite_class(pool: &Pool, rng: &mut Rng) -> Option<Class> {
    let format = pool.format();
    if format.amended().is_empty() || rng.one_in(2) {
        return None;
    }
    let class = format.card(*rng.choose(format.amended())?).class;
    pool.classes().contains(&class).then_some(class)
}

/// Adds what amended cards leave behind: attachments, boons, records of deaths, heroes and powers,
/// and numbers that no `classic` card leads to.
pub(super) fn adorn(position: &mut Position, pool: &Pool, rng: &mut Rng) {
    let amended = pool.format().amended().iter().copied();
    let cards: Vec<CardId> = amended.filter(|&card| pool.contains(card)).collect();
    if cards.is_empty() {
        return;
    }
    for _ in 0..rng.between(0, ADORNMENTS) {
        let mut adorned = position.clone();
        let card = cards[rng.below(cards.len() as u32) as usize];
        let player = Player::BOTH[rng.below(2) as usize];
        leave_trace(&mut adorned, card, player, rng);
        // New numbers on an old card lead to none of this.
        if !Format::classic().contains(card) && rng.one_in(3) {
            stretch(&mut adorned, player, rng);
        }
        // Capacities, and which deaths are on record, are for the rules to know.
        if Reference::new(&adorned).is_ok() {
            *position = adorned;
        }
    }
}

pub(super) fn leave_trace(position: &mut Position, id: CardId, player: Player, rng: &mut Rng) {
    let format = position.format.clone();
    let card = format.card(id);
    if card.has_boon() && rng.one_in(2) {
        let mut boons = position.boons(player);
        match boons.iter_mut().find(|(giver, _)| *giver == id) {
            Some((_, count)) => *count = count.saturating_add(1),
            None => boons.push((id, 1)),
        }
        return position.set_boons(player, &boons);
    }
    let side = &mut position.sides[player];
    match card.kind {
        _ if card.has_attachment() && !rng.one_in(4) => {
            let caster = Player::BOTH[rng.below(2) as usize];
            for minion in side.board.iter_mut().filter(|_| rng.one_in(2)) {
                minion.grants = minion.grants.with_attached(id, caster).unwrap_or(minion.grants);
            }
        }
        Kind::Hero => side.hero = card.hero(),
        Kind::HeroPower => side.power = id,
        Kind::Minion if rng.one_in(2) => side.dead.push(id),
        Kind::Minion if !position.died.contains(&id) => position.died.push(id),
        _ => {}
    }
}

pub(super) fn stretch(position: &mut Position, player: Player, rng: &mut Rng) {
    let (format, side) = (&position.format, &mut position.sides[player]);
    let minion = rng.below(side.board.len().max(1) as u32) as usize;
    let held = rng.below(side.hand.len().max(1) as u32) as usize;
    match (rng.below(5), side.board.get_mut(minion), side.hand.get_mut(held)) {
        (0, Some(minion), _) => {
            minion.keywords |= Keywords::MEGA_WINDFURY;
            minion.attacks_made = rng.below(5) as u8;
        }
        (1, Some(minion), _) => {
            let less = rng.between(1, 6) as i32;
            minion.attack -= less;
            minion.lasting_attack -= less;
        }
        (2, Some(minion), _) => side.dead.push(minion.card),
        (3, _, Some(held)) if format.card(held.card).kind == Kind::Minion => {
            held.attack_bonus = rng.between(1, 6) as u8;
        }
        (_, _, Some(held)) => held.cost_change = rng.below(13) as i8 - 8,
        _ => {}
    }
}

/// Takes from a set-up until it is possible. With amended cards, an aura may kill a minion, or a
/// card may have lost the text that it attaches.
pub(crate) fn repair(position: &mut Position) {
    const STEPS: [fn(&mut Position); 5] = [
        super::alter::revive,
        |position| {
            position.headcracks = 0;
            Player::BOTH.into_iter().for_each(|player| position.set_boons(player, &[]));
        },
        |position| {
            for minion in position.sides.iter_mut().flat_map(|side| &mut side.board) {
                (minion.grants, minion.damage) = (Grants::NONE, 0);
            }
        },
        |position| position.sides.iter_mut().for_each(|side| side.board.clear()),
        |position| {
            *position = position.format.position(position.sides.each_ref().map(|side| side.class));
        },
    ];
    if position.format.amended().is_empty() {
        return;
    }
    for step in STEPS {
        if Reference::new(position).is_ok() {
            return;
        }
        step(position);
    }
}
