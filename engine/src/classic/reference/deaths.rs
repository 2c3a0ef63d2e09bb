//! The death check (section 3).

use super::select::{Context, Ids};
use super::side::Side;
use super::triggers::Event;
use super::{Action, Character, Flow, Id, Reference};

/// A minion that a death check or a full zone has removed.
#[derive(Clone, Debug)]
pub(super) struct Corpse {
    minion: Character,
    index: usize,
}

impl Action<'_> {
    pub(super) fn check_deaths(&mut self) -> Flow {
        while self.game.sides.iter().any(Side::has_newly_dying) || !self.game.corpses.is_empty() {
            (self.game.rulings.start_lingering)(self.game);
            self.game.remove_dying();
            self.game.update()?;

            let mut corpses = std::mem::take(&mut self.game.corpses);
            corpses.sort_by_key(|corpse| corpse.minion.id);
            corpses.iter().try_for_each(|corpse| self.resolve_death(corpse))?;
            self.game.end_lingering()?;
        }
        Ok(())
    }

    fn resolve_death(&mut self, Corpse { minion, index }: &Corpse) -> Flow {
        let death = Event::Death(minion.card, minion.controller);
        let witnesses = self.game.list(death);

        let printed = minion.text().map(|card| card.deathrattle).filter(|text| !text.is_empty());
        let mut granted: Vec<_> =
            minion.grants().filter(|(grant, _)| grant.on().is_none()).collect();
        granted.sort();
        self.summoned_at_grave = 0;
        for deathrattle in printed.into_iter().chain(granted.iter().map(|(it, _)| it.effects())) {
            let context = Context {
                card: Some((minion.card, minion.controller)),
                grave: Some((self.game.rulings.deathrattle_index)(*index, self.summoned_at_grave)),
                ..Context::of(minion.controller)
            };
            self.run_trigger(deathrattle, context)?;
        }

        self.run_list(&witnesses, death)?;
        self.raise(Event::AfterDeath { card: minion.card, side: minion.controller, index: *index })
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
    /// Takes a minion out of play, for step 3 to run its death. An update must follow.
    pub(super) fn remove_dead(&mut self, id: Id) {
        if let Some((minion, index)) = self.remove(id) {
            self.corpses.push(Corpse { minion, index });
        }
    }

    /// Step 1.
    fn remove_dying(&mut self) {
        for side in &mut self.sides {
            side.weapon.take_if(|weapon| weapon.durability <= 0);
            if side.hero.is_dying() {
                side.lost = true;
                side.hero.marked = true;
            }
        }
        let mut dying: Ids = self.minions().filter(|m| m.is_dying()).map(|m| m.id).collect();
        dying.sort();
        dying.into_iter().for_each(|id| self.remove_dead(id));
    }
}
