use stoker_engine::Player;
use stoker_engine::chance::NoChance;
use stoker_engine::classic::{
    CardId, Class, EventKind, HandCard, HandSlot, Hero, Minion, Move, Place, Target,
};

use super::*;

/// Fireball on a Wisp.
fn fireball() -> (Snapshot, Move, State) {
    let mut position = Position::new([Class::Mage, Class::Priest]);
    position.sides[0].hand.push(HandCard::new(CardId::Fireball));
    position.sides[1].board.push(Minion::new(CardId::Wisp));
    let state = State::new(&position).unwrap();
    let target = Some(Target::Enemy(Place(1)));
    (state.snapshot(), Move::Play { slot: HandSlot(0), choice: None, at: None, target }, state)
}

#[test]
fn a_story_that_keeps_the_played_card_or_the_dead_minion_is_refused() {
    let (before, mv, mut state) = fireball();
    let told = state.play_traced(mv, &mut NoChance).unwrap();
    let check = |told| story::check(&before, mv, &told, &state.snapshot());
    let (mut with_card, mut with_minion) = (told.clone(), told);
    with_card.kept_cards[0].push(HandSlot(0));
    assert_eq!(
        check(with_card),
        Err(Discrepancy::Audit("the story keeps a card that left a hand"))
    );
    with_minion.minions.extend(with_minion.events.iter().find_map(|event| match event.kind {
        EventKind::Died(minion) => Some(minion),
        _ => None,
    }));
    assert_eq!(
        check(with_minion),
        Err(Discrepancy::Audit("the story mistakes which minion is which"))
    );
}

#[test]
fn a_story_that_lacks_an_event_is_refused() {
    let (before, mv, mut state) = fireball();
    let mut told = state.play_traced(mv, &mut NoChance).unwrap();
    let after = state.snapshot();
    assert_eq!(story::check(&before, mv, &told, &after), Ok(()));
    told.events.pop();
    let checked = story::check(&before, mv, &told, &after);
    assert_eq!(checked, Err(Discrepancy::Audit("the story miscounts a row")));
}

#[test]
fn the_story_tells_the_death_of_a_destroyed_hero() {
    let mut position = Position::new([Class::Warlock, Class::Warlock]);
    position.sides[0].hand.push(HandCard::new(CardId::SacrificialPact));
    position.sides[1].hero = Hero::new(CardId::LordJaraxxusHero);
    let mut state = State::new(&position).unwrap();
    let (before, target) = (state.snapshot(), Some(Target::Enemy(Place::HERO)));
    let mv = Move::Play { slot: HandSlot(0), choice: None, at: None, target };
    let told = state.play_traced(mv, &mut NoChance).unwrap();
    assert_eq!(state.outcome(), Some(Outcome::Win(Player::First)));
    assert_eq!(story::check(&before, mv, &told, &state.snapshot()), Ok(()));
}

#[test]
fn a_cycle_names_the_weapon_that_turns_healing() {
    let log = r#"rules classic
card thorn = { name = "Thorn", type = "weapon", health = 1, triggers = [{ on = "heal", do = [] }], passives = ["healing-hurts"] }
card medic = { name = "Medic", type = "minion", health = 1, triggers = [{ on = "hit", do = [{ heal = { to = "other", amount = 1 } }] }] }
mover 2
player 1 mage
board medic
player 2 mage
board medic:attack=1
weapon thorn
begin
"#;
    let log = stoker_engine::classic::log::Log::parse(log.as_bytes()).unwrap();
    let mut state = State::new(log.start()).unwrap();
    let attack = Move::Attack { attacker: Place(1), defender: Place::HERO };
    let told = state.play_traced(attack, &mut NoChance).unwrap();
    let Some(Overflow::Triggers(cycle)) = state.overflow() else { panic!("it does not run away") };
    let mut named: Vec<_> = cycle.cards().map(CardId::slug).collect();
    named.sort_unstable();
    assert_eq!(named, ["medic", "thorn"]);
    assert_eq!(story::check_cycle(&told, cycle), Ok(()));
}

#[test]
fn a_state_must_fit_its_snapshot() {
    let (mut snapshot, _, state) = fireball();
    let rng = &mut Rng::new(0, 0);
    assert_eq!(accessors::check(&state, &snapshot), Ok(()));
    assert_eq!(knowledge::check(&state, &snapshot, rng), Ok(()));
    snapshot.position.sides[1].hero.armor += 1;
    assert!(accessors::check(&state, &snapshot).is_err());
    assert!(knowledge::check(&state, &snapshot, rng).is_err());
}
