//! The `basic` rules and their log format, through the public API.

mod forms;
mod rules;
mod strict;

const SAMPLE: &str =
    "8\nsummon 1 3 6\nsummon 2 4 2\nend\nsummon 1 4 5\nsummon 1 2 1\nattack 1 2\nend\nattack 1 1\n";
