//! Runs a network on positions, in whole numbers, so that every processor gets the same result.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32, i32x16};
use rustc_hash::FxHashMap;
use stoker_engine::Player;
use stoker_engine::classic::State;
use strum::EnumCount;

use super::inputs::{self, Sink};
use super::layout::Layout;
use super::rows::{Block, HIDDEN, POOLED, Row, WIDTH};
use super::weights::{LAYER_ONE, ROW_ONE, Weights};

const LANES: usize = 32;
const PARTS: usize = WIDTH / LANES;
/// The vectors that hold the hidden units' weights for a pair of inputs.
const HIDDEN_PARTS: usize = 2 * HIDDEN / LANES;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<const N: usize>([[i16; LANES]; N]);

/// A network, with its rows worked out for one format.
pub struct Evaluator {
    level: Level,
    rows: Vec<Lanes<PARTS>>,
    /// For each two inputs, each hidden unit's two weights side by side.
    pairs: Vec<Lanes<HIDDEN_PARTS>>,
    biases: [i32; HIDDEN],
    output: [i32; HIDDEN],
}

/// An evaluator for one player, with the rows that stay the same through a turn.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    evaluator: &'a Evaluator,
    viewer: Player,
    steady: Lanes<PARTS>,
}

impl Evaluator {
    pub fn new(weights: &Weights, layout: &Layout) -> Evaluator {
        let stored: FxHashMap<_, _> = weights.vectors().collect();
        let names = layout.names.iter().map(|(place, fact)| (place.as_str(), fact.as_str()));
        let vectors: Vec<_> = names.map(|name| stored.get(&name).map(|it| it.get())).collect();
        let mut rows = vec![Lanes([[0; LANES]; PARTS]); Row::COUNT];
        for (row, recipe) in &layout.recipes {
            let mut sum = [0.0; WIDTH];
            for &(vector, amount) in recipe {
                let Some(vector) = &vectors[vector as usize] else { continue };
                sum.iter_mut().zip(vector).for_each(|(sum, weight)| *sum += amount * weight);
            }
            let whole = sum.map(|weight| (weight * ROW_ONE as f32).round() as i16);
            rows[row.index()].0.as_flattened_mut().copy_from_slice(&whole);
        }
        let mut pairs = vec![Lanes([[0; LANES]; HIDDEN_PARTS]); POOLED / 2];
        for (index, &weight) in weights.hidden.iter().enumerate() {
            let (unit, input) = (index / POOLED, index % POOLED);
            pairs[input / 2].0.as_flattened_mut()[2 * unit + input % 2] = weight;
        }
        let biases = std::array::from_fn(|unit| weights.biases[unit]);
        let output = std::array::from_fn(|unit| weights.output[unit].into());
        Evaluator { level: Level::new(), rows, pairs, biases, output }
    }

    /// For `viewer` in this game, by what it can see.
    pub fn judge(&self, game: &State, viewer: Player) -> Judge<'_> {
        self.judge_with(viewer, inputs::own_deck(game, viewer))
    }

    /// The log-odds that `viewer` wins, with all cards face up.
    pub fn open_worth(&self, game: &State, viewer: Player) -> f32 {
        let rows = inputs::own_deck(game, viewer).chain(inputs::hidden_cards(game, viewer));
        self.judge_with(viewer, rows).worth(game)
    }

    fn judge_with(&self, viewer: Player, rows: impl Iterator<Item = Row>) -> Judge<'_> {
        let steady = dispatch!(self.level, simd => {
            let mut sums = Sums::new(simd, &self.rows, &Lanes([[0; LANES]; PARTS]));
            for row in rows {
                sums.add(row);
            }
            Lanes(sums.item.map(|part| part.to_array()))
        });
        Judge { evaluator: self, viewer, steady }
    }

    #[inline(always)]
    fn finish<S: Simd>(&self, simd: S, pooled: &[[[i16; LANES]; PARTS]; Block::COUNT]) -> f32 {
        let mut units: [i32x16<S>; HIDDEN_PARTS] = [i32x16::splat(simd, 0); HIDDEN_PARTS];
        for (sum, biases) in units.iter_mut().zip(self.biases.as_chunks().0) {
            *sum = i32x16::load_array_ref(simd, biases);
        }
        let inputs = pooled.as_flattened().as_flattened().as_chunks::<2>().0;
        for (&[first, second], weights) in inputs.iter().zip(&self.pairs) {
            let pair = i32::from(first as u16) | i32::from(second) << 16;
            let pair: i16x32<S> = i32x16::splat(simd, pair).bitcast();
            for (sum, weights) in units.iter_mut().zip(&weights.0) {
                *sum += pair.pairwise_dot_product(i16x32::load_array_ref(simd, weights));
            }
        }
        let mut total = i32x16::splat(simd, 0);
        for (sum, weights) in units.into_iter().zip(self.output.as_chunks().0) {
            total += (sum.max(0) >> ROW_ONE.ilog2()) * i32x16::load_array_ref(simd, weights);
        }
        total.reduce_sum() as f32 / (LAYER_ONE * LAYER_ONE) as f32
    }
}

impl Judge<'_> {
    /// The log-odds that its player wins, if that does no more before the opponent's turn.
    pub fn worth(&self, game: &State) -> f32 {
        self.worth_at(self.evaluator.level, game)
    }

    pub(super) fn worth_at(&self, level: Level, game: &State) -> f32 {
        dispatch!(level, simd => {
            let mut sums = Sums::new(simd, &self.evaluator.rows, &self.steady);
            inputs::describe(game, self.viewer, &mut sums);
            self.evaluator.finish(simd, &sums.pooled)
        })
    }
}

/// All of it is `inline(always)`, to be compiled for the instruction set of its caller.
struct Sums<'a, S: Simd> {
    simd: S,
    rows: &'a [Lanes<PARTS>],
    item: [i16x32<S>; PARTS],
    shared: [i16x32<S>; PARTS],
    block: [i16x32<S>; PARTS],
    pooled: [[[i16; LANES]; PARTS]; Block::COUNT],
}

impl<'a, S: Simd> Sums<'a, S> {
    #[inline(always)]
    fn new(simd: S, rows: &'a [Lanes<PARTS>], start: &Lanes<PARTS>) -> Self {
        let zero = [i16x32::splat(simd, 0); PARTS];
        let mut item = zero;
        for (sum, start) in item.iter_mut().zip(&start.0) {
            *sum = i16x32::load_array_ref(simd, start);
        }
        let pooled = [[[0; LANES]; PARTS]; Block::COUNT];
        Sums { simd, rows, item, shared: zero, block: zero, pooled }
    }
}

impl<S: Simd> Sink for Sums<'_, S> {
    #[inline(always)]
    fn share(&mut self) {
        self.shared = self.item;
    }

    #[inline(always)]
    fn add(&mut self, row: Row) {
        for (sum, weights) in self.item.iter_mut().zip(&self.rows[row.index()].0) {
            *sum = sum.saturating_add(i16x32::load_array_ref(self.simd, weights));
        }
    }

    #[inline(always)]
    fn end_item(&mut self) {
        for (sum, item) in self.block.iter_mut().zip(self.item) {
            *sum = sum.saturating_add(item.max(0));
        }
        self.item = self.shared;
    }

    #[inline(always)]
    fn end_block(&mut self, block: Block) {
        for (pooled, sum) in self.pooled[block as usize].iter_mut().zip(self.block) {
            sum.store_array(pooled);
        }
        let zero = [i16x32::splat(self.simd, 0); PARTS];
        (self.item, self.shared, self.block) = (zero, zero, zero);
    }
}
