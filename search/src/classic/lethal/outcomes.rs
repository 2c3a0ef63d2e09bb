//! Every way in which a move can turn out: by its rolls, and by the order of the mover's deck.

use stoker_engine::chance::Roll;
use stoker_engine::classic::{CardId, EventKind, Move, Phase, State};
use stoker_engine::{Chance, Game, Player};

/// Tracking shows this many cards.
pub(super) const TRACKED: usize = 3;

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

/// One way in which a move turns out.
pub(super) struct Outcome {
    pub state: State,
    /// Whether the move took a card that the mover could not have foreseen.
    pub drew: bool,
}

/// The outcomes of a move, with repeats.
pub(super) struct Outcomes {
    mv: Move,
    /// States to play the move on, each with the number of its deck's top cards that are settled.
    starts: Vec<(State, usize)>,
    odometer: Odometer,
    draws_deeper: bool,
    minds_shuffles: bool,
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
        Outcomes {
            mv,
            starts,
            odometer: Odometer::default(),
            draws_deeper: false,
            minds_shuffles: false,
        }
    }

    /// A card that is shuffled in hides a draw from the deck's size. Seeing through that is slower.
    pub fn minding_shuffles(self, minds_shuffles: bool) -> Outcomes {
        Outcomes { minds_shuffles, ..self }
    }

    /// The state after the move, and how deep into the mover's deck it may have looked.
    fn play(&mut self, start: &State) -> (State, usize) {
        let (mut after, mover) = (*start, start.mover());
        if !self.minds_shuffles {
            after.play_unchecked(self.mv, &mut self.odometer);
            return (after, depth_seen(start, &after, 0));
        }
        let story = after.play_traced(self.mv, &mut self.odometer).expect("the move is legal");
        let is_added = |kind| matches!(kind, EventKind::Shuffled { player, .. } if player == mover);
        let added = story.events.iter().filter(|event| is_added(event.kind)).count();
        (after, depth_seen(start, &after, added))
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
    type Item = Option<Outcome>;

    fn next(&mut self) -> Option<Option<Outcome>> {
        let (start, settled) = *self.starts.last()?;
        let (state, depth) = self.play(&start);
        let is_settled = depth.min(start.deck_len(start.mover())) <= settled;
        self.draws_deeper |= !is_settled;
        if !self.odometer.advance() {
            self.starts.pop();
            if std::mem::take(&mut self.draws_deeper) {
                self.settle_one_more(&start, settled);
            }
        }
        Some(is_settled.then(|| Outcome { state, drew: depth > shown(&start) }))
    }
}

/// How many of its deck's top cards the mover is looking at.
pub(super) fn shown(state: &State) -> usize {
    shown_to(state, state.mover())
}

fn shown_to(state: &State, player: Player) -> usize {
    if state.phase() == Phase::Tracking { state.deck_len(player).min(TRACKED) } else { 0 }
}

/// How deep into the mover's deck a move may have looked, which added so many cards to it.
fn depth_seen(before: &State, after: &State, added: usize) -> usize {
    let player = before.mover();
    (before.deck_len(player) + added).saturating_sub(after.deck_len(player))
        + shown_to(after, player)
}

/// Whether a move took a card that the mover could not have foreseen, if it shuffled none in.
pub(super) fn drew(before: &State, after: &State) -> bool {
    depth_seen(before, after, 0) > shown(before)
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
