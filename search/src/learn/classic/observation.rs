//! Writes what a player sees as numbers. It is given a `Glance`, so it cannot reach a hidden card.

use std::array;

use stoker_engine::Player;
use stoker_engine::classic::{Character, Class, Glance, Grants, Keywords, Phase, limits};

use super::cards::{Catalogue, Entry};
use super::fields::{
    Classes, DeckCounts, Face, InPlay, KeywordFlags, Minion, OnPlay, Price, Secret, Side, Turn,
};
use crate::learn::Section;
use crate::learn::layout::{RowWriter, Writer};
use crate::learn::prefetch::prefetch;
use crate::learn::private::Footprint;

const PICKS: usize = 3;
const SIDE_ROW: usize = Classes::LEN + Side::LEN + OnPlay::LEN + InPlay::LEN;
const MINION_ROW: usize = Minion::LEN + KeywordFlags::LEN + InPlay::LEN;
const CARD_ROW: usize = Price::LEN + Face::LEN + OnPlay::LEN + InPlay::LEN;
const OWN_BOARD: usize = Turn::LEN + 2 * SIDE_ROW + DeckCounts::LEN + limits::SECRETS * Secret::LEN;
const ENEMY_BOARD: usize = OWN_BOARD + limits::BOARD * MINION_ROW;
const HAND: usize = ENEMY_BOARD + limits::BOARD * MINION_ROW;
pub(super) const LEN: usize = HAND + (limits::HAND + PICKS) * CARD_ROW;

pub(super) fn sections() -> Vec<Section> {
    let minion = &[Minion::FIELDS, KeywordFlags::FIELDS, InPlay::FIELDS];
    let card = &[Price::FIELDS, Face::FIELDS, OnPlay::FIELDS, InPlay::FIELDS];
    Section::series(&[
        ("game", 1, &[Turn::FIELDS]),
        ("sides", 2, &[Classes::FIELDS, Side::FIELDS, OnPlay::FIELDS, InPlay::FIELDS]),
        ("deck", 1, &[DeckCounts::FIELDS]),
        ("secrets", limits::SECRETS, &[Secret::FIELDS]),
        ("own_board", limits::BOARD, minion),
        ("enemy_board", limits::BOARD, minion),
        ("hand", limits::HAND, card),
        ("picks", PICKS, card),
    ])
}

#[inline(always)]
pub(super) fn prefetch_head(observation: &[f32]) {
    prefetch(observation, 0..OWN_BOARD);
}

#[inline(always)]
pub(super) fn prefetch_rows(glance: Glance<'_>, observation: &[f32], old: Footprint) {
    let [own, enemy, held, _] = old.0.to_le_bytes().map(usize::from);
    let own = glance.board_len(glance.viewer()).max(own).min(limits::BOARD);
    let enemy = glance.board_len(glance.viewer().opponent()).max(enemy).min(limits::BOARD);
    let held = glance.hand_len().max(held).min(limits::HAND);
    prefetch(observation, OWN_BOARD..OWN_BOARD + own * MINION_ROW);
    prefetch(observation, ENEMY_BOARD..ENEMY_BOARD + enemy * MINION_ROW);
    prefetch(observation, HAND..HAND + held * CARD_ROW);
}

/// A footprint has a byte for each of the last four sections: the number of its rows in use.
#[inline(always)]
pub(super) fn redraw(
    glance: Glance<'_>,
    cards: &Catalogue,
    observation: &mut [f32],
    old: Footprint,
) -> Footprint {
    let mut out = Writer::new(observation, LEN);
    let players = [glance.viewer(), glance.viewer().opponent()];
    let turn = Turn {
        to_move: glance.is_to_move(),
        first_player: glance.viewer() == Player::First,
        turn: glance.turn().into(),
        mulligan: glance.phase() == Phase::Mulligan,
        tracking: glance.phase() == Phase::Tracking,
        cards_played: glance.cards_played().into(),
        power_used: glance.power_used(),
    };
    out.put(turn.numbers());
    for &player in &players {
        write_side(glance, player, cards, out.section(SIDE_ROW));
    }

    let counts = glance.sum_over_deck(|card| cards.deck_counts(card)).to_le_bytes();
    out.put(DeckCounts::numbers(counts.map(i32::from)));
    let mut secrets = [0.0; limits::SECRETS];
    for (number, card) in secrets.iter_mut().zip(glance.secrets()) {
        [*number] = Secret { card: cards.entry(card).number }.numbers();
    }
    out.put(secrets);

    let [own, enemy, held, picks] = old.0.to_le_bytes();
    let own = write_board(glance, players[0], cards, &mut out).finish(own);
    let enemy = write_board(glance, players[1], cards, &mut out).finish(enemy);
    let mut hand = out.rows::<CARD_ROW>(limits::HAND);
    glance.each_held(
        #[inline(always)]
        |held, cost| write_card(cards.entry(held.card), cost, held.attack_bonus, hand.next_row()),
    );
    let mut shown = out.rows::<CARD_ROW>(PICKS);
    if glance.phase() == Phase::Tracking {
        for entry in glance.picks().map(|card| cards.entry(card)) {
            write_card(entry, entry.cost.into(), 0, shown.next_row());
        }
    }
    Footprint(u32::from_le_bytes([own, enemy, hand.finish(held), shown.finish(picks)]))
}

#[inline(always)]
fn write_board<'a>(
    glance: Glance<'_>,
    player: Player,
    cards: &Catalogue,
    out: &mut Writer<'a>,
) -> RowWriter<'a, MINION_ROW> {
    let mut rows = out.rows(limits::BOARD);
    glance.each_minion(
        player,
        #[inline(always)]
        |minion| write_minion(minion, cards, rows.next_row()),
    );
    rows
}

#[inline(always)]
fn write_side(glance: Glance<'_>, player: Player, cards: &Catalogue, mut out: Writer<'_>) {
    let (side, hero) = (glance.side(player), glance.hero(player));
    out.put(Classes::numbers(array::from_fn(|class| class == side.class as usize)));

    let mut secrets = [0; Class::Neutral as usize + 1];
    let secret_count = glance.secret_classes(player).map(|it| secrets[it as usize] += 1).count();
    let (power, weapon) = (cards.entry(side.power), cards.entry(side.weapon.map(|it| it.0)));
    let (weapon_attack, weapon_durability) = side.weapon.map_or((0, 0), |it| (it.1, it.2));
    let numbers = Side {
        hero: cards.entry(hero.card).number,
        health: hero.health,
        max_health: hero.max_health,
        armor: side.armor,
        attack: hero.attack,
        can_attack: hero.can_attack,
        frozen: hero.keywords.contains(Keywords::FROZEN),
        immune: hero.keywords.contains(Keywords::IMMUNE),
        mana: side.mana.into(),
        crystals: side.crystals.into(),
        overload: side.overload.into(),
        fatigue: side.fatigue,
        total_spell_damage: side.spell_damage,
        hand_size: side.hand_len as i32,
        deck_size: side.deck_len as i32,
        board_size: glance.board_len(player) as i32,
        secrets: secret_count as i32,
        hunter_secrets: secrets[Class::Hunter as usize],
        mage_secrets: secrets[Class::Mage as usize],
        paladin_secrets: secrets[Class::Paladin as usize],
        boons: glance.boons(player).map(|(_, count)| i32::from(count)).sum(),
        boon: cards.entry(glance.boons(player).next().map(|(card, _)| card)).number,
        power: power.number,
        weapon: weapon.number,
        weapon_attack,
        weapon_durability,
    };
    out.put(numbers.numbers());
    out.put(power.on_play);
    out.put(weapon.in_play);
}

/// The bits of each number below 16, the lowest first.
static NIBBLES: [[f32; 4]; 16] = {
    let (mut table, mut index) = ([[0.0; 4]; 16], 0);
    while index < 4 * 16 {
        table[index / 4][index % 4] = ((index / 4) >> (index % 4) & 1) as f32;
        index += 1;
    }
    table
};

#[inline(always)]
fn write_minion(minion: Character, cards: &Catalogue, mut out: Writer<'_>) {
    let entry = cards.entry(minion.card);
    let numbers = Minion {
        present: true,
        card: entry.number,
        attack: minion.attack,
        health: minion.health,
        max_health: minion.max_health,
        turn_attack: minion.fleeting_attack,
        attachments: if minion.grants == Grants::NONE { 0 } else { count(minion.grants) },
        can_attack: minion.can_attack,
        silenced: minion.silenced,
        borrowed: minion.borrowed,
    };
    out.put(numbers.numbers());
    for first in (0..KeywordFlags::LEN).step_by(4) {
        out.put(NIBBLES[usize::from(minion.keywords.bits() >> first & 0xf)]);
    }
    out.put(if minion.silenced { [0.0; InPlay::LEN] } else { entry.in_play });
}

#[cold]
fn count(grants: Grants) -> i32 {
    grants.attached().count() as i32
}

#[inline(always)]
fn write_card(entry: &Entry, cost: i32, attack_bonus: u8, mut out: Writer<'_>) {
    out.put(Price { cost, attack: i32::from(entry.attack) + i32::from(attack_bonus) }.numbers());
    out.put(entry.face);
    out.put(entry.on_play);
    out.put(entry.in_play);
}
