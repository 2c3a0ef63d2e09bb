//! Cards of no class.

mod basic;
mod expert;
mod legendary;
mod tokens;

pub(super) use basic::BASIC;
pub(super) use expert::EXPERT;
pub(super) use legendary::LEGENDARY;
pub(super) use tokens::TOKENS;

use super::words;
