//! The packed containers that the state is made of. None of them knows a rule.

mod boons;
mod cells;
mod hand;
mod id;
mod marks;
mod pile;
mod set;

pub(super) use boons::BoonList;
pub(super) use cells::Cells;
pub(super) use hand::{Field, Hand, HandSlots, Listing, MoveCounts};
pub(super) use marks::{Lent, Mark, MarkList, Marks};
pub(super) use pile::Pile;
pub(super) use set::{Set, Slot};
