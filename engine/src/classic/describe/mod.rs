//! Puts cards into words.
