//! The words of the card language, so that a fuzzer can count which it has seen at work.

use std::collections::BTreeSet;
use std::fmt;

use super::language::{Effect, GRAMMAR, Part};
use super::{Ability, Definition};

/// A word of the card language. It prints after its kind, as `effect:damage` or `zone:own-hand`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word {
    kind: &'static str,
    spelling: &'static str,
}

impl Word {
    /// Every word, kind by kind.
    pub fn all() -> impl Iterator<Item = Word> {
        let of_kind = |(kind, spellings): (_, &'static [_])| {
            spellings.iter().map(move |&spelling| Word { kind, spelling })
        };
        GRAMMAR.into_iter().flat_map(of_kind)
    }

    fn of(part: Part<'_>) -> Option<Word> {
        part.word().map(|(kind, spelling)| Word { kind, spelling })
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.kind, self.spelling)
    }
}

impl Definition {
    /// The words that are at work when one of its abilities fires: the ability's own, those of
    /// the play, trigger, `if`s and loops around it, and a `stop` that comes next. Where the card
    /// has the same clause twice, they are the words that both places share.
    pub fn words_at_work(&self, ability: Ability) -> BTreeSet<Word> {
        let mut places = Vec::new();
        if let Some(&wanted) = self.text.abilities().get(ability.index()) {
            find(wanted, &self.text.roots(), &BTreeSet::new(), &mut places);
        }
        places.into_iter().reduce(|shared, place| &shared & &place).unwrap_or_default()
    }
}

/// Adds the words at work for each place, among `parts` or within them, where `wanted` stands.
fn find(
    wanted: Part<'_>,
    parts: &[Part<'_>],
    around: &BTreeSet<Word>,
    places: &mut Vec<BTreeSet<Word>>,
) {
    for (index, &part) in parts.iter().enumerate() {
        let (clauses, arguments): (Vec<_>, Vec<_>) =
            part.children().into_iter().partition(|child| matches!(child, Part::Effect(_)));
        let own = arguments.into_iter().flat_map(Part::walk).chain([part]).filter_map(Word::of);
        let mut words: BTreeSet<Word> = own.chain(around.iter().copied()).collect();
        if part != wanted {
            find(wanted, &clauses, &words, places);
            continue;
        }
        // The next part may be the first of another branch, which is not next in memory.
        if let (Part::Effect(clause), Some(&Part::Effect(stop @ Effect::Stop))) =
            (part, parts.get(index + 1))
            && std::ptr::eq(std::ptr::from_ref(clause).wrapping_add(1), stop)
        {
            words.extend(Word::of(Part::Effect(stop)));
        }
        places.push(words);
    }
}

#[cfg(test)]
mod tests {
    use crate::classic::Format;

    #[test]
    fn an_ability_has_its_own_words_and_those_around_it() {
        let pack = r#"pack = 1
            [cards.wisp]
            name = "Wisp"
            type = "minion"
            health = 1
            triggers = [{ on = "turn-end", do = [
                { if = { that = "weapon", then = [{ draw = "mana" }], else = ["stop"] } },
                { destroy = "this" },
                "stop",
            ] }]"#;
        let format = Format::classic().with_pack(pack.as_bytes()).unwrap();
        let card = format.card(format.amended()[0]);
        let words = card.abilities().map(|ability| {
            card.words_at_work(ability)
                .iter()
                .map(|it| it.to_string())
                .collect::<Vec<_>>()
                .join(" ")
        });
        assert_eq!(
            words.collect::<Vec<_>>(),
            [
                "amount:mana condition:weapon effect:draw effect:if event:turn-end",
                "effect:destroy effect:stop event:turn-end selector:this",
            ]
        );
    }
}
