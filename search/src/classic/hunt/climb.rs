//! One case of a hunt: a random scene, changed a card or a move at a time towards the goal.

use stoker_engine::classic::{CardId, Class, Move, Place, Target};
use stoker_engine::{Game, MoveSet, Player, Rng};

use super::goal::{Goal, Nearness};
use super::ground::Ground;
use super::scene::{Scene, Turn, Zone};
use crate::classic::lethal::intent::{aim, source};

/// Changes tried in one case.
const STEPS: u32 = 1500;
/// Moves kept after the last that helped, since a later change may make them help.
const SPARE_MOVES: usize = 1;

/// A scene that reaches the goal, if this case finds one.
pub(super) fn climb<'a>(ground: &'a Ground, goal: Goal, rng: &mut Rng) -> Option<Scene<'a>> {
    let mut scene = Scene::empty(ground, [ground.class(rng), ground.class(rng)], rng.next_u64());
    // Other cards would crowd out a new one, so half the cases never let go of the first.
    let keeps_new = ground.has_new_cards() && rng.one_in(2);
    let has_new = |scene: &Scene| scene.cards.iter().any(|it| ground.is_favoured(it.1));
    let mut nearness = Nearness::Short(0);
    for _ in 0..STEPS {
        let mut next = scene.clone();
        let new = if rng.one_in(4) { None } else { change_a_card(&mut next, rng) };
        if keeps_new && has_new(&scene) && !has_new(&next) {
            continue;
        }
        let Some(turn) = improvise(goal, &next, new, rng) else { continue };
        // A small step back now and then leads off a peak that is too low.
        let slack = if rng.one_in(16) { 2 } else { 0 };
        let reached = turn.nearness;
        next.line = turn.into_line(SPARE_MOVES);
        match reached {
            Nearness::Reached => return Some(next),
            Nearness::Short(near) if Nearness::Short(near + slack) >= nearness => {
                (scene, nearness) = (next, reached);
            }
            Nearness::Short(_) => {}
        }
    }
    None
}

/// Brings in a card, often in another's stead, and returns it.
fn change_a_card(scene: &mut Scene, rng: &mut Rng) -> Option<CardId> {
    let zone = match rng.below(8) {
        0..5 => Zone::Hand,
        5..7 => Zone::InPlay(Player::First),
        _ => Zone::InPlay(Player::Second),
    };
    let (ground, class) = (scene.ground, scene.classes[zone.owner()]);
    let pool = ground.pool(class);
    let is_neutral = |&card: &CardId| ground.format.card(card).class == Class::Neutral;
    // Class cards are the fewer and do more, and a second copy is a good guess.
    let card = match (ground.favourite(class, rng), rng.below(8)) {
        (Some(card), _) => card,
        (_, 0) => rng.choose(&scene.cards).map(|it| it.1).filter(|it| pool.contains(it))?,
        (_, 1..4) => *rng.choose(pool)?,
        _ => (0..8).filter_map(|_| rng.choose(pool).copied()).min_by_key(is_neutral)?,
    };
    let mut evict = rng.one_in(2);
    while evict || !scene.has_room(zone, card) {
        evict = false;
        let rivals: Vec<_> =
            (0..scene.cards.len()).filter(|&at| scene.cards[at].0 == zone).collect();
        let (_, old) = scene.cards.remove(*rng.choose(&rivals)?);
        if scene.cards.iter().all(|it| it.1 != old) {
            scene.line.iter_mut().for_each(|intent| *intent = intent.replacing(old, card));
        }
    }
    scene.cards.insert(rng.below(scene.cards.len() as u32 + 1) as usize, (zone, card));
    Some(card)
}

/// Follows the line, with one move slipped in, perhaps one left out, and blows at the end.
fn improvise(goal: Goal, scene: &Scene, new: Option<CardId>, rng: &mut Rng) -> Option<Turn> {
    let mut line = scene.line.clone();
    if !line.is_empty() && rng.one_in(3) {
        line.remove(rng.below(line.len() as u32) as usize);
    }
    let (early, late) = line.split_at(rng.below(line.len() as u32 + 1) as usize);
    let mut turn = scene.start(goal)?;
    turn.follow(early);
    let state = turn.state;
    let is_new = new.is_some_and(|new| line.iter().all(|intent| intent.source() != Some(new)));
    if !(is_new && play_any(&mut turn, rng, |mv| source(&state, mv) == new)) {
        play_any(&mut turn, rng, |mv| mv != Move::End || late.is_empty());
    }
    turn.follow(late);
    let victim = match goal {
        Goal::Suicide => Target::Friendly(Place::HERO),
        Goal::Loop | Goal::Otk => Target::Enemy(Place::HERO),
    };
    while play_any(&mut turn, rng, |mv| aim(mv) == Some(victim)) {}
    Some(turn)
}

fn play_any(turn: &mut Turn, rng: &mut Rng, wanted: impl Fn(Move) -> bool) -> bool {
    if turn.is_over() {
        return false;
    }
    let moves: Vec<Move> = turn.state.legal_moves().iter().filter(|&mv| wanted(mv)).collect();
    rng.choose(&moves).is_some_and(|&mv| turn.play(mv))
}
