//! Runs lose nothing: not to a signal, a kill, a failed write or another run.
#![cfg(unix)]

mod checkpoints;
#[path = "../desk/mod.rs"]
mod desk;
mod files;
mod folders;
mod formats;
mod gvg;
mod merging;
mod networks;
mod random_cards;
mod signals;
mod tuning;
