//! Who may attack whom and what may be aimed where, and the reason when a move is refused.

use super::State;
use super::parts::{Mark, Set, Slot};
use super::tables::{Sights, sights};
use crate::Player;
use crate::classic::language::Need;
use crate::classic::{Card, CardId, Choice, HandSlot, Illegal, Kind, Move, Phase, Place, Target};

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

impl State {
    /// The characters that the mover may aim at or, among the enemies, attack, Taunt aside.
    #[inline]
    pub(super) fn visible(&self) -> Set {
        self.characters() - ((self.stealthy() | self.marks[Mark::Immune]) & Set::ENEMY)
    }

    #[inline]
    fn out_of_attacks(&self) -> Set {
        (self.marks[Mark::Attacked] - self.windfurious()) | self.marks[Mark::AttackedTwice]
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

    #[inline(always)]
    pub(super) fn aim(&self, card: &Card, choice: Option<Choice>) -> Aim {
        let Sights { slots, filter, needs_target } =
            &sights(card.id)[usize::from(choice == Some(Choice::Second))];
        let combo_missing = card.combo_only & (self.this_turn.cards_played == 0);
        let reachable = self.visible() - self.marks[Mark::Elusive].when(*needs_target);
        let targets = self.filtered((reachable & *slots).when(!combo_missing), filter);
        Aim { targets, needs_target: *needs_target || (card.is_choose_one() && slots.any()) }
    }

    fn check_usable(&self, card: &Card, cost: i32) -> Result<(), Illegal> {
        let mana = self.seats[self.mover].mana;
        require(cost <= mana.into(), Illegal::NotEnoughMana { card: card.id, cost, mana })?;
        self.check_needs(card)
    }

    /// The tests of a card or power that depend on none of its cost, choice, place and target.
    #[inline(always)]
    pub(super) fn check_needs(&self, card: &Card) -> Result<(), Illegal> {
        let (id, seat) = (card.id, &self.seats[self.mover]);
        if card.is_secret() {
            require(!seat.has_secret(id), Illegal::DuplicateSecret(id))?;
            require(!seat.has_all_secrets(), Illegal::TooManySecrets)?;
        }
        let room = require(self.has_room(self.mover), Illegal::BoardFull(id));
        match card.need {
            Need::Nothing if card.kind == Kind::Minion => room,
            Need::Nothing => Ok(()),
            Need::FreeSlot => room,
            Need::Weapon => require(seat.weapon.is_some(), Illegal::NeedsWeapon(id)),
            Need::Minions(count, whose) => {
                let minions = self.sides(whose, self.mover) & Set::MINIONS;
                require(minions.len() >= count.into(), Illegal::NeedsMinions(id))
            }
            Need::RoomForMissing(cards) => {
                let too_few = usize::from(self.right_end(self.mover).0) <= cards.len();
                let missing =
                    too_few || cards.iter().any(|&card| !self.has_on_board(self.mover, card));
                room.and(require(missing, Illegal::NothingToSummon(id)))
            }
        }
    }

    pub(super) fn has_on_board(&self, player: Player, card: CardId) -> bool {
        self.side(player).into_iter().any(|slot| self.units[slot].card == card)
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
                let power = seat.power.card();
                require(!self.this_turn.power_used, Illegal::PowerUsed)?;
                self.check_usable(power, power.cost.into())?;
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
        let card = id.card();
        self.check_usable(card, self.cost(self.mover, slot.into()))?;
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
        card: &Card,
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
