//! The board, with what differs from an earlier one marked.

use maud::{Markup, PreEscaped, html};
use stoker_engine::Player;

use super::changes::{Called, Change, Changes, Exit, Fate, Rows};
use super::{Board, Holdings};

pub const COLOURS: &str = include_str!("colours.css");
pub const BOARD_STYLE: &str = include_str!("board.css");
const INSET_STYLE: &str = include_str!("inset.css");

impl Board {
    /// A picture to put into another page, such as a notebook. Its style stays within it, and all
    /// text that users wrote is escaped.
    pub fn to_html(&self) -> String {
        let own_colours = COLOURS.replace(":root", "&");
        let style = format!(".stoker-board {{\n{own_colours}{BOARD_STYLE}}}\n{INSET_STYLE}");
        // The other two classes keep a notebook from reading a name with `$` as a formula.
        let picture = html! {
            div.stoker-board.tex2jax_ignore.mathjax_ignore {
                style { (PreEscaped(style)) }
                (board(self, self, &Changes::none(self)))
            }
        };
        picture.into_string()
    }
}

pub fn board(before: &Board, after: &Board, changes: &Changes) -> Markup {
    let [first, second] =
        Player::BOTH.map(|player| side(before, after, player, &changes.0[player]));
    html! {
        div.board {
            (first)
            p.status.over[after.outcome.is_some()] { span { (after.status()) } }
            (second)
        }
    }
}

fn side(before: &Board, after: &Board, player: Player, rows: &Rows) -> Markup {
    let (old, new) = (&before.sides[player], &after.sides[player]);
    let held = old.holdings.as_ref().zip(new.holdings.as_ref());
    html! {
        section.side.active[after.is_to_move(player)] data-player=(player) {
            @if held.is_some() { div.hand { (row("card", &rows.hand)) } }
            @if !rows.choices.is_empty() {
                div.choices {
                    span { "Tracking shows" }
                    @for (number, change) in (1_u8..).zip(&rows.choices) {
                        (piece("choice", change, Some(number.to_string())))
                    }
                }
            }
            div.home {
                div.owner {
                    b { "Player " (player) }
                    @if let Some((_, new)) = held { span { (new.class) } }
                }
                div.gear {
                    (row("hero", &rows.hero))
                    (row("weapon", &rows.weapon))
                    (row("power", &rows.power))
                    (row("secret", &rows.secrets))
                }
                @if let Some((old, new)) = held { (supplies(old, new)) }
            }
            div.minions {
                @for change in &rows.minions { (piece("minion", change, Some(places(change)))) }
            }
        }
    }
}

/// The number by which the operation calls a minion, and then its new place if that is another.
fn places(change: &Change) -> String {
    let (called, number) = match change.called {
        Some(Called::Place(place)) => (place.to_string(), Some(place)),
        Some(Called::At(place)) => (format!("at {place}"), Some(place)),
        None if change.place.is_none() => ("new".into(), None),
        None => (String::new(), None),
    };
    match change.place.filter(|&place| Some(place) != number) {
        Some(place) => format!("{called}→{place}"),
        None => called,
    }
}

fn supplies(old: &Holdings, new: &Holdings) -> Markup {
    let crystal = |index| if index < new.mana { "◆" } else { "◇" };
    html! {
        div.supplies {
            i aria-hidden="true" {
                @for index in 0..new.crystals.max(new.mana) { (crystal(index)) }
            }
            span.changed[(old.mana, old.crystals) != (new.mana, new.crystals)] {
                "mana " (new.mana) "/" (new.crystals)
            }
            span.changed[old.deck != new.deck] { "deck " (new.deck) }
        }
    }
}

fn row(kind: &str, changes: &[Change]) -> Markup {
    html! { @for change in changes { (piece(kind, change, None)) } }
}

fn piece(kind: &str, change: &Change, place: Option<String>) -> Markup {
    let new = &change.piece;
    let (old, mark) = match &change.fate {
        Fate::Came => (new, Some("new")),
        Fate::Left(_) => (new, Some("gone")),
        Fate::Stayed { before } => (before, (before != new).then_some("changed")),
    };
    let badge = match change.fate {
        Fate::Left(Exit::Died) => Some("died"),
        Fate::Left(Exit::ToHand) => Some("to hand"),
        Fate::Left(Exit::Transformed) => Some("replaced"),
        Fate::Left(Exit::ChangedSides) => Some("moved"),
        Fate::Left(Exit::Other) | Fate::Came => mark.filter(|_| kind == "minion"),
        Fate::Stayed { .. } => None,
    };
    let health = if kind == "weapon" { "durability" } else { "health" };
    let taunts = new.tags.iter().any(|tag| tag == "Taunt");
    html! {
        div.piece.(kind).involved[change.involved].taunt[taunts]
            data-mark=[mark] data-badge=[badge] data-card=[new.card] data-place=[place]
            tabindex=[new.card.map(|_| 0)]
        {
            (number("cost", old.cost, new.cost, false))
            span.name { (if new.card.is_some() { new.name() } else { kind }) }
            @if !new.tags.is_empty() || !old.tags.is_empty() {
                span.tags {
                    @for tag in &new.tags {
                        @if old.tags.contains(tag) { em { (tag) } } @else { ins { (tag) } }
                    }
                    @for tag in &old.tags {
                        @if !new.tags.contains(tag) { del { (tag) } }
                    }
                }
            }
            @if new.health.is_some() {
                span.stats {
                    (number("attack", old.attack, new.attack, false))
                    (number("armor", old.armor, new.armor, false))
                    (number(health, old.health, new.health, new.damaged))
                }
            }
        }
    }
}

/// A value with its change. One that has just fallen to nothing, such as armor, shows as 0.
fn number(name: &str, before: Option<i32>, after: Option<i32>, hurt: bool) -> Markup {
    let value = after.unwrap_or(0);
    let change = value - before.unwrap_or(0);
    html! {
        @if before.or(after).is_some() {
            b.(name).hurt[hurt] title=(name) {
                (value)
                @if change != 0 { sup { (format!("{change:+}")) } }
            }
        }
    }
}
