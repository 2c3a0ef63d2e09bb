//! `stoker decks`.

use std::io::Write;

use anyhow::Context;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::Deck;
use stoker_harness::choice::deck_listing;

use crate::common::format::FormatOptions;
use crate::common::options::Reporting;
use crate::common::output::{self, BOLD};
use crate::common::{Status, decks};

/// List the built-in decks, or show one deck as a list, a code or a clipboard export
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  stoker decks\n  stoker decks --format gvg\n  \
    stoker decks zoo-warlock --as code")]
pub struct Args {
    /// A built-in name, a deck code or a file; `-` is standard input
    deck: Option<String>,
    /// How to write the deck. Each form can be read back as a deck file
    #[arg(long = "as", value_name = "FORM", value_enum, default_value_t)]
    #[arg(requires = "deck", conflicts_with = "json")]
    form: Form,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    reporting: Reporting,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Form {
    /// The class, then a line per card
    #[default]
    List,
    /// A deck code
    Code,
    /// The text that the game copies to the clipboard
    Export,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.format.load_for_decks(args.deck.as_slice())?;
    match (
        args.deck.as_deref().map(|deck| decks::load(deck, &format)).transpose()?,
        args.reporting.json,
    ) {
        (Some(deck), true) => output::json(&deck_listing(&deck))?,
        (None, true) => {
            output::json(&decks::built_ins(&format)?.iter().map(deck_listing).collect::<Vec<_>>())?
        }
        (Some(deck), false) => {
            let text = match args.form {
                Form::List => deck.to_string(),
                Form::Code => code(&deck)?,
                Form::Export => code(&deck).map(|_| deck.export())?,
            };
            writeln!(output::stdout(), "{}", text.trim_end())?;
        }
        (None, false) => list_built_ins(&format)?,
    }
    Ok(Status::Success)
}

fn code(deck: &Deck) -> anyhow::Result<String> {
    deck.try_code().context("deck codes cannot name a pack's new cards: write the deck --as list")
}

fn list_built_ins(format: &Format) -> anyhow::Result<()> {
    let (decks, mut out) = (decks::built_ins(format)?, output::stdout());
    let names = decks.iter().filter_map(Deck::name);
    let width = names.map(str::len).max().unwrap_or_default();
    writeln!(out, "{BOLD}{:width$}  {:7}  mean cost{BOLD:#}", "deck", "class")?;
    for deck in &decks {
        let total: f64 = deck.cards().iter().map(|&card| f64::from(format.card(card).cost)).sum();
        let (name, mean) = (deck.name().unwrap_or_default(), total / deck.cards().len() as f64);
        writeln!(out, "{name:width$}  {:7}  {mean:9.1}", deck.class())?;
    }
    Ok(())
}
