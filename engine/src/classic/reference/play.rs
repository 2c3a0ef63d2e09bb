//! Playing cards and using the hero power (section 4).

use super::context::{Event, Source};
use super::legality::TRACKED;
use super::{Action, Context, Flow, Id};
use crate::classic::language::{Moment, Play};
use crate::classic::{Card, CardId, Choice, HandSlot, Kind, Phase, Place, Target};

impl Action<'_> {
    pub(super) fn play_card(
        &mut self,
        slot: HandSlot,
        choice: Option<Choice>,
        at: Option<Place>,
        target: Option<Target>,
    ) -> Flow {
        let (player, slot) = (self.game.mover, usize::from(slot.0));
        let held = self.game.sides[player].hand[slot];
        let card = self.format.card(held.card);
        let play = card.text.option(choice);
        self.game.underway.aim = target.map(|target| self.id_at(target));

        let cost = self.pay_for(slot)?;
        let event = Event { amount: cost, ..Event::of_card(Moment::Play, player, card.id) };
        match at {
            Some(place) => {
                let minion = self.game.new_minion(card.id, player, held.attack_bonus);
                let id = self.game.enter(minion, usize::from(place.0) - 1)?;
                self.game.underway.played = Some(id);
                self.play_minion(card, play, Event { subject: Some(id), ..event })
            }
            None if card.kind == Kind::Weapon => self.play_weapon(card, play, event),
            None => self.cast_spell(card, play, event),
        }
    }

    pub(super) fn use_power(&mut self, target: Option<Target>) -> Flow {
        let power = self.format.card(self.game.power_in_effect(self.game.mover).id);
        self.game.underway.aim = target.map(|target| self.id_at(target));
        self.game.sides[self.game.mover].mana -= power.cost;
        self.game.power_used = true;
        self.resolve(power, &power.text.play, Source::Power)?;
        self.check_deaths()
    }

    pub(super) fn id_at(&self, target: Target) -> Id {
        self.game.character_at(target).expect("the move is legal").id
    }

    /// Takes the card out of the hand, and tells what it cost.
    fn pay_for(&mut self, slot: usize) -> Flow<i32> {
        let game = &mut *self.game;
        let cost = game.prices(game.mover).of(game.sides[game.mover].hand[slot]);
        let side = &mut game.sides[game.mover];
        let card = self.format.card(side.hand.remove(slot).card);
        side.gain_mana(-cost);
        game.cards_played = game.cards_played.saturating_add(1);
        game.minion_played |= card.kind == Kind::Minion;
        game.underway.is_playing_card = true;
        game.update()?;
        game.spend_boons(card.id);
        Ok(cost)
    }

    /// The minion has entered.
    fn play_minion(&mut self, card: &Card, play: &Play, event: Event) -> Flow {
        let player = self.game.mover;
        self.game.sides[player].owe(card.overload);

        self.raise(event)?;
        self.raise_summon_of_played(Moment::Summon)?;
        self.check_deaths()?;

        self.battlecry(card, play)?;

        let subject = self.game.underway.played.filter(|&id| self.game.find(id).is_some());
        if subject.is_some() {
            self.raise(Event { subject, ..Event::of_card(Moment::AfterMinion, player, card.id) })?;
            self.check_deaths()?;
        }

        self.raise_summon_of_played(Moment::AfterSummon)?;
        self.check_deaths()
    }

    fn raise_summon_of_played(&mut self, moment: Moment) -> Flow {
        self.game.underway.played.map_or(Ok(()), |id| self.raise_summon(moment, id))
    }

    fn play_weapon(&mut self, card: &Card, play: &Play, event: Event) -> Flow {
        self.raise(event)?;
        self.check_deaths()?;

        let player = self.game.mover;
        self.game.equip(player, card.id)?;
        self.game.sides[player].owe(card.overload);
        self.battlecry(card, play)
    }

    /// A battlecry, Combo or Choose One, and the death check after it.
    fn battlecry(&mut self, card: &Card, play: &Play) -> Flow {
        let game = &*self.game;
        let this = game.underway.played.filter(|&id| game.locate(id).is_some());
        let target = game.underway.aim;
        let lacks_combo = play.combo && !game.has_combo(game.mover);
        let lacks_target = play.aim.is_some() && target.is_none();
        if !lacks_combo && !lacks_target {
            let context = Context { this, target, ..Context::new(game.mover, card.id) };
            self.run_text(&play.effects, &context)?;
        }
        self.check_deaths()
    }

    fn cast_spell(&mut self, card: &Card, play: &Play, event: Event) -> Flow {
        let player = self.game.mover;
        self.raise(event)?;
        self.check_deaths()?;

        let cast = Event::of_card(Moment::Cast, player, card.id);
        if self.is_cancelled(&self.list(&cast), &cast)? {
            // No action ends with a character dying, whatever the triggers did.
            return self.check_deaths();
        }
        if self.game.underway.aim.is_some() {
            self.raise(Event::of_card(Moment::Aim, player, card.id))?;
        }

        self.game.sides[player].owe(card.overload);
        if card.is_secret() {
            self.game.set_secret(player, card.id, None)?;
        } else {
            self.resolve(card, play, Source::Spell)?;
        }
        if self.game.phase == Phase::Tracking { Ok(()) } else { self.finish_spell(card.id) }
    }

    /// Runs the text of a spell or hero power.
    fn resolve(&mut self, card: &Card, play: &Play, source: Source) -> Flow {
        let game = &*self.game;
        let context =
            Context { source, target: game.underway.aim, ..Context::new(game.mover, card.id) };
        let rewritten = game.rulings.rewrites.iter().find_map(|it| it(card.id, &play.effects));
        self.run_text(rewritten.as_ref().unwrap_or(&play.effects), &context)
    }

    pub(super) fn finish_tracking(&mut self, number: u8) -> Flow {
        let player = self.game.mover;
        let deck = &mut self.game.sides[player].deck;
        let card = deck[usize::from(number) - 1];
        deck.drain(..deck.len().min(TRACKED));
        self.game.phase = Phase::Main;
        self.game.underway.is_playing_card = true;
        self.finish_draw(player, card)?;
        self.finish_spell(CardId::Tracking)
    }

    fn finish_spell(&mut self, card: CardId) -> Flow {
        self.check_deaths()?;
        self.raise(Event::of_card(Moment::AfterSpell, self.game.mover, card))?;
        self.check_deaths()
    }
}
