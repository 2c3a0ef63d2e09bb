//! Exact search for a win this turn.
