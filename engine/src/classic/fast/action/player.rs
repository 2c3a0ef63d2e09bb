//! Changes to a player's cards, mana, armor and weapon.

use arrayvec::ArrayVec;

use super::damage::Source;
use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::parts::{Field, Mark};
use crate::classic::fast::state::Blade;
use crate::classic::fast::tables::fresh;
use crate::classic::{Actor, CardId, EventKind, HandCard, HandSlot, Tribe, limits};

impl<T: Trace> Action<'_, T> {
    /// Gives the card drawn, even if the hand had no room for it.
    #[inline(always)]
    pub(super) fn draw(&mut self, player: Player, cost_change: i8) -> Option<CardId> {
        let Some(card) = self.state.seats[player].deck.draw() else {
            self.suffer_fatigue(player);
            return None;
        };
        self.add_to_hand(player, HandCard { card, cost_change }, EventKind::Drew { player, card });
        Some(card)
    }

    #[inline(never)]
    fn suffer_fatigue(&mut self, player: Player) {
        let amount = i32::from(self.state.seats[player].fatigue) + 1;
        self.state.seats[player].fatigue = self.state.bounded(amount);
        let told = self.tell(|_| EventKind::Fatigued { player, amount });
        self.because(told, |action| {
            action.deal(action.state.hero_slot(player).set(), Source::FATIGUE, |_| amount)
        });
    }

    pub(super) fn receive(&mut self, player: Player, held: HandCard) {
        self.add_to_hand(player, held, EventKind::Received { player, card: held.card });
    }

    #[inline(always)]
    fn add_to_hand(&mut self, player: Player, held: HandCard, event: EventKind) {
        let burned = EventKind::Burned { player, card: held.card };
        self.tell(|state| if state.seats[player].hand.is_full() { burned } else { event });
        self.state.seats[player].hand.push(held);
    }

    pub(super) fn discard_random(&mut self, player: Player) -> Option<()> {
        let slot = self.roll(self.state.seats[player].hand.len())?;
        self.discard(player, HandSlot(slot as u8).into());
        Some(())
    }

    pub(super) fn discard_hand(&mut self, player: Player) {
        for _ in 0..self.state.seats[player].hand.len() {
            self.discard(player, HandSlot(0).into());
        }
    }

    fn discard(&mut self, player: Player, slot: Field) {
        self.tell(|state| EventKind::Discarded {
            player,
            card: state.seats[player].hand.card(slot),
        });
        self.state.seats[player].hand.remove(slot);
    }

    /// Takes a random minion of this tribe out of the deck.
    pub(super) fn take_from_deck(&mut self, player: Player, tribe: Tribe) -> Option<CardId> {
        let cards = self.state.seats[player].deck.cards();
        let matching = (0..cards.len()).filter(|&index| cards[index].card().tribe == Some(tribe));
        let index = self.pick_from(&matching.collect::<ArrayVec<_, { limits::SET_UP_DECK }>>())?;
        Some(self.state.seats[player].deck.edit(|cards| cards.remove(index)))
    }

    pub(super) fn copy_from_hand(&mut self, player: Player) -> Option<()> {
        let hand = self.state.seats[player.opponent()].hand;
        let slot = HandSlot(self.roll(hand.len())? as u8);
        self.receive(player, HandCard::new(hand.card(slot.into())));
        Some(())
    }

    pub(super) fn copy_two_from_deck(&mut self, player: Player) -> Option<()> {
        let mut cards = self.state.seats[player.opponent()].deck.cards();
        for _ in 0..2 {
            let index = self.roll(cards.len())?;
            self.receive(player, HandCard::new(cards.remove(index)));
        }
        Some(())
    }

    pub(super) fn gain_armor(&mut self, player: Player, amount: i32) {
        let armor = i32::from(self.state.seats[player].armor) + amount;
        self.state.seats[player].armor = self.state.bounded(armor);
        let hero = self.state.hero_slot(player);
        self.state.marks[Mark::Guarded] |= hero.set();
        self.tell(|_| EventKind::ArmorGained { player, amount });
    }

    /// `change` maps mana and crystals to their new values, which are then capped.
    pub(super) fn change_mana(&mut self, player: Player, change: impl Fn(u8, u8) -> (u8, u8)) {
        let seat = &mut self.state.seats[player];
        let (mana, crystals) = change(seat.mana, seat.crystals);
        let (mana, crystals) = (mana.min(limits::MANA), crystals.min(limits::MANA));
        (seat.mana, seat.crystals) = (mana, crystals);
        self.tell(|_| EventKind::ManaChanged { player, mana, crystals });
    }

    pub(super) fn equip(&mut self, player: Player, card: CardId) {
        self.destroy_weapon(player);
        let (attack, durability) = (card.card().attack.into(), card.card().health.into());
        let blade = Blade { card, stamp: self.state.next_stamp(), attack, durability };
        self.state.listen_for(fresh(card).listens);
        self.set_weapon(player, Some(blade));
        self.tell(|_| EventKind::Equipped { player, weapon: card });
    }

    pub(super) fn destroy_weapon(&mut self, player: Player) {
        if let Some(Blade { card, .. }) = self.state.seats[player].weapon {
            self.set_weapon(player, None);
            self.tell(|_| EventKind::Destroyed(Actor { card, player, place: None }));
        }
    }

    fn set_weapon(&mut self, player: Player, weapon: Option<Blade>) {
        self.state.seats[player].weapon = weapon;
        self.state.update_hero(player);
        self.state.update_auras();
    }

    /// Adds to the weapon's Attack, which stops at 0, and to its durability.
    pub(super) fn change_weapon(&mut self, player: Player, attack: i32, durability: i32) {
        let Some(blade) = self.state.seats[player].weapon else { return };
        let attack = self.state.bounded((i32::from(blade.attack) + attack).max(0));
        let durability = self.state.bounded(i32::from(blade.durability) + durability);
        self.state.seats[player].weapon = Some(Blade { attack, durability, ..blade });
        self.so_far.check_due |= durability <= 0;
        self.state.update_hero(player);
        self.tell(|state| {
            let (attack, durability) = (state.weapon_attack(player), durability.into());
            EventKind::WeaponChanged { player, attack, durability }
        });
    }

    pub(super) fn destroy_secrets(&mut self, player: Player) {
        for (card, _) in std::mem::take(&mut self.state.seats[player].secrets).into_iter().flatten()
        {
            self.tell(|_| EventKind::Destroyed(Actor { card, player, place: None }));
        }
    }
}
