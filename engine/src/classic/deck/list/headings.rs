//! The words that people put around the cards of a list.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::classic::CardId;
use crate::classic::deck::names;
use crate::text::UNDECODED;

const COUNT_HEADINGS: [&str; 6] = ["amount", "cnt", "copies", "count", "qty", "quantity"];

type Words = LazyLock<HashSet<&'static str>>;

static TITLE_WORDS: Words = LazyLock::new(|| words("card cards deck decklist list pool"));
static NAME_HEADINGS: Words =
    LazyLock::new(|| words("card cardname cardnames cards cardslug name names slug"));
static HEADING_WORDS: Words = LazyLock::new(|| {
    words(
        "all amount and average basic beasts class classic common commons copies cost count demons \
         dragons drop drops dust epic epics expert format free grand in legendaries legendary main \
         mana minion minions murlocs name names neutral neutrals of other others pirates qty \
         quantity rare rares secret secrets slug slugs specific spell spells standard subtotal sum \
         the token tokens total totals totems weapon weapons wild",
    )
});
static ATTRIBUTE_WORDS: Words = LazyLock::new(|| {
    words(
        "battlecry beast combo deathrattle demon divine dragon enrage false freeze golden hero no \
         none overload pirate power shield stealth taunt totem true x yes",
    )
});

fn words(list: &'static str) -> HashSet<&'static str> {
    list.split(' ').collect()
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !is_letter(c)).filter(|word| !word.is_empty());
    words.map(str::to_ascii_lowercase)
}

/// Bytes that could not be decoded may have been a name, so they never pass for punctuation.
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == UNDECODED
}

fn is_heading_word(word: &str) -> bool {
    HEADING_WORDS.contains(word) || TITLE_WORDS.contains(word) || names::known_class(word).is_some()
}

/// Whether a list needs this word for a label or a header, so that no card may go by it.
pub(crate) fn is_list_word(word: &str) -> bool {
    NAME_HEADINGS.contains(word)
        || COUNT_HEADINGS.contains(&word)
        || ["class", "total"].contains(&word)
}

/// Whether the text is certainly a heading or a total, such as `Neutral minions (12)`.
pub(super) fn is_heading(text: &str) -> bool {
    text.contains(is_letter) && words_of(text).all(|word| is_heading_word(&word))
}

/// Whether the text only describes a card, such as `Rare` or `4 mana`.
pub(super) fn is_attribute(text: &str) -> bool {
    words_of(text).all(|word| is_heading_word(&word) || ATTRIBUTE_WORDS.contains(&*word))
}

/// Whether the text is more like a title or a sentence than like the name of a card.
pub(super) fn is_like_title(text: &str) -> bool {
    text.contains(|c: char| is_letter(c) && !c.is_ascii())
        || words_of(text).nth(names::MOST_WORDS).is_some()
        || words_of(text).any(|word| TITLE_WORDS.contains(&*word))
        || words_of(text).last().is_some_and(|word| names::known_class(&word).is_some())
        || (text.starts_with(char::is_uppercase)
            && text.rsplit_once(' ').is_some_and(|(_, last)| last.chars().all(char::is_lowercase)))
}

/// Whether a card's name is also a keyword or a tribe, which a column may list.
pub(super) fn is_also_attribute(card: CardId) -> bool {
    matches!(card, CardId::Charge | CardId::Murloc | CardId::Silence | CardId::Windfury)
}

/// What a cell of a header says of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Names,
    Counts,
    /// Numbers that are no counts.
    Stats,
    /// `#` and `No.` may count or number, so the content decides, as it does without a header.
    Open,
}

impl Role {
    pub fn of(heading: &str) -> Role {
        let words: Vec<String> = words_of(heading).take(names::MOST_WORDS).collect();
        let has = |known: &[&str]| words.iter().any(|word| known.contains(&&**word));
        if has(&COUNT_HEADINGS) {
            Role::Counts
        } else if has(&["atk", "attack", "cost", "dust", "health", "hp", "id", "mana"]) {
            Role::Stats
        } else if NAME_HEADINGS.contains(&*words.concat()) {
            Role::Names
        } else {
            Role::Open
        }
    }
}
