//! `stoker suite`.

use crate::common::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}
