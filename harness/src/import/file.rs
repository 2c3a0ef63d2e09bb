//! Imports one file.

use std::path::PathBuf;

use stoker_engine::classic::Format;

use super::check::{BLANK, Checked, Difference};
use super::fault::BadReplay;
use super::inputs::Input;
use super::recording::Games;
use super::scene::Timeline;
use super::{CASES, Report, Skip, Unexplained};
use crate::run::Halt;

/// The most unexplained differences of one game that become cases.
const CASES_PER_GAME: usize = 20;

/// What one file gave.
pub struct Imported {
    pub report: Report,
    /// Each with its name within the output folder.
    pub logs: Vec<(PathBuf, String)>,
}

struct Importer<'a> {
    input: &'a Input<'a>,
    wants_logs: bool,
    /// The number of the game at hand, from 1.
    game: u64,
    so_far: Imported,
}

/// `None` if it was halted.
pub fn import(
    input: &Input<'_>,
    format: &Format,
    wants_logs: bool,
    halt: &Halt<'_>,
) -> Option<Imported> {
    let so_far = Imported { report: Report { files: 1, ..Report::default() }, logs: Vec::new() };
    let mut importer = Importer { input, wants_logs, game: 0, so_far };
    if let Err(fault) = importer.read(format, halt) {
        importer.skip(None, &fault);
    }
    (!halt.is_due()).then_some(importer.so_far)
}

impl Importer<'_> {
    fn read(&mut self, format: &Format, halt: &Halt<'_>) -> Result<(), BadReplay> {
        let mut games = Games::new(self.input.open()?, format);
        while !halt.is_due()
            && let Some(game) = games.next()?
        {
            self.game += 1;
            match game.and_then(|recording| Timeline::new(&recording)) {
                Ok(timeline) => self.check(&timeline),
                Err(fault) => self.skip(Some(self.game), &fault),
            }
        }
        if self.game == 0 { Err(BadReplay::NoGame) } else { Ok(()) }
    }

    fn skip(&mut self, game: Option<u64>, fault: &BadReplay) {
        self.so_far.report.skip(Skip { file: self.input.name(), game, reason: fault.to_string() });
    }

    fn check(&mut self, timeline: &Timeline) {
        let (checked, report) = (Checked::new(timeline), &mut self.so_far.report);
        let compared = timeline.actions.len() - checked.unchecked;
        report.games += 1;
        report.whole_games += u64::from(checked.is_whole());
        report.logs += checked.logs.len() as u64;
        report.actions += timeline.actions.len() as u64 + u64::from(timeline.unfinished);
        report.checked += compared as u64;
        report.agreed += (compared - checked.differences.len()) as u64;
        report.option_lists += checked.option_lists as u64;

        let loss = timeline.loser.map_or(String::new(), |it| format!("\n# Player {it} lost."));
        let note = format!(
            "# A recorded game. Cards that it never reveals have stand-ins, most often {BLANK}.{loss}"
        );
        for (log, part) in checked.logs.iter().zip(1..).filter(|_| self.wants_logs) {
            let part = if part == 1 { String::new() } else { format!(".part-{part}") };
            self.so_far
                .logs
                .push((format!("{}{part}.log", self.stem()).into(), format!("{note}\n{log}")));
        }
        let mut saved = Vec::new();
        for difference in &checked.differences {
            let alike = saved.iter().filter(|&&cause| cause == difference.cause).count();
            let most = if difference.cause.is_some() { 1 } else { CASES_PER_GAME };
            let case = (self.wants_logs && alike < most).then(|| {
                saved.push(difference.cause);
                self.save_case(&checked, difference)
            });
            self.count(timeline, difference, case);
        }
    }

    fn stem(&self) -> String {
        let game = if self.game == 1 { String::new() } else { format!(".game-{}", self.game) };
        format!("{}{game}", self.input.stem)
    }

    /// Gives its name.
    fn save_case(&mut self, checked: &Checked<'_>, difference: &Difference) -> String {
        let kind = difference.cause.map_or("unexplained", |cause| cause.name());
        let name = format!("{CASES}/{}.action-{}.{kind}.log", self.stem(), difference.action + 1);
        self.so_far.logs.push((name.clone().into(), checked.case(difference)));
        name
    }

    fn count(&mut self, timeline: &Timeline, difference: &Difference, case: Option<String>) {
        let report = &mut self.so_far.report;
        if let Some(cause) = difference.cause {
            report.known += 1;
            *report.causes.entry(cause.name()).or_default() += 1;
            return;
        }
        report.differ(Unexplained {
            file: self.input.name(),
            game: self.game,
            action: difference.action + 1,
            turn: timeline.before(difference.action).turn,
            operation: difference.operation.clone(),
            facts: difference.mismatches.iter().map(ToString::to_string).collect(),
            case,
        });
    }
}
