//! The matches as CSV, a row each.

use std::fmt::Write;

use stoker_search::play::{Estimate, Tally};

use super::plan::Plan;

const HEADER: &str = "deck_a,deck_b,agent_a,agent_b,seed,games,a_wins,b_wins,draws,overflows,\
                      score,score_error,elo,elo_error\n";
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub fn render(plan: &Plan, tallies: &[Tally]) -> String {
    let mut csv = String::from(HEADER);
    for (pairing, tally) in plan.pairings().into_iter().zip(tallies) {
        let [deck_a, deck_b] = plan.deck_names(pairing).unwrap_or_default().map(text_cell);
        let [agent_a, agent_b] = plan.agents.each_ref().map(|agent| text_cell(agent));
        let Tally { games, a_wins, b_wins, draws, overflows, .. } = tally;
        let Estimate { score, score_error, elo, elo_error, .. } = tally.estimate();
        let _ = writeln!(
            csv,
            "{deck_a},{deck_b},{agent_a},{agent_b},{},{games},{a_wins},{b_wins},{draws},\
             {overflows},{score:.4},{score_error:.4},{elo:.1},{elo_error:.1}",
            pairing.seed
        );
    }
    csv
}

/// An apostrophe keeps a spreadsheet from reading a formula, number, date or truth value.
fn text_cell(text: &str) -> String {
    let lower = text.to_lowercase();
    let is_date = MONTHS.iter().any(|month| lower.starts_with(month))
        && lower.ends_with(|last: char| last.is_ascii_digit());
    let is_text = text.chars().next().is_none_or(char::is_alphabetic)
        && !(is_date || lower == "true" || lower == "false");
    format!("\"{}{}\"", if is_text { "" } else { "'" }, text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::text_cell;

    #[test]
    fn names_stay_text() {
        for risky in ["=1+1", "+1", "-1", "@SUM(A1)", "007", "1/2", "TRUE", "March 3", "#N/A"] {
            assert_eq!(text_cell(risky), format!("\"'{risky}\""));
        }
        assert_eq!(text_cell("Zoo, \"new\";=1"), "\"Zoo, \"\"new\"\";=1\"");
        assert_eq!(text_cell("Élan 2"), "\"Élan 2\"");
    }
}
