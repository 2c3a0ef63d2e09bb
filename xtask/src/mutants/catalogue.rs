//! The mutants that cargo-mutants lists, as edits to the source.

use std::ops::Range;

use anyhow::Context;
use serde::Deserialize;
use xshell::{Shell, cmd};

/// One small change to a fast engine.
pub struct Mutant {
    /// Its rank in the seed's order.
    pub number: usize,
    /// As cargo-mutants prints it.
    pub name: String,
    /// Its file and its changed line, which stay the same while the code around them moves.
    pub key: String,
    pub file: String,
    /// The bytes that it replaces.
    span: Range<usize>,
    replacement: String,
    /// The bytes between its function's braces, if that function can choose its body at run time.
    pub body: Option<Range<usize>>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
    file: String,
    span: Span,
    replacement: String,
    function: Option<Function>,
}

#[derive(Deserialize)]
struct Function {
    return_type: String,
    span: Span,
}

#[derive(Deserialize)]
struct Span {
    start: Point,
    end: Point,
}

#[derive(Deserialize)]
struct Point {
    line: usize,
    column: usize,
}

/// Every mutant that `.cargo/mutants.toml` admits, in the seed's order.
pub fn shuffled(shell: &Shell, seed: u64) -> anyhow::Result<Vec<Mutant>> {
    let listing = cmd!(shell, "cargo mutants --list --json --package stoker-engine").read();
    let listing = listing.context("this needs `cargo install cargo-mutants --locked`")?;
    let mut all: Vec<Listed> = serde_json::from_str(&listing)?;
    all.sort_by(|a, b| a.name.cmp(&b.name));
    fastrand::Rng::with_seed(seed).shuffle(&mut all);
    let locate = |(number, listed): (usize, Listed)| {
        let Listed { name, file, span, replacement, function } = listed;
        let source = shell.read_file(&file)?;
        let body = function.and_then(|function| function.switchable_body(&source));
        let (key, span) = (String::new(), span.bytes(&source));
        let mutant = Mutant { number, name, key, file, span, replacement, body };
        Ok(Mutant { key: mutant.describe(&source), ..mutant })
    };
    all.into_iter().enumerate().map(locate).collect()
}

impl Mutant {
    /// `stoker fuzz --rules` takes this.
    pub fn rules(&self) -> &'static str {
        if self.file.contains("/basic/") { "basic" } else { "classic" }
    }

    /// A part of the file around the mutant, with the change made.
    pub fn applied(&self, source: &str, part: Range<usize>) -> String {
        let (left, right) =
            (&source[part.start..self.span.start], &source[self.span.end..part.end]);
        format!("{left}{}{right}", self.replacement)
    }

    fn describe(&self, source: &str) -> String {
        let start = source[..self.span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = source[self.span.end..].find('\n').map_or(source.len(), |at| self.span.end + at);
        let file = self.file.trim_start_matches("engine/src/");
        match self.name.split_once(": ") {
            Some((_, change)) if self.span.len() > "<<=".len() => format!("{file}: {change}"),
            _ => format!("{file}: {}", self.applied(source, start..end).trim()),
        }
    }
}

impl Function {
    /// A `const fn` cannot read a switch, and an `impl Trait` cannot be two types.
    fn switchable_body(&self, source: &str) -> Option<Range<usize>> {
        let whole = self.span.bytes(source);
        // rustfmt ends a signature's last line with the brace.
        let start = whole.start + source[whole.clone()].find("{\n")? + 1;
        let is_const = source[whole.start..start].contains("const fn ");
        (!is_const && !self.return_type.contains("impl ")).then_some(start..whole.end - 1)
    }
}

impl Span {
    fn bytes(&self, source: &str) -> Range<usize> {
        let [start, end] = [&self.start, &self.end].map(|point| {
            let lines = source.split_inclusive('\n').take(point.line - 1);
            let line: usize = lines.map(str::len).sum();
            line + source[line..].chars().take(point.column - 1).map(char::len_utf8).sum::<usize>()
        });
        start..end
    }
}
