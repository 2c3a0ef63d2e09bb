//! A survey as one page, which needs no other file but for the replays that it links to.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use stoker_harness::survey::{Group, Report};

use super::super::remarks;
use super::{REPLAY, words};

/// `replays` are the folders that have one.
pub fn render(report: &Report, replays: &[&str]) -> String {
    let title = words::title(report);
    let (new, known) = (&report.groups, &report.known_groups);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("page.css"))) }
            h1 { (title) }
            p.good[new.is_empty()].bad[!new.is_empty()] { (words::totals(report)) }
            @if let Some(cards) = words::cards(report) { p { a href="#cards" { (cards) } } }
            @for line in words::stale_entries(report) { p { (line) } }
            (table("New differences", "new", new))
            (table("Known differences", "known", known))
            @for (kind, groups) in [("new", new), ("known", known)] {
                @for (number, group) in (1..).zip(groups) {
                    (card(kind, number, group, replays))
                }
            }
            @if words::cards(report).is_some() { (cards(report)) }
        }
    };
    page.into_string()
}

fn table(title: &str, kind: &str, groups: &[Group]) -> Markup {
    html! {
        @if !groups.is_empty() {
            h2 { (title) }
            .scroll tabindex="0" {
                table {
                    tr {
                        th.number { "#" }
                        th.number title="After a plus: the cases that were steered round it" { "Cases" }
                        th.number { "Ops" }
                        th { "Cause" } th { "Differs in" } th { "May rest on" }
                    }
                    @for (number, group) in (1..).zip(groups) {
                        tr {
                            td.number { (number) }
                            td.number { (words::cases(group)) }
                            td.number { (group.ops) }
                            td { a href={ "#" (kind) "-" (number) } { (group.cause()) } }
                            td { (words::facts(group)) }
                            td.faint { (words::doubt(group)) }
                        }
                    }
                }
            }
        }
    }
}

fn card(kind: &str, number: usize, group: &Group, replays: &[&str]) -> Markup {
    let replay = group.folder.as_deref().filter(|folder| replays.contains(folder));
    html! {
        section id={ (kind) "-" (number) } {
            h3 { @if kind == "known" { "Known " } (number) ". " (group.name()) }
            p.faint {
                (group.verdict) ". Cases: " (words::cases(group)) ". "
                @if let Some(folder) = replay { a href={ (folder) "/" (REPLAY) } { "Step through it" } }
            }
            .columns {
                pre { (group.log.replace("\n\n", "\n")) }
                div {
                    table {
                        tr { th { "Stoker" } th { "The simulator" } }
                        @for it in &group.differences {
                            tr { td.good { code { (it.ours) } } td.bad { code { (it.theirs) } } }
                        }
                    }
                    @for ruling in &group.rests_on { p.ruling { (remarks::on_ruling(ruling)) } }
                    @for remark in words::on_leak(group).into_iter().chain(words::on_included(group)) {
                        p { (remark) }
                    }
                    @if let [only] = &group.earlier[..] { pre { (only) } }
                    @if !group.stderr.is_empty() {
                        details open { summary { "Standard error" } pre { (group.stderr) } }
                    }
                }
            }
        }
    }
}

fn cards(report: &Report) -> Markup {
    let cards = &report.cards;
    html! {
        h2 #cards { "Cards" }
        (list("Differ", "bad", cards.differing.iter().map(|card| (card, String::new()))))
        (list("Unsupported", "faint", cards.unsupported.iter().map(|(card, why)| (card, why.clone()))))
        (list("Untested", "faint", cards.untested.iter().map(|card| (card, String::new()))))
        (list(
            "Passed, with the number of cases in which they acted",
            "good",
            cards.passed.iter().map(|(card, count)| (card, count.to_string())),
        ))
    }
}

fn list<'a>(
    title: &str,
    style: &str,
    cards: impl ExactSizeIterator<Item = (&'a String, String)>,
) -> Markup {
    html! {
        @if cards.len() > 0 {
            h3 { (title) " (" (cards.len()) ")" }
            ul { @for (card, note) in cards { li { span class=(style) { (card) } " " small { (note) } } } }
        }
    }
}
