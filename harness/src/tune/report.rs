//! What a run found, as values and as JSON.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use stoker_engine::classic::CardId;
use stoker_engine::classic::deck::Deck;
use stoker_search::play::Tally;

use super::Swap;
use super::course::{Course, Stage};
use crate::choice::deck_listing;
use crate::play::entrants;
use crate::{Origin, Pace};

/// The result of a [`Tuner`](super::Tuner).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The deck as it was given.
    #[serde(serialize_with = "listed")]
    pub deck: Deck,
    /// The name of the agent that played both sides.
    pub agent: String,
    /// The seed.
    pub seed: u64,
    /// The games of all stages.
    pub games: u64,
    /// How the deck as it was given does against the whole field.
    #[serde(flatten, serialize_with = "as_score")]
    pub score: WinRate,
    /// The same for each deck of the field.
    pub against: Vec<Matchup>,
    /// Its different cards, the cheapest first.
    pub cards: Vec<CardRates>,
    /// The swaps among which the search chose.
    pub possible_swaps: usize,
    /// The search's choices, the best first. There are none until the confirmation has begun.
    pub swaps: Vec<Verdict>,
    /// `None` until the confirmation is over.
    pub tuned: Option<Tuned>,
    /// Whether it was cut short.
    pub interrupted: bool,
    /// The run.
    pub origin: Origin,
    /// How fast it went.
    #[serde(skip)]
    pub pace: Pace,
}

/// The share of some games that the deck won. One that nobody won counts half.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WinRate {
    /// How many games.
    pub games: u64,
    /// From 0 to 1, or `None` without games.
    pub win_rate: Option<f64>,
    /// Half the width of its 95% interval.
    pub win_rate_error: Option<f64>,
}

/// How the deck does against one deck of the field.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Matchup {
    /// That deck's name.
    pub deck: String,
    /// The tuned side's share.
    #[serde(flatten)]
    pub score: WinRate,
}

/// How the deck does in the games in which something happened to a copy of one card.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardRates {
    /// The card.
    pub card: CardId,
    /// How many the deck holds.
    pub copies: usize,
    /// One was in the hand at some time after the mulligans.
    pub drawn: WinRate,
    /// One was in the hand that was dealt.
    pub offered: WinRate,
    /// One was dealt, and kept.
    pub kept: WinRate,
    /// One was played.
    pub played: WinRate,
}

/// What a change adds to the deck's score, on deals that had no part in choosing it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Gain {
    /// As a share of the games: 0.01 is one point.
    pub gain: f64,
    /// Half the width of its 95% interval.
    pub gain_error: f64,
    /// Whether that interval leaves out zero.
    pub significant: bool,
    /// The deals, each of which was played with the change and without.
    pub deals: u64,
}

/// A swap, and what it gains by itself.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The cards.
    #[serde(flatten)]
    pub swap: Swap,
    /// From the confirmation alone.
    #[serde(flatten)]
    pub gain: Gain,
    /// Whether the tuned deck has it.
    pub made: bool,
}

/// The deck with each swap that gained, as far as they are legal together.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// It is the deck as it was given if no swap gained.
    #[serde(flatten, serialize_with = "listed")]
    pub deck: Deck,
    /// From further deals. `None` without swaps, or before the first of those deals.
    #[serde(flatten, serialize_with = "or_nulls")]
    pub gain: Option<Gain>,
}

impl From<Tally> for WinRate {
    fn from(tally: Tally) -> WinRate {
        let estimate = (tally.games > 0).then(|| tally.estimate());
        let (win_rate, win_rate_error) = estimate.map(|it| (it.score, it.score_error)).unzip();
        WinRate { games: tally.games, win_rate, win_rate_error }
    }
}

impl Gain {
    /// A pair is the changed deck's game and the mirror of the unchanged one's. So pairs score a half,
    /// and half of the gain.
    pub(super) fn of(pairs: &Tally) -> Option<Gain> {
        let (estimate, deals) = (pairs.estimate(), pairs.games / 2);
        let gain = (pairs.a_wins as f64 - pairs.b_wins as f64) / pairs.games as f64;
        let gain_error = 2.0 * estimate.score_error;
        (deals > 0).then_some(Gain {
            gain,
            gain_error,
            significant: gain.abs() > gain_error,
            deals,
        })
    }
}

impl Report {
    pub(super) fn new(course: &Course<'_>, origin: Origin, pace: Pace) -> Report {
        let Course { tuner, options, progress, .. } = course;
        let (deck, usage) = (&tuner.deck, &progress.usage);
        let against = entrants(&tuner.field).into_iter().zip(&usage.matchups);
        let cards = deck.counts().into_iter().zip(&usage.cards);
        let cards = cards.map(|((card, copies), games)| CardRates {
            card,
            copies,
            drawn: games.drawn.into(),
            offered: games.offered.into(),
            kept: games.kept.into(),
            played: games.played.into(),
        });

        let is_confirmed = matches!(course.stage(), None | Some(Stage::Check));
        let (slots, made) = course.tuned();
        let verdict = |(swap, pairs): (Swap, Tally)| {
            Some(Verdict {
                swap,
                gain: Gain::of(&pairs)?,
                made: is_confirmed && made.contains(&swap),
            })
        };
        let tuned = is_confirmed.then(|| {
            let swapped = Deck::new_in(deck.format(), deck.class(), &slots);
            let name = format!("{:.90}-tuned", deck.name().unwrap_or(deck.class().name()));
            let swapped = swapped.expect("only legal swaps are made").named(&name);
            let deck = if made.is_empty() { deck.clone() } else { swapped };
            Tuned { deck, gain: Gain::of(&progress.checked) }
        });
        Report {
            deck: deck.clone(),
            agent: tuner.equipment.name(tuner.agent),
            seed: tuner.seed,
            games: progress.games,
            score: usage.matchups.iter().copied().sum::<Tally>().into(),
            against: against
                .map(|(it, &all)| Matchup { deck: it.name, score: all.into() })
                .collect(),
            cards: cards.collect(),
            possible_swaps: options.swap_count(),
            swaps: course.confirmations().into_iter().filter_map(verdict).collect(),
            tuned,
            interrupted: course.stage().is_some(),
            origin,
            pace,
        }
    }
}

/// With the text of its file, since a deck with a pack's cards has no code.
fn listed<S: Serializer>(deck: &Deck, out: S) -> Result<S::Ok, S::Error> {
    let mut listing = deck_listing(deck);
    listing["list"] = deck.to_string().into();
    listing.serialize(out)
}

fn as_score<S: Serializer>(it: &WinRate, out: S) -> Result<S::Ok, S::Error> {
    json!({ "score": it.win_rate, "score_error": it.win_rate_error, "score_games": it.games })
        .serialize(out)
}

fn or_nulls<S: Serializer>(gain: &Option<Gain>, out: S) -> Result<S::Ok, S::Error> {
    match gain {
        Some(gain) => gain.serialize(out),
        None => out.collect_map(
            ["gain", "gain_error", "significant", "deals"].map(|it| (it, Value::Null)),
        ),
    }
}
