//! What there is to choose from, as `stoker cards` and `stoker decks` report it.

use serde_json::{Value, json};
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Format, Kind};

/// A card as it is reported. A number that its type lacks is `None`.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/cards.md describes them, as `cards --json`")]
pub struct CardListing {
    #[serde(skip)]
    pub id: CardId,
    pub slug: &'static str,
    pub name: &'static str,
    pub class: &'static str,
    #[serde(rename = "type")]
    pub kind: String,
    pub cost: Option<u8>,
    pub attack: Option<u8>,
    pub health: Option<u8>,
    pub collectible: bool,
    pub legendary: bool,
    pub tribe: Option<String>,
    pub keywords: Vec<String>,
    pub spell_damage: u8,
    pub overload: u8,
    pub description: String,
}

impl CardListing {
    /// The card with its values in this format.
    pub fn new(id: CardId, format: &Format) -> CardListing {
        let card = format.card(id);
        let fights = matches!(card.kind, Kind::Minion | Kind::Weapon);
        let keywords = card.keywords.iter_names();
        CardListing {
            id,
            slug: id.slug(),
            name: id.name(),
            class: card.class.name(),
            kind: card.kind.to_string(),
            cost: (card.kind != Kind::Hero).then_some(card.cost),
            attack: fights.then_some(card.attack),
            health: (fights || card.kind == Kind::Hero).then_some(card.health),
            collectible: card.is_collectible(),
            legendary: card.legendary,
            tribe: card.tribe.map(|tribe| format!("{tribe:?}").to_lowercase()),
            keywords: keywords.map(|(name, _)| name.to_lowercase().replace('_', "-")).collect(),
            spell_damage: card.spell_damage,
            overload: card.overload,
            description: format.describe(id),
        }
    }
}

/// A deck as it is reported.
pub fn deck_listing(deck: &Deck) -> Value {
    let cards = deck
        .counts()
        .into_iter()
        .map(|(card, count)| json!({ "slug": card.slug(), "count": count }));
    json!({
        "name": deck.name(),
        "class": deck.class().name(),
        "code": deck.try_code(),
        "cards": cards.collect::<Vec<_>>(),
    })
}
