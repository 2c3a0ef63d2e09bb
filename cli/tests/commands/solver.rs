//! `best` and `hunt`.
