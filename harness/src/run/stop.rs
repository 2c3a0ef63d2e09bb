//! Asks a run to end early, so that it can end its children and report what is done.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::low_level::emulate_default_handler;

/// In place of a signal's number.
const BY_REQUEST: usize = usize::MAX;

/// A request to stop, shared among its clones.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicUsize>);

impl Stop {
    /// One that is not yet requested.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// One that Ctrl-C, a hang-up or `kill` requests, from now until the process ends. A second
    /// such signal ends the process at once. Signals that the process was started to ignore, as
    /// `nohup` does, stay ignored.
    ///
    /// # Errors
    ///
    /// The system refuses a handler or a thread.
    pub fn on_signals() -> io::Result<Stop> {
        let stop = Stop::new();
        listen(stop.clone())?;
        Ok(stop)
    }

    /// Asks the runs that have this to stop.
    pub fn request(&self) {
        self.0.store(BY_REQUEST, Relaxed);
    }

    /// Whether a stop has been asked for.
    pub fn is_requested(&self) -> bool {
        self.0.load(Relaxed) != 0
    }

    /// Lets the signal that was received, if any, end this process, so that a calling script stops
    /// as well.
    pub fn pass_on_signal(&self) {
        if let Ok(signal @ 1..) = i32::try_from(self.0.load(Relaxed)) {
            let _ = emulate_default_handler(signal);
        }
    }
}

#[cfg(unix)]
fn listen(stop: Stop) -> io::Result<()> {
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGINT};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithRawSiginfo;

    use crate::system::is_ignored;

    /// `timeout` and others send a signal to a process and again to its group. That is one signal.
    const ECHO: Duration = Duration::from_millis(200);

    // A script's `&` ignores SIGINT to keep the keyboard's Ctrl-C away, not the script's own `kill`.
    let in_background = is_ignored(SIGINT) == Some(true);
    let is_wanted = |&signal: &i32| {
        signal == SIGINT
            || !is_ignored(signal).unwrap_or(/* as under nohup */ signal == SIGHUP)
    };
    let wanted = TERM_SIGNALS.iter().copied().chain([SIGHUP]).filter(is_wanted);
    let mut signals = SignalsInfo::<WithRawSiginfo>::new(wanted)?;
    let listener = std::thread::Builder::new().spawn(move || {
        let mut first = None::<Instant>;
        for received in signals.forever() {
            let from_terminal = received.si_code > 0;
            if received.si_signo == SIGINT && in_background && from_terminal {
                continue;
            }
            stop.0.store(received.si_signo as usize, Relaxed);
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                stop.pass_on_signal();
            }
        }
    });
    listener.map(drop)
}

#[cfg(not(unix))]
fn listen(stop: Stop) -> io::Result<()> {
    use signal_hook::flag;

    let again = Arc::default();
    TERM_SIGNALS.iter().try_for_each(|&signal| {
        flag::register_conditional_default(signal, Arc::clone(&again))?;
        flag::register(signal, Arc::clone(&again))?;
        flag::register_usize(signal, stop.0.clone(), signal as usize).map(drop)
    })
}
