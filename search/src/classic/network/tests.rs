use fearless_simd::Level;
use stoker_engine::classic::{Format, State};
use stoker_engine::{Game, Rng};

use super::{Network, chance_of};

/// Every position of a random game of each of the format's decks.
fn positions(format: &'static Format) -> impl Iterator<Item = State> {
    format.decks().iter().zip(0..).flat_map(move |(deck, seed)| {
        let mut rng = Rng::new(seed, 0);
        let start = format.deal(&deck.against(deck).shuffled(&mut rng));
        std::iter::successors(Some(start), move |&(mut game)| {
            game.play_random(&mut rng, &mut Rng::new(seed, 1));
            game.outcome().is_none().then_some(game)
        })
    })
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let evaluator = Network::built_in(Format::gvg()).evaluator(Format::gvg());
    let mut judged = 0;
    for game in positions(Format::gvg()) {
        let judge = evaluator.judge(&game, game.mover());
        for level in levels() {
            assert_eq!(judge.worth_at(level, &game).to_bits(), judge.worth(&game).to_bits());
        }
        judged += 1;
    }
    assert!(judged > 300, "{judged}");
}

/// Those of this processor.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels.push(Level::new());
    levels
}

#[test]
fn the_chance_is_the_logistic_function_and_never_certain() {
    for log_odds in (-80..=80).map(|tenths| tenths as f32 / 10.0) {
        let exact = 1.0 / (1.0 + (-log_odds).exp());
        assert!((chance_of(log_odds) - exact).abs() < 1e-5, "{log_odds}");
    }
    assert!(chance_of(f32::MAX) < 1.0 && chance_of(f32::MIN) > 0.0);
}
