//! One fact on which the rules and the real game disagree.

use std::fmt::{self, Display};

use stoker_engine::Player;

#[derive(Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub topic: Topic,
    /// Each value in the words of an `expect` line.
    pub ours: Vec<String>,
    pub real: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Game(&'static str),
    Side(Player, &'static str),
    Minion(Player, usize),
    /// What no `expect` line can assert.
    Course(&'static str),
    /// Moves that only the rules allow, or only the game.
    Moves,
}

impl Mismatch {
    pub fn new<T: Display>(topic: Topic, ours: &[T], real: &[T]) -> Mismatch {
        let [ours, real] = [ours, real].map(|values| values.iter().map(T::to_string).collect());
        Mismatch { topic, ours, real }
    }

    /// The words that only ours has, and those that only the real one has. Taking a bystander out
    /// of the game does not change them.
    pub fn gist(&self) -> [Vec<&String>; 2] {
        let (mut ours, mut real): (Vec<_>, Vec<_>) = (self.ours.iter().collect(), Vec::new());
        for word in &self.real {
            match ours.iter().position(|&own| own == word) {
                Some(index) => drop(ours.remove(index)),
                None => real.push(word),
            }
        }
        [ours, real]
    }

    /// How far apart the two are, for a search to go by.
    pub fn size(&self) -> usize {
        let unequal = self.ours.iter().zip(&self.real).filter(|(ours, real)| ours != real);
        unequal.count() + self.ours.len().abs_diff(self.real.len())
    }

    /// The real value as a line of a log.
    pub fn expectations(&self) -> Vec<String> {
        match self.topic {
            Topic::Course(_) => Vec::new(),
            Topic::Moves => self.ours.iter().map(|it| format!("expect illegal {it}")).collect(),
            topic => vec![format!("expect {topic} {}", self.real.join(" ")).trim_end().into()],
        }
    }
}

impl Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Topic::Game(name) | Topic::Course(name) => f.write_str(name),
            Topic::Side(player, name) => write!(f, "{player} {name}"),
            Topic::Minion(player, place) => write!(f, "{player} minion {place}"),
            Topic::Moves => f.write_str("moves that the other forbids"),
        }
    }
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.topic == Topic::Moves { ", " } else { " " };
        let [ours, real] = [&self.ours, &self.real]
            .map(|words| if words.is_empty() { "none".into() } else { words.join(gap) });
        write!(f, "{}: real `{real}`, ours `{ours}`", self.topic)
    }
}
