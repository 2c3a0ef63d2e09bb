use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use super::*;

/// Keeps the numbers that it is given, up to one that it stops at.
struct Numbers {
    seen: Vec<u64>,
    last: u64,
}

impl Ledger for Numbers {
    type Batch = u64;

    fn count(&mut self, number: u64) -> Result<ControlFlow<()>, Error> {
        self.seen.push(number);
        Ok(if number == self.last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn done(&self) -> u64 {
        self.seen.len() as u64
    }
}

fn run(
    runner: &Runner,
    last: u64,
    work: impl Fn(u64, &Halt<'_>) -> Result<Option<u64>, Error> + Sync,
) -> (Vec<u64>, Result<Ending, Error>) {
    let mut numbers = Numbers { seen: Vec::new(), last };
    let stage = Stage { unit: "numbers", total: None, batches: u64::MAX, time: None };
    let ending = Workers::new(runner).unwrap().run(stage, &mut numbers, work);
    (numbers.seen, ending)
}

#[test]
fn results_are_counted_in_order_and_few_wait_for_a_slow_one() {
    let started = AtomicU64::new(0);
    let (seen, ending) = run(&Runner::new().threads(4), 500, |number, _| {
        started.fetch_add(1, SeqCst);
        if number == 0 {
            std::thread::sleep(Duration::from_millis(100));
            assert!(started.load(SeqCst) <= 64);
        }
        Ok(Some(number))
    });
    assert_eq!((seen, ending.unwrap()), ((0..=500).collect(), Ending::Finished));
}

#[test]
fn a_stop_keeps_the_start_of_the_run() {
    let stop = Stop::new();
    let (seen, ending) =
        run(&Runner::new().threads(3).stop_on(stop.clone()), u64::MAX, |number, _| {
            if number == 70 {
                stop.request();
            }
            Ok((number != 70).then_some(number))
        });
    assert_eq!((seen, ending.unwrap()), ((0..70).collect(), Ending::Interrupted));
}

#[test]
fn an_error_keeps_all_before_it_and_halts_all_after_it() {
    let (seen, ending) = run(&Runner::new().threads(3), u64::MAX, |number, halt| {
        while number > 9 && !halt.is_due() {
            std::thread::yield_now();
        }
        if number == 9 { Err(Error::TooManyGames) } else { Ok(Some(number)) }
    });
    assert_eq!(seen, Vec::from_iter(0..9));
    assert!(matches!(ending, Err(Error::TooManyGames)));
}

#[test]
#[should_panic = "in a batch"]
fn a_panic_reaches_the_caller() {
    let _ = run(&Runner::new().threads(2), u64::MAX, |number, _| {
        assert!(number != 5, "in a batch");
        Ok(Some(number))
    });
}
