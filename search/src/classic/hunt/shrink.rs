//! Cuts a scene down to the cards and moves that matter.

use stoker_engine::Player;

use super::goal::{Goal, Nearness};
use super::scene::Scene;
use crate::shrink::Shrinker;

/// The result reaches the goal, and would not with any one card or move fewer.
pub(super) fn shrink<'a>(goal: Goal, scene: Scene<'a>) -> Scene<'a> {
    let reaches =
        |scene: &Scene| scene.play(goal).is_some_and(|turn| turn.nearness == Nearness::Reached);
    let edited = |scene: &Scene<'a>, edit: &dyn Fn(&mut Scene)| {
        let mut scene = scene.clone();
        edit(&mut scene);
        scene.line = scene.play(goal).map(|turn| turn.into_line(0)).unwrap_or_default();
        scene
    };
    let mut shrinker = Shrinker::new(edited(&scene, &|_| {}), &reaches);
    shrinker.repeat(|shrinker| {
        shrinker.by_chunks(
            |scene| scene.cards.len(),
            |scene, chunk| edited(scene, &|it| drop(it.cards.drain(chunk.clone()))),
        );
        shrinker.by_chunks(
            |scene| scene.line.len(),
            |scene, chunk| edited(scene, &|it| drop(it.line.drain(chunk.clone()))),
        );
        // A card may be needed only to undo another, as a silence that removes a Taunt.
        let base = shrinker.best().clone();
        let pairs = (0..base.cards.len()).flat_map(|high| (0..high).map(move |low| [high, low]));
        let without =
            |pair: [usize; 2]| edited(&base, &|it| _ = pair.map(|at| it.cards.remove(at)));
        shrinker.attempt_any(pairs.map(without));
    });
    for player in Player::BOTH {
        let base = shrinker.best().clone();
        let with_deck = |size| edited(&base, &|it| it.decks[player] = size);
        shrinker.lower(0..base.decks[player], with_deck);
    }
    shrinker.into_best()
}
