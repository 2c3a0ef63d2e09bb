//! Decks and their codes.
