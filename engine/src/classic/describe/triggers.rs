//! Triggers and deathrattles, with the events that set them off.

use super::characters::allegiance;
use super::english::{Number, with_article};
use super::voice::{Occasion, Voice};
use crate::classic::Kind;
use crate::classic::language::{Effect, Moment, Selector, Sieve, Trigger, Whose};

impl Voice<'_> {
    pub fn deathrattle(self, effects: &[Effect]) -> Option<String> {
        (!effects.is_empty())
            .then(|| format!("Deathrattle: {}", self.on(Occasion::Deathrattle).clauses(effects)))
    }

    pub fn trigger(self, trigger: &Trigger) -> String {
        let voice = self.on(Occasion::Event(trigger.on));
        let proviso = trigger.provided.as_ref().map(|it| format!(", if {}", voice.condition(it)));
        let (event, effects) = (voice.event(trigger), voice.clauses(&trigger.effects));
        format!("{event}{}: {effects}", proviso.unwrap_or_default())
    }

    fn event(self, trigger: &Trigger) -> String {
        let Trigger { on, whose, card, subject, other, .. } = trigger;
        let player = |plain, third_person| self.player_does(*whose, plain, third_person);
        let filter = card.clone().unwrap_or_default();
        let such = |usual| self.such(&filter, usual, Number::One);
        let a = |usual| with_article(&such(usual));
        let anyone =
            |who: &Option<Selector>| who.as_ref().map_or("a character".into(), |who| self.one(who));
        let part = |words: &str, who: &Option<Selector>| {
            who.as_ref().map(|who| format!("{words} {}", self.one(who))).unwrap_or_default()
        };
        let played = || part(" as", subject) + &part(" aimed at", other);
        let dead = || {
            let other = if self.is_borne_by_minion() { "other " } else { "" };
            with_article(&format!("{other}{}{}", allegiance(*whose), such("minion")))
        };
        match on {
            Moment::TurnStart => format!("when {} turn starts", self.possessive(*whose)),
            Moment::TurnEnd => format!("when {} turn ends", self.possessive(*whose)),
            Moment::Play => format!("when {} {}{}", player("play", "plays"), a("card"), played()),
            Moment::Cast => format!("when {} {}{}", player("cast", "casts"), a("spell"), played()),
            Moment::Aim => {
                format!("when {} {} at {}", player("aim", "aims"), a("spell"), anyone(other))
            }
            Moment::AfterSpell => {
                format!("after {} that {} has resolved", a("spell"), player("cast", "casts"))
            }
            Moment::AfterMinion => {
                format!("after {} played {}{}", player("have", "has"), a("minion"), played())
            }
            Moment::Summon => format!("as {} enters play", self.newcomer(subject.as_ref())),
            Moment::AfterSummon => {
                format!("after {} has entered play", self.newcomer(subject.as_ref()))
            }
            Moment::Hit if subject.is_none() && other.is_some() => {
                format!("when {} hits for any amount", anyone(other))
            }
            Moment::Hit => format!("when {} is hit{}", anyone(subject), part(" by", other)),
            Moment::FatalHit => {
                let hero = subject.as_ref().map_or("a hero".into(), |hero| self.one(hero));
                format!("before a hit{} that would kill {hero}", part(" by", other))
            }
            Moment::Heal => format!("when {} regains health", anyone(subject)),
            Moment::Armor => format!("when {} armor", player("gain", "gains")),
            Moment::Draw => format!("when {} {}", player("draw", "draws"), a("card")),
            Moment::Death => format!("when {} has died", dead()),
            Moment::AfterDeath => format!("after {} has died", dead()),
            Moment::Secret => match whose {
                Whose::Both => format!("after either player's {} has run", such("secret")),
                _ => format!("after {} {} has run", self.possessive(*whose), such("secret")),
            },
            Moment::AttackDeclared => {
                let attacker = self.attacker(subject.as_ref());
                format!("when {attacker} is about to attack{}", part("", other))
            }
            Moment::Attack if subject.is_none() && other.is_some() => {
                format!("when an attack reaches {}", anyone(other))
            }
            Moment::Attack => format!("when {} attacks{}", anyone(subject), part("", other)),
        }
    }

    /// The subject of a summon, which is always a minion and never the trigger's bearer.
    fn newcomer(self, subject: Option<&Selector>) -> String {
        let mut steps = subject.map(|subject| subject.0.clone()).unwrap_or_default();
        let not_this = Sieve::Not(Selector::new(vec![Sieve::This]));
        steps.push(Sieve::Minions);
        if self.is_borne_by_minion() && !steps.contains(&not_this) {
            steps.push(not_this);
        }
        self.one(&Selector::new(steps))
    }

    /// Secrets wait for the opponent's turn, so theirs is always an enemy.
    fn attacker(self, subject: Option<&Selector>) -> String {
        let mut steps = subject.map(|subject| subject.0.clone()).unwrap_or_default();
        let is_secret = self.text.kind == Kind::Spell && !self.in_attachment;
        if is_secret && steps.iter().all(|step| matches!(step, Sieve::Characters | Sieve::Minions))
        {
            steps.push(Sieve::Enemy);
        }
        self.one(&Selector::new(steps))
    }

    fn is_borne_by_minion(self) -> bool {
        self.in_attachment || self.text.kind == Kind::Minion
    }
}
