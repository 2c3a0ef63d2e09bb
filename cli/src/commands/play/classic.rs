//! Plays `classic` games.

use anyhow::ensure;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::log::{Log, Simulator};
use stoker_search::classic::play::{Deal, FastTable, ReferenceTable};
use stoker_search::play::{Record, Tally};

use super::plan::{Entrant, MAX_DECKS, Pairing, SetUp};
use super::runner::Job;
use crate::common::decks;
use crate::common::options::Engine;

const DEFAULT_DECK: &str = "mage-mirror";

#[derive(clap::Args)]
#[group(id = "classic")]
pub struct Options {
    /// The decks of A and B: built-in names, deck codes or files. One deck plays itself, more than
    /// two play a round robin, and `all` stands for every built-in deck [default: mage-mirror]
    #[arg(long, num_args = 1.., value_name = "DECK")]
    decks: Vec<String>,
    /// Compare the agents: in each pair of games, both play one deck drawn from --decks
    #[arg(long)]
    mirror: bool,
    /// Keep the opening hands, without counting that as an action
    #[arg(long)]
    no_mulligan: bool,
}

impl Options {
    pub fn any_given(&self) -> bool {
        !self.decks.is_empty() || self.mirror || self.no_mulligan
    }

    /// Each deck has a name, and different decks have different names.
    pub fn load(&self) -> anyhow::Result<Vec<Deck>> {
        let mut loaded: Vec<Deck> = Vec::new();
        let default = self.decks.is_empty().then_some(DEFAULT_DECK);
        for source in self.decks.iter().map(String::as_str).chain(default) {
            if source.eq_ignore_ascii_case("all") {
                loaded.extend_from_slice(Deck::built_ins());
            } else {
                loaded.push(decks::load(source)?);
            }
            ensure!(loaded.len() <= MAX_DECKS, "--decks takes at most {MAX_DECKS} decks");
        }
        let told_apart = loaded.iter().zip(1..).map(|(deck, place)| {
            let clash = |other: &Deck| other.name() == deck.name() && other != deck;
            match deck.name().filter(|_| loaded.iter().any(clash)) {
                Some(name) => deck.clone().named(&format!("{name:.90} #{place}")),
                None => deck.clone(),
            }
        });
        Ok(told_apart.collect())
    }

    pub fn set_up(&self, decks: &[Deck]) -> SetUp {
        let entrant =
            |deck: &Deck| Entrant { name: deck.name().unwrap_or("").into(), code: deck.code() };
        let decks = decks.iter().map(entrant).collect();
        SetUp::Classic { decks, mirror: self.mirror, mulligan: !self.no_mulligan }
    }

    /// Also returns the name of what played the games.
    pub fn play(
        &self,
        job: &Job,
        engine: Engine,
        decks: &[Deck],
    ) -> anyhow::Result<(Vec<Tally>, &'static str)> {
        let deal = |Pairing { decks: [a, b], .. }| {
            let mirrors = Deal::mirrors(decks).filter(|_| self.mirror);
            let deal = mirrors.unwrap_or_else(|| Deal::new(&decks[a], &decks[b]));
            if self.no_mulligan { deal.without_mulligan() } else { deal }
        };
        let deals = job.plan.pairings().into_iter().map(deal);
        Ok(match engine {
            Engine::Fast => (job.play(&deals.map(FastTable).collect::<Vec<_>>(), print)?, "fast"),
            Engine::Reference => {
                (job.play(&deals.map(ReferenceTable).collect::<Vec<_>>(), print)?, "reference")
            }
        })
    }
}

fn print<G: Simulator>(record: &Record<G>) -> Vec<u8> {
    let moves = record.moves.iter().map(|(mv, rolls)| (*mv, rolls));
    let log = Log::record(record.start.clone(), moves).expect("a match plays only legal moves");
    log.to_string().into_bytes()
}
