//! Differential fuzzing campaigns.
