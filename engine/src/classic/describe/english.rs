//! Articles, lists and numbers.

use std::fmt::Display;

pub(super) fn sentence(mut words: String) -> String {
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words + "."
}

pub(super) fn with_article(noun: &str) -> String {
    if noun.starts_with("other ") {
        return format!("an{noun}");
    }
    let vowel = noun.starts_with(|initial| "aeiouAEIOU8".contains(initial));
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// The words that are not empty, with spaces between them.
pub(super) fn spaced(words: impl IntoIterator<Item = String>) -> String {
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `a, b and c`.
pub(super) fn all_of(items: impl IntoIterator<Item = String>) -> String {
    list(items, "and")
}

/// `a, b or c`.
pub(super) fn any_of(items: impl IntoIterator<Item = String>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// Whether a noun is singular or plural.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    One,
    Many,
}

impl Number {
    pub fn of(count: impl Into<i32>) -> Number {
        if count.into() == 1 { Number::One } else { Number::Many }
    }

    pub fn pick<T>(self, one: T, many: T) -> T {
        if self == Number::One { one } else { many }
    }

    pub fn noun(self, noun: &str) -> String {
        format!("{noun}{}", self.pick("", if noun.ends_with("hero") { "es" } else { "s" }))
    }
}

/// `1 card`, `2 cards`.
pub(super) fn counted(count: impl Into<i32> + Copy + Display, noun: &str) -> String {
    format!("{count} {}", Number::of(count).noun(noun))
}

/// `two`, `12`.
pub(super) fn spelt(count: u8) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven"];
    words.get(usize::from(count)).map_or_else(|| count.to_string(), |&word| word.into())
}

/// `+2/+1`, or one half of it with its name. `second` is health or durability.
pub(super) fn bonus(attack: i16, other: i16, second: &str) -> String {
    match (attack, other) {
        (_, 0) => format!("{attack:+} Attack"),
        (0, _) => format!("{other:+} {second}"),
        _ => format!("{attack:+}/{other:+}"),
    }
}

/// `2 less`.
pub(super) fn difference(change: i8) -> String {
    format!("{} {}", change.unsigned_abs(), if change < 0 { "less" } else { "more" })
}
