//! `stoker completions` and `stoker man`. Both are made from the definitions behind `--help`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::Cli;
use crate::common::{Status, output};

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(stoker completions bash)\n  \
                        stoker completions fish > ~/.config/fish/completions/stoker.fish")]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

pub fn completions(args: CompletionsArgs) -> anyhow::Result<Status> {
    // The generator panics if its writer fails, as a closed pipe does.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "stoker", &mut script);
    output::raw_stdout().write_all(&script)?;
    Ok(Status::Success)
}

/// Print the man page, which covers every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  stoker man > stoker.1 && man ./stoker.1")]
pub struct ManArgs {}

const EXIT_STATUS: &str = "\
.SH \"EXIT STATUS\"
.TP\n0\nSuccess.
.TP\n1\nA finding: a divergence, a wrong program, a failed expectation,
an overflow or a rejected file.
.TP\n2\nBad usage or input.
.SH ENVIRONMENT
.TP\nNO_COLOR\nTurns colour off.
";

pub fn man(_args: ManArgs) -> anyhow::Result<Status> {
    let mut stoker = Cli::command().disable_help_subcommand(true);
    stoker.build();
    let mut page = Vec::new();
    let manual = Man::new(stoker.clone());
    manual.render_title(&mut page)?;
    manual.render_name_section(&mut page)?;
    manual.render_synopsis_section(&mut page)?;
    manual.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    for command in stoker.get_subcommands() {
        write!(page, ".SS \"stoker {}\"\n{}", command.get_name(), describe(command)?)?;
    }
    page.write_all(EXIT_STATUS.as_bytes())?;
    manual.render_version_section(&mut page)?;
    // Some formatters read only ASCII.
    let escape = |c: char| if c.is_ascii() { c.into() } else { format!(r"\[u{:04X}]", c as u32) };
    let page: String = String::from_utf8(page)?.chars().map(escape).collect();
    output::raw_stdout().write_all(page.as_bytes())?;
    Ok(Status::Success)
}

/// A command's own sections, as paragraphs, and its examples with their lines kept.
fn describe(command: &clap::Command) -> anyhow::Result<String> {
    let manual = Man::new(command.clone());
    let mut sections = Vec::new();
    manual.render_synopsis_section(&mut sections)?;
    manual.render_description_section(&mut sections)?;
    manual.render_options_section(&mut sections)?;
    let sections = String::from_utf8(sections)?;
    let lines = sections.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
    let mut text: String = lines.flat_map(|line| [line, "\n"]).collect();

    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = examples.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq");
    text += &format!(".PP\n.nf\n{examples}\n.fi\n");
    Ok(text)
}
