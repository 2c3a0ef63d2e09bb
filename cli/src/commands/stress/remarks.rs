//! What a failure means, and what to try next.

use stoker_harness::stress::{
    Discrepancy, Finding, Hint, Recheck, Report, Ruling, RulingKind, RunVerdict, Shrinking,
    WrongLines,
};

use super::Args;
use super::report::same_words;
use crate::common::output::{BAD, count, shown};

pub fn on_finding(verdict: RunVerdict, finding: &Finding, args: &Args) -> Vec<String> {
    let Finding { ops, original_ops, original_verdict, exit, expected, actual, .. } = finding;
    let Recheck { reruns, reruns_failed, flaky, .. } = finding.recheck;
    let mut remarks = vec![match reruns == 0 && args.serve {
        true => format!("Operations: {ops}."),
        false => format!(
            "Operations: {ops}, shrunk from {original_ops}. It failed {reruns_failed} of {reruns} reruns."
        ),
    }];
    remarks.extend(match verdict {
        RunVerdict::RuntimeError => Some(format!("The program ended with {exit}.")),
        RunVerdict::TimeLimit => {
            Some(format!("The program was still running after {:?}.", args.time_limit))
        }
        RunVerdict::MemoryLimit => Some(format!("It held more than {} MB.", args.memory_limit)),
        RunVerdict::OutputLimit => Some(format!("It printed more than {} MB.", args.output_limit)),
        _ if !finding.differences.is_empty() => None,
        _ if actual.is_empty() => Some("The program printed nothing.".into()),
        _ if same_words(expected, actual) => {
            Some(format!("Only white space differs: it printed {actual:?}."))
        }
        _ => None,
    });
    if matches!(verdict, RunVerdict::WrongAnswer) {
        remarks.extend(differences(&finding.differences));
    }
    remarks.extend(finding.rests_on.iter().map(on_ruling));
    if *original_verdict != verdict {
        remarks.push(format!("The original log gave {original_verdict}."));
    }
    if flaky {
        let remark = "The program answers differently from run to run on the same log: look for \
            uninitialised memory, an index out of bounds, or chance.";
        remarks.push(remark.into());
    }
    remarks.extend(match finding.shrinking {
        Shrinking::OutOfTime => {
            Some("Shrinking ran out of time: --shrink-time gives it more.".into())
        }
        Shrinking::Interrupted => {
            Some("Shrinking was interrupted: this is the best so far.".into())
        }
        _ => None,
    });
    remarks
}

pub fn hints(report: &Report) -> impl Iterator<Item = &'static str> {
    report.hints.iter().filter_map(|hint| match hint {
        Hint::UnreadInput => Some(
            "The program never read its standard input: look for a leftover freopen, or a file \
             that it opens by name.",
        ),
        Hint::Sanitizers => Some(
            "To see the line that crashes in C or C++, compile with -g -fsanitize=address,undefined \
             and try that log again.",
        ),
        Hint::LeakedState => Some(
            "A new process gets this log right, so look for state that outlives a log, or for a \
             surplus line of output. --keep-going finds the earlier log that brings it about.",
        ),
        _ => None,
    })
}

pub fn differences(all: &[Discrepancy]) -> impl Iterator<Item = String> {
    all.iter().map(|Discrepancy { ours, theirs, .. }| {
        format!("{BAD}!{BAD:#} ours:   {}\n  theirs: {}", shown(ours), shown(theirs))
    })
}

pub fn on_ruling(Ruling { kind, says, source, .. }: &Ruling) -> String {
    let what = match kind {
        RulingKind::Decision => "a decision of Stoker's rules",
        _ => "a known difference from the game",
    };
    format!("This may rest on {what} ({source}): {says}")
}

pub fn on_lines(WrongLines { cases, first, .. }: &WrongLines) -> String {
    let first = format!("{first:.120}");
    format!(
        "the numbers are right but the lines are not, in {} of the accepted outputs, such as \
         {first:?}. A judge that compares lines refuses that; --exact shows where",
        count(*cases)
    )
}
