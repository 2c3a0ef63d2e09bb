//! A round robin as one picture or page, which needs no other file.

use std::fmt::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};
use stoker_search::play::Estimate;

use super::table::Row;

const CELL: usize = 36;
const MARGIN: usize = 20;
/// Room for the title and the legend.
const HEAD: usize = 70;
/// Room for the overall scores.
const TAIL: usize = 110;
const LEAST_WIDTH: usize = 760;
/// A generous width for a letter of the 13-pixel font.
const LETTER: usize = 8;
const LONGEST_LABEL: usize = 28;
/// Orange and blue stay apart for colour-blind readers.
const LOSING: [f64; 3] = [194.0, 82.0, 10.0];
const EVEN: [f64; 3] = [246.0, 246.0, 244.0];
const WINNING: [f64; 3] = [26.0, 96.0, 172.0];

/// A table that scrolls under its names, which a picture cannot do.
pub fn page(title: &str, legend: &str, rows: &[Row]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("heat_map.css"))) }
            h1 { (title) }
            p { (legend) }
            main tabindex="0" {
                table {
                    thead {
                        tr {
                            td {}
                            @for column in rows {
                                th scope="col" title=(column.name) { span { (column.name) } }
                            }
                            th.overall scope="col" { "overall" }
                        }
                    }
                    @for row in rows {
                        tr {
                            th scope="row" title=(row.name) { (row.name) }
                            @for (cell, opponent) in row.cells.iter().zip(rows) {
                                @if let Some(estimate) = cell {
                                    (table_cell(Cell::new(row, opponent, estimate)))
                                } @else {
                                    td {}
                                }
                            }
                            td.overall { (overall(row)) }
                        }
                    }
                }
            }
        }
    };
    page.into_string()
}

/// A browser shrinks it to the window's height, though not past reading, so the names stay in view.
pub fn svg(title: &str, legend: &str, rows: &[Row]) -> Result<String, fmt::Error> {
    let labels: Vec<String> = rows.iter().map(|row| shortened(&row.name)).collect();
    let label_width = LETTER * labels.iter().map(|label| columns(label)).max().unwrap_or(0);
    // Column labels lean at 45 degrees, up and to the right.
    let lean = label_width * 3 / 4;
    let (left, top, side) = (MARGIN + label_width + 8, HEAD + lean + 16, CELL * rows.len());
    let width = (left + side + TAIL.max(lean) + MARGIN).max(LEAST_WIDTH);
    let height = top + side + MARGIN;
    let least_height = height * 3 / 5;

    let mut svg = String::new();
    writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" style="max-height:max(100vh,{least_height}px)" font-family="system-ui, sans-serif" font-size="13" fill="#1c1c1c">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{MARGIN}" y="32" font-size="17" font-weight="600">{}</text>
<text x="{MARGIN}" y="54" fill="#555">{}</text>
<text x="{}" y="{}" font-weight="600">overall</text>"##,
        escaped(title),
        escaped(legend),
        left + side + 24,
        top - 6,
    )?;
    for (index, (row, label)) in rows.iter().zip(&labels).enumerate() {
        let (label, y) = (escaped(label), top + CELL * index);
        let (middle, baseline) = (left + CELL * index + CELL / 2, y + CELL / 2 + 5);
        writeln!(
            svg,
            r#"<text transform="translate({middle} {}) rotate(-45)">{label}</text>
<text x="{}" y="{baseline}" text-anchor="end">{label}</text>
<text x="{}" y="{baseline}">{}</text>"#,
            top - 8,
            left - 8,
            left + side + 24,
            overall(row),
        )?;
        for (column, (cell, opponent)) in row.cells.iter().zip(rows).enumerate() {
            let Some(estimate) = cell else { continue };
            write_cell(&mut svg, [left + CELL * column, y], Cell::new(row, opponent, estimate))?;
        }
    }
    Ok(svg + "</svg>\n")
}

struct Cell {
    fill: String,
    ink: &'static str,
    score: String,
    tip: String,
}

impl Cell {
    fn new(row: &Row, opponent: &Row, estimate: &Estimate) -> Cell {
        let score = estimate.score;
        let (pole, depth) = (if score < 0.5 { LOSING } else { WINNING }, 2.0 * (score - 0.5).abs());
        let [red, green, blue] = [0, 1, 2].map(|i| (EVEN[i] + depth * (pole[i] - EVEN[i])) as u8);
        Cell {
            fill: format!("#{red:02x}{green:02x}{blue:02x}"),
            ink: if depth > 0.75 { "#fff" } else { "#1c1c1c" },
            score: format!("{:.0}", 100.0 * score),
            tip: format!("{} against {}: {}", row.name, opponent.name, percent(estimate)),
        }
    }
}

fn table_cell(Cell { fill, ink, score, tip }: Cell) -> Markup {
    html! { td style={ "background:" (fill) ";color:" (ink) } title=(tip) { (score) } }
}

fn write_cell(svg: &mut String, [x, y]: [usize; 2], cell: Cell) -> fmt::Result {
    let Cell { fill, ink, score, tip } = cell;
    writeln!(
        svg,
        r#"<g><title>{}</title><rect x="{x}" y="{y}" width="{size}" height="{size}" rx="3" fill="{fill}"/><text x="{}" y="{}" text-anchor="middle" fill="{ink}">{score}</text></g>"#,
        escaped(&tip),
        x + CELL / 2 - 1,
        y + CELL / 2 + 4,
        size = CELL - 2,
    )
}

fn overall(row: &Row) -> String {
    row.overall.as_ref().map_or("-".into(), percent)
}

fn percent(estimate: &Estimate) -> String {
    format!("{:.1} ± {:.1}", 100.0 * estimate.score, 100.0 * estimate.score_error)
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

/// Letters outside ASCII may be twice as wide.
fn columns(label: &str) -> usize {
    label.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum()
}

fn escaped(text: &str) -> String {
    let barred = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(barred, " ")
}
