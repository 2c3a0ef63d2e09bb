//! Draws a board with text.

use std::fmt::{self, Formatter};

use anstyle::{AnsiColor, Style};
use stoker_engine::Player;

use super::{Board, Piece, Side};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const HURT: Style = AnsiColor::Red.on_default();
const WIDTH: usize = 100;
const MARGIN: &str = "    ";

/// `{:#}` draws it with a terminal's styles.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let dim = styled(out, DIM);
        let [first, second] = &self.sides;
        writeln!(out, "  {dim}── {} ──{dim:#}", self.status())?;
        player(out, self, Player::First, first)?;
        minions(out, &first.minions)?;
        if !first.minions.is_empty() || !second.minions.is_empty() {
            writeln!(out, "{MARGIN}{dim}{}{dim:#}", "╌".repeat(32))?;
        }
        minions(out, &second.minions)?;
        player(out, self, Player::Second, second)
    }
}

fn styled(out: &Formatter<'_>, style: Style) -> Style {
    if out.alternate() { style } else { Style::new() }
}

fn player(out: &mut Formatter<'_>, board: &Board, player: Player, side: &Side) -> fmt::Result {
    let [bold, dim] = [BOLD, DIM].map(|style| styled(out, style));
    let marker = if board.is_to_move(player) { '>' } else { ' ' };
    let (hero, health) = (&side.hero, side.hero.health.unwrap_or_default());
    let class = side.holdings.as_ref().map(|held| format!(", {}", held.class)).unwrap_or_default();
    let style = styled(out, health_style(hero));
    write!(
        out,
        "  {marker} {bold}player {player}{class}{bold:#}: health {style}{health}{style:#}"
    )?;
    for (name, value) in [("armor", hero.armor), ("Attack", hero.attack)] {
        value.iter().try_for_each(|value| write!(out, ", {name} {value}"))?;
    }
    let Some(held) = &side.holdings else { return writeln!(out) };
    writeln!(out, ", mana {}/{}, deck {}{}", held.mana, held.crystals, held.deck, tags(hero))?;
    for (name, pieces) in [
        ("power", std::slice::from_ref(&held.power)),
        ("weapon", held.weapon.as_slice()),
        ("secrets", &held.secrets),
        ("hand", &held.hand),
    ] {
        let items: Vec<String> = pieces.iter().map(item).collect();
        for (row, text) in wrap(&items, ", ", WIDTH - 16).iter().enumerate() {
            writeln!(out, "{MARGIN}  {dim}{:8}{dim:#}{text}", if row == 0 { name } else { "" })?;
        }
    }
    Ok(())
}

fn health_style(piece: &Piece) -> Style {
    if piece.damaged { HURT } else { Style::new() }
}

fn stats(piece: &Piece) -> Option<String> {
    Some(format!("{}/{}", piece.attack?, piece.health?))
}

fn tags(piece: &Piece) -> String {
    if piece.tags.is_empty() { String::new() } else { format!(" [{}]", piece.tags.join(", ")) }
}

fn item(piece: &Piece) -> String {
    let numbers = stats(piece).or(piece.cost.map(|cost| format!("({cost})")));
    let numbers = numbers.map(|text| format!(" {text}")).unwrap_or_default();
    format!("{}{numbers}{}", piece.name(), tags(piece))
}

/// Fills lines of `width` characters, breaking only between items.
fn wrap(items: &[impl AsRef<str>], separator: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items.iter().map(AsRef::as_ref) {
        let added = separator.len() + item.chars().count();
        match lines.last_mut().filter(|line| line.chars().count() + added <= width) {
            Some(line) => line.extend([separator, item]),
            None => lines.push(item.to_owned()),
        }
    }
    lines
}

/// A row of boxes, each with its place on top and its stats at the bottom.
fn minions(out: &mut Formatter<'_>, row: &[Piece]) -> fmt::Result {
    const NAME_WIDTH: usize = 11;
    let dim = styled(out, DIM);
    let words = |text: &str| wrap(&text.split_whitespace().collect::<Vec<_>>(), " ", NAME_WIDTH);
    let mut boxes: Vec<Vec<(String, Style)>> = Vec::new();
    for minion in row {
        let name = words(minion.name()).into_iter().map(|line| (line, Style::new()));
        let tags = minion.tags.iter().flat_map(|tag| words(tag)).map(|line| (line, dim));
        let stats = stats(minion).map(|stats| (stats, styled(out, health_style(minion).bold())));
        boxes.push(name.chain(tags).chain(stats).collect());
    }
    let Some(height) = boxes.iter().map(Vec::len).max() else { return Ok(()) };

    let mut lines = vec![String::from(MARGIN); height + 2];
    for (place, mut body) in (1..).zip(boxes) {
        let width = body.iter().map(|(text, _)| text.chars().count()).fold(5, usize::max);
        while body.len() < height {
            body.insert(body.len().saturating_sub(1), Default::default());
        }
        lines[0] += &format!("┌{place:─^width$}┐");
        for (line, (text, style)) in lines[1..].iter_mut().zip(body) {
            *line += &format!("│{style}{text:^width$}{style:#}│");
        }
        lines[height + 1] += &format!("└{}┘", "─".repeat(width));
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}
