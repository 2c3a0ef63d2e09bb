//! The board, with what differs from an earlier one marked.

use std::slice;

use maud::{Markup, html};
use stoker_engine::Player;

use crate::board::{Board, Holdings, Piece};
use crate::commands::view::changes::{Change, Fate, changes};

pub fn board(before: &Board, after: &Board, involved: &[(Player, u8)]) -> Markup {
    let [first, second] = Player::BOTH.map(|player| side(before, after, player, involved));
    html! {
        div.board {
            (first)
            p.status.over[after.outcome.is_some()] { span { (after.status()) } }
            (second)
        }
    }
}

fn side(before: &Board, after: &Board, player: Player, involved: &[(Player, u8)]) -> Markup {
    let (old, new) = (&before.sides[player], &after.sides[player]);
    let is_involved =
        |place: usize| involved.iter().any(|&(owner, at)| (owner, at.into()) == (player, place));
    let hero = Change {
        fate: Fate::Stayed { before: &old.hero, after: &new.hero },
        involved: is_involved(0),
    };
    let minions = changes(&old.minions, &new.minions, |index| is_involved(index + 1));
    let held = old.holdings.as_ref().zip(new.holdings.as_ref());
    let mut places = 1..;
    html! {
        section.side.active[after.is_to_move(player)] data-player=(player) {
            @if let Some((old, new)) = held {
                div.hand { (row("card", &old.hand, &new.hand)) }
            }
            div.home {
                div.owner {
                    b { "Player " (player) }
                    @if let Some((_, new)) = held { span { (new.class) } }
                }
                div.gear {
                    (piece("hero", hero, None))
                    @if let Some((old, new)) = held {
                        (row("weapon", old.weapon.as_slice(), new.weapon.as_slice()))
                        (row("power", slice::from_ref(&old.power), slice::from_ref(&new.power)))
                        (row("secret", &old.secrets, &new.secrets))
                    }
                }
                @if let Some((old, new)) = held { (supplies(old, new)) }
            }
            div.minions {
                @for change in minions {
                    @let place = if let Fate::Left(_) = change.fate { None } else { places.next() };
                    (piece("minion", change, place))
                }
            }
        }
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

fn row(kind: &str, before: &[Piece], after: &[Piece]) -> Markup {
    html! { @for change in changes(before, after, |_| false) { (piece(kind, change, None)) } }
}

fn piece(kind: &str, Change { fate, involved }: Change, place: Option<u8>) -> Markup {
    let (old, new, mark) = match fate {
        Fate::Came(piece) => (piece, piece, Some("new")),
        Fate::Left(piece) => (piece, piece, Some("gone")),
        Fate::Stayed { before, after } => {
            let alike = Piece { order: after.order, ..before.clone() } == *after;
            (before, after, (!alike).then_some("changed"))
        }
    };
    let health = if kind == "weapon" { "durability" } else { "health" };
    let taunts = new.tags.iter().any(|tag| tag == "Taunt");
    html! {
        div.piece.(kind).involved[involved].taunt[taunts]
            data-mark=[mark] data-card=[new.card] data-place=[place]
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
