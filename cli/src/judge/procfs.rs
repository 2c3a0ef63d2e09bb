//! What Linux tells about running processes. Elsewhere, and for one that is gone, it is nothing.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, getpid};

/// The children of this process's first thread, which is where orphans are adopted.
pub fn adopted() -> Vec<Pid> {
    let me = getpid().as_raw_pid();
    pids(format!("/proc/{me}/task/{me}/children").into())
}

/// These processes and all their descendants.
pub fn with_descendants(mut family: Vec<Pid>) -> Vec<Pid> {
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        family.extend(threads(parent).flat_map(|thread| pids(thread.join("children"))));
        next += 1;
    }
    family
}

/// Resident bytes. Cheap, but a page that processes share counts for each of them.
pub fn resident(pid: Pid) -> u64 {
    bytes(pid, "status", "VmRSS:")
}

/// Resident bytes, with shared pages divided among those who share them.
pub fn resident_share(pid: Pid) -> u64 {
    bytes(pid, "smaps_rollup", "Pss:")
}

pub fn peak_resident(pid: Pid) -> u64 {
    bytes(pid, "status", "VmHWM:")
}

/// The longest that one of its threads has waited for a processor, in all.
pub fn starvation(pid: Pid) -> Duration {
    let waits = threads(pid).filter_map(|thread| {
        fs::read_to_string(thread.join("schedstat")).ok()?.split(' ').nth(1)?.parse().ok()
    });
    Duration::from_nanos(waits.max().unwrap_or(0))
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid()));
    entries.into_iter().flatten().flatten().map(|entry| entry.path())
}

fn pids(list: PathBuf) -> Vec<Pid> {
    let text = fs::read_to_string(list).unwrap_or_default();
    text.split(' ').filter_map(|word| Pid::from_raw(word.parse().ok()?)).collect()
}

fn bytes(pid: Pid, file: &str, label: &str) -> u64 {
    // A process's name, which comes first, need not be UTF-8.
    let text = fs::read(format!("/proc/{}/{file}", pid.as_raw_pid())).unwrap_or_default();
    let kilobytes: Option<u64> = String::from_utf8_lossy(&text)
        .lines()
        .find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok());
    kilobytes.unwrap_or(0) * 1024
}
