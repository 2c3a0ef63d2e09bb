//! Mulligans and drawing (section 1), and the start and end of a turn (section 2).

use super::action::pick_index;
use super::character::Enchantment;
use super::damage::Hit;
use super::triggers::Event;
use super::{Action, Character, Flow, Reference};
use crate::classic::{Boons, CardId, Keywords, Phase, limits};
use crate::{Outcome, Player};

impl Action<'_> {
    pub(super) fn mulligan(&mut self, slots: u8) -> Flow {
        let player = self.game.mover;
        let side = &mut self.game.sides[player];
        let mut set_aside = Vec::new();
        for (slot, held) in std::mem::take(&mut side.hand).into_iter().enumerate() {
            if slots >> slot & 1 == 1 {
                set_aside.push(held.card);
            } else {
                side.hand.push(held);
            }
        }
        for _ in &set_aside {
            self.draw(player, 0)?;
        }
        for card in set_aside {
            let deck = &mut self.game.sides[player].deck;
            let gap = pick_index(self.chance, deck.len() + 1).unwrap_or(0);
            deck.insert(gap, card);
        }

        if player == Player::First {
            self.game.mover = Player::Second;
            return Ok(());
        }
        self.game.sides[Player::Second].receive(CardId::TheCoin, 0);
        self.game.phase = Phase::Main;
        self.start_turn(Player::First)
    }

    /// Returns the card that left the deck, even if the hand had no room for it.
    pub(super) fn draw(&mut self, player: Player, cost_change: i8) -> Flow<Option<CardId>> {
        let side = &mut self.game.sides[player];
        if side.deck.is_empty() {
            side.fatigue += 1;
            let hit = Hit { source: None, target: side.hero.id, amount: side.fatigue };
            self.deal(&mut [hit])?;
            return Ok(None);
        }
        let card = side.deck.remove(0);
        side.receive(card, cost_change);
        Ok(Some(card))
    }

    fn start_turn(&mut self, player: Player) -> Flow {
        let game = &mut *self.game;
        game.mover = player;
        game.cards_played = 0;
        game.minion_played = false;
        game.power_used = false;

        let side = &mut game.sides[player];
        side.gain_crystals(1);
        side.mana = side.crystals.saturating_sub(side.overload);
        side.overload = 0;
        for character in game.characters_mut() {
            character.attacks_made = 0;
            character.new_arrival = false;
            character.detach(Enchantment::ConcealedBy(player));
        }
        game.update()?;

        self.raise(Event::TurnStart)?;
        self.check_deaths_and_result()?;
        self.draw(player, 0)?;
        self.check_deaths_and_result()
    }

    pub(super) fn end_turn(&mut self) -> Flow {
        self.raise(Event::TurnEnd)?;
        (self.game.rulings.close_turn)(self)?;

        if self.game.turn + 1 == limits::DRAWN_TURN {
            return Err(Outcome::Draw);
        }
        self.game.turn += 1;
        self.start_turn(self.game.mover.opponent())
    }

    pub(super) fn close_turn(&mut self) -> Flow {
        self.game.give_back_borrowed()?;
        self.check_deaths_and_result()?;
        self.game.clear_turn()
    }

    pub(super) fn check_deaths_and_result(&mut self) -> Flow {
        self.check_deaths()?;
        self.read_result()
    }
}

impl Reference {
    /// Thaws, expires "this turn" effects, and brings back Headcracks.
    pub(super) fn clear_turn(&mut self) -> Flow {
        let side = &mut self.sides[self.mover];
        for character in side.characters_mut() {
            if character.attacks_made == 0 && !character.is_asleep() {
                character.keywords.remove(Keywords::FROZEN);
            }
        }
        side.boons = Boons::empty();
        for _ in 0..std::mem::take(&mut self.headcracks) {
            side.receive(CardId::Headcrack, 0);
        }
        self.characters_mut().for_each(Character::expire_this_turn);
        self.update()
    }
}
