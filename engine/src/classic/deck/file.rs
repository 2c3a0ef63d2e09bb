//! Deck files: a list of cards, a code, or the game's export, which has both.

use std::fmt::Write as _;

use super::list::{self, List, Purpose};
use super::{Deck, DeckError, quoted_code};
use crate::classic::{CardId, Class, Format, limits};
use crate::text::{Line, LineError, Noted, Notes, Text};

/// The size of the largest deck file or code that is read: 64 KiB.
pub const MAX_BYTES: usize = 64 << 10;

type Read<T> = Result<T, LineError<DeckError>>;

impl Deck {
    /// Reads a `classic` deck file, forgiving its form: a list, a code, or the game's export.
    ///
    /// # Errors
    ///
    /// Names the line, and the card or rule at fault.
    pub fn parse(bytes: &[u8]) -> Result<Deck, LineError<DeckError>> {
        Deck::parse_in(Format::classic(), bytes)
    }

    /// As [`parse`](Deck::parse), with the cards of any format.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Deck::parse).
    pub fn parse_in(format: &Format, bytes: &[u8]) -> Result<Deck, LineError<DeckError>> {
        Deck::parse_noted_in(format, bytes).map(|noted| noted.value)
    }

    /// As [`parse`](Deck::parse), with notes on what was skipped.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Deck::parse).
    pub fn parse_noted(bytes: &[u8]) -> Result<Noted<Deck>, LineError<DeckError>> {
        Deck::parse_noted_in(Format::classic(), bytes)
    }

    /// As [`parse_noted`](Deck::parse_noted), with the cards of any format.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Deck::parse).
    pub fn parse_noted_in(
        format: &Format,
        bytes: &[u8],
    ) -> Result<Noted<Deck>, LineError<DeckError>> {
        if bytes.len() > MAX_BYTES {
            return Err(LineError::new(1, "", DeckError::TooLarge));
        }
        let text = Text::decode(bytes).map_err(|error| error.map(DeckError::from))?;
        let mut notes = Notes::default();
        let deck = match quoted_code::find(format, &text, &mut notes)? {
            Some((line, deck)) => {
                compare_with_list(&text, line, &deck, &mut notes)?;
                deck
            }
            None => from_list(format, &text, &mut notes)?,
        };
        Ok(notes.on(deck.named(text.lines().find_map(name_in).unwrap_or_default())))
    }

    /// The deck as the game copies it to the clipboard. A deck [without a code](Deck::try_code)
    /// has only the comments, from which it can be read back.
    pub fn export(&self) -> String {
        let mut text = self.name().map(|name| format!("### {name}\n")).unwrap_or_default();
        let (initial, rest) = self.class.name().split_at(1);
        let _ = writeln!(text, "# Class: {}{rest}\n#", initial.to_uppercase());
        for (card, count) in self.counts() {
            let cost = self.format.card(card).cost;
            let _ = writeln!(text, "# {count}x ({cost}) {}", self.readable_name(card));
        }
        text + "#\n" + &self.try_code().map(|code| code + "\n").unwrap_or_default()
    }

    /// A card's name, or its slug if a list would not read the name as that card.
    fn readable_name(&self, card: CardId) -> &str {
        let is_plain = card.is_built_in() || list::reads_as(&self.format, card.name(), card);
        if is_plain { card.name() } else { card.slug() }
    }
}

/// A spreadsheet may have quoted the line, and filled its row with empty cells.
fn name_in(line: Line<'_>) -> Option<&str> {
    let row = line.text.trim();
    let cell = match row.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next()?,
        None => row.trim_end_matches([',', ';', '\t']),
    };
    cell.strip_prefix("###")
}

/// Prose around a code is skipped, but an edit to a list beside it must not be lost unseen.
fn compare_with_list(text: &Text, code: Line<'_>, deck: &Deck, notes: &mut Notes) -> Read<()> {
    let format = &deck.format;
    let deck_of = |counts: &[(CardId, u32)]| {
        Deck::from_counts(format, Some(deck.class), counts.iter().copied()).ok()
    };
    let list = List::read(format, text);
    let listed: Vec<_> = list.items.iter().map(|it| (it.card, it.count.or_one())).collect();
    let mut unread: Vec<Line<'_>> = list.counted_strays().collect();

    if deck_of(&listed).as_ref() != Some(deck) {
        // Prose may mention cards too, but not a deck's worth, nor alone on a line.
        let alone = text.lines().filter_map(|line| list::counted_card(format, line.content()));
        let alone: Vec<_> = alone.map(|(card, count)| (card, count.or_one())).collect();
        let differs = match alone[..] {
            [] => listed.len() >= limits::DECK / 2 && list.unclear_count().is_none(),
            _ => deck_of(&alone).as_ref() != Some(deck),
        };
        if differs {
            let cause = "this deck code and the listed cards are different decks: remove one";
            return Err(code.error(DeckError::BadLine(cause.into())));
        }
        let mentions = list.items.iter().map(|item| item.line);
        unread.extend(mentions.filter(|line| list::counted_card(format, line.content()).is_none()));
    }
    unread.dedup();
    for line in unread.into_iter().filter(|&line| line != code) {
        notes.push(|| line.error("skipped, as the deck is read from its code".into()));
    }
    Ok(())
}

fn from_list(format: &Format, text: &Text, notes: &mut Notes) -> Read<Deck> {
    let (mut list, comments) = (List::read(format, text), List::in_comments(format, text));
    let mut commented_class = comments.classes.last().map(|&(_, class)| class);
    // An export that has lost its code still lists the cards, in comments.
    if list.items.is_empty() && list.counted_strays().next().is_none() && !comments.is_empty() {
        commented_class = None;
        list = comments.with_classes_of(list);
    }
    list.settle(Purpose::Deck)?;
    let deck = legal_deck(format, &list, commented_class);
    *notes = list.notes;
    deck.map_err(|error| match (&error.cause, notes.as_slice()) {
        (DeckError::WrongSize(..limits::DECK), [note, ..]) => {
            let cause = |size| format!("{size} (line {}: {})", note.line, note.cause);
            error.map(|size| DeckError::BadLine(cause(size)))
        }
        _ => error,
    })
}

fn legal_deck(format: &Format, list: &List<'_>, commented_class: Option<Class>) -> Read<Deck> {
    let bad = |line: Line<'_>, cause: &str| Err(line.error(DeckError::BadLine(cause.into())));
    let class = list.classes.first().map(|&(_, class)| class);
    if let Some(&(line, _)) = list.classes.iter().find(|&&(_, other)| Some(other) != class) {
        return bad(line, "the deck is given two classes");
    }
    let Some(last) = list.items.last() else {
        let cause = "the file has neither a deck code nor a line such as `2 fireball`";
        return bad(Line { number: 1, text: "" }, cause);
    };
    if let Some((line, cause)) = list.unclear_count() {
        return bad(line, cause);
    }

    let counts = list.items.iter().map(|item| (item.card, item.count.or_one()));
    let deck_of = |class| Deck::from_counts(format, class, counts.clone());
    // A column of classes tells the deck's class only if it names one, and that suits the cards.
    if let (None, [first, others @ ..]) = (class, &list.column_classes[..])
        && others.iter().all(|other| other == first)
        && let Ok(deck) = deck_of(Some(*first))
    {
        return Ok(deck);
    }
    let deck = match deck_of(class) {
        Err(DeckError::NoClass) => deck_of(commented_class),
        deck => deck,
    };
    deck.map_err(|cause| {
        let blamed = list.items.iter().rfind(|item| Some(item.card) == cause.card());
        blamed.unwrap_or(last).line.error(cause)
    })
}
