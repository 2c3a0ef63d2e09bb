//! `stress` and `suite`, run as a user runs them. The programs under test are shell scripts, the
//! example simulator, and our own rules with planted faults; those in `programs/` need compilers,
//! and `cargo xtask faults` runs them.
#![cfg(unix)]

mod advice;
mod agents;
#[path = "../desk/mod.rs"]
mod desk;
mod extras;
mod folders;
mod misbehaviour;
mod planted;
mod serving;
mod signals;
mod stress;
mod suite;
mod surveys;

use std::process::Command;

use serde_json::Value;

use desk::{Desk, json, refusal};

const RIGHT: &str = r#""$STOKER" run"#;
/// Prints a dead hero's health as 0.
const CLAMPS: &str = r#""$STOKER" run | sed '2,$s/^-.*/0/'"#;

impl Desk {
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
