//! Fits a network's vectors to examples, by Adam.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use stoker_engine::Rng;

use super::examples::Example;
use super::gradient::{self, HEAD, Layers, Vector, Wide};
use crate::classic::network::Network;
use crate::classic::network::facts::WHOLE_TEXT;
use crate::classic::network::layout::Layout;
use crate::classic::network::rows::{HIDDEN, POOLED, Row, WIDTH};
use crate::classic::network::weights::{self, LAYER_ONE, ROW_ONE, Weights};

/// How much of the last steps' gradients, and of their squares, a step keeps.
const MOMENTUM: f32 = 0.9;
const PATIENCE: f32 = 0.998;
/// How much of the running mean of the values it keeps.
const STEADINESS: f32 = 0.996;
const DECAY: f32 = 0.05;
/// Keeps a rare fact's few gradients from making full steps.
const LEAST_SPREAD: f32 = 0.02;
const PASSES: usize = 2;
const BATCH: usize = 1024;
const TEXTS_PER_HIDDEN: u32 = 12;

/// The layout's vectors and then the head's, four times over.
#[derive(Clone)]
pub struct Learner {
    layout: Arc<Layout>,
    pub steps: u64,
    pub values: Vec<Vector>,
    /// A running mean of the values, which is steadier, and is what plays.
    pub means: Vec<Vector>,
    pub momenta: Vec<Vector>,
    pub squares: Vec<Vector>,
}

impl Learner {
    pub fn new(layout: Arc<Layout>, rng: &mut Rng) -> Learner {
        let mut noise = |size: f32| {
            Vector([(); WIDTH].map(|()| size * (rng.below(2001) as f32 / 1000.0 - 1.0)))
        };
        // A fact that no game has taught must add nothing.
        let size = |(place, _): &(String, String)| {
            if place.starts_with("card") { 0.0 } else { 0.06 }
        };
        let mut values: Vec<_> = layout.names.iter().map(size).map(&mut noise).collect();
        values.extend([0.1; HEAD].map(noise));
        let zeros = vec![Vector::ZERO; values.len()];
        Learner {
            layout,
            steps: 0,
            means: values.clone(),
            values,
            momenta: zeros.clone(),
            squares: zeros,
        }
    }

    /// Goes through the examples a few times. Gives the sum of its squared errors in the first pass,
    /// when they are new.
    pub fn learn(&mut self, examples: &[Example], rate: f32, rng: &mut Rng) -> f64 {
        let mut order: Vec<_> = examples.iter().collect();
        let mut work = Work::new(self.values.len());
        let mut errors = Vec::new();
        for _ in 0..PASSES {
            rng.shuffle(&mut order);
            let size = order.len().div_ceil(order.len().div_ceil(BATCH).max(1));
            let step = |batch| dispatch!(Level::new(), simd => self.step(simd, batch, rate, &mut work, rng));
            errors.push(order.chunks(size.max(1)).map(step).sum());
        }
        errors[0]
    }

    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        batch: &[&Example],
        rate: f32,
        work: &mut Work,
        rng: &mut Rng,
    ) -> f64 {
        let Work { rows, row_gradients, gradients, is_hidden } = work;
        let named = self.layout.names.len();
        // Some cards go without the vector of their whole text, as a new card must.
        for (is_hidden, (_, fact)) in is_hidden.iter_mut().zip(&self.layout.names) {
            *is_hidden = fact.starts_with(WHOLE_TEXT) && rng.one_in(TEXTS_PER_HIDDEN);
        }
        for (row, recipe) in &self.layout.recipes {
            let mut sum = Wide::zero(simd);
            for &(vector, amount) in recipe.iter().filter(|it| !is_hidden[it.0 as usize]) {
                sum = sum.plus(&self.values[vector as usize], amount);
            }
            sum.store(&mut rows[row.index()]);
        }

        let net = Layers { rows: &rows[..], head: &self.values[named..] };
        let mut gradient = Layers { rows: &mut row_gradients[..], head: &mut gradients[named..] };
        let (mut items, mut errors) = (Vec::new(), 0.0);
        for example in batch {
            let case = (example.marks(rng.one_in(2)), example.target);
            errors += f64::from(gradient::accumulate(simd, &net, case, &mut gradient, &mut items));
        }

        for (row, recipe) in &self.layout.recipes {
            let gradient = Wide::load(simd, &row_gradients[row.index()]);
            row_gradients[row.index()] = Vector::ZERO;
            for &(vector, amount) in recipe.iter().filter(|it| !is_hidden[it.0 as usize]) {
                gradient.add_to(&mut gradients[vector as usize], amount);
            }
        }
        self.descend(simd, gradients, rate);
        errors
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, gradients: &mut [Vector], rate: f32) {
        self.steps += 1;
        let patience = PATIENCE.min(1.0 - 1.0 / self.steps as f32);
        let steadiness = STEADINESS.min(1.0 - 10.0 / (self.steps + 9) as f32);
        let keep = 1.0 - rate * DECAY;
        for (index, gradient) in gradients.iter_mut().enumerate() {
            let gradient = Wide::load(simd, &std::mem::replace(gradient, Vector::ZERO));
            let (momentum, square) = (&mut self.momenta[index], &mut self.squares[index]);
            // The tiny terms keep what fades from becoming subnormal, which is slow.
            gradient
                .with(
                    momentum,
                    #[inline(always)]
                    |new, old| old * MOMENTUM + new * (1.0 - MOMENTUM) + 1e-20,
                )
                .store(momentum);
            gradient
                .with(
                    square,
                    #[inline(always)]
                    |new, old| old * patience + new * new * (1.0 - patience) + 1e-20,
                )
                .store(square);
            let value = Wide::load(simd, momentum)
                .with(
                    square,
                    #[inline(always)]
                    |momentum, square| momentum / (square.sqrt() + LEAST_SPREAD),
                )
                .with(
                    &self.values[index],
                    #[inline(always)]
                    |slope, value| value * keep - slope * rate,
                );
            value.store(&mut self.values[index]);
            let mean = &mut self.means[index];
            value
                .with(
                    mean,
                    #[inline(always)]
                    |new, old| old * steadiness + new * (1.0 - steadiness),
                )
                .store(mean);
        }
    }

    /// What it has learnt, in whole numbers.
    pub fn network(&self) -> Network {
        let (named, head) = self.means.split_at(self.layout.names.len());
        let mut places: Vec<(String, Vec<_>)> = Vec::new();
        let matters =
            |Vector(numbers): &Vector| numbers.iter().any(|it| it.abs() * ROW_ONE as f32 > 0.5);
        for ((place, fact), vector) in
            self.layout.names.iter().zip(named).filter(|it| matters(it.1))
        {
            let stored = (fact.clone(), weights::Vector::new(&vector.0));
            match places.last_mut().filter(|(last, _)| last == place) {
                Some((_, vectors)) => vectors.push(stored),
                None => places.push((place.clone(), vec![stored])),
            }
        }
        let whole = |number: &f32| (number * LAYER_ONE as f32).round() as i16;
        let hidden =
            head.iter().flat_map(|vector| &vector.0).take(HIDDEN * POOLED).map(whole).collect();
        let (biases, output) = head[HEAD - 1].0.split_at(HIDDEN);
        let biases = biases.iter().map(|bias| (bias * (ROW_ONE * LAYER_ONE) as f32).round() as i32);
        let output = output[..HIDDEN].iter().map(whole).collect();
        Network::new(Weights { places, hidden, biases: biases.collect(), output })
    }
}

/// Room for a step.
struct Work {
    rows: Vec<Vector>,
    row_gradients: Vec<Vector>,
    gradients: Vec<Vector>,
    is_hidden: Vec<bool>,
}

impl Work {
    fn new(vectors: usize) -> Work {
        let zeros = |count| vec![Vector::ZERO; count];
        let (rows, row_gradients) = (zeros(Row::COUNT), zeros(Row::COUNT));
        Work { rows, row_gradients, gradients: zeros(vectors), is_hidden: vec![false; vectors] }
    }
}
