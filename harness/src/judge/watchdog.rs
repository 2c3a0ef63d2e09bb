//! Ends the programs if this process is killed before it can do so itself.
//!
//! A shell waits for the end of a pipe that only this process holds, and then kills what a file
//! lists. Unlike a parent-death signal, that reaches the programs' children too, and lets programs
//! start by `posix_spawn`.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;

/// The list is its standard output, which spares passing another descriptor.
const SCRIPT: &str = "read -r _; read -r list <&1; kill -s KILL -- $list";

pub struct Watchdog {
    shell: Child,
    list: File,
}

impl Watchdog {
    /// `list` is an empty file without a name.
    pub fn start(list: File) -> io::Result<Watchdog> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(list.try_clone()?);
        // A signal to this process's group must not reach it.
        Ok(Watchdog { shell: shell.stderr(Stdio::null()).process_group(0).spawn()?, list })
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.shell)
    }

    /// Replaces the list with these processes, and the groups that they lead.
    pub fn watch(&self, processes: impl Iterator<Item = Pid>) {
        let line: String = processes.map(|pid| format!("-{0} {0} ", pid.as_raw_pid())).collect();
        // Only the first line is read, so the rest of a longer list may stay behind it.
        let _ = self.list.write_all_at((line + "\n").as_bytes(), 0);
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe.
        let _ = self.shell.wait();
    }
}
