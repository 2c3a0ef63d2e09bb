//! Which mechanics a text uses.
//!
//! Generators draw their themes from the answers, so a change to those of a built-in card changes
//! the games that a seed gives.

use super::Mechanics as M;
use crate::classic::language::{
    Amount, Aura, Condition, Doubled, Effect, Filter, Moment, Part, Passive, Quality, Query,
    Selector, Sieve, Text, Trigger, Zone,
};
use crate::classic::{Kind, Tribe};

#[derive(Debug)]
pub(super) struct Usage {
    pub mechanics: M,
    /// Indexed as [`Ability`](crate::classic::Ability) is.
    pub abilities: Vec<M>,
    pub tribe: Option<Tribe>,
}

impl Usage {
    pub fn of(text: &Text) -> Usage {
        let parts = text.abilities();
        let mechanics = M::from(text.keywords)
            | M::SPELL_DAMAGE.when(text.spell_damage > 0)
            | M::MANA.when(text.overload > 0)
            | M::WEAPON.when(text.kind == Kind::Weapon);
        let usage = Usage { mechanics, abilities: vec![M::empty(); parts.len()], tribe: None };
        let mut reader = Reader { text, parts, usage };
        reader.read();
        reader.usage
    }
}

struct Reader<'a> {
    text: &'a Text,
    /// The text's abilities.
    parts: Vec<Part<'a>>,
    usage: Usage,
}

impl<'a> Reader<'a> {
    fn read(&mut self) {
        let text = self.text;
        let played = M::BATTLECRY.when(matches!(text.kind, Kind::Minion | Kind::Weapon))
            | M::CHOICE.when(!text.choose.is_empty());
        for play in [&text.play].into_iter().chain(&text.choose) {
            self.note(play.needs.iter().map(Part::Condition));
            self.note(play.aim.iter().map(Part::Selector));
            self.effects(&play.effects, played | M::COMBO.when(play.combo));
        }
        self.effects(&text.deathrattle, M::DEATHRATTLE);
        self.effects(&text.when_drawn, M::DRAW);
        for trigger in &text.triggers {
            self.trigger(trigger, M::SECRET.when(text.kind == Kind::Spell));
        }
        if let Some(attachment) = &text.attachment {
            attachment.trigger.iter().for_each(|trigger| self.trigger(trigger, M::GRANT));
            self.effects(&attachment.deathrattle, M::GRANT | M::DEATHRATTLE);
        }
        for passive in text.passives.iter().chain(text.boon.iter().flat_map(|it| &it.passives)) {
            let mechanics = self.passive(passive);
            self.credit(Part::Passive(passive), mechanics);
        }
    }

    /// Counts what matters for choosing the card, though it need not be at work when a clause is.
    fn note(&mut self, parts: impl IntoIterator<Item = Part<'a>>) {
        let mechanics = self.mentions(parts);
        self.usage.mechanics |= mechanics;
    }

    fn credit(&mut self, part: Part<'a>, mechanics: M) {
        self.usage.mechanics |= mechanics;
        if let Some(index) = self.parts.iter().position(|&ability| ability == part) {
            self.usage.abilities[index] |= mechanics;
        }
    }

    fn trigger(&mut self, trigger: &'a Trigger, cause: M) {
        self.note(trigger.provided.iter().map(Part::Condition));
        let characters = trigger.subject.iter().chain(&trigger.other).map(Part::Selector);
        let filters = self.mentions(trigger.card.iter().map(Part::Filter).chain(characters));
        self.effects(&trigger.effects, cause | moment(trigger.on) | filters);
    }

    fn effects(&mut self, effects: &'a [Effect], cause: M) {
        effects.iter().for_each(|effect| self.effect(effect, cause));
    }

    fn effect(&mut self, effect: &'a Effect, cause: M) {
        let children = Part::Effect(effect).children();
        let mechanics = cause | self.action(effect) | self.mentions(children.iter().copied());
        self.credit(Part::Effect(effect), mechanics);
        for child in children {
            if let Part::Effect(inner) = child {
                self.effect(inner, if effect.only_steers() { mechanics } else { cause });
            }
        }
    }

    /// What a clause does, apart from what its arguments mention.
    fn action(&self, effect: &Effect) -> M {
        use Effect::*;
        let is_zero = |amount: &Amount| *amount == Amount::default();
        match effect {
            Damage { to, .. } => M::DAMAGE | reach(to),
            Missiles { .. } => M::DAMAGE | M::CHANCE,
            Heal { to, .. } => M::HEALING | reach(to),
            Destroy(to) | Remove(to) => M::DESTROY | reach(to),
            Buff { to, attack, health, spell_damage } => {
                M::BUFF.when(!is_zero(attack) || !is_zero(health))
                    | M::SPELL_DAMAGE.when(*spell_damage > 0)
                    | reach(to)
            }
            BuffThisTurn { to, .. } => M::TURN_BUFF | reach(to),
            Set { to, .. } | DoubleAttack(to) => M::SET_STATS | reach(to),
            Give { to, keywords } => M::from(*keywords) | reach(to),
            Strip { from, keywords } => M::SILENCE | M::from(*keywords) | reach(from),
            Conceal(to) => M::STEALTH | reach(to),
            Silence(to) => M::SILENCE | reach(to),
            Attach(to) => M::GRANT | reach(to),
            TakeControl(of) | Borrow(of) => M::CONTROL | reach(of),

            ReturnToHand { minions, cost_change } => {
                M::RETURN | M::COST.when(*cost_change != 0) | reach(minions)
            }
            Transform { minions, .. } => M::TRANSFORM | reach(minions),
            RunDeathrattles(of) => M::DEATHRATTLE | reach(of),
            BecomeCopy(_) | BecomeHero(_) | SetPower(_) => M::TRANSFORM,
            SwapWithHand(_) => M::RETURN | M::SUMMON | M::CHANCE,
            Summon { .. } | SummonCopy(_) => M::SUMMON,
            Replace { minions, .. } => M::DESTROY | M::SUMMON | reach(minions),

            Draw(_) | DrawThen(_) => M::DRAW,
            AddToHand { cost_change, .. } => M::HAND | M::COST.when(*cost_change != 0),
            ShuffleIn(_) => M::DRAW | M::CHANCE,
            Discard(Query { from: Zone::OwnSecrets | Zone::EnemySecrets, .. }) => M::SECRET,
            Discard(_) => M::HAND,
            ChangeCards { cost, attack, into, .. } => {
                M::COST.when(*cost != 0)
                    | M::BUFF.when(*attack > 0)
                    | (M::HAND | M::TRANSFORM).when(into.is_some())
            }
            SetSecret(_) => M::SECRET,
            Equip(_) | ChangeWeapon { .. } | DestroyWeapon => M::WEAPON,
            Armor(_) => M::ARMOR,
            Mana(_) | Crystals(_) => M::MANA,
            Boon => self.text.boon.as_ref().map_or(M::empty(), |boon| {
                boon.passives.iter().map(standing).collect::<M>() | M::RETURN.when(boon.gives_back)
            }),
            Track => M::DRAW | M::CHOICE,

            OneOf(lists) => M::CHANCE.when(lists.len() > 1),
            ForEach { of, .. } => reach(of),
            If { .. } | Repeat { .. } | For { .. } => M::empty(),
            CheckDeaths | Stop | Cancel | Redirect(_) => M::empty(),
        }
    }

    fn passive(&mut self, passive: &'a Passive) -> M {
        let mentioned = match passive {
            // What the cheaper cards do is their own business, but a tribe is a theme.
            Passive::Cost(change) => {
                self.tribe(change.cards.tribe)
                    | self.mentions(change.provided.iter().map(Part::Condition))
            }
            _ => self.mentions(Part::Passive(passive).children()),
        };
        standing(passive) | mentioned
    }

    /// What the arguments of a clause single out or roll for. Clauses among them are passed over.
    fn mentions(&mut self, parts: impl IntoIterator<Item = Part<'a>>) -> M {
        parts.into_iter().map(|part| self.mention(part)).collect()
    }

    fn mention(&mut self, part: Part<'a>) -> M {
        let own = match part {
            // What a text leaves out is no theme of it.
            Part::Effect(_) | Part::Sieve(Sieve::Not(_)) => return M::empty(),
            Part::Filter(Filter { tribe, cost, is, .. }) => {
                let qualities = is.iter().copied().map(Part::Quality);
                return self.tribe(*tribe)
                    | self.mentions(cost.iter().map(Part::Amount).chain(qualities));
            }
            Part::Sieve(Sieve::Tribe(tribe)) => self.tribe(Some(*tribe)),
            Part::Sieve(Sieve::Has(keywords)) => M::from(*keywords),
            Part::Sieve(Sieve::Deathrattle) | Part::Quality(Quality::Deathrattle) => M::DEATHRATTLE,
            Part::Sieve(sieve) => M::CHANCE.when(sieve.is_pick()),
            Part::Query(Query { from, random, .. }) => {
                let is_certain = matches!(from, Zone::List(cards) if cards.len() <= 1);
                M::CHANCE.when(random.is_some() && !is_certain)
                    | M::SECRET.when(matches!(from, Zone::OwnSecrets | Zone::EnemySecrets))
            }
            Part::Quality(Quality::Secret) => M::SECRET,
            Part::Quality(Quality::Battlecry) => M::BATTLECRY,
            Part::Quality(Quality::Overload) | Part::Amount(Amount::Crystals | Amount::Mana) => {
                M::MANA
            }
            Part::Amount(Amount::Between(..)) => M::CHANCE,
            Part::Amount(Amount::Armor(_)) => M::ARMOR,
            Part::Amount(Amount::WeaponAttack(_) | Amount::Durability(_))
            | Part::Condition(Condition::Weapon) => M::WEAPON,
            Part::Condition(Condition::Combo) => M::COMBO,
            _ => M::empty(),
        };
        own | self.mentions(part.children())
    }

    fn tribe(&mut self, tribe: Option<Tribe>) -> M {
        self.usage.tribe = self.usage.tribe.or(tribe);
        M::TRIBE.when(tribe.is_some())
    }
}

fn reach(selector: &Selector) -> M {
    M::AREA.when(!is_single(selector))
}

/// Whether it never gives more than one character.
pub(super) fn is_single(selector: &Selector) -> bool {
    use Sieve::*;
    selector.0.iter().any(|step| {
        matches!(step, This | Target | Subject | Other | It | OwnHero | EnemyHero)
            || matches!(step, Random | Several(0 | 1))
    })
}

/// What a passive does, apart from what its arguments mention.
fn standing(passive: &Passive) -> M {
    match passive {
        Passive::Aura(it) => aura(it),
        Passive::Enrage(_) => M::ENRAGE,
        Passive::AttackIs(_) => M::AURA | M::SET_STATS,
        Passive::Cost(_) | Passive::Discount { .. } => M::COST,
        Passive::Doubles(Doubled::Spells | Doubled::Powers) => M::SPELL_DAMAGE,
        Passive::Doubles(Doubled::Deathrattles) => M::DEATHRATTLE,
        Passive::HealingHurts => M::HEALING | M::DAMAGE,
        Passive::PowerAs { .. } => M::TRANSFORM,
        Passive::WhileAttacking(keywords) => M::from(*keywords),
        Passive::Cleaves => M::AREA | M::ATTACK_TRIGGER,
        Passive::WearOnMinions { .. } => M::WEAPON,
        Passive::Grows { .. } => M::BUFF | M::DEATH_TRIGGER,
        Passive::HealthFloor(_) => M::IMMUNE,
    }
}

fn aura(Aura { to, attack, health, keywords, weapon_attack, provided }: &Aura) -> M {
    let has = |selector: &Selector, step| selector.0.contains(&step);
    let enrages = matches!(
        provided,
        Some(Condition::Any(who)) if has(who, Sieve::This) && has(who, Sieve::Damaged)
    );
    let changes_stats = *attack != Amount::default() || *health > 0 || *weapon_attack > 0;
    let reaches_others = to.as_ref().is_some_and(|to| !has(to, Sieve::This));
    let kind = if enrages { M::ENRAGE } else { M::AURA.when(changes_stats || reaches_others) };
    kind | M::from(*keywords) | M::WEAPON.when(*weapon_attack > 0)
}

fn moment(moment: Moment) -> M {
    use Moment::*;
    match moment {
        TurnStart | TurnEnd => M::TURN_TRIGGER,
        Play | Cast | Aim | AfterSpell | AfterMinion => M::PLAY_TRIGGER,
        Summon | AfterSummon => M::SUMMON_TRIGGER,
        Hit | FatalHit => M::HIT_TRIGGER,
        Heal => M::HIT_TRIGGER | M::HEALING,
        Armor => M::ARMOR,
        Draw => M::DRAW,
        Death | AfterDeath => M::DEATH_TRIGGER,
        Secret => M::SECRET,
        AttackDeclared | Attack => M::ATTACK_TRIGGER,
    }
}
