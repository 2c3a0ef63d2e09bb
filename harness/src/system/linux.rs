//! Linux tells it in /proc.

use std::time::Duration;

use procfs::ProcResult;
use procfs::process::{Process, Task};
use rustix::process::{Pid, getpid};

/// Whether this process ignores a signal, where that can be told.
pub fn is_ignored(signal: i32) -> Option<bool> {
    ask(getpid(), Process::status).map(|status| status.sigign >> (signal - 1) & 1 == 1)
}

/// The children of this process's first thread, which is where orphans are adopted.
pub fn adopted() -> Vec<Pid> {
    ask(getpid(), Process::task_main_thread).map(children_of).unwrap_or_default()
}

pub fn children(pid: Pid) -> Vec<Pid> {
    threads(pid).flat_map(children_of).collect()
}

/// Resident bytes. Cheap, but a page that processes share counts for each of them.
pub fn resident(pid: Pid) -> u64 {
    ask(pid, Process::statm).map_or(0, |pages| pages.resident * procfs::page_size())
}

/// Resident bytes, with shared pages divided among those who share them.
pub fn resident_share(pid: Pid) -> u64 {
    let maps = ask(pid, Process::smaps_rollup).into_iter().flat_map(|it| it.memory_map_rollup);
    maps.filter_map(|map| map.extension.map.get("Pss").copied()).sum()
}

pub fn own_peak_resident() -> u64 {
    ask(getpid(), Process::status).and_then(|status| status.vmhwm).unwrap_or(0) * 1024
}

/// The longest that one of its threads has waited for a processor, in all.
pub fn starvation(pid: Pid) -> Duration {
    let waits = threads(pid).flat_map(|thread| thread.schedstat()).map(|it| it.run_delay);
    Duration::from_nanos(waits.max().unwrap_or(0))
}

fn ask<T>(pid: Pid, question: fn(&Process) -> ProcResult<T>) -> Option<T> {
    question(&Process::new(pid.as_raw_pid()).ok()?).ok()
}

fn threads(pid: Pid) -> impl Iterator<Item = Task> {
    ask(pid, Process::tasks).into_iter().flatten().flatten()
}

fn children_of(thread: Task) -> Vec<Pid> {
    thread.children().into_iter().flatten().filter_map(|pid| Pid::from_raw(pid as i32)).collect()
}
