//! Replays a `basic` log.

use std::io::{self, BufWriter, Read, Write};

use serde_json::json;
use stoker_engine::Game;
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::reference::Reference;
use stoker_engine::basic::{Illegal, Op, Ranges, Side, Snapshot, State};

use super::Args;
use crate::common::options::{Engine, Rules};
use crate::common::{Status, output};

pub fn run(source: impl Read, args: &Args) -> anyhow::Result<Status> {
    let (ops, end) = match args.engine {
        Engine::Fast => replay(source, State::default(), args)?,
        Engine::Reference => replay(source, Reference::new(Ranges::FULL), args)?,
    };
    if args.format.json {
        let players = end.sides.each_ref().map(side_as_json);
        output::json(
            &json!({ "rules": Rules::Basic, "ops": ops, "result": end.result(), "players": players }),
        )?;
    } else {
        output::stdout().write_all(end.answer().as_bytes())?;
    }
    Ok(Status::Success)
}

fn replay<G>(source: impl Read, mut game: G, args: &Args) -> anyhow::Result<(u64, Snapshot)>
where
    G: Game<Move = Op, Illegal = Illegal, Snapshot = Snapshot>,
{
    let mut reader = Reader::new(source)?;
    if !args.trace {
        return Ok((reader.play_all(&mut game)?, game.snapshot()));
    }
    let sink: Box<dyn Write> =
        if args.format.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    let mut trace = BufWriter::new(sink);
    let mut ops = 0;
    while let Some(op) = reader.play_next(&mut game)? {
        ops += 1;
        writeln!(trace, "{ops}. {op}\n{}", game.snapshot())?;
    }
    trace.flush()?;
    Ok((ops, game.snapshot()))
}

fn side_as_json(side: &Side) -> serde_json::Value {
    let minions =
        side.minions.iter().map(|m| json!({ "attack": m.attack.0, "health": m.health.0 }));
    json!({ "health": side.hero, "minions": minions.collect::<Vec<_>>() })
}
