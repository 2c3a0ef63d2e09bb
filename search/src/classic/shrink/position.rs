//! Ways to make a position smaller or plainer. The results need not be valid.

use std::cmp::Reverse;
use std::ops::Range;

use stoker_engine::Player;
use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{
    CardId, Class, Format, Grants, HandCard, Keywords, Kind, Minion, Phase, Position, Side,
};

use crate::classic::generate::position::orders;

/// Every card in a deck or hand, or in play. Heroes and their powers are not among them.
pub(crate) fn cards(position: &Position) -> impl Iterator<Item = CardId> {
    position.sides.iter().flat_map(|side| {
        (side.deck.iter().copied())
            .chain(side.hand.iter().map(|held| held.card))
            .chain(side.board.iter().map(|minion| minion.card))
            .chain(side.weapon.map(|weapon| weapon.card))
            .chain(side.secrets.iter().map(|secret| secret.card))
    })
}

/// Asks about each of the position's [`cards`] in turn.
pub(super) fn retain_cards(position: &mut Position, mut keep: impl FnMut(CardId) -> bool) {
    for side in &mut position.sides {
        side.deck.retain(|&card| keep(card));
        side.hand.retain(|held| keep(held.card));
        side.board.retain(|minion| keep(minion.card));
        side.weapon = side.weapon.filter(|weapon| keep(weapon.card));
        side.secrets.retain(|secret| keep(secret.card));
    }
}

pub(super) fn without_cards(position: &Position, range: Range<usize>) -> Position {
    let (mut position, mut indices) = (position.clone(), 0..);
    retain_cards(&mut position, |_| indices.next().is_some_and(|index| !range.contains(&index)));
    position
}

/// Built-in cards with no text, or next to none, that might do as well as `card`.
pub(super) fn stand_ins(format: &Format, card: CardId) -> impl Iterator<Item = CardId> {
    let plain = |kind: Kind, mechanics: Mechanics| {
        let all = format.cards().iter().map(|&card| format.card(card));
        let mut found: Vec<_> = all
            .filter(|it| (it.kind, it.tribe, it.mechanics()) == (kind, None, mechanics))
            .filter(|it| it.is_collectible() && it.keywords.is_empty())
            .filter(|it| kind == Kind::Spell || it.abilities().next().is_none())
            .filter(|it| !format.amended().contains(&it.id))
            .collect();
        found.sort_by_key(|it| (it.cost, Reverse(it.id)));
        found.into_iter().map(|it| it.id).collect::<Vec<_>>()
    };
    let middling = |cards: &[CardId]| cards.get(cards.len().saturating_sub(1) / 2).copied();
    let minions = plain(Kind::Minion, Mechanics::empty());
    let others = match format.card(card).kind {
        Kind::Minion => [minions.last().copied(), middling(&minions)],
        Kind::Weapon => [middling(&plain(Kind::Weapon, Mechanics::WEAPON)), None],
        _ => [plain(Kind::Spell, Mechanics::DAMAGE).first().copied(), None],
    };
    let cheapest = minions.first().copied();
    cheapest.into_iter().chain(others.into_iter().flatten()).take_while(move |&it| it != card)
}

/// A side as a set-up has it that says nothing of it.
pub(super) fn fresh_side(format: &Format, class: Class) -> Side {
    let [side, _] = format.position([class; 2]).sides;
    side
}

pub(super) fn with_card_replaced(position: &Position, old: CardId, new: CardId) -> Position {
    let mut position = position.clone();
    for side in &mut position.sides {
        let held = side.hand.iter_mut().map(|held| &mut held.card).chain(&mut side.deck);
        let weapon = side.weapon.iter_mut().map(|weapon| &mut weapon.card);
        let minions = side.board.iter_mut().map(|minion| &mut minion.card);
        held.chain(weapon).chain(minions).filter(|card| **card == old).for_each(|card| *card = new);
        // A minion keeps only what set it apart from its printed card.
        let (was, is) = (position.format.card(old).minion(), position.format.card(new).minion());
        for minion in side.board.iter_mut().filter(|minion| minion.card == new) {
            if (minion.attack, minion.lasting_attack) == (was.attack, was.attack) {
                (minion.attack, minion.lasting_attack) = (is.attack, is.attack);
            }
            if minion.max_health == was.max_health {
                minion.max_health = is.max_health;
            }
            minion.keywords -= was.keywords;
        }
        if let Some(weapon) = side.weapon.as_mut().filter(|weapon| weapon.card == new) {
            *weapon = position.format.card(new).weapon();
        }
    }
    position
}

/// The same game with the players' seats exchanged.
pub(super) fn swapped(position: &Position) -> Position {
    let mut position = position.clone();
    position.sides.swap(0, 1);
    position.mover = position.mover.opponent();
    for minion in position.sides.iter_mut().flat_map(|side| &mut side.board) {
        minion.concealed_by.swap(0, 1);
        minion.grants = regrant(minion.grants.attached().map(|(card, by)| (card, by.opponent())));
    }
    position
}

fn regrant(all: impl Iterator<Item = (CardId, Player)>) -> Grants {
    all.fold(Grants::NONE, |grants, (card, by)| grants.with_attached(card, by).unwrap_or(grants))
}

/// Every position that is one small step simpler. No chain of such steps is endless.
pub(crate) fn simpler_positions(position: &Position) -> Vec<Position> {
    let mut all = Variants::of(position);
    all.found.extend((0..cards(position).count()).map(|at| without_cards(position, at..at + 1)));
    all.edit(|it| it.phase = Phase::Main);
    all.edit(|it| it.minion_played = false);
    all.edit(|it| it.power_used = false);
    all.edit(|it| it.sides.iter_mut().flat_map(orders).for_each(|order| *order = 0));
    all.number(position.turn.into(), 1, |it, turn| it.turn = turn as u8);
    all.number(position.cards_played.into(), 0, |it, count| it.cards_played = count as u16);
    all.number(position.headcracks.into(), 0, |it, count| it.headcracks = count as u8);
    (0..position.died.len()).for_each(|index| all.edit(|it| _ = it.died.remove(index)));
    for player in Player::BOTH {
        for side in simpler_sides(&position.sides[player], &position.format) {
            all.edit(|it| it.sides[player] = side);
        }
    }
    all.found
}

fn simpler_sides(side: &Side, format: &Format) -> Vec<Side> {
    let mut all = Variants::of(side);
    let (hero, default) = (side.hero, fresh_side(format, side.class));
    all.edit(|it| it.hero = default.hero);
    all.edit(|it| it.power = default.power);
    all.edit(|it| (it.crystals, it.mana) = (default.crystals, default.mana));
    all.edit(|it| it.crystals = it.mana);
    all.edit(|it| it.hero.attacks_made = 0);
    if side.class != Class::Mage {
        let mage = fresh_side(format, Class::Mage);
        all.edit(|it| {
            (it.class, it.hero.card, it.power) = (mage.class, mage.hero.card, mage.power)
        });
    }
    hero.keywords.iter().for_each(|keyword| all.edit(|it| it.hero.keywords -= keyword));
    side.boons.iter().for_each(|boon| all.edit(|it| it.boons -= boon));
    for (index, &(_, count)) in side.other_boons.iter().enumerate() {
        all.number(count.into(), 0, |it, count| {
            it.other_boons[index].1 = count as u8;
            it.other_boons.retain(|&(_, count)| count > 0);
        });
    }
    (0..side.dead.len()).for_each(|index| all.edit(|it| _ = it.dead.remove(index)));
    let printed = format.card(hero.card).hero().max_health;
    all.number(hero.max_health, printed, |it, most| {
        (it.hero.max_health, it.hero.health) = (most, hero.health.min(most));
    });
    all.number(hero.health, hero.max_health, |it, health| it.hero.health = health);
    all.number(hero.armor, 0, |it, armor| it.hero.armor = armor);
    all.number(hero.attack, 0, |it, attack| it.hero.attack = attack);
    all.number(side.fatigue, 0, |it, fatigue| it.fatigue = fatigue);
    all.number(side.overload.into(), 0, |it, overload| it.overload = overload as u8);
    for (slot, held) in side.hand.iter().enumerate() {
        all.edit(|it| it.hand[slot] = HandCard::new(held.card));
    }
    if let Some(weapon) = side.weapon {
        let printed = format.card(weapon.card).weapon();
        all.number(weapon.attack, printed.attack, |it, attack| {
            it.weapon.iter_mut().for_each(|weapon| weapon.attack = attack);
        });
        all.number(weapon.durability, printed.durability, |it, durability| {
            it.weapon.iter_mut().for_each(|weapon| weapon.durability = durability);
        });
    }
    for (place, minion) in side.board.iter().enumerate() {
        simpler_minions(minion, format)
            .into_iter()
            .for_each(|minion| all.edit(|it| it.board[place] = minion));
    }
    all.found
}

fn simpler_minions(minion: &Minion, format: &Format) -> Vec<Minion> {
    let mut all = Variants::of(minion);
    let mut printed = format.card(minion.card).minion();
    printed.order = minion.order;
    all.edit(|it| *it = printed);
    if minion.silenced {
        all.edit(|it| (it.silenced, it.keywords) = (false, it.keywords | printed.keywords));
    }
    let usual = if minion.silenced { Keywords::empty() } else { printed.keywords };
    (minion.keywords ^ usual).iter().for_each(|keyword| all.edit(|it| it.keywords ^= keyword));
    all.edit(|it| it.concealed_by = [false; 2]);
    all.edit(|it| it.attacks_made = 0);
    all.edit(|it| it.new_arrival = false);
    all.edit(|it| it.borrowed = false);
    all.edit(|it| it.enrage = None);
    let mut kinds: Vec<_> = minion.grants.attached().collect();
    kinds.dedup();
    for kind in kinds {
        let others = || minion.grants.attached().filter(move |&other| other != kind);
        let copies = minion.grants.attached().filter(|&other| other == kind).count();
        all.number(copies as i32, 0, |it, count| {
            it.grants = regrant(others().chain((0..count).map(|_| kind)));
        });
    }
    let fleeting = minion.attack.saturating_sub(minion.lasting_attack);
    all.number(fleeting, 0, |it, extra| it.attack = it.lasting_attack + extra);
    all.number(minion.lasting_attack, printed.attack, |it, attack| {
        (it.attack, it.lasting_attack) = (attack.saturating_add(fleeting), attack);
    });
    all.number(minion.damage, 0, |it, damage| it.damage = damage);
    all.number(minion.max_health, printed.max_health, |it, most| it.max_health = most);
    all.number(minion.spell_damage.into(), 0, |it, bonus| it.spell_damage = bonus as u8);
    all.found
}

/// Edited copies of one value.
struct Variants<'a, T> {
    base: &'a T,
    found: Vec<T>,
}

impl<'a, T: Clone + PartialEq> Variants<'a, T> {
    fn of(base: &'a T) -> Self {
        Variants { base, found: Vec::new() }
    }

    fn edit(&mut self, change: impl FnOnce(&mut T)) {
        let mut variant = self.base.clone();
        change(&mut variant);
        if variant != *self.base {
            self.found.push(variant);
        }
    }

    /// The usual value, then 1, then ever smaller steps down.
    fn number(&mut self, value: i32, usual: i32, set: impl Fn(&mut T, i32)) {
        if value == usual {
            return;
        }
        let steps = std::iter::successors(Some(value / 2), |step| Some(step / 2));
        let lower = steps.take_while(|&step| step > 0).map(|step| value - step);
        for other in [usual].into_iter().chain((value > 1).then_some(1)).chain(lower) {
            self.edit(|it| set(it, other));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_ins_are_the_plainest_cards() {
        use CardId::*;
        let of = |card| stand_ins(Format::classic(), card).collect::<Vec<_>>();
        assert_eq!(of(Ysera), [Wisp, WarGolem, ChillwindYeti]);
        assert_eq!(of(Gorehowl), [Wisp, FieryWarAxe]);
        assert_eq!(of(Flamestrike), [Wisp, Moonfire]);
        assert_eq!(of(WarGolem), [Wisp]);
    }
}
