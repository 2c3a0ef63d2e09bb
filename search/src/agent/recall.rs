//! Greedy play that remembers what each move gained, and does not try the hopeless ones again.
//!
//! Most moves of a position were there one move ago, and most of those were bad.

use stoker_engine::Rng;

use super::dice::Watched;
use super::{Evaluate, greedy};

/// By how much a move is taken to have improved at most: within a turn, and since an earlier one.
const DRIFT: [i32; 2] = [150, 300];
/// A playout tries about a quarter as many different moves.
const ENTRIES: usize = 256;
/// The moves that can be put off, so that they are sorted before any is tried.
const ROOM: usize = 64;

/// The player of both sides in one playout.
pub(super) struct Recall<M> {
    entries: [Entry; ENTRIES],
    /// The position's moves that have no entry.
    new: [PutOff<M>; ROOM],
    /// Those that have one, and are not hopeless.
    known: [PutOff<M>; ROOM],
    /// Counts the turns.
    turn: u16,
    /// The evaluation of the position that the latest choice leads to, unless chance has a say.
    expected: Option<i32>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    check: u32,
    gain: i16,
    turn: u16,
}

#[derive(Clone, Copy)]
struct PutOff<M> {
    mv: M,
    key: Key,
    /// The most that it is likely to gain, if it is known.
    hope: i32,
}

/// A move's place among the entries, and what tells it from others there.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key(u64);

impl Key {
    /// For a move that is tried in every position.
    const NONE: Key = Key(0);

    /// Each side has its own keys.
    fn new(likeness: u64, turn: u16) -> Key {
        Key((likeness ^ u64::from(turn % 2)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn index(self) -> usize {
        (self.0 >> (u64::BITS - ENTRIES.ilog2())) as usize
    }

    fn check(self) -> u32 {
        // No key has the 0 of an entry that is not used.
        (self.0 >> 24) as u32 | 1
    }
}

/// The choice in one position.
struct Choice<'a, G: Evaluate> {
    game: &'a G,
    /// The mover's evaluation, once it is needed.
    now: Option<i32>,
    best: Option<Tried<G::Move>>,
}

#[derive(Clone, Copy)]
struct Tried<M> {
    mv: M,
    value: i32,
    is_by_chance: bool,
}

impl<M: Copy + Eq> Recall<M> {
    pub fn new<G: Evaluate<Move = M>>() -> Recall<M> {
        let list = [PutOff { mv: G::END_TURN, key: Key::NONE, hope: 0 }; ROOM];
        let entries = [Entry::default(); ENTRIES];
        Recall { entries, new: list, known: list, turn: 0, expected: None }
    }

    /// The best move for one throw of the dice, in a game whose hidden cards are already guessed.
    /// The caller must make it.
    #[inline]
    pub fn choose<G: Evaluate<Move = M>>(&mut self, game: &G, rng: &mut Rng) -> M {
        let mut choice = Choice { game, now: self.expected.take(), best: None };
        let (mut new, mut known, mut may_end) = (0, 0, false);
        game.candidates(|mv| {
            if mv == G::END_TURN {
                may_end = true;
                return;
            }
            let key = game.likeness(mv).map_or(Key::NONE, |it| Key::new(it, self.turn));
            let Entry { check, gain, turn } = self.entries[key.index()];
            let hope = i32::from(gain) + DRIFT[usize::from(turn != self.turn)];
            if new.max(known) >= ROOM {
                return self.try_move(&mut choice, PutOff { mv, key, hope }, rng);
            }
            // Whether a move is known cannot be predicted, so it is written to both lists.
            let is_known = may_end & (key != Key::NONE) & (check == key.check());
            (self.new[new], self.known[known]) =
                (PutOff { mv, key, hope }, PutOff { mv, key, hope });
            new += usize::from(!is_known);
            known += usize::from(is_known & (hope > 0));
        });
        for index in 0..new {
            self.try_move(&mut choice, self.new[index], rng);
        }
        while let Some(index) = (0..known).max_by_key(|&index| self.known[index].hope) {
            let next = self.known[index];
            if next.hope <= choice.best.map_or(0, |best| best.value - choice.now()) {
                break;
            }
            self.try_move(&mut choice, next, rng);
            known -= 1;
            self.known[index] = self.known[known];
        }
        let best = choice.best;
        match best {
            Some(Tried { mv, value, is_by_chance }) if !may_end || value > choice.now() => {
                // Where the turn cannot end, as in a mulligan, the move may pass to the other side.
                let is_sure = may_end && !is_by_chance && !game.prepares(mv);
                self.expected = is_sure.then_some(value);
                mv
            }
            _ => {
                self.turn += 1;
                G::END_TURN
            }
        }
    }

    fn try_move<G: Evaluate<Move = M>>(
        &mut self,
        choice: &mut Choice<'_, G>,
        PutOff { mv, key, .. }: PutOff<M>,
        rng: &mut Rng,
    ) {
        let mut dice = Watched::new(rng);
        let value = greedy::worth(choice.game, mv, &mut dice);
        if choice.best.is_none_or(|best| value > best.value) {
            choice.best = Some(Tried { mv, value, is_by_chance: dice.were_thrown });
        }
        if key != Key::NONE {
            let gain = (value - choice.now()).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            self.entries[key.index()] = Entry { check: key.check(), gain, turn: self.turn };
        }
    }
}

impl<G: Evaluate> Choice<'_, G> {
    #[inline]
    fn now(&mut self) -> i32 {
        *self.now.get_or_insert_with(|| self.game.evaluate(self.game.mover()))
    }
}

#[cfg(test)]
mod tests {
    use stoker_engine::classic::deck::Deck;
    use stoker_engine::classic::{Move, State};
    use stoker_engine::{Game, Outcome, Player};

    use super::*;

    /// The score of a player with a memory against one that has a fresh one for every move.
    fn score_against_trying_everything(games: u64) -> f64 {
        let points = (0..games).map(|number| {
            let deck = &Deck::built_ins()[(number / 2) as usize % Deck::built_ins().len()];
            let (seat, rng) = (Player::BOTH[number as usize % 2], &mut Rng::new(0, number / 2));
            let (mut game, mut recall) =
                (State::from(&deck.against(deck).shuffled(rng)), Recall::new::<State>());
            while game.outcome().is_none() {
                let dice = &mut Rng::new(1, number);
                let mv = if game.mover() == seat {
                    recall.choose(&game, dice)
                } else {
                    Recall::new::<State>().choose(&game, dice)
                };
                recall.turn += u16::from(mv == Move::End && game.mover() != seat);
                game.play(mv, rng).unwrap();
            }
            match game.outcome() {
                Some(Outcome::Win(winner)) => f64::from(u8::from(winner == seat)),
                _ => 0.5,
            }
        });
        points.sum::<f64>() / games as f64
    }

    #[test]
    fn remembering_costs_little_strength() {
        let score = score_against_trying_everything(2_000);
        assert!(score > 0.46, "{score}");
    }
}
