//! The generators of both rule sets, behind one type.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde_json::{Value, json};
use stoker_engine::classic::log::Answer;
use stoker_engine::classic::{CardId, Format};
use stoker_engine::{Game, Rng};

use stoker_search::{basic, classic};

use crate::{Error, Rules};

/// What kind of log to make.
#[derive(Clone, Debug)]
pub struct Source(Spec);

#[derive(Clone, Debug)]
enum Spec {
    Basic(basic::generate::Spec),
    Classic(Box<classic::generate::Spec>),
}

impl Source {
    /// Logs of the `basic` rules.
    ///
    /// # Errors
    ///
    /// No log fits the spec.
    pub fn basic(spec: basic::generate::Spec) -> Result<Source, Error> {
        // A spec that is possible for one seed is possible for all.
        spec.generator(Rng::new(0, 0))?;
        Ok(Source(Spec::Basic(spec)))
    }

    /// Logs of the `classic` rules.
    pub fn classic(spec: classic::generate::Spec) -> Source {
        Source(Spec::Classic(spec.into()))
    }

    /// Writes log number `index` of the series for `seed`, and returns its answer. A `basic` log
    /// takes constant memory.
    ///
    /// # Errors
    ///
    /// `out` fails.
    pub fn write(&self, seed: u64, index: u64, mut out: &mut dyn Write) -> io::Result<String> {
        let rng = Rng::new(seed, index);
        match &self.0 {
            Spec::Basic(spec) => {
                let end = spec.generator(rng).map_err(io::Error::other)?.write(&mut out)?;
                Ok(end.snapshot().answer())
            }
            Spec::Classic(spec) => {
                let game = spec.playthrough(rng);
                out.write_all(game.to_string().as_bytes())?;
                Ok(Answer(&game.end()).to_string())
            }
        }
    }

    pub(super) fn format(&self) -> &Format {
        match &self.0 {
            Spec::Basic(_) => Format::classic(),
            Spec::Classic(spec) => spec.pool.format(),
        }
    }

    /// The rules, and all else that decides the logs besides the seed and the format.
    pub(super) fn settings(&self) -> (Rules, Value) {
        match &self.0 {
            Spec::Basic(spec) => (Rules::Basic, basic_settings(spec)),
            Spec::Classic(spec) => (Rules::Classic, classic_settings(spec)),
        }
    }
}

fn basic_settings(spec: &basic::generate::Spec) -> Value {
    let range = |range: RangeInclusive<u8>| format!("{}..{}", range.start(), range.end());
    json!({
        "ops": spec.ops,
        "profile": spec.profile.name(),
        "subtask": spec.subtask.number(),
        "attack": range(spec.ranges.attack()),
        "health": range(spec.ranges.health()),
    })
}

fn classic_settings(spec: &classic::generate::Spec) -> Value {
    let slugs =
        |cards: &[CardId]| cards.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    let all = classic::generate::Pool::of(spec.pool.format());
    let classes: Vec<_> = spec.pool.classes().iter().map(|class| class.name()).collect();
    let decks = (spec.decks)
        .map(|it| [0, 1].map(|seat| format!("{}: {}", it.classes[seat], slugs(&it.decks[seat]))));
    json!({
        "ops": spec.ops,
        "profile": spec.profile.name(),
        "decks": decks,
        "classes": classes,
        "cards": Some(spec.pool.cards()).filter(|&cards| cards != all.cards()).map(slugs),
        "chance": spec.pool.allows_chance(),
    })
}
