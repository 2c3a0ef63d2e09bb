//! Random decks, positions and games.
