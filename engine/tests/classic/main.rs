//! The `classic` engine, log format, decks and cases, through the public API.

mod cases;
mod decks;
mod fast;
mod gvg;
mod lists;
mod log_formats;
mod log_forms;
mod log_replay;
mod log_round_trip;
mod old_rulings;
mod packs;
mod seen;
