//! Findings, grouped by their cards.

use std::collections::BTreeMap;
use std::fmt::Write;

use stoker_engine::classic::log::{Entry, Expectation, Log};
use stoker_engine::classic::{CardId, Format, Overflow, State};
use stoker_engine::{Game, Player};

use super::goal::{Chain, Goal};
use super::scene::Scene;

/// The most groups that are remembered. Those with the fewest cards stay.
const MAX_GROUPS: usize = 4096;

/// A set of cards that reaches the goal.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The slugs of the cards that matter, sorted, a second copy repeated.
    pub cards: Vec<String>,
    /// How many cases came down to exactly these cards.
    pub hits: u64,
    /// The first of those cases with the fewest operations.
    pub case: u64,
    /// The number of operations in the log.
    pub ops: usize,
    /// That case as a log, with comments and expectations.
    pub log: String,
}

impl Finding {
    pub(super) fn new(goal: Goal, scene: &Scene, seed: u64, case: u64) -> Option<Finding> {
        let (start, turn) = (scene.start(goal)?.state, scene.play(goal)?);
        let moves = turn.moves.iter().map(|(mv, rolls)| (*mv, rolls));
        let mut log = Log::record(start, moves).expect("the turn has been played");
        // After an overflow only the result, which comes first, has a meaning.
        let meaningful = if turn.state.overflow().is_some() { 1 } else { usize::MAX };
        let end = turn.state.snapshot();
        let is_headline = |it: &Expectation| {
            let line = it.to_string();
            line.starts_with("result") || line.contains(" health ")
        };
        for expectation in Expectation::of_answer(&end).filter(is_headline).take(meaningful) {
            log.push_entry(Entry::Expect(expectation));
        }

        let mut cards: Vec<CardId> = scene.cards.iter().map(|it| it.1).collect();
        cards.sort_unstable();
        let names: Vec<_> = cards.iter().map(|card| card.name()).collect();
        let mut text = format!("# {goal}: {}\n", names.join(", "));
        let mut last = start;
        let story =
            turn.moves.iter().filter_map(|&(mv, _)| last.play_traced(mv, &mut turn.rng()).ok());
        let chain = story.last().map(|story| Chain::longest(&story)).unwrap_or_default();
        let _ = writeln!(text, "# {}", summary(goal, &turn.state, chain));
        if turn.moves.iter().any(|(_, rolls)| !rolls.is_empty()) {
            text += "# Other rolls than those recorded may turn out otherwise.\n";
        }
        let options = options(scene.ground.format);
        let _ = write!(
            text,
            "# Case {case} of `stoker hunt --goal {goal} --seed {seed}{options}`.\n{log}"
        );
        let cards = cards.iter().map(|card| card.slug().into()).collect();
        Some(Finding { cards, hits: 1, case, ops: turn.moves.len(), log: text })
    }

    /// Whether it has all the cards of the other, copies counted.
    fn includes(&self, other: &Finding) -> bool {
        let mut own = self.cards.iter();
        other.cards.iter().all(|card| own.any(|it| it == card))
    }
}

/// The options that give this format. The name of a pack's file is not known here.
fn options(format: &Format) -> String {
    let amendments = format.amendments();
    let changes: Vec<_> = amendments.iter().filter_map(|it| it.strip_prefix("change ")).collect();
    let name =
        (format.name() != Format::classic().name()).then(|| format!(" --format {}", format.name()));
    let pack = (changes.len() < amendments.len()).then(|| " --pack FILE".to_owned());
    name.into_iter().chain(pack).chain(changes.iter().map(|it| format!(" --change {it}"))).collect()
}

fn summary(goal: Goal, end: &State, chain: Chain) -> String {
    match (goal, end.overflow(), chain.last) {
        (Goal::Loop, Some(overflow @ Overflow::Triggers(_)), _) => {
            format!("At the end {overflow}.")
        }
        (Goal::Loop, _, Some(actor)) => {
            format!("In the last operation {actor} sets itself off {} times over.", chain.laps)
        }
        (Goal::Otk, ..) => {
            format!(
                "In one turn the enemy hero goes from 30 to {}.",
                end.hero(Player::Second).health
            )
        }
        _ => "The mover loses in its own turn, from 30 health.".into(),
    }
}

/// What some cases found. It is the same in whatever order or portions they are added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    groups: BTreeMap<(usize, Vec<String>), Finding>,
}

impl Findings {
    /// Adds a finding to its group.
    pub fn add(&mut self, mut finding: Finding) {
        let key = (finding.cards.len(), finding.cards.clone());
        if let Some(known) = self.groups.remove(&key) {
            let hits = known.hits.saturating_add(finding.hits);
            finding = std::cmp::min_by_key(known, finding, |it| (it.ops, it.case));
            finding.hits = hits;
        }
        self.groups.insert(key, finding);
        if self.groups.len() > MAX_GROUPS {
            self.groups.pop_last();
        }
    }

    /// Every group, up to the 4,096 with the fewest cards.
    pub fn groups(&self) -> impl Iterator<Item = &Finding> {
        self.groups.values()
    }

    /// The groups that are not merely another with more cards. The fewest cards come first, and
    /// then the earliest case.
    pub fn distinct(&self) -> Vec<&Finding> {
        let mut distinct: Vec<&Finding> = Vec::new();
        for group in self.groups() {
            if !distinct.iter().any(|smaller| group.includes(smaller)) {
                distinct.push(group);
            }
        }
        distinct.sort_by_key(|it| (it.cards.len(), it.case));
        distinct
    }
}
