//! Positions and their arrays, for the tests of the encoding.

use stoker_engine::classic::{Format, State};
use stoker_engine::{Game, MoveSet, Player, Rng};
use stoker_search::classic::generate::{Pool, Profile, Spec};
use stoker_search::classic::invent::make_up;
use stoker_search::learn::{Encode, Encoding};

pub fn random_game<G: Game>(start: G, mut rng: Rng) -> impl Iterator<Item = G> {
    let next = move |game: &G| {
        let (mv, mut next) = (game.legal_moves().random(&mut rng)?, game.clone());
        next.play_unchecked(mv, &mut rng);
        Some(next)
    };
    std::iter::successors(Some(start), next).take(300)
}

/// Endless positions, last ones included: from random decks, and from dense set-ups.
fn positions(format: &Format) -> impl Iterator<Item = State> + use<> {
    let spec = |profile| Spec { ops: 0, profile, pool: Pool::of(format), decks: None };
    let specs = [Profile::Uniform, Profile::Dense].map(spec);
    (0..).flat_map(move |number| {
        let start = specs[number as usize % 2].playthrough(Rng::new(1, number));
        random_game(State::new(start.start()).unwrap(), Rng::new(2, number))
    })
}

/// Both built-in formats, with so many positions each, and made-up ones with a tenth in all.
pub fn all_formats(count: usize) -> impl Iterator<Item = State> {
    let made_up = (0..10).map(|seed| make_up(Format::gvg(), &mut Rng::new(seed, 0)).unwrap());
    let built_in = [Format::classic(), Format::gvg()].map(|it| positions(it).take(count));
    built_in
        .into_iter()
        .flatten()
        .chain(made_up.flat_map(move |it| positions(&it).take(count / 100)))
}

pub fn observe<G: Encode>(game: &G, viewer: Player) -> Vec<f32> {
    let mut observation = vec![f32::NAN; game.encoding().observation_len()];
    game.encoding().write_observation(game, viewer, &mut observation);
    observation
}

pub fn mask_of<G: Encode>(game: &G) -> Vec<bool> {
    let mut mask = vec![true; game.encoding().action_count()];
    game.encoding().write_mask(game, &mut mask);
    mask
}
