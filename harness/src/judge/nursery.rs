//! Starts programs so that everything they start can be found and ended.
//!
//! Each program leads a process group, which is killed as a whole. A process that leaves its group
//! becomes an orphan sooner or later; on Linux this process can adopt it, and kill it then.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use rustix::process::{self, Pid, Signal, WaitOptions};
use signal_hook::consts::SIGCHLD;
use wait4::{ResUse, Wait4};

use super::watchdog::Watchdog;
use crate::system;

pub struct Nursery {
    /// Each running program's leader, with its processes as they were last seen.
    running: Mutex<HashMap<Pid, Vec<Pid>>>,
    /// Keeps a sweep from seeing a program that is started but not yet among the running.
    starting: RwLock<()>,
    /// The children that are no program's, if all of those are known. A shell's `exec` leaves some.
    own_children: Option<Vec<Pid>>,
    /// Without a shell, programs are still judged.
    watchdog: Option<Watchdog>,
}

impl Nursery {
    pub fn new(only_child: bool) -> io::Result<Nursery> {
        // While SIGCHLD is ignored, the system throws away the exit status of children.
        if system::is_ignored(SIGCHLD) != Some(false) {
            signal_hook::flag::register(SIGCHLD, Arc::default())?;
        }
        let watchdog = Watchdog::start(nameless_file()?).ok();
        let own_children = only_child.then(|| {
            // Without these two, programs are still judged.
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            // Shrinking a crash would leave hundreds of core dumps.
            let no_core = process::Rlimit { current: Some(0), maximum: Some(0) };
            let _ = process::setrlimit(process::Resource::Core, no_core);
            system::adopted().into_iter().chain(watchdog.as_ref().map(Watchdog::pid)).collect()
        });
        Ok(Nursery {
            running: Mutex::default(),
            starting: RwLock::default(),
            own_children,
            watchdog,
        })
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Child> {
        let _starting = self.starting.read();
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        self.record(leader, Some(vec![leader]));
        Ok(child)
    }

    /// The processes of a running program.
    pub fn family(&self, leader: Pid) -> Vec<Pid> {
        let (mut members, strays): (Vec<_>, Vec<_>) = (self.orphans().into_iter())
            .partition(|&pid| process::getpgid(Some(pid)) == Ok(leader));
        members.push(leader);
        let family = with_descendants(members);
        self.record(leader, Some([&family[..], &with_descendants(strays)].concat()));
        family
    }

    /// Kills what is left of a program, and collects its exit status.
    pub fn end(&self, child: Child) -> io::Result<ResUse> {
        // The leader is not yet reaped, so its number cannot belong to anyone else.
        let leader = Pid::from_child(&child);
        let _ = process::kill_process_group(leader, Signal::KILL);
        let _ = process::kill_process(leader, Signal::KILL);
        let usage = child.wait4();
        self.record(leader, None);
        while self.sweep() {}
        usage
    }

    fn record(&self, leader: Pid, processes: Option<Vec<Pid>>) {
        let mut running = self.running();
        match processes {
            Some(processes) => running.insert(leader, processes),
            None => running.remove(&leader),
        };
        self.watchdog.iter().for_each(|it| it.watch(running.values().flatten().copied()));
    }

    /// The adopted processes that come from programs.
    fn orphans(&self) -> Vec<Pid> {
        let Some(own) = &self.own_children else { return Vec::new() };
        let is_own = |pid: Pid| own.contains(&pid) || pid == process::getpgrp();
        let mut orphans = system::adopted();
        orphans.retain(|&pid| !is_own(pid) && !process::getpgid(Some(pid)).is_ok_and(is_own));
        orphans
    }

    /// Kills the orphans of programs that have ended. Their own children are orphans next.
    fn sweep(&self) -> bool {
        if self.orphans().is_empty() {
            return false;
        }
        let _nobody_starting = self.starting.write();
        let mut strays = self.orphans();
        strays.retain(|&pid| {
            let group = process::getpgid(Some(pid)).unwrap_or(pid);
            !self.running().contains_key(&group) && process::kill_process(pid, Signal::KILL).is_ok()
        });
        for &pid in &strays {
            let _ = process::waitpid(Some(pid), WaitOptions::empty());
        }
        !strays.is_empty()
    }

    fn running(&self) -> MutexGuard<'_, HashMap<Pid, Vec<Pid>>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn with_descendants(mut family: Vec<Pid>) -> Vec<Pid> {
    let mut next = 0;
    while let Some(&parent) = family.get(next) {
        family.extend(system::children(parent));
        next += 1;
    }
    family
}

/// In memory where that can be had, so that a full disk does not matter.
pub fn nameless_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    return Ok(rustix::fs::memfd_create("stoker", rustix::fs::MemfdFlags::CLOEXEC)?.into());
    #[cfg(not(target_os = "linux"))]
    tempfile::tempfile()
}
