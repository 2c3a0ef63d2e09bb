//! Changes to a player's mana, armor, power, boons, weapon and secrets.

use super::{Action, Flow, Trace};
use crate::Player;
use crate::classic::fast::context::{Context, Occasion};
use crate::classic::fast::parts::Mark;
use crate::classic::fast::query::Usable;
use crate::classic::fast::signals::Concern;
use crate::classic::fast::state::{Equipped, Stamp};
use crate::classic::language::{Moment, Query};
use crate::classic::{Actor, CardId, EventKind, Kind, Overflow, limits};

impl<T: Trace> Action<'_, '_, T> {
    pub(super) fn gain_armor(&mut self, player: Player, amount: i32) {
        if amount <= 0 {
            return;
        }
        let armor = i32::from(self.state.seats[player].armor) + amount;
        self.state.seats[player].armor = self.state.bounded(armor);
        let hero = self.state.hero_slot(player);
        self.state.marks[Mark::Guarded] |= hero.set();
        let told = self.tell(|_| EventKind::ArmorGained { player, amount });
        self.because(told, |it| {
            it.signal(Moment::Armor, &Occasion { player, amount, ..Occasion::NONE })
        });
    }

    pub(super) fn gain_mana(&mut self, player: Player, amount: i32) {
        let seat = &mut self.state.seats[player];
        seat.mana = within_mana(seat.mana, amount.max(0));
        self.tell_mana(player);
    }

    pub(super) fn change_crystals(&mut self, player: Player, amount: i32) {
        let seat = &mut self.state.seats[player];
        seat.crystals = within_mana(seat.crystals, amount);
        if amount < 0 {
            seat.mana = seat.mana.min(seat.crystals);
        }
        self.tell_mana(player);
    }

    fn tell_mana(&mut self, player: Player) {
        self.tell(|state| EventKind::ManaChanged {
            player,
            mana: state.mana(player),
            crystals: state.crystals(player),
        });
    }

    pub(super) fn set_power(&mut self, player: Player, power: CardId) {
        self.state.seats[player].power = power;
        self.state.this_turn.power_used &= player != self.state.mover;
        self.state.list_power();
        self.tell(|_| EventKind::PowerChanged { player, power });
    }

    pub(super) fn give_boon(&mut self, player: Player, card: CardId) {
        let stacks = self.state.card(card).text.boon.as_ref().map_or(1, |boon| boon.stacks);
        let mut boons = self.state.seats[player].boons;
        match boons.add(card, stacks) {
            Some(()) => self.state.put_boons(player, boons),
            None => self.state.overflow_with(Overflow::Grants),
        }
        self.tell_enchanted(self.state.hero_slot(player).set(), card);
    }

    /// Tells whether there was room. One that was in play already brings its stamp.
    pub(super) fn set_secret(
        &mut self,
        player: Player,
        card: CardId,
        stamp: Option<Stamp>,
    ) -> bool {
        let seat = &self.state.seats[player];
        if seat.has_secret(card) || seat.has_all_secrets() {
            return false;
        }
        let stamp = stamp.unwrap_or_else(|| {
            self.count_arrival();
            self.state.next_stamp()
        });
        let seat = &mut self.state.seats[player];
        let index = seat.secrets().take_while(|&(_, older)| older < stamp).count();
        seat.secrets[index..].rotate_right(1);
        seat.secrets[index] = Some((card, stamp));
        self.state.update_bars(player, Concern::BarredBySecrets);
        self.state.listen_for(self.state.fresh(card).listens, self.state.hero_slot(player));
        true
    }

    #[inline(never)]
    pub(super) fn equip_each(&mut self, weapons: &Query, context: &Context) -> Flow {
        self.with_cards(weapons, Usable::Kind(Kind::Weapon), context, |action, found| {
            action.equip(context.player, found.card);
            Ok(())
        })
    }

    pub(super) fn equip(&mut self, player: Player, card: CardId) {
        self.drop_weapon(player);
        let printed = self.state.card(card);
        let (attack, durability) = (printed.attack.into(), printed.health.into());
        let weapon = Equipped { card, stamp: self.state.next_stamp(), attack, durability };
        self.state.put_weapon(player, Some(weapon));
        self.count_arrival();
        self.update_auras();
        self.tell(|_| EventKind::Equipped { player, weapon: card });
    }

    pub(super) fn destroy_weapon(&mut self, player: Player) {
        self.drop_weapon(player);
        self.update_auras();
    }

    /// Auras are not updated.
    pub(super) fn drop_weapon(&mut self, player: Player) {
        if let Some(weapon @ Equipped { card, .. }) = self.state.seats[player].weapon {
            self.state.put_weapon(player, None);
            let told =
                self.tell(|_| EventKind::Destroyed(Actor { card, player, place: None, id: None }));
            self.bury_weapon(player, weapon, told);
        }
    }

    /// Adds to the weapon's Attack, which stops at 0, and to its durability.
    pub(super) fn change_weapon(&mut self, player: Player, attack: i32, durability: i32) {
        let Some(weapon) = self.state.seats[player].weapon else { return };
        let changes_attack = attack != 0;
        let attack = self.state.bounded((i32::from(weapon.attack) + attack).max(0));
        let durability = self.state.bounded(i32::from(weapon.durability) + durability);
        self.state.seats[player].weapon = Some(Equipped { attack, durability, ..weapon });
        self.so_far.check_due |= durability <= 0;
        if changes_attack {
            self.state.update_hero(player);
        }
        self.tell(|state| {
            let (attack, durability) = (state.weapon_attack(player), durability.into());
            EventKind::WeaponChanged { player, attack, durability }
        });
    }
}

fn within_mana(number: u8, change: i32) -> u8 {
    (i32::from(number) + change).clamp(0, limits::MANA.into()) as u8
}
