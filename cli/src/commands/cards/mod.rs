//! `stoker cards` and `stoker decks`.

mod decks;

use std::io::Write;

use stoker_engine::classic::{CardId, Format};
use stoker_engine::text::similar;
use stoker_harness::choice::CardListing as Listing;

use crate::common::Status;
use crate::common::format::FormatOptions;
use crate::common::options::Reporting;
use crate::common::output::{self, BOLD};
pub use decks::{Args as DecksArgs, run as run_decks};

/// List and search the cards of the classic rules
///
/// A card is listed if each word is found in its slug, name, class, type, tribe or description,
/// whatever the letter case. Cards whose names match come first.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stoker cards auchenai\n  stoker cards hunter secret --json\n  \
    stoker cards leeroy-jenkins --as pack"
)]
pub struct Args {
    /// What to look for [default: every card]
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Leave out tokens, heroes and hero powers
    #[arg(long)]
    collectible: bool,
    /// How to write the cards
    #[arg(long = "as", value_name = "FORM", value_enum, default_value_t, conflicts_with = "json")]
    form: Form,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    reporting: Reporting,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Form {
    /// Their numbers and descriptions
    #[default]
    List,
    /// Their definitions, to edit and give to --pack
    Pack,
}

/// Such as `neutral legendary dragon minion`.
fn sort(card: &Listing) -> String {
    let token = !card.collectible && !card.kind.starts_with("hero");
    let words = [
        Some(card.class),
        card.legendary.then_some("legendary"),
        card.tribe.as_deref(),
        Some(&card.kind),
        token.then_some("token"),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn names(card: &Listing) -> String {
    format!("{} {}", card.slug, card.name)
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let format = args.format.load()?;
    let query = args.words.join(" ");
    let found = search(&format, &query, args.collectible);
    if found.is_empty() {
        let hint = hint(&format, &query, args.collectible).unwrap_or_default();
        output::note(format_args!("no card matches {query:?}{hint}"));
    }
    match args.form {
        _ if args.reporting.json => output::json(&found)?,
        Form::List => print(&found)?,
        Form::Pack => write!(output::stdout(), "{}", pack(&found, &format))?,
    }
    Ok(Status::Success)
}

fn search(format: &Format, query: &str, collectible: bool) -> Vec<Listing> {
    let wanted = searchable(query);
    let matches = |text: String| {
        let text = searchable(&text);
        wanted.split_whitespace().all(|word| text.contains(word))
    };
    let pool =
        format.cards().iter().filter(|&&card| format.card(card).is_collectible() || !collectible);
    let mut found: Vec<Listing> = pool.map(|&card| Listing::new(card, format)).collect();
    // This finds a renamed card by today's name too.
    let named = format.find(query).ok().map(CardId::slug);
    found.retain(|card| {
        let keywords = card.keywords.join(" ");
        named == Some(card.slug)
            || matches([names(card), sort(card), keywords, card.description.clone()].join(" "))
    });
    found.sort_by_cached_key(|card| (searchable(card.name) != wanted, !matches(names(card))));
    found
}

/// Where to look after a search that has found nothing.
fn hint(format: &Format, query: &str, collectible: bool) -> Option<String> {
    let later = Format::built_in_names().skip_while(|&name| name != format.name()).skip(1);
    let elsewhere = later.filter_map(Format::built_in).find_map(|other| {
        let (name, found) = (other.name(), search(other, query, collectible));
        Some(format!("; the {name} format has `{}`: use --format {name}", found.first()?.slug))
    });
    elsewhere.or_else(|| {
        let slug = similar(&searchable(query), format.cards().iter().map(|card| card.slug()))?;
        Some(format!("; the nearest is `{slug}`"))
    })
}

/// With the amended cards that they create, without which it would not load or play alike.
fn pack(listed: &[Listing], format: &Format) -> String {
    let mut cards: Vec<CardId> = listed.iter().map(|card| card.id).collect();
    let mut next = 0;
    while let Some(&card) = cards.get(next) {
        for created in format.creates(card) {
            if format.amended().contains(&created) && !cards.contains(&created) {
                cards.push(created);
            }
        }
        next += 1;
    }
    format.pack(&cards)
}

/// Lower case without punctuation, so that `Sen'jin` and `senjin` are one word.
fn searchable(text: &str) -> String {
    let text = text.to_lowercase().replace(['-', '_'], " ");
    text.chars().filter(|&c| c.is_alphanumeric() || c.is_whitespace() || "+/".contains(c)).collect()
}

fn print(cards: &[Listing]) -> anyhow::Result<()> {
    let mut out = output::stdout();
    for card in cards {
        let cost = card.cost.unwrap_or_default();
        let numbers = match (card.attack, card.health) {
            (Some(attack), Some(health)) => format!("{cost} mana, {attack}/{health}"),
            (None, Some(health)) => format!("{health} health"),
            _ => format!("{cost} mana"),
        };
        writeln!(out, "{BOLD}{}{BOLD:#}  {}: {}, {numbers}", card.slug, card.name, sort(card))?;
        if !card.description.is_empty() {
            writeln!(out, "    {}", card.description)?;
        }
    }
    Ok(())
}
