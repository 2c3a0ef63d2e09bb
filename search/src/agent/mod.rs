//! Players that choose moves.
