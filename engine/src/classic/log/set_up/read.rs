//! Builds a position from set-up lines, whatever their order.

use std::collections::HashMap;

use super::{EARLY_LINES, LATE_LINES, PHASE_NAMES, PLAIN_ARMOR, SIDE_LINES, keywords};
use crate::Player;
use crate::classic::deck::names;
use crate::classic::limits::{self, MANA, STAT};
use crate::classic::log::attributes::{Holder, Status};
use crate::classic::log::operation;
use crate::classic::log::statement::{Parsed, Words, number};
use crate::classic::{
    Class, Definition, Format, HandCard, Minion, Opening, Phase, Position, Secret, Side, Weapon,
};
use crate::text::{Line, LineError};

/// Whose line it is, if not the game's, and its keyword.
type Key = (Option<Player>, &'static str);

/// The set-up lines seen so far.
#[derive(Default)]
pub(in crate::classic::log) struct SetUp<'a> {
    classes: [Option<Class>; 2],
    section: Option<Player>,
    lines: HashMap<Key, (Line<'a>, Vec<String>)>,
}

impl<'a> SetUp<'a> {
    /// Takes note of a statement other than a `change`.
    pub fn add(&mut self, line: Line<'a>, words: &mut Words<'_>) -> Parsed<()> {
        let typed = words.word("a keyword")?;
        if typed == "player" {
            return self.start_section(words);
        }
        if typed == "card" {
            return Err(
                "a card is defined on one line, as `card SLUG = { name = \"…\", … }`".into()
            );
        }
        let Some(keyword) = keywords().find(|&keyword| keyword == typed) else {
            return Err(if typed == "expect" || operation::KEYWORDS.contains(&typed) {
                format!("`{typed}` comes before `begin`, which must end the set-up")
            } else {
                names::unknown("set-up line", typed, keywords().chain(["player", "begin"]))
            });
        };
        let owner = self.section.filter(|_| SIDE_LINES.contains(&keyword));
        if SIDE_LINES.contains(&keyword) && owner.is_none() {
            return Err(format!("`{keyword}` must come below a line such as `player 1 mage`"));
        }
        let arguments = words.rest().map(String::from).collect();
        match self.lines.insert((owner, keyword), (line, arguments)) {
            Some((earlier, _)) => {
                Err(format!("`{keyword}` is given twice, first on line {}", earlier.number))
            }
            None => Ok(()),
        }
    }

    fn start_section(&mut self, words: &mut Words<'_>) -> Parsed<()> {
        let player = words.player()?;
        let class = names::class(words.word("the class")?)?;
        if self.classes[player].replace(class).is_some() {
            return Err(format!("player {player} is given twice"));
        }
        self.section = Some(player);
        words.finish()
    }

    /// The number of each player's `board` line, or 0.
    pub fn board_lines(&self) -> [u64; 2] {
        let line = |player| self.lines.get(&(Some(player), "board")).map(|(line, _)| line.number);
        Player::BOTH.map(|player| line(player).unwrap_or_default())
    }

    /// The seed and the normalized position. It is checked after each line, so that an error
    /// names the line that made it impossible.
    pub fn build(&self, format: &Format, begin: Line<'_>) -> Result<(u64, Position), LineError> {
        let class = |player: Player| {
            let missing = || begin.error(format!("the set-up has no line `player {player} CLASS`"));
            self.classes[player].ok_or_else(missing)
        };
        let mut position = format.position([class(Player::First)?, class(Player::Second)?]);
        let mut normalized =
            position.normalized().map_err(|cause| begin.error(cause.to_string()))?;
        let mut seed = 0;

        let sides = Player::BOTH.into_iter().flat_map(|p| SIDE_LINES.map(|word| (Some(p), word)));
        let early = EARLY_LINES.into_iter().map(|word| (None, word));
        for key in early.chain(sides).chain(LATE_LINES.map(|word| (None, word))) {
            let Some((line, arguments)) = self.lines.get(&key) else { continue };
            let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
            let words = &mut Words { format, unread: &arguments };
            let read = match key {
                (None, "format") => {
                    let known: Vec<_> = Format::built_in_names().collect();
                    words.one_of("format", &known).map(drop)
                }
                (None, "seed") => words.number("the seed", 0..=u64::MAX).map(|n| seed = n),
                (None, "deal") => Ok(self.deal(*line, &position).map(|dealt| position = dealt)?),
                (None, keyword) => read_game_line(&mut position, keyword, words),
                (Some(player), "status") => read_status(&mut position, player, words),
                (Some(player), keyword) => {
                    read_side_line(&mut position.sides[player], keyword, words)
                }
            };
            read.and_then(|()| words.finish()).map_err(|cause| line.error(cause))?;
            normalized = position.normalized().map_err(|cause| line.error(cause.to_string()))?;
        }
        Ok((seed, normalized))
    }

    fn deal(&self, deal: Line<'_>, position: &Position) -> Result<Position, LineError> {
        let clashes = self
            .lines
            .iter()
            .filter(|((_, word), _)| !["deal", "deck", "seed", "format"].contains(word));
        if let Some(((_, keyword), (line, _))) =
            clashes.min_by_key(|(key, (line, _))| (line.number, **key))
        {
            return Err(
                line.error(format!("`deal` starts a fresh game, which has no `{keyword}` line"))
            );
        }
        let deck = |player: Player| {
            let cards = position.sides[player].deck.as_slice();
            cards.try_into().map_err(|_| {
                let line = self.lines.get(&(Some(player), "deck")).map_or(deal, |(line, _)| *line);
                let (wanted, count) = (limits::DECK, cards.len());
                line.error(format!(
                    "`deal` needs decks of {wanted} cards, and player {player} has {count}"
                ))
            })
        };
        let decks = [deck(Player::First)?, deck(Player::Second)?];
        let classes = Player::BOTH.map(|player| position.sides[player].class);
        Ok(position.format.dealt(&Opening { classes, decks }))
    }
}

fn read_game_line(position: &mut Position, keyword: &str, words: &mut Words<'_>) -> Parsed<()> {
    match keyword {
        "turn" => position.turn = words.number("the turn", 1..=limits::DRAWN_TURN - 1)?,
        "mover" => position.mover = words.player()?,
        "this-turn" => position.configure(words.format, words.rest())?,
        "died" => position.died = words.list(Words::card)?,
        _ => {
            position.phase = match words.one_of("phase", &PHASE_NAMES)? {
                "mulligan" => Phase::Mulligan,
                "tracking" => Phase::Tracking,
                _ => Phase::Main,
            }
        }
    }
    Ok(())
}

fn read_status(position: &mut Position, player: Player, words: &mut Words<'_>) -> Parsed<()> {
    let mut status = Status::of(position, player);
    status.configure(words.format, words.rest())?;
    status.give(position, player);
    Ok(())
}

fn read_side_line(side: &mut Side, keyword: &str, words: &mut Words<'_>) -> Parsed<()> {
    match keyword {
        "hero" => side.hero = words.format.card(words.card()?).hero(),
        "power" => side.power = words.card()?,
        "health" => {
            let (health, maximum) = split_fraction(words.word("health")?);
            if let Some(maximum) = maximum {
                side.hero.max_health = number(maximum, "the maximum health", 1..=STAT)?;
            }
            side.hero.health = number(health, "health", 1..=side.hero.max_health)?;
        }
        "armor" => {
            let armor = words.word("armor")?;
            let most = if words.take("uncapped") { STAT } else { PLAIN_ARMOR };
            side.hero.armor = number(armor, "armor", 0..=most)?;
        }
        "mana" => {
            let (mana, crystals) = split_fraction(words.word("mana")?);
            side.mana = number(mana, "mana", 0..=MANA)?;
            side.crystals = number(crystals.unwrap_or(mana), "the number of crystals", 0..=MANA)?;
        }
        "overload" => side.overload = words.number("Overload", 0..=MANA)?,
        "fatigue" => side.fatigue = words.number("fatigue", 0..=STAT)?,
        "hand" => {
            side.hand = words.list(|words| read_holder(words, |card| HandCard::new(card.id)))?
        }
        "board" => side.board = words.list(read_minion)?,
        "weapon" => side.weapon = read_weapon(words)?,
        "secrets" => {
            side.secrets = words.list(|words| read_holder(words, |card| Secret::new(card.id)))?
        }
        "dead" => side.dead = words.list(Words::card)?,
        _ => side.deck = words.list(Words::card)?,
    }
    Ok(())
}

fn read_minion(words: &mut Words<'_>) -> Parsed<Minion> {
    let minion = read_holder(words, Definition::minion)?;
    if minion.enrage > Some(0) && words.format.card(minion.card).printed_enrage(&minion).is_none() {
        return Err("`enrage` is for a damaged minion that has Enrage, and is not silenced".into());
    }
    Ok(minion)
}

fn split_fraction(word: &str) -> (&str, Option<&str>) {
    word.split_once('/').map_or((word, None), |(part, whole)| (part, Some(whole)))
}

fn read_holder<T: Holder>(words: &mut Words<'_>, printed: fn(&Definition) -> T) -> Parsed<T> {
    let (card, suffix) = words.card_with_suffix()?;
    let mut holder = printed(words.format.card(card));
    holder.configure(words.format, [suffix])?;
    Ok(holder)
}

/// Also takes the forms that an answer has: `none` and `fiery-war-axe:3/1`.
fn read_weapon(words: &mut Words<'_>) -> Parsed<Option<Weapon>> {
    if words.peek().is_none() || words.take("none") {
        return Ok(None);
    }
    let (card, suffix) = words.card_with_suffix()?;
    let mut weapon = words.format.card(card).weapon();
    match split_fraction(suffix) {
        (attack, Some(left)) => {
            weapon.configure(words.format, [&*format!("attack={attack}:durability={left}")])?
        }
        (_, None) => weapon.configure(words.format, [suffix])?,
    }
    Ok(Some(weapon))
}
