//! `stoker cards` and `stoker decks`.

mod decks;

use std::io::Write;

use stoker_engine::classic::{CardId, Kind};
use stoker_engine::text::similar;

use crate::common::Status;
use crate::common::options::Format;
use crate::common::output::{self, BOLD};
pub use decks::{Args as DecksArgs, run as run_decks};

/// List and search the cards of the classic rules
///
/// A card is listed if each word is found in its slug, name, class, type, tribe or description,
/// whatever the letter case. Cards whose names match come first.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  stoker cards auchenai\n  stoker cards hunter secret --json")]
pub struct Args {
    /// What to look for [default: every card]
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Leave out tokens, heroes and hero powers
    #[arg(long)]
    collectible: bool,
    #[command(flatten)]
    format: Format,
}

/// A card as it is reported. A number that its type lacks is `None`.
#[derive(serde::Serialize)]
struct Listing {
    slug: &'static str,
    name: &'static str,
    class: &'static str,
    #[serde(rename = "type")]
    kind: String,
    cost: Option<u8>,
    attack: Option<u8>,
    health: Option<u8>,
    collectible: bool,
    legendary: bool,
    tribe: Option<String>,
    keywords: Vec<String>,
    spell_damage: u8,
    overload: u8,
    description: String,
}

impl Listing {
    fn new(id: CardId) -> Listing {
        let card = id.card();
        let fights = matches!(card.kind, Kind::Minion | Kind::Weapon);
        let keywords = card.keywords.iter_names();
        Listing {
            slug: id.slug(),
            name: id.name(),
            class: card.class.name(),
            kind: card.kind.to_string(),
            cost: (card.kind != Kind::Hero).then_some(card.cost),
            attack: fights.then_some(card.attack),
            health: (fights || card.kind == Kind::Hero).then_some(card.health),
            collectible: id.is_collectible(),
            legendary: card.legendary,
            tribe: card.tribe.map(|tribe| format!("{tribe:?}").to_lowercase()),
            keywords: keywords.map(|(name, _)| name.to_lowercase().replace('_', "-")).collect(),
            spell_damage: card.spell_damage,
            overload: card.overload,
            description: card.description(),
        }
    }

    /// Such as `neutral legendary dragon minion`.
    fn sort(&self) -> String {
        let token = !self.collectible && !self.kind.starts_with("hero");
        let words = [
            Some(self.class),
            self.legendary.then_some("legendary"),
            self.tribe.as_deref(),
            Some(&self.kind),
            token.then_some("token"),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn names(&self) -> String {
        format!("{} {}", self.slug, self.name)
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let query = args.words.join(" ");
    let wanted = searchable(&query);
    let matches = |text: String| {
        let text = searchable(&text);
        wanted.split_whitespace().all(|word| text.contains(word))
    };
    let pool = CardId::ALL.iter().filter(|card| card.is_collectible() || !args.collectible);
    let mut found: Vec<Listing> = pool.map(|&card| Listing::new(card)).collect();
    // This finds a renamed card by today's name too.
    let named = query.parse().ok().map(CardId::slug);
    found.retain(|card| {
        let keywords = card.keywords.join(" ");
        named == Some(card.slug)
            || matches([card.names(), card.sort(), keywords, card.description.clone()].join(" "))
    });
    found.sort_by_cached_key(|card| (searchable(card.name) != wanted, !matches(card.names())));

    if found.is_empty() {
        let slugs = CardId::ALL.iter().map(|card| card.slug());
        let hint = similar(&wanted, slugs);
        let hint = hint.map(|slug| format!("; the nearest is `{slug}`")).unwrap_or_default();
        output::note(format_args!("no card matches {query:?}{hint}"));
    }
    if args.format.json { output::json(&found) } else { print(&found) }?;
    Ok(Status::Success)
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
        writeln!(out, "{BOLD}{}{BOLD:#}  {}: {}, {numbers}", card.slug, card.name, card.sort())?;
        if !card.description.is_empty() {
            writeln!(out, "    {}", card.description)?;
        }
    }
    Ok(())
}
