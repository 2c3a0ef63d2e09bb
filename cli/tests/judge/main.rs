//! `stress` and `suite`, run as a user runs them. The programs under test are shell scripts; those
//! in `programs/` need compilers, and `cargo xtask faults` runs them.
#![cfg(unix)]

mod misbehaviour;
mod stress;
mod suite;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const STOKER: &str = env!("CARGO_BIN_EXE_stoker");

/// An empty working folder.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `stoker` with these words. Scripts find it as `$STOKER`.
    fn stoker(&self, words: &str) -> Command {
        let mut command = Command::new(STOKER);
        command.args(words.split_whitespace()).current_dir(&self.0).env("STOKER", STOKER);
        command
    }

    fn stress_command(&self, flags: &str, script: &str) -> Command {
        let mut command = self.stoker(&format!("stress --threads 2 {flags} -- sh -c"));
        command.arg(script);
        command
    }

    /// The JSON report on a script, whose verdict the exit status must match.
    fn stress(&self, flags: &str, script: &str) -> Value {
        let output = self.stress_command(&format!("--json {flags}"), script).output().unwrap();
        let report = json(&output);
        assert_eq!(output.status.code(), Some(i32::from(report["verdict"] != "AC")));
        report
    }
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no report: {output:?}"))
}

/// The message of a command that must end as a usage error, with no result.
fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}
