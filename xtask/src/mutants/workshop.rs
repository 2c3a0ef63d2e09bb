//! Builds mutants, in a copy of the repository.
//!
//! Most share one build: each adds to its function a second body, which runs if the environment
//! variable [`SWITCH`] holds its number. The rest get a build each.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::catalogue::Mutant;

pub const SWITCH: &str = "MUTANT";

/// The copy leaves out what the oracles do not need, because every build would compile it again.
const SEARCH_MODULE_LISTS: [&str; 3] =
    ["search/src/lib.rs", "search/src/basic/mod.rs", "search/src/classic/mod.rs"];
const UNUSED: [&str; 16] = [
    "agent",
    "belief",
    "best",
    "evaluate",
    "faults",
    "hunt",
    "learn",
    "lethal",
    "network",
    "per_format",
    "plan",
    "play",
    "review",
    "strategy",
    "suite",
    "train",
];

const ROOT_MODULE: &str = "engine/src/lib.rs";
const READS_SWITCH: &str = r#"
static MUTANT: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
    std::env::var("MUTANT").ok().and_then(|number| number.parse().ok()).unwrap_or(usize::MAX)
});
"#;

pub struct Workshop<'a> {
    shell: &'a Shell,
    pub tree: PathBuf,
    pub target: PathBuf,
}

enum Build {
    Runner(PathBuf),
    /// The compiler's errors, and the files and bytes to which they point.
    Refused(String, Vec<(String, usize)>),
}

impl<'a> Workshop<'a> {
    pub fn new(shell: &'a Shell) -> anyhow::Result<Workshop<'a>> {
        let target = shell.current_dir().join("target");
        let workshop = Workshop { shell, tree: target.join("mutants/tree"), target };
        let files = cmd!(shell, "git ls-files --cached --others --exclude-standard").read()?;
        for file in files.lines().filter(|file| shell.path_exists(file)) {
            if SEARCH_MODULE_LISTS.contains(&file) {
                let needed =
                    |line: &&str| !UNUSED.iter().any(|it| line.ends_with(&format!(" {it};")));
                let lines = shell.read_file(file)?;
                workshop
                    .write(file, lines.lines().filter(needed).collect::<Vec<_>>().join("\n"))?;
            } else {
                workshop.write(file, shell.read_binary_file(file)?)?;
            }
        }
        Ok(workshop)
    }

    /// One runner for all these mutants, and those of them that compile.
    pub fn build_together<'m>(
        &self,
        mutants: &[&'m Mutant],
    ) -> anyhow::Result<(PathBuf, Vec<&'m Mutant>)> {
        let files: BTreeSet<&str> = mutants.iter().map(|mutant| mutant.file.as_str()).collect();
        self.write(ROOT_MODULE, self.shell.read_file(ROOT_MODULE)? + READS_SWITCH)?;
        let mut viable = mutants.to_vec();
        viable.sort_by_key(|mutant| mutant.body.as_ref().map(|body| body.start));
        loop {
            let mut places = Vec::new();
            for &file in &files {
                let (source, mut text, mut copied) =
                    (self.shell.read_file(file)?, String::new(), 0);
                for mutant in viable.iter().filter(|mutant| mutant.file == file) {
                    let body = mutant.body.clone().context("this mutant cannot be switched")?;
                    text += &source[copied..body.start];
                    if copied != body.start {
                        text += "let mutant_at_work = *crate::MUTANT;";
                    }
                    copied = body.start;
                    let (start, number) = (text.len(), mutant.number);
                    let changed = mutant.applied(&source, body);
                    text += &format!("if mutant_at_work == {number} {{ return {{{changed}}}; }}");
                    places.push((number, file, start..text.len()));
                }
                // Forced inlining would multiply the bodies. The padding keeps every offset.
                let text = text + &source[copied..];
                self.write(file, text.replace("#[inline(always)]", "#[inline]        "))?;
            }
            match self.build(1)? {
                Build::Runner(runner) => return Ok((runner, viable)),
                Build::Refused(errors, blamed) => {
                    places.retain(|(_, file, bytes)| {
                        blamed.iter().any(|(name, byte)| name == file && bytes.contains(byte))
                    });
                    ensure!(!places.is_empty(), "the build fails outside the mutants:\n{errors}");
                    viable.retain(|it| places.iter().all(|&(number, ..)| number != it.number));
                }
            }
        }
    }

    /// A runner with this mutant alone, if it compiles. It is not optimized, to be built quickly.
    pub fn build_alone(&self, mutant: &Mutant) -> anyhow::Result<Option<PathBuf>> {
        let source = self.shell.read_file(&mutant.file)?;
        self.write(&mutant.file, mutant.applied(&source, 0..source.len()))?;
        let build = self.build(0);
        self.write(&mutant.file, source)?;
        Ok(match build? {
            Build::Runner(runner) => Some(runner),
            Build::Refused(..) => None,
        })
    }

    fn build(&self, opt_level: u8) -> anyhow::Result<Build> {
        // As in a release build, arithmetic wraps, so that only the comparison catches a mutant.
        let settings = [
            format!("opt-level={opt_level}"),
            "overflow-checks=false".into(),
            "debug-assertions=false".into(),
        ];
        let settings = ["stoker-engine", "stoker-search"].into_iter().flat_map(|package| {
            settings.iter().map(move |it| format!("--config=profile.dev.package.{package}.{it}"))
        });
        let (shell, target) = (self.shell, &self.target);
        let _inside = shell.push_dir(&self.tree);
        let output = cmd!(shell, "cargo build -p stoker-search --example first_divergence --message-format json --target-dir {target} {settings...}")
            .ignore_status()
            .output()?;
        let stdout = String::from_utf8(output.stdout)?;
        let messages: Vec<Value> = stdout.lines().flat_map(serde_json::from_str).collect();
        if let Some(built) = messages.iter().find_map(|message| message["executable"].as_str()) {
            let runner = target.join(format!("mutants/runner-{opt_level}"));
            shell.copy_file(built, &runner)?;
            return Ok(Build::Runner(runner));
        }
        let errors = messages.iter().map(|it| &it["message"]).filter(|it| it["level"] == "error");
        let text: String = errors.clone().filter_map(|it| it["rendered"].as_str()).collect();
        ensure!(!text.is_empty(), "cargo fails:\n{}", String::from_utf8_lossy(&output.stderr));
        let spans = errors.filter_map(|error| error["spans"].as_array()).flatten();
        // An error inside a macro is also the fault of each place that led to its use.
        let spans = spans.filter(|span| span["is_primary"] == true).flat_map(|span| {
            std::iter::successors(Some(span), |span| span["expansion"].get("span"))
        });
        let blamed = spans.filter_map(|span| {
            Some((span["file_name"].as_str()?.into(), span["byte_start"].as_u64()? as usize))
        });
        Ok(Build::Refused(text, blamed.collect()))
    }

    /// Leaves a file alone if it is right already, so that cargo does too.
    fn write(&self, file: &str, content: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let path = self.tree.join(file);
        if std::fs::read(&path).ok().as_deref() != Some(content.as_ref()) {
            self.shell.write_file(path, content)?;
        }
        Ok(())
    }
}
