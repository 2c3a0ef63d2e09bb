//! The repository's chores, a file each: `cargo xtask --help`.

mod faults;
mod icpc;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Faults(faults::Args),
    Icpc(icpc::Args),
}

fn main() -> anyhow::Result<()> {
    let shell = xshell::Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    match Chore::parse() {
        Chore::Faults(args) => faults::run(&shell, args),
        Chore::Icpc(args) => icpc::run(&shell, args),
    }
}
