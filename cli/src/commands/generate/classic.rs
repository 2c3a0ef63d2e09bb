//! The options for `classic` logs.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use stoker_harness::choice::unlisted_card;
use stoker_harness::generate::Source;
use stoker_search::classic::generate::{Profile, Spec};

use super::card_list;
use crate::common::decks;
use crate::common::format::FormatOptions;

#[derive(clap::Args)]
#[group(id = "classic")]
pub struct Options {
    /// Player 1's deck and player 2's, or one for both: built-in names, codes or files (classic
    /// rules) [default: random decks]
    #[arg(long, value_name = "DECK", num_args = 1..=2)]
    decks: Vec<String>,
    /// Set up and play only these cards: slugs or names, or the output of `cards --json` (classic
    /// rules)
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// Play no card that can involve chance, and keep the opening hands (classic rules)
    #[arg(long)]
    no_chance: bool,
}

impl Options {
    pub fn are_given(&self) -> bool {
        !self.decks.is_empty() || self.cards.is_some() || self.no_chance
    }

    pub fn source(
        &self,
        options: &FormatOptions,
        ops: u64,
        profile: Option<&str>,
    ) -> anyhow::Result<Source> {
        let format = &options.load_for_decks(&self.decks)?;
        let profile: Profile = profile.map(str::parse).transpose()?.unwrap_or_default();
        let pool = card_list::pool(format, self.cards.as_deref(), !self.no_chance)?;
        let decks = self
            .decks
            .iter()
            .map(|deck| decks::load(deck, format))
            .collect::<Result<Vec<_>, _>>()?;
        ensure!(decks.is_empty() || profile.deals(), "the {profile} profile takes no --decks");
        for deck in decks.iter().filter(|_| self.cards.is_some()) {
            if let Some(card) = unlisted_card(deck, &pool) {
                let name = deck.name().unwrap_or("a deck");
                bail!("{name} holds {card}, which --cards does not list");
            }
        }
        let decks = decks.first().zip(decks.last()).map(|(first, second)| first.against(second));
        Ok(Source::classic(Spec { ops, profile, pool, decks }))
    }
}
