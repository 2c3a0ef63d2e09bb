//! The card format, as the command line gives it.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stoker_engine::classic::Format;
use stoker_harness::Origin;
use stoker_harness::choice::FormatChoice;

use super::input::Input;
use super::output::shown;

/// A title names this many amendments.
const NAMED: usize = 4;

#[derive(clap::Args)]
pub struct FormatOptions {
    /// The cards and their values: classic is June 2014, and gvg March 2015 (classic rules)
    /// [default: that of the built-in decks or the log, or else classic]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = built_in())]
    format: Option<&'static Format>,
    /// Add or replace cards, from a pack; repeatable (classic rules)
    #[arg(long, value_name = "FILE")]
    pack: Vec<PathBuf>,
    /// Change a card's cost, attack or health, as in leeroy-jenkins:cost=5:attack=3; repeatable,
    /// and applied after the packs (classic rules)
    #[arg(long, value_name = "CARD:WHAT=N")]
    change: Vec<String>,
    /// A pack may come from a pipe, which can be read only once.
    #[arg(skip)]
    choice: OnceLock<FormatChoice>,
}

fn built_in() -> impl TypedValueParser<Value = &'static Format> {
    PossibleValuesParser::new(Format::built_in_names()).try_map(|name| {
        Format::built_in(&name.to_ascii_lowercase()).ok_or("there is no such format")
    })
}

impl FormatOptions {
    pub fn are_given(&self) -> bool {
        self.format.is_some() || !self.pack.is_empty() || !self.change.is_empty()
    }

    /// Whether `--format` itself is given.
    pub fn is_named(&self) -> bool {
        self.format.is_some()
    }

    /// For a command or a log that turns out to be of the `basic` rules.
    pub fn refuse(&self) -> anyhow::Result<()> {
        ensure!(!self.are_given(), "--format, --pack and --change are for the classic rules");
        Ok(())
    }

    /// For a command whose input names no format.
    pub fn load(&self) -> anyhow::Result<Format> {
        Ok(self.choice()?.load()?)
    }

    /// For the decks that these words name.
    pub fn load_for_decks(&self, words: &[String]) -> anyhow::Result<Format> {
        Ok(self.choice()?.for_decks(words)?)
    }

    /// What to read this `classic` log with.
    pub fn load_for_log(&self, bytes: &[u8]) -> anyhow::Result<Format> {
        Ok(self.choice()?.for_log(bytes)?)
    }

    fn choice(&self) -> anyhow::Result<&FormatChoice> {
        if let Some(choice) = self.choice.get() {
            return Ok(choice);
        }
        let mut choice = self.format.into_iter().fold(FormatChoice::new(), FormatChoice::built_in);
        for path in &self.pack {
            let Input { name, reader } = Input::open(Some(path))?;
            choice = choice.pack(&name, reader)?;
        }
        Ok(self.choice.get_or_init(|| self.change.iter().fold(choice, FormatChoice::change)))
    }
}

/// For the title of a run's report, such as `, in gvg, with leeroy-jenkins:cost=5 and ash-king`.
/// It is empty for plain `classic`.
pub fn with_amendments(origin: &Origin) -> String {
    let mut names: Vec<_> =
        origin.amendments().filter_map(|it| it.split(' ').nth(1)).map(shown).collect();
    if names.len() > NAMED {
        let more = names.split_off(NAMED - 1).len();
        names.push(format!("{more} more cards"));
    }
    let format = origin.format().map(|name| format!(", in {}", shown(name))).unwrap_or_default();
    match &names[..] {
        [] => format,
        [only] => format!("{format}, with {only}"),
        [first @ .., last] => format!("{format}, with {} and {last}", first.join(", ")),
    }
}

/// A JSON report with the format's name, unless that is `classic`, and any amendments.
pub fn recorded_in(mut report: serde_json::Value, format: &Format) -> serde_json::Value {
    if let Some(name) = format.stated_name() {
        report["format"] = name.into();
    }
    if !format.amended().is_empty() {
        report["amendments"] = format.amendments().into();
    }
    report
}
