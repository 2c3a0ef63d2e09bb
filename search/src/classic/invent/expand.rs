//! Draws a text from the rules of `grammar.txt`, whose head explains the notation.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use stoker_engine::Rng;

const GRAMMAR: &str = include_str!("grammar.txt");
const CORNERS: &str = include_str!("corners.txt");

/// The flag that holds until a card has used up its [`Habits::room`].
const ROOM: &str = "room";

static RULES: LazyLock<FxHashMap<&str, Vec<Alternative>>> = LazyLock::new(|| {
    let (mut rules, mut name) = (FxHashMap::<_, Vec<_>>::default(), "");
    let lines = GRAMMAR.lines().chain(CORNERS.lines());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix("  ") {
            None => name = line,
            Some(mut rest) => rules.entry(name).or_default().push(Alternative::read(&mut rest)),
        }
    }
    rules
});

/// The names of the packs in `corners.txt`.
pub(super) fn corners() -> impl Iterator<Item = &'static str> + Clone {
    CORNERS.lines().filter(|line| line.starts_with("corner-"))
}

/// The sort of each card of such a pack, and what it is written from.
pub(super) fn cards_of(corner: &str) -> impl Iterator<Item = (&'static str, &'static Alternative)> {
    RULES[corner].iter().map(|card| (card.needs[0], card))
}

pub(super) struct Alternative {
    /// A weight, or for an optional piece the N of "one time in N".
    number: u32,
    needs: Vec<&'static str>,
    pieces: Vec<Piece>,
}

enum Piece {
    Text(&'static str),
    Number(i32, i32),
    Slug(&'static str),
    Rule(&'static str, Vec<&'static str>),
    Optional(Alternative),
}

impl Alternative {
    /// Reads up to the end of the line, or past the bracket that closes it.
    fn read(rest: &mut &'static str) -> Alternative {
        let mut head = take_until(rest, '|').split_whitespace();
        let number = head.next().and_then(|it| it.parse().ok()).expect("a number comes first");
        let mut pieces = Vec::new();
        loop {
            let (text, marked) = rest.split_at(rest.find(['<', '(', ')']).unwrap_or(rest.len()));
            pieces.push(Piece::Text(if pieces.is_empty() { text.trim_start() } else { text }));
            *rest = marked.get(1..).unwrap_or_default();
            pieces.push(match marked.chars().next() {
                Some('<') => Piece::read(take_until(rest, '>')),
                Some('(') => Piece::Optional(Alternative::read(rest)),
                _ => return Alternative { number, needs: head.collect(), pieces },
            });
        }
    }
}

impl Piece {
    fn read(inside: &'static str) -> Piece {
        if let Some((low, high)) = inside.split_once("..") {
            let [low, high] = [low, high].map(|end| end.parse().expect("a range has numbers"));
            return Piece::Number(low, high);
        }
        let mut words = inside.split(' ');
        let name = words.next().unwrap_or_default();
        name.strip_prefix('@').map_or_else(|| Piece::Rule(name, words.collect()), Piece::Slug)
    }
}

fn take_until(rest: &mut &'static str, end: char) -> &'static str {
    let (taken, after) = rest.split_once(end).unwrap_or_else(|| panic!("no `{end}` in `{rest}`"));
    *rest = after;
    taken
}

/// How one card is written.
pub(super) struct Habits {
    /// How often it may nest or go on, before it takes only the short ways out.
    pub room: u32,
    /// Multiplies the weights of the alternatives that nest.
    pub nesting: u32,
    /// Whether it has numbers at the bounds.
    pub extreme: bool,
    /// Whether it ignores what some alternatives need, so that a hole in the validator shows.
    pub careless: bool,
}

pub(super) struct Writer<'a> {
    pub habits: Habits,
    /// Gives the slug of a card of a sort.
    pub slug: &'a dyn Fn(&str, &mut Rng) -> String,
    pub rng: &'a mut Rng,
}

impl Writer<'_> {
    pub fn write(mut self, rule: &str) -> String {
        let mut text = String::new();
        let flags = if self.habits.extreme { &["extreme"][..] } else { &[] };
        self.expand(rule, flags, &mut text);
        text
    }

    pub fn write_card(mut self, card: &Alternative) -> String {
        let mut text = String::new();
        self.fill(card, &[], &mut text);
        text
    }

    fn expand(&mut self, rule: &str, flags: &[&'static str], text: &mut String) {
        let alternatives = RULES.get(rule).unwrap_or_else(|| panic!("no rule `{rule}`"));
        let lax = self.is_lax();
        let weight = |it: &Alternative| match self.allows(it, flags, lax) {
            true if it.needs.contains(&ROOM) => it.number * self.habits.nesting,
            true => it.number,
            false => 0,
        };
        let weights: Vec<u32> = alternatives.iter().map(weight).collect();
        let mut ticket = self.rng.below(weights.iter().sum::<u32>().max(1));
        let drawn = weights.iter().position(|&weight| {
            let hit = ticket < weight;
            ticket = ticket.saturating_sub(weight);
            hit
        });
        // Only carelessness leads to a rule with no way on, and the validator then has the word.
        self.fill(&alternatives[drawn.unwrap_or(0)], flags, text);
    }

    fn fill(&mut self, alternative: &Alternative, flags: &[&'static str], text: &mut String) {
        self.habits.room =
            self.habits.room.saturating_sub(alternative.needs.contains(&ROOM).into());
        for piece in &alternative.pieces {
            match piece {
                Piece::Text(literal) => *text += literal,
                &Piece::Number(low, high) => {
                    *text += &(low + self.rng.between(0, high.abs_diff(low)) as i32).to_string();
                }
                Piece::Slug(sort) => *text += &format!("\"{}\"", (self.slug)(sort, self.rng)),
                Piece::Rule(rule, changes) => self.expand(rule, &changed(flags, changes), text),
                Piece::Optional(inner) => {
                    let lax = self.is_lax();
                    if self.allows(inner, flags, lax) && self.rng.one_in(inner.number) {
                        self.fill(inner, flags, text);
                    }
                }
            }
        }
    }

    fn is_lax(&mut self) -> bool {
        self.habits.careless && self.rng.one_in(4)
    }

    fn allows(&self, alternative: &Alternative, flags: &[&str], lax: bool) -> bool {
        alternative.needs.iter().all(|&need| match need.strip_prefix('!') {
            None if need == ROOM => self.habits.room > 0,
            None => lax || flags.contains(&need),
            Some(flag) => lax || !flags.contains(&flag),
        })
    }
}

fn changed(flags: &[&'static str], changes: &[&'static str]) -> Vec<&'static str> {
    let cleared = |flag: &str| changes.iter().any(|it| it.strip_prefix('-') == Some(flag));
    let set = changes.iter().filter_map(|change| change.strip_prefix('+'));
    flags.iter().copied().filter(|flag| !cleared(flag)).chain(set).collect()
}
