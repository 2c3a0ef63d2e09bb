//! `stoker manual`.

use crate::common::Status;

#[derive(clap::Args)]
pub struct CompletionsArgs {}

pub fn completions(_args: CompletionsArgs) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}

#[derive(clap::Args)]
pub struct ManArgs {}

pub fn man(_args: ManArgs) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
