//! Splits a numbered run over machines, and labels each part so that `merge` can check it.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(clap::Args, Clone, Copy)]
pub struct Sharding {
    /// Run only part I of N, counted from 1; `stoker merge` combines the parts' --json reports
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl Sharding {
    /// This part's share of the numbers below `total`.
    pub fn range(self, total: u64) -> Range<u64> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let boundary =
            |parts: u32| (u128::from(total) * u128::from(parts) / u128::from(count)) as u64;
        boundary(index - 1)..boundary(index)
    }

    /// `settings` must hold every option that changes the result.
    pub fn origin(self, command: &str, settings: impl Serialize) -> anyhow::Result<Origin> {
        Ok(Origin {
            command: command.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            shard: self.shard,
            settings: serde_json::to_value(settings)?,
        })
    }
}

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Shard { index, count })
            }
            _ => Err("write I/N with I from 1 to N, such as 2/8"),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Shard, Self::Error> {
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

/// The `origin` field of a report: the run that it is the whole or a part of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub command: String,
    pub version: String,
    /// `None` for a whole run, merged or not.
    pub shard: Option<Shard>,
    pub settings: serde_json::Value,
}
