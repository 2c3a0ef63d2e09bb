//! `stoker merge`.

mod shards;

use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::play::Presentation;
use super::{fuzz, generate, hunt, play};
use crate::common::Status;
use crate::common::input::Input;

/// Combine the --json reports of a run's shards into the report of the whole run
#[derive(clap::Args)]
#[command(after_help = "Example:
  seq 8 | parallel 'stoker play --decks all --threads 1 --shard {}/8 --json > part-{}.json'
  stoker merge part-*.json")]
pub struct Args {
    /// The reports, in any order; a file may hold several [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut parts = Vec::new();
    let standard_input = args.files.is_empty().then_some(None);
    for path in args.files.iter().map(|path| Some(path.as_path())).chain(standard_input) {
        parts.extend(shards::read(Input::open(path)?)?);
    }
    let (command, reports) = shards::in_order(parts)?;
    if command == "play" {
        return play::merge(&reports, &args.presentation);
    }
    ensure!(
        !args.presentation.is_only_for_matches(),
        "--csv and --heat-map are for shards of `play`, and these are of `{command}`"
    );
    let format = args.presentation.format;
    match command.as_str() {
        "fuzz" => fuzz::merge(reports, format),
        "gen" => generate::merge(reports, format),
        "hunt" => hunt::merge(reports, format),
        _ => bail!("only play, fuzz, gen and hunt have shards, and these are of `{command}`"),
    }
}
