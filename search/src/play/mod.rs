//! Parallel self-play.
