//! The counts of a match.

use std::iter::Sum;
use std::ops::Add;

use stoker_engine::Player;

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

    /// A's lead in Elo points. A clean sweep counts as if half a game had been lost.
    pub fn elo(&self) -> f64 {
        self.elo_of(self.score())
    }

    /// Half the width of the 95% interval of [`elo`](Tally::elo), taking games as independent.
    pub fn elo_error(&self) -> f64 {
        let (games, score) = (self.games.max(1) as f64, self.score());
        let variance = 0.25 * ratio(self.a_wins + self.b_wins, self.games) - (score - 0.5).powi(2);
        // Wilson's second term keeps a clean sweep from claiming certainty.
        let margin = 1.96 * (variance.max(0.0) / games + (0.98 / games).powi(2)).sqrt();
        (self.elo_of(score + margin) - self.elo_of(score - margin)) / 2.0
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

    fn elo_of(&self, score: f64) -> f64 {
        let half_game = 0.5 / self.games.max(2) as f64;
        let score = score.clamp(half_game, 1.0 - half_game);
        400.0 * (score / (1.0 - score)).log10()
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
