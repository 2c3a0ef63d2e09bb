//! Tells when a finding touches a point on which the rules had to choose.

use serde::{Deserialize, Serialize};

use crate::stress::trace::{Trace, is_word};

/// A choice of Stoker's rules on which a finding may rest. The simulator may be as right as they are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruling {
    /// Why the point is open.
    pub kind: RulingKind,
    /// What the rules say.
    pub says: String,
    /// The page of the docs, with its anchor.
    pub source: String,
}

/// Why a simulator may differ from the rules and not be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RulingKind {
    /// The sources differ or are silent.
    Decision,
    /// The game itself is known to have done otherwise at some time.
    KnownDifference,
}

/// Each row's needs, with its ruling.
fn table() -> impl Iterator<Item = (&'static str, Ruling)> {
    let lines = include_str!("rulings.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let mut heading = (RulingKind::Decision, "");
    lines.filter_map(move |line| {
        match line.split_once(": ")? {
            ("[decision]", source) => heading = (RulingKind::Decision, source),
            ("[known difference]", source) => heading = (RulingKind::KnownDifference, source),
            (needs, says) => {
                let (kind, source) = (heading.0, format!("docs/{}", heading.1));
                return Some((needs, Ruling { kind, says: says.into(), source }));
            }
        }
        None
    })
}

/// The rulings at work in a small log. One on cards counts only if one of them `matters`.
pub fn at_work(trace: &Trace, matters: impl Fn(&str) -> bool) -> Vec<Ruling> {
    let is_present = |tag: &&str| trace.first_seen(tag).is_some();
    let applies = |needs: &str| {
        let mut cards = needs.split([' ', '|']).filter(|tag| !is_word(tag)).peekable();
        needs.split(' ').all(|any| any.split('|').any(|tag| is_present(&tag)))
            && (cards.peek().is_none() || cards.filter(is_present).any(&matters))
    };
    table().filter(|(needs, _)| applies(needs)).map(|(_, ruling)| ruling).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use stoker_engine::classic::CardId;

    use super::super::trace::words;
    use super::*;

    #[test]
    fn the_table_names_only_cards_words_and_headings_that_exist() {
        assert!(table().count() > 60);
        for (needs, Ruling { source, .. }) in table() {
            for tag in needs.split([' ', '|']) {
                assert!(CardId::from_slug(tag).is_some() || words().any(|it| it == tag), "{tag}");
            }
            let (file, anchor) = source.split_once('#').unwrap();
            let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(file);
            let page = std::fs::read_to_string(page).unwrap().to_lowercase();
            let headings = page.lines().filter_map(|line| line.strip_prefix("## "));
            let mut anchors = headings.map(|it| it.replace(['.', ','], "").replace(' ', "-"));
            assert!(anchors.any(|it| it == anchor), "{source}");
        }
    }
}
