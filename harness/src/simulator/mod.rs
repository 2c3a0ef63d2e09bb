//! What Stoker asks another simulator, and what that may answer. These are the messages of
//! `stoker stress --serve`; docs/simulators.md describes them.
//!
//! A simulator in this process implements [`Simulator`], and is given to
//! [`Stress::of`](crate::stress::Stress::of).

pub(crate) mod bench;
mod servers;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A simulator in this process. A panic counts as a crash. No limit of time or memory applies.
pub trait Simulator: Send + Sync {
    /// Replays a log. Several threads may ask at once.
    fn answer(&self, question: &Question) -> Reply;

    /// What it offers beyond the answer.
    fn extras(&self) -> Extras {
        Extras::default()
    }
}

impl<F: Fn(&Question) -> Reply + Send + Sync> Simulator for F {
    fn answer(&self, question: &Question) -> Reply {
        self(question)
    }
}

/// One log to replay.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// A legal log in the strict form.
    pub log: String,
    /// With [`Extras::outcomes`]: for each operation, what each of its rolls picks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcomes: Option<Vec<Vec<Value>>>,
}

/// What a simulator makes of a log.
#[derive(Clone, Debug, Default, Deserialize)]
#[must_use]
pub struct Reply {
    pub(crate) answer: Option<String>,
    pub(crate) illegal: Option<String>,
    pub(crate) unsupported: Option<String>,
    pub(crate) states: Option<Vec<String>>,
    pub(crate) moves: Option<Vec<String>>,
}

impl Reply {
    /// The state after the log, as `stoker run` prints it.
    pub fn answer(lines: impl Into<String>) -> Reply {
        Reply { answer: Some(lines.into()), ..Reply::default() }
    }

    /// It refuses a move. That is a finding, since every log is legal.
    pub fn illegal(why: impl Into<String>) -> Reply {
        Reply { illegal: Some(why.into()), ..Reply::default() }
    }

    /// It lacks something that the log needs. That is counted, and is no finding.
    pub fn unsupported(why: impl Into<String>) -> Reply {
        Reply { unsupported: Some(why.into()), ..Reply::default() }
    }

    /// For [`Extras::states`]: the state after each operation.
    pub fn with_states(self, states: Vec<String>) -> Reply {
        Reply { states: Some(states), ..self }
    }

    /// For [`Extras::moves`]: the legal moves at the log's end.
    pub fn with_moves(self, moves: Vec<String>) -> Reply {
        Reply { moves: Some(moves), ..self }
    }
}

/// What a simulator offers beyond the answer: the fields of its greeting. By default, nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    /// The cards that it has. It is sent no others.
    pub cards: Option<Vec<Printed>>,
    /// It tells the state after every operation.
    pub states: bool,
    /// The keywords that those states tell, if not the usual six.
    pub keywords: Option<Vec<String>>,
    /// It tells its legal moves.
    pub moves: bool,
    /// It wants random outcomes by name.
    pub outcomes: bool,
}

impl Extras {
    pub(crate) fn names(&self) -> Vec<String> {
        let Extras { cards, states, moves, outcomes, .. } = self;
        let all = [
            ("cards", cards.is_some()),
            ("states", *states),
            ("moves", *moves),
            ("outcomes", *outcomes),
        ];
        all.into_iter().filter(|&(_, has)| has).map(|(name, _)| name.into()).collect()
    }
}

/// A card that a simulator has, with the values that it wants compared.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Value")]
#[non_exhaustive]
pub struct Printed {
    /// Its slug or name, or the name of a class.
    pub name: String,
    /// Its cost.
    pub cost: Option<i64>,
    /// Its Attack.
    pub attack: Option<i64>,
    /// Its health or durability.
    pub health: Option<i64>,
}

impl Printed {
    /// A card without values.
    pub fn named(name: impl Into<String>) -> Printed {
        Printed { name: name.into(), ..Printed::default() }
    }
}

impl TryFrom<Value> for Printed {
    type Error = String;

    fn try_from(card: Value) -> Result<Printed, String> {
        let name = [&card, &card["slug"], &card["name"]].into_iter().find_map(Value::as_str);
        let name = name.ok_or("each of `cards` is a name, or an object with a `slug` or `name`")?;
        let number = |key: &str| match &card[key] {
            Value::Null => Ok(None),
            value => (value.as_i64().map(Some))
                .ok_or_else(|| format!("the `{key}` of {name:?} is no whole number")),
        };
        let health = number("durability")?.or(number("health")?);
        Ok(Printed { name: name.into(), cost: number("cost")?, attack: number("attack")?, health })
    }
}
