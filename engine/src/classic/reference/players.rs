//! A player's weapon, secrets, armor, hero power and boons ("On cards and players" and "Boons").

use super::action::bound;
use super::context::Event;
use super::deaths::Corpse;
use super::queries::Origin;
use super::side::{Secret, Weapon};
use super::{Action, Context, Flow, Id, Reference};
use crate::Player;
use crate::classic::language::{Moment, Query};
use crate::classic::{Card, CardId, Kind, limits};

impl Reference {
    pub(super) fn equip(&mut self, player: Player, card: CardId) -> Flow {
        self.destroy_weapon(player);
        let printed = self.format.card(card);
        let (attack, durability) = (printed.attack.into(), printed.health.into());
        let id = self.next_id();
        self.sides[player].weapon = Some(Weapon { id, card, attack, durability, bonus: 0 });
        self.update()
    }

    /// An update must follow.
    pub(super) fn destroy_weapon(&mut self, player: Player) {
        if let Some(weapon) = self.sides[player].weapon.take() {
            self.underway.corpses.push(Corpse::Weapon { weapon, player });
        }
    }

    pub(super) fn change_weapon(&mut self, player: Player, attack: i32, durability: i32) -> Flow {
        if let Some(weapon) = &mut self.sides[player].weapon {
            weapon.change(attack, durability);
        }
        self.update()
    }

    /// A secret that was taken from play comes with its id.
    pub(super) fn set_secret(&mut self, player: Player, card: CardId, id: Option<Id>) -> Flow {
        let side = &self.sides[player];
        if side.has_secret(card) || side.secrets.len() >= limits::SECRETS {
            return Ok(());
        }
        let id = id.unwrap_or_else(|| self.next_id());
        let secrets = &mut self.sides[player].secrets;
        secrets.push(Secret { id, card });
        secrets.sort_by_key(|secret| secret.id);
        self.update()
    }

    pub(super) fn set_power(&mut self, player: Player, power: CardId) {
        self.sides[player].power = power;
        if player == self.mover {
            self.power_used = false;
        }
    }

    pub(super) fn give_boon(&mut self, player: Player, card: CardId) -> Flow {
        let Some(boon) = &self.format.card(card).text.boon else { return Ok(()) };
        let boons = &mut self.sides[player].boons;
        if boons.iter().filter(|&&held| held == card).count() < boon.stacks.into() {
            boons.push(card);
            boons.sort();
        }
        bound(boons.chunk_by(|a, b| a == b).count() <= limits::BOONS)
    }

    /// Ends the mover's boons that end on paying for this card.
    pub(super) fn spend_boons(&mut self, paid_for: CardId) {
        let mut boons = self.sides[self.mover].boons.clone();
        boons.retain(|&giver| {
            let boon = self.format.card(giver).text.boon.as_ref();
            let ends_on = boon.and_then(|boon| boon.ends_on.as_ref());
            !ends_on.is_some_and(|it| self.fits(paid_for, it, &Context::new(self.mover, giver)))
        });
        self.sides[self.mover].boons = boons;
    }

    /// Ends the mover's boons with its turn. An update must follow.
    pub(super) fn expire_boons(&mut self) {
        let side = &mut self.sides[self.mover];
        for giver in std::mem::take(&mut side.boons) {
            let card = self.format.card(giver);
            if card.kind.is_playable() && card.text.boon.as_ref().is_some_and(|it| it.gives_back) {
                side.receive(giver, 0);
            }
        }
    }
}

impl Action<'_> {
    pub(super) fn equip_each(&mut self, cards: &Query, context: &Context) -> Flow {
        let cards = self.obtain(cards, context, |card| card.kind == Kind::Weapon)?;
        cards.iter().try_for_each(|found| self.game.equip(context.acting, found.card))
    }

    pub(super) fn set_secrets(&mut self, cards: &Query, context: &Context) -> Flow {
        for found in self.obtain(cards, context, Card::is_secret)? {
            let id = match found.origin {
                Origin::Secrets(_, id) => Some(id),
                _ => None,
            };
            self.game.set_secret(context.acting, found.card, id)?;
        }
        Ok(())
    }

    pub(super) fn gain_armor(&mut self, player: Player, amount: i32) -> Flow {
        if amount == 0 {
            return Ok(());
        }
        self.game.sides[player].armor += amount;
        self.game.update()?;
        self.raise(Event { amount, ..Event::of_player(Moment::Armor, player) })
    }
}
