//! Makes a failing log small, and keeps it legal.

mod explore;
mod numbers;
mod reveal;
mod script;
mod shorten;

use stoker_engine::basic::{Log, Op};

use crate::shrink::{Case, Oracle, Shrinker};

/// Up to this length, edits whose number grows with its square are affordable.
const SHORT: usize = 32;

/// The smallest failing log found, starting from a legal log that fails.
///
/// Smallest means the fewest operations, then the least sum of attacks and healths, then the least
/// sum of positions. The oracle is only asked about legal logs.
///
/// ```
/// use stoker_engine::Player;
/// use stoker_engine::basic::{Log, Op};
/// use stoker_search::basic::shrink::shrink;
///
/// let hero_dies = |log: &Log| log.replay().is_ok_and(|end| end.hero(Player::Second) <= 0);
/// let log = Log::from([[Op::summon(1, 7, 9)].as_slice(), &[Op::attack(1, 0); 5]].concat());
/// assert_eq!(shrink(log, &hero_dies).to_string(), "2\nsummon 1 30 1\nattack 1 0\n");
/// ```
pub fn shrink(failing: Log, oracle: &impl Oracle<Log>) -> Log {
    let mut shrinker = Shrinker::new(failing, oracle);
    loop {
        let before = shrinker.best().size();
        shorten_coarsely(&mut shrinker);
        shrinker.repeat(shorten_finely);
        simplify(&mut shrinker);
        let after = shrinker.best().size();
        if after.0 > SHORT {
            // A round over a long log takes thousands of runs: only a real gain earns another.
            if before.0 - after.0 <= before.0 / 50 {
                break;
            }
        } else if after == before {
            reveal::reveal(&mut shrinker);
            numbers::scan(&mut shrinker);
            explore::explore(&mut shrinker);
            if shrinker.best().size() == before {
                break;
            }
        }
    }
    shrinker.into_best()
}

/// The edits that take few runs and can gain much.
fn shorten_coarsely(shrinker: &mut Shrinker<Log>) {
    shorten::truncate(shrinker);
    shorten::restart(shrinker);
    shorten::race(shrinker);
    numbers::flatten(shrinker);
}

fn shorten_finely(shrinker: &mut Shrinker<Log>) {
    shorten::drop_steps(shrinker);
    shorten::drop_lines(shrinker);
    shrinker.repeat(shorten::regroup);
    if length(shrinker.best()) <= 4 * SHORT {
        shrinker.repeat(shorten::merge_hits);
    }
    if length(shrinker.best()) <= SHORT {
        shorten::merge_minions(shrinker);
    }
}

fn simplify(shrinker: &mut Shrinker<Log>) {
    numbers::flatten(shrinker);
    numbers::lower_each(shrinker);
    numbers::lower_positions(shrinker);
    if length(shrinker.best()) <= SHORT {
        numbers::lower_related(shrinker);
        shorten::drop_pairs(shrinker);
    }
}

fn length(log: &Log) -> usize {
    log.ops.len()
}

impl Case for Log {
    type Size = (usize, u64, u64);

    fn size(&self) -> Self::Size {
        let sum = |a: u8, b: u8| u64::from(a) + u64::from(b);
        self.ops.iter().fold((length(self), 0, 0), |(length, stats, places), op| match *op {
            Op::Summon { position, attack, health } => {
                (length, stats + sum(attack.0, health.0), places + u64::from(position.0))
            }
            Op::Attack { attacker, defender } => {
                (length, stats, places + sum(attacker.0, defender.0))
            }
            Op::End => (length, stats, places),
        })
    }
}
