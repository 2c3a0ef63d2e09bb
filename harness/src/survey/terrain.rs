//! What a survey needs to know about a game, beyond what a stress test does.

use stoker_engine::classic::Format;

use crate::stress::rule_set::RuleSet;
use crate::stress::trace::Tag;

/// Edits give legal logs, without the moves that they make illegal. Steps count as in a trace.
pub trait Terrain: RuleSet {
    /// The default number of cases.
    const CASES: u64;
    /// How many more failures are shrunk for a cause that does not always show, before those that
    /// look like it are taken to be it.
    const SECOND_LOOKS: u32;

    fn truncated(&self, case: &Self::Case, step: usize) -> Self::Case;

    fn without_step(&self, case: &Self::Case, step: usize) -> Option<Self::Case>;

    /// The later moves, from a position like the right one after `step`.
    fn resumed_after(&self, case: &Self::Case, step: usize) -> Option<Self::Case>;

    /// Like logs with the same cards, which tell what a failure does not depend on.
    fn variations(&self, _case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// The log with a harmless card to draw wherever it has fatigue, which shrinking brings about by
    /// emptying the decks. Gives that card too.
    fn without_fatigue(
        &self,
        _case: &Self::Case,
        _is_harmless: impl Fn(&str) -> bool,
    ) -> Option<(Self::Case, Tag)> {
        None
    }

    fn format(&self) -> &Format {
        Format::classic()
    }

    /// The cards and hero powers that are tested.
    fn cards(&self) -> Vec<Tag> {
        Vec::new()
    }

    /// The same rules, which generate no log with these cards or heroes.
    fn excluding(&self, _is_excluded: impl Fn(&str) -> bool) -> Self {
        self.clone()
    }

    /// The cards that a log names, and the hero powers that it uses, each once.
    fn named(&self, _case: &Self::Case) -> Vec<Tag> {
        Vec::new()
    }

    /// With only some of the set-up's cards.
    fn keeping(&self, _case: &Self::Case, _keep: impl Fn(&str) -> bool) -> Option<Self::Case> {
        None
    }

    /// The same moves with other cards in the place of one, the likest first.
    fn substitutes(&self, _case: &Self::Case, _card: &str) -> Vec<Self::Case> {
        Vec::new()
    }

    /// Each hero of a log, with a log that has nothing else.
    fn heroes(&self, _case: &Self::Case) -> Vec<(Tag, Self::Case)> {
        Vec::new()
    }
}
