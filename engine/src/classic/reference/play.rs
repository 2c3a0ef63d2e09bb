//! Playing cards and using the hero power (section 4).

use super::legality::TRACKED;
use super::select::Context;
use super::side::Secret;
use super::triggers::Event;
use super::{Action, Character, Flow, Id};
use crate::classic::language::Play;
use crate::classic::{Boons, Card, Choice, HandSlot, Kind, Phase, Place, Target};

impl Action<'_> {
    pub(super) fn play_card(
        &mut self,
        slot: HandSlot,
        choice: Option<Choice>,
        at: Option<Place>,
        target: Option<Target>,
    ) -> Flow {
        let card = self.game.sides[self.game.mover].hand[usize::from(slot.0)].card.card();
        let play = (self.game.rulings.play)(card, choice).expect("the move is legal");
        let context = self.context_of(card, target);
        self.pay_for(slot);
        match at {
            Some(place) => self.play_minion(card, play, place, context),
            None if card.kind == Kind::Weapon => self.play_weapon(card, play, context),
            None => self.cast_spell(card, play, context),
        }
    }

    pub(super) fn use_power(&mut self, target: Option<Target>) -> Flow {
        let side = &mut self.game.sides[self.game.mover];
        let power = side.power.card();
        side.mana -= power.cost;
        self.game.power_used = true;
        let play = (self.game.rulings.play)(power, None).expect("a power has no options");
        self.run(play.effects, &mut self.context_of(power, target))?;
        self.check_deaths()
    }

    fn context_of(&self, card: &Card, target: Option<Target>) -> Context {
        Context {
            kind: card.kind,
            target: target.map(|target| self.id_at(target)),
            cards_earlier: self.game.cards_played,
            ..Context::of(self.game.mover)
        }
    }

    pub(super) fn id_at(&self, target: Target) -> Id {
        self.game.character_at(target).expect("the move is legal").id
    }

    fn pay_for(&mut self, slot: HandSlot) {
        let game = &mut *self.game;
        let slot = usize::from(slot.0);
        let cost = game.cost(game.mover, game.sides[game.mover].hand[slot]);
        let side = &mut game.sides[game.mover];
        let card = side.hand.remove(slot).card.card();
        side.mana -= cost as u8;
        if card.kind == Kind::Spell {
            side.boons.remove(Boons::PREPARED);
        }
        if card.is_secret() {
            side.boons.remove(Boons::FREE_SECRET);
        }
        game.cards_played = game.cards_played.saturating_add(1);
        game.minion_played |= card.kind == Kind::Minion;
    }

    fn play_minion(&mut self, card: &Card, play: &Play, at: Place, mut context: Context) -> Flow {
        let player = context.controller;
        let id = self.game.next_id();
        self.game.enter(Character::fresh(id, card.id, player), usize::from(at.0) - 1)?;
        self.game.sides[player].owe(card.overload);

        self.raise(Event::CardPlayed { card: card.id, minion: Some(id) })?;
        self.raise(Event::EarlySummon(id))?;
        self.check_deaths()?;

        context.this = Some(id);
        self.battlecry(card, play, &mut context)?;

        // The battlecry may have made it another minion, or the hero.
        if let Some(played) = self.game.named(context.this) {
            self.raise(Event::MinionPlayed(played.id))?;
            self.check_deaths()?;
        }
        if let Some(played) = self.game.named(context.this).filter(|played| played.is_minion()) {
            self.raise(Event::LateSummon(played.id))?;
            self.check_deaths()?;
        }
        Ok(())
    }

    fn play_weapon(&mut self, card: &Card, play: &Play, mut context: Context) -> Flow {
        self.raise(Event::CardPlayed { card: card.id, minion: None })?;
        self.check_deaths()?;

        self.game.equip(context.controller, card.id)?;
        self.game.sides[context.controller].owe(card.overload);
        self.battlecry(card, play, &mut context)
    }

    /// A battlecry, Combo or Choose One, and the death check after it.
    fn battlecry(&mut self, card: &Card, play: &Play, context: &mut Context) -> Flow {
        let lacks_combo = card.combo_only && context.cards_earlier == 0;
        let lacks_target = play.aim.is_some() && context.target.is_none();
        if !lacks_combo && !lacks_target {
            self.run(play.effects, context)?;
        }
        self.check_deaths()
    }

    fn cast_spell(&mut self, card: &Card, play: &Play, mut context: Context) -> Flow {
        self.raise(Event::CardPlayed { card: card.id, minion: None })?;
        self.check_deaths()?;

        self.raise(Event::SpellCast)?;
        if self.countered {
            return Ok(());
        }
        if self.game.named(context.target).is_some_and(Character::is_minion) {
            self.aim = context.target;
            self.raise(Event::SpellOnMinion)?;
            context.target = self.aim;
        }

        self.game.sides[context.controller].owe(card.overload);
        if card.is_secret() {
            let secret = Secret { id: self.game.next_id(), card: card.id };
            self.game.sides[context.controller].secrets.push(secret);
        } else {
            self.run(play.effects, &mut context)?;
        }
        if self.game.phase == Phase::Tracking { Ok(()) } else { self.finish_spell() }
    }

    pub(super) fn finish_tracking(&mut self, number: u8) -> Flow {
        let side = &mut self.game.sides[self.game.mover];
        side.receive(side.deck[usize::from(number) - 1], 0);
        side.deck.drain(..side.deck.len().min(TRACKED));
        self.game.phase = Phase::Main;
        self.finish_spell()
    }

    fn finish_spell(&mut self) -> Flow {
        self.check_deaths()?;
        self.raise(Event::AfterSpell)?;
        self.check_deaths()
    }
}
