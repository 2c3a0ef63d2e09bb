//! Starts programs so that everything they start can be found and ended.
//!
//! Each program leads a process group, which is killed as a whole. A process that leaves its group
//! becomes an orphan sooner or later; on Linux this process adopts it, and kills it then.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};

use rustix::process::{self, Pid, Signal, WaitOptions};
use wait4::{ResUse, Wait4};

use super::procfs;

pub struct Nursery {
    /// The leaders of the programs that are running.
    leaders: Mutex<Vec<Pid>>,
    /// Keeps a sweep from seeing a program that is started but not yet among the leaders.
    starting: RwLock<()>,
    /// Children that this process had before, as a shell's `exec` can leave it.
    inherited: Vec<Pid>,
}

impl Nursery {
    pub fn new() -> Nursery {
        // Without these two, programs are still judged.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        // Shrinking a crash would leave hundreds of core dumps.
        let no_core = process::Rlimit { current: Some(0), maximum: Some(0) };
        let _ = process::setrlimit(process::Resource::Core, no_core);
        Nursery {
            leaders: Mutex::default(),
            starting: RwLock::default(),
            inherited: procfs::adopted(),
        }
    }

    pub fn start(&self, command: &mut Command) -> io::Result<Child> {
        let _starting = self.starting.read();
        let child = command.process_group(0).spawn()?;
        self.leaders().push(Pid::from_child(&child));
        Ok(child)
    }

    /// The processes of a running program.
    pub fn family(&self, leader: Pid) -> Vec<Pid> {
        let mut roots = procfs::adopted();
        roots.retain(|&pid| pid != leader && process::getpgid(Some(pid)) == Ok(leader));
        roots.push(leader);
        procfs::with_descendants(roots)
    }

    /// Kills what is left of a program, and collects its exit status.
    pub fn end(&self, child: Child) -> io::Result<ResUse> {
        // The leader is not yet reaped, so its number cannot belong to anyone else.
        let leader = Pid::from_child(&child);
        let _ = process::kill_process_group(leader, Signal::KILL);
        let _ = process::kill_process(leader, Signal::KILL);
        let usage = child.wait4();
        self.leaders().retain(|&other| other != leader);
        while self.sweep() {}
        usage
    }

    /// Kills the orphans of programs that have ended. Their own children are orphans next.
    fn sweep(&self) -> bool {
        if procfs::adopted().iter().all(|pid| self.inherited.contains(pid)) {
            return false;
        }
        let _nobody_starting = self.starting.write();
        let mut spared = self.leaders().clone();
        spared.extend(&self.inherited);
        spared.push(process::getpgrp());
        let mut strays = procfs::adopted();
        strays.retain(|&pid| {
            let group = process::getpgid(Some(pid)).unwrap_or(pid);
            !spared.contains(&pid)
                && !spared.contains(&group)
                && process::kill_process(pid, Signal::KILL).is_ok()
        });
        for &pid in &strays {
            let _ = process::waitpid(Some(pid), WaitOptions::empty());
        }
        !strays.is_empty()
    }

    fn leaders(&self) -> MutexGuard<'_, Vec<Pid>> {
        self.leaders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
