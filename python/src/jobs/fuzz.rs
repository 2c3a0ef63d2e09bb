//! `stoker.fuzz`.

use std::path::PathBuf;

use pyo3::prelude::*;
use stoker_harness::Rules;
use stoker_harness::fuzz::Campaign;
use stoker_search::classic::oracle::{Fuzzer, Strategy};

use super::{Dict, run};
use crate::caller::Call;
use crate::errors::{bad_choice, invalid};
use crate::keywords::Keywords;

/// Plays the two simulators in lockstep.
#[pyfunction]
pub fn fuzz(keywords: Keywords<'_>) -> Dict<'_> {
    let (strategy, random_cards) = (keywords.parsed("strategy")?, keywords.flag("random_cards")?);
    let (rules, format) = keywords.with_game(|mut options| {
        let choice = options.format_choice()?;
        let is_classic = strategy.is_some() || random_cards || choice.is_given();
        options.rules = options.rules.or(is_classic.then_some("classic"));
        let rules = options.rules.map(|_| options.rules(&choice)).transpose()?;
        Ok((rules, choice.load().map_err(bad_choice)?))
    })?;
    if rules == Some(Rules::Basic) {
        keywords.refuse(&["strategy", "random_cards"], "is for the classic rules")?;
    }
    if random_cards && strategy == Some(Strategy::BuiltIn) {
        return Err(invalid("built-in decks have no made-up cards: choose another strategy"));
    }
    let fuzzer = Fuzzer { strategy, lockstep_only: keywords.flag("lockstep_only")? };
    let campaign = Campaign::new().seed(keywords.seed()?).fuzzer(fuzzer).format(format);
    let mut campaign = rules.into_iter().fold(campaign.random_cards(random_cards), Campaign::rules);
    if let Some(cases) = keywords.number("cases", 1..=u64::MAX)? {
        keywords.refuse(&["seconds"], "cannot go with cases")?;
        campaign = campaign.cases(cases);
    } else {
        keywords.refuse(&["shard"], "needs a number of cases")?;
        campaign = keywords.seconds("seconds")?.into_iter().fold(campaign, Campaign::time);
    }
    let campaign = keywords.get::<PathBuf>("out")?.into_iter().fold(campaign, Campaign::out);
    run(Call::new(), &keywords, |runner| campaign.run(runner))
}
