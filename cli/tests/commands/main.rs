//! The commands, run as a user runs them.

mod classic_fuzz;
mod classic_logs;
mod everywhere;
mod import;
mod logs;
mod manual;
mod matches;
mod review;
mod saved_files;
mod self_play;
mod solver;
mod tournaments;
mod viewer;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

fn spawn(folder: &Path, arguments: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stoker"));
    command.args(arguments.split_whitespace()).current_dir(folder).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

fn stoker_in(folder: &Path, arguments: &str) -> Ran {
    finish(spawn(folder, arguments))
}

fn stoker(arguments: &str, input: &str) -> Ran {
    let mut child = spawn(Path::new("."), arguments);
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    finish(child)
}

fn json(arguments: &str, input: &str) -> serde_json::Value {
    let ran = stoker(&format!("{arguments} --json"), input);
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{arguments}: {}", ran.stderr))
}
