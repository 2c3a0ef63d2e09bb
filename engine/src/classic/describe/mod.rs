//! Tells in English what a card does. The words come from the effects that the simulators run, so
//! they cannot drift from them.

mod clauses;
mod nouns;
#[cfg(test)]
mod tests;
mod timing;

use super::language::{Play, Trigger};
use super::{Card, Choice, Kind};
use clauses::clauses;

impl Card {
    /// What the card does, with its targets and the conditions for playing it. It is empty for a
    /// card that has only its stats. The wording may change between releases.
    ///
    /// ```
    /// use stoker_engine::classic::CardId;
    ///
    /// let text = CardId::Fireball.card().description();
    /// assert_eq!(text, "Aimed at a character: hits the target for 6.");
    /// ```
    pub fn description(&self) -> String {
        let sentences = [
            (!self.keywords.is_empty()).then(|| self.keywords.to_string()),
            (self.spell_damage > 0).then(|| format!("{} Spell Damage", self.spell_damage)),
            timing::need(self.need),
            self.passive.map(timing::passive),
            self.describe_play(),
            self.trigger.map(|trigger| self.describe_trigger(trigger)),
            (!self.deathrattle.is_empty())
                .then(|| format!("Deathrattle: {}", clauses(self.deathrattle))),
            (self.overload > 0).then(|| format!("Overload {}", self.overload)),
        ];
        sentences.into_iter().flatten().map(sentence).collect::<Vec<_>>().join(" ")
    }

    /// What one option of a Choose One card does, in the words of its description.
    pub fn describe_choice(&self, choice: Choice) -> Option<String> {
        self.alternative.map(|second| headed(None, [self.play, second][choice as usize]))
    }

    fn describe_play(&self) -> Option<String> {
        if let Some(second) = self.alternative {
            let [first, second] = [self.play, second].map(|play| headed(None, play));
            return Some(format!("Choose One: (1) {first}; (2) {second}"));
        }
        let heading = match self.kind {
            _ if self.combo_only => Some("Combo"),
            Kind::Minion | Kind::Weapon => Some("Battlecry"),
            _ => None,
        };
        (!self.play.effects.is_empty()).then(|| headed(heading, self.play))
    }

    fn describe_trigger(&self, Trigger { on, provided, effects }: Trigger) -> String {
        let secret = if self.is_secret() { "Secret, revealed " } else { "" };
        let proviso = nouns::condition(provided).map(|holds| format!(", if {holds}"));
        format!(
            "{secret}{}{}: {}",
            timing::event(on),
            proviso.unwrap_or_default(),
            clauses(effects)
        )
    }
}

fn headed(heading: Option<&str>, play: Play) -> String {
    let aim = play.aim.map(|group| format!("aimed at {}", nouns::one(group)));
    let heading: Vec<&str> = heading.into_iter().chain(aim.as_deref()).collect();
    match heading.join(", ") {
        heading if heading.is_empty() => clauses(play.effects),
        heading => format!("{heading}: {}", clauses(play.effects)),
    }
}

fn sentence(mut words: String) -> String {
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words + "."
}
