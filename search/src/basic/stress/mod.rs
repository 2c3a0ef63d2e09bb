//! The logs on which a program is tried.

pub(crate) mod draft;
pub(crate) mod marathon;
pub(crate) mod style;
pub(crate) mod walk;

use stoker_engine::Rng;
use stoker_engine::basic::{JUDGE_MAX_OPS, Log, Subtask};

use super::generate::Spec;
use marathon::Marathon;
use style::one_of;
use walk::walk;

const LONGEST: usize = JUDGE_MAX_OPS as usize;

/// Case number `index` of the endless series for `seed`: a legal log within the judge's limits.
///
/// Short logs come first, since their failures are the easiest to read. Yet case 0 is empty, and
/// from case 19 on, every twentieth has 1,000 operations.
///
/// ```
/// use stoker_search::basic::stress::case;
///
/// assert_eq!(case(7, 0).ops.len(), 0);
/// assert_eq!(case(7, 19).ops.len(), 1000);
/// ```
pub fn case(seed: u64, index: u64) -> Log {
    let rng = &mut Rng::new(seed, index);
    if index % 40 == 39 {
        let marathon = Marathon::all().cycle().nth((index / 40 % 1024) as usize);
        return marathon.map_or_else(Log::default, |marathon| marathon.log(LONGEST, rng));
    }
    let ceiling = one_of(&[8, 16, 16, 30, 30, 60, 60, 120, 300], rng).min(2 + index / 3) as u32;
    let length = match index {
        0..3 => index as usize,
        _ if index % 40 == 19 => LONGEST,
        _ if index % 200 == 150 => rng.between(300, LONGEST as u32) as usize,
        _ => rng.between(ceiling / 3 + 1, ceiling) as usize,
    };
    let subtask = if rng.one_in(5) { one_of(&Subtask::ALL, rng) } else { Subtask::Unrestricted };
    // A second source, so that the habits of one are not all that a program meets.
    let spec = Spec { ops: length as u64, subtask, ..Spec::default() };
    let generated = rng.one_in(5).then(|| spec.log(rng.clone()).ok());
    generated.flatten().unwrap_or_else(|| walk(subtask, length, rng))
}
