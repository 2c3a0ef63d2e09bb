//! The log readers against the printer and against each other.

use stoker_engine::basic::log::validate;
use stoker_engine::basic::{Log, Subtask};

use super::Finding;

/// Reads `data` as a log. What is read must survive printing, in the strict form and in a loose
/// one, and the validator must accept exactly the legal logs that are their own printed form.
///
/// # Errors
///
/// One of those fails.
pub fn parser(data: &[u8]) -> Result<(), Finding> {
    let is_valid = |text: &[u8]| validate(text, Subtask::Unrestricted, u64::MAX).is_ok();
    let found = |reason: &str, log| Err(Finding { reason: reason.into(), log });
    let Ok(log) = Log::parse(data) else {
        return if is_valid(data) {
            found("a valid log is not read", Log::default())
        } else {
            Ok(())
        };
    };

    let (strict, legal) = (log.to_bytes(), log.replay().is_ok());
    let loose = log.to_string().to_uppercase().replace('\n', " ; ");
    if [&strict, loose.as_bytes()].iter().any(|text| Log::parse(text).ok().as_ref() != Some(&log)) {
        return found("printing and reading changes this log", log);
    }
    if is_valid(&strict) != legal || is_valid(data) != (legal && data == strict) {
        return found("the validator misjudges this log", log);
    }
    Ok(())
}
