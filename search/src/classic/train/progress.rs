//! All that a training run needs to go on, as a checkpoint keeps it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::gradient::Vector;
use super::learner::Learner;
use super::{Round, Training};
use crate::classic::network::Network;

/// Where a [`Training`] stands. It serializes to several megabytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    curve: Vec<Round>,
    steps: u64,
    /// Both in base64: the kept network's file, and the learner's numbers.
    network: String,
    learner: String,
}

/// A [`Progress`] that is not this training's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved training is damaged, or is of other cards")]
#[non_exhaustive]
pub struct BadProgress;

impl Training {
    /// Where it stands.
    pub fn progress(&self) -> Progress {
        let Learner { steps, values, means, momenta, squares, .. } = &self.learner;
        let numbers = [values, means, momenta, squares].into_iter().flatten().flat_map(|it| it.0);
        let learner = STANDARD.encode(numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>());
        let network = STANDARD.encode(self.kept.to_bytes());
        Progress { curve: self.curve.clone(), steps: *steps, network, learner }
    }

    /// Goes on from where a training of the same format, games and seed stood.
    ///
    /// # Errors
    ///
    /// The progress cannot be this training's, which is then unchanged.
    pub fn resume(&mut self, progress: &Progress) -> Result<(), BadProgress> {
        let decode = |text| STANDARD.decode(text).map_err(|_| BadProgress);
        let (network, bytes) = (decode(&progress.network)?, decode(&progress.learner)?);
        let kept = Network::from_bytes(&network).map_err(|_| BadProgress)?;
        let ends =
            (1..=self.rounds() as u64).map(|round| self.games.min(round * self.round_length()));
        let is_own_curve =
            ends.take(progress.curve.len()).eq(progress.curve.iter().map(|it| it.games));
        let Learner { steps, values, means, momenta, squares, .. } = &mut self.learner;
        let lists = [values, means, momenta, squares];
        if bytes.len() != lists.len() * lists[0].len() * size_of::<Vector>() || !is_own_curve {
            return Err(BadProgress);
        }
        let numbers = lists.into_iter().flatten().flat_map(|vector| &mut vector.0);
        numbers
            .zip(bytes.as_chunks().0)
            .for_each(|(number, &bytes)| *number = f32::from_le_bytes(bytes));
        (*steps, self.kept, self.curve) = (progress.steps, kept.into(), progress.curve.clone());
        Ok(())
    }
}
