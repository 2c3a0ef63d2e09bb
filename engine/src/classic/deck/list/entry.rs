//! One line of a list, or one cell of a table, in the forms that people type.

use super::count::{Count, UNCLEAR, counted_card, split_count};
use super::headings::{is_heading, is_letter};
use super::{Style, markup};
use crate::classic::deck::names;
use crate::classic::{CardId, Class, Format};
use crate::text::{NOT_UTF8, UNDECODED};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// Each try reads the line again.
const MOST_REMARKS_TRIED: usize = 3;

#[derive(Default)]
pub(super) struct Entry {
    pub cards: Vec<(CardId, Count)>,
    pub classes: Vec<Class>,
    pub unknown: Vec<(String, Count)>,
    /// What was skipped in brackets or after a dash.
    pub remark: Option<String>,
    /// A class line is misspelt.
    pub fault: Option<String>,
    /// It has a bullet, a count or several cards, as no heading does.
    pub marked: bool,
    pub only_numbers: bool,
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Card(CardId, Count),
    Class(Class),
    Number(&'a str),
    Unknown(&'a str),
}

impl Entry {
    pub fn read(line: &str, style: Style<'_>) -> Entry {
        let format = style.format;
        let plain = markup::plain(line);
        let bulleted = markup::after_bullet(plain.trim(), style);
        let text = bulleted.unwrap_or(&plain).trim();
        let mut entry = Entry::read_items(format, text);
        if !entry.is_understood() {
            if is_heading(text) {
                return Entry::default();
            }
            entry =
                after_label(format, text).or_else(|| without_remark(format, text)).unwrap_or(entry);
        }
        entry.marked |= bulleted.is_some();
        entry
    }

    pub fn is_understood(&self) -> bool {
        self.unknown.is_empty() && self.fault.is_none()
    }

    fn with_cards(self) -> Option<Entry> {
        (self.is_understood() && !self.cards.is_empty()).then_some(self)
    }

    /// Reads one item, or several between separators.
    fn read_items(format: &Format, text: &str) -> Entry {
        let (mut entry, mut tokens) = (Entry::default(), Vec::new());
        let parts = text.split([',', ';']).flat_map(|part| {
            // In `2<tab>Wisp, 2<tab>Imp` the tabs are only spaces.
            let is_card = |piece| counted_card(format, piece).is_some();
            let is_whole = part.contains('\t') && is_card(part) && !part.split('\t').all(is_card);
            part.split(move |c| !is_whole && SEPARATORS.contains(&c))
        });
        let parts = parts.map(|part| part.trim_matches([' ', '"']));
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        for part in &parts {
            entry.read_part(format, part, &mut tokens);
        }
        // `Fireball,2` and "Ragnaros, the Firelord" are one item in spite of the comma.
        if parts.len() > 1
            && (entry.cards.len() < 2 || !entry.is_understood())
            && let Some(card) = counted_card(format, &text.replace(SEPARATORS, " "))
        {
            return Entry { cards: vec![card], marked: true, ..Entry::default() };
        }
        entry.assign_numbers(format, &tokens, parts.len() > 1);
        entry.marked |= entry.cards.len() > 1 || (parts.len() > 1 && !entry.cards.is_empty());
        entry
    }

    /// Adds to `tokens` the part's cards and its numbers, in their order.
    fn read_part<'a>(&mut self, format: &Format, part: &'a str, tokens: &mut Vec<Token<'a>>) {
        let words: Vec<&str> = part.split_whitespace().collect();
        let stated_class = labelled(part, "class");
        let found =
            match counted_card(format, part).filter(|_| !starts_with_two_slugs(format, &words)) {
                Some((card, count)) => vec![Token::Card(card, count)],
                None if labelled(part, "format").is_some() => Vec::new(),
                None => match stated_class.and_then(names::known_class) {
                    Some(class) => vec![Token::Class(class)],
                    None => read_words(format, &words),
                },
            };
        if found.iter().any(|token| matches!(token, Token::Unknown(_))) {
            self.fault = self.fault.take().or_else(|| misspelt_class(part, &words));
            return self.add_unknown(format, part, &found);
        }
        for &token in &found {
            match token {
                Token::Card(card, count) => {
                    self.marked |= count != Count::Unstated;
                    self.cards.push((card, count));
                }
                Token::Class(class) => self.classes.push(class),
                Token::Number(_) | Token::Unknown(_) => {}
            }
        }
        tokens.extend(found.into_iter().filter(|token| !matches!(token, Token::Class(_))));
    }

    /// A part is one name, unless it is plainly a row of slugs or names.
    fn add_unknown(&mut self, format: &Format, part: &str, found: &[Token<'_>]) {
        let cards = found.iter().filter(|token| matches!(token, Token::Card(..))).count();
        let is_slug = |word: &str| word.contains('-') && !word.contains(char::is_uppercase);
        let (name, count) = split_count(format, part);
        let is_row = cards > 1
            || (cards == 1 && count == Count::Unstated && !part.contains(char::is_uppercase))
            || (name.contains(' ') && name.split(' ').all(is_slug));
        if !is_row {
            self.marked |= is_count_of_card(part, name, count);
            let name = if name.contains(is_letter) { name } else { part };
            return self.unknown.push((name.into(), count));
        }
        self.marked |= cards > 1;
        let words = found.iter().map(|token| match token {
            Token::Unknown(word) => Some(*word),
            _ => None,
        });
        let words: Vec<Option<&str>> = words.collect();
        let is_part_of_name = |word: &Option<&str>| word.is_some_and(|word| !is_slug(word));
        for run in words.chunk_by(|a, b| is_part_of_name(a) && is_part_of_name(b)) {
            let name = run.iter().copied().collect::<Option<Vec<_>>>();
            self.unknown.extend(name.map(|name| (name.join(" "), Count::Unstated)));
        }
    }

    /// Gives the numbers that stand by themselves to the cards.
    fn assign_numbers(&mut self, format: &Format, tokens: &[Token<'_>], in_cells: bool) {
        let numbers = tokens.iter().filter_map(|token| match token {
            Token::Number(number) => Some(*number),
            _ => None,
        });
        let numbers: Vec<&str> = numbers.collect();
        if numbers.is_empty() {
            return;
        }
        self.only_numbers = self.cards.is_empty() && self.classes.is_empty();
        self.marked |= !self.cards.is_empty();
        let is_number = |token: &Token<'_>| matches!(token, Token::Number(_));
        let alternate = numbers.len() == self.cards.len()
            && tokens.windows(2).all(|pair| is_number(&pair[0]) != is_number(&pair[1]));
        let alone = self.cards.len() == 1 && !in_cells;
        for (index, (card, count)) in self.cards.iter_mut().enumerate() {
            *count = match *count {
                Count::Unstated if alone => Count::among(&numbers, format.card(*card)),
                Count::Unstated if alternate => Count::read(numbers[index]),
                _ => UNCLEAR,
            };
        }
    }
}

/// Reads any number of slugs, names, classes and numbers.
fn read_words<'a>(format: &Format, mut words: &[&'a str]) -> Vec<Token<'a>> {
    let (names, mut tokens) = (format.names(), Vec::new());
    while let Some(&word) = words.first() {
        let longest = if starts_with_two_slugs(format, words) {
            1
        } else {
            words.len().min(names.most_words())
        };
        let named = |length: usize| {
            let card = names.card(words[..length].concat().trim_matches(['*', '[', ']']))?;
            Some((card, length))
        };
        let card = (1..=longest).rev().find_map(named);
        let is_mark = !word.trim_matches(['x', 'X']).contains(is_letter);
        let is_label =
            ["class", "class:", "slug", "name"].iter().any(|it| word.eq_ignore_ascii_case(it));
        match (card, names::known_class(word)) {
            (Some((card, _)), _) => tokens.push(Token::Card(card, Count::Unstated)),
            (None, Some(class)) => tokens.push(Token::Class(class)),
            _ if is_mark && word.contains(char::is_numeric) => tokens.push(Token::Number(word)),
            _ if is_mark || is_label => {}
            _ => tokens.push(Token::Unknown(word)),
        }
        words = &words[card.map_or(1, |(_, length)| length)..];
    }
    tokens
}

/// Slugs in a row are separate cards: `treant charge` is not `treant-charge`.
fn starts_with_two_slugs(format: &Format, words: &[&str]) -> bool {
    words.len() > 1 && words[..2].iter().all(|word| format.names().with_slug(word).is_some())
}

/// The numbers in `2014 decks`, `Early game (12)` and `Zoo v2` count no card.
fn is_count_of_card(part: &str, name: &str, count: Count) -> bool {
    let glued = part.strip_prefix(name).is_some_and(|rest| rest.starts_with(char::is_numeric));
    match count {
        Count::Stated(count) if part.starts_with(char::is_numeric) => count < 10,
        Count::Stated(count) => count <= 2 && !glued,
        _ => false,
    }
}

fn labelled<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    let (first, rest) = text.split_once([' ', ':', '='])?;
    first.eq_ignore_ascii_case(label).then(|| rest.trim_matches([' ', ':', '=']))
}

fn misspelt_class(part: &str, words: &[&str]) -> Option<String> {
    match (labelled(part, "class"), words) {
        (Some(name), _) if name.contains(UNDECODED) => Some(NOT_UTF8.into()),
        (Some(name), ..) if words.len() <= 3 => names::class(name).err(),
        (None, [word, class]) if names::known_class(class).is_some() => {
            let is_close = word.len() < 8 && strsim::osa_distance(word, "class") <= 2;
            is_close.then(|| names::unknown("word", word, ["class"]))
        }
        _ => None,
    }
}

/// Reads `Minions: Wisp, Imp`.
fn after_label(format: &Format, text: &str) -> Option<Entry> {
    let (_, rest) = text.split_once(':').filter(|(label, _)| is_heading(label))?;
    Some(Entry::read_items(format, rest)).filter(|entry| !entry.cards.is_empty())
}

/// Reads `Wisp (golden) x2` or `2 Wisp - for the curve`.
fn without_remark(format: &Format, text: &str) -> Option<Entry> {
    let starts = text.match_indices(['(', '[', '-', '—']);
    let starts = starts.filter(|&(at, mark)| mark != "-" || text[..at].ends_with(' '));
    let starts: Vec<_> = starts.take(MOST_REMARKS_TRIED).collect();
    starts.into_iter().rev().find_map(|(at, mark)| {
        let after = &text[at + mark.len()..];
        let (remark, rest) = match mark {
            "(" | "[" => after.split_once([')', ']'])?,
            _ => (after, ""),
        };
        let entry = Entry::read_items(format, &format!("{} {rest}", &text[..at])).with_cards()?;
        Some(Entry { remark: Some(remark.trim().into()), ..entry })
    })
}
