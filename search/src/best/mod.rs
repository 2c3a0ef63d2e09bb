//! The best line of a position.
