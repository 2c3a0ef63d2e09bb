//! Who may attack whom and what may be aimed where, and the reason when a move is refused.

use super::StateIn;
use super::context::{Context, Origin};
use super::parts::{Mark, Set, Slot};
use super::signals::Concern;
use super::tables::Targeting;
use crate::classic::language::Passive;
use crate::classic::{
    CardId, Choice, Definition, HandSlot, Illegal, Kind, Move, Phase, Place, Target,
};

/// The most cards that Tracking shows.
const TRACKED_CARDS: usize = 3;

/// The ways to aim one card, or one option of it.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub targets: Set,
    pub needs_target: bool,
}

impl Aim {
    /// A card that has no target, and needs none, has one way.
    #[inline]
    pub fn ways(self) -> u32 {
        self.targets.len().max(u32::from(!self.needs_target))
    }
}

impl StateIn<'_> {
    /// The characters that the mover may aim at or, among the enemies, attack, Taunt aside.
    #[inline]
    pub(super) fn visible(&self) -> Set {
        self.characters() - ((self.stealthy() | self.marks[Mark::Immune]) & Set::ENEMY)
    }

    #[inline]
    fn out_of_attacks(&self) -> Set {
        let marks = &self.marks;
        if !marks[Mark::Attacked].meets(marks[Mark::Windfury] | marks[Mark::MegaWindfury]) {
            return marks[Mark::Attacked];
        }
        std::hint::cold_path();
        let (one_more, two_more) = (marks[Mark::OneMoreAttack], marks[Mark::TwoMoreAttacks]);
        let below_four = (marks[Mark::Attacked] - marks[Mark::Windfury]) | one_more | two_more;
        (below_four - marks[Mark::MegaWindfury]) | (one_more & two_more)
    }

    #[inline]
    pub(super) fn attackers(&self) -> Set {
        let marks = &self.marks;
        let unable =
            marks[Mark::Frozen] | marks[Mark::CantAttack] | self.asleep() | self.out_of_attacks();
        (Set::FRIENDLY & marks[Mark::HasAttack]) - unable
    }

    #[inline]
    pub(super) fn defenders_among(&self, visible: Set) -> Set {
        let visible = visible & Set::ENEMY;
        let taunting = visible & self.marks[Mark::Taunt];
        taunting | visible.when(taunting.is_empty())
    }

    pub(super) fn tracked_cards(&self) -> usize {
        self.seats[self.mover].deck.len().min(TRACKED_CARDS)
    }

    /// The card that the mover's hero power acts as.
    #[inline(always)]
    pub(super) fn power_in_use(&self) -> CardId {
        let power = self.seats[self.mover].power;
        if self.listening.minds(Concern::StandIn) {
            self.stand_in().map_or(power, |it| it.1)
        } else {
            power
        }
    }

    /// The character that has a `power-as` for the mover's power, and the card that it names.
    #[inline(never)]
    pub(super) fn stand_in(&self) -> Option<(Slot, CardId)> {
        let seat = &self.seats[self.mover];
        let stand_ins = (self.marks[Mark::Prices] & Set::FRIENDLY).into_iter().flat_map(|slot| {
            self.passives(slot).iter().filter_map(move |passive| match passive {
                Passive::PowerAs { power, acts_as } if power.id() == seat.power => {
                    Some((slot, acts_as.id()))
                }
                _ => None,
            })
        });
        stand_ins.min_by_key(|&(slot, _)| match seat.weapon {
            Some(weapon) if slot.is_hero() => weapon.stamp,
            _ => self.units[slot].stamp,
        })
    }

    #[inline(always)]
    pub(super) fn aim(&self, card: &Definition, choice: Option<Choice>) -> Aim {
        let Targeting { slots, is_narrowed, needs_target, needs_combo, is_magic, .. } =
            card.derived.targeting[usize::from(choice == Some(Choice::Second))];
        let combo_missing = needs_combo & (self.this_turn.cards_played == 0);
        let reachable = self.visible() - self.marks[Mark::Elusive].when(is_magic);
        let targets = (reachable & slots).when(!combo_missing);
        let targets = if is_narrowed { self.narrow_aim(targets, card, choice) } else { targets };
        Aim { targets, needs_target }
    }

    #[inline(never)]
    fn narrow_aim(&self, targets: Set, card: &Definition, choice: Option<Choice>) -> Set {
        let context = Context::new(self.mover, card.id, Origin::Other);
        let aim = card.text.option(choice).aim.as_ref();
        aim.map_or(targets, |aim| self.narrow(targets, aim, &context))
    }

    fn check_price(&self, card: CardId, cost: i32) -> Result<(), Illegal> {
        let mana = self.seats[self.mover].mana;
        require(cost <= mana.into(), Illegal::NotEnoughMana { card, cost, mana })
    }

    /// The tests of a card or power that depend on none of its cost, place and target.
    #[inline(always)]
    pub(super) fn check_needs(
        &self,
        card: &Definition,
        choice: Option<Choice>,
    ) -> Result<(), Illegal> {
        let (id, seat) = (card.id, &self.seats[self.mover]);
        if card.is_secret() {
            require(!seat.has_secret(id), Illegal::DuplicateSecret(id))?;
            require(!seat.has_all_secrets(), Illegal::TooManySecrets)?;
        }
        require(card.kind != Kind::Minion || self.has_room(self.mover), Illegal::BoardFull(id))?;
        let holds = |need| self.holds(need, &Context::new(self.mover, id, Origin::Other));
        let unmet = card.text.option(choice).needs.iter().find(|&need| !holds(need));
        unmet.map_or(Ok(()), |need| Err(need.refusal(id)))
    }

    pub(super) fn check_move(&self, mv: Move) -> Result<(), Illegal> {
        require(self.outcome.is_none(), Illegal::GameOver)?;
        let seat = &self.seats[self.mover];
        match (self.phase, mv) {
            (Phase::Mulligan, Move::Mulligan(slots)) => {
                require(u32::from(slots) >> seat.hand.len() == 0, Illegal::NoSuchCard)
            }
            (Phase::Mulligan, _) => Err(Illegal::MulliganPending),
            (Phase::Tracking, Move::Pick(number)) => {
                require((1..=self.tracked_cards()).contains(&number.into()), Illegal::NoSuchPick)
            }
            (Phase::Tracking, _) => Err(Illegal::PickPending),
            (Phase::Main, Move::Mulligan(_)) => Err(Illegal::NoMulligan),
            (Phase::Main, Move::Pick(_)) => Err(Illegal::NothingToPick),
            (Phase::Main, Move::End) => Ok(()),
            (Phase::Main, Move::Play { slot, choice, at, target }) => {
                self.check_play(slot, choice, at, target)
            }
            (Phase::Main, Move::Power { target }) => {
                let power = self.card(self.power_in_use());
                require(!self.this_turn.power_used, Illegal::PowerUsed)?;
                self.check_price(power.id, power.cost.into())?;
                self.check_needs(power, None)?;
                self.check_target(power, None, target)
            }
            (Phase::Main, Move::Attack { attacker, defender }) => {
                self.check_attack(attacker, defender)
            }
        }
    }

    fn check_play(
        &self,
        slot: HandSlot,
        choice: Option<Choice>,
        at: Option<Place>,
        target: Option<Target>,
    ) -> Result<(), Illegal> {
        let seat = &self.seats[self.mover];
        require(usize::from(slot.0) < seat.hand.len(), Illegal::NoSuchCard)?;
        let id = seat.hand.card(slot.into());
        let card = self.card(id);
        self.check_price(id, self.cost(self.mover, slot.into()))?;
        self.check_needs(card, choice)?;
        if card.is_choose_one() {
            require(choice.is_some(), Illegal::ChoiceMissing(id))?;
        } else {
            require(choice.is_none(), Illegal::ChoiceSurplus(id))?;
        }
        if card.kind == Kind::Minion {
            let places = 1..=self.right_end(self.mover).0;
            require(at.is_some_and(|place| places.contains(&place.0)), Illegal::BadPlace(id))?;
        } else {
            require(at.is_none(), Illegal::PlaceSurplus(id))?;
        }
        self.check_target(card, choice, target)
    }

    fn check_target(
        &self,
        card: &Definition,
        choice: Option<Choice>,
        target: Option<Target>,
    ) -> Result<(), Illegal> {
        let aim = self.aim(card, choice);
        let takes_target = aim.needs_target || aim.targets.any();
        let Some(target) = target else {
            return require(!takes_target, Illegal::TargetMissing(card.id));
        };
        require(takes_target, Illegal::TargetSurplus(card.id))?;
        require(aim.targets.has(self.existing(target)?), Illegal::BadTarget(card.id, target))
    }

    fn check_attack(&self, attacker: Place, defender: Place) -> Result<(), Illegal> {
        let attacker = self.existing(Target::Friendly(attacker))?;
        let defender = self.existing(Target::Enemy(defender))?;
        require(self.marks[Mark::HasAttack].has(attacker), Illegal::NoAttack)?;
        require(!self.marks[Mark::CantAttack].has(attacker), Illegal::CannotAttack)?;
        require(!self.marks[Mark::Frozen].has(attacker), Illegal::Frozen)?;
        require(!self.asleep().has(attacker), Illegal::JustArrived)?;
        require(!self.out_of_attacks().has(attacker), Illegal::AttacksUsed)?;
        require(self.visible().has(defender), Illegal::DefenderHidden)?;
        require(self.defenders_among(self.visible()).has(defender), Illegal::TauntInTheWay)
    }

    fn existing(&self, target: Target) -> Result<Slot, Illegal> {
        let (Target::Friendly(place) | Target::Enemy(place)) = target;
        let slot = (usize::from(place.0) < Slot::PER_SIDE).then(|| Slot::of(target));
        slot.filter(|&slot| self.characters().has(slot)).ok_or(Illegal::NoSuchCharacter(target))
    }
}

#[inline]
fn require(holds: bool, broken: Illegal) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(broken) }
}
