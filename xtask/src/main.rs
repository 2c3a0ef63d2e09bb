//! The repository's chores, a file each: `cargo xtask --help`.

mod baseline;
mod browser;
mod ci;
mod coverage;
mod debug_build;
mod faults;
mod fuzz;
mod icpc;
mod install;
mod instructions;
mod mutants;
mod python;
mod replays;
mod semver;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Ci(ci::Args),
    Semver(semver::Args),
    Fuzz(fuzz::Args),
    Baseline(baseline::Args),
    Faults(faults::Args),
    Icpc(icpc::Args),
    Instructions(instructions::Args),
    Browser(browser::Args),
    Install(install::Args),
    Python(python::Args),
    Coverage(coverage::Args),
    Mutants(mutants::Args),
    Replays(replays::Args),
}

fn main() -> anyhow::Result<()> {
    let shell = xshell::Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    match Chore::parse() {
        Chore::Mutants(args) => mutants::run(&shell, args),
        Chore::Replays(args) => replays::run(&shell, args),
        Chore::Coverage(args) => coverage::run(&shell, args),
        Chore::Install(args) => install::run(&shell, args),
        Chore::Python(args) => python::run(&shell, args),
        Chore::Browser(args) => browser::run(&shell, args),
        Chore::Instructions(args) => instructions::run(&shell, args),
        Chore::Ci(args) => ci::run(&shell, args),
        Chore::Semver(args) => semver::run(&shell, args),
        Chore::Fuzz(args) => fuzz::run(&shell, args),
        Chore::Baseline(args) => baseline::run(&shell, args),
        Chore::Faults(args) => faults::run(&shell, args),
        Chore::Icpc(args) => icpc::run(&shell, args),
    }
}
