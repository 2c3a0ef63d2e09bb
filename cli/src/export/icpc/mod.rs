//! The parts of an ICPC problem package that are not secret tests.

use stoker_engine::basic::Subtask;

use super::File;

/// The files that both editions have, at the same paths.
const COMMON: [(&str, &str); 4] = [
    ("data/sample/1.in", include_str!("sample.in")),
    ("data/sample/1.ans", include_str!("sample.ans")),
    ("input_validators/strict.cpp", include_str!("input_validator.cpp")),
    ("submissions/accepted/rows.cpp", include_str!("solution.cpp")),
];

#[derive(Clone, Copy)]
pub enum Edition {
    Legacy,
    September2025,
}

impl Edition {
    pub fn frame(self, subtasks: &[Subtask]) -> Vec<File> {
        let (settings, statement) = match self {
            Edition::Legacy => (include_str!("legacy.yaml"), "problem_statement/problem.en.tex"),
            Edition::September2025 => (include_str!("2025-09.yaml"), "statement/problem.en.tex"),
        };
        let own = [("problem.yaml", settings), (statement, include_str!("statement.tex"))];
        let fixed = own.into_iter().chain(COMMON).map(|(name, text)| (name.into(), text.into()));
        fixed.chain(subtasks.iter().map(|&subtask| self.group_settings(subtask))).collect()
    }

    /// Has the validator hold a group's tests to the subtask's promise.
    fn group_settings(self, subtask: Subtask) -> File {
        let folder = group(subtask);
        match self {
            Edition::Legacy => (
                format!("{folder}/testdata.yaml"),
                format!("input_validator_flags: --subtask {subtask}\n"),
            ),
            Edition::September2025 => (
                format!("{folder}/test_group.yaml"),
                format!("input_validator_args: [\"--subtask\", \"{subtask}\"]\n"),
            ),
        }
    }
}

/// The folder of a subtask's tests.
pub fn group(subtask: Subtask) -> String {
    format!("data/secret/subtask{subtask}")
}
