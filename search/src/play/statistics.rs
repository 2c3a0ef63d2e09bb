//! Elo with its interval, and the sequential test, as chess engine testers compute them.

use super::Tally;

/// The normal distribution's 97.5th percentile.
pub(super) const Z: f64 = 1.959_963_984_540_054;
/// The scores for which [`Tally::samples`] has counts.
pub(super) const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A score with its uncertainty. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Agent A's share of the games.
    pub score: f64,
    /// Half the width of the score's 95% interval.
    pub score_error: f64,
    /// A's lead in logistic Elo. A clean sweep counts as if half a game had been lost.
    pub elo: f64,
    /// Half the width of the 95% interval of `elo`.
    pub elo_error: f64,
}

impl Estimate {
    pub(super) fn new(score: f64, games: u64, samples: [u64; 5]) -> Estimate {
        let count = samples.iter().sum::<u64>().max(1) as f64;
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            SHARES.iter().zip(samples).map(|(&share, n)| value(share) * n as f64).sum::<f64>()
                / count
        };
        let mean = mean_of(&|share| share);
        let variance = mean_of(&|share| (share - mean) * (share - mean));
        let score_error = if samples.iter().filter(|&&n| n > 0).count() > 1 {
            Z * (variance / count).sqrt()
        } else {
            // Results that are all alike show no spread. By the rule of three, another result may
            // still have a chance of 3 in `count`.
            score.max(1.0 - score) * (3.0 / count).min(1.0)
        };
        let half_game = 0.5 / games.max(2) as f64;
        let elo = |score: f64| {
            let score = score.clamp(half_game, 1.0 - half_game);
            400.0 * (score / (1.0 - score)).log10()
        };
        let elo_error = (elo(score + score_error) - elo(score - score_error)) / 2.0;
        Estimate { score, score_error, elo: elo(score), elo_error }
    }
}

/// A sequential probability ratio test of whether A leads by `elo0` or by `elo1`, in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

/// What an [`Sprt`] can accept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Hypothesis {
    /// A leads by `elo0` or less.
    H0,
    /// A leads by `elo1` or more.
    H1,
}

impl Sprt {
    /// `alpha` is the chance of accepting H1 when H0 holds, and `beta` that of the reverse.
    ///
    /// `None` unless -1000 ≤ `elo0` < `elo1` ≤ 1000 and both chances lie between 0 and 0.5.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Option<Sprt> {
        let chances = [alpha, beta].iter().all(|chance| (f64::MIN_POSITIVE..0.5).contains(chance));
        let elos = -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0;
        (chances && elos).then_some(Sprt { elo0, elo1, alpha, beta })
    }

    /// `elo0` and `elo1`.
    pub fn elos(&self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The generalized log-likelihood ratio of H1 to H0, from the pairs if any were counted.
    pub fn llr(&self, tally: &Tally) -> f64 {
        // A result not yet seen must stay possible.
        let counts = tally.samples().map(|count| (count as f64).max(1e-3));
        let [h0, h1] = self.elos().map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        log_likelihood(counts, h1) - log_likelihood(counts, h0)
    }

    /// The hypothesis that these games accept, or `None` if more are needed.
    pub fn verdict(&self, tally: &Tally) -> Option<Hypothesis> {
        let ([lower, upper], llr) = (self.bounds(), self.llr(tally));
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The log-likelihood, up to a constant, of the likeliest distribution that has this mean.
///
/// That distribution divides each frequency by 1 + θ(share − mean), for the one θ that gives the
/// mean. Bisection finds it.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || SHARES.iter().map(|share| share - mean).zip(counts);
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let theta = f64::midpoint(low, high);
        let slope: f64 = terms().map(|(gap, count)| count * gap / (1.0 + theta * gap)).sum();
        if slope > 0.0 { low = theta } else { high = theta }
    }
    let theta = f64::midpoint(low, high);
    -terms().map(|(gap, count)| count * (theta * gap).ln_1p()).sum::<f64>()
}
