//! Moving and changing cards outside play (section 1, "On cards and players" and "Draws").

use super::context::{Drawn, Event};
use super::damage::Hit;
use super::{Action, Context, Flow, Picked};
use crate::Player;
use crate::classic::language::{Moment, Query};
use crate::classic::{CardId, Kind, limits};

impl Action<'_> {
    /// Tells which card left the deck, even if the hand had no room for it.
    pub(super) fn draw(&mut self, player: Player) -> Flow<Option<Drawn>> {
        let side = &mut self.game.sides[player];
        if side.deck.is_empty() {
            side.fatigue += 1;
            let hit = Hit { dealer: None, target: side.hero.id, amount: side.fatigue };
            self.deal(vec![hit])?;
            return Ok(None);
        }
        let card = side.deck.remove(0);
        self.finish_draw(player, card).map(Some)
    }

    /// The rest of a draw, for a card that has left the deck.
    pub(super) fn finish_draw(&mut self, player: Player, card: CardId) -> Flow<Drawn> {
        let drawn = Drawn { card, player, held: self.game.sides[player].receive(card, 0) };
        self.game.update()?;
        if drawn.held.is_some() {
            let when_drawn = &self.format.card(card).text.when_drawn;
            if !when_drawn.is_empty() {
                self.run_trigger(when_drawn, &Context::new(player, card).with_drawn(Some(drawn)))?;
            }
            self.raise(Event { drawn: Some(drawn), ..Event::of_card(Moment::Draw, player, card) })?;
        }
        Ok(drawn)
    }

    pub(super) fn add_to_hand(
        &mut self,
        cards: &Query,
        cost_change: i8,
        context: &Context,
    ) -> Flow {
        for found in self.obtain(cards, context, |card| card.kind.is_playable())? {
            if self.game.sides[context.acting].receive(found.card, cost_change).is_some() {
                self.game.update()?;
            }
        }
        Ok(())
    }

    pub(super) fn shuffle_in(&mut self, cards: &Query, context: &Context) -> Flow {
        for found in self.obtain(cards, context, |card| card.kind.is_playable())? {
            if self.game.sides[context.acting].deck.len() < limits::SET_UP_DECK {
                self.put_into_random_gap(context.acting, found.card);
            }
        }
        Ok(())
    }

    pub(super) fn put_into_random_gap(&mut self, player: Player, card: CardId) {
        let gaps = self.game.sides[player].deck.len() + 1;
        let gap = self.pick_index(gaps, |_, gap| Picked::Gap(gap)).unwrap_or(0);
        self.game.sides[player].deck.insert(gap, card);
    }

    pub(super) fn discard(&mut self, cards: &Query, context: &Context) -> Flow {
        let cards = self.find_cards(cards, context, |_| true);
        self.game.take(&cards)
    }

    pub(super) fn change_cards(
        &mut self,
        cards: &Query,
        cost: i8,
        attack: u8,
        into: Option<CardId>,
        context: &Context,
    ) -> Flow {
        for found in self.find_cards(cards, context, |_| true) {
            let Some((player, id)) = found.in_hand() else { continue };
            let side = &mut self.game.sides[player];
            let Some(slot) = side.slot_of(id) else { continue };
            if let Some(card) = into {
                side.hand[slot] = side.fresh_card(card);
            }
            let held = &mut side.hand[slot];
            held.change_cost(cost);
            if self.format.card(held.card).kind == Kind::Minion {
                held.add_attack(attack);
            }
        }
        self.game.update()
    }
}
