//! How a format's rows are mixed from the named vectors that a network stores.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use stoker_engine::classic::Format;
use strum::VariantArray;

use super::facts::{Fact, Portrait, interpolate};
use super::rows::{Gauge, Row, Scale, Side, Zone};
use crate::classic::per_format::PerFormat;

/// Where a vector is used, such as `enemy board`, and the fact that it stands for.
pub type Name = (String, String);

pub struct Layout {
    /// By vector.
    pub names: Vec<Name>,
    /// Each row that can occur, with its vectors and their amounts.
    pub recipes: Vec<(Row, Vec<(u32, f32)>)>,
}

impl Layout {
    pub fn of(format: &'static Format) -> Arc<Layout> {
        static KEPT: PerFormat<Layout> = PerFormat::new();
        KEPT.get(format, || Layout::new(format))
    }

    fn new(format: &Format) -> Layout {
        let mut layout = Layout { names: Vec::new(), recipes: Vec::new() };
        let portraits = Portrait::all(format);
        for &side in Side::VARIANTS {
            for &gauge in Gauge::VARIANTS {
                let (lowest, highest) = gauge.scale().ends();
                let facts = |reading: i32| match gauge.scale() {
                    Scale::Knots(knots) => interpolate("", knots, reading as f32),
                    Scale::Cases(_) => vec![(reading.to_string(), 1.0)],
                };
                let rows = (lowest..=highest).map(|it| (gauge.at(side, it), facts(it)));
                layout.add_place(&format!("{side} {gauge}"), rows);
            }
            for &zone in Zone::VARIANTS {
                let rows = portraits.iter().filter_map(|(card, portrait)| {
                    Some((zone.with(side, *card), portrait.in_zone(zone)?))
                });
                layout.add_place(&format!("card in {side} {zone}"), rows);
            }
        }
        layout
    }

    fn add_place(&mut self, place: &str, rows: impl Iterator<Item = (Row, Vec<Fact>)>) {
        let mut vectors = FxHashMap::default();
        for (row, facts) in rows {
            let recipe = facts.into_iter().map(|(fact, amount)| {
                let vector = vectors.entry(fact).or_insert_with_key(|fact: &String| {
                    self.names.push((place.into(), fact.clone()));
                    self.names.len() as u32 - 1
                });
                (*vector, amount)
            });
            self.recipes.push((row, recipe.collect()));
        }
    }
}
