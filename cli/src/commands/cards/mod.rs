//! `stoker cards`.

use crate::common::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}

#[derive(clap::Args)]
pub struct DecksArgs {}

pub fn run_decks(_args: DecksArgs) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
