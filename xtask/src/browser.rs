//! `cargo xtask browser`.

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_shell: &xshell::Shell, _args: Args) -> anyhow::Result<()> {
    anyhow::bail!("not built yet")
}
