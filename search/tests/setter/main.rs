//! The catalogue of faults, and what is measured against it.

mod catalogue;
mod firsts;
mod notation;
mod shrink;
mod suite;

/// Runs `work` on a pool of this many threads.
fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
