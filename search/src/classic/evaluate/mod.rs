//! Judges a position.
