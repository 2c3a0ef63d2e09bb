//! `stoker.stress`.

use std::ffi::OsString;
use std::panic;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use stoker_engine::classic::log::is_classic;
use stoker_harness::Rules;
use stoker_harness::simulator::{Extras, Question, Reply, Simulator};
use stoker_harness::stress::{Program, Stress};
use stoker_harness::survey::Survey;

use super::generate::pool;
use super::{Dict, files, job_error, run};
use crate::caller::{Call, Caller};
use crate::errors::{bad_choice, invalid};
use crate::input::contents;
use crate::keywords::Keywords;

const MEGABYTE: u64 = 1 << 20;
const ONLY_FOR_PROGRAMS: [&str; 5] =
    ["serve", "exact", "time_limit", "memory_limit", "output_limit"];

/// The `Candidate` of `stoker/simulators.py`. Questions and replies are the protocol's JSON.
struct InPython {
    object: Arc<Py<PyAny>>,
    extras: Extras,
    caller: Caller,
}

impl Simulator for InPython {
    fn answer(&self, question: &Question) -> Reply {
        let question = serde_json::to_string(question).expect("a question is plain data");
        let object = Arc::clone(&self.object);
        let answered = self.caller.ask(move |py| {
            let (reply, crash): (String, Option<String>) =
                object.bind(py).call_method1("ask", (question,))?.extract()?;
            let misshapen = |why| invalid(format!("the simulator's reply is refused: {why}"));
            Ok((serde_json::from_str::<Reply>(&reply).map_err(misshapen)?, crash))
        });
        match answered {
            // That is how a simulator in this process tells of a crash. It prints nothing.
            Some((_, Some(crash))) => panic::resume_unwind(Box::new(crash)),
            Some((reply, None)) => reply,
            None => Reply::unsupported("the run was stopped"),
        }
    }

    fn extras(&self) -> Extras {
        self.extras.clone()
    }
}

/// Tests a program, given as its words, or a `Candidate`.
#[pyfunction]
pub fn stress<'py>(simulator: &Bound<'py, PyAny>, keywords: Keywords<'py>) -> Dict<'py> {
    let call = Call::new();
    let mut stress = with_logs(subject(simulator, &keywords, &call.caller)?, &keywords)?;
    stress = keywords.get::<PathBuf>("out")?.into_iter().fold(stress, Stress::out);
    let (keep_going, known) = (keywords.flag("keep_going")?, keywords.raw("known"));
    if !keep_going && known.is_none() {
        keywords.refuse(&["shard", "checkpoint", "write_known"], "needs keep_going")?;
        stress = keywords.seconds("shrink_time")?.into_iter().fold(stress, Stress::shrink_time);
        return run(call, &keywords, |runner| stress.run(runner));
    }

    keywords.refuse(&["shrink_time"], "cannot go with keep_going or known")?;
    let mut survey = Survey::new(stress).keep_going(keep_going);
    if let Some(known) = known {
        survey = survey.known("known", &contents(&known, "known")?[..]).map_err(job_error)?;
    }
    let files = files(&keywords)?;
    let list = keywords.get::<PathBuf>("write_known")?;
    // A run that goes on may have written this very file.
    if !keywords.get::<PathBuf>("checkpoint")?.is_some_and(|path| path.exists()) {
        list.iter().try_for_each(|path| files.check(path)).map_err(job_error)?;
    }
    run(call, &keywords, |runner| {
        let report = survey.run(runner)?;
        if let Some(path) = list.filter(|_| !report.interrupted) {
            files.write(&path, report.known_file())?;
        }
        Ok(report)
    })
}

fn subject(
    simulator: &Bound<'_, PyAny>,
    keywords: &Keywords<'_>,
    caller: &Caller,
) -> PyResult<Stress> {
    let Ok(words) = simulator.extract::<Vec<OsString>>() else {
        keywords.refuse(&ONLY_FOR_PROGRAMS, "is for a simulator that is a program")?;
        let extras = serde_json::from_str(&simulator.getattr("extras")?.extract::<String>()?)
            .map_err(|why| invalid(format!("the simulator's extras are refused: {why}")))?;
        let object = Arc::new(simulator.clone().unbind());
        return Ok(Stress::of(InPython { object, extras, caller: caller.clone() }));
    };
    let (name, arguments) = words.split_first().ok_or_else(|| invalid("the command is empty"))?;
    let mut program = Program::new(name).args(arguments).exact(keywords.flag("exact")?);
    program = keywords.seconds("time_limit")?.into_iter().fold(program, Program::time_limit);
    if let Some(megabytes) = keywords.number("memory_limit", 1..=1 << 30)? {
        program = program.memory_limit(megabytes * MEGABYTE);
    }
    if let Some(megabytes) = keywords.number("output_limit", 1..=64)? {
        program = program.output_limit((megabytes * MEGABYTE) as usize);
    }
    Ok(Stress::new(program).serve(keywords.flag("serve")?))
}

/// Says on which logs the simulator is tried.
fn with_logs(stress: Stress, keywords: &Keywords<'_>) -> PyResult<Stress> {
    let mut stress = stress.seed(keywords.seed()?).one_format(keywords.raw("format").is_some());
    stress = keywords.number("cases", 1..=1 << 48)?.into_iter().fold(stress, Stress::cases);
    let mut classic_log = None;
    if let Some(input) = keywords.raw("input") {
        keywords.refuse(&["cases"], "cannot go with an input")?;
        let path = input.extract::<PathBuf>().ok().filter(|path| path.exists());
        if let Some(folder) = path.as_ref().filter(|path| path.is_dir()) {
            stress = stress.folder(folder);
        } else {
            let log = contents(&input, "input")?;
            stress = stress.log(path.unwrap_or("the log".into()), &log[..]).map_err(job_error)?;
            classic_log = (is_classic(&log) == Some(true)).then_some(log);
        }
    }
    keywords.with_game(|options| {
        let choice = options.format_choice()?;
        let rules = options.rules.map(|_| options.rules(&choice)).transpose()?;
        let stress = rules.into_iter().fold(stress, Stress::rules);
        if rules == Some(Rules::Basic) {
            return keywords
                .refuse(&["cards", "chance"], "is for the classic rules")
                .map(|()| stress);
        }
        let has_pool = keywords.raw("cards").is_some() || keywords.flag("chance")?;
        let format = match classic_log {
            Some(log) => choice.for_log(&log),
            None if has_pool || choice.is_given() => choice.load(),
            None => return Ok(stress),
        };
        Ok(stress.pool(pool(keywords, &format.map_err(bad_choice)?)?))
    })
}
