//! The options that say which game is played.

use std::path::PathBuf;

use anyhow::ensure;
use stoker_engine::basic::Ranges;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::Deck;
use stoker_harness::Rules;
use stoker_harness::play::Contest;

use crate::common::format::FormatOptions;
use crate::common::options::Stats;
use crate::common::{decks, output};

#[derive(clap::Args)]
pub struct Options {
    /// The rule set [default: basic, or classic with any option about decks or cards]
    #[arg(long, value_enum)]
    pub(super) rules: Option<Rules>,
    /// The decks of A and B: built-in names, deck codes or files. One deck plays itself, more than
    /// two play a round robin, and `all` stands for every built-in deck of the format [default:
    /// mage-mirror, or mech-mage in gvg]
    #[arg(long, num_args = 1.., value_name = "DECK")]
    decks: Vec<String>,
    /// Compare the agents: in each pair of games, both play one deck drawn from --decks
    #[arg(long)]
    mirror: bool,
    /// Keep the opening hands, without counting that as an action
    #[arg(long)]
    no_mulligan: bool,
    /// Start every game at this log's last position, under its rules. A's first game is as player 1
    #[arg(long, value_name = "LOG", conflicts_with_all = ["decks", "mirror", "no_mulligan"])]
    from: Option<PathBuf>,
    /// Shuffle the position's decks for each pair of games; otherwise they keep the log's order
    #[arg(long, requires = "from")]
    pub(super) shuffle: bool,
    #[command(flatten)]
    pub(super) format: FormatOptions,
    #[command(flatten)]
    pub(super) stats: Stats,
}

impl Options {
    /// Also tells whether different decks meet.
    pub fn contest(&self) -> anyhow::Result<(Contest, bool)> {
        if let Some(path) = &self.from {
            return Ok((super::start::contest(path, self)?, false));
        }
        let is_classic = !self.decks.is_empty() || self.mirror || self.no_mulligan;
        match self.rules.unwrap_or(if is_classic || self.format.are_given() {
            Rules::Classic
        } else {
            Rules::Basic
        }) {
            Rules::Basic => {
                self.format.refuse()?;
                ensure!(
                    !is_classic,
                    "--decks, --mirror and --no-mulligan are for the classic rules"
                );
                Ok((Contest::basic(self.stats.or(Ranges::FULL)?), false))
            }
            Rules::Classic => {
                ensure!(!self.stats.are_given(), "--attack and --health are for the basic rules");
                let decks = self.load()?;
                let differ = decks.iter().any(|deck| deck.cards() != decks[0].cards());
                Ok((
                    Contest::classic(decks).mirror(self.mirror).mulligan(!self.no_mulligan),
                    differ,
                ))
            }
        }
    }

    fn load(&self) -> anyhow::Result<Vec<Deck>> {
        let format = self.format.load_for_decks(&self.decks)?;
        let loaded = match self.decks.is_empty() {
            true => vec![decks::load(decks::default_name(&format), &format)?],
            false => decks::load_all("--decks", &self.decks, &format)?,
        };
        note_idle_amendments(&loaded, &format);
        Ok(loaded)
    }
}

/// A pack adds cards to the format, and to no deck.
fn note_idle_amendments(decks: &[Deck], format: &Format) {
    let amended = format.amended();
    let is_held = |card| decks.iter().any(|deck| deck.cards().contains(card));
    if amended.iter().any(|&card| format.card(card).is_collectible())
        && !amended.iter().any(is_held)
    {
        output::note(
            "note: no deck holds a card that is added or changed; --decks takes deck files",
        );
    }
}
