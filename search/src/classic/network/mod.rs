//! The value network: a position's chance of winning, from what its cards do.
//!
//! ```
//! use stoker_engine::classic::Format;
//! use stoker_search::classic::network::Network;
//!
//! let bytes = Network::built_in(Format::gvg()).to_bytes();
//! assert_eq!(Network::from_bytes(&bytes)?, **Network::built_in(Format::gvg()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod evaluator;
pub(super) mod facts;
pub(super) mod inputs;
pub(super) mod layout;
pub(super) mod rows;
#[cfg(test)]
mod tests;
pub(super) mod weights;

use std::fmt;
use std::sync::{Arc, OnceLock};

use stoker_engine::classic::{Format, State, View};
use stoker_engine::{Observe, Outcome, Rng};

use super::per_format::PerFormat;
pub(crate) use evaluator::{Evaluator, Judge};
use layout::Layout;
use weights::Weights;

/// For each built-in format, the oldest first.
const BUILT_IN: [&[u8]; 2] =
    [include_bytes!("../../../networks/classic.net"), include_bytes!("../../../networks/gvg.net")];

/// What [`Training`](super::train::Training) learns. It plays any format and any cards.
pub struct Network {
    weights: Weights,
    evaluators: PerFormat<Evaluator>,
}

/// Bytes that are no [`Network`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum BadNetwork {
    #[error("this is not a network; `stoker train` writes those")]
    OtherFile,
    #[error("the network is damaged or cut off")]
    Damaged,
    #[error("the network has version {0}, and this release reads up to {newest}", newest = weights::VERSION)]
    Newer(u8),
    #[error("a network has at most {} MiB", Network::MAX_BYTES >> 20)]
    TooLarge,
}

impl Network {
    /// The size of the largest file.
    pub const MAX_BYTES: usize = 16 << 20;

    /// The one that comes with the built-in format that this is, or amends.
    pub fn built_in(format: &Format) -> &'static Arc<Network> {
        static READ: [OnceLock<Arc<Network>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let number = format.predecessors().len();
        READ[number].get_or_init(|| {
            Arc::new(Network::from_bytes(BUILT_IN[number]).expect("built-in networks are whole"))
        })
    }

    /// Reads a network's file.
    ///
    /// # Errors
    ///
    /// Says why it is none.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, BadNetwork> {
        Weights::from_bytes(bytes).map(Network::new)
    }

    /// The viewer's chance of winning, if it does no more before the opponent's turn.
    pub fn win_rate(&self, view: &View) -> f64 {
        let (game, viewer) = (State::sample(view, &mut Rng::new(0, 0)), view.viewer());
        match view.outcome() {
            None => {
                chance_of(self.evaluator(view.format()).judge(&game, viewer).worth(&game)).into()
            }
            Some(Outcome::Win(winner)) => (winner == viewer).into(),
            Some(_) => 0.5,
        }
    }

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.weights.to_bytes()
    }

    /// A number that tells networks apart: its file's length and checksum.
    pub fn fingerprint(&self) -> u64 {
        let bytes = self.to_bytes();
        let checksum = bytes.last_chunk().map_or(0, |&last| u32::from_le_bytes(last));
        (bytes.len() as u64) << u32::BITS | u64::from(checksum)
    }

    pub(super) fn new(weights: Weights) -> Network {
        Network { weights, evaluators: PerFormat::new() }
    }

    pub(crate) fn evaluator(&self, format: &'static Format) -> Arc<Evaluator> {
        self.evaluators.get(format, || Evaluator::new(&self.weights, &Layout::of(format)))
    }
}

impl Clone for Network {
    fn clone(&self) -> Network {
        Network::new(self.weights.clone())
    }
}

impl PartialEq for Network {
    fn eq(&self, other: &Network) -> bool {
        self.weights == other.weights
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Network({:016x})", self.fingerprint())
    }
}

/// The chance that log-odds stand for.
#[inline]
pub(crate) fn chance_of(log_odds: f32) -> f32 {
    /// Far beyond where a game is decided, and short of where the chance would round to 1.
    const MOST: f32 = 12.0;
    // A series and squarings, since `f32::exp` may differ between processors in its last digit.
    let small = -log_odds.clamp(-MOST, MOST) / 32.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0 + small / 24.0)));
    1.0 / (1.0 + (0..5).fold(root, |power, _| power * power))
}
