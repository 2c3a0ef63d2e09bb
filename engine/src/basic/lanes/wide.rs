//! A `u64` in every lane, with the operators of a plain one.
//!
//! All of it is `inline(always)`: code is compiled for an instruction set only where it is inlined
//! into the function that enables that set.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;

/// Two vectors. A move is one long chain of dependent instructions, and two chains side by side
/// keep the processor busy.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd>(S::u64s, S::u64s);

/// A `bool` in every lane.
#[derive(Clone, Copy)]
pub(super) struct Mask<S: Simd>(S::mask64s, S::mask64s);

impl<S: Simd> Wide<S> {
    const HALF: usize = size_of::<S::u64s>() / size_of::<u64>();
    pub const LANES: usize = 2 * Self::HALF;

    #[inline(always)]
    pub fn lane_numbers(simd: S) -> Self {
        let low = S::u64s::from_fn(simd, |lane| lane as u64);
        Wide(low, low + Self::HALF as u64)
    }

    /// `value` in every lane.
    #[inline(always)]
    pub fn all(self, value: u64) -> Self {
        let vector = S::u64s::splat(self.0.token(), value);
        Wide(vector, vector)
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> u64 {
        if lane < Self::HALF { self.0[lane] } else { self.1[lane - Self::HALF] }
    }

    /// Compares as signed numbers, for which AVX2 has an instruction.
    #[inline(always)]
    pub fn below(self, other: Self) -> Mask<S> {
        Mask(
            self.0.bitcast::<S::i64s>().simd_lt(other.0.bitcast::<S::i64s>()),
            self.1.bitcast::<S::i64s>().simd_lt(other.1.bitcast::<S::i64s>()),
        )
    }

    #[inline(always)]
    pub fn is_positive(self) -> Mask<S> {
        self.all(0).below(self)
    }

    /// The product of the low halves, which is one instruction where a full product is several.
    #[inline(always)]
    pub fn times_low(self, other: Self) -> Self {
        (self & 0xffff_ffff) * (other & 0xffff_ffff)
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Wide(self.0.count_ones(), self.1.count_ones())
    }

    #[inline(always)]
    pub fn rotate_left(self, bits: u32) -> Self {
        self << bits | self >> (64 - bits)
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn select(self, yes: Wide<S>, no: Wide<S>) -> Wide<S> {
        Wide(self.0.select(yes.0, no.0), self.1.select(yes.1, no.1))
    }

    /// `value` where the mask holds, and 0 elsewhere.
    #[inline(always)]
    pub fn keep(self, value: Wide<S>) -> Wide<S> {
        self.select(value, value.all(0))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        (self.0 | self.1).any_true()
    }
}

impl<S: Simd> Not for Mask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Mask(!self.0, !self.1)
    }
}

macro_rules! operators {
    ($type:ident: $($trait:ident $method:ident $($scalar:ty)?),*) => {$(
        impl<S: Simd> $trait for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                $type(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
        $(impl<S: Simd> $trait<$scalar> for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $scalar) -> Self {
                $type(self.0.$method(other), self.1.$method(other))
            }
        })?
    )*};
}

operators!(Wide: Add add u64, Sub sub u64, Mul mul u64, Shl shl u32, Shr shr u32);
operators!(Wide: BitAnd bitand u64, BitOr bitor u64, BitXor bitxor u64);
operators!(Mask: BitAnd bitand);
