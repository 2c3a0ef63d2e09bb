//! The network in floating point: its error on an example, and the gradient of that.
//!
//! Sums have a fixed order and nothing is fused, so every processor gets the same bits. All of it is
//! `inline(always)`, to be compiled for the instruction set of its caller.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use strum::EnumCount;

use super::examples::{END_BLOCK, END_ITEM, SHARE};
use crate::classic::network::chance_of;
use crate::classic::network::rows::{Block, HIDDEN, WIDTH};

const LANES: usize = 16;
const PARTS: usize = WIDTH / LANES;
/// The vectors of the later layers: one for each hidden unit and block, and then one that holds the
/// units' biases and their weights in the output.
pub const HEAD: usize = HIDDEN * Block::COUNT + 1;
const _: () = assert!(2 * HIDDEN <= WIDTH);

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vector(pub [f32; WIDTH]);

impl Vector {
    pub const ZERO: Vector = Vector([0.0; WIDTH]);
}

/// A vector in registers.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>([f32x16<S>; PARTS]);

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Wide([f32x16::splat(simd, 0.0); PARTS])
    }

    #[inline(always)]
    pub fn load(simd: S, vector: &Vector) -> Self {
        Wide::zero(simd).with(vector, |_, loaded| loaded)
    }

    #[inline(always)]
    pub fn store(self, vector: &mut Vector) {
        for (part, numbers) in self.0.into_iter().zip(vector.0.as_chunks_mut().0) {
            part.store_array(numbers);
        }
    }

    /// Combines each part with the vector's.
    #[inline(always)]
    pub fn with(
        mut self,
        vector: &Vector,
        combine: impl Fn(f32x16<S>, f32x16<S>) -> f32x16<S>,
    ) -> Self {
        for (part, numbers) in self.0.iter_mut().zip(vector.0.as_chunks().0) {
            *part = combine(*part, f32x16::load_array_ref(part.simd, numbers));
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, vector: &Vector, times: f32) -> Self {
        self.with(
            vector,
            #[inline(always)]
            |sum, added| sum + added * times,
        )
    }

    #[inline(always)]
    pub fn add_to(self, vector: &mut Vector, times: f32) {
        self.with(
            vector,
            #[inline(always)]
            |added, sum| sum + added * times,
        )
        .store(vector);
    }
}

/// The rows of a format and the later layers, or their gradients.
pub struct Layers<R> {
    pub rows: R,
    pub head: R,
}

/// An item of a block, before it is rectified.
pub struct Item {
    sum: Vector,
    block: usize,
    marks: Range<usize>,
    shared: Range<usize>,
}

/// Adds the gradient of the cross-entropy to `gradient`, and gives the squared error.
#[inline(always)]
pub fn accumulate<S: Simd>(
    simd: S,
    net: &Layers<&[Vector]>,
    (marks, target): (&[u16], f32),
    gradient: &mut Layers<&mut [Vector]>,
    items: &mut Vec<Item>,
) -> f32 {
    let pooled = pool(simd, net.rows, marks, items);
    let (biases, output) = net.head[HEAD - 1].0.split_at(HIDDEN);
    let (mut units, mut log_odds) = ([0.0; HIDDEN], 0.0);
    for (index, unit) in units.iter_mut().enumerate() {
        let mut products = f32x16::splat(simd, 0.0);
        for (inputs, weights) in pooled.iter().zip(&net.head[index * Block::COUNT..]) {
            let [a, b, c, d] = Wide::load(simd, inputs)
                .with(
                    weights,
                    #[inline(always)]
                    |a, b| a * b,
                )
                .0;
            products += (a + b) + (c + d);
        }
        *unit = (products.to_array().into_iter().sum::<f32>() + biases[index]).max(0.0);
        log_odds += *unit * output[index];
    }
    let error = chance_of(log_odds) - target;

    let mut blame = [Vector::ZERO; Block::COUNT];
    for (index, &unit) in units.iter().enumerate().filter(|&(_, &unit)| unit > 0.0) {
        let share = error * output[index];
        gradient.head[HEAD - 1].0[index] += share;
        gradient.head[HEAD - 1].0[HIDDEN + index] += error * unit;
        for (block, inputs) in pooled.iter().enumerate() {
            let vector = index * Block::COUNT + block;
            Wide::load(simd, inputs).add_to(&mut gradient.head[vector], share);
            Wide::load(simd, &net.head[vector]).add_to(&mut blame[block], share);
        }
    }
    for block in items.chunk_by(|a, b| a.block == b.block) {
        let mut all = Vector::ZERO;
        for item in block {
            let zero = f32x16::splat(simd, 0.0);
            let passed = Wide::load(simd, &blame[item.block]).with(
                &item.sum,
                #[inline(always)]
                |blame, sum| sum.simd_gt(zero).select(blame, zero),
            );
            for &row in &marks[item.marks.clone()] {
                passed.add_to(&mut gradient.rows[usize::from(row)], 1.0);
            }
            passed.add_to(&mut all, 1.0);
        }
        let all = Wide::load(simd, &all);
        for &row in &marks[block[0].shared.clone()] {
            all.add_to(&mut gradient.rows[usize::from(row)], 1.0);
        }
    }
    error * error
}

#[inline(always)]
fn pool<S: Simd>(
    simd: S,
    rows: &[Vector],
    marks: &[u16],
    items: &mut Vec<Item>,
) -> [Vector; Block::COUNT] {
    let mut pooled = [Vector::ZERO; Block::COUNT];
    let (mut sum, mut shared_sum) = (Wide::zero(simd), Vector::ZERO);
    let (mut block, mut first, mut shared) = (0, 0, 0..0);
    items.clear();
    for (index, &mark) in marks.iter().enumerate() {
        match mark {
            SHARE => {
                sum.store(&mut shared_sum);
                shared = first..index;
            }
            END_ITEM => {
                let mut item =
                    Item { sum: Vector::ZERO, block, marks: first..index, shared: shared.clone() };
                sum.store(&mut item.sum);
                items.push(item);
                sum.with(
                    &pooled[block],
                    #[inline(always)]
                    |sum, pooled| pooled + sum.max(0.0),
                )
                .store(&mut pooled[block]);
                sum = Wide::load(simd, &shared_sum);
            }
            END_BLOCK => {
                (block, shared, shared_sum, sum) = (block + 1, 0..0, Vector::ZERO, Wide::zero(simd))
            }
            row => {
                sum = sum.plus(&rows[usize::from(row)], 1.0);
                continue;
            }
        }
        first = index + 1;
    }
    pooled
}
