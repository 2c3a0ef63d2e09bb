//! Printing and parsing undo each other.

use stoker_engine::classic::log::Log;
use stoker_engine::classic::{
    CardId, Class, Definition, Format, Grant, HandCard, Keywords, Kind, Minion, Phase, Position,
    Secret, Side,
};
use stoker_engine::{Player, Rng};

use crate::log_formats::amended;
use crate::log_forms::parse;

const EVERY_LINE: &str = include_str!("data/every-line.log");

fn card<'f>(
    rng: &mut Rng,
    format: &'f Format,
    wanted: impl Fn(&Definition) -> bool,
) -> &'f Definition {
    let mut draw = || {
        let amended = !format.amended().is_empty() && rng.one_in(8);
        format.card(*rng.choose(if amended { format.amended() } else { format.cards() }).unwrap())
    };
    std::iter::repeat_with(&mut draw).find(|card| wanted(card)).unwrap()
}

fn of_kind<'f>(rng: &mut Rng, format: &'f Format, kind: Kind) -> &'f Definition {
    card(rng, format, |card| card.kind == kind)
}

fn minions(rng: &mut Rng, format: &Format) -> Vec<CardId> {
    (0..up_to(rng, 6)).map(|_| of_kind(rng, format, Kind::Minion).id).collect()
}

fn boons(rng: &mut Rng, format: &Format) -> Vec<(CardId, u8)> {
    // Preparation stacks only where a pack says so.
    let stacks = |card: CardId| match card.slug() {
        "headcrack" => 10,
        "war-song" | "loatheb" => 15,
        "preparation" if format.amended().contains(&card) => 3,
        _ => 1,
    };
    let givers = format.cards().iter().filter(|&&card| format.card(card).has_boon());
    givers.map(|&card| (card, up_to(rng, stacks(card)) as u8)).collect()
}

/// Often one of the ends, where a format is likeliest to break.
fn up_to(rng: &mut Rng, most: u32) -> u32 {
    [0, most, rng.between(0, most)][rng.below(3) as usize]
}

fn stat(rng: &mut Rng) -> i32 {
    up_to(rng, 30_000) as i32
}

fn minion(rng: &mut Rng, format: &Format, is_mover: bool) -> Minion {
    let mut minion = of_kind(rng, format, Kind::Minion).minion();
    minion.order = up_to(rng, 255) as u8;
    minion.silenced = rng.one_in(3);
    if rng.one_in(3) {
        return minion;
    }
    (minion.max_health, minion.damage) = (stat(rng), stat(rng));
    [minion.attack, minion.lasting_attack] = [(); 2].map(|()| stat(rng) - stat(rng));
    minion.enrage = rng.one_in(2).then(|| stat(rng));
    minion.keywords = Keywords::from_bits_truncate(up_to(rng, 0xffff) as u16);
    minion.concealed_by = [rng.one_in(2), rng.one_in(2)];
    minion.spell_damage = up_to(rng, 99) as u8;
    let mut givers = format.cards().to_vec();
    givers.retain(|&card| format.card(card).has_attachment());
    for _ in 0..up_to(rng, 200) {
        let (grant, caster) = (rng.choose(&givers).unwrap(), rng.choose(&Player::BOTH).unwrap());
        minion.grants = minion.grants.with_attached(*grant, *caster).unwrap_or(minion.grants);
    }
    minion.attacks_made = up_to(rng, 4) as u8;
    (minion.new_arrival, minion.borrowed) = (rng.one_in(2), is_mover && rng.one_in(2));
    minion
}

fn side(rng: &mut Rng, format: &Format, is_mover: bool) -> Side {
    let mut side = Side::new(*rng.choose(&Class::PLAYABLE).unwrap());
    side.hero = of_kind(rng, format, Kind::Hero).hero();
    if rng.one_in(2) {
        side.hero.max_health = stat(rng).max(1);
    }
    side.hero.health = up_to(rng, side.hero.max_health as u32).max(1) as i32;
    (side.hero.armor, side.fatigue) = (stat(rng), stat(rng));
    side.hero.attack = stat(rng) * i32::from(is_mover);
    side.hero.keywords.set(Keywords::FROZEN, rng.one_in(2));
    side.hero.keywords.set(Keywords::IMMUNE, rng.one_in(2));
    side.hero.attacks_made = up_to(rng, 4) as u8;
    side.power = of_kind(rng, format, Kind::HeroPower).id;
    [side.crystals, side.mana, side.overload] = [(); 3].map(|()| up_to(rng, 10) as u8);
    side.dead = minions(rng, format);

    let playable = |card: &Definition| card.kind.is_playable();
    for _ in 0..up_to(rng, 10) {
        let card = card(rng, format, playable);
        let mut held = HandCard::new(card.id);
        held.cost_change = up_to(rng, 40) as i8 - 20;
        held.attack_bonus = up_to(rng, 60) as u8 * u8::from(card.kind == Kind::Minion);
        side.hand.push(held);
    }
    side.deck = (0..up_to(rng, 60)).map(|_| card(rng, format, playable).id).collect();
    side.board = (0..up_to(rng, 7)).map(|_| minion(rng, format, is_mover)).collect();
    side.weapon = rng.one_in(2).then(|| {
        let mut weapon = of_kind(rng, format, Kind::Weapon).weapon();
        (weapon.attack, weapon.durability) = (stat(rng), stat(rng).max(1));
        weapon.order = up_to(rng, 255) as u8;
        weapon
    });
    for _ in 0..up_to(rng, 5) {
        let fresh = |card| side.secrets.iter().all(|secret| secret.card != card);
        let mut secret =
            Secret::new(card(rng, format, |card| card.is_secret() && fresh(card.id)).id);
        secret.order = up_to(rng, 255) as u8;
        side.secrets.push(secret);
    }
    side
}

fn position(rng: &mut Rng, format: &Format) -> Position {
    let mut position = format.position([Class::Mage; 2]);
    position.mover = *rng.choose(&Player::BOTH).unwrap();
    position.sides = Player::BOTH.map(|player| side(rng, format, player == position.mover));
    position.turn = 1 + up_to(rng, 88) as u8;
    position.cards_played = up_to(rng, 0xffff) as u16;
    (position.minion_played, position.power_used) = (rng.one_in(2), rng.one_in(2));
    position.died = minions(rng, format);
    for player in Player::BOTH {
        position.set_boons(player, &boons(rng, format));
    }
    if rng.one_in(8) {
        let mover = position.mover;
        position = format.position(position.sides.each_ref().map(|side| side.class));
        (position.phase, position.mover) = (Phase::Mulligan, mover);
        for (side, dealt) in position.sides.iter_mut().zip([3, 4]) {
            side.hand.resize(dealt, HandCard::new(CardId::Wisp));
            side.deck.resize(30 - dealt, CardId::Wisp);
        }
    } else if rng.one_in(4) && !position.sides[position.mover].deck.is_empty() {
        position.phase = Phase::Tracking;
    }
    position
}

#[test]
fn every_valid_position_prints_in_strict_form_and_reads_back() {
    let formats = [Format::classic(), Format::gvg()];
    for (format, index) in formats.into_iter().flat_map(|it| (0..500).map(move |n| (it, n))) {
        let position = position(&mut Rng::new(1, index), format);
        let text = Log::new(&position).unwrap().to_string();
        let read = Log::parse_strict(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(read.start(), &position.normalized().unwrap(), "{text}");
    }
}

#[test]
fn every_position_of_an_amended_format_reads_back_alone() {
    let format = amended();
    for index in 0..200 {
        let log = Log::new(&position(&mut Rng::new(3, index), &format)).unwrap();
        let text = log.to_string();
        let read = Log::parse_strict(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
        let mut start = read.start().clone();
        start.format = format.clone();
        assert_eq!(&start, log.start(), "{text}");
        assert_eq!(read, log);
    }
}

#[test]
fn the_golden_log_prints_as_it_reads() {
    let log = parse(EVERY_LINE);
    assert_eq!(log.to_string(), EVERY_LINE);

    let [first, second] = &log.start().sides;
    assert_eq!((first.mana, first.crystals, first.hero.max_health), (3, 7, 15));
    let yeti = second.board[0];
    assert_eq!((yeti.attack, yeti.lasting_attack, yeti.order), (8, 6, 3));
    assert_eq!(yeti.grants.iter().collect::<Vec<_>>(), [(Grant::Corruption, Player::First); 2]);
    assert_eq!(first.board[0].keywords, Keywords::FROZEN, "silence removes the printed Taunt");
}

#[test]
fn whatever_is_left_of_a_damaged_log_reads_back() {
    let words: Vec<&str> = EVERY_LINE.split_inclusive([' ', '\n', ':', '=', '/']).collect();
    let mut accepted = 0;
    for index in 0..3000 {
        let rng = &mut Rng::new(2, index);
        let mut damaged = words.clone();
        let noise = ["", "é", "-1 ", "0 ", ";", "\n", "99999999999 ", rng.choose(&words).unwrap()];
        damaged[rng.below(words.len() as u32) as usize] = rng.choose(&noise).unwrap();
        if let Ok(log) = Log::parse(damaged.concat().as_bytes()) {
            assert_eq!(Log::parse_strict(log.to_string().as_bytes()), Ok(log));
            accepted += 1;
        }
    }
    assert!(accepted > 100, "only {accepted} were read");
}
