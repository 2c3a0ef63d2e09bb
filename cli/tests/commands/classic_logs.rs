//! Classic logs, cards and decks.
