//! `stoker gen`.

mod basic;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use stoker_engine::Rng;

use crate::common::files::{Folder, numbered};
use crate::common::options::{Format, Overwrite, Random, Rules};
use crate::common::{Status, output, progress};

const MAX_COUNT: u64 = 10_000_000;

/// Write random legal logs
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stoker gen --ops 20 --profile lethal\n  stoker gen --count 50 --out tests --subtask 3 --seed 7"
)]
pub struct Args {
    /// The rule set
    #[arg(long, value_enum, default_value_t)]
    rules: Rules,
    /// The exact number of operations; only the uniform profile may stop short
    #[arg(long, value_name = "N")]
    #[arg(default_value_t = stoker_engine::basic::JUDGE_MAX_OPS)]
    ops: u64,
    #[command(flatten)]
    basic: basic::Options,
    /// How many logs; more than one needs --out
    #[arg(long, value_name = "C", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_COUNT))]
    count: u64,
    /// Write numbered .in and .out pairs to this folder
    #[arg(long, value_name = "DIR", required_if_eq("json", "true"))]
    out: Option<PathBuf>,
    #[command(flatten)]
    random: Random,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    format: Format,
}

/// A rule set's generator, with its options checked.
trait Source: Sync {
    /// Writes the log that `rng` leads to, and returns its answer.
    fn write(&self, rng: Rng, out: &mut dyn Write) -> io::Result<String>;
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let source: &dyn Source = match args.rules {
        Rules::Classic => anyhow::bail!("not built yet"),
        Rules::Basic => &args.basic.spec(args.ops)?,
    };
    match &args.out {
        Some(out) => write_folder(source, out, &args)?,
        None if args.count > 1 => anyhow::bail!("--count {} needs --out DIR", args.count),
        None => {
            output::note(format_args!("seed {}", args.random.seed));
            let mut stdout = io::stdout().lock();
            source.write(Rng::new(args.random.seed, 0), &mut stdout)?;
            stdout.flush()?;
        }
    }
    Ok(Status::Success)
}

fn write_folder(source: &dyn Source, out: &Path, args: &Args) -> anyhow::Result<()> {
    let Args { count, rules, random: Random { seed, .. }, .. } = *args;
    let folder = Folder::new(out, args.overwrite.force)?;
    let bar = progress::bar(Some(count), "logs");
    args.random.install(|| {
        (0..count).into_par_iter().try_for_each(|index| {
            let stem = numbered(index + 1, count);
            let rng = Rng::new(seed, index);
            let answer = folder.write_with(format!("{stem}.in"), |file| source.write(rng, file))?;
            bar.inc(1);
            folder.write(format!("{stem}.out"), answer)
        })
    })??;
    drop(bar);
    folder.commit()?;

    let out = out.display().to_string();
    if args.format.json {
        return output::json(
            &serde_json::json!({ "rules": rules, "seed": seed, "count": count, "out": out }),
        );
    }
    Ok(writeln!(output::stdout(), "wrote {count} .in and .out pairs to {out} (seed {seed})")?)
}

pub fn merge(
    _reports: Vec<serde_json::Value>,
    _format: crate::common::options::Format,
) -> anyhow::Result<Status> {
    anyhow::bail!("not built yet")
}
