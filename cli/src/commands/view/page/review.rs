//! A review above the board: the curve, with a column for each turn, and the note on one of them.

use maud::{Markup, html};
use stoker_harness::review::{CertainWin, Outlook, Report, Turn};

pub fn section(report: &Report, last_step: usize) -> Markup {
    let ending = report.ending();
    let outlooks = report.turns.iter().map(|turn| turn.outlook).chain([ending]);
    let points = outlooks.enumerate().map(|(index, it)| format!("{index}.5,{:.1} ", depth(it)));
    let points: String = points.collect();
    let columns = report.turns.len() + 1;
    html! {
        section #review aria-label="Review" {
            div.chart {
                p.axis { span data-player="1" { "1 wins" } span { "50%" } span data-player="2" { "2 wins" } }
                div #curve {
                    svg viewBox={ "0 0 " (columns) " 100" } preserveAspectRatio="none" aria-hidden="true" {
                        line x1="0" y1="50" x2=(columns) y2="50" {}
                        polyline points=(points) {}
                    }
                    @for (index, turn) in report.turns.iter().enumerate() {
                        (column(turn, report.worst.contains(&index)))
                    }
                    @let words = report.ending_in_words();
                    button type="button" data-step=(last_step) data-from=(last_step) title=(words)
                        aria-label=(words) { (dot(ending)) }
                }
            }
            div #notes {
                @for turn in &report.turns { (note(turn)) }
                article hidden { h3 { (report.ending_in_words()) } }
            }
            p #worst {
                @if report.worst.is_empty() { "No turn lost more than the noise of the estimates." }
                @else { b { "Worst turns" } }
                @for turn in report.worst.iter().map(|&index| &report.turns[index]) {
                    button type="button" data-step=(turn.step + turn.kept) {
                        (turn.title()) ": " (badge(turn))
                    }
                }
                small {
                    "Each player's chance by what it could know, from " (report.agent)
                    " (seed " (report.seed) ")."
                    @for remark in &report.remarks { " " (remark) }
                }
            }
        }
    }
}

/// How far below the top of the curve it lies, in percent.
fn depth(outlook: Outlook) -> f64 {
    100.0 * (1.0 - outlook.for_first_player())
}

fn dot(outlook: Outlook) -> Markup {
    html! { i data-player=(outlook.player) style=(format!("top:{:.1}%", depth(outlook))) {} }
}

fn badge(turn: &Turn) -> String {
    match turn.certain_win {
        CertainWin::Missed => "missed win".into(),
        _ => format!("−{:.0}", 100.0 * turn.loss),
    }
}

fn heading(turn: &Turn) -> String {
    format!("{}: chance {:.0}%", turn.title(), 100.0 * turn.outlook.win_rate)
}

fn column(turn: &Turn, is_worst: bool) -> Markup {
    let label =
        turn.finding().into_iter().fold(heading(turn), |label, it| format!("{label}; {it}"));
    html! {
        button.worst[is_worst] type="button" data-step=(turn.step + turn.kept) data-from=(turn.step)
            title=(label) aria-label=(label) { (dot(turn.outlook)) }
    }
}

fn note(turn: &Turn) -> Markup {
    let is_faulted = !turn.better.is_empty();
    html! {
        article hidden {
            h3 data-player=(turn.outlook.player) { (heading(turn)) }
            p.finding.fault[is_faulted] { (turn.finding().unwrap_or("no loss found".into())) }
            @if is_faulted {
                dl {
                    dt { "Better" }
                    dd.better { (line(&turn.better[turn.kept..])) }
                    dt { "Played" }
                    dd { (line(&turn.played[turn.kept..])) }
                    @if turn.kept > 0 {
                        dt { "After" }
                        dd { (line(&turn.played[..turn.kept])) }
                    }
                }
            }
        }
    }
}

fn line(operations: &[String]) -> Markup {
    html! { @for operation in operations { code { (operation) } " " } }
}
