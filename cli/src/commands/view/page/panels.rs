//! What stands around the board: comments, events and comparisons.

use maud::{Markup, html};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use stoker_harness::board::html::board;

use crate::board::story::Line;
use crate::commands::view::changes::Changes;
use crate::commands::view::comparison::Comparison;
use crate::commands::view::recording::Frame;

/// A fold holds this many events. The rounds after them are alike.
const MOST_FOLDED: usize = 300;

pub fn story(step: &Frame) -> Markup {
    html! {
        section.story {
            @for comment in &step.comments { blockquote { (comment) } }
            @for passage in step.events.passages() {
                @if let Some(summary) = passage.summary {
                    @let held = passage.lines.len().min(MOST_FOLDED);
                    @let (shown, rest) = passage.lines.split_at(held);
                    details {
                        summary { (summary) }
                        (events(shown))
                        @if !rest.is_empty() { p { "… and " (rest.len()) " more like these" } }
                    }
                } @else {
                    (events(passage.lines))
                }
            }
        }
    }
}

fn events(lines: &[Line]) -> Markup {
    html! {
        @if !lines.is_empty() {
            ol.events {
                @for Line { number, cause, indent, text, remark } in lines {
                    li style={ "--indent:" (indent) } {
                        span.number { (number) }
                        p {
                            (text)
                            @if let Some(cause) = cause { " " small { "because of " (cause) } }
                            @if let Some(remark) = remark { " " strong { (remark) } }
                        }
                    }
                }
            }
        }
    }
}

pub fn comparison(comparison: &Comparison) -> Markup {
    let Comparison { heading, remarks, sources, rows, boards, stderr } = comparison;
    html! {
        section.comparison {
            h3 { (heading) }
            @for remark in remarks { p.remark { (remark) } }
            @if !stderr.is_empty() {
                h4 { "Standard error" }
                pre tabindex="0" { samp { (stderr) } }
            }
            table {
                tr {
                    td {}
                    th { "Expected " small { "(" (sources[0]) ")" } }
                    th { "Actual " small { "(" (sources[1]) ")" } }
                }
                @for row in rows {
                    @let [expected, actual] = row.cells.each_ref().map(Option::as_deref);
                    tr.differs[row.differs] {
                        th { (row.label) }
                        td.expected { (cell(expected, actual)) }
                        td.actual { (cell(actual, expected)) }
                    }
                }
            }
            @if let Some([expected, actual]) = boards {
                div.boards {
                    (board(expected, expected, &Changes::none(expected)))
                    (board(expected, actual, &Changes::by_place(expected, actual)))
                }
            }
        }
    }
}

/// A line, with the words marked that the other lacks.
fn cell(line: Option<&str>, other: Option<&str>) -> Markup {
    let Some(line) = line else { return html! { i { "no such line" } } };
    let [words, others] =
        [line, other.unwrap_or_default()].map(|text| text.split(' ').collect::<Vec<_>>());
    let same: Vec<bool> = if words.len() == others.len() {
        words.iter().zip(&others).map(|(word, other)| word == other).collect()
    } else {
        let stretches = capture_diff_slices(Algorithm::Myers, &words, &others).into_iter();
        stretches.flat_map(|it| it.old_range().map(move |_| it.tag() == DiffTag::Equal)).collect()
    };
    html! {
        @for (word, same) in words.iter().zip(same) {
            @if same { (word) } @else { mark { (word) } }
            " "
        }
    }
}

/// The samples have classes of their own, so that nothing takes them for pieces.
pub fn key() -> Markup {
    let marks = [
        ("came", "new", "came with this move"),
        ("left", "died", "left: died, went to hand, was replaced or moved across"),
        ("altered", "-2", "changed, by this much"),
        ("aimed", "halo", "fought, or was aimed at or picked"),
        ("wounded", "3", "damaged"),
        ("placed", "3→2", "place before the move, as the move and events call it → place now"),
        ("placed", "at 2", "played at this place"),
    ];
    html! {
        section #key aria-label="Key to the marks" {
            b { "Key" }
            @for (class, sample, meaning) in marks { p { i.(class) { (sample) } " " (meaning) } }
            p { "Point at a card, tap it, or Tab to it, for its text." }
        }
    }
}
