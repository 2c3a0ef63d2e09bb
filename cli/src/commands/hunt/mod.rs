//! `stoker hunt`.

use crate::common::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}

pub fn merge(
    _reports: Vec<serde_json::Value>,
    _format: crate::common::options::Format,
) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
