//! Tells in English what a card does. The words come from the text that the simulators run, so
//! they cannot drift from it.

mod amounts;
mod cards;
mod characters;
mod clauses;
mod english;
mod gifts;
mod passives;
#[cfg(test)]
mod tests;
mod triggers;
mod voice;

use english::sentence;
use voice::{Occasion, Voice};

use super::language::Play;
use super::{Card, CardId, Choice, Definition, Format, Kind};

impl Format {
    /// What a card does, with its targets and the conditions for playing it. It is empty for a
    /// card that has only its stats. The wording may change between releases.
    ///
    /// ```
    /// use stoker_engine::classic::{CardId, Format};
    ///
    /// let format = Format::classic().with_change("damaged-golem:attack=3")?;
    /// let text = format.describe(CardId::HarvestGolem);
    /// assert_eq!(text, "Deathrattle: summons Damaged Golem (3/1).");
    /// # Ok::<(), stoker_engine::classic::InvalidChange>(())
    /// ```
    pub fn describe(&self, card: CardId) -> String {
        Voice::new(self, self.card(card)).description()
    }

    /// What one option of a Choose One card does, in the words of its description.
    pub fn describe_choice(&self, card: CardId, choice: Choice) -> Option<String> {
        Voice::new(self, self.card(card)).choice(choice)
    }
}

impl Definition {
    /// As [`Format::describe`]. A definition does not know its format, so the cards that it names
    /// have their built-in stats here, and those that a pack adds have none.
    pub fn description(&self) -> String {
        Voice::new(Format::home_of(self.id), self).description()
    }

    /// What one option of a Choose One card does, in the words of its description.
    pub fn describe_choice(&self, choice: Choice) -> Option<String> {
        Voice::new(Format::home_of(self.id), self).choice(choice)
    }
}

impl Card {
    /// [`Format::describe`] in the `classic` format, as it is built in.
    ///
    /// ```
    /// use stoker_engine::classic::CardId;
    ///
    /// let text = CardId::Fireball.card().description();
    /// assert_eq!(text, "Aimed at a character: hits the target for 6.");
    /// ```
    pub fn description(&self) -> String {
        Format::home_of(self.id).describe(self.id)
    }

    /// [`Format::describe_choice`] in the `classic` format, as it is built in.
    pub fn describe_choice(&self, choice: Choice) -> Option<String> {
        Format::home_of(self.id).describe_choice(self.id, choice)
    }
}

impl Voice<'_> {
    fn description(self) -> String {
        let text = self.text;
        let mut sentences = Vec::new();
        sentences.extend((!text.keywords.is_empty()).then(|| text.keywords.to_string()));
        sentences
            .extend((text.spell_damage > 0).then(|| format!("{} Spell Damage", text.spell_damage)));
        sentences.extend(self.needs(&text.play.needs));
        sentences.extend(self.passives(&text.passives));
        sentences.extend(self.play());
        sentences.extend(self.choose_one());
        for trigger in &text.triggers {
            let secret = if text.kind == Kind::Spell { "Secret, revealed " } else { "" };
            sentences.push(format!("{secret}{}", self.trigger(trigger)));
        }
        sentences.extend(self.deathrattle(&text.deathrattle));
        if !text.when_drawn.is_empty() {
            let effects = self.on(Occasion::Drawn).clauses(&text.when_drawn);
            sentences.push(format!("when you draw this card: {effects}"));
        }
        sentences.extend((text.overload > 0).then(|| format!("Overload {}", text.overload)));
        sentences.into_iter().map(sentence).collect::<Vec<_>>().join(" ")
    }

    fn play(self) -> Option<String> {
        let play = &self.text.play;
        let is_battlecry = matches!(self.text.kind, Kind::Minion | Kind::Weapon);
        let heading = if play.combo { Some("Combo") } else { is_battlecry.then_some("Battlecry") };
        (!play.effects.is_empty() || play.aim.is_some())
            .then(|| self.headed(heading.map(String::from), play))
    }

    fn choose_one(self) -> Option<String> {
        let [first, second] = &self.text.choose[..] else { return None };
        Some(format!("Choose One: (1) {}; (2) {}", self.option(first), self.option(second)))
    }

    fn choice(self, choice: Choice) -> Option<String> {
        self.text.choose.get(choice as usize).map(|play| self.option(play))
    }

    fn option(self, play: &Play) -> String {
        let combo = play.combo.then(|| "Combo".into());
        self.headed(combo.into_iter().chain(self.needs(&play.needs)), play)
    }

    fn headed(self, headings: impl IntoIterator<Item = String>, play: &Play) -> String {
        let aim = play.aim.as_ref().map(|aim| format!("aimed at {}", self.one(aim)));
        let headings: Vec<_> = headings.into_iter().chain(aim).collect();
        let effects = self.on(Occasion::Play).clauses(&play.effects);
        if headings.is_empty() { effects } else { format!("{}: {effects}", headings.join(", ")) }
    }
}
