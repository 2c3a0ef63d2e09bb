//! Progress bars: on standard error, on a terminal only, and gone once dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for `total` of `unit`, or a counter if the total is not known. Advance it with `inc`.
pub fn bar(total: Option<u64>, unit: &'static str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg}, {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear).with_message(unit)
}
