//! Runs long work without the GIL, while the calling thread does all that needs Python.
//!
//! So users' objects never see another thread, Ctrl-C interrupts their code as it would any other,
//! and the first exception stops the work and is raised by the call.

use std::panic;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use stoker_harness::{Event, Runner, Stop};

use crate::errors::warn;

/// How long Ctrl-C may wait.
const PATIENCE: Duration = Duration::from_millis(25);

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The workers' way to the calling thread.
#[derive(Clone)]
pub struct Caller {
    /// `None` tells that the work has ended.
    errands: Sender<Option<Errand>>,
    stop: Stop,
}

/// One call from Python.
pub struct Call {
    pub caller: Caller,
    errands: Receiver<Option<Errand>>,
}

/// Tells of the work's end, by a panic too.
struct Farewell(Caller);

impl Drop for Farewell {
    fn drop(&mut self) {
        let _ = self.0.errands.send(None);
    }
}

impl Caller {
    /// Waits for the errand's result. `None` means that the call is being stopped.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let ((reply, answer), stop) = (mpsc::channel(), self.stop.clone());
        let errand = move |py: Python<'_>| {
            // The stop comes first, lest the worker count its game as a forfeit.
            let value = errand(py).inspect_err(|_| stop.request())?;
            let _ = reply.send(value);
            Ok(())
        };
        self.errands.send(Some(Box::new(errand))).ok()?;
        answer.recv().ok()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_requested()
    }

    /// A runner that stops with the call, and whose warnings are Python's.
    pub fn runner(&self) -> Runner {
        let caller = self.clone();
        Runner::new().stop_on(self.stop.clone()).on_event(move |event| {
            if let Event::Warning(message) = event {
                let message = message.to_owned();
                caller.ask(move |py| warn(py, message));
            }
        })
    }
}

impl Call {
    pub fn new() -> Call {
        let (sender, errands) = mpsc::channel();
        Call { caller: Caller { errands: sender, stop: Stop::new() }, errands }
    }

    /// After an exception it still waits for the work, which saves its checkpoint and ends its
    /// children.
    pub fn run<T: Send>(self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let Call { caller, mut errands } = self;
        let farewell = Farewell(caller.clone());
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _farewell = farewell;
                work()
            })?;
            let mut outcome = Ok(());
            loop {
                let inbox = &mut errands;
                // One that is not run is dropped only after the stop is requested.
                let mut errand = match py.detach(move || inbox.recv_timeout(PATIENCE)) {
                    Err(RecvTimeoutError::Timeout) => None,
                    Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                    Ok(errand) => errand,
                };
                outcome = outcome
                    .and_then(|()| py.check_signals())
                    .and_then(|()| errand.take().map_or(Ok(()), |errand| errand(py)))
                    .inspect_err(|_| caller.stop.request());
            }
            let done = worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            outcome.map(|()| done)
        })
    }
}
