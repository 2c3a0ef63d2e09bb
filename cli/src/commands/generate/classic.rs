//! Generates `classic` logs.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, ensure};
use stoker_engine::Rng;
use stoker_engine::classic::CardId;
use stoker_engine::classic::log::Answer;
use stoker_search::classic::generate::{Pool, Profile, Spec};

use super::{Source, card_list};
use crate::common::decks;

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

    pub fn spec(&self, ops: u64, profile: Option<&str>) -> anyhow::Result<Spec> {
        let profile: Profile = profile.map(str::parse).transpose()?.unwrap_or_default();
        let pool = card_list::pool(self.cards.as_deref(), !self.no_chance)?;
        let decks =
            self.decks.iter().map(|deck| decks::load(deck)).collect::<Result<Vec<_>, _>>()?;
        ensure!(decks.is_empty() || profile.deals(), "the {profile} profile takes no --decks");
        for deck in decks.iter().filter(|_| self.cards.is_some()) {
            // A card that is left out for its chance stays in the deck, and is never played.
            let left_out = |card: &&_| !pool.cards().contains(card);
            let mut unlisted = deck.cards().iter().filter(left_out);
            if let Some(card) =
                unlisted.find(|card| !(self.no_chance && card.card().involves_chance()))
            {
                let name = deck.name().unwrap_or("a deck");
                bail!("{name} holds {card}, which --cards does not list");
            }
        }
        let decks = decks.first().zip(decks.last()).map(|(first, second)| first.against(second));
        Ok(Spec { ops, profile, pool, decks })
    }
}

impl Source for Spec {
    fn write(&self, rng: Rng, out: &mut dyn Write) -> io::Result<String> {
        let game = self.playthrough(rng);
        out.write_all(game.to_string().as_bytes())?;
        Ok(Answer(&game.end()).to_string())
    }

    fn settings(&self) -> serde_json::Value {
        let slugs =
            |cards: &[CardId]| cards.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let classes: Vec<_> = self.pool.classes().iter().map(|class| class.name()).collect();
        let decks = self.decks.map(|it| {
            [0, 1].map(|seat| format!("{}: {}", it.classes[seat], slugs(&it.decks[seat])))
        });
        serde_json::json!({
            "ops": self.ops,
            "profile": self.profile.name(),
            "decks": decks,
            "classes": classes,
            "cards": Some(self.pool.cards()).filter(|&cards| cards != Pool::all().cards()).map(slugs),
            "chance": self.pool.allows_chance(),
        })
    }
}
