//! Replays a `basic` log.

use std::io::{Read, Write};

use serde_json::json;
use stoker_engine::Game;
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{Illegal, Op, Ranges, Side, Snapshot, State};

use super::Args;
use crate::board::terminal::Trace;
use crate::board::{self, Board};
use crate::common::options::{Engine, Rules};
use crate::common::{Status, notes, output};

pub fn run(name: &str, source: impl Read, args: &Args) -> anyhow::Result<Status> {
    let reader = Reader::new(source)?;
    notes::show(name, reader.notes());
    let (ops, end) = match args.engine {
        Engine::Fast => replay(reader, State::default(), args)?,
        Engine::Reference => replay(reader, Reference::new(Ranges::FULL), args)?,
    };
    if args.reporting.json {
        let players = end.sides.each_ref().map(side_as_json);
        output::json(
            &json!({ "rules": Rules::Basic, "ops": ops, "result": end.result(), "players": players }),
        )?;
    } else {
        output::stdout().write_all(end.answer().as_bytes())?;
    }
    Ok(Status::Success)
}

fn replay<G>(
    mut reader: Reader<impl Read>,
    mut game: G,
    args: &Args,
) -> anyhow::Result<(u64, Snapshot)>
where
    G: Game<Move = Op, Illegal = Illegal, Snapshot = Snapshot>,
{
    if !args.trace {
        return Ok((reader.play_all(&mut game)?, game.snapshot()));
    }
    let mut trace = Trace::new(args.reporting.json);
    let (mut ops, mut state) = (0, game.snapshot());
    while let Some(op) = reader.play_next(&mut game)? {
        let events = board::basic::tell(&state, op);
        (ops, state) = (ops + 1, game.snapshot());
        trace.step(format_args!("{ops}. {op}"), &events, &Board::from(&state))?;
    }
    trace.finish()?;
    Ok((ops, state))
}

fn side_as_json(side: &Side) -> serde_json::Value {
    let minions =
        side.minions.iter().map(|m| json!({ "attack": m.attack.0, "health": m.health.0 }));
    json!({ "health": side.hero, "minions": minions.collect::<Vec<_>>() })
}
