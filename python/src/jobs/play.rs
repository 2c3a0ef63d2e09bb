//! `stoker.play`.

use std::path::PathBuf;

use pyo3::prelude::*;
use stoker_harness::play::{Contest, MAX_GAMES};
use stoker_harness::{Engine, Rules};
use stoker_search::play::Sprt;

use super::agent::competitor;
use super::equipment::{expected, networks};
use super::{Dict, job_error, run};
use crate::caller::{Call, Caller};
use crate::errors::invalid;
use crate::game::rule_set::basic_log;
use crate::game::{AnyCourse, reading::game_or_log};
use crate::keywords::Keywords;
use crate::options::{SetUp, one_or_many};

const DEFAULT_SPRT_GAMES: u64 = 1_000_000;

/// Plays a contest.
#[pyfunction]
pub fn play(keywords: Keywords<'_>) -> Dict<'_> {
    let call = Call::new();
    let contest = contest(&keywords, &call.caller)?;
    run(call, &keywords, |runner| contest.run(runner))
}

pub fn contest(keywords: &Keywords<'_>, caller: &Caller) -> PyResult<Contest> {
    let (contest, rules) = match keywords.raw("start") {
        Some(start) => from_position(&start, keywords)?,
        None => from_the_deal(keywords)?,
    };
    let agents = one_or_many(keywords.raw("agents").as_ref())?;
    let agents = agents.iter().map(|agent| competitor(agent, rules, caller));
    let engine = match keywords.get::<String>("engine")?.as_deref() {
        None | Some("fast") => Engine::Fast,
        Some("reference") => Engine::Reference,
        Some(other) => return Err(invalid(format!("engine is fast or reference, not {other:?}"))),
    };
    let expected = expected(keywords, contest.format())?;
    let mut contest = (contest.among(agents.collect::<PyResult<Vec<_>>>()?))
        .networks(networks(keywords)?)
        .expecting(expected)
        .seed(keywords.seed()?)
        .fixed_seats(keywords.flag("fixed_seats")?)
        .engine(engine);
    if let Some(sprt) = sprt(keywords)? {
        contest = contest.sprt(sprt).games(DEFAULT_SPRT_GAMES);
    }
    contest = keywords.number("games", 1..=MAX_GAMES)?.into_iter().fold(contest, Contest::games);
    contest = keywords.seconds("time_limit")?.into_iter().fold(contest, Contest::time_limit);
    Ok(keywords.get::<PathBuf>("logs")?.into_iter().fold(contest, Contest::logs))
}

fn from_the_deal(keywords: &Keywords<'_>) -> PyResult<(Contest, Rules)> {
    keywords.refuse(&["shuffle"], "needs a start")?;
    let (mirror, mulligan) = (keywords.flag("mirror")?, keywords.flag("mulligan")?);
    let set_up = keywords.with_game(|mut options| {
        options.rules = options.rules.or((mirror || !mulligan).then_some("classic"));
        options.set_up()
    })?;
    match set_up {
        SetUp::Basic(_) if mirror || !mulligan => {
            Err(invalid("mirror and mulligan are for the classic rules"))
        }
        SetUp::Basic(ranges) => Ok((Contest::basic(ranges), Rules::Basic)),
        SetUp::Classic(decks) => {
            Ok((Contest::classic(decks).mirror(mirror).mulligan(mulligan), Rules::Classic))
        }
    }
}

fn from_position(start: &Bound<'_, PyAny>, keywords: &Keywords<'_>) -> PyResult<(Contest, Rules)> {
    keywords.refuse(&["decks", "mirror"], "cannot go with a start")?;
    if !keywords.flag("mulligan")? {
        return Err(invalid("mulligan cannot go with a start"));
    }
    let (contest, rules) = match game_or_log(start, keywords)? {
        AnyCourse::Basic(course) => {
            keywords.refuse(&["shuffle"], "is for the classic rules")?;
            (Contest::basic_from(course.state.ranges(), basic_log(&course)?), Rules::Basic)
        }
        AnyCourse::Classic(course) => {
            (Contest::classic_from(&course.state, keywords.flag("shuffle")?), Rules::Classic)
        }
    };
    Ok((contest.map_err(job_error)?, rules))
}

fn sprt(keywords: &Keywords<'_>) -> PyResult<Option<Sprt>> {
    let Some([elo0, elo1]) = keywords.get::<[f64; 2]>("sprt")? else { return Ok(None) };
    let [alpha, beta] = [keywords.get("alpha")?, keywords.get("beta")?];
    let sprt = alpha.zip(beta).and_then(|(alpha, beta)| Sprt::new(elo0, elo1, alpha, beta));
    sprt.map(Some).ok_or_else(|| {
        invalid(
            "sprt is (elo0, elo1) with elo0 below elo1, both from -1000 to 1000, and alpha and beta \
             are above 0 and below 0.5",
        )
    })
}
