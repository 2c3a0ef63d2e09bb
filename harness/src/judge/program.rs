//! A program, and the terms on which it is judged.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::Error;
use crate::files::shown;

/// A command that reads a log on standard input and prints the answer. No shell sees its words.
///
/// It runs with this process's rights: this is no sandbox. It needs a Unix system.
#[derive(Clone, Debug)]
#[must_use]
pub struct Program {
    pub(crate) name: OsString,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) limits: Limits,
    pub(crate) exact: bool,
    pub(crate) only_child: bool,
}

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Time on the clock, less the time spent waiting for a processor.
    pub time: Duration,
    /// Resident bytes of the program and all that it starts.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: usize,
}

impl Program {
    /// The program of this name or path, with 2 seconds, 256 MiB of memory and 1 MiB of output.
    pub fn new(name: impl Into<OsString>) -> Program {
        let limits = Limits { time: Duration::from_secs(2), memory: 256 << 20, output: 1 << 20 };
        Program {
            name: name.into(),
            arguments: Vec::new(),
            limits,
            exact: false,
            only_child: false,
        }
    }

    /// Adds arguments.
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Program {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// The time for one run, without that spent waiting for a processor.
    pub fn time_limit(mut self, time: Duration) -> Program {
        self.limits.time = time;
        self
    }

    /// The resident bytes of the program and all that it starts.
    pub fn memory_limit(mut self, bytes: u64) -> Program {
        self.limits.memory = bytes;
        self
    }

    /// The bytes of standard output in one run.
    pub fn output_limit(mut self, bytes: usize) -> Program {
        self.limits.output = bytes;
        self
    }

    /// Whether white space counts. By default it does not.
    pub fn exact(self, exact: bool) -> Program {
        Program { exact, ..self }
    }

    /// Promises that this process starts no other child during the test, and changes it for good:
    /// it dumps no core, and on Linux it adopts orphans.
    ///
    /// Any child that it does not know is then the program's, and is ended. Without this, a process
    /// that leaves the program's process group is not.
    pub fn only_child(self) -> Program {
        Program { only_child: true, ..self }
    }

    /// The error for a start that failed, with the likely remedy.
    pub(crate) fn cannot_start(&self, cause: io::Error) -> Error {
        let path = Path::new(&self.name);
        let program = shown(path);
        let hint = match cause.kind() {
            io::ErrorKind::NotFound if path.is_file() && !program.contains('/') => {
                format!("; for the file in this folder, write ./{program}")
            }
            io::ErrorKind::NotFound if path.is_file() => {
                "; the interpreter on its #! line is missing, or that line ends in CR".into()
            }
            io::ErrorKind::NotFound if program.contains(' ') => {
                "; no shell reads the command, so give its words apart, without quotes".into()
            }
            io::ErrorKind::Unsupported => String::new(),
            _ if path.is_file() => {
                "; compile it first, or name its interpreter, as in `-- python3 solution.py`".into()
            }
            _ => String::new(),
        };
        Error::Start { program, cause, hint }
    }
}
