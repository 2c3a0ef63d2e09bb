//! The cases of `stoker fuzz --random-cards`.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use stoker_engine::Rng;
use stoker_engine::classic::grammar::Word;
use stoker_engine::classic::{Ability, Class, Format};

use super::smaller_cards::{Fast, Subject};
use super::{Counterexample, Finding, Fuzzer, Notes, Strategy};
use crate::classic::generate::Pool;
use crate::classic::invent::{make_up, make_up_corner, shrink_cards};
use crate::classic::panics::caught;
use crate::fuzz::{Trial, Verdict};

/// The other cards that join the made-up ones in set-ups and decks.
const COMPANIONS: usize = 7;
/// One pack in this many is written for a corner of the rules.
const CORNER_EVERY: u64 = 4;

/// A format with made-up cards, for the cases that share it. Nothing of it outlives this value and
/// what it has found.
///
/// ```
/// use stoker_engine::{Rng, classic::Format};
/// use stoker_search::classic::oracle::{Fuzzer, MadeUp};
/// use stoker_search::fuzz::Verdict;
///
/// let (seed, number) = (7, 1234);
/// let cards = MadeUp::for_case(Format::classic(), seed, number).expect("nothing panics");
/// let (trial, _) = cards.case(Fuzzer::default(), Rng::new(seed, number));
/// if let Verdict::Diverged(found) = trial.verdict {
///     panic!("{}", found.shrink());
/// }
/// ```
#[derive(Clone, Debug)]
pub struct MadeUp {
    pool: Pool,
    count: usize,
    /// Chooses the companions.
    seed: u64,
    words: Vec<(Ability, BTreeSet<Word>)>,
}

/// What has gone wrong with made-up cards, before it is shrunk.
#[derive(Clone, Debug)]
pub struct Mishap(Cause);

#[derive(Clone, Debug)]
enum Cause {
    Game(Box<Counterexample>),
    /// A panic outside the comparison, as when a generator has the reference check a set-up.
    Panic {
        message: String,
        format: Format,
        seed: u64,
        case: Option<(Fuzzer, Rng)>,
    },
    Pack(Finding),
}

impl MadeUp {
    /// This many cases in a row share their cards.
    pub const CASES: u64 = 200;

    /// `base` with the cards that are made up for this case of a run.
    ///
    /// # Errors
    ///
    /// Reading or studying the cards panics.
    pub fn for_case(base: &Format, seed: u64, number: u64) -> Result<MadeUp, Mishap> {
        // The streams of `seed` itself are the cases'.
        let pack = number / MadeUp::CASES;
        let rng = &mut Rng::new(!seed, pack);
        let format = if (pack + 1).is_multiple_of(CORNER_EVERY) {
            make_up_corner(base, pack / CORNER_EVERY, rng)
        } else {
            make_up(base, rng)
        };
        let format = format.map_err(|found| Mishap(Cause::Pack(found)))?;
        let count = format.amended().len().saturating_sub(base.amended().len());
        Ok(MadeUp { count, ..MadeUp::of(&format, rng.next_u64())? })
    }

    /// The same for any format's amended cards.
    pub(super) fn of(format: &Format, seed: u64) -> Result<MadeUp, Mishap> {
        let study = || {
            let (rng, all) = (&mut Rng::new(seed, 0), Pool::all().cards());
            let companions = (0..COMPANIONS).filter_map(|_| rng.choose(all).copied());
            let heroes = Class::PLAYABLE.into_iter().filter_map(|it| Some(it.hero_and_power()?.0));
            let cards: Vec<_> =
                format.amended().iter().copied().chain(companions).chain(heroes).collect();
            let words = format.amended().iter().map(|&card| format.card(card)).flat_map(|card| {
                card.abilities().map(|ability| (ability, card.words_at_work(ability)))
            });
            let pool = Pool::new_in(format, &cards).expect("the companions can be played");
            MadeUp { pool, count: 0, seed, words: words.collect() }
        };
        caught(study).map_err(|message| {
            Mishap(Cause::Panic { message, format: format.clone(), seed, case: None })
        })
    }

    /// The format, whose [amended](Format::amended) cards include the made-up ones.
    pub fn format(&self) -> &Format {
        self.pool.format()
    }

    /// How many cards were made up.
    pub fn count(&self) -> usize {
        self.count
    }

    pub(super) fn pool(&self) -> &Pool {
        &self.pool
    }

    /// As [`Fuzzer::case`], mostly with the made-up cards. The notes have `words` in the place of
    /// `coverage`, and are missing after a panic outside the comparison.
    pub fn case(&self, fuzzer: Fuzzer, rng: Rng) -> (Trial<Mishap>, Option<Notes>) {
        self.case_on(&Fast, fuzzer, rng)
    }

    fn case_on(
        &self,
        subject: &impl Subject,
        fuzzer: Fuzzer,
        rng: Rng,
    ) -> (Trial<Mishap>, Option<Notes>) {
        let play = |mut rng: Rng| {
            let strategy = Some(fuzzer.strategy.unwrap_or_else(|| any_strategy(&mut rng)));
            let fast = |start: &_| subject.start(self.format(), start);
            Fuzzer { strategy, ..fuzzer }.case_in(&self.pool, fast, rng)
        };
        let (Trial { ops, refused, verdict }, mut notes) = match caught(|| play(rng.clone())) {
            Ok(played) => played,
            Err(message) => {
                let (format, case) = (self.format().clone(), Some((fuzzer, rng)));
                let cause = Cause::Panic { message, format, seed: self.seed, case };
                return (Mishap(cause).into_trial(), None);
            }
        };
        if let Some(coverage) = notes.coverage.take() {
            let fired = self.words.iter().filter(|&&(ability, _)| coverage.has_fired(ability));
            notes.words.extend(fired.flat_map(|(_, words)| words));
        }
        let verdict = match verdict {
            Verdict::Agreed => Verdict::Agreed,
            Verdict::Discarded => Verdict::Discarded,
            Verdict::Diverged(found) => Verdict::Diverged(Mishap(Cause::Game(found.into()))),
        };
        (Trial { ops, refused, verdict }, Some(notes))
    }
}

/// Built-in decks have no made-up cards, and whole games are dear for what they add.
fn any_strategy(rng: &mut Rng) -> Strategy {
    match rng.below(100) {
        0..5 => Strategy::Uniform,
        5..10 => Strategy::Themed,
        10..79 => Strategy::Dense,
        79..99 => Strategy::Extreme,
        _ => Strategy::Marathon,
    }
}

impl Mishap {
    /// As the end of a case in which no move was made.
    pub fn into_trial(self) -> Trial<Mishap> {
        Trial { ops: 0, refused: 0, verdict: Verdict::Diverged(self) }
    }

    /// The smallest cards and log found that show it, or the cards alone if no game had begun.
    pub fn shrink(self) -> Finding {
        self.shrink_on(&Fast)
    }

    fn shrink_on(self, subject: &impl Subject) -> Finding {
        match self.0 {
            Cause::Game(found) => found.shrink_with_cards(subject),
            Cause::Pack(found) => found,
            Cause::Panic { message, format, seed, case } => {
                let panics = |format: &Format| match (MadeUp::of(format, seed), case.clone()) {
                    (Ok(cards), Some((fuzzer, rng))) => {
                        cards.case_on(subject, fuzzer, rng).1.is_none()
                    }
                    (cards, _) => cards.is_err(),
                };
                let format = shrink_cards(&format, panics);
                let reason = format!("setting up a game with this pack panics: {message}");
                Finding { reason, input: format.pack(format.amended()) }
            }
        }
    }
}
