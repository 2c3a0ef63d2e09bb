//! Every way in which a move can turn out: by its rolls, and by the order of the mover's deck.

use stoker_engine::chance::Roll;
use stoker_engine::classic::{CardId, Move, Phase, State};
use stoker_engine::{Chance, Game, Player};

/// Tracking shows this many cards.
const TRACKED: usize = 3;

/// Counts through all the sequences of rolls that a move can ask for.
#[derive(Clone, Debug, Default)]
pub(super) struct Odometer {
    rolls: Vec<Roll>,
    used: usize,
}

impl Odometer {
    pub fn set_to(rolls: &[Roll]) -> Odometer {
        Odometer { rolls: rolls.to_vec(), used: 0 }
    }

    /// Moves on to the next sequence, or starts over and returns false.
    fn advance(&mut self) -> bool {
        self.used = 0;
        while let Some(last) = self.rolls.last_mut() {
            last.picked += 1;
            if last.picked < last.candidates {
                return true;
            }
            self.rolls.pop();
        }
        false
    }
}

impl Chance for Odometer {
    fn pick(&mut self, candidates: u32) -> u32 {
        if self.used == self.rolls.len() {
            self.rolls.push(Roll { picked: 0, candidates });
        }
        self.used += 1;
        self.rolls[self.used - 1].picked
    }
}

/// The states after a move, with repeats.
pub(super) struct Outcomes {
    mv: Move,
    /// States to play the move on, each with the number of its deck's top cards that are settled.
    starts: Vec<(State, usize)>,
    odometer: Odometer,
    draws_deeper: bool,
}

impl Outcomes {
    /// With the deck as it lies.
    pub fn by_rolls(state: &State, mv: Move) -> Outcomes {
        Outcomes::new(state, mv, usize::MAX)
    }

    /// With the deck in any order. The order is settled only as deep as the move looks.
    pub fn by_rolls_and_draws(state: &State, mv: Move) -> Outcomes {
        Outcomes::new(state, mv, shown(state))
    }

    fn new(state: &State, mv: Move, settled: usize) -> Outcomes {
        let starts = vec![(*state, settled)];
        Outcomes { mv, starts, odometer: Odometer::default(), draws_deeper: false }
    }

    fn settle_one_more(&mut self, start: &State, settled: usize) {
        let mut cards = deck(start).split_off(settled);
        cards.sort_unstable();
        cards.dedup();
        for card in cards {
            let arranged = with_deck(start, |deck| {
                deck[settled..].sort_unstable_by_key(|&other| (other != card, other));
            });
            self.starts.push((arranged, settled + 1));
        }
    }
}

impl Iterator for Outcomes {
    /// `None` is an attempt that gave nothing, which lets the caller count work and give up.
    type Item = Option<State>;

    fn next(&mut self) -> Option<Option<State>> {
        let (start, settled) = *self.starts.last()?;
        let mut after = start;
        after.play_unchecked(self.mv, &mut self.odometer);
        let is_settled = depth_seen(&start, &after) <= settled;
        self.draws_deeper |= !is_settled;
        if !self.odometer.advance() {
            self.starts.pop();
            if std::mem::take(&mut self.draws_deeper) {
                self.settle_one_more(&start, settled);
            }
        }
        Some(is_settled.then_some(after))
    }
}

/// How many of its deck's top cards the mover is looking at.
pub(super) fn shown(state: &State) -> usize {
    shown_to(state, state.mover())
}

fn shown_to(state: &State, player: Player) -> usize {
    if state.phase() == Phase::Tracking { state.deck_len(player).min(TRACKED) } else { 0 }
}

/// How deep into the mover's deck a move may have looked.
pub(super) fn depth_seen(before: &State, after: &State) -> usize {
    let player = before.mover();
    before.deck_len(player).saturating_sub(after.deck_len(player)) + shown_to(after, player)
}

/// Whether a move took a card that the mover could not have foreseen.
pub(super) fn drew(before: &State, after: &State) -> bool {
    depth_seen(before, after) > shown(before)
}

/// The mover's deck, from the top.
pub(super) fn deck(state: &State) -> Vec<CardId> {
    std::mem::take(&mut state.snapshot().position.sides[state.mover()].deck)
}

/// The same unfinished game with the mover's deck edited.
pub(super) fn with_deck(state: &State, edit: impl FnOnce(&mut [CardId])) -> State {
    let mut position = state.snapshot().position;
    edit(&mut position.sides[state.mover()].deck);
    State::within(state.format(), &position)
        .expect("a game in progress is valid with any cards in its deck")
}
