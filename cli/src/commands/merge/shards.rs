//! Reads reports, and makes sure that they are exactly the parts of one run.

use std::io::Read;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::common::input::Input;
use crate::common::shard::{Origin, Shard};

/// Several times the report of the largest round robin.
const MAX_BYTES: u64 = 256 << 20;
const MISSING_NAMED: usize = 10;

/// One shard's report.
pub struct Part {
    file: String,
    shard: Shard,
    origin: Origin,
    report: Value,
}

/// The reports in one file. There is at least one.
pub fn read(input: Input) -> anyhow::Result<Vec<Part>> {
    let Input { name, reader } = input;
    let mut bytes = Vec::new();
    let read = reader.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{name} is larger than {} MiB", MAX_BYTES >> 20);
    let text = decoded(&bytes);
    let reports = serde_json::Deserializer::from_str(&text).into_iter::<Value>().map(|report| {
        report.map_err(|error| {
            let fault = if error.is_eof() { "is cut short" } else { "is not a --json report" };
            let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or("");
            let shown: String = line.chars().filter(|c| !c.is_control()).take(80).collect();
            anyhow::anyhow!("{name} {fault}: {error}\n  {shown}")
        })
    });
    let parts: Vec<Part> =
        reports.map(|report| Part::new(&name, report?)).collect::<anyhow::Result<_>>()?;
    ensure!(!parts.is_empty(), "{name} is empty: its shard may have failed or still be running");
    Ok(parts)
}

/// PowerShell's `>` writes UTF-16, and some editors add a byte order mark.
fn decoded(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => {
            let units = rest.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
            String::from_utf16_lossy(&units.collect::<Vec<_>>())
        }
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{feff}').into()
}

impl Part {
    fn new(file: &str, report: Value) -> anyhow::Result<Part> {
        let Ok(origin) = Origin::deserialize(&report["origin"]) else {
            bail!("{file} is not a --json report of play, fuzz, gen or hunt: it lacks an `origin`");
        };
        let Some(shard) = origin.shard else {
            bail!("{file} is the report of a whole run, not of one with --shard");
        };
        ensure!(
            report["interrupted"] != true,
            "{file}: shard {shard} was interrupted; run it again"
        );
        let version = env!("CARGO_PKG_VERSION");
        ensure!(
            origin.version == version,
            "{file} was written by stoker {}, and this is {version}",
            origin.version
        );
        Ok(Part { file: file.into(), shard, origin, report })
    }

    /// The first thing in which two shards cannot be of one run, with each one's value.
    fn difference(&self, other: &Part) -> Option<(String, [String; 2])> {
        let both = [self, other];
        if self.origin.command != other.origin.command {
            return Some(("the command".into(), both.map(|part| part.origin.command.clone())));
        }
        if self.shard.count != other.shard.count {
            let counts = both.map(|part| part.shard.count.to_string());
            return Some(("the number of shards".into(), counts));
        }
        let [own, theirs] = both.map(|part| &part.origin.settings);
        let keys =
            [own, theirs].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
        let mut differing = keys.filter(|&key| own[key] != theirs[key]);
        let shown = |value: &Value| format!("{:.200}", value.to_string());
        match differing.next() {
            Some(key) => Some((format!("`{key}`"), [&own[key], &theirs[key]].map(shown))),
            None => (own != theirs).then(|| ("the settings".into(), [own, theirs].map(shown))),
        }
    }
}

/// The command, and its shards' reports from the first to the last.
pub fn in_order(mut parts: Vec<Part>) -> anyhow::Result<(String, Vec<Value>)> {
    let first = parts.first().context("there is no report to merge")?;
    for part in &parts {
        if let Some((what, [a, b])) = first.difference(part) {
            let (one, other) = (&first.file, &part.file);
            bail!("the shards are of different runs: {what} is {a} in {one}, and {b} in {other}");
        }
    }
    let (command, count) = (first.origin.command.clone(), first.shard.count);
    parts.sort_by_key(|part| part.shard.index);
    if let Some([a, b]) = parts.array_windows().find(|[a, b]| a.shard == b.shard) {
        bail!("shard {} is repeated: it is in {} and in {}", a.shard, a.file, b.file);
    }
    let absent = |index: &u32| parts.binary_search_by_key(index, |part| part.shard.index).is_err();
    let named = (1..=count).filter(absent).take(MISSING_NAMED);
    let named: Vec<String> = named.map(|index| Shard { index, count }.to_string()).collect();
    let missing = count as usize - parts.len();
    let more = if missing > named.len() { ", …" } else { "" };
    ensure!(missing == 0, "missing {missing} of {count} shards: {}{more}", named.join(", "));
    Ok((command, parts.into_iter().map(|part| part.report).collect()))
}
