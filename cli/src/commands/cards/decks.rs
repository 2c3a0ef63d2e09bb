//! `stoker decks`.

use std::io::Write;

use serde_json::{Value, json};
use stoker_engine::classic::deck::Deck;

use crate::common::options::Format;
use crate::common::output::{self, BOLD};
use crate::common::{Status, decks};

/// List the built-in decks, or show one deck as a list, a code or a clipboard export
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  stoker decks\n  stoker decks zoo-warlock --as code")]
pub struct Args {
    /// A built-in name, a deck code or a file; `-` is standard input
    deck: Option<String>,
    /// How to write the deck. Each form can be read back as a deck file
    #[arg(long = "as", value_name = "FORM", value_enum, default_value_t)]
    #[arg(requires = "deck", conflicts_with = "json")]
    form: Form,
    #[command(flatten)]
    format: Format,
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
    match (args.deck.as_deref().map(decks::load).transpose()?, args.format.json) {
        (Some(deck), true) => output::json(&as_json(&deck))?,
        (None, true) => output::json(&Deck::built_ins().iter().map(as_json).collect::<Vec<_>>())?,
        (Some(deck), false) => {
            let text = match args.form {
                Form::List => deck.to_string(),
                Form::Code => deck.code(),
                Form::Export => deck.export(),
            };
            writeln!(output::stdout(), "{}", text.trim_end())?;
        }
        (None, false) => list_built_ins()?,
    }
    Ok(Status::Success)
}

fn list_built_ins() -> anyhow::Result<()> {
    let mut out = output::stdout();
    let names = Deck::built_ins().iter().filter_map(Deck::name);
    let width = names.map(str::len).max().unwrap_or_default();
    writeln!(out, "{BOLD}{:width$}  {:7}  mean cost{BOLD:#}", "deck", "class")?;
    for deck in Deck::built_ins() {
        let total: f64 = deck.cards().iter().map(|card| f64::from(card.card().cost)).sum();
        let (name, mean) = (deck.name().unwrap_or_default(), total / deck.cards().len() as f64);
        writeln!(out, "{name:width$}  {:7}  {mean:9.1}", deck.class())?;
    }
    Ok(())
}

fn as_json(deck: &Deck) -> Value {
    let cards = deck
        .counts()
        .into_iter()
        .map(|(card, count)| json!({ "slug": card.slug(), "count": count }));
    json!({
        "name": deck.name(),
        "class": deck.class().name(),
        "code": deck.code(),
        "cards": cards.collect::<Vec<_>>(),
    })
}
