//! The card format, as the command line gives it.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stoker_engine::classic::{Format, MAX_PACK_BYTES};
use stoker_harness::Origin;

use super::input::Input;
use super::output::shown;

/// A title names this many amendments.
const NAMED: usize = 4;

#[derive(clap::Args)]
pub struct FormatOptions {
    /// The cards and their values (classic rules) [default: classic]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = built_in())]
    format: Option<&'static Format>,
    /// Add or replace cards, from a pack; repeatable (classic rules)
    #[arg(long, value_name = "FILE")]
    pack: Vec<PathBuf>,
    /// Change a card's cost, attack or health, as in leeroy-jenkins:cost=5:attack=3; repeatable,
    /// and applied after the packs (classic rules)
    #[arg(long, value_name = "CARD:WHAT=N")]
    change: Vec<String>,
}

fn built_in() -> impl TypedValueParser<Value = &'static Format> {
    PossibleValuesParser::new(Format::built_ins().iter().map(Format::name)).try_map(|name| {
        let mut all = Format::built_ins().iter();
        all.find(|it| it.name().eq_ignore_ascii_case(&name)).ok_or("there is no such format")
    })
}

impl FormatOptions {
    pub fn are_given(&self) -> bool {
        self.format.is_some() || !self.pack.is_empty() || !self.change.is_empty()
    }

    /// For a command or a log that turns out to be of the `basic` rules.
    pub fn refuse(&self) -> anyhow::Result<()> {
        ensure!(!self.are_given(), "--format, --pack and --change are for the classic rules");
        Ok(())
    }

    /// It reads the packs, so call it once.
    pub fn load(&self) -> anyhow::Result<Format> {
        let built_in = self.format.unwrap_or(Format::classic()).clone();
        let packed =
            self.pack.iter().try_fold(built_in, |format, path| with_pack(&format, path))?;
        self.change.iter().try_fold(packed, |format, change| {
            format.with_change(change).with_context(|| format!("--change {}", shown(change)))
        })
    }
}

fn with_pack(format: &Format, path: &Path) -> anyhow::Result<Format> {
    let (Input { name, reader }, mut bytes) = (Input::open(Some(path))?, Vec::new());
    let read = reader.take(MAX_PACK_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    format.with_pack(&bytes).context(name)
}

/// For the title of a run's report, such as `, with leeroy-jenkins:cost=5 and ash-king`. It is
/// empty without amendments.
pub fn with_amendments(origin: &Origin) -> String {
    let mut names: Vec<_> =
        origin.amendments().filter_map(|it| it.split(' ').nth(1)).map(shown).collect();
    if names.len() > NAMED {
        let more = names.split_off(NAMED - 1).len();
        names.push(format!("{more} more cards"));
    }
    match &names[..] {
        [] => String::new(),
        [only] => format!(", with {only}"),
        [first @ .., last] => format!(", with {} and {last}", first.join(", ")),
    }
}

/// A JSON report with the format's amendments, if it has any.
pub fn recorded_in(mut report: serde_json::Value, format: &Format) -> serde_json::Value {
    if !format.amended().is_empty() {
        report["amendments"] = format.amendments().into();
    }
    report
}
