//! Other Unix systems are asked nothing.

use std::time::Duration;

use rustix::process::Pid;

pub fn is_ignored(_signal: i32) -> Option<bool> {
    None
}

pub fn adopted() -> Vec<Pid> {
    Vec::new()
}

pub fn children(_pid: Pid) -> Vec<Pid> {
    Vec::new()
}

pub fn resident(_pid: Pid) -> u64 {
    0
}

pub fn resident_share(_pid: Pid) -> u64 {
    0
}

pub fn own_peak_resident() -> u64 {
    0
}

pub fn starvation(_pid: Pid) -> Duration {
    Duration::ZERO
}
