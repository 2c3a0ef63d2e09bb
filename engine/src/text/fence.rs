//! Markdown's code fences, which text keeps when it is copied from a chat or a README.

const MARKS: [&str; 2] = ["```", "~~~"];
const LANGUAGES: &str = "bash basic classic console csv in input json log markdown md none \
                         plain plaintext sh shell stoker text tsv txt";

/// A line without its fences.
pub(crate) struct Unfenced<'a> {
    /// What stands between them, but for the name of a common language.
    pub text: &'a str,
    /// The line has only an opening fence, so `text` may describe the block and be no part of it.
    pub opens_block: bool,
}

pub(crate) fn unfenced(line: &str) -> Unfenced<'_> {
    let mut text = line.trim();
    let opens = MARKS.iter().any(|mark| text.starts_with(mark));
    if opens {
        text = text.trim_start_matches(['`', '~']).trim_start();
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        if is_language(first) {
            text = rest;
        }
    }
    let closes = MARKS.iter().any(|mark| text.ends_with(mark));
    if closes {
        text = text.trim_end_matches(['`', '~']);
    }
    Unfenced { text: text.trim(), opens_block: opens && !closes }
}

fn is_language(word: &str) -> bool {
    LANGUAGES.split(' ').any(|language| language.eq_ignore_ascii_case(word))
}
