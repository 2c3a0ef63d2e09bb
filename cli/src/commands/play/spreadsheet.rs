//! The matches as CSV, a row each.

use csv::{QuoteStyle, Writer, WriterBuilder};
use stoker_harness::play::{Meeting, Report};
use stoker_search::play::{Estimate, Tally};

const COLUMNS: &str = "deck_a deck_b agent_a agent_b seed games a_wins b_wins draws overflows score score_error elo elo_error";
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// An interrupted run has one more column, so that no row can be taken for a whole match. So has
/// a run with forfeits.
pub fn render(report: &Report) -> anyhow::Result<Vec<u8>> {
    let (mut header, has_forfeits) = (Writer::from_writer(Vec::new()), report.total().forfeits > 0);
    let columns = COLUMNS.split(' ').chain(has_forfeits.then_some("forfeits"));
    header.write_record(columns.chain(report.interrupted.then_some("interrupted")))?;
    let mut rows =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(header.into_inner()?);
    for Meeting { agents, decks, seed, tally, .. } in report.matches() {
        let names = decks.unwrap_or_default().into_iter().chain(agents).map(text_cell);
        let Tally { games, a_wins, b_wins, draws, overflows, .. } = tally;
        let counts = [seed, games, a_wins, b_wins, draws, overflows].map(|count| count.to_string());
        let Estimate { score, score_error, elo, elo_error, .. } = tally.estimate();
        let figures =
            [(score, 4), (score_error, 4), (elo, 1), (elo_error, 1)].map(|(figure, digits)| {
                if games > 0 { format!("{figure:.digits$}") } else { String::new() }
            });
        let forfeits = has_forfeits.then(|| tally.forfeits.to_string());
        let mark = report.interrupted.then(|| "true".to_owned());
        rows.write_record(names.chain(counts).chain(figures).chain(forfeits).chain(mark))?;
    }
    Ok(rows.into_inner()?)
}

/// An apostrophe keeps a spreadsheet from reading a formula, number, date or truth value.
fn text_cell(text: &str) -> String {
    let lower = text.to_lowercase();
    let is_date = MONTHS.iter().any(|month| lower.starts_with(month))
        && lower.ends_with(|last: char| last.is_ascii_digit());
    let is_text = text.chars().next().is_none_or(char::is_alphabetic)
        && !(is_date || lower == "true" || lower == "false");
    if is_text { text.into() } else { format!("'{text}") }
}

#[cfg(test)]
mod tests {
    use super::text_cell;

    #[test]
    fn names_stay_text() {
        for risky in ["=1+1", "+1", "-1", "@SUM(A1)", "007", "1/2", "TRUE", "March 3", "#N/A"] {
            assert_eq!(text_cell(risky), format!("'{risky}"));
        }
        for plain in ["Zoo, \"new\";=1", "Élan 2"] {
            assert_eq!(text_cell(plain), plain);
        }
    }
}
