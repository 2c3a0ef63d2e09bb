//! A folder in which `stoker` is run as a process of its own, to be signalled and killed.
#![allow(dead_code, reason = "each test program uses a part")]

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;
use signal_hook::flag::register_conditional_default;
use tempfile::TempDir;

pub const STOKER: &str = env!("CARGO_BIN_EXE_stoker");

/// An empty working folder.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Desk {
        // Under `nohup` or `&`, children would inherit ignored signals. They inherit no handler.
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(|| {
            for signal in [Signal::HUP, Signal::INT].map(Signal::as_raw) {
                register_conditional_default(signal, Arc::new(true.into())).unwrap();
            }
        });
        Desk(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// The names in a folder, hidden ones too, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Scripts find `stoker` as `$STOKER`.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("STOKER", STOKER).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn stoker(&self, words: &str) -> Command {
        let mut command = self.command(STOKER);
        command.args(words.split_whitespace());
        command
    }

    /// `stoker`, after a line of shell that sets its limits, signals or streams.
    pub fn stoker_after(&self, set_up: &str, words: &str) -> Command {
        let mut command = self.command("sh");
        command.args(["-c", &format!(r#"{set_up}; exec "$STOKER" "$@""#), "sh"]);
        command.args(words.split_whitespace());
        command
    }

    /// The standard output of a command that must succeed.
    pub fn run(&self, words: &str) -> String {
        let output = self.stoker(words).output().unwrap();
        assert!(output.status.success(), "{words}: {output:?}");
        text(&output.stdout)
    }

    /// The same with `--json`.
    pub fn report(&self, words: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{words} --json"))).unwrap()
    }
}

/// A command in a process group of its own, as a shell starts it. It does not outlive a test.
pub struct Running(Option<Child>);

impl Running {
    pub fn start(command: &mut Command) -> Running {
        let command = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(Some(command.spawn().unwrap()))
    }

    /// To the whole group, as a terminal sends it.
    pub fn signal(&self, signal: Signal) {
        kill_process_group(Pid::from_child(self.0.as_ref().unwrap()), signal).unwrap();
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.as_mut().unwrap().try_wait().unwrap().is_some()
    }

    pub fn finish(mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap()
    }

    pub fn end_with(self, signal: Signal) -> Output {
        self.signal(signal);
        self.finish()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let begun = Instant::now();
    while !holds() {
        assert!(begun.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(3));
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

pub fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("no report: {output:?}"))
}

/// The message of a command that must end as a usage error, with no result.
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{output:?}");
    text(&output.stderr)
}
