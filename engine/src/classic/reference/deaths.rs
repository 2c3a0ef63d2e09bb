//! The death check (section 3).

use super::select::{Context, Ids};
use super::side::Side;
use super::triggers::Event;
use super::{Action, Character, Flow, Reference};

/// A minion that a death check has removed.
struct Corpse {
    minion: Character,
    index: usize,
}

impl Action<'_> {
    pub(super) fn check_deaths(&mut self) -> Flow {
        while self.game.sides.iter().any(Side::has_newly_dying) {
            let corpses = self.game.remove_dying();
            self.game.update()?;
            corpses.iter().try_for_each(|corpse| self.resolve_death(corpse))?;
        }
        Ok(())
    }

    fn resolve_death(&mut self, Corpse { minion, index }: &Corpse) -> Flow {
        let death = Event::Death(minion.card, minion.controller);
        let witnesses = self.game.list(death);

        let context = Context {
            card: Some((minion.card, minion.controller)),
            grave: Some(*index),
            ..Context::of(minion.controller)
        };
        if let Some(card) = minion.text().filter(|card| !card.deathrattle.is_empty()) {
            self.run_trigger(card.deathrattle, context)?;
        }
        let mut granted: Vec<_> =
            minion.grants().filter(|(grant, _)| grant.on().is_none()).collect();
        granted.sort();
        for (grant, _) in granted {
            self.run_trigger(grant.effects(), context)?;
        }

        self.run_list(&witnesses, death)?;
        self.raise(Event::AfterDeath(minion.card, minion.controller))
    }
}

impl Side {
    fn has_newly_dying(&self) -> bool {
        (self.hero.is_dying() && !self.lost)
            || self.board.iter().any(Character::is_dying)
            || self.weapon.is_some_and(|weapon| weapon.durability <= 0)
    }
}

impl Reference {
    /// Step 1. Returns the minions in order of play.
    fn remove_dying(&mut self) -> Vec<Corpse> {
        for side in &mut self.sides {
            side.weapon.take_if(|weapon| weapon.durability <= 0);
            if side.hero.is_dying() {
                side.lost = true;
                side.hero.marked = true;
            }
        }
        let mut dying: Ids = self.minions().filter(|m| m.is_dying()).map(|m| m.id).collect();
        dying.sort();
        let removed = dying.into_iter().filter_map(|id| self.remove(id));
        removed.map(|(minion, index)| Corpse { minion, index }).collect()
    }
}
