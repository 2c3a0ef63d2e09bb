//! The packed containers that the state is made of. None of them knows a rule.

mod hand;
mod marks;
mod pile;
mod row;
mod set;

pub(super) use hand::{Hand, HandSlots};
pub(super) use marks::{Mark, MarkList, Marks};
pub(super) use pile::Pile;
pub(super) use row::Row;
pub(super) use set::{Set, Slot};
