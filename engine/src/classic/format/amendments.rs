//! How a format differs from the built-in one, as the `change` and `card` lines of a log.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::admit::{Source, Written};
use super::{Format, pack, print};
use crate::classic::CardId;
use crate::classic::deck::names::{self, shortened};
use crate::classic::language::{Part, Query, Text, Zone};
use crate::text::LineError;

/// Why a change such as `leeroy-jenkins:cost=5` is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidChange(String);

type Field = fn(&mut Text) -> &mut u8;

/// The numbers that a change can set.
const NUMBERS: [(&str, Field); 3] = [
    ("cost", |text| &mut text.cost),
    ("attack", |text| &mut text.attack),
    ("health", |text| &mut text.health),
];

/// A card's slug, and the index of one of its [`NUMBERS`], or `None` for its whole text.
type Statement = (String, Option<usize>);

/// What packs and changes have set, also to the built-in value. It is no part of a format's
/// identity, and only tells where they overrule a log.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Stated(Option<Arc<BTreeSet<Statement>>>);

impl Stated {
    pub fn with(&self, more: impl IntoIterator<Item = Statement>) -> Stated {
        Stated(Some(Arc::new(self.iter().cloned().chain(more).collect())))
    }

    fn iter(&self) -> impl Iterator<Item = &Statement> {
        self.0.iter().flat_map(|all| all.iter())
    }
}

impl Format {
    /// The same format with one card's `cost`, `attack` or `health` changed, as in
    /// `leeroy-jenkins:cost=5:attack=3`.
    ///
    /// # Errors
    ///
    /// The card is unknown, or cannot have such a number.
    pub fn with_change(&self, change: &str) -> Result<Format, InvalidChange> {
        self.with_amendments([&*format!("change {change}")]).map_err(|it| InvalidChange(it.cause))
    }

    /// A line for each card that it has amended, as in a log: `change …` where only numbers differ,
    /// and otherwise `card SLUG = { … }`.
    pub fn amendments(&self) -> Vec<String> {
        self.amended().iter().map(|&card| self.amendment(card)).collect()
    }

    /// The same format with lines such as those of [`Format::amendments`]. Later lines win.
    ///
    /// # Errors
    ///
    /// Names the line, counted from 1, that cannot be read or whose card is invalid.
    pub fn with_amendments<'a>(
        &self,
        lines: impl IntoIterator<Item = &'a str>,
    ) -> Result<Format, LineError> {
        let (mut cards, mut sources) = (Written::new(), HashMap::new());
        let mut stated = Vec::new();
        for (number, line) in (1..).zip(lines) {
            let read = match line.trim().split_once(char::is_whitespace) {
                Some((word, card)) if word.eq_ignore_ascii_case("card") => {
                    read_card(card).inspect(|(slug, _)| stated.push((slug.clone(), None)))
                }
                Some((word, change)) if word.eq_ignore_ascii_case("change") => {
                    self.read_change(change, &cards, &mut stated)
                }
                _ => Err("this needs the form `change CARD:cost=5` or `card SLUG = { … }`".into()),
            };
            let (slug, text) = read.map_err(|cause| LineError::new(number, line, cause))?;
            sources.insert(slug.clone(), (number, line));
            cards.insert(slug, text);
        }
        if cards.is_empty() {
            return Ok(self.clone());
        }
        let definitions = self.admit(cards, Source::User).map_err(|refusal| {
            let (number, line) = sources[&refusal.slug];
            LineError::new(number, line, refusal.cause())
        })?;
        Ok(self.amended_to(definitions, self.1.with(stated)))
    }

    /// Lines that set again what its packs and changes have set on the cards of some slugs. Unlike
    /// its amendments, they include what was set to the built-in value.
    pub(crate) fn restatements(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let restate = |(slug, number): &Statement| {
            let mut text = self.card(self.find(slug).ok()?).text.clone();
            Some(match number.map(|index| NUMBERS[index]) {
                Some((name, number)) => format!("change {slug}:{name}={}", number(&mut text)),
                None => format!("card {slug} = {}", print::one_line(&text)),
            })
        };
        self.1.iter().filter(|(slug, _)| is_wanted(slug)).filter_map(restate).collect()
    }

    /// The amendments that can matter to a game with these cards.
    pub(crate) fn amendments_for(&self, cards: impl IntoIterator<Item = CardId>) -> Vec<String> {
        if self.amended().is_empty() {
            return Vec::new();
        }
        let (mut pending, mut reached): (Vec<_>, _) =
            (cards.into_iter().collect(), BTreeSet::new());
        while let Some(card) = pending.pop() {
            for part in
                reached.insert(card).then(|| self.card(card).text.parts()).into_iter().flatten()
            {
                match part {
                    Part::Named(named) => pending.push(named.id()),
                    Part::Query(Query { from: Zone::Collection, .. }) => return self.amendments(),
                    _ => {}
                }
            }
        }
        let needed = self.amended().iter().filter(|card| reached.contains(card));
        needed.map(|&card| self.amendment(card)).collect()
    }

    fn amendment(&self, card: CardId) -> String {
        let (mut text, mut original) =
            (self.card(card).text.clone(), self.base().card(card).text.clone());
        let mut change = format!("change {card}");
        for (name, number) in NUMBERS {
            let value = *number(&mut text);
            if std::mem::replace(number(&mut original), value) != value {
                change += &format!(":{name}={value}");
            }
        }
        if text == original { change } else { format!("card {card} = {}", print::one_line(&text)) }
    }

    fn read_change(
        &self,
        change: &str,
        cards: &Written,
        stated: &mut Vec<Statement>,
    ) -> Result<(String, Text), String> {
        // A name may have a colon too, as in `SI:7 Agent:cost=2`.
        let colon = change.find('=').and_then(|equals| change[..equals].rfind(':'));
        let colon =
            colon.ok_or("a change needs a card and a number, as in `leeroy-jenkins:cost=5`")?;
        let typed = change[..colon].trim();
        let (slug, mut text) = match cards.get(typed) {
            Some(text) => (typed, text.clone()),
            None => {
                let card = self.find(typed).map_err(|unknown| unknown.to_string())?;
                (card.slug(), cards.get(card.slug()).unwrap_or(&self.card(card).text).clone())
            }
        };
        for setting in change[colon..].split(':').map(str::trim).filter(|it| !it.is_empty()) {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let name = name.trim().to_ascii_lowercase().replace("durability", "health");
            let index =
                NUMBERS.into_iter().position(|(known, _)| known == name).ok_or_else(|| {
                    let known = names::unknown("number", &name, NUMBERS.map(|(known, _)| known));
                    format!(
                        "{known} Only a pack can change more than `cost`, `attack` and `health`"
                    )
                })?;
            stated.push((slug.into(), Some(index)));
            *NUMBERS[index].1(&mut text) = value.trim().parse().map_err(|_| {
                format!("{name} is `{}`, but must be a number from 0 to 255", shortened(value))
            })?;
        }
        Ok((slug.into(), text))
    }
}

fn read_card(card: &str) -> Result<(String, Text), String> {
    let cards = pack::parse(card).and_then(pack::read_cards).map_err(|(_, cause)| cause)?;
    cards.into_iter().next().ok_or_else(|| "this needs the form `card SLUG = { … }`".into())
}
