//! The lines of the protocol. They are made from a player's view and events, and from nothing else.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use stoker_engine::classic::Format;
use stoker_engine::{Outcome, Player};
use stoker_search::agent::Ending;

use super::Dialect;
use crate::Rules;

/// What a program asks for in its greeting.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Extras {
    pub history: bool,
    pub log: bool,
    pub all_moves: bool,
}

impl Extras {
    pub fn with_history() -> Extras {
        Extras { history: true, ..Extras::default() }
    }
}

#[derive(Deserialize)]
pub struct Answer {
    #[serde(rename = "move")]
    pub words: String,
}

/// What one player has been told of a game, and has yet to be.
pub struct Briefing<G: Dialect> {
    player: Player,
    pub extras: Extras,
    memory: G::Memory,
    untold: Vec<G::Event>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "start")]
struct StartLine {
    rules: Rules,
    game: u64,
    player: Player,
    time_limit: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amendments: Option<Vec<String>>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "choose")]
struct Question<V, E, M> {
    view: V,
    events: Vec<E>,
    moves: M,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "end")]
struct EndLine<V, E> {
    result: &'static str,
    forfeited: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    view: V,
    events: Vec<E>,
}

impl<G: Dialect> Briefing<G> {
    pub fn new(player: Player, extras: Extras) -> Self {
        Briefing { player, extras, memory: G::Memory::default(), untold: Vec::new() }
    }

    /// It has no seed, from which the shuffles could be worked out.
    pub fn start(&self, game: u64, view: &G::View, time: Duration) -> impl Serialize + use<G> {
        let format = G::format(view);
        StartLine {
            rules: G::RULES,
            game: game + 1,
            player: self.player,
            time_limit: time.as_secs_f64(),
            format: format.map(Format::name),
            amendments: format.map(Format::amendments),
        }
    }

    /// Takes the events of one move.
    pub fn hear(&mut self, mut events: Vec<G::Event>) {
        G::remember(&mut self.memory, &mut events, self.untold.len());
        self.untold.append(&mut events);
    }

    pub fn question<'a>(&'a mut self, view: &'a G::View) -> impl Serialize {
        Question {
            events: std::mem::take(&mut self.untold),
            view: G::describe(view, self.player, &self.memory, self.extras),
            moves: G::moves(view, self.extras),
        }
    }

    pub fn end<'a>(&'a mut self, ending: &'a Ending<'a, G>) -> impl Serialize {
        EndLine {
            result: match ending.outcome {
                Outcome::Win(winner) if winner == self.player => "win",
                Outcome::Win(_) => "loss",
                Outcome::Draw => "draw",
                Outcome::Overflow => "overflow",
            },
            forfeited: ending.is_forfeited,
            why: ending.forfeit.map(ToString::to_string),
            events: std::mem::take(&mut self.untold),
            view: G::describe(&ending.view, self.player, &self.memory, self.extras),
        }
    }
}
