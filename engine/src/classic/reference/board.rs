//! How minions arrive, change and leave (section 8).

use super::{Character, Flow, Id, Reference};
use crate::Player;
use crate::classic::CardId;

/// Stands for the right end of a board, however long that is.
pub(super) const RIGHTMOST: usize = usize::MAX;

impl Reference {
    /// A minion as printed and newest in the order of play, with what its card gained in a hand.
    pub(super) fn new_minion(
        &mut self,
        card: CardId,
        player: Player,
        attack_bonus: u8,
    ) -> Character {
        let mut minion = Character::fresh(self.next_id(), self.format.card(card), player);
        minion.buff(attack_bonus.into(), 0);
        minion
    }

    pub(super) fn new_copy(&mut self, model: &Character, player: Player) -> Character {
        let id = self.next_id();
        (self.rulings.copy)(model, id, player)
    }

    /// Puts a minion on its controller's board, which has room, at most at the right end.
    pub(super) fn enter(&mut self, minion: Character, index: usize) -> Flow<Id> {
        let id = minion.id;
        let board = &mut self.sides[minion.controller].board;
        board.insert(index.min(board.len()), minion);
        self.update()?;
        Ok(id)
    }

    /// Takes a minion off the board and tells its index there. An update must follow.
    pub(super) fn remove(&mut self, id: Id) -> Option<(Character, usize)> {
        let (player, index) = self.locate(id)?;
        Some((self.sides[player].board.remove(index), index))
    }

    /// Puts what `make` gives, for the same controller, in a minion's position.
    pub(super) fn transform(
        &mut self,
        id: Id,
        make: impl FnOnce(&mut Reference, Player) -> Character,
    ) -> Flow {
        let Some((player, index)) = self.locate(id) else { return Ok(()) };
        let successor = make(self, player);
        self.follow_played(id, successor.id);
        self.sides[player].board[index] = successor;
        self.update()
    }

    pub(super) fn become_hero(&mut self, id: Id, card: CardId, player: Player) -> Flow {
        if self.remove(id).is_none() {
            return Ok(());
        }
        let side = &mut self.sides[player];
        side.hero = Character {
            attacks_made: side.hero.attacks_made,
            marked: side.hero.marked,
            ..Character::fresh(side.hero.id, self.format.card(card), player)
        };
        side.armor = 0;
        self.follow_played(id, self.sides[player].hero.id);
        self.update()
    }

    fn follow_played(&mut self, id: Id, successor: Id) {
        if self.underway.played == Some(id) {
            self.underway.played = Some(successor);
        }
    }

    /// An update must follow.
    pub(super) fn silence(&mut self, id: Id) {
        let Some(minion) = self.find_mut(id) else { return };
        minion.silence();
        if minion.borrowed {
            self.give_back(id);
        }
    }

    /// Returns the minion if it did change sides. An update must follow.
    pub(super) fn change_control(&mut self, id: Id, taker: Player) -> Option<&mut Character> {
        let (player, index) = self.locate(id).filter(|&(player, _)| player != taker)?;
        if !self.sides[taker].has_free_slot() {
            (self.rulings.turn_away)(self, id);
            return None;
        }
        let minion = self.sides[player].board.remove(index);
        let board = &mut self.sides[taker].board;
        board.push(Character {
            controller: taker,
            borrowed: false,
            attacks_made: 0,
            new_arrival: true,
            ..minion
        });
        board.last_mut()
    }

    /// An update must follow.
    pub(super) fn borrow_minion(&mut self, id: Id, taker: Player) {
        if let Some(minion) = self.change_control(id, taker) {
            minion.borrowed = true;
            minion.new_arrival = false;
        }
    }

    /// An update must follow.
    fn give_back(&mut self, id: Id) {
        let Some(minion) = self.find_mut(id) else { return };
        minion.borrowed = false;
        let owner = minion.controller.opponent();
        self.change_control(id, owner);
    }

    pub(super) fn give_back_borrowed(&mut self) -> Flow {
        let mut borrowed: Vec<Id> = self.minions().filter(|m| m.borrowed).map(|m| m.id).collect();
        borrowed.sort();
        borrowed.into_iter().try_for_each(|id| {
            self.give_back(id);
            self.update()
        })
    }

    pub(super) fn return_to_hand(&mut self, id: Id, cost_change: i8) -> Flow {
        let Some((player, index)) = self.locate(id) else { return Ok(()) };
        let side = &mut self.sides[player];
        if side.has_hand_room() {
            let minion = side.board.remove(index);
            side.receive(minion.card, cost_change);
        } else {
            (self.rulings.turn_away)(self, id);
        }
        self.update()
    }
}
