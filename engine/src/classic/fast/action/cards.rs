//! Cards that are drawn, picked, taken or changed.

use smallvec::{SmallVec, smallvec};

use super::damage::Source;
use super::{Action, Trace};
use crate::Player;
use crate::classic::fast::context::{Context, Drawn, Occasion, Origin, includes};
use crate::classic::fast::parts::Field;
use crate::classic::fast::query::zone_owner;
use crate::classic::fast::state::Stamp;
use crate::classic::language::{Moment, Passive, Query, Zone};
use crate::classic::{Actor, CardId, Definition, EventKind, HandCard, HandSlot, Kind, limits};

/// Where the cards of the draws under way are in their hands, until they leave. The latest is last.
pub(super) type Followed = SmallVec<[(Player, Option<HandSlot>); 16]>;

/// A card that a query gives to an effect.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub card: CardId,
    /// In its zone.
    index: u16,
    /// What it had in the hand, or in play, from which it was taken.
    pub attack_bonus: u8,
    pub stamp: Option<Stamp>,
}

impl Found {
    fn new(index: usize, card: CardId) -> Found {
        Found { card, index: index as u16, attack_bonus: 0, stamp: None }
    }

    fn field(self) -> Field {
        HandSlot(self.index as u8).into()
    }
}

pub(super) type Finds = SmallVec<[Found; limits::HAND]>;

impl<T: Trace> Action<'_, '_, T> {
    #[inline(always)]
    pub(super) fn draw(&mut self, player: Player) {
        let Some(card) = self.state.seats[player].deck.draw() else {
            return self.suffer_fatigue(player);
        };
        let (event, listening) = (EventKind::Drew { player, card }, self.state.listening);
        if self.state.offer(card).acts_when_drawn
            | listening.has(Moment::Draw)
            | listening.reads_hands()
        {
            self.take_drawn(player, card, event, |_, _| ());
        } else {
            self.add_to_hand(player, HandCard::new(card), event);
        }
    }

    pub(super) fn draw_then<R>(
        &mut self,
        player: Player,
        then: impl FnOnce(&mut Self, Option<Drawn>) -> R,
    ) -> R {
        let Some(card) = self.state.seats[player].deck.draw() else {
            self.suffer_fatigue(player);
            return then(self, None);
        };
        self.take_drawn(player, card, EventKind::Drew { player, card }, then)
    }

    /// All of a draw after the card has left the deck.
    #[inline(never)]
    pub(super) fn take_drawn<R>(
        &mut self,
        player: Player,
        card: CardId,
        event: EventKind,
        then: impl FnOnce(&mut Self, Option<Drawn>) -> R,
    ) -> R {
        let hand = &self.state.seats[player].hand;
        let slot = (!hand.is_full()).then(|| HandSlot(hand.len() as u8));
        let drawn = Some(Drawn { card, followed: self.followed.len() as u16 });
        self.followed.push((player, slot));
        self.add_to_hand(player, HandCard::new(card), event);
        self.update_auras_for_hands();
        if slot.is_some() {
            let effects = &self.state.card(card).text.when_drawn;
            if !effects.is_empty() {
                let event = &Occasion { drawn, ..Occasion::NONE };
                let actor = Actor { card, player, place: None, id: None };
                let context = Context { event, ..Context::new(player, card, Origin::Other) };
                self.fire(effects, &context, |_| EventKind::Triggered(actor));
            }
            self.signal(Moment::Draw, &Occasion::new(player, card));
        }
        let result = then(self, drawn);
        self.followed.pop();
        result
    }

    #[inline(never)]
    fn suffer_fatigue(&mut self, player: Player) {
        let amount = i32::from(self.state.seats[player].fatigue) + 1;
        self.state.seats[player].fatigue = self.state.bounded(amount);
        let told = self.tell(|_| EventKind::Fatigued { player, amount });
        self.because(told, |it| it.deal_one(it.state.hero_slot(player), Source::FATIGUE, amount));
    }

    pub(super) fn receive(&mut self, player: Player, held: HandCard) {
        self.add_to_hand(player, held, EventKind::Received { player, card: held.card });
        self.update_auras_for_hands();
    }

    /// Auras are not updated.
    #[inline(always)]
    pub(super) fn add_to_hand(&mut self, player: Player, held: HandCard, event: EventKind) {
        let burned = EventKind::Burned { player, card: held.card };
        self.tell(|state| if state.seats[player].hand.is_full() { burned } else { event });
        self.state.hold(player, held);
    }

    /// Auras are not updated.
    pub(super) fn take_from_hand(&mut self, player: Player, field: Field) {
        self.note_leaving_hand(player, field);
        self.state.seats[player].hand.remove(field);
        self.stop_following(player, field);
        for (_, slot) in self.followed.iter_mut().filter(|(holder, _)| *holder == player) {
            *slot = slot.map(|slot| HandSlot(slot.0 - u8::from(slot > field.into())));
        }
    }

    fn stop_following(&mut self, player: Player, field: Field) {
        let entries =
            self.followed.iter_mut().filter(|entry| **entry == (player, Some(field.into())));
        entries.for_each(|(_, slot)| *slot = None);
    }

    pub(super) fn shuffle_in(&mut self, player: Player, card: CardId) {
        if self.state.seats[player].deck.len() < limits::SET_UP_DECK {
            self.put_in_deck(player, card);
            self.tell(|_| EventKind::Shuffled { player, card });
        }
    }

    /// The deck must have room.
    pub(super) fn put_in_deck(&mut self, player: Player, card: CardId) {
        let gap = self.roll(self.state.seats[player].deck.len() + 1).unwrap_or(0);
        self.state.seats[player].deck.insert(gap, card);
    }

    /// The cards that a query gives to an effect, picked and taken as it says.
    #[inline]
    pub(super) fn cards(
        &mut self,
        query: &Query,
        usable: fn(&Definition) -> bool,
        context: &Context,
    ) -> Finds {
        match query.as_slug().map(|card| card.id()) {
            Some(card) if usable(self.state.card(card)) => smallvec![Found::new(0, card)],
            _ => {
                let (player, mut finds) = self.locate(query, query.take, usable, context);
                if query.take {
                    self.take(player, &query.from, &mut finds);
                    self.tell_taken(player, &query.from, &finds);
                }
                finds
            }
        }
    }

    /// The picked cards, and whose they are. `in_place` leaves out a drawn card that has gone.
    #[inline(never)]
    fn locate(
        &mut self,
        query: &Query,
        in_place: bool,
        usable: fn(&Definition) -> bool,
        context: &Context,
    ) -> (Player, Finds) {
        let mut candidates = SmallVec::<[(u16, CardId); 128]>::new();
        self.state.each_card(query, usable, context, &mut |index, card| {
            candidates.push((index as u16, card))
        });
        let mut player = zone_owner(&query.from, context);
        if let (Zone::Drawn, Some(drawn), true) = (&query.from, context.event.drawn, in_place) {
            let slot;
            (player, slot) = self.followed[usize::from(drawn.followed)];
            candidates = candidates
                .into_iter()
                .filter_map(|(_, card)| Some((slot?.0.into(), card)))
                .collect();
        }
        let found = |(index, card): (u16, CardId)| Found::new(index.into(), card);
        let finds = match query.random {
            Some(picks) => {
                let pick =
                    |_| self.roll(candidates.len()).map(|index| found(candidates.remove(index)));
                (0..picks).map_while(pick).collect()
            }
            None => candidates.into_iter().map(found).collect(),
        };
        (player, finds)
    }

    fn take(&mut self, player: Player, zone: &Zone, finds: &mut [Found]) {
        // From the far end, so that the other indexes stay right.
        let mut in_turn: SmallVec<[_; limits::HAND]> = finds.iter_mut().collect();
        in_turn.sort_unstable_by_key(|found| std::cmp::Reverse(found.index));
        for found in in_turn {
            let (seat, index) = (&mut self.state.seats[player], usize::from(found.index));
            match zone {
                Zone::OwnDeck | Zone::EnemyDeck => _ = seat.deck.edit(|cards| cards.remove(index)),
                Zone::OwnSecrets | Zone::EnemySecrets => {
                    found.stamp = seat.secrets[index].map(|(_, stamp)| stamp);
                    seat.remove_secret(index);
                }
                _ => {
                    found.attack_bonus = seat.hand.attack_bonus(found.field());
                    self.take_from_hand(player, found.field());
                }
            }
        }
        self.update_auras_for_hands();
    }

    #[inline(never)]
    pub(super) fn discard(&mut self, query: &Query, context: &Context) {
        let (player, mut finds) = self.locate(query, true, |_| true, context);
        self.take(player, &query.from, &mut finds);
        for Found { card, stamp, .. } in finds {
            self.tell(|_| match stamp {
                Some(_) => EventKind::Destroyed(Actor { card, player, place: None, id: None }),
                None => EventKind::Discarded { player, card },
            });
        }
    }

    #[inline(never)]
    pub(super) fn set_secrets(&mut self, query: &Query, context: &Context) {
        let (player, owner) = (context.player, zone_owner(&query.from, context));
        for Found { card, stamp, .. } in self.cards(query, |card| card.is_secret(), context) {
            if self.set_secret(player, card, stamp) {
                self.tell(|_| EventKind::SecretSet { player, card });
            } else if stamp.is_some() {
                self.tell(|_| {
                    EventKind::Destroyed(Actor { card, player: owner, place: None, id: None })
                });
            }
        }
    }

    /// `added` is to the cost, and to the Attack.
    #[inline(never)]
    pub(super) fn change_cards(
        &mut self,
        query: &Query,
        added: (i8, u8),
        into: Option<CardId>,
        context: &Context,
    ) {
        let (player, finds) = self.locate(query, true, |_| true, context);
        for field in finds.into_iter().map(Found::field) {
            let held = into.map_or(self.state.seats[player].hand.get(field), HandCard::new);
            if into.is_some() {
                self.stop_following(player, field);
            }
            self.change_held(player, field, held, added);
        }
    }

    /// Follows the death of a minion on this side.
    pub(super) fn grow_in_hands(&mut self, side: Player) {
        for player in Player::BOTH {
            let (state, hand) = (&*self.state, &self.state.seats[player].hand);
            for field in hand.slots().keep(|field| state.offer(hand.card(field)).grows) {
                let card = self.state.card(self.state.seats[player].hand.card(field));
                for passive in &card.text.passives {
                    if let &Passive::Grows { deaths, attack } = passive
                        && includes(deaths, player, side)
                    {
                        self.credit_passive(card.id, passive);
                        self.change_held(
                            player,
                            field,
                            self.state.seats[player].hand.get(field),
                            (0, attack),
                        );
                    }
                }
            }
        }
    }

    fn change_held(
        &mut self,
        player: Player,
        field: Field,
        mut held: HandCard,
        (cost, attack): (i8, u8),
    ) {
        held.cost_change =
            (held.cost_change + cost).clamp(-limits::COST_CHANGE, limits::COST_CHANGE);
        if self.state.card(held.card).kind == Kind::Minion {
            held.attack_bonus = held.attack_bonus.saturating_add(attack).min(limits::HAND_ATTACK);
        }
        let listing = self.state.offer(held.card).listing_with(held.cost_change);
        self.state.seats[player].hand.replace(field, held, listing);
        self.tell(|_| EventKind::CardChanged { player, card: held.card });
    }
}
