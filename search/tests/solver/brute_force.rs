//! Tries every move and every roll, and merges nothing but identical states.

use std::collections::HashMap;

use stoker_engine::classic::{Move, State};
use stoker_engine::{Chance, Game, MoveSet, Observe, Outcome, Player};

/// Answers from a list, and notes the first request that the list does not cover.
struct Prefix<'a> {
    rolls: std::slice::Iter<'a, u32>,
    open: Option<u32>,
}

impl Chance for Prefix<'_> {
    fn pick(&mut self, candidates: u32) -> u32 {
        self.rolls.next().copied().unwrap_or_else(|| {
            self.open.get_or_insert(candidates);
            0
        })
    }
}

pub struct BruteForce {
    player: Player,
    known: HashMap<Vec<u64>, bool>,
    moves_left: u32,
}

impl BruteForce {
    /// Whether the mover, who cannot tell these states apart, can win all of them in this turn.
    /// `None` means that there is too much to try.
    pub fn wins(states: &[State], moves: u32) -> Option<bool> {
        let player = states[0].mover();
        BruteForce { player, known: HashMap::new(), moves_left: moves }.any_move_wins(states)
    }

    fn any_move_wins(&mut self, states: &[State]) -> Option<bool> {
        let mut key: Vec<u64> = states.iter().map(State::fingerprint).collect();
        key.sort_unstable();
        key.dedup();
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        for mv in states[0].legal_moves().iter() {
            if self.move_wins(states, mv)? {
                self.known.insert(key, true);
                return Some(true);
            }
        }
        self.known.insert(key, false);
        Some(false)
    }

    fn move_wins(&mut self, states: &[State], mv: Move) -> Option<bool> {
        let mut outcomes = Vec::new();
        for state in states {
            self.play(state, mv, &[], &mut outcomes)?;
        }
        outcomes.retain(|after| after.outcome() != Some(Outcome::Win(self.player)));
        if outcomes.iter().any(|after| after.outcome().is_some() || after.mover() != self.player) {
            return Some(false);
        }
        while let Some(first) = outcomes.first() {
            let view = first.view(self.player);
            let alone = outcomes.len() == 1;
            let alike: Vec<State>;
            (alike, outcomes) =
                outcomes.iter().partition(|it| alone || it.view(self.player) == view);
            if !self.any_move_wins(&alike)? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn play(&mut self, state: &State, mv: Move, rolls: &[u32], out: &mut Vec<State>) -> Option<()> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        let (mut after, mut chance) = (*state, Prefix { rolls: rolls.iter(), open: None });
        after.play(mv, &mut chance).unwrap();
        match chance.open {
            None => out.push(after),
            Some(candidates) => {
                for roll in 0..candidates {
                    self.play(state, mv, &[rolls, &[roll]].concat(), out)?;
                }
            }
        }
        Some(())
    }
}
