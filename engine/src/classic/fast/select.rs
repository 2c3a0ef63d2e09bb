//! Reads the parts of a card's text that ask about the game: groups, amounts and conditions.

use super::State;
use super::parts::{Mark, Set, Slot};
use super::state::Handle;
use super::tables::slots_of;
use crate::Player;
use crate::classic::language::{Amount, Cards, Condition, Except, Filter, Group, Whose};
use crate::classic::{Card, CardId, Kind, Place, limits};

/// Past every place, so that a summon goes to the right end.
pub(super) const RIGHTMOST: Place = Place(u8::MAX);

/// What a text belongs to, as far as Spell Damage and Prophet Velen care.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Spell,
    Power,
    Other,
}

/// The circumstances in which a text runs.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub controller: Player,
    /// The card on which the text is printed.
    pub card: CardId,
    pub origin: Origin,
    pub this: Handle,
    pub target: Handle,
    /// Only triggers and deathrattles have one.
    pub event: &'a Occasion,
}

/// The facts of the event that a trigger or deathrattle answers.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub player: Player,
    pub card: CardId,
    pub subject: Handle,
    /// The source of a hit, or the defender of an attack.
    pub other: Handle,
    pub amount: i32,
    /// After a death, where it summons. Otherwise the right end.
    pub grave: Place,
}

impl Occasion {
    const NONE: Occasion = Occasion::new(Player::First, CardId::Wisp);

    #[inline]
    pub const fn new(player: Player, card: CardId) -> Occasion {
        let (subject, other) = (Handle::NOBODY, Handle::NOBODY);
        Occasion { player, card, subject, other, amount: 0, grave: RIGHTMOST }
    }

    #[inline]
    pub fn about(state: &State, slot: Slot) -> Occasion {
        let subject = state.handle(slot);
        Occasion { subject, ..Occasion::new(state.owner(slot), state.units[slot].card) }
    }
}

impl Context<'static> {
    #[inline]
    pub fn new(controller: Player, card: CardId, origin: Origin) -> Self {
        let (this, target) = (Handle::NOBODY, Handle::NOBODY);
        Context { controller, card, origin, this, target, event: &Occasion::NONE }
    }

    #[inline]
    pub fn of_minion(state: &State, slot: Slot) -> Self {
        let context = Context::new(state.owner(slot), state.units[slot].card, Origin::Other);
        Context { this: state.handle(slot), ..context }
    }
}

/// Whether `player` is among those that `controller` calls `whose`.
#[inline]
pub(super) fn includes(whose: Whose, controller: Player, player: Player) -> bool {
    match whose {
        Whose::Own => player == controller,
        Whose::Enemy => player != controller,
        Whose::Both => true,
    }
}

#[inline]
pub(super) fn players(whose: Whose, controller: Player) -> impl Iterator<Item = Player> {
    let (first, count) = match whose {
        Whose::Own => (controller, 1),
        Whose::Enemy => (controller.opponent(), 1),
        Whose::Both => (Player::First, 2),
    };
    Player::BOTH[first as usize..][..count].iter().copied()
}

pub(super) fn is_among(cards: Cards, card: &Card) -> bool {
    match cards {
        Cards::Every => true,
        Cards::MinionCards => card.kind == Kind::Minion,
        Cards::Spells => card.kind == Kind::Spell,
        Cards::Secrets => card.is_secret(),
        Cards::WithOverload => card.overload > 0,
    }
}

impl State {
    #[inline]
    pub(super) fn sides(&self, whose: Whose, controller: Player) -> Set {
        let sides = [Set::FRIENDLY, Set::ENEMY, Set::ALL][whose as usize];
        self.characters() & if controller == self.mover { sides } else { sides.swap_sides() }
    }

    #[inline]
    pub(super) fn members(&self, group: &Group, context: &Context) -> Set {
        self.members_among(Set::ALL, group, context)
    }

    #[inline]
    pub(super) fn members_among(&self, among: Set, group: &Group, context: &Context) -> Set {
        let mut all = among & self.sides(group.whose, context.controller) & slots_of(group.kinds);
        all -= self.dying().when(group.living);
        all -= match group.except {
            Except::Nobody => Set::EMPTY,
            Except::This => self.present(context.this),
            Except::Target => self.present(context.target),
        };
        self.filtered(all, &group.filter)
    }

    #[inline]
    pub(super) fn filtered(&self, all: Set, filter: &Filter) -> Set {
        match filter {
            Filter::Any => all,
            Filter::Damaged => all & self.marks[Mark::Damaged],
            _ => self.apply_filter(all, filter),
        }
    }

    fn apply_filter(&self, all: Set, filter: &Filter) -> Set {
        let unit = |slot: Slot| &self.units[slot];
        match *filter {
            Filter::Any => all,
            Filter::OfTribe(tribe) => all.keep(|slot| unit(slot).card.card().tribe == Some(tribe)),
            Filter::Damaged => all & self.marks[Mark::Damaged],
            Filter::Undamaged => all - self.marks[Mark::Damaged],
            Filter::AttackAtMost(most) => all.keep(|slot| unit(slot).attack <= most.into()),
            Filter::AttackAtLeast(least) => all.keep(|slot| unit(slot).attack >= least.into()),
            Filter::Taunting => all & self.marks[Mark::Taunt],
            Filter::Shielded => all & self.marks[Mark::DivineShield],
            Filter::Frozen => all & self.marks[Mark::Frozen],
            Filter::NotCard(card) => all.keep(|slot| unit(slot).card != card),
        }
    }

    #[inline]
    pub(super) fn neighbours(&self, minions: Set) -> Set {
        (minions & Set::MINIONS).beside() & self.characters()
    }

    /// The `n`th of some characters, listed as section 10 of the rules lists candidates.
    pub(super) fn nth_candidate(&self, characters: Set, n: u32) -> Slot {
        if self.mover == Player::First {
            return characters.nth(n);
        }
        let mirrored = characters.swap_sides().nth(n);
        Slot::new(!mirrored.is_enemy(), mirrored.place())
    }

    /// `None` if it measures a target that has left play. A range gives its lower end.
    pub(super) fn measure(&self, amount: &Amount, context: &Context) -> Option<i32> {
        let (own, enemy) =
            (&self.seats[context.controller], &self.seats[context.controller.opponent()]);
        let hero = &self.units[self.hero_slot(context.controller)];
        let target = || self.present(context.target).first().map(|slot| &self.units[slot]);
        Some(match amount {
            Amount::Fixed(amount) | Amount::Between(amount, _) => i32::from(*amount),
            Amount::Count(group) => self.members(group, context).len() as i32,
            Amount::OwnArmor => own.armor.into(),
            Amount::OwnHeroAttack => hero.attack.into(),
            Amount::OwnWeaponAttack => self.weapon_attack(context.controller),
            Amount::EnemyWeaponDurability => enemy.weapon.map_or(0, |w| w.durability.into()),
            Amount::OwnHeroDamage => hero.damage(),
            Amount::OwnHandSize => own.hand.len() as i32,
            Amount::OtherCardsInHand => own.hand.len() as i32 - 1,
            Amount::HandDeficit => enemy.hand.len().saturating_sub(own.hand.len()) as i32,
            Amount::CardsPlayedEarlier => i32::from(self.this_turn.cards_played) - 1,
            Amount::TargetAttack => target()?.attack.into(),
            Amount::TargetHealth => target()?.health.into(),
            Amount::TargetMaxHealth => target()?.max_health(),
            Amount::EventAmount => context.event.amount,
        })
    }

    /// Whether the card being played, which is counted already, has Combo active.
    #[inline]
    pub(super) fn in_combo(&self) -> bool {
        self.this_turn.cards_played > 1
    }

    pub(super) fn holds(&self, condition: &Condition, context: &Context) -> bool {
        let seat = &self.seats[context.controller];
        let target = self.present(context.target);
        match condition {
            Condition::Always => true,
            Condition::AllOf(conditions) => conditions.iter().all(|c| self.holds(c, context)),
            Condition::Combo => self.in_combo(),
            Condition::AtLeast(count, group) => {
                self.members(group, context).len() >= (*count).into()
            }
            Condition::OwnHealthAtMost(most) => {
                self.units[self.hero_slot(context.controller)].health <= (*most).into()
            }
            Condition::HasWeapon => seat.weapon.is_some(),
            Condition::HasDurability => seat.weapon.is_some_and(|weapon| weapon.durability > 0),
            Condition::HasSecret => seat.secrets().next().is_some(),
            Condition::HasFreeSlot => self.has_room(context.controller),
            Condition::HasTenCrystals => seat.crystals == limits::MANA,
            Condition::TargetIs(group) => self.members_among(target, group, context).any(),
            Condition::TargetDying => (target & self.dying()).any(),
            Condition::TargetSurvives => (target - self.dying()).any(),
            Condition::SubjectSurvives => {
                (self.present(context.event.subject) - self.dying()).any()
            }
            Condition::CanMisdirect => self.bystanders(context.event).any(),
        }
    }

    /// The characters to which Misdirection may turn an attack.
    pub(super) fn bystanders(&self, attack: &Occasion) -> Set {
        let fighters = self.present(attack.subject) | self.present(attack.other);
        self.characters() - self.dying() - self.marks[Mark::Immune] - fighters
    }
}
