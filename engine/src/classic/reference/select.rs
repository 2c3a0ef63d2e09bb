//! What the words of a card's text refer to: players, characters, numbers and conditions.

use arrayvec::ArrayVec;

use super::action::pick_index;
use super::{Action, Character, Id, Reference};
use crate::classic::language::{
    Amount, Cards, Condition, Except, Filter, Group, Kinds, Who, Whose,
};
use crate::classic::{CardId, Keywords, Kind, limits};
use crate::{Chance, Player};

pub(super) const MAX_CHARACTERS: usize = 2 * (limits::BOARD + 1);

pub(super) type Ids = ArrayVec<Id, MAX_CHARACTERS>;

/// The circumstances in which a text runs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub controller: Player,
    /// The type of the card that bears the text.
    pub kind: Kind,
    pub this: Option<Id>,
    pub target: Option<Id>,
    /// How many cards were played this turn before the one that bears the text.
    pub cards_earlier: u16,
    /// The character that the event is about.
    pub subject: Option<Id>,
    /// The size of the event's hit.
    pub amount: i32,
    /// The card that was played or that died, and whose it was.
    pub card: Option<(CardId, Player)>,
    /// For a deathrattle or Redemption, the index at which it summons.
    pub grave: Option<usize>,
}

impl Context {
    pub fn of(controller: Player) -> Context {
        Context {
            controller,
            kind: Kind::Minion,
            this: None,
            target: None,
            cards_earlier: 0,
            subject: None,
            amount: 0,
            card: None,
            grave: None,
        }
    }

    pub fn players(&self, whose: Whose) -> impl Iterator<Item = Player> + use<> {
        let controller = self.controller;
        Player::BOTH.into_iter().filter(move |&player| names(whose, controller, player))
    }
}

/// Whether `player` is among those that `controller` calls `whose`.
pub(super) fn names(whose: Whose, controller: Player, player: Player) -> bool {
    match whose {
        Whose::Own => player == controller,
        Whose::Enemy => player != controller,
        Whose::Both => true,
    }
}

pub(super) fn is_among(cards: Cards, card: CardId) -> bool {
    let card = card.card();
    match cards {
        Cards::Every => true,
        Cards::MinionCards => card.kind == Kind::Minion,
        Cards::Spells => card.kind == Kind::Spell,
        Cards::Secrets => card.is_secret(),
        Cards::WithOverload => card.overload > 0,
    }
}

impl Character {
    fn is_one_of(&self, kinds: Kinds) -> bool {
        match kinds {
            Kinds::Characters => true,
            Kinds::Minions => self.is_minion(),
            Kinds::Heroes => !self.is_minion(),
        }
    }

    pub(super) fn is_in(&self, group: Group, context: &Context) -> bool {
        let excepted = match group.except {
            Except::Nobody => None,
            Except::This => context.this,
            Except::Target => context.target,
        };
        names(group.whose, context.controller, self.controller)
            && self.is_one_of(group.kinds)
            && self.passes(group.filter)
            && excepted != Some(self.id)
            && !(group.living && self.is_dying())
    }

    fn passes(&self, filter: Filter) -> bool {
        match filter {
            Filter::Any => true,
            Filter::OfTribe(tribe) => self.card.card().tribe == Some(tribe),
            Filter::Damaged => self.is_damaged(),
            Filter::Undamaged => !self.is_damaged(),
            Filter::AttackAtMost(attack) => self.attack <= attack.into(),
            Filter::AttackAtLeast(attack) => self.attack >= attack.into(),
            Filter::Taunting => self.has(Keywords::TAUNT),
            Filter::Shielded => self.has(Keywords::DIVINE_SHIELD),
            Filter::Frozen => self.has(Keywords::FROZEN),
            Filter::NotCard(card) => self.card != card,
        }
    }
}

impl Reference {
    pub(super) fn members(
        &self,
        group: Group,
        context: &Context,
    ) -> impl Iterator<Item = &Character> {
        self.characters().filter(move |character| character.is_in(group, context))
    }

    /// The character that a context names, if it names one that is still in play.
    pub(super) fn named(&self, id: Option<Id>) -> Option<&Character> {
        self.find(id?)
    }

    /// A minion and those directly left and right of it, or nobody if it has left play.
    fn with_neighbours(&self, id: Option<Id>) -> Ids {
        let Some((player, middle)) = id.and_then(|id| self.locate(id)) else { return Ids::new() };
        let board = self.sides[player].board.iter().enumerate();
        board.filter(|(index, _)| index.abs_diff(middle) <= 1).map(|(_, near)| near.id).collect()
    }

    pub(super) fn neighbours(&self, id: Option<Id>) -> Ids {
        self.with_neighbours(id).into_iter().filter(|&near| Some(near) != id).collect()
    }

    /// The number, or `None` if it measures a character that has left play.
    pub(super) fn measure(
        &self,
        amount: Amount,
        context: &Context,
        chance: &mut dyn Chance,
    ) -> Option<i32> {
        let own = &self.sides[context.controller];
        let enemy = &self.sides[context.controller.opponent()];
        Some(match amount {
            Amount::Fixed(number) => number.into(),
            Amount::Between(low, high) => {
                i32::from(low) + pick_index(chance, (low..=high).len())? as i32
            }
            Amount::Count(group) => self.members(group, context).count() as i32,
            Amount::OwnArmor => own.armor,
            Amount::OwnHeroAttack => own.hero.attack,
            Amount::OwnWeaponAttack => own.weapon_attack(),
            Amount::EnemyWeaponDurability => enemy.weapon.map_or(0, |weapon| weapon.durability),
            Amount::OwnHeroDamage => own.hero.max_health - own.hero.health,
            Amount::OwnHandSize => own.hand.len() as i32,
            Amount::OtherCardsInHand => own.hand.len() as i32 - 1,
            Amount::HandDeficit => enemy.hand.len().saturating_sub(own.hand.len()) as i32,
            Amount::CardsPlayedEarlier => context.cards_earlier.into(),
            Amount::TargetAttack => self.named(context.target)?.attack,
            Amount::TargetHealth => self.named(context.target)?.health.max(0),
            Amount::TargetMaxHealth => self.named(context.target)?.max_health,
            Amount::EventAmount => context.amount,
        })
    }
}

impl Action<'_> {
    pub(super) fn amount(&mut self, amount: Amount, context: &Context) -> Option<i32> {
        self.game.measure(amount, context, self.chance)
    }

    /// Fixes the characters that a clause acts on. Only those in play are among them.
    pub(super) fn select(&mut self, who: Who, context: &Context) -> Ids {
        let game = &*self.game;
        let one = |id| game.named(id).map(|character| character.id).into_iter().collect();
        let all = |group| game.members(group, context).map(|member| member.id).collect::<Ids>();
        match who {
            Who::Target => one(context.target),
            Who::This => one(context.this),
            Who::Subject => one(context.subject),
            Who::OwnHero => one(Some(game.sides[context.controller].hero.id)),
            Who::EnemyHero => one(Some(game.sides[context.controller.opponent()].hero.id)),
            Who::Neighbours => game.neighbours(context.this),
            Who::TargetsNeighbours => game.neighbours(context.target),
            Who::TargetAndNeighbours => game.with_neighbours(context.target),
            Who::All(group) => all(group),
            Who::Random(group) => self.split_at_random(all(group), 1).0,
            Who::TwoRandom(group) => self.split_at_random(all(group), 2).0,
            Who::AllButRandom(group) => self.split_at_random(all(group), 1).1,
        }
    }

    /// Makes different picks, and returns those picked and those left.
    fn split_at_random(&mut self, mut left: Ids, picks: usize) -> (Ids, Ids) {
        let mut picked = Ids::new();
        for _ in 0..picks {
            picked.extend(pick_index(self.chance, left.len()).map(|index| left.remove(index)));
        }
        (picked, left)
    }

    pub(super) fn holds(&self, condition: Condition, context: &Context) -> bool {
        let game = &*self.game;
        let own = &game.sides[context.controller];
        let survives = |id| game.named(id).is_some_and(|character| !character.is_dying());
        match condition {
            Condition::Always => true,
            Condition::AllOf(all) => all.iter().all(|&condition| self.holds(condition, context)),
            Condition::Combo => context.cards_earlier > 0,
            Condition::AtLeast(count, group) => {
                game.members(group, context).count() >= count.into()
            }
            Condition::OwnHealthAtMost(health) => own.hero.health <= health.into(),
            Condition::HasWeapon => own.weapon.is_some(),
            Condition::HasDurability => own.weapon.is_some_and(|weapon| weapon.durability > 0),
            Condition::HasSecret => !own.secrets.is_empty(),
            Condition::HasFreeSlot => own.has_free_slot(),
            Condition::HasTenCrystals => own.crystals == limits::MANA,
            Condition::TargetIs(group) => {
                game.named(context.target).is_some_and(|target| target.is_in(group, context))
            }
            Condition::TargetDying => game.named(context.target).is_some_and(Character::is_dying),
            Condition::TargetSurvives => survives(context.target),
            Condition::SubjectSurvives => survives(context.subject),
            Condition::CanMisdirect => !self.misdirection_candidates(context).is_empty(),
        }
    }
}
