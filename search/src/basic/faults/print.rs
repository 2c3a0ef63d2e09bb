//! The five lines, as a wrong simulator writes them.

use stoker_engine::Player;

use super::Fault;
use super::mistake::Mistake::*;
use super::simulator::Minion;
use super::table::Table;

pub(super) fn answer(fault: &Fault, table: &Table<Minion>) -> String {
    let mut text = format!("{}\n", result(fault, table));
    let first = if fault.mistake == MoverPrintedFirst { table.mover } else { Player::First };
    for side in [first, first.opponent()] {
        let mistake = fault.on(side);
        let hero = match mistake {
            Some(HeroAtLeast(floor)) => table.heroes[side].max(floor),
            Some(HeroUnsigned) => table.heroes[side].rem_euclid(256),
            _ => table.heroes[side],
        };
        text += &format!("{hero}\n");

        let mut minions = table.rows[side].living().to_vec();
        match mistake {
            Some(EmptyRowOmitted) if minions.is_empty() => continue,
            Some(LosersRowCleared) if hero <= 0 => minions.clear(),
            Some(RowReversed) => minions.reverse(),
            _ => {}
        }
        text += &minions.len().to_string();
        for (index, minion) in minions.iter().enumerate() {
            text += &match mistake {
                Some(PrintsAtMost(limit)) if index >= limit => break,
                Some(HealthsUnspaced) if index > 0 => minion.health.to_string(),
                Some(AttackPrinted) => format!(" {}", minion.attack),
                Some(FullHealthPrinted) => format!(" {}", minion.full_health),
                _ => format!(" {}", minion.health),
            };
        }
        text.push('\n');
    }
    text
}

fn result(fault: &Fault, table: &Table<Minion>) -> i32 {
    for (side, win) in [(Player::First, 1), (Player::Second, -1)] {
        let mistake = fault.on(side);
        let victim = table.heroes[side.opponent()];
        let has_row = |side: Player| table.rows[side].len > 0;
        let wins = match mistake {
            Some(WinsOnlyAtZero) => victim == 0,
            Some(WinsOnlyBelowZero) => victim < 0,
            Some(WinsAtOne) => victim <= 1,
            Some(HealthierHeroWins) => victim < table.heroes[side],
            Some(EmptyRowLoses) => victim <= 0 || has_row(side) && !has_row(side.opponent()),
            _ => victim <= 0,
        };
        match mistake {
            _ if !wins => {}
            Some(WinnerInverted) => return -win,
            Some(WinReportedAs(report)) => return report,
            _ => return win,
        }
    }
    0
}
