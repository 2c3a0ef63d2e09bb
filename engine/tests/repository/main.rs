//! The repository's rules, as tests.
//!
//! Comparing two simulators is worth only as much as they are independent, so neither may name the
//! other: not its module, and not anything that the rule set's `mod.rs` exports from it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
const FAST: &[&str] = &["fast", "lanes"];
const REFERENCE: &[&str] = &["reference"];

/// The files of the module at `path`, without its tests.
fn files(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    let inside = fs::read_dir(path).into_iter().flatten().map(|entry| entry.unwrap().path());
    let own = Some(path.with_extension("rs")).filter(|file| file.is_file());
    inside.flat_map(|path| files(&path)).chain(own).collect()
}

/// A file without its comments, its strings and its inline tests.
fn code(text: &str) -> String {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = text.lines().map(|line| line.split("//").next().unwrap());
    lines.flat_map(|line| line.split('"').step_by(2)).collect::<Vec<_>>().join("\n")
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What `code` takes from `modules`, directly or through the exports of `parent`.
fn borrowed(code: &str, modules: &[&str], parent: &str) -> BTreeSet<String> {
    let from_modules = |path: &&str| words(path).any(|word| modules.contains(&word));
    let exports = parent.split(';').filter_map(|item| Some(item.split_once("use ")?.1));
    let exported =
        exports.filter(from_modules).flat_map(words).filter(|word| !["as", "self"].contains(word));
    let foreign: BTreeSet<&str> = exported.chain(modules.iter().copied()).collect();

    // `Game::Moves` is an associated type of every simulator, whatever else has that name.
    let code = code.replace("type Moves<", "").replace("Self::Moves", "");
    // Both sides may name a type alike. Such a name is foreign only in an import from outside.
    let defines = |name: &str| {
        words(&code)
            .zip(words(&code).skip(1))
            .any(|pair| pair == ("struct", name) || pair == ("enum", name))
    };
    let imports = code.split("use crate::").skip(1).chain(code.split("use super::super::").skip(1));
    let imported: BTreeSet<&str> =
        imports.flat_map(|rest| words(rest.split(';').next().unwrap())).collect();
    let named = foreign.into_iter().filter(|name| words(&code).any(|word| word == *name));
    named.filter(|name| imported.contains(name) || !defines(name)).map(String::from).collect()
}

#[test]
fn the_two_simulators_never_import_each_other() {
    let mut checked = 0;
    for rules in ["basic", "classic"].map(|rules| Path::new(SOURCE).join(rules)) {
        let parent = code(&fs::read_to_string(rules.join("mod.rs")).unwrap());
        for (own, other) in [(FAST, REFERENCE), (REFERENCE, FAST)] {
            let files: Vec<_> = own.iter().flat_map(|module| files(&rules.join(module))).collect();
            let side: String =
                files.iter().map(|f| code(&fs::read_to_string(f).unwrap())).collect();
            let found = borrowed(&side, other, &parent);
            assert!(found.is_empty(), "{own:?} in {} uses {found:?}", rules.display());
            checked += files.len();
        }
    }
    assert!(checked >= 8, "the simulators have moved");
}

#[test]
fn the_import_check_sees_through_exports() {
    let found = |text| borrowed(&code(text), FAST, "mod fast; pub use fast::{Moves, State};");
    assert_eq!(found("use super::*; fn f() { State::new(); }"), ["State".into()].into());
    assert_eq!(found("use crate::basic::fast::row;"), ["fast".into()].into());
    assert_eq!(found("use crate::basic::State as S; struct State;"), ["State".into()].into());
    assert!(found("enum State {} fn f(_: State) {}").is_empty());
    assert!(found("type Moves<'a> = List; // unlike the fast State").is_empty());
}

#[test]
fn the_engine_has_no_threads_files_or_terminals() {
    for file in files(Path::new(SOURCE)) {
        let code = code(&fs::read_to_string(&file).unwrap());
        for banned in ["std::thread", "std::fs", "std::process", "std::env", "println!", "stdin()"]
        {
            assert!(!code.contains(banned), "{} uses {banned}", file.display());
        }
    }
}
