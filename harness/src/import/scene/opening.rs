//! The deal and the mulligans. The real players answer at once, and the rules have them take turns.

use stoker_engine::Player;
use stoker_engine::classic::{self, CardId, Phase};

use super::entities::Entities;
use super::{Action, Course, Deed, Scene, Seat};
use crate::import::fault::BadReplay;
use crate::import::recording::EntityId;
use crate::import::recording::tags::{GameStage, MulliganState, Tag};

#[derive(Default)]
pub struct Opening {
    deal: Option<Scene>,
    coin: Option<EntityId>,
    /// Player 1's seat after its mulligan.
    first_answer: Option<Seat>,
    is_over: bool,
}

impl Opening {
    /// Hears of a tag that is about to change.
    pub fn follow(
        &mut self,
        entities: &mut Entities<'_>,
        id: EntityId,
        tag: Tag,
        value: i32,
    ) -> Result<(), BadReplay> {
        match (tag, GameStage::new(value)) {
            (Tag::Step, Some(GameStage::Mulligan)) if self.deal.is_none() => {
                entities.opening_ends = usize::MAX;
                let mut deal = Scene { phase: Phase::Mulligan, ..entities.scene(&[])? };
                let hand = &mut deal.seats[Player::Second].hand;
                let has_coin = hand.len() > classic::Opening::HAND_SIZES[Player::Second];
                self.coin = hand.pop_if(|_| has_coin).map(|coin| coin.card.entity);
                // The real hand has the Coin already, and Mountain Giant counts it.
                let giants =
                    hand.iter_mut().filter(|it| it.card.face == Some(CardId::MountainGiant));
                giants
                    .flat_map(|giant| &mut giant.cost)
                    .for_each(|cost| *cost += i32::from(has_coin));
                self.deal = Some(deal);
            }
            (Tag::MulliganState, _) if MulliganState::new(value).is_some() => {
                let is_first = id == entities.foresight.players[Player::First].entity;
                if is_first && self.first_answer.is_none() {
                    let [first, _] = entities.scene(&[])?.seats;
                    self.first_answer = Some(first);
                }
            }
            (Tag::Step, Some(GameStage::Action)) if self.deal.is_some() && !self.is_over => {
                // The rules hand out the Coin after the mulligans.
                let now = entities.now;
                self.coin.into_iter().for_each(|coin| entities.entry(coin).since = now);
                (entities.opening_ends, self.is_over) = (now + 1, true);
            }
            _ => {}
        }
        Ok(())
    }

    /// The first scene and the mulligans. `last` leads up to the first action of a turn.
    pub fn finish(self, last: Action) -> (Scene, Vec<Action>) {
        let Some(deal) = self.deal else { return (last.after, Vec::new()) };
        let Some(first) = self.first_answer else { return (deal, Vec::new()) };
        let mut after = Scene { mover: Player::Second, ..deal.clone() };
        after.seats[Player::First] = first;
        let first =
            Action { deed: Deed::Mulligan, course: Course::default(), after, options: None };
        (deal, [first].into_iter().chain(self.is_over.then_some(last)).collect())
    }
}
