//! Cards for the entities that a recording never reveals.

use std::collections::BTreeMap;

use stoker_engine::Player;
use stoker_engine::classic::{CardId, Class, Format, Snapshot};

use crate::import::recording::EntityId;
use crate::import::scene::{Card, Scene, Timeline};

/// No deck holds it, so it is easy to tell, and no text looks for it, as some do for minions.
pub const BLANK: CardId = CardId::ExcessMana;

#[derive(Clone, Default)]
pub struct StandIns(BTreeMap<EntityId, CardId>);

impl StandIns {
    /// `guess` numbers the ways to fill the hidden secrets, from 0. `None` is past the last.
    pub fn new(timeline: &Timeline, mut guess: usize) -> Option<StandIns> {
        let mut stand_ins = StandIns::default();
        for (index, &(secret, class)) in timeline.hidden_secrets.iter().enumerate() {
            let candidates = secrets_of(&timeline.start.format, class);
            // The offset keeps the first guess from making two secrets alike.
            stand_ins.0.insert(secret, candidates[(guess + index) % candidates.len()]);
            guess /= candidates.len();
        }
        for (index, action) in timeline.actions.iter().enumerate() {
            stand_ins.account_for(&action.course.arrivals, timeline.before(index));
        }
        for player in Player::BOTH {
            stand_ins.fill_deck(timeline, player);
        }
        (guess == 0).then_some(stand_ins)
    }

    pub fn get(&self, card: Card) -> Option<CardId> {
        card.face.or_else(|| self.0.get(&card.entity).copied())
    }

    pub fn or_blank(&self, card: Card) -> CardId {
        self.get(card).unwrap_or(BLANK)
    }

    /// A hidden card that has been made, as Ysera makes one, is whatever the rules have made.
    pub fn adopt(&mut self, ours: &Snapshot, real: &Scene) {
        for (side, seat) in ours.position.sides.iter().zip(&real.seats) {
            for (ours, real) in side.hand.iter().zip(&seat.hand) {
                if real.card.face.is_none() {
                    self.0.entry(real.card.entity).or_insert(ours.card);
                }
            }
        }
    }

    /// A fetched card has the wanted tribe, and a copy has an original.
    fn account_for(&mut self, arrivals: &[(CardId, Card)], before: &Scene) {
        let (own, enemy) = (&before.seats[before.mover], &before.seats[before.mover.opponent()]);
        let mut copied = Vec::new();
        for &(source, card) in arrivals {
            let is_fetched = || own.deck.iter().any(|it| it.entity == card.entity);
            let originals: Vec<Card> = match (source, self.get(card)) {
                (CardId::SenseDemons, None) if is_fetched() => {
                    self.0.insert(card.entity, CardId::Voidwalker);
                    continue;
                }
                (CardId::CaptainsParrot, None) => {
                    self.0.insert(card.entity, CardId::SouthseaDeckhand);
                    continue;
                }
                (CardId::Mindgames, Some(CardId::ShadowOfNothing)) => continue,
                (CardId::Thoughtsteal | CardId::Mindgames, Some(_)) => enemy.deck.clone(),
                (CardId::MindVision, Some(_)) => enemy.hand.iter().map(|it| it.card).collect(),
                _ => continue,
            };
            let find = |face| {
                let mut unused = originals.iter().rev().filter(|it| !copied.contains(&it.entity));
                unused.find(|&&it| self.get(it) == face)
            };
            if let Some(original) = find(self.get(card)).or_else(|| find(None)) {
                copied.push(original.entity);
                self.0.insert(original.entity, self.or_blank(card));
            }
        }
    }

    /// The recording player's undrawn cards are the rest of its list, if that list fits.
    fn fill_deck(&mut self, timeline: &Timeline, player: Player) {
        let seat = &timeline.start.seats[player];
        let cards = seat.hand.iter().map(|held| held.card).chain(seat.deck.iter().copied());
        let (mut rest, mut hidden) = (timeline.deck_lists[player].clone(), Vec::new());
        for card in cards {
            match self.get(card).map(|face| rest.iter().position(|&listed| listed == face)) {
                Some(Some(index)) => drop(rest.remove(index)),
                Some(None) => return,
                None => hidden.push(card.entity),
            }
        }
        if hidden.len() == rest.len() {
            self.0.extend(hidden.into_iter().zip(rest));
        }
    }
}

fn secrets_of(format: &Format, class: Option<Class>) -> Vec<CardId> {
    // A recording cannot name a pack's new cards.
    let fits = |id: &CardId| id.card().is_secret() && class.is_none_or(|it| it == id.card().class);
    format.cards().iter().copied().filter(fits).collect()
}
