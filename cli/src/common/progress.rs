//! Progress bars: on standard error, on a terminal only, and gone once dropped.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use stoker_harness::Event;

use super::output;

/// A bar for `total` of `unit`, or a counter if the total is not known. Advance it with `inc`.
pub fn bar(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{wide_bar} {human_pos}/{human_len} {prefix}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {prefix}{msg}, {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear).with_prefix(unit.to_owned())
}

/// The bar of the stage under way.
fn current() -> MutexGuard<'static, ProgressBar> {
    static CURRENT: LazyLock<Mutex<ProgressBar>> = LazyLock::new(|| ProgressBar::hidden().into());
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the [`listener`]'s bar off the screen while something is printed.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    current().suspend(print)
}

/// Shows a run's events: a bar for each stage, and the warnings.
pub fn listener() -> impl Fn(Event<'_>) + Send + Sync {
    |event| {
        let mut current = current();
        match event {
            Event::Began { unit, total, done } => {
                if done > 0 {
                    let done = output::count(done);
                    output::note(format_args!("going on from the checkpoint, after {done} {unit}"));
                }
                *current = bar(total, unit).with_position(done);
                current.reset_eta();
            }
            Event::Reached(done) => current.set_position(done),
            Event::Shrunk(ops) => current.set_message(format!(", down to {ops} operations")),
            Event::Ended => *current = ProgressBar::hidden(),
            Event::Warning(message) => current.suspend(|| output::warning(message)),
            _ => {}
        }
    }
}
