//! The sentences that the table and the page share.

use stoker_harness::stress::RulingKind;
use stoker_harness::survey::{Group, Report, Standing};

use crate::common::format::with_amendments;
use crate::common::output::{count, shown};

pub fn title(report: &Report) -> String {
    let Report { rules, seed, origin, .. } = report;
    let shard = origin.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    let cut = if report.interrupted { ", interrupted" } else { "" };
    let (cases, format) = (count(report.cases), with_amendments(origin));
    format!("Survey of {cases} {rules} cases{format}, seed {seed}{shard}{cut}")
}

pub fn totals(report: &Report) -> String {
    let differed = report.cases - report.passed - report.unsupported;
    let [passed, differed, unsupported] = [report.passed, differed, report.unsupported].map(count);
    let (new, known) = (report.groups.len(), report.known_groups.len());
    format!(
        "groups: {new} new, {known} known; cases: {passed} passed, {differed} differed, \
         {unsupported} unsupported"
    )
}

/// `None` under rules without cards.
pub fn cards(report: &Report) -> Option<String> {
    let cards = &report.cards;
    let counts =
        [cards.passed.len(), cards.differing.len(), cards.unsupported.len(), cards.untested.len()];
    let [passed, differing, unsupported, untested] = counts;
    (counts != [0; 4]).then(|| {
        format!("cards: {passed} passed, {differing} differ, {unsupported} unsupported, {untested} untested")
    })
}

pub fn facts(group: &Group) -> String {
    shown(Vec::from_iter(group.facts.clone()).join(" "))
}

pub fn cases(group: &Group) -> String {
    match group.avoided {
        0 => count(group.count).to_string(),
        avoided => format!("{}+{}", count(group.count), count(avoided)),
    }
}

/// In brief, why the simulator may be right.
pub fn doubt(group: &Group) -> &'static str {
    let has = |kind| group.rests_on.iter().any(|ruling| ruling.kind == kind);
    match (has(RulingKind::Decision), has(RulingKind::KnownDifference)) {
        (_, true) => "known difference",
        (true, _) => "decision",
        _ => "",
    }
}

pub fn on_included(group: &Group) -> Option<String> {
    let names = group.includes.join("; ");
    (!names.is_empty())
        .then(|| format!("These look like cases of it, and are counted here: {names}."))
}

pub fn on_leak(group: &Group) -> Option<String> {
    group.facts.contains("leak").then(|| match group.earlier.len() {
        0 => "It failed on this log once, and not in a new process: look for chance, or for state \
              that outlives a log."
            .into(),
        earlier => format!(
            "A new process gets this log right, unless it is first given the earlier logs ({earlier}): \
             look for state that outlives a log, or for a surplus line of output."
        ),
    })
}

/// A line for each entry of the known file that did not show.
pub fn stale_entries(report: &Report) -> impl Iterator<Item = String> {
    report.known.iter().filter_map(|entry| {
        let remark = match entry.standing {
            Standing::NoLongerDiffers => "no longer differs",
            Standing::Untested if report.whole => "was not tested",
            _ => return None,
        };
        Some(format!("known entry on line {} {remark}: {}", entry.line, shown(entry.to_string())))
    })
}
