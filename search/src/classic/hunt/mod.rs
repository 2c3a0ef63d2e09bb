//! Searches the pool for remarkable turns.
