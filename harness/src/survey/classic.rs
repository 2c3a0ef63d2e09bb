//! Surveys under the `classic` rules.

use std::cmp::Reverse;

use stoker_engine::classic::{CardId, Format, Kind};
use stoker_search::classic::generate::Playthrough;
use stoker_search::classic::shrink::Editor;

use super::terrain::Terrain;
use crate::stress::classic::{Classic, declared};
use crate::stress::trace::Tag;

/// How many cards are tried in the place of one, by the rules alone.
const CANDIDATES: usize = 50;

impl Terrain for Classic {
    const CASES: u64 = 10_000;
    const SECOND_LOOKS: u32 = 40;

    fn truncated(&self, game: &Playthrough, step: usize) -> Playthrough {
        game.truncated(step)
    }

    fn without_step(&self, game: &Playthrough, step: usize) -> Option<Playthrough> {
        Editor::new(game, &self.pool).without_move(step.checked_sub(1)?)
    }

    fn resumed_after(&self, game: &Playthrough, step: usize) -> Option<Playthrough> {
        let is_left = (1..game.operation_count()).contains(&step);
        is_left.then(|| Editor::new(game, &self.pool).resumed_after(step))?
    }

    fn without_fatigue(
        &self,
        game: &Playthrough,
        is_harmless: impl Fn(&str) -> bool,
    ) -> Option<(Playthrough, Tag)> {
        let (start, end, named) = (game.start(), game.end().position, game.named_cards());
        let draws = [0, 1].map(|it| (end.sides[it].fatigue - start.sides[it].fatigue) as usize);
        let cards = self.pool.cards().iter().map(|&card| start.format.card(card));
        let cards = cards
            .filter(|it| draws != [0; 2] && is_harmless(it.id.slug()) && !named.contains(&it.id));
        let filler = cards
            .min_by_key(|it| (it.mechanics().iter().count(), it.cost, Reverse(it.id.slug())))?
            .id;
        // One more, for a simulator that draws too many.
        let copies = draws.map(|draws| draws + usize::from(draws > 0));
        let longer = Editor::new(game, &self.pool).with_longer_decks(filler, copies)?;
        Some((longer, filler.slug()))
    }

    fn format(&self) -> &Format {
        self.pool.format()
    }

    fn cards(&self) -> Vec<Tag> {
        let powers = self.pool.classes().iter().filter_map(|class| Some(class.hero_and_power()?.1));
        let is_used =
            |&power: &_| self.pool.allows_chance() || !self.format().involves_chance(power);
        let cards = self.pool.cards().iter().copied().chain(powers.filter(is_used));
        cards.map(CardId::slug).collect()
    }

    fn excluding(&self, is_excluded: impl Fn(&str) -> bool) -> Classic {
        // With nothing left, the logs stay as they were, and are all turned down.
        let pool = self.pool.keeping(|card| !is_excluded(card.slug()));
        Classic { pool: pool.unwrap_or_else(|_| self.pool.clone()), ..*self }
    }

    fn named(&self, game: &Playthrough) -> Vec<Tag> {
        let mut slugs: Vec<_> = game.named_cards().into_iter().map(CardId::slug).collect();
        slugs.sort_unstable();
        slugs.dedup();
        slugs
    }

    fn keeping(&self, game: &Playthrough, keep: impl Fn(&str) -> bool) -> Option<Playthrough> {
        Editor::new(game, &self.pool).keeping(|card| keep(card.slug()))
    }

    fn substitutes(&self, game: &Playthrough, card: &str) -> Vec<Playthrough> {
        let format = &game.start().format;
        let Ok(old) = format.find(card).map(|card| format.card(card)) else { return Vec::new() };
        let kind = if old.kind == Kind::HeroPower { Kind::Spell } else { old.kind };
        let named = game.named_cards();
        let mut others: Vec<_> = self.pool.cards().iter().map(|&it| format.card(it)).collect();
        others.retain(|new| !named.contains(&new.id));
        others.sort_by_cached_key(|new| {
            let shared = (new.mechanics() & old.mechanics()).iter().count()
                + usize::from(new.overload > 0 && old.overload > 0);
            let unshared = (new.mechanics() ^ old.mechanics()).iter().count();
            let gap =
                new.attack.abs_diff(old.attack).saturating_add(new.health.abs_diff(old.health));
            // Cards that share anything come first, so that the others of a keyword are among them.
            (Reverse(shared.min(1)), new.kind != kind, unshared, gap, new.cost.abs_diff(old.cost))
        });
        let editor = Editor::new(game, &self.pool);
        let games = others.iter().filter_map(|new| editor.substituted(old.id, new.id));
        games.filter(|it| it.operation_count() == game.operation_count()).take(CANDIDATES).collect()
    }

    fn heroes(&self, game: &Playthrough) -> Vec<(Tag, Playthrough)> {
        let start = game.start();
        let alone = start.sides.iter().filter_map(|side| {
            let game = declared::set_up(&start.format.position([side.class; 2]))?;
            Some((side.class.hero_and_power()?.0.slug(), game))
        });
        alone.collect()
    }
}
