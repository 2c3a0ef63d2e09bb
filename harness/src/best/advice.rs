//! An agent's line, by a deadline that holds whatever the agent does.
//!
//! An agent looks at the clock only between playouts, and in some positions one playout takes
//! seconds. So it thinks on a thread of its own, which is left behind if it is late.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use stoker_search::agent::{Agent, Evaluate};
use stoker_search::best::{Advice, Counsel, Course};

use crate::Error;
use crate::run::Workers;

/// How long after the deadline moves are still taken, so that no limit is too short for a line.
const GRACE: Duration = Duration::from_millis(100);

pub struct Line<G: Evaluate> {
    pub steps: Vec<Advice<G>>,
    pub haste: Haste,
}

/// What the limit of time has done to a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haste {
    None,
    /// A search did not spend its budget.
    Hurried,
    /// The turn was ended without the agent.
    BrokenOff,
}

pub fn line<G>(
    game: G,
    mut counsel: impl Counsel<G> + Send + 'static,
    seed: u64,
    deadline: Instant,
    workers: Workers<'_>,
) -> Result<Line<G>, Error>
where
    G: Evaluate + Send + 'static,
{
    let (stop, pool) = (workers.runner.stop.clone(), workers.pool);
    let (sender, receiver) = mpsc::channel();
    let mut course = Course::new(game, seed);
    let mut ahead = course.clone();
    let think = move || {
        let stopped = || stop.is_requested();
        loop {
            let step = match Instant::now() < deadline || ahead.is_empty() {
                true => ahead.step_by(&mut counsel, deadline, &stopped),
                false => {
                    ahead.step_by(&mut Agent::Greedy, deadline, &stopped).map(|it| (it.0, true))
                }
            };
            if step.is_none_or(|step| sender.send((step, ahead.clone())).is_err()) {
                break;
            }
        }
    };
    let thinker = thread::Builder::new().spawn(move || pool.install(think));
    let thinker = thinker.map_err(|source| Error::Threads { threads: 1, source })?;

    let mut line = Line { steps: Vec::new(), haste: Haste::None };
    let last_call = deadline.max(Instant::now()) + GRACE;
    loop {
        let left = last_call.checked_duration_since(Instant::now());
        match left.map_or(Err(RecvTimeoutError::Timeout), |left| receiver.recv_timeout(left)) {
            Ok(((step, was_cut), after)) => {
                line.haste = line.haste.max(if was_cut { Haste::Hurried } else { Haste::None });
                line.steps.push(step);
                course = after;
            }
            Err(RecvTimeoutError::Disconnected) => {
                thinker.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
                return Ok(line);
            }
            Err(RecvTimeoutError::Timeout) => {
                while let Some(step) = course.step_to_end() {
                    line.steps.push(step);
                    line.haste = Haste::BrokenOff;
                }
                return Ok(line);
            }
        }
    }
}
