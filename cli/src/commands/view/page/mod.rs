//! Writes the page. Every step is a finished `<template>`, so the script only swaps them.
//!
//! `html!` escapes all that is spliced in, and only the script, the style and finished markup are
//! passed `PreEscaped`. The content security policy forbids the network.

mod panels;
mod review;

use std::collections::BTreeSet;

use anyhow::ensure;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use stoker_engine::classic::{CardId, Format};
use stoker_harness::board::html::{BOARD_STYLE, COLOURS, board};

use super::changes::{Changes, Rows};
use super::recording::{Frame, Recording};
use super::{MAX_PAGE_BYTES, USE_TRACE};
use crate::common::options::Rulings;

const STYLE: [&str; 5] =
    [COLOURS, "\n", include_str!("frame.css"), BOARD_STYLE, include_str!("panels.css")];
const REVIEW_STYLE: &str = include_str!("review.css");
const SCRIPT: &str = include_str!("page.js");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn render(name: &str, recording: &Recording) -> anyhow::Result<String> {
    let steps = &recording.steps;
    let mut templates = String::new();
    for (index, step) in steps.iter().enumerate() {
        templates += &template(index, &steps[index.saturating_sub(1)], step).0;
        let mebibytes = MAX_PAGE_BYTES >> 20;
        ensure!(
            templates.len() <= MAX_PAGE_BYTES,
            "the page would pass {mebibytes} MiB; {USE_TRACE}"
        );
    }
    let parting = recording.first_comparison();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (name) " · Stoker" }
                style {
                    (PreEscaped(STYLE.concat()))
                    @if recording.review.is_some() { (PreEscaped(REVIEW_STYLE)) }
                }
            }
            body {
                header {
                    span.brand { "Stoker" }
                    h1 { (name) }
                    span.rules {
                        (recording.rules) " rules"
                        @if recording.rulings == Some(Rulings::Release0_1) { " of 0.1" }
                        @if let Some(name) = recording.format.stated_name() { ", " (name) " format" }
                        @if !recording.format.amended().is_empty() { ", with amended cards" }
                    }
                }
                div.bar {
                    (controls(steps.len() - 1, parting))
                    div #headline aria-live="polite" {}
                }
                noscript { "Stepping through the game needs JavaScript." }
                @if let Some(report) = &recording.review { (review::section(report, steps.len() - 1)) }
                main {
                    div #stage {}
                    (moves(steps))
                }
                (panels::key())
                p #about role="status" hidden {}
                div #steps hidden { (PreEscaped(templates)) }
                (glossary(steps, &recording.format))
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    Ok(page.into_string())
}

fn controls(last: usize, parting: Option<usize>) -> Markup {
    let buttons = [
        ("first", "«", "First step (Home)"),
        ("back", "‹", "Previous step (←)"),
        ("next", "›", "Next step (→)"),
        ("last", "»", "Last step (End)"),
    ];
    html! {
        nav aria-label="Steps" {
            @for (id, sign, label) in buttons {
                button id=(id) type="button" title=(label) aria-label=(label) { (sign) }
            }
            input #slider type="range" min="0" max=(last) value=(parting.unwrap_or(0))
                aria-label="Step" autocomplete="off";
            span.counter { output #step {} " / " (last) }
            @if let Some(step) = parting {
                button #parting type="button" data-step=(step) title="Go to the difference" {
                    "≠ " (step)
                }
            }
        }
    }
}

fn moves(steps: &[Frame]) -> Markup {
    html! {
        ol #moves aria-label="Operations" {
            @for (index, step) in steps.iter().enumerate() {
                @let mover = index.checked_sub(1).map(|before| steps[before].board.mover);
                li data-step=(index) data-player=[mover] .parts[!step.comparisons.is_empty()] {
                    span.number { (index) } code { (step.operation) }
                }
            }
        }
    }
}

fn template(index: usize, before: &Frame, step: &Frame) -> Markup {
    html! {
        template {
            div.headline {
                h2 {
                    @if index == 0 { "The start" } @else {
                        span.mover data-player=(before.board.mover) {
                            "Player " (before.board.mover)
                        }
                        " " span.words { (step.words) } " "
                        code { (step.operation) }
                    }
                }
                @if let Some(line) = step.line { span.line { "line " (line) } }
            }
            @for comparison in &step.comparisons { (panels::comparison(comparison)) }
            (board(&before.board, &step.board, &step.changes))
            (panels::story(step))
        }
    }
}

/// The description of each card that occurs, once.
fn glossary(steps: &[Frame], format: &Format) -> Markup {
    let boards = steps.iter().flat_map(|step| &step.comparisons).flat_map(|it| &it.boards);
    let compared: Vec<_> = boards.map(|[left, right]| Changes::by_place(left, right)).collect();
    let rows = steps.iter().map(|step| &step.changes).chain(&compared).flat_map(|it| &it.0);
    let cards: BTreeSet<CardId> = rows.flat_map(Rows::all).filter_map(|it| it.piece.card).collect();
    html! {
        div hidden {
            @for card in cards {
                p id={ "card-" (card) } { b { (card.name()) } " " (format.describe(card)) }
            }
        }
    }
}
