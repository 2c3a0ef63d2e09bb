//! Makes up cards from the whole of the card language, and shrinks them.
//!
//! ```
//! use stoker_engine::{Rng, classic::Format};
//! use stoker_search::classic::invent::{make_up, shrink_cards};
//!
//! let format = make_up(Format::classic(), &mut Rng::new(7, 0)).expect("nothing panics");
//! let draws = |format: &Format| format.pack(format.amended()).contains("draw");
//! assert_eq!(shrink_cards(&format, draws).amended().len(), 1);
//! ```

mod expand;
mod pack;
mod shrink;
#[cfg(test)]
mod tests;

pub use pack::make_up;
pub(crate) use pack::make_up_corner;
pub use shrink::shrink_cards;
