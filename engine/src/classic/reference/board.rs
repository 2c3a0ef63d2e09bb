//! How minions and weapons arrive (section 4), change and leave (section 8).

use super::character::Enchantment;
use super::select::{Context, Ids};
use super::side::Weapon;
use super::triggers::Event;
use super::{Action, Character, Flow, Id, Reference};
use crate::Player;
use crate::classic::{CardId, Keywords};

/// Stands for the right end of a board, however long that is.
pub(super) const RIGHTMOST: usize = usize::MAX;

impl Reference {
    /// Puts a minion on its controller's board, which has room, at most at the right end.
    pub(super) fn enter(&mut self, minion: Character, index: usize) -> Flow {
        let board = &mut self.sides[minion.controller].board;
        board.insert(index.min(board.len()), minion);
        self.update()
    }

    /// Takes a minion off the board and tells its index there. An update must follow.
    pub(super) fn remove(&mut self, id: Id) -> Option<(Character, usize)> {
        let (player, index) = self.locate(id)?;
        Some((self.sides[player].board.remove(index), index))
    }

    pub(super) fn equip(&mut self, player: Player, card: CardId) -> Flow {
        let (attack, durability) = (card.card().attack.into(), card.card().health.into());
        self.sides[player].weapon = Some(Weapon { id: self.next_id(), card, attack, durability });
        self.update()
    }

    /// Puts what `make` gives, from a new id and the controller, in a minion's position.
    pub(super) fn transform(
        &mut self,
        id: Id,
        context: &mut Context,
        make: impl FnOnce(Id, Player) -> Character,
    ) -> Flow {
        let Some((player, index)) = self.locate(id) else { return Ok(()) };
        let successor = self.next_id();
        self.sides[player].board[index] = make(successor, player);
        if context.this == Some(id) {
            context.this = Some(successor);
        }
        self.update()
    }

    /// An update must follow.
    pub(super) fn silence(&mut self, id: Id) {
        let Some(minion) = self.find_mut(id) else { return };
        minion.silenced = true;
        minion.keywords = Keywords::empty();
        let was_borrowed = minion.is_borrowed();
        minion.enchantments.clear();
        if was_borrowed {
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
        let mut minion = self.sides[player].board.remove(index);
        minion.detach(Enchantment::Borrowed);
        let board = &mut self.sides[taker].board;
        board.push(Character { controller: taker, attacks_made: 0, new_arrival: true, ..minion });
        board.last_mut()
    }

    /// Ends Shadow Madness. An update must follow.
    fn give_back(&mut self, id: Id) {
        let Some(minion) = self.find_mut(id) else { return };
        minion.detach(Enchantment::Borrowed);
        let owner = minion.controller.opponent();
        self.change_control(id, owner);
    }

    pub(super) fn give_back_borrowed(&mut self) -> Flow {
        let mut borrowed: Ids = self.minions().filter(|m| m.is_borrowed()).map(|m| m.id).collect();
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

    /// The index of the minion that bears a text, if it is on the side that the text serves.
    pub(super) fn summoner_index(&self, context: &Context) -> Option<usize> {
        let (player, index) = self.locate(context.this?)?;
        (player == context.controller).then_some(index)
    }
}

impl Action<'_> {
    /// Summons a fresh minion where a text's summons appear.
    pub(super) fn summon(
        &mut self,
        card: CardId,
        player: Player,
        context: &Context,
    ) -> Flow<Option<Id>> {
        let beside_summoner = self.game.summoner_index(context).map(|index| index + 1);
        let index = context.grave.or(beside_summoner).filter(|_| player == context.controller);
        let summoned = self.summon_at(card, player, index.unwrap_or(RIGHTMOST))?;
        if summoned.is_some() && context.grave.is_some() && player == context.controller {
            self.summoned_at_grave += 1;
        }
        Ok(summoned)
    }

    /// Returns the new minion, unless the board was full.
    pub(super) fn summon_at(
        &mut self,
        card: CardId,
        player: Player,
        index: usize,
    ) -> Flow<Option<Id>> {
        if !self.game.sides[player].has_free_slot() {
            return Ok(None);
        }
        let id = self.game.next_id();
        self.game.enter(Character::fresh(id, card, player), index)?;
        self.announce_summon(id)?;
        Ok(Some(id))
    }

    /// Without a free slot nothing is picked.
    pub(super) fn summon_one_of(&mut self, pool: &[CardId], context: &Context) -> Flow {
        if self.game.sides[context.controller].has_free_slot()
            && let Some(card) = self.pick(pool)
        {
            self.summon(card, context.controller, context)?;
        }
        Ok(())
    }

    pub(super) fn summon_around(&mut self, card: CardId, copies: u8, context: &Context) -> Flow {
        // An offset of 1 is directly right of the summoner, and 0 directly left.
        for offset in [1, 0].into_iter().cycle().take(copies.into()) {
            let index = self.game.summoner_index(context).map(|index| index + offset);
            self.summon_at(card, context.controller, index.unwrap_or(RIGHTMOST))?;
        }
        Ok(())
    }

    pub(super) fn announce_summon(&mut self, id: Id) -> Flow {
        self.raise(Event::EarlySummon(id))?;
        self.raise(Event::LateSummon(id))
    }
}
