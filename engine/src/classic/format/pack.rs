//! Reads packs: cards in TOML.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Format;
use super::admit::{Refusal, Source, Written};
use crate::classic::deck::names::{self, shortened};
use crate::classic::language::Text;
use crate::text::{self, Line, LineError, NOT_UTF8, UNDECODED};

/// The size of the largest pack that is read: 2 MiB.
pub const MAX_PACK_BYTES: usize = 2 << 20;

pub(super) const VERSION: &str = "1";
/// Far more than a valid card has, and little enough for the stack.
const DEEPEST_VALUE: usize = 64;
/// serde would pass over a third element in silence.
const PAIRS: [&str; 4] = ["between", "sum", "difference", "product"];

/// A cause, with the offset in the source at which it is.
pub(super) type Mistake = (usize, String);

impl Format {
    /// The same format with a pack's cards added, or in the place of those with their slugs.
    /// docs/language.md describes packs.
    ///
    /// # Errors
    ///
    /// Names the first line that cannot be read, or on which a card breaks a rule of the language.
    pub fn with_pack(&self, bytes: &[u8]) -> Result<Format, LineError> {
        if bytes.len() > MAX_PACK_BYTES {
            return Err(LineError::new(
                1,
                "",
                format!("a pack may take {} MiB", MAX_PACK_BYTES >> 20),
            ));
        }
        let text =
            text::Text::decode(bytes).map_err(|error| error.map(|cause| cause.to_string()))?;
        // A pack that was copied from Markdown may bring its fence.
        let lines =
            text.lines().map(|line| if line.text.starts_with("```") { "" } else { line.text });
        let source = &lines.collect::<Vec<_>>().join("\n");
        let admitted = read(source).and_then(|cards| {
            let stated = self.1.with(cards.keys().map(|slug| (slug.clone(), None)));
            match self.admit(cards, Source::User) {
                Ok(definitions) => Ok(self.amended_to(definitions, stated)),
                Err(refusal) => Err((locate(source, &refusal), refusal.cause())),
            }
        });
        admitted.map_err(|(offset, cause)| {
            let index = source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            let line = text.lines().take(index + 1).last().unwrap_or(Line { number: 1, text: "" });
            line.error(if line.content().contains(UNDECODED) { NOT_UTF8.into() } else { cause })
        })
    }
}

pub(super) fn read(source: &str) -> Result<Written, Mistake> {
    let mut table = parse(source)?;
    match table.remove("pack") {
        Some(version) if source[version.span()] == *VERSION => {}
        Some(version) => {
            let cause =
                format!("this release reads packs of version {VERSION}: `pack = {VERSION}`");
            return Err((version.span().start, cause));
        }
        None => return Err((0, format!("a pack starts with the line `pack = {VERSION}`"))),
    }
    let cards = table.remove("cards");
    if let Some(key) = table.keys().next() {
        let cause = format!(
            "`{}` is no part of a pack: a card starts with `[cards.SLUG]`",
            shortened(key.get_ref())
        );
        return Err((key.span().start, cause));
    }
    match cards.map(|cards| (cards.span().start, cards.into_inner())) {
        Some((_, DeValue::Table(cards))) => read_cards(cards),
        Some((offset, _)) => Err((offset, "a card starts with `[cards.SLUG]`".into())),
        None => Ok(Written::new()),
    }
}

pub(super) fn parse(source: &str) -> Result<DeTable<'_>, Mistake> {
    DeTable::parse(source).map(Spanned::into_inner).map_err(|error| mistake(&error, 0))
}

pub(super) fn read_cards(cards: DeTable<'_>) -> Result<Written, Mistake> {
    let read = |(slug, card): (Spanned<std::borrow::Cow<'_, str>>, Spanned<DeValue<'_>>)| {
        let text = check_shape(&card, 0).and_then(|()| {
            Text::deserialize(card.into_deserializer())
                .map_err(|it| mistake(&it, slug.span().start))
        });
        let slug = slug.into_inner().into_owned();
        let text =
            text.map_err(|(offset, cause)| (offset, format!("{}: {cause}", shortened(&slug))))?;
        Ok((slug, text))
    };
    cards.into_iter().map(read).collect()
}

/// Puts a suggestion in the place of serde's list of every word that it knows.
fn mistake(error: &toml::de::Error, otherwise: usize) -> Mistake {
    let message = error.message();
    let mut quoted = message.split('`').skip(1).step_by(2);
    let cause = match (message.split(" `").next(), quoted.next()) {
        (Some("unknown variant"), Some(typed)) => names::unknown("word", typed, quoted),
        (Some("unknown field"), Some(typed)) => names::unknown("field", typed, quoted),
        _ if let Some((typed, known)) = unexpected_key(message) => {
            names::unknown("field", typed, known.split(", "))
        }
        _ if message.contains("unit variant") => {
            "this word needs arguments, as in { draw = 1 }".into()
        }
        _ if message.contains("wanted exactly 1 element") => {
            "each word needs a table of its own".into()
        }
        _ => message.replace("a sequence", "a list in [ ]").chars().take(200).collect(),
    };
    (error.span().map_or(otherwise, |span| span.start), cause)
}

/// The first stray key of an effect, and the list of its real ones, in the words of `toml`.
fn unexpected_key(message: &str) -> Option<(&str, &str)> {
    let keys = message.strip_prefix("unexpected keys in table: ")?;
    let (typed, known) = keys.rsplit_once(", available keys: ")?;
    Some((typed.split(", ").next()?, known))
}

fn check_shape(value: &Spanned<DeValue<'_>>, depth: usize) -> Result<(), Mistake> {
    let refuse = |cause: String| Err((value.span().start, cause));
    match value.get_ref() {
        _ if depth > DEEPEST_VALUE => refuse("this nests too deep".into()),
        DeValue::Array(values) => values.iter().try_for_each(|value| check_shape(value, depth + 1)),
        DeValue::Table(table) => table.iter().try_for_each(|(key, value)| {
            let is_long = value.get_ref().as_array().is_some_and(|values| values.len() > 2);
            if is_long && PAIRS.contains(&&**key.get_ref()) {
                return refuse(format!("`{}` takes two values", key.get_ref()));
            }
            check_shape(value, depth + 1)
        }),
        _ => Ok(()),
    }
}

/// The offset of the refused word, or else of its field or card.
fn locate(source: &str, Refusal { slug, flaw }: &Refusal) -> usize {
    let table = parse(source).unwrap_or_default();
    let card = table.get("cards").and_then(|cards| cards.get_ref().get(&**slug));
    let field = card.and_then(|card| card.get_ref().get(flaw.field));
    let word = field.zip(flaw.word.as_ref()).and_then(|(field, (word, earlier))| {
        let mut spans = Vec::new();
        find(field, word, &mut spans);
        spans.into_iter().take(earlier + 1).next_back()
    });
    word.or(field.or(card).map(Spanned::span)).map_or(0, |span| span.start)
}

fn find(value: &Spanned<DeValue<'_>>, word: &str, spans: &mut Vec<Range<usize>>) {
    match value.get_ref() {
        DeValue::String(string) if string == word => spans.push(value.span()),
        DeValue::Array(values) => values.iter().for_each(|value| find(value, word, spans)),
        DeValue::Table(table) => table.iter().for_each(|(key, value)| {
            spans.extend((key.get_ref() == word).then(|| key.span()));
            find(value, word, spans);
        }),
        _ => {}
    }
}
