//! `stoker.gen`.

use std::io::{self, Write};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyString;
use stoker_engine::basic::{JUDGE_MAX_OPS, Ranges, Subtask};
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::parse_card_list_in;
use stoker_harness::Rules;
use stoker_harness::choice::{self, FormatChoice};
use stoker_harness::generate::{Source, Tests};
use stoker_search::classic::generate::{Pool, Profile};
use stoker_search::{basic, classic};

use super::{Dict, job_error, run};
use crate::caller::{Call, Caller};
use crate::errors::{bad_choice, invalid, refused, warn};
use crate::input::contents;
use crate::keywords::Keywords;
use crate::options::{GameOptions, two_decks};

const MAX_COUNT: u64 = 10_000_000;

/// Writes tests to a folder, or returns one log.
#[pyfunction]
pub fn generate(keywords: Keywords<'_>) -> Dict<'_> {
    let (source, seed, call) = (source(&keywords)?, keywords.seed()?, Call::new());
    let count = keywords.number("count", 1..=MAX_COUNT)?.unwrap_or(1);
    if let Some(out) = keywords.get::<PathBuf>("out")? {
        let tests = Tests::new(source, out).count(count).seed(seed);
        return run(call, &keywords, |runner| tests.run(runner));
    }
    keywords.refuse(&["shard"], "needs a folder as out")?;
    if count > 1 {
        return Err(invalid(format!("count={count} needs a folder as out")));
    }
    let mut log = Stoppable(Vec::new(), call.caller.clone());
    call.run(keywords.py(), || source.write(seed, 0, &mut log))??;
    Ok(PyString::new(keywords.py(), &String::from_utf8_lossy(&log.0)).into_any())
}

struct Stoppable(Vec<u8>, Caller);

impl Write for Stoppable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_stopped() { Err(io::Error::other("interrupted")) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn source(keywords: &Keywords<'_>) -> PyResult<Source> {
    let ops = keywords.get("ops")?.unwrap_or(JUDGE_MAX_OPS);
    let has_pool = keywords.raw("cards").is_some() || !keywords.flag("chance")?;
    keywords.with_game(|mut options| {
        options.rules = options.rules.or(has_pool.then_some("classic"));
        let choice = options.format_choice()?;
        match options.rules(&choice)? {
            Rules::Basic if has_pool => Err(invalid("cards and chance are for the classic rules")),
            Rules::Basic => {
                let profile = keywords.parsed("profile")?.unwrap_or_default();
                let subtask = keywords.number("subtask", 1..=4)?;
                let subtask =
                    subtask.and_then(|it| Subtask::from_number(it as _)).unwrap_or_default();
                let ranges = options.ranges(Ranges::FULL)?;
                Source::basic(basic::generate::Spec { ops, profile, subtask, ranges })
                    .map_err(job_error)
            }
            Rules::Classic => classic_source(keywords, &options, &choice, ops),
        }
    })
}

fn classic_source(
    keywords: &Keywords<'_>,
    options: &GameOptions<'_, '_>,
    choice: &FormatChoice,
    ops: u64,
) -> PyResult<Source> {
    keywords.refuse(&["subtask"], "is for the basic rules")?;
    let profile: Profile = keywords.parsed("profile")?.unwrap_or_default();
    if !profile.deals() {
        keywords.refuse(&["decks"], &format!("cannot go with the {profile} profile"))?;
    }
    let (format, decks) = match options.decks {
        None => (choice.load().map_err(bad_choice)?, None),
        Some(_) => {
            let (format, decks) = options.load_decks(choice)?;
            (format, Some(two_decks(&decks)?))
        }
    };
    let pool = pool(keywords, &format)?;
    for deck in decks.iter().flatten().filter(|_| keywords.raw("cards").is_some()) {
        if let Some(card) = choice::unlisted_card(deck, &pool) {
            let name = deck.name().unwrap_or("a deck");
            return Err(invalid(format!("{name} holds {card}, which cards does not list")));
        }
    }
    let decks = decks.map(|[first, second]| first.against(&second));
    Ok(Source::classic(classic::generate::Spec { ops, profile, pool, decks }))
}

/// What `cards` and `chance` allow.
pub fn pool(keywords: &Keywords<'_>, format: &Format) -> PyResult<Pool> {
    let listed = match keywords.raw("cards") {
        None => Pool::of(format),
        Some(list) => {
            let cards = parse_card_list_in(format, &contents(&list, "cards")?).map_err(refused)?;
            cards.notes.iter().try_for_each(|it| warn(list.py(), format_args!("cards: {it}")))?;
            Pool::new_in(format, &cards.value).map_err(refused)?
        }
    };
    if keywords.flag("chance")? { Ok(listed) } else { listed.without_chance().map_err(refused) }
}
