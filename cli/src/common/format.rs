//! The card format, as the command line gives it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::Log;
use stoker_engine::classic::{Format, MAX_PACK_BYTES};
use stoker_harness::Origin;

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
    #[arg(skip)]
    loaded: Mutex<Loaded>,
}

/// A pack may come from a pipe, which can be read only once.
#[derive(Default)]
struct Loaded {
    /// Each one's name and bytes.
    packs: Vec<(String, Vec<u8>)>,
    formats: Vec<Format>,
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
        self.amend(self.format.unwrap_or(Format::classic()))
    }

    /// For the decks that these words name. A `classic` deck can be played in every format, so
    /// only a built-in deck of another one chooses its own.
    pub fn load_for_decks(&self, words: &[String]) -> anyhow::Result<Format> {
        let mut decks = words.iter().filter_map(|word| Deck::built_in(word));
        match decks.find(|deck| deck.format() != Format::classic()) {
            Some(deck) => self.load_for(deck.name().unwrap_or_default(), deck.format()),
            None => self.load(),
        }
    }

    /// What to read this `classic` log with.
    pub fn load_for_log(&self, bytes: &[u8]) -> anyhow::Result<Format> {
        match Log::stated_format(bytes) {
            Some(own) => self.load_for("the log", own),
            None => self.load(),
        }
    }

    fn load_for(&self, input: &str, own: &Format) -> anyhow::Result<Format> {
        let (asked, name) = (self.format.unwrap_or(own).name(), own.name());
        ensure!(asked == name, "{input} is of the {name} format: leave out --format {asked}");
        self.amend(own)
    }

    fn amend(&self, built_in: &Format) -> anyhow::Result<Format> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(format) = loaded.formats.iter().find(|it| it.name() == built_in.name()) {
            return Ok(format.clone());
        }
        for path in &self.pack[loaded.packs.len()..] {
            loaded.packs.push(read_pack(path)?);
        }
        let packed = loaded.packs.iter().try_fold(built_in.clone(), |format, (name, bytes)| {
            format.with_pack(bytes).with_context(|| name.clone())
        })?;
        let format = self.change.iter().try_fold(packed, |format, change| {
            format.with_change(change).with_context(|| format!("--change {}", shown(change)))
        })?;
        loaded.formats.push(format.clone());
        Ok(format)
    }
}

fn read_pack(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let (Input { name, reader }, mut bytes) = (Input::open(Some(path))?, Vec::new());
    let read = reader.take(MAX_PACK_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    Ok((name, bytes))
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
