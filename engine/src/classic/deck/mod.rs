//! Legal decks, and the forms in which people write them.

pub(super) mod names;

pub use names::UnknownCard;
