//! Writes cards in TOML.

use std::fmt::Write;

use toml::Value;

use super::Format;
use super::pack::VERSION;
use crate::classic::CardId;
use crate::classic::language::Text;

/// Lists that would pass this column are broken into lines.
const WIDTH: usize = 100;
const INDENT: usize = 2;

impl Format {
    /// These cards as a pack, which [`Format::with_pack`] reads.
    pub fn pack(&self, cards: &[CardId]) -> String {
        let mut pack = format!("pack = {VERSION}\n");
        for &card in cards.iter().filter(|&&card| self.contains(card)) {
            _ = writeln!(pack, "\n[cards.{card}]");
            for (field, value) in value_of(&self.card(card).text).as_table().into_iter().flatten() {
                _ = write!(pack, "{field} = ");
                write_broken(&mut pack, value, 0);
                pack.push('\n');
            }
        }
        pack
    }
}

/// A card as an inline table in ASCII.
pub(super) fn one_line(text: &Text) -> String {
    let escape = |character: char| match u32::from(character) {
        0..0x80 => character.to_string(),
        code => format!("\\U{code:08X}"),
    };
    value_of(text).to_string().chars().map(escape).collect()
}

fn value_of(text: &Text) -> Value {
    Value::try_from(text).expect("TOML can hold every text")
}

/// Only lists are broken, so that readers of TOML 1.0 can read it too.
fn write_broken(pack: &mut String, value: &Value, indent: usize) {
    let (inline, column) =
        (value.to_string(), pack.len() - pack.rfind('\n').map_or(0, |at| at + 1));
    let is_nested = |values: &[Value]| values.iter().any(|it| it.is_table() || it.is_array());
    match value {
        _ if column + inline.len() < WIDTH => pack.push_str(&inline),
        Value::Array(values) if is_nested(values) || values.len() > 3 => {
            pack.push('[');
            for value in values {
                _ = write!(pack, "\n{:1$}", "", indent + INDENT);
                write_broken(pack, value, indent + INDENT);
                pack.push(',');
            }
            _ = write!(pack, "\n{:indent$}]", "");
        }
        Value::Table(table) if !table.is_empty() => {
            for (index, (key, value)) in table.iter().enumerate() {
                _ = write!(pack, "{} {key} = ", if index == 0 { '{' } else { ',' });
                write_broken(pack, value, indent);
            }
            pack.push_str(" }");
        }
        _ => pack.push_str(&inline),
    }
}
