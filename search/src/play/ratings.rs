//! Elo ratings of several players, from one fit to all their games.
//!
//! It is the Bradley–Terry model by maximum likelihood. The intervals come from the spread of the
//! results themselves (the sandwich estimate), so they allow for draws and for paired games.

use super::Tally;
use super::statistics::{SHARES, Z};

const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;
const MOST_STEPS: usize = 200;
const SETTLED: f64 = 1e-10;

type Matrix = Vec<Vec<f64>>;

/// One player's strength. Both numbers are finite.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Its lead over the mean of all the players, in logistic Elo.
    pub elo: f64,
    /// Half the width of the 95% interval of `elo`.
    pub elo_error: f64,
}

/// All the games of two players.
struct Rivalry {
    players: [usize; 2],
    tally: Tally,
    /// Games that were never played, and count as won by each in equal parts.
    imagined: f64,
}

impl Rating {
    /// Rates `players` players by these matches, each with the numbers of its A and B.
    ///
    /// Each player is also given one even game, spread over its opponents. That keeps the ratings
    /// finite when somebody wins every game, or has played none.
    ///
    /// # Panics
    ///
    /// A match names a player that is not below `players`.
    pub fn fit(
        players: usize,
        matches: impl IntoIterator<Item = ([usize; 2], Tally)>,
    ) -> Vec<Rating> {
        let rivalries = rivalries(players, matches);
        let mut strengths = vec![0.0; players];
        let inverse_curvature = |strengths: &[f64]| {
            let mut curvature = spread(players, &rivalries, |it| it.curvature(strengths));
            // Games fix only differences. This holds the mean at 0, and changes nothing else.
            curvature.iter_mut().flatten().for_each(|entry| *entry += 1.0);
            inverse(curvature)
        };
        for _ in 0..MOST_STEPS {
            let mut slope = vec![0.0; players];
            for rivalry in &rivalries {
                let ([a, b], surprise) = (rivalry.players, rivalry.surprise(&strengths));
                (slope[a], slope[b]) = (slope[a] + surprise, slope[b] - surprise);
            }
            // Newton's method, held to short steps, since it overshoots where a curve is flat.
            let step = times(&inverse_curvature(&strengths), &slope);
            let longest = step.iter().fold(0.0, |longest: f64, it| longest.max(it.abs()));
            strengths.iter_mut().zip(step).for_each(|(it, step)| *it += step / longest.max(1.0));
            if longest < SETTLED {
                break;
            }
        }

        let noise = spread(players, &rivalries, |it| it.variance(&strengths));
        let rating = |(strength, row): (&f64, Vec<f64>)| Rating {
            elo: ELO_PER_LOG_ODDS * strength,
            elo_error: ELO_PER_LOG_ODDS * Z * dot(&row, &times(&noise, &row)).max(0.0).sqrt(),
        };
        strengths.iter().zip(inverse_curvature(&strengths)).map(rating).collect()
    }
}

fn rivalries(count: usize, matches: impl IntoIterator<Item = ([usize; 2], Tally)>) -> Vec<Rivalry> {
    let mut totals = vec![vec![Tally::default(); count]; count];
    for ([a, b], tally) in matches {
        totals[a][b] = totals[a][b] + tally;
    }
    let rivalry = |[a, b]: [usize; 2]| Rivalry {
        players: [a, b],
        tally: totals[a][b] + totals[b][a].mirrored(),
        imagined: 1.0 / (count - 1) as f64,
    };
    (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).map(rivalry).collect()
}

impl Rivalry {
    /// The score that the first of them should have.
    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.players[1]] - strengths[self.players[0]]).exp())
    }

    /// The points that the first has won beyond what it should have.
    fn surprise(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        self.tally.games as f64 * (self.tally.score() - expected) + self.imagined * (0.5 - expected)
    }

    fn curvature(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        (self.tally.games as f64 + self.imagined) * expected * (1.0 - expected)
    }

    /// The variance of the first's points.
    fn variance(&self, strengths: &[f64]) -> f64 {
        let square = |share: f64| (share - self.expected(strengths)).powi(2);
        let samples = self.tally.samples().map(|count| count as f64);
        let games_in_each = self.tally.games as f64 / samples.iter().sum::<f64>().max(1.0);
        games_in_each.powi(2) * dot(&samples, &SHARES.map(square))
            + self.imagined * f64::midpoint(square(0.0), square(1.0))
    }
}

/// Turns a weight on the difference of each two players into a matrix over the players.
fn spread(players: usize, rivalries: &[Rivalry], weight: impl Fn(&Rivalry) -> f64) -> Matrix {
    let mut matrix = vec![vec![0.0; players]; players];
    for rivalry in rivalries {
        let ([a, b], weight) = (rivalry.players, weight(rivalry));
        matrix[a][a] += weight;
        matrix[b][b] += weight;
        matrix[a][b] -= weight;
        matrix[b][a] -= weight;
    }
    matrix
}

/// Gauss–Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let mut own = std::mem::take(&mut matrix[index]);
        let pivot = std::mem::replace(&mut own[index], 1.0);
        own.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[index]);
            row.iter_mut().zip(&own).for_each(|(entry, own)| *entry -= factor * own);
        }
        matrix[index] = own;
    }
    matrix
}

fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
