//! Lists of cards that need not make a deck.

use serde_json::Value;
use serde_json::value::RawValue;

use super::list::{List, Purpose, skip_or_refuse};
use crate::classic::{CardId, Format};
use crate::text::{Line, LineError, NOT_UTF8, Noted, Notes, Text, UNDECODED, unfenced};

/// The size of the largest list of cards that is read: 4 MiB.
pub const MAX_CARD_LIST_BYTES: usize = 4 << 20;

/// Reads a list of `classic` cards in any form that a deck's list may have, or as a JSON array of
/// names or of objects with a `slug` or `name`. Counts are ignored, and a class stands for its
/// hero. The cards come sorted, each once.
///
/// ```
/// use stoker_engine::classic::{CardId, deck::parse_card_list};
///
/// let list = parse_card_list(b"Cost;Card;Notes\n0;Wisp;\n3;Hex;done\n")?;
/// assert_eq!(list.value, [CardId::Hex, CardId::Wisp]);
/// # Ok::<(), stoker_engine::text::LineError>(())
/// ```
///
/// # Errors
///
/// Names every unknown card, or the line that cannot be understood.
pub fn parse_card_list(bytes: &[u8]) -> Result<Noted<Vec<CardId>>, LineError> {
    parse_card_list_in(Format::classic(), bytes)
}

/// As [`parse_card_list`], with the cards of any format.
///
/// # Errors
///
/// As for [`parse_card_list`].
pub fn parse_card_list_in(format: &Format, bytes: &[u8]) -> Result<Noted<Vec<CardId>>, LineError> {
    read(format, bytes, None)
}

/// As [`parse_card_list_in`], for a list that may go beyond the format. It gives the format's cards,
/// and then the other names, each once. A name that is close to a card's gets a note.
///
/// ```
/// use stoker_engine::classic::{CardId, Format, deck::sift_card_list};
///
/// let (list, others) = sift_card_list(Format::classic(), b"wisp\nloatheb\nreno-jackson\n")?;
/// assert_eq!(list.value, [CardId::Wisp]);
/// assert_eq!(others, ["loatheb", "reno-jackson"]);
/// # Ok::<(), stoker_engine::text::LineError>(())
/// ```
///
/// # Errors
///
/// Names the line that cannot be understood. If no card is known, it names the unknown ones.
pub fn sift_card_list(
    format: &Format,
    bytes: &[u8],
) -> Result<(Noted<Vec<CardId>>, Vec<String>), LineError> {
    let mut others = Vec::new();
    let list = read(format, bytes, Some(&mut others))?;
    others.sort_unstable();
    others.dedup();
    Ok((list, others))
}

/// With `others`, unknown names go there.
fn read(
    format: &Format,
    bytes: &[u8],
    others: Option<&mut Vec<String>>,
) -> Result<Noted<Vec<CardId>>, LineError> {
    if bytes.len() > MAX_CARD_LIST_BYTES {
        let cause = format!("a list of cards may take {} MiB", MAX_CARD_LIST_BYTES >> 20);
        return Err(LineError::new(1, "", cause));
    }
    let text = Text::decode(bytes).map_err(|error| error.map(|cause| cause.to_string()))?;
    let mut list = if is_json(&text) {
        from_json(format, &text, others)?
    } else {
        from_rows(format, &text, others)?
    };
    list.value.sort_unstable();
    list.value.dedup();
    Ok(list)
}

fn from_rows(
    format: &Format,
    text: &Text,
    others: Option<&mut Vec<String>>,
) -> Result<Noted<Vec<CardId>>, LineError> {
    let mut list = List::read(format, text);
    list.settle_skipping(Purpose::Pool, others)
        .map_err(|error| error.map(|cause| cause.to_string()))?;
    let classes = list.classes.iter().map(|&(_, class)| class).chain(list.column_classes);
    let heroes = classes.filter_map(|class| Some(class.hero_and_power()?.0));
    Ok(list.notes.on(list.items.iter().map(|item| item.card).chain(heroes).collect()))
}

/// A fence or a line of comment is blank.
fn json_in(line: Line<'_>) -> &str {
    if line.content().is_empty() { "" } else { unfenced(line.text).text }
}

/// A Markdown link and a heading such as `[Spells]` start with a bracket too.
fn is_json(text: &Text) -> bool {
    let mut marks = text.lines().flat_map(|line| json_in(line).chars()).filter(|&c| c != ' ');
    matches!((marks.next(), marks.next()), (Some('[' | '{'), None | Some('"' | '{')))
}

fn from_json(
    format: &Format,
    text: &Text,
    others: Option<&mut Vec<String>>,
) -> Result<Noted<Vec<CardId>>, LineError> {
    let json = text.lines().map(json_in).collect::<Vec<_>>().join("\n");
    let entries: Vec<&RawValue> = serde_json::from_str(&json).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1));
        let line = line.unwrap_or(Line { number: 1, text: "" });
        line.error(match line.text.contains(UNDECODED) {
            true => NOT_UTF8.into(),
            false => format!("this is no JSON array: {error}"),
        })
    })?;

    let (mut cards, mut unknown) = (Vec::new(), Vec::new());
    let (mut line, mut counted) = (Line { number: 1, text: "" }, 0);
    for (number, entry) in (1..).zip(entries) {
        let start = entry.get().as_ptr().addr() - json.as_ptr().addr();
        line.number += json[counted..start].matches('\n').count() as u64;
        counted = start;
        let entry: Value = serde_json::from_str(entry.get()).unwrap_or_default();
        let name = [&entry, &entry["slug"], &entry["name"]].into_iter().find_map(Value::as_str);
        let name = name.ok_or_else(|| line.error(format!("entry {number} has no `slug`")))?;
        match format.names().card(name) {
            Some(card) => cards.push(card),
            None => unknown.push((line, name.to_owned())),
        }
    }
    let (mut notes, names) =
        (Notes::default(), unknown.iter().map(|(line, name)| (*line, &**name)));
    let others = others.filter(|_| !cards.is_empty());
    match skip_or_refuse(format, names, others, &mut notes) {
        Some(error) => Err(error.map(|cause| cause.to_string())),
        None => Ok(notes.on(cards)),
    }
}
