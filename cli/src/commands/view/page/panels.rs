//! What stands around the board: comments, events and comparisons.

use maud::{Markup, html};

use super::board::board;
use crate::board::story::Line;
use crate::commands::view::align::{Pair, align};
use crate::commands::view::comparison::Comparison;
use crate::commands::view::recording::Step;

/// A fold holds this many events. The rounds after them are alike.
const MOST_FOLDED: usize = 300;

pub fn story(step: &Step) -> Markup {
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
                @for Line { number, cause, indent, text } in lines {
                    li style={ "--indent:" (indent) } {
                        span.number { (number) }
                        p {
                            (text)
                            @if let Some(cause) = cause { " " small { "because of " (cause) } }
                        }
                    }
                }
            }
        }
    }
}

pub fn comparison(Comparison { heading, sources, rows, boards }: &Comparison) -> Markup {
    html! {
        section.comparison {
            h3 { (heading) }
            table {
                tr {
                    td {}
                    th { "Expected " small { "(" (sources[0]) ")" } }
                    th { "Actual " small { "(" (sources[1]) ")" } }
                }
                @for row in rows {
                    @let [expected, actual] = row.cells.each_ref().map(Option::as_deref);
                    tr.differs[row.differs()] {
                        th { (row.label) }
                        td.expected { (cell(expected, actual)) }
                        td.actual { (cell(actual, expected)) }
                    }
                }
            }
            @if let Some([expected, actual]) = boards {
                div.boards { (board(expected, expected, &[])) (board(expected, actual, &[])) }
            }
        }
    }
}

/// A line, with the words marked that the other lacks.
fn cell(line: Option<&str>, other: Option<&str>) -> Markup {
    let Some(line) = line else { return html! { i { "no such line" } } };
    let [words, others] =
        [line, other.unwrap_or_default()].map(|text| text.split(' ').collect::<Vec<_>>());
    let likeness = |i, j| (words[i] == others[j]).then_some(if i == j { 101 } else { 100 });
    html! {
        @for pair in align(words.len(), others.len(), likeness) {
            @match pair {
                Pair::Both(index, _) => { (words[index]) " " }
                Pair::Left(index) => { mark { (words[index]) } " " }
                Pair::Right(_) => {}
            }
        }
    }
}
