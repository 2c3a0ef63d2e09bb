//! The small facts of a state, such as `damage=3` and `frozen`. One table per kind of holder
//! serves reading, printing and expectations, so the three cannot drift apart.

mod status;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

pub(super) use status::Status;

use super::statement::{Parsed, number};
use crate::classic::deck::names;
use crate::classic::{CardId, Definition, Format};

/// A row of a table.
pub(super) enum Attribute<T> {
    Plain {
        name: &'static str,
        /// `None` for a flag, which is written `name` or `no-name`.
        range: Option<RangeInclusive<i32>>,
        get: fn(&T, &Format) -> i32,
        set: fn(&mut T, i32),
    },
    /// Counts of what cards give, such as `corruption-by-1=2`.
    PerCard(PerCard<T>),
}

pub(super) struct PerCard<T> {
    /// What stands before and after the slug, for each of a card's counts.
    forms: &'static [(&'static str, &'static str)],
    /// What is counted.
    noun: &'static str,
    gives: fn(&Definition) -> bool,
    most: i32,
    /// The cards with a count above 0.
    cards: fn(&T) -> Vec<CardId>,
    get: fn(&T, Given) -> i32,
    set: fn(&mut T, Given, i32) -> Parsed<()>,
}

/// A card, and an index into [`PerCard::forms`].
type Given = (CardId, usize);

/// One attribute of a table. They sort in the order in which they are applied and printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    row: usize,
    given: Option<Given>,
}

/// A value for one attribute of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Setting {
    key: Key,
    value: i32,
}

impl Setting {
    /// The card in the attribute's name.
    pub(super) fn card(&self) -> Option<CardId> {
        self.key.given.map(|(card, _)| card)
    }
}

/// Something that has attributes.
pub(super) trait Holder: Sized + 'static {
    /// Settings are applied and printed in this order.
    const ATTRIBUTES: &'static [Attribute<Self>];

    /// Reads words such as `damage=3`, and puts them in the table's order.
    fn read_settings<'a>(
        format: &Format,
        words: impl IntoIterator<Item = &'a str>,
    ) -> Parsed<Vec<Setting>> {
        let mut settings = BTreeMap::new();
        for word in words.into_iter().flat_map(|word| word.split(':')).filter(|w| !w.is_empty()) {
            let Setting { key, value } = read_setting::<Self>(format, word)?;
            if settings.insert(key, value).is_some() {
                return Err(format!("`{}` is given twice", key.name::<Self>()));
            }
        }
        Ok(settings.into_iter().map(|(key, value)| Setting { key, value }).collect())
    }

    /// Reads settings and makes them.
    fn configure<'a>(
        &mut self,
        format: &Format,
        words: impl IntoIterator<Item = &'a str>,
    ) -> Parsed<()> {
        Self::read_settings(format, words)?.iter().try_for_each(|it| it.key.set(self, it.value))
    }

    /// The same attributes, with the values that they have here.
    fn actual(&self, format: &Format, settings: &[Setting]) -> Vec<Setting> {
        settings
            .iter()
            .map(|&Setting { key, .. }| Setting { key, value: key.get(self, format) })
            .collect()
    }

    /// The words that turn `base` into this.
    fn changes_from(&self, format: &Format, mut base: Self) -> Vec<String> {
        let mut words = Vec::new();
        for (row, attribute) in Self::ATTRIBUTES.iter().enumerate() {
            let mut compare = |given| {
                let key = Key { row, given };
                let value = key.get(self, format);
                if value != key.get(&base, format) {
                    // What one holder has, another can hold.
                    let _ = key.set(&mut base, value);
                    words.push(Self::word(Setting { key, value }));
                }
            };
            match attribute {
                Attribute::Plain { .. } => compare(None),
                Attribute::PerCard(row) => {
                    row.counts((row.cards)(self)).map(Some).for_each(compare)
                }
            }
        }
        words
    }

    fn word(Setting { key, value }: Setting) -> String {
        let name = key.name::<Self>();
        match (key.range::<Self>(), value) {
            (Some(_), _) => format!("{name}={value}"),
            (None, 0) => format!("no-{name}"),
            (None, _) => name,
        }
    }
}

impl Key {
    /// The attribute of exactly this name.
    fn named<T: Holder>(format: &Format, wanted: &str) -> Option<Key> {
        T::ATTRIBUTES.iter().enumerate().find_map(|(row, attribute)| match attribute {
            Attribute::Plain { name, .. } => (*name == wanted).then_some(Key { row, given: None }),
            Attribute::PerCard(per_card) => {
                per_card.forms.iter().enumerate().find_map(|(form, (before, after))| {
                    let slug = wanted.strip_prefix(before)?.strip_suffix(after)?;
                    Some(Key { row, given: Some((format.names().with_slug(slug)?, form)) })
                })
            }
        })
    }

    /// All that a holder can have in a format.
    fn all<T: Holder>(format: &Format) -> BTreeSet<Key> {
        let mut keys = BTreeSet::new();
        for (row, attribute) in T::ATTRIBUTES.iter().enumerate() {
            match attribute {
                Attribute::Plain { .. } => keys.extend([Key { row, given: None }]),
                Attribute::PerCard(per_card) => {
                    let mut cards = format.cards().to_vec();
                    cards.retain(|&card| (per_card.gives)(format.card(card)));
                    keys.extend(
                        per_card.counts(cards).map(|given| Key { row, given: Some(given) }),
                    );
                }
            }
        }
        keys
    }

    fn given(self) -> Given {
        self.given.expect("a key into a row of cards has a card")
    }

    fn name<T: Holder>(self) -> String {
        match &T::ATTRIBUTES[self.row] {
            Attribute::Plain { name, .. } => name.to_string(),
            Attribute::PerCard(row) => {
                let (card, form) = self.given();
                let (before, after) = row.forms[form];
                format!("{before}{card}{after}")
            }
        }
    }

    fn range<T: Holder>(self) -> Option<RangeInclusive<i32>> {
        match &T::ATTRIBUTES[self.row] {
            Attribute::Plain { range, .. } => range.clone(),
            Attribute::PerCard(row) => Some(0..=row.most),
        }
    }

    fn get<T: Holder>(self, holder: &T, format: &Format) -> i32 {
        match &T::ATTRIBUTES[self.row] {
            Attribute::Plain { get, .. } => get(holder, format),
            Attribute::PerCard(row) => (row.get)(holder, self.given()),
        }
    }

    fn set<T: Holder>(self, holder: &mut T, value: i32) -> Parsed<()> {
        match &T::ATTRIBUTES[self.row] {
            Attribute::Plain { set, .. } => set(holder, value),
            Attribute::PerCard(row) => (row.set)(holder, self.given(), value)?,
        }
        Ok(())
    }
}

impl<T> PerCard<T> {
    fn counts(&self, cards: Vec<CardId>) -> impl Iterator<Item = Given> {
        cards.into_iter().flat_map(|card| (0..self.forms.len()).map(move |form| (card, form)))
    }
}

fn read_setting<T: Holder>(format: &Format, word: &str) -> Parsed<Setting> {
    let (typed, value) = word.split_once('=').map_or((word, None), |(name, n)| (name, Some(n)));
    // A slug may start with `no-` too.
    let mut readings = [typed].into_iter().chain(typed.strip_prefix("no-"));
    let Some((name, key)) = readings.find_map(|name| Some((name, Key::named::<T>(format, name)?)))
    else {
        let known: Vec<_> = Key::all::<T>(format).into_iter().map(Key::name::<T>).collect();
        return Err(if word.starts_with(|c: char| c.is_ascii_digit()) {
            format!("`{}` needs a name here, as in `{}=1`", names::shortened(word), known[0])
        } else {
            let name = typed.strip_prefix("no-").unwrap_or(typed);
            names::unknown("attribute", name, known.iter().map(String::as_str))
        });
    };
    if let (Attribute::PerCard(row), Some((card, _))) = (&T::ATTRIBUTES[key.row], key.given)
        && !(row.gives)(format.card(card))
    {
        return Err(format!("{card} gives no {}", row.noun));
    }
    let value = match (key.range::<T>(), value) {
        (None, None) => i32::from(name == typed),
        (None, Some(_)) => return Err(format!("`{name}` takes no number")),
        (Some(range), Some(value)) if name == typed => number(value, name, range)?,
        (Some(_), _) => return Err(format!("`{name}` needs a number, as in `{name}=1`")),
    };
    Ok(Setting { key, value })
}
