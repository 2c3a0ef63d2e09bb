//! The counts of a match.

use std::iter::Sum;
use std::ops::Add;

use stoker_engine::Player;

use super::Estimate;

/// Counts over games. All are integers, so threads and shards add up to the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// Games played.
    pub games: u64,
    /// Games won from the first seat.
    pub first_player_wins: u64,
    /// Games won from the second seat.
    pub second_player_wins: u64,
    /// Games won by agent A.
    pub a_wins: u64,
    /// Games won by agent B.
    pub b_wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games that passed a limit, and have no result.
    pub overflows: u64,
    /// Games lost by choosing no move or an illegal one. They are among the wins.
    pub forfeits: u64,
    /// Pairs of games in which agent A scored 0, ½, 1, 1½ and 2. None are counted with fixed seats,
    /// nor between random agents under rules without chance.
    pub pairs: [u64; 5],
    /// Moves made.
    pub actions: u64,
    /// Turns begun.
    pub turns: u64,
    /// The number of legal moves, summed over every step.
    pub legal_moves: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn add_wins(&mut self, winner: Player, seat_of_a: Player, wins: u64) {
        let (first, a) = (u64::from(winner == Player::First), u64::from(winner == seat_of_a));
        self.first_player_wins += first * wins;
        self.second_player_wins += (1 - first) * wins;
        self.a_wins += a * wins;
        self.b_wins += (1 - a) * wins;
    }

    /// Agent A's share of the games. One that nobody won counts half.
    pub fn score(&self) -> f64 {
        0.5 + 0.5 * (ratio(self.a_wins, self.games) - ratio(self.b_wins, self.games))
    }

    /// The score with its interval: from the pairs if any were counted, and else from the games.
    pub fn estimate(&self) -> Estimate {
        Estimate::new(self.score(), self.games, self.samples())
    }

    /// How many independent results gave A each share, from none to all in quarters.
    pub(super) fn samples(&self) -> [u64; 5] {
        if self.pairs != [0; 5] {
            return self.pairs;
        }
        [self.b_wins, 0, self.draws + self.overflows, 0, self.a_wins]
    }

    /// Twice A's points. A game that nobody won counts half.
    #[inline]
    pub fn half_points(&self) -> usize {
        (self.games + self.a_wins - self.b_wins) as usize
    }

    /// Whether play could have given these counts, which matters for a tally read from a file.
    pub fn is_consistent(&self) -> bool {
        /// Above the actions of any game, and above the legal moves of any step.
        const MANY: u128 = 1 << 17;
        let sum = |counts: &[u64]| counts.iter().map(|&count| u128::from(count)).sum::<u128>();
        let (games, actions) = (u128::from(self.games), u128::from(self.actions));
        let wins = sum(&[self.a_wins, self.b_wins]);
        wins == sum(&[self.first_player_wins, self.second_player_wins])
            && games == wins + sum(&[self.draws, self.overflows])
            && u128::from(self.forfeits) <= wins
            && 2 * sum(&self.pairs) <= games
            && actions <= games * MANY
            && sum(&[self.turns, self.legal_moves]) <= (actions + games) * MANY
    }

    /// The same games, with the names A and B exchanged.
    #[must_use]
    pub fn mirrored(mut self) -> Tally {
        self.pairs.reverse();
        Tally { a_wins: self.b_wins, b_wins: self.a_wins, ..self }
    }

    /// Moves per game.
    pub fn mean_actions(&self) -> f64 {
        ratio(self.actions, self.games)
    }

    /// Turns per game.
    pub fn mean_turns(&self) -> f64 {
        ratio(self.turns, self.games)
    }

    /// Legal moves per step.
    pub fn mean_legal_moves(&self) -> f64 {
        ratio(self.legal_moves, self.actions)
    }
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Add for Tally {
    type Output = Tally;

    #[inline]
    fn add(self, other: Tally) -> Tally {
        Tally {
            games: self.games + other.games,
            first_player_wins: self.first_player_wins + other.first_player_wins,
            second_player_wins: self.second_player_wins + other.second_player_wins,
            a_wins: self.a_wins + other.a_wins,
            b_wins: self.b_wins + other.b_wins,
            draws: self.draws + other.draws,
            overflows: self.overflows + other.overflows,
            forfeits: self.forfeits + other.forfeits,
            pairs: std::array::from_fn(|index| self.pairs[index] + other.pairs[index]),
            actions: self.actions + other.actions,
            turns: self.turns + other.turns,
            legal_moves: self.legal_moves + other.legal_moves,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), Tally::add)
    }
}
