//! Splits a numbered run over machines.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of the parts of a run. It prints and parses as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

/// There is no such part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write I/N with I from 1 to N, such as 2/8")]
pub struct BadShard;

impl Shard {
    /// Part `index` of `count`.
    ///
    /// # Errors
    ///
    /// `index` is not from 1 to `count`.
    pub fn new(index: u32, count: u32) -> Result<Shard, BadShard> {
        (1..=count).contains(&index).then_some(Shard { index, count }).ok_or(BadShard)
    }

    /// This part's share of the numbers below `total`.
    pub(crate) fn share(self, total: u64) -> Range<u64> {
        let boundary =
            |parts: u32| (u128::from(total) * u128::from(parts) / u128::from(self.count)) as u64;
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Shard, BadShard> {
        match text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse())) {
            Some((Ok(index), Ok(count))) => Shard::new(index, count),
            _ => Err(BadShard),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Shard, BadShard> {
        text.parse()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
