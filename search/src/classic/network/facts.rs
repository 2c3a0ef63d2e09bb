//! Describes a card by what it does, so that a network can judge one that it has never seen.

use stoker_engine::classic::mechanics::Gains;
use stoker_engine::classic::{CardId, Format, Kind};
use toml::{Table, Value};

use super::rows::Zone;

/// What starts the name of the fact that a card has exactly this text.
pub const WHOLE_TEXT: &str = "text ";
/// The fields of a pack that are not a card's text.
const PRINTED: [&str; 10] = [
    "name",
    "type",
    "class",
    "cost",
    "attack",
    "health",
    "legendary",
    "token",
    "lent-to",
    "deck-codes",
];
/// A deck's cards are many, and each matters little.
const DECK_SHARE: f32 = 0.15;

/// Something that is true of an input, by name, and how much.
pub type Fact = (String, f32);

/// A number as its shares of the two knots around it, and as its place on the whole scale.
pub fn interpolate(name: &str, knots: &[i32], number: f32) -> Vec<Fact> {
    let (lowest, highest) = (knots[0] as f32, knots[knots.len() - 1] as f32);
    let number = number.clamp(lowest, highest);
    let upper = knots.iter().position(|&knot| knot as f32 > number).unwrap_or(knots.len() - 1);
    let (below, above) = (knots[upper - 1], knots[upper]);
    let share = (number - below as f32) / (above - below) as f32;
    let rank = (upper as f32 - 1.0 + share) / (knots.len() - 1) as f32;
    let facts = [
        (format!("{name}{below}"), 1.0 - share),
        (format!("{name}{above}"), share),
        (format!("{name}slope"), 4.0 * rank - 2.0),
    ];
    facts.into_iter().filter(|&(_, amount)| amount != 0.0).collect()
}

/// The facts of one card.
pub struct Portrait {
    kind: Kind,
    zones: [bool; 2],
    outline: Vec<Fact>,
    /// They count only until the card is played.
    on_play: Vec<Fact>,
    in_play: Vec<Fact>,
}

impl Portrait {
    /// Those of all the format's cards.
    pub fn all(format: &Format) -> Vec<(CardId, Portrait)> {
        let pack: Table = format.pack(format.cards()).parse().expect("a printed pack is TOML");
        let portrait = |card: CardId| {
            let fields = pack["cards"][card.slug()].as_table().expect("a card is a table");
            (card, Portrait::new(format, card, fields))
        };
        format.cards().iter().copied().map(portrait).collect()
    }

    fn new(format: &Format, id: CardId, fields: &Table) -> Portrait {
        let (card, forecast) = (format.card(id), format.forecast(id));
        let text = || fields.iter().filter(|(field, _)| !PRINTED.contains(&field.as_str()));
        let mut checksum = crc32fast::Hasher::new();
        let [mut on_play, mut in_play] = [Vec::new(), Vec::new()];
        for (field, value) in text() {
            let mut words = Vec::new();
            gather_words(field, value, &mut words);
            checksum.update(format!("{field}:{};", words.join(" ")).as_bytes());
            words.sort();
            words.dedup();
            let amount = 1.0 / (words.len() as f32).sqrt();
            let is_play = ["play", "choose"].contains(&field.as_str());
            let facts = if is_play { &mut on_play } else { &mut in_play };
            facts.extend(words.iter().map(|word| (format!("{field} {word}"), amount)));
        }
        on_play.extend(gains("play", forecast.on_play));
        in_play.extend(gains("death", forecast.on_death));
        in_play.extend(gains("round", forecast.each_round));

        let mut outline = vec![
            (format!("{WHOLE_TEXT}{:08x}", checksum.finalize()), 1.0),
            (card.kind.to_string(), 1.0),
        ];
        outline.extend(card.mechanics().iter().map(|mechanic| (mechanic.to_string(), 0.5)));
        outline.extend(interpolate("cost ", &[0, 1, 2, 3, 4, 6, 8, 12], card.cost.into()));
        if matches!(card.kind, Kind::Minion | Kind::Weapon) {
            outline.extend(interpolate("attack ", &[0, 2, 4, 7, 12], card.attack.into()));
            outline.extend(interpolate("health ", &[1, 2, 4, 7, 12], card.health.into()));
        }
        let is_gear = card.is_secret() || card.has_boon();
        let zones = [card.has_attachment(), is_gear];
        Portrait { kind: card.kind, zones, outline, on_play, in_play }
    }

    /// Its facts in a zone, or `None` if it cannot be there.
    pub fn in_zone(&self, zone: Zone) -> Option<Vec<Fact>> {
        let Portrait { kind, zones: [attaches, is_gear], outline, on_play, in_play } = self;
        let share = |(name, amount): &Fact| (name.clone(), amount * DECK_SHARE);
        match zone {
            Zone::Hand => kind.is_playable().then(|| [&outline[..], on_play, in_play].concat()),
            Zone::Deck => kind.is_playable().then(|| outline.iter().map(share).collect()),
            Zone::Board => (*kind == Kind::Minion).then(|| [&outline[..], in_play].concat()),
            Zone::Attached => attaches.then(|| [&outline[..], in_play].concat()),
            Zone::Gear if *kind == Kind::HeroPower => Some([&outline[..], on_play].concat()),
            Zone::Gear => {
                (*is_gear || *kind == Kind::Weapon).then(|| [&outline[..], in_play].concat())
            }
        }
    }
}

/// The keys and names in a value, and each number with its key.
fn gather_words(key: &str, value: &Value, words: &mut Vec<String>) {
    match value {
        Value::Table(table) => {
            for (key, value) in table {
                words.push(key.clone());
                gather_words(key, value, words);
            }
        }
        Value::Array(values) => values.iter().for_each(|value| gather_words(key, value, words)),
        Value::String(word) => words.push(word.clone()),
        other => words.push(format!("{key}={other}")),
    }
}

fn gains(when: &str, gains: Gains) -> impl Iterator<Item = Fact> {
    let Gains { cards, deck, mana, life, damage, minions, stats, .. } = gains;
    let amounts = [
        ("cards", cards / 2.0),
        ("deck", deck / 4.0),
        ("mana", mana / 2.0),
        ("life", life / 6.0),
        ("damage", damage / 4.0),
        ("minions", minions / 2.0),
        ("stats", stats / 6.0),
    ];
    let told = amounts.into_iter().filter(|&(_, amount)| amount != 0.0);
    told.map(move |(name, amount)| (format!("{when} gains {name}"), amount.clamp(-3.0, 3.0)))
}
