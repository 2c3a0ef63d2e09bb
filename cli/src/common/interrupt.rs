//! Ctrl-C and its kin, held back until children are ended and results are saved.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::TERM_SIGNALS;

/// The last signal received, or 0.
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    pub fn catch() -> io::Result<Interrupt> {
        let received = Arc::new(AtomicUsize::new(0));
        let register = |signal: i32| {
            signal_hook::flag::register_usize(signal, received.clone(), signal as usize).map(drop)
        };
        TERM_SIGNALS.iter().copied().try_for_each(register)?;
        #[cfg(unix)]
        register(signal_hook::consts::SIGHUP)?;
        Ok(Interrupt(received))
    }

    pub fn happened(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Lets the signal end this process, so that a calling script stops as well.
    pub fn resume(&self) -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(self.0.load(Ordering::Relaxed) as i32)
    }
}
