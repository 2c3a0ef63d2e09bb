//! The death check, and deathrattles (section 3).

use super::context::{Event, names};
use super::side::{Side, Weapon};
use super::{Action, Character, Context, Flow, Id, Reference};
use crate::Player;
use crate::classic::language::{Doubled, Effect, Moment, Passive};
use crate::classic::{CardId, Format, Kind, limits};

/// What has left play, and takes its turn in step 3.
#[derive(Clone, Debug)]
pub(super) enum Corpse {
    Minion { minion: Character, index: usize },
    Weapon { weapon: Weapon, player: Player },
}

impl Action<'_> {
    pub(super) fn check_deaths(&mut self) -> Flow {
        while self.game.sides.iter().any(Side::has_newly_dying)
            || !self.game.underway.corpses.is_empty()
        {
            self.check_deaths_once()?;
        }
        Ok(())
    }

    /// One round of a death check. Another may be under way around it.
    pub(super) fn check_deaths_once(&mut self) -> Flow {
        let lingering = (self.game.rulings.start_lingering)(self.game);
        self.game.remove_dying();
        self.game.update()?;

        let mut corpses = std::mem::take(&mut self.game.underway.corpses);
        corpses.sort_by_key(|corpse| match corpse {
            Corpse::Minion { minion, .. } => minion.id,
            Corpse::Weapon { weapon, .. } => weapon.id,
        });
        for corpse in corpses {
            match corpse {
                Corpse::Minion { minion, index } => self.resolve_death(&minion, index)?,
                Corpse::Weapon { weapon, player } => {
                    self.run_weapon_deathrattle(weapon.card, player)?
                }
            }
        }
        self.game.end_lingering(&lingering)
    }

    fn resolve_death(&mut self, minion: &Character, index: usize) -> Flow {
        let event = |moment, index| Event {
            grave: Some(index),
            ..Event::of_card(moment, minion.controller, minion.card)
        };
        let of_enclosing_death = std::mem::take(&mut self.summoned_at_grave);
        let death = event(Moment::Death, index);
        let (witnesses, newest) = (self.list(&death), self.game.newest);
        self.game.grow_cards_in_hands(minion.controller);
        self.run_deathrattles(minion, Some(index))?;
        self.run_list(&witnesses, &death)?;
        let aftermath = event(Moment::AfterDeath, (self.game.rulings.after_death_index)(index));
        let mut witnesses = self.list(&aftermath);
        witnesses.retain(|entry| entry.bearer <= newest);
        self.run_list(&witnesses, &aftermath)?;
        self.summoned_at_grave = of_enclosing_death;
        Ok(())
    }

    pub(super) fn run_deathrattles_in_play(&mut self, id: Id) -> Flow {
        let Some(minion) = self.game.find(id).cloned() else { return Ok(()) };
        self.run_deathrattles(&minion, None)
    }

    /// A minion that has died comes with its remembered index.
    fn run_deathrattles(&mut self, minion: &Character, index: Option<usize>) -> Flow {
        let player = minion.controller;
        let runs = if self.game.doublings(player, Doubled::Deathrattles) > 0 { 2 } else { 1 };
        for (card, effects) in minion.deathrattles(self.format) {
            for _ in 0..runs {
                let moved_on = self.game.rulings.deathrattle_index;
                let grave = index.map(|index| moved_on(index, self.summoned_at_grave));
                let context = Context {
                    this: Some(minion.id),
                    event: Event { grave, ..deathrattle_event(player, minion.card) },
                    ..Context::new(player, card)
                };
                self.run_trigger(effects, &context)?;
            }
        }
        Ok(())
    }

    fn run_weapon_deathrattle(&mut self, card: CardId, player: Player) -> Flow {
        let effects = &self.format.card(card).text.deathrattle;
        if effects.is_empty() {
            return Ok(());
        }
        let event = deathrattle_event(player, card);
        self.run_trigger(effects, &Context { event, ..Context::new(player, card) })
    }
}

fn deathrattle_event(player: Player, card: CardId) -> Event {
    Event { player: Some(player), card: Some(card), ..Event::default() }
}

impl Character {
    /// In running order, each with the card on which it is written.
    pub(super) fn deathrattles<'f>(
        &self,
        format: &'f Format,
    ) -> impl Iterator<Item = (CardId, &'f [Effect])> {
        let printed = (self.is_minion && !self.silenced)
            .then(|| (self.card, &format.card(self.card).text.deathrattle[..]));
        let attached = self.attachments.iter().filter_map(move |attached| {
            let attachment = format.card(attached.card).text.attachment.as_ref()?;
            Some((attached.card, &attachment.deathrattle[..]))
        });
        printed.into_iter().chain(attached).filter(|(_, effects)| !effects.is_empty())
    }
}

impl Side {
    fn has_newly_dying(&self) -> bool {
        (self.hero.is_dying() && !self.lost)
            || self.board.iter().any(Character::is_dying)
            || self.has_worn_out_weapon()
    }

    fn has_worn_out_weapon(&self) -> bool {
        self.weapon.is_some_and(|weapon| weapon.durability <= 0)
    }
}

impl Reference {
    /// Takes a minion out of play, for step 3 to run its death. An update must follow.
    pub(super) fn remove_dead(&mut self, id: Id) {
        let Some((minion, index)) = self.remove(id) else { return };
        if self.format.watched().contains(&minion.card) && !self.died.contains(&minion.card) {
            self.died.push(minion.card);
        }
        let dead = &mut self.sides[minion.controller].dead;
        if self.format.records_dead() && dead.len() < limits::DEAD {
            dead.push(minion.card);
        }
        self.underway.corpses.push(Corpse::Minion { minion, index });
    }

    /// Step 1.
    fn remove_dying(&mut self) {
        for player in Player::BOTH {
            let side = &mut self.sides[player];
            if side.hero.is_dying() {
                side.lost = true;
                side.hero.marked = true;
            }
            if side.has_worn_out_weapon() {
                self.destroy_weapon(player);
            }
        }
        let mut dying: Vec<Id> = self.minions().filter(|m| m.is_dying()).map(|m| m.id).collect();
        dying.sort();
        dying.into_iter().for_each(|id| self.remove_dead(id));
    }

    fn grow_cards_in_hands(&mut self, side_of_death: Player) {
        for holder in Player::BOTH {
            for held in &mut self.sides[holder].hand {
                let card = self.format.card(held.card);
                for passive in &card.text.passives {
                    if let Passive::Grows { deaths, attack } = *passive
                        && card.kind == Kind::Minion
                        && names(deaths, holder, side_of_death)
                    {
                        held.add_attack(attack);
                    }
                }
            }
        }
    }
}
