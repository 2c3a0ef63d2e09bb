//! Turns a scene's totals into a position, which leaves out auras, Enrage and weapons' bonuses.

use stoker_engine::classic::{
    Format, HandCard, Keywords, Minion, Phase, Secret, Side, State, Stats,
};
use stoker_engine::{Game, Player};

use super::auras;
use super::stand_ins::StandIns;
use crate::import::recording::Enchantment;
use crate::import::scene::{Fighter, Scene, Seat};

/// What an aura or a condition can give.
const PASSING: Keywords = Keywords::CHARGE.union(Keywords::WINDFURY);

/// `None` if the rules have no such position.
pub fn set_up(scene: &Scene, stand_ins: &StandIns) -> Option<State> {
    let mut position = scene.format.position(scene.seats.each_ref().map(|seat| seat.class));
    (position.turn, position.mover) = (scene.turn.try_into().ok()?, scene.mover);
    (position.phase, position.cards_played) = (scene.phase, scene.cards_played.try_into().ok()?);
    (position.minion_played, position.power_used) = (scene.minion_played, scene.power_used);
    for player in Player::BOTH {
        position.sides[player] = side(scene, player, stand_ins)?;
    }

    // With totals for its own numbers, the simulator shows what it adds to them.
    let doubled = State::new(&position).ok()?.snapshot();
    for player in Player::BOTH {
        let (side, seat) = (&mut position.sides[player], &scene.seats[player]);
        let shown = &doubled.current[player];
        for ((minion, real), shown) in side.board.iter_mut().zip(&seat.board).zip(&shown.board) {
            take_off_bonuses(minion, real, shown);
        }
        if let Some(weapon) = &mut side.weapon {
            weapon.attack -= shown.weapon_attack - weapon.attack;
        }
        if player == scene.mover && scene.phase != Phase::Mulligan {
            side.hero.attack = seat.hero.attack - seat.weapon.as_ref().map_or(0, |it| it.attack);
        }
    }
    State::new(&position).ok()
}

fn side(scene: &Scene, player: Player, stand_ins: &StandIns) -> Option<Side> {
    let (format, seat) = (&scene.format, &scene.seats[player]);
    let attacks_made = |fighter: &Fighter| {
        if player == scene.mover { fighter.attacks_made.try_into().ok() } else { Some(0) }
    };
    let order =
        |since| scene.seats.iter().flat_map(arrivals).filter(|&it| it < since).count() as u8;

    let mut side = Side::new(seat.class);
    side.deck = seat.deck.iter().map(|&card| stand_ins.or_blank(card)).collect();
    for real in &seat.hand {
        let mut held = HandCard::new(stand_ins.or_blank(real.card));
        held.cost_change = real.cost_change;
        side.hand.push(held);
    }
    // The rest of a deal is for the rules to say, and not the recording.
    if scene.phase == Phase::Mulligan {
        (side.crystals, side.mana) = (0, 0);
        return Some(side);
    }
    side.hero = format.card(seat.hero.card).hero();
    (side.hero.health, side.hero.max_health) = (seat.hero.health(), seat.hero.max_health);
    (side.hero.armor, side.hero.attacks_made) = (seat.armor, attacks_made(&seat.hero)?);
    side.hero.keywords =
        (seat.hero.keywords - auras::on_hero(seat)) & (Keywords::FROZEN | Keywords::IMMUNE);
    (side.power, side.boons, side.fatigue) = (seat.power.face?, seat.boons, seat.fatigue);
    (side.crystals, side.mana) = (seat.crystals.try_into().ok()?, seat.mana.try_into().ok()?);
    side.overload = seat.overload.try_into().ok()?;
    for (index, real) in seat.board.iter().enumerate() {
        let mut minion = minion(format, real, auras::on_minion(seat, index))?;
        (minion.order, minion.attacks_made) = (order(real.since), attacks_made(real)?);
        side.board.push(minion);
    }
    side.weapon = seat.weapon.as_ref().map(|real| {
        let mut weapon = format.card(real.card).weapon();
        (weapon.attack, weapon.durability) = (real.attack, real.health());
        weapon.order = order(real.since);
        weapon
    });
    for &real in &seat.secrets {
        let mut secret = Secret::new(stand_ins.get(real)?);
        secret.order = order(real.since);
        side.secrets.push(secret);
    }
    Some(side)
}

/// When each card that has a place in the order of play entered play.
fn arrivals(seat: &Seat) -> impl Iterator<Item = usize> {
    let fighters = seat.board.iter().chain(&seat.weapon).map(|fighter| fighter.since);
    fighters.chain(seat.secrets.iter().map(|secret| secret.since))
}

/// Its Attack and health are still totals.
fn minion(format: &Format, real: &Fighter, by_aura: Keywords) -> Option<Minion> {
    let mut minion = format.card(real.card).minion();
    (minion.attack, minion.max_health, minion.damage) = (real.attack, real.max_health, real.damage);
    minion.silenced = real.silenced;
    let printed = if real.silenced { Keywords::empty() } else { minion.keywords };
    // The game has no tags for these, or not on every card.
    let by_text = Keywords::POISONOUS | Keywords::FREEZES | Keywords::MEGA_WINDFURY;
    minion.keywords = (real.keywords - ((PASSING | by_aura) - printed)) | (printed & by_text);
    minion.new_arrival = real.new_arrival;

    let mut fleeting = 0_i32;
    for &(enchantment, caster) in &real.enchantments {
        match enchantment {
            Enchantment::TurnAttack(attack) => fleeting = fleeting.saturating_add(attack),
            Enchantment::Enrage => minion.enrage = format.card(minion.card).printed_enrage(&minion),
            Enchantment::SetAttack => (fleeting, minion.enrage) = (0, minion.enrage.and(Some(0))),
            Enchantment::DoubleAttack => {
                fleeting = fleeting.saturating_mul(2);
                minion.enrage = minion.enrage.map(|attack| attack.saturating_mul(2));
            }
            Enchantment::Conceal if real.keywords.contains(Keywords::STEALTH) => {
                minion.concealed_by[caster] = true;
                minion.keywords -= Keywords::STEALTH - printed;
            }
            Enchantment::SpellDamage => minion.spell_damage = minion.spell_damage.checked_add(1)?,
            Enchantment::Grant(grant) => minion.grants = minion.grants.with(grant, caster)?,
            Enchantment::Borrowed => (minion.borrowed, minion.new_arrival) = (true, false),
            _ => {}
        }
    }
    minion.lasting_attack = minion.attack.saturating_sub(fleeting).max(0);
    Some(minion)
}

fn take_off_bonuses(minion: &mut Minion, real: &Fighter, doubled: &Stats) {
    let attack = doubled.attack - minion.attack;
    minion.attack = (minion.attack - attack).max(0);
    let shrunk = real.enchantments.iter().any(|it| matches!(it.0, Enchantment::TurnAttack(..0)));
    let most = if shrunk { i32::MAX } else { minion.attack };
    minion.lasting_attack = (minion.lasting_attack - attack).clamp(0, most);
    minion.max_health -= doubled.health - real.health();
    let mut explained = Keywords::empty();
    // The game lets a borrowed minion attack by giving it Charge.
    explained.set(Keywords::CHARGE, doubled.charge || minion.borrowed);
    let is_mega = minion.keywords.contains(Keywords::MEGA_WINDFURY);
    explained.set(Keywords::WINDFURY, doubled.windfury || is_mega);
    minion.keywords |= (real.keywords & PASSING) - explained;
}
