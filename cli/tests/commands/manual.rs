//! Runs the commands that the README and the docs show, and follows their links.
//!
//! Commands are the lines of `sh` blocks, the `$` lines of `console` blocks, and indented lines
//! without placeholders. A page's commands run in order, in one folder. A `console` block's output
//! must match, where a line of `…` stands for any lines. Other commands must succeed, and long
//! ones are cut down.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// The most that each option may ask for.
const CAPS: &[(&str, f64)] = &[("--games", 4.0), ("--cases", 40.0), ("--seconds", 0.05)];

struct Example {
    command: String,
    output: Option<Vec<String>>,
}

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([Path::new(ROOT).join("README.md")]).collect()
}

fn examples(page: &str) -> Vec<Example> {
    let (mut found, mut fence) = (Vec::<Example>::new(), None);
    for line in page.lines() {
        if let Some(language) = line.strip_prefix("```") {
            fence = fence.xor(Some(language));
            continue;
        }
        match (fence, line.strip_prefix("$ ")) {
            (Some("console"), Some(command)) => {
                found.push(Example { command: command.into(), output: Some(Vec::new()) })
            }
            (Some("console"), None) => {
                found.last_mut().unwrap().output.as_mut().unwrap().push(line.into())
            }
            (Some("sh"), _) => found.push(Example { command: line.into(), output: None }),
            (None, _) if is_indented_command(line) => {
                found.push(Example { command: line.trim().into(), output: None })
            }
            _ => {}
        }
    }
    found
}

fn is_indented_command(line: &str) -> bool {
    let starts = ["    stoker ", "    seq ", "    cargo run --release -- "];
    let is_placeholder =
        |word: &str| word.starts_with('[') || word.chars().all(|c| c.is_ascii_uppercase());
    starts.iter().any(|start| line.starts_with(start))
        && !line.split_whitespace().any(is_placeholder)
}

fn cut_down(command: &str) -> String {
    let mut words: Vec<String> = command.split(' ').map(String::from).collect();
    for index in 1..words.len() {
        let cap = CAPS.iter().find(|(option, _)| words[index - 1] == *option);
        if let (Some((_, cap)), Ok(asked)) = (cap, words[index].parse::<f64>()) {
            words[index] = asked.min(*cap).to_string();
        }
    }
    words.join(" ")
}

fn matches(shown: &[String], actual: &[&str]) -> bool {
    match shown.split_first() {
        None => actual.is_empty(),
        Some((line, rest)) if line.trim() == "…" => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        Some((line, rest)) => {
            actual.first().is_some_and(|first| first.trim_end() == line)
                && matches(rest, &actual[1..])
        }
    }
}

/// A folder in which the docs' file names mean something.
fn desk() -> tempfile::TempDir {
    let desk = tempfile::tempdir().unwrap();
    for folder in ["cli", "examples"] {
        symlink(Path::new(ROOT).join(folder), desk.path().join(folder)).unwrap();
    }
    for program in ["solution", "submission"].map(|name| desk.path().join(name)) {
        fs::write(&program, "#!/bin/sh\nexec stoker run\n").unwrap();
        fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
    }
    desk
}

fn shell(folder: &Path, script: &str) -> (bool, String, String) {
    let programs = Path::new(env!("CARGO_BIN_EXE_stoker")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(folder).stdin(Stdio::null());
    let ran =
        shell.env("PATH", path).env("HOME", folder).env_remove("CLICOLOR_FORCE").output().unwrap();
    let [stdout, stderr] = [ran.stdout, ran.stderr].map(|text| String::from_utf8(text).unwrap());
    (ran.status.success(), stdout, stderr)
}

/// Gives the number of commands run.
fn run_page(path: &Path) -> usize {
    let (desk, mut count) = (desk(), 0);
    for Example { command, output } in examples(&fs::read_to_string(path).unwrap()) {
        let command = command.replace("cargo run --release -- ", "stoker ");
        if command.contains("cargo ") {
            continue;
        }
        // `cargo test` needs nothing but Rust. CI has these tools, and so skips nothing.
        let lacks = |tool: &str| {
            command.contains(tool) && !shell(desk.path(), &format!("command -v {tool}")).0
        };
        if std::env::var_os("CI").is_none() && ["g++", "parallel", "python3"].into_iter().any(lacks)
        {
            break;
        }
        // Showing a file that no command made is how a page supplies one.
        if let (Some(file), Some(lines)) = (command.strip_prefix("cat "), &output)
            && !desk.path().join(file).exists()
        {
            fs::write(desk.path().join(file), lines.join("\n") + "\n").unwrap();
            continue;
        }

        let short = if output.is_some() { command } else { cut_down(&command) };
        let (succeeded, stdout, stderr) = shell(desk.path(), &short);
        let told = format!("{}: `{short}` printed\n{stdout}{stderr}", path.display());
        match output {
            Some(shown) => {
                let printed = if stdout.is_empty() && !succeeded { &stderr } else { &stdout };
                assert!(matches(&shown, &printed.lines().collect::<Vec<_>>()), "{told}");
            }
            None => assert!(succeeded, "{told}"),
        }
        count += 1;
    }
    count
}

#[test]
fn the_commands_shown_work_and_print_what_is_shown() {
    let count: usize = pages().iter().map(|page| run_page(page)).sum();
    assert!(count >= 25, "only {count} commands were found");
}

#[test]
fn links_lead_to_files_and_headings() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: no {link}", page.display());
            let has_anchor = |text: String| text.lines().filter_map(anchor_of).any(|a| a == anchor);
            assert!(
                anchor.is_empty() || has_anchor(fs::read_to_string(target).unwrap()),
                "{}: no {link}",
                page.display()
            );
        }
    }
}

fn anchor_of(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(heading.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
}

#[test]
fn the_code_map_names_only_paths_that_exist() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let map = page.split("\n## ").find(|section| section.starts_with("Code map")).unwrap();
    let cells = map.lines().filter_map(|row| row.strip_prefix("| `")?.split(" | ").next());
    let paths: Vec<_> = cells.flat_map(|cell| cell.split('`').step_by(2)).collect();
    assert!(paths.len() > 20);
    for path in paths.iter().filter(|path| !path.is_empty()) {
        assert!(Path::new(ROOT).join(path).exists(), "{path}");
    }
}
