//! The stages of a run. Each plays deals of its own, so none is measured on the luck that chose it.

use std::ops::ControlFlow;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use stoker_engine::classic::{CardId, State};
use stoker_engine::{Player, Rng};
use stoker_search::agent::Policy;
use stoker_search::play::Tally;

use super::games::Luck;
use super::screen::{GAMES_A_DEAL, Probe, Screen};
use super::swaps::{Options, Slots, Swap};
use super::usage::{Fate, Usage, fates};
use super::{Report, Tuner};
use crate::play::{MAX_GAMES, Roster};
use crate::run::{Ending, Ledger, Workers};
use crate::{Error, Event, Pace, Runner};

/// Five halvings take the 200 or so cards that a deck may add down to a handful.
const ROUNDS: usize = 5;
/// Of the games. The confirmation has the rest.
const SEARCH_PERCENT: u64 = 45;
const CHECK_PERCENT: u64 = 15;
/// Room for the numbers of a stage's deals, among the streams of a seed.
const DEAL_BITS: u32 = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// A round of the screen.
    Search,
    /// Each of the best swaps, beside the deck as it is.
    Confirmation,
    /// The swaps that gained, all together, beside the deck as it is.
    Check,
}

/// What a checkpoint keeps.
#[derive(Serialize, Deserialize)]
pub struct Progress {
    /// The stages that are over, and the deals of the next.
    stages: usize,
    deals: u64,
    pub games: u64,
    screen: Screen,
    pub usage: Usage,
    /// For each swap: its games, each paired with the mirror of the unchanged deck's.
    confirmed: Vec<Tally>,
    /// The same for the tuned deck.
    pub checked: Tally,
}

/// The games of one deal.
pub struct Played {
    opponent: usize,
    unchanged: Tally,
    fates: Vec<Fate>,
    /// Each with those of its probes that the game reached.
    variants: Vec<(Tally, Vec<Probe>)>,
}

pub struct Course<'a> {
    pub tuner: &'a Tuner,
    pub options: &'a Options,
    /// Each stage, with its deals and the games of each.
    plan: Vec<(Stage, u64, u64)>,
    pub progress: Progress,
    actions: u64,
}

pub fn run(tuner: &Tuner, options: &Options, runner: &Runner) -> Result<Report, Error> {
    let (origin, mut course) = (tuner.origin(runner), Course::new(tuner, options));
    let agent = Roster::of(tuner.agent, &tuner.equipment)?;
    let mut workers = Workers::new(runner)?;
    if let Some(saved) = workers.resume(origin.clone(), |saved| course.could_reach(saved))? {
        course.progress = saved;
    }
    let cards = course.cards();
    let (begun, done) = (Instant::now(), course.progress.games);
    let total = Some(course.plan.iter().map(|(_, deals, games)| deals * games).sum());
    runner.tell(Event::Began { unit: "games", total, done });
    while let Some(&(stage, deals, _)) = course.plan.get(course.progress.stages) {
        let Progress { stages, deals: first, .. } = course.progress;
        let (screen, fixed) = (course.progress.screen.clone(), course.variants_of(stage));
        let variants = |rng: &mut Rng| match stage {
            Stage::Search => {
                (1..GAMES_A_DEAL).map(|_| screen.variant(&tuner.deck, options, rng)).collect()
            }
            _ => fixed.iter().map(|&slots| (slots, Vec::new())).collect(),
        };
        let left = if stage == Stage::Check && fixed.is_empty() { 0 } else { deals - first };
        let ending = workers.run_part(left, &mut course, |number, halt| {
            let number = (stages as u64) << DEAL_BITS | (first + number);
            let played = play(tuner, &cards, number, variants, &agent.seat(0, halt));
            Ok((!halt.is_due()).then_some(played))
        })?;
        if ending == Ending::Interrupted {
            break;
        }
        if stage == Stage::Search {
            course.progress.screen.narrow(tuner.deck.format(), options, tuner.swaps);
        }
        (course.progress.stages, course.progress.deals) = (stages + 1, 0);
    }
    runner.tell(Event::Ended);
    let (games, actions) = (course.progress.games - done, course.actions);
    Ok(Report::new(&course, origin, Pace { time: begun.elapsed(), games, actions }))
}

/// The opponents take turns, each from both seats.
fn play(
    tuner: &Tuner,
    cards: &[CardId],
    number: u64,
    variants: impl Fn(&mut Rng) -> Vec<(Slots, Vec<Probe>)>,
    agent: &dyn Policy<State>,
) -> Played {
    let opponent = (number / 2 % tuner.field.len() as u64) as usize;
    let (seat, rng) = (Player::BOTH[(number % 2) as usize], &mut Rng::new(tuner.seed, number));
    let luck = Luck::new(&tuner.deck, &tuner.field[opponent], seat, rng);
    let unchanged = luck.play(tuner.deck.cards(), agent);
    let play_variant = |(slots, mut probes): (Slots, Vec<Probe>)| {
        let game = luck.play(&slots, agent);
        let reached = luck.reached(&game);
        probes.retain(|probe| reached.contains(&probe.slot));
        (luck.result(&game), probes)
    };
    Played {
        opponent,
        unchanged: luck.result(&unchanged),
        fates: fates(&unchanged, seat, cards),
        variants: variants(rng).into_iter().map(play_variant).collect(),
    }
}

impl<'a> Course<'a> {
    fn new(tuner: &'a Tuner, options: &'a Options) -> Course<'a> {
        let swaps = tuner.swaps.min(options.swap_count());
        let (rounds, search) =
            if swaps < options.swap_count() { (ROUNDS, SEARCH_PERCENT) } else { (0, 0) };
        let stage = |stage, percent: u64, games_a_deal: usize| {
            let games = games_a_deal as u64;
            (stage, (tuner.games * percent / 100 / games).max(1), games)
        };
        let mut plan = vec![stage(Stage::Search, search / ROUNDS as u64, GAMES_A_DEAL); rounds];
        plan.push(stage(Stage::Confirmation, 100 - search - CHECK_PERCENT, 1 + swaps));
        plan.push(stage(Stage::Check, CHECK_PERCENT, 2));
        let progress = Progress {
            stages: 0,
            deals: 0,
            games: 0,
            screen: Screen::new(options),
            usage: Usage::new(tuner.field.len(), tuner.deck.counts().len()),
            confirmed: vec![Tally::default(); swaps],
            checked: Tally::default(),
        };
        Course { tuner, options, plan, progress, actions: 0 }
    }

    fn could_reach(&self, saved: &Progress) -> bool {
        let shape =
            |it: &Progress| [it.usage.matchups.len(), it.usage.cards.len(), it.confirmed.len()];
        let mut tallies =
            saved.usage.tallies().chain(saved.confirmed.clone()).chain([saved.checked]);
        self.plan.get(saved.stages).is_some_and(|&(_, deals, _)| saved.deals <= deals)
            && saved.games <= MAX_GAMES
            && shape(saved) == shape(&self.progress)
            && saved.screen.is_possible(self.options)
            && tallies.all(|it| it.is_consistent() && it.games <= saved.games)
    }

    /// The stage under way, or `None` once all are over.
    pub fn stage(&self) -> Option<Stage> {
        self.plan.get(self.progress.stages).map(|&(stage, ..)| stage)
    }

    /// The deck's different cards, the cheapest first.
    pub fn cards(&self) -> Vec<CardId> {
        self.tuner.deck.counts().into_iter().map(|(card, _)| card).collect()
    }

    fn best_swaps(&self) -> Vec<Swap> {
        self.progress.screen.best(&self.tuner.deck, self.options, self.tuner.swaps)
    }

    /// The swaps with their confirmations, the best first.
    pub fn confirmations(&self) -> Vec<(Swap, Tally)> {
        let mut all =
            Vec::from_iter(self.best_swaps().into_iter().zip(self.progress.confirmed.clone()));
        all.sort_by(|a, b| b.1.score().total_cmp(&a.1.score()));
        all
    }

    /// The deck with each swap that gained and is legal after the better ones, and those swaps.
    pub fn tuned(&self) -> (Slots, Vec<Swap>) {
        let (mut slots, mut made) = (*self.tuner.deck.cards(), Vec::new());
        for (swap, _) in self.confirmations().into_iter().filter(|(_, it)| it.a_wins > it.b_wins) {
            if let Some(swapped) = swap.made_in(slots, &self.tuner.deck) {
                slots = swapped;
                made.push(swap);
            }
        }
        (slots, made)
    }

    /// The variants that play every deal of a stage.
    fn variants_of(&self, stage: Stage) -> Vec<Slots> {
        let deck = &self.tuner.deck;
        let alone = |swap: Swap| swap.made_in(*deck.cards(), deck).expect("the options are legal");
        match (stage, self.tuned()) {
            (Stage::Confirmation, _) => self.best_swaps().into_iter().map(alone).collect(),
            (Stage::Check, (slots, made)) if !made.is_empty() => vec![slots],
            _ => Vec::new(),
        }
    }
}

impl Ledger for Course<'_> {
    type Batch = Played;

    fn count(&mut self, played: Played) -> Result<ControlFlow<()>, Error> {
        let Played { opponent, unchanged, fates, variants } = played;
        let (stage, progress) = (self.stage(), &mut self.progress);
        progress.usage.add(opponent, unchanged, &fates);
        let deal = variants.iter().fold(unchanged, |sum, &(result, _)| sum + result);
        for (place, (result, probes)) in variants.into_iter().enumerate() {
            let mut pair = result + unchanged.mirrored();
            pair.pairs[pair.half_points()] = 1;
            match stage {
                Some(Stage::Search) => {
                    progress.screen.credit(&probes, result.half_points(), deal.half_points())
                }
                Some(Stage::Confirmation) => {
                    progress.confirmed[place] = progress.confirmed[place] + pair
                }
                _ => progress.checked = progress.checked + pair,
            }
        }
        (progress.deals, progress.games) = (progress.deals + 1, progress.games + deal.games);
        self.actions += deal.actions;
        Ok(ControlFlow::Continue(()))
    }

    fn done(&self) -> u64 {
        self.progress.games
    }

    fn progress(&self) -> impl Serialize {
        &self.progress
    }
}
