//! Mulligans (section 1), and the start and end of a turn (section 2).

use super::context::Event;
use super::{Action, Character, Flow, Reference};
use crate::classic::language::Moment;
use crate::classic::{CardId, Keywords, Phase, limits};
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
        // The replacements are not draws, and set nothing off.
        for _ in &set_aside {
            let card = side.deck.remove(0);
            side.receive(card, 0);
        }
        for card in set_aside {
            self.put_into_random_gap(player, card);
        }

        if player == Player::First {
            self.game.mover = Player::Second;
            return Ok(());
        }
        self.game.sides[Player::Second].receive(CardId::TheCoin, 0);
        self.game.phase = Phase::Main;
        self.start_turn(Player::First)
    }

    fn start_turn(&mut self, player: Player) -> Flow {
        let game = &mut *self.game;
        game.mover = player;
        game.cards_played = 0;
        game.minion_played = false;
        game.power_used = false;
        game.sides.iter_mut().for_each(|side| side.dead.clear());

        let side = &mut game.sides[player];
        side.gain_crystals(1);
        side.mana = side.crystals.saturating_sub(side.overload);
        side.overload = 0;
        for character in game.characters_mut() {
            character.attacks_made = 0;
            character.new_arrival = false;
            character.concealed_by[player] = false;
        }
        game.update()?;

        self.raise(Event::of_player(Moment::TurnStart, player))?;
        self.check_deaths_and_result()?;
        self.draw(player)?;
        self.check_deaths_and_result()
    }

    pub(super) fn end_turn(&mut self) -> Flow {
        self.raise(Event::of_player(Moment::TurnEnd, self.game.mover))?;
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
    /// Thaws, and expires boons and "this turn" effects.
    pub(super) fn clear_turn(&mut self) -> Flow {
        for character in self.sides[self.mover].characters_mut() {
            if character.attacks_made == 0 && !character.is_asleep() {
                character.keywords.remove(Keywords::FROZEN);
            }
        }
        self.expire_boons();
        self.characters_mut().for_each(Character::expire_this_turn);
        self.update()
    }
}
