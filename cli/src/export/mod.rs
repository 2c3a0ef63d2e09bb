//! Writes test sets as judges want them.
