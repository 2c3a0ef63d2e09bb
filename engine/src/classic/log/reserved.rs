//! The words that no added card may go by.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::{operation, set_up, statement};
use crate::classic::Format;
use crate::classic::deck::is_list_word;
use crate::classic::deck::names::{self, key};

static LOG_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let keywords = statement::keywords().chain(set_up::EVERYDAY_KEYWORDS);
    // An attachment of `concealed` would be written as Conceal's Stealth is.
    keywords.chain(operation::CLAUSES).chain(["none", "concealed"]).map(key).collect()
});

/// Why a pack may not add a card with this slug to a format. The cards of other formats take
/// nothing, so a stored pack still loads when more cards are built in.
pub(crate) fn slug_is_taken(format: &Format, slug: &str) -> Option<&'static str> {
    if slug.starts_with(|first: char| first.is_ascii_digit()) {
        Some("logs and deck files would read its start as a number")
    } else {
        key_is_taken(format, &key(slug))
    }
}

/// Why no added card may be found by a spelling with this [`key`].
pub(crate) fn key_is_taken(format: &Format, key: &str) -> Option<&'static str> {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let class = key.strip_prefix("class").unwrap_or(key);
    Some(if names::is_built_in_key(format, key) {
        "it is a spelling of a built-in card"
    } else if LOG_WORDS.contains(key) {
        "it is a word of logs"
    } else if key.len() > 1 && key.strip_prefix(['e', 'f']).is_some_and(is_number) {
        "logs would read it as a target"
    } else if class == "neutral" || names::known_class(class).is_some() {
        "it names a class"
    } else if is_number(key.trim_matches('x')) {
        "deck files would read it as a count"
    } else if is_list_word(key) {
        "it is a word of deck files"
    } else {
        return None;
    })
}
