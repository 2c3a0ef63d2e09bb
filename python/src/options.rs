//! The keywords that many calls share, as Rust values.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use stoker_engine::basic::Ranges;
use stoker_engine::classic::Format;
use stoker_engine::classic::deck::Deck;
use stoker_harness::Rules;
use stoker_harness::choice::{self, FormatChoice};
use stoker_harness::files::shown;
use stoker_harness::play::MAX_DECKS;
use stoker_search::agent::Agent;

use crate::errors::{bad_choice, invalid, refused, warn};
use crate::input::{Given, open};

/// The keywords that say which game is played. Fill in those that a call takes.
#[derive(Clone, Copy, Default)]
pub struct GameOptions<'a, 'py> {
    /// `"basic"` or `"classic"`. By default it is `basic`, unless decks or cards are chosen.
    pub rules: Option<&'a str>,
    /// One deck or several: built-in names, `"all"`, codes, paths, or the text of deck lists.
    pub decks: Option<&'a Bound<'py, PyAny>>,
    /// A built-in format's name.
    pub format: Option<&'a str>,
    /// One pack or several: paths, or the text of packs.
    pub packs: Option<&'a Bound<'py, PyAny>>,
    /// One change or several.
    pub changes: Option<&'a Bound<'py, PyAny>>,
    /// The least and the most attack of `basic` summons.
    pub attack: Option<(i64, i64)>,
    /// The same for their health.
    pub health: Option<(i64, i64)>,
}

/// A rule set, with what it needs to start a game.
#[derive(Clone)]
pub enum SetUp {
    /// The ranges of summons.
    Basic(Ranges),
    /// At least one deck, all of one format.
    Classic(Vec<Deck>),
}

impl GameOptions<'_, '_> {
    /// Reads the files and checks everything, by the command line's rules and with its defaults.
    pub fn set_up(&self) -> PyResult<SetUp> {
        let choice = self.format_choice()?;
        match self.rules(&choice)? {
            Rules::Basic => self.ranges(Ranges::FULL).map(SetUp::Basic),
            Rules::Classic => self.load_decks(&choice).map(|(_, decks)| SetUp::Classic(decks)),
        }
    }

    /// The rule set. Options of the other one are refused.
    pub fn rules(&self, choice: &FormatChoice) -> PyResult<Rules> {
        let has_cards = self.decks.is_some() || choice.is_given();
        let implied = if has_cards { Rules::Classic } else { Rules::Basic };
        match self.rules.map_or(Ok(implied), rules)? {
            Rules::Basic if has_cards => {
                Err(invalid("decks, format, packs and changes are for the classic rules"))
            }
            Rules::Classic if self.attack.or(self.health).is_some() => {
                Err(invalid("attack and health are for the basic rules"))
            }
            rules => Ok(rules),
        }
    }

    /// What `format`, `packs` and `changes` say.
    pub fn format_choice(&self) -> PyResult<FormatChoice> {
        let mut choice = FormatChoice::new();
        if let Some(name) = self.format {
            let names = Vec::from_iter(Format::built_in_names()).join(", ");
            let unknown = || invalid(format!("{name:?} is no format: the formats are {names}"));
            choice = choice.built_in(Format::built_in(&name.to_lowercase()).ok_or_else(unknown)?);
        }
        for pack in one_or_many(self.packs)? {
            let added = match Given::of(&pack, "a pack")? {
                Given::Text(bytes) => choice.pack("the pack", &bytes[..]),
                Given::Carried(path, bytes) => choice.pack(&shown(&path), &bytes[..]),
                Given::Word(path) => choice.pack(&shown(&path), open(path.as_ref())?),
                Given::Path(path) => choice.pack(&shown(&path), open(&path)?),
            };
            choice = added.map_err(bad_choice)?;
        }
        for change in one_or_many(self.changes)? {
            let wrong = |_| PyTypeError::new_err("a change is text, as in \"fireball:cost=5\"");
            choice = choice.change(change.extract::<String>().map_err(wrong)?);
        }
        Ok(choice)
    }

    /// The ranges given, with `default` for those left out.
    pub fn ranges(&self, default: Ranges) -> PyResult<Ranges> {
        let range = |given: Option<(i64, i64)>, default| match given {
            None => Ok(default),
            Some((low, high)) => match (u8::try_from(low), u8::try_from(high)) {
                (Ok(low), Ok(high)) => Ok(low..=high),
                _ => Err(invalid("attack and health are (low, high), from 0 to 100")),
            },
        };
        let attack = range(self.attack, default.attack())?;
        Ranges::new(attack, range(self.health, default.health())?).map_err(refused)
    }

    /// The format, and the decks in it: the format's default deck if none is given.
    pub fn load_decks(&self, choice: &FormatChoice) -> PyResult<(Format, Vec<Deck>)> {
        let items = one_or_many(self.decks)?;
        let format = format_for(choice, &items)?;
        let decks = match self.decks {
            Some(_) => load_each("decks", &items, &format)?,
            None => {
                vec![choice::deck(choice::default_deck(&format), &format).map_err(bad_choice)?.0]
            }
        };
        Ok((format, decks))
    }
}

/// The format in which these decks are played.
pub fn format_for(choice: &FormatChoice, decks: &[Bound<'_, PyAny>]) -> PyResult<Format> {
    let words = decks.iter().filter_map(|item| item.extract::<String>().ok());
    choice.for_decks(words).map_err(bad_choice)
}

/// The decks of the keyword `name`, of which there must be some.
pub fn load_each(name: &str, items: &[Bound<'_, PyAny>], format: &Format) -> PyResult<Vec<Deck>> {
    let mut decks = Vec::new();
    for item in items {
        decks.extend(load_deck(item, format)?);
    }
    if !(1..=MAX_DECKS).contains(&decks.len()) {
        return Err(invalid(format!("{name} takes at least 1 and at most {MAX_DECKS} decks")));
    }
    Ok(decks)
}

fn load_deck(item: &Bound<'_, PyAny>, format: &Format) -> PyResult<Vec<Deck>> {
    let loaded = match Given::of(item, "a deck")? {
        Given::Word(word) if word.eq_ignore_ascii_case("all") => {
            return choice::built_in_decks(format).map_err(bad_choice);
        }
        Given::Word(word) => choice::deck(&word, format),
        Given::Path(path) => choice::read_deck(&path, &shown(&path), open(&path)?, format),
        Given::Carried(path, bytes) => choice::read_deck(&path, &shown(&path), &bytes[..], format),
        Given::Text(bytes) => choice::read_deck("deck".as_ref(), "the deck", &bytes[..], format),
    };
    let (deck, notes) = loaded.map_err(bad_choice)?;
    let name = deck.name().unwrap_or_default();
    notes.iter().try_for_each(|note| warn(item.py(), format_args!("{name}: {note}")))?;
    Ok(vec![deck])
}

/// The decks of players 1 and 2. One deck plays itself.
pub fn two_decks(decks: &[Deck]) -> PyResult<[Deck; 2]> {
    match decks {
        [both] => Ok([both.clone(), both.clone()]),
        [first, second] => Ok([first.clone(), second.clone()]),
        _ => Err(invalid(format!("a game takes one deck or two, not {}", decks.len()))),
    }
}

/// A built-in agent, such as `greedy` or `mcts:100`.
pub fn agent(name: &str) -> PyResult<Agent> {
    name.parse().map_err(|error| invalid(format!("{name:?} is no agent: {error}")))
}

/// A rule set by its name.
pub fn rules(name: &str) -> PyResult<Rules> {
    let named = |rules: &Rules| rules.to_string().eq_ignore_ascii_case(name);
    let unknown = || invalid(format!("{name:?} is no rule set: they are basic and classic"));
    [Rules::Basic, Rules::Classic].into_iter().find(named).ok_or_else(unknown)
}

/// The items of a collection, or the value itself if it is text or no collection.
pub fn one_or_many<'py>(value: Option<&Bound<'py, PyAny>>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    match value.try_iter() {
        Ok(items) if !is_text => items.collect(),
        _ => Ok(vec![value.clone()]),
    }
}
