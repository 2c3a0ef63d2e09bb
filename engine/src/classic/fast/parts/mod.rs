//! The packed containers that the state is made of. None of them knows a rule.

mod cells;
mod hand;
mod marks;
mod pile;
mod set;

pub(super) use cells::Cells;
pub(super) use hand::{Field, Hand, HandSlots, MoveCounts};
pub(super) use marks::{Mark, MarkList, Marks};
pub(super) use pile::Pile;
pub(super) use set::{Set, Slot};
