//! The repository's chores, a file each: `cargo xtask --help`.

mod baseline;
mod ci;
mod faults;
mod fuzz;
mod icpc;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Ci(ci::Args),
    Fuzz(fuzz::Args),
    Baseline(baseline::Args),
    Faults(faults::Args),
    Icpc(icpc::Args),
}

fn main() -> anyhow::Result<()> {
    let shell = xshell::Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    match Chore::parse() {
        Chore::Ci(args) => ci::run(&shell, args),
        Chore::Fuzz(args) => fuzz::run(&shell, args),
        Chore::Baseline(args) => baseline::run(&shell, args),
        Chore::Faults(args) => faults::run(&shell, args),
        Chore::Icpc(args) => icpc::run(&shell, args),
    }
}
