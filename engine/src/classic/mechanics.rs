//! Sorts cards by what they do, for generators and for measures of coverage.
//!
//! All of it is read from the cards' definitions, so a new card needs no entry here.

use std::fmt;
use std::sync::LazyLock;

use super::ability::clauses;
use super::language::{Amount, Condition, Effect, Filter, Group, Need, Oddity, On, Passive, Who};
use super::{Ability, Card, CardId, Keywords, Kind, Tribe};

macro_rules! mechanics {
    ($($name:ident $meaning:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "it numbers the flags")]
        enum Bit { $($name),* }

        bitflags::bitflags! {
            /// A set of the game's mechanics. It prints as their names, such as `divine-shield`,
            /// joined by `+`. The bits may change between releases.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Mechanics: u64 {
                $(#[doc = $meaning] const $name = 1 << Bit::$name as u32;)*
            }
        }
    };
}

mechanics! {
    DAMAGE "Damage from a card's text."
    AREA "A clause that reaches several characters."
    HEALING "Healing, or turning it into damage."
    DESTROY "Destroying a character."
    SILENCE "Silence, or taking keywords away."
    BUFF "Lasting Attack or health."
    TURN_BUFF "Attack until the turn ends."
    SET_STATS "Setting, doubling or swapping Attack or health."
    GRANT "Attaching a trigger or deathrattle."
    TRANSFORM "Transforming or copying a minion, or replacing a hero or its power."
    RETURN "Returning a card to a hand."
    CONTROL "Changing a minion's side."
    SUMMON "Summoning."
    DRAW "Drawing."
    HAND "Adding cards to a hand without drawing, or discarding them."
    ARMOR "Armor."
    MANA "Mana, crystals and Overload."
    COST "Changing costs."
    WEAPON "Weapons."
    SECRET "Secrets."
    BATTLECRY "What a minion or weapon does when played."
    DEATHRATTLE "Deathrattles."
    COMBO "Combo."
    CHOICE "Choose One, and Tracking."
    AURA "Continuous changes to stats."
    ENRAGE "Bonuses while damaged."
    SPELL_DAMAGE "Spell Damage, and doubling."
    TRIBE "Text that names a tribe."
    CHANCE "A random pick."
    TAUNT "Taunt."
    CHARGE "Charge."
    WINDFURY "Windfury."
    DIVINE_SHIELD "Divine Shield."
    STEALTH "Stealth, and being Elusive."
    POISON "Destroying what it damages."
    FREEZE "Freeze."
    IMMUNE "Immune."
    TURN_TRIGGER "Triggers at the start or end of a turn."
    PLAY_TRIGGER "Triggers on a card that is played."
    SUMMON_TRIGGER "Triggers on a summon."
    HIT_TRIGGER "Triggers on damage or healing."
    DEATH_TRIGGER "Triggers on a death."
    ATTACK_TRIGGER "Triggers on an attack."
}

use Mechanics as M;

impl fmt::Display for Mechanics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter_names().map(|(name, _)| name).collect();
        f.pad(&names.join("+").to_lowercase().replace('_', "-"))
    }
}

impl From<Keywords> for Mechanics {
    fn from(keywords: Keywords) -> Mechanics {
        let meanings = [
            (Keywords::TAUNT, M::TAUNT),
            (Keywords::CHARGE, M::CHARGE),
            (Keywords::WINDFURY, M::WINDFURY),
            (Keywords::DIVINE_SHIELD, M::DIVINE_SHIELD),
            (Keywords::STEALTH | Keywords::ELUSIVE, M::STEALTH),
            (Keywords::POISONOUS, M::POISON),
            (Keywords::FREEZES | Keywords::FROZEN, M::FREEZE),
            (Keywords::IMMUNE, M::IMMUNE),
        ];
        meanings.into_iter().map(|(any, meaning)| meaning.when(keywords.intersects(any))).collect()
    }
}

impl Mechanics {
    fn when(self, condition: bool) -> Mechanics {
        if condition { self } else { M::empty() }
    }
}

impl Card {
    /// The mechanics that its own text and keywords use or refer to.
    pub fn mechanics(&self) -> Mechanics {
        READINGS[self.id as usize].mechanics
    }

    /// The cards that its text names and brings into the game, in order.
    pub fn creates(&self) -> &'static [CardId] {
        &READINGS[self.id as usize].creates
    }

    /// The tribe that its text singles out.
    pub fn named_tribe(&self) -> Option<Tribe> {
        READINGS[self.id as usize].tribe
    }

    /// Whether it can lead to a random pick, by itself or through what it creates.
    pub fn involves_chance(&self) -> bool {
        let mut family = vec![self.id];
        let mut next = 0;
        while let Some(&card) = family.get(next) {
            for created in card.card().creates() {
                if !family.contains(created) {
                    family.push(*created);
                }
            }
            next += 1;
        }
        family.iter().any(|card| card.card().mechanics().contains(M::CHANCE))
    }
}

impl Ability {
    /// The mechanics at work when it fires: what it does, and what sets it off.
    pub fn mechanics(self) -> Mechanics {
        READINGS[self.card() as usize].abilities[self.index()]
    }
}

static READINGS: LazyLock<Vec<Reading>> =
    LazyLock::new(|| CardId::ALL.iter().map(|card| Reading::of(card.card())).collect());

/// What is learnt from one card's definition.
#[derive(Default)]
struct Reading {
    mechanics: Mechanics,
    /// Indexed as [`Ability`] is.
    abilities: Vec<Mechanics>,
    creates: Vec<CardId>,
    tribe: Option<Tribe>,
}

impl Reading {
    fn of(card: &'static Card) -> Reading {
        let mut reading = Reading::default();
        // What matters for choosing the card, though it need not be at work when a clause is.
        let mut around = M::from(card.keywords)
            | M::SPELL_DAMAGE.when(card.spell_damage > 0)
            | M::MANA.when(card.overload > 0)
            | M::WEAPON.when(card.kind == Kind::Weapon || card.need == Need::Weapon);

        let played = M::BATTLECRY.when(matches!(card.kind, Kind::Minion | Kind::Weapon))
            | M::COMBO.when(card.combo_only)
            | M::CHOICE.when(card.is_choose_one());
        let mut texts = vec![(card.deathrattle, M::DEATHRATTLE)];
        for play in [Some(card.play), card.alternative].into_iter().flatten() {
            around |= play.aim.map_or(M::empty(), |group| reading.group(group));
            texts.push((play.effects, played));
        }
        if let Some(trigger) = card.trigger {
            around |= reading.condition(trigger.provided);
            texts.push((
                trigger.effects,
                reading.event(trigger.on) | M::SECRET.when(card.is_secret()),
            ));
        }
        for grant in super::Grant::ALL.iter().filter(|grant| grant.card() == card.id) {
            let cause = grant.on().map_or(M::DEATHRATTLE, |on| reading.event(on));
            texts.push((grant.effects(), cause | M::GRANT));
        }

        let clauses = clauses(card.id);
        reading.abilities = vec![M::empty(); clauses.len()];
        for (effects, cause) in texts {
            reading.text(effects, cause, &clauses);
        }
        if let Some(passive) = card.passive {
            let mechanics = reading.passive(passive);
            reading.abilities.push(mechanics);
        }
        reading.mechanics = reading.abilities.iter().copied().chain([around]).collect();
        reading.creates.sort();
        reading.creates.dedup();
        reading
    }

    fn text(&mut self, effects: &[Effect], cause: Mechanics, clauses: &[&Effect]) {
        for effect in effects {
            let mechanics = cause | self.effect(effect);
            if let Effect::If(_, then, otherwise) = effect {
                self.text(then, mechanics, clauses);
                self.text(otherwise, mechanics, clauses);
            } else if let Some(index) = clauses.iter().position(|&clause| clause == effect) {
                self.abilities[index] |= mechanics;
            }
        }
    }

    fn effect(&mut self, effect: &Effect) -> Mechanics {
        use Effect::*;
        match *effect {
            Damage(who, amount) => M::DAMAGE | self.who(who) | self.amount(amount),
            Missiles(_, group) => M::DAMAGE | M::CHANCE | self.group(group),
            Heal(who, amount) => M::HEALING | self.who(who) | self.amount(amount),
            Destroy(who) => M::DESTROY | self.who(who),
            Silence(who) => M::SILENCE | self.who(who),
            Buff(who, ..) => M::BUFF | self.who(who),
            BuffPer(who, _, _, amount) => M::BUFF | self.who(who) | self.amount(amount),
            AttackThisTurn(who, _) => M::TURN_BUFF | self.who(who),
            SetAttack(who, _) | SetHealth(who, _) | DoubleAttack(who) | SwapStats(who) => {
                M::SET_STATS | self.who(who)
            }
            Give(who, keywords) => M::from(keywords) | self.who(who),
            Strip(who, keywords) => M::SILENCE | M::from(keywords) | self.who(who),
            Conceal(who) => M::STEALTH | self.who(who),
            GiveSpellDamage(who) => M::SPELL_DAMAGE | self.who(who),
            Attach(who, _) => M::GRANT | self.who(who),
            Transform(who, cards) => M::TRANSFORM | self.who(who) | self.one_of(cards),
            ReturnToHand(who, cost) => M::RETURN | M::COST.when(cost != 0) | self.who(who),
            TakeControl(who) | Borrow(who) => M::CONTROL | self.who(who),
            Summon(_, card, amount) => M::SUMMON | self.one_of(&[card]) | self.amount(amount),
            SummonOneOf(cards) | SummonMissing(cards) => M::SUMMON | self.one_of(cards),
            SummonAround(card, _) | SummonDecoy(card) => M::SUMMON | self.one_of(&[card]),
            Draw(_, amount) => M::DRAW | self.amount(amount),
            DrawWithCostChange(_) => M::DRAW | M::COST,
            DiscardHand => M::HAND,
            Discard | CopyFromEnemyHand | CopyTwoFromEnemyDeck => M::HAND | M::CHANCE,
            AddToHand(_, cards) => M::HAND | self.one_of(cards),
            Fetch(tribe, card) => {
                M::HAND | M::CHANCE | self.tribe(tribe) | self.one_of(card.as_slice())
            }
            Armor(_) => M::ARMOR,
            GainMana(_) | GainCrystals(..) | GainFullCrystals(_) | LoseCrystal => M::MANA,
            Bless(_, super::Boons::COMMANDING_SHOUT) => M::IMMUNE,
            Bless(..) => M::COST,
            Equip(card) => M::WEAPON | self.one_of(&[card]),
            BuffWeapon(..) | DestroyWeapon(_) => M::WEAPON,
            DestroyEnemySecrets => M::SECRET,
            If(condition, ..) => self.condition(condition),
            Odd(oddity) => self.oddity(oddity),
        }
    }

    fn oddity(&mut self, oddity: Oddity) -> Mechanics {
        use CardId::{
            BloodFury, Inferno, LordJaraxxusHero, MindShatter, MindSpike, ShadowOfNothing,
        };
        let (mechanics, creates): (_, &[CardId]) = match oddity {
            Oddity::SwapWithHand => (M::RETURN | M::SUMMON | M::CHANCE, &[]),
            Oddity::SetHeroHealthTo15 => (M::SET_STATS, &[]),
            Oddity::Reincarnate | Oddity::SummonCopy | Oddity::Redeem => (M::SUMMON, &[]),
            Oddity::Betray => (M::DAMAGE | M::AREA, &[]),
            Oddity::Counter => (M::empty(), &[]),
            Oddity::BecomeCopy => (M::TRANSFORM, &[]),
            Oddity::ReturnAtEndOfTurn => (M::RETURN, &[]),
            Oddity::DrawAndDamageByCost => (M::DRAW | M::DAMAGE, &[]),
            Oddity::BecomeHero => {
                (M::TRANSFORM | M::WEAPON, &[LordJaraxxusHero, Inferno, BloodFury])
            }
            Oddity::PassSpellOn => (M::HAND, &[]),
            Oddity::SummonFromEnemyDeck => (M::SUMMON | M::CHANCE, &[ShadowOfNothing]),
            Oddity::Misdirect => (M::CHANCE, &[]),
            Oddity::Shadowform => (M::TRANSFORM, &[MindSpike, MindShatter]),
            Oddity::Track => (M::DRAW | M::CHOICE, &[]),
            Oddity::DevourNeighbours => (M::DESTROY | M::BUFF | M::AREA, &[]),
        };
        self.creates.extend(creates);
        mechanics
    }

    fn passive(&mut self, passive: Passive) -> Mechanics {
        use Passive::*;
        match passive {
            Aura(group, ..) | AttackPer(group) => M::AURA | self.group(group),
            NeighbourAura(_) => M::AURA,
            ChargeAura(group) => M::AURA | M::CHARGE | self.group(group),
            Enrage(_, windfury) => M::ENRAGE | M::WINDFURY.when(windfury),
            EnrageWeapon(_) => M::ENRAGE | M::WEAPON,
            AttackIsHealth => M::AURA | M::SET_STATS,
            ChargeWithWeapon => M::CHARGE | M::WEAPON,
            CostChange(..) | FirstMinionDiscount | PortalDiscount => M::COST,
            Discount(amount) => M::COST | self.amount(amount),
            HealingHurts => M::HEALING | M::DAMAGE,
            DoublesSpellsAndPowers => M::SPELL_DAMAGE,
            ImmuneWhileAttacking => M::WEAPON | M::IMMUNE,
            WearsAttackOnMinions => M::WEAPON,
        }
    }

    fn event(&mut self, on: On) -> Mechanics {
        use super::language::Cards;
        use On::*;
        match on {
            TurnStart(_) | TurnEnd(_) => M::TURN_TRIGGER,
            CardPlayed(_, Cards::Secrets) => M::PLAY_TRIGGER | M::SECRET,
            CardPlayed(_, Cards::WithOverload) => M::PLAY_TRIGGER | M::MANA,
            CardPlayed(..) | EnemySpell | EnemySpellOnMinion | AfterOwnSpell
            | EnemyPlayedMinion => M::PLAY_TRIGGER,
            EarlySummon(group) | LateSummon(group) => M::SUMMON_TRIGGER | self.group(group),
            Hit(_) | HitOnThis | HitByThis | FatalHit => M::HIT_TRIGGER,
            Healed(_) => M::HIT_TRIGGER | M::HEALING,
            Death(_, Some(tribe)) => M::DEATH_TRIGGER | self.tribe(tribe),
            Death(_, None) | AfterOwnDeath => M::DEATH_TRIGGER,
            SecretRevealed => M::SECRET,
            AttackDeclared(..) | ThisAttacks | OwnHeroAttacks | OwnHeroAttacked => {
                M::ATTACK_TRIGGER
            }
        }
    }

    fn condition(&mut self, condition: Condition) -> Mechanics {
        match condition {
            Condition::AllOf(all) => all.iter().map(|&part| self.condition(part)).collect(),
            Condition::Combo => M::COMBO,
            Condition::AtLeast(_, group) | Condition::TargetIs(group) => self.group(group),
            Condition::HasWeapon | Condition::HasDurability => M::WEAPON,
            Condition::HasSecret => M::SECRET,
            Condition::HasTenCrystals => M::MANA,
            _ => M::empty(),
        }
    }

    fn amount(&mut self, amount: Amount) -> Mechanics {
        match amount {
            Amount::Between(..) => M::CHANCE,
            Amount::Count(group) => self.group(group),
            Amount::OwnArmor => M::ARMOR,
            Amount::OwnWeaponAttack | Amount::EnemyWeaponDurability => M::WEAPON,
            _ => M::empty(),
        }
    }

    fn who(&mut self, who: Who) -> Mechanics {
        match who {
            Who::Target | Who::This | Who::Subject | Who::OwnHero | Who::EnemyHero => M::empty(),
            Who::Neighbours | Who::TargetsNeighbours | Who::TargetAndNeighbours => M::AREA,
            Who::All(group) => M::AREA | self.group(group),
            Who::Random(group) => M::CHANCE | self.group(group),
            Who::TwoRandom(group) | Who::AllButRandom(group) => {
                M::AREA | M::CHANCE | self.group(group)
            }
        }
    }

    fn group(&mut self, group: Group) -> Mechanics {
        match group.filter {
            Filter::OfTribe(tribe) => self.tribe(tribe),
            Filter::Taunting => M::TAUNT,
            Filter::Shielded => M::DIVINE_SHIELD,
            Filter::Frozen => M::FREEZE,
            _ => M::empty(),
        }
    }

    fn tribe(&mut self, tribe: Tribe) -> Mechanics {
        self.tribe = Some(tribe);
        M::TRIBE
    }

    fn one_of(&mut self, cards: &[CardId]) -> Mechanics {
        self.creates.extend(cards);
        M::CHANCE.when(cards.len() > 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use CardId::*;

    #[test]
    fn mechanics_follow_from_the_text() {
        let of = |card: CardId| card.card().mechanics().to_string();
        assert_eq!(of(Wisp), "");
        assert_eq!(of(Blizzard), "damage+area+freeze");
        assert_eq!(of(Eviscerate), "damage+combo");
        assert_eq!(of(FreezingTrap), "return+cost+secret+attack-trigger");
        let abilities = Ability::all_of(SoulOfTheForest).map(|it| it.mechanics().to_string());
        assert_eq!(abilities.collect::<Vec<_>>(), ["area+grant", "grant+summon+deathrattle"]);
        assert_eq!(KillCommand.card().named_tribe(), Some(Tribe::Beast));
    }

    #[test]
    fn every_token_has_a_creator() {
        let created = |token| CardId::ALL.iter().any(|card| card.card().creates().contains(token));
        let starts_with = |card: CardId| {
            let cards = card.card().class.hero_and_power();
            cards.is_some_and(|(hero, power)| card == hero || card == power)
        };
        let tokens =
            CardId::ALL.iter().filter(|&&card| !card.is_collectible() && !starts_with(card));
        assert_eq!(tokens.filter(|token| !created(token)).collect::<Vec<_>>(), [&TheCoin]);
    }
}
