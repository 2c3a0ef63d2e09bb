//! Writes test sets as judges want them.

mod destination;
mod icpc;

use stoker_engine::Game;
use stoker_engine::basic::Subtask;
use stoker_harness::files::numbered;
use stoker_search::basic::suite::Test;

pub use destination::Destination;
use icpc::Edition;

/// A relative path with `/` between its parts, and what the file holds.
pub type File = (String, String);

#[derive(clap::ValueEnum, serde::Serialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// 01.in, 01.out, …, as Hydro, Luogu and HUSTOJ take them
    #[default]
    Flat,
    /// An ICPC problem package in the legacy format
    IcpcLegacy,
    /// An ICPC problem package in the 2025-09 format
    #[value(name = "icpc-2025")]
    #[serde(rename = "icpc-2025")]
    Icpc2025,
}

impl Layout {
    /// The paths that tests of these subtasks will take.
    pub fn names(self, subtasks: &[Subtask]) -> Vec<String> {
        let blank: Vec<_> = subtasks.iter().map(|&subtask| (subtask, Default::default())).collect();
        self.lay_out(&blank).into_iter().map(|(name, _)| name).collect()
    }

    pub fn files(self, tests: &[Test]) -> anyhow::Result<Vec<File>> {
        let texts = tests.iter().map(|Test { subtask, log, .. }| {
            Ok((*subtask, [log.to_string(), log.replay()?.snapshot().answer()]))
        });
        Ok(self.lay_out(&texts.collect::<anyhow::Result<Vec<_>>>()?))
    }

    /// Each test is its subtask, its input and its answer.
    fn lay_out(self, tests: &[(Subtask, [String; 2])]) -> Vec<File> {
        let edition = match self {
            Layout::Flat => None,
            Layout::IcpcLegacy => Some(Edition::Legacy),
            Layout::Icpc2025 => Some(Edition::September2025),
        };
        let mut subtasks: Vec<Subtask> = tests.iter().map(|(subtask, _)| *subtask).collect();
        subtasks.dedup();
        let mut files = edition.map_or_else(Vec::new, |edition| edition.frame(&subtasks));
        for (index, (subtask, [input, answer])) in tests.iter().enumerate() {
            let name = test_name(index, tests.len());
            let (stem, extension) = match edition {
                None => (name, "out"),
                Some(_) => (format!("{}/{name}", icpc::group(*subtask)), "ans"),
            };
            files.push((format!("{stem}.in"), input.clone()));
            files.push((format!("{stem}.{extension}"), answer.clone()));
        }
        files
    }
}

/// `01`, `02`, …, wide enough that names sort in order.
pub fn test_name(index: usize, count: usize) -> String {
    numbered(index as u64 + 1, count as u64)
}
