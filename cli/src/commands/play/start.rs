//! `--from LOG`.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use stoker_engine::basic::log::Reader;
use stoker_engine::basic::{self, Ranges};
use stoker_engine::classic::State;
use stoker_engine::classic::log::Log;
use stoker_harness::Rules;
use stoker_harness::play::Contest;

use super::set_up::Options;
use crate::commands::run::rulings;
use crate::commands::run::source::Source;
use crate::common::input::Input;
use crate::common::notes;

pub fn contest(path: &Path, options: &Options) -> anyhow::Result<Contest> {
    let Input { name, reader } = Input::open(Some(path))?;
    let contest = match Source::open(reader).with_context(|| format!("cannot read {name}"))? {
        Source::Basic(reader) => from_basic(&name, reader, options),
        Source::Classic(bytes) => from_classic(&name, &bytes, options),
    };
    contest.context(name)
}

fn from_basic(name: &str, source: impl Read, options: &Options) -> anyhow::Result<Contest> {
    let (mut reader, mut game) = (Reader::new(source)?, basic::State::default());
    notes::show(name, reader.notes());
    let ops = std::iter::from_fn(|| reader.play_next(&mut game).transpose());
    let log = ops.collect::<Result<_, _>>()?;
    ensure!(options.rules != Some(Rules::Classic), "it is a basic log: leave out --rules classic");
    ensure!(!options.shuffle, "--shuffle is for the classic rules");
    options.format.refuse()?;
    Ok(Contest::basic_from(options.stats.or(Ranges::FULL)?, log)?)
}

fn from_classic(name: &str, bytes: &[u8], options: &Options) -> anyhow::Result<Contest> {
    ensure!(options.rules != Some(Rules::Basic), "it is a classic log: leave out --rules basic");
    ensure!(!options.stats.are_given(), "--attack and --health are for the basic rules");
    let log = Log::parse_in(&options.format.load_for_log(bytes)?, bytes)?;
    notes::show(name, log.notes());
    let game = log.replay(State::new).inspect_err(|stop| rulings::hint(name, &log, stop))?;
    Ok(Contest::classic_from(&game, options.shuffle)?)
}
