//! Narrows thousands of swaps down to a few, by judging cuts and additions apart.
//!
//! Each variant makes several random swaps at once. How it does against the other variants of its
//! deal is credited to the cut and to the addition of each slot that its game reached. So one game
//! tells of about six cards, where a game of a single swap would tell of one swap, or of none.

use serde::{Deserialize, Serialize};
use stoker_engine::Rng;
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{CardId, Format};

use super::swaps::{Options, Slots, Swap, copies};
use crate::play::MAX_GAMES;

/// The games of a deal: the deck as it is, and its variants.
pub const GAMES_A_DEAL: usize = 8;
/// More would tell of more cards, in a deck that is less like the one to be tuned.
const SWAPS_AT_ONCE: usize = 6;
/// So many sightings count as much as the assumption that a card is like the others. It is a game's
/// variance over that of the cards' worth, at standard deviations of about 44 and 4 points.
const PRIOR_SIGHTINGS: f64 = 120.0;
/// What is assumed of a card that a built-in deck plays or a pack amends: 3 points when drawn.
const HEAD_START: f64 = 0.03;
/// A whole game, in the units of a lead.
const WIN: i64 = 2 * GAMES_A_DEAL as i64;

/// A cut or an addition that is still in the running.
#[derive(Clone, Serialize, Deserialize)]
struct Contender {
    /// In its list of the options.
    place: usize,
    sightings: u64,
    /// The sum of those games' leads over the mean of their deals.
    lead: i64,
}

/// One swap of a variant.
#[derive(Clone, Copy)]
pub struct Probe {
    pub slot: usize,
    cut: usize,
    addition: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Screen {
    cuts: Vec<Contender>,
    additions: Vec<Contender>,
}

impl Screen {
    pub fn new(options: &Options) -> Screen {
        let all = |cards: &[CardId]| {
            (0..cards.len()).map(|place| Contender { place, sightings: 0, lead: 0 }).collect()
        };
        Screen { cuts: all(&options.cuts), additions: all(&options.additions) }
    }

    /// Whether a run with these options could have got here.
    pub fn is_possible(&self, options: &Options) -> bool {
        let fits = |contenders: &[Contender], cards: &[CardId]| {
            contenders.is_sorted_by(|a, b| a.place < b.place)
                && contenders.last().is_some_and(|last| last.place < cards.len())
                && contenders.iter().all(|it| {
                    it.sightings <= 2 * MAX_GAMES
                        && it.lead.unsigned_abs() <= it.sightings * WIN.unsigned_abs()
                })
        };
        fits(&self.cuts, &options.cuts) && fits(&self.additions, &options.additions)
    }

    /// A legal deck with some of the swaps that are still in the running.
    pub fn variant(&self, deck: &Deck, options: &Options, rng: &mut Rng) -> (Slots, Vec<Probe>) {
        let mut slots = *deck.cards();
        let cut_of = |card| self.cuts.iter().position(|it| options.cuts[it.place] == card);
        let open = slots.iter().enumerate().filter_map(|(slot, &card)| Some((slot, cut_of(card)?)));
        let (mut open, mut additions) =
            (Vec::from_iter(open), Vec::from_iter(0..self.additions.len()));
        rng.shuffle(&mut open);
        rng.shuffle(&mut additions);
        // Contenders that were always in together could not be told apart.
        let count = (open.len().min(additions.len()) / 2).clamp(1, SWAPS_AT_ONCE);
        let probe = |((slot, cut), addition)| Probe { slot, cut, addition };
        let probes: Vec<_> = open.into_iter().zip(additions).take(count).map(probe).collect();
        for probe in &probes {
            slots[probe.slot] = options.additions[self.additions[probe.addition].place];
        }
        (slots, probes)
    }

    /// Credits a game that reached these probes. Both scores are in half points.
    pub fn credit(&mut self, probes: &[Probe], score: usize, total_of_deal: usize) {
        let lead = (GAMES_A_DEAL * score) as i64 - total_of_deal as i64;
        for probe in probes {
            for contender in [&mut self.cuts[probe.cut], &mut self.additions[probe.addition]] {
                contender.sightings += 1;
                contender.lead += lead;
            }
        }
    }

    /// Drops the worse half of the additions and the worst quarter of the cuts, down to a few more
    /// than are `wanted`.
    pub fn narrow(&mut self, format: &Format, options: &Options, wanted: usize) {
        let [cuts, additions] = self.ranking(format, options);
        let keep = |contenders: &mut Vec<Contender>, ranking: &[usize], count: usize| {
            let best = &ranking[..count.max(wanted + 2).min(ranking.len())];
            contenders.retain(|it| best.contains(&it.place));
        };
        keep(&mut self.cuts, &cuts, cuts.len() - cuts.len() / 4);
        keep(&mut self.additions, &additions, additions.len().div_ceil(2));
    }

    /// The best cut with the best addition, the second with the second and so on, so that they can
    /// be made together. Other pairs follow only when one of the lists runs out.
    pub fn best(&self, deck: &Deck, options: &Options, wanted: usize) -> Vec<Swap> {
        let [cuts, additions] = self.ranking(deck.format(), options);
        let each_copy = |place: usize| vec![options.cuts[place]; copies(deck, options.cuts[place])];
        let cuts: Vec<CardId> = cuts.into_iter().flat_map(each_copy).collect();
        let mut ranks: Vec<_> =
            (0..cuts.len()).flat_map(|cut| (0..additions.len()).map(move |it| (cut, it))).collect();
        ranks.sort_by_key(|&(cut, addition)| (cut != addition, cut + addition));
        let mut swaps = Vec::new();
        for (cut, addition) in ranks {
            let swap = Swap { out: cuts[cut], into: options.additions[additions[addition]] };
            if swaps.len() < wanted && swap.out != swap.into && !swaps.contains(&swap) {
                swaps.push(swap);
            }
        }
        swaps
    }

    /// The places of the cuts and of the additions, the best first.
    fn ranking(&self, format: &Format, options: &Options) -> [Vec<usize>; 2] {
        let head_start = |place: usize| {
            let card = options.additions[place];
            let is_played = format.decks().iter().any(|deck| deck.cards().contains(&card));
            if is_played || format.amended().contains(&card) { HEAD_START } else { 0.0 }
        };
        [ranked(&self.cuts, |_| 0.0), ranked(&self.additions, head_start)]
    }
}

/// By each one's lead over the others, drawn toward its `prior` while it has few sightings.
fn ranked(contenders: &[Contender], prior: impl Fn(usize) -> f64) -> Vec<usize> {
    let wins = |it: &Contender| it.lead as f64 / WIN as f64;
    let sightings: f64 = contenders.iter().map(|it| it.sightings as f64).sum();
    let usual = contenders.iter().map(wins).sum::<f64>() / sightings.max(1.0);
    let worth = |it: &Contender| {
        let sightings = it.sightings as f64;
        let evidence = wins(it) - usual * sightings;
        (evidence + PRIOR_SIGHTINGS * prior(it.place)) / (sightings + PRIOR_SIGHTINGS)
    };
    let mut worths: Vec<_> = contenders.iter().map(|it| (worth(it), it.place)).collect();
    worths.sort_by(|a, b| b.0.total_cmp(&a.0));
    worths.into_iter().map(|(_, place)| place).collect()
}
