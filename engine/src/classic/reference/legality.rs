//! The legality test (sections 5 and 6), and the moves that pass it.

use std::iter::once;

use arrayvec::ArrayVec;

use super::cost::Prices;
use super::{Character, Context, Reference};
use crate::classic::language::{Play, Selector};
use crate::classic::{
    Card, Choice, Definition, HandSlot, Illegal, Keywords, Kind, Move, Phase, Place, Target, limits,
};

/// How many cards Tracking shows, if the deck has that many.
pub(super) const TRACKED: usize = 3;

/// At most one for each character.
type Targets = ArrayVec<Option<Target>, { 2 * (limits::BOARD + 1) }>;

type Checked<T = ()> = Result<T, Illegal>;

fn require(holds: bool, otherwise: Illegal) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Reference {
    pub(super) fn check_move(&self, mv: Move) -> Result<(), Illegal> {
        require(self.outcome.is_none(), Illegal::GameOver)?;
        let own = &self.sides[self.mover];
        match (self.phase, mv) {
            (Phase::Mulligan, Move::Mulligan(slots)) => {
                require(u32::from(slots) < 1 << own.hand.len(), Illegal::NoSuchCard)
            }
            (Phase::Mulligan, _) => Err(Illegal::MulliganPending),
            (Phase::Tracking, Move::Pick(number)) => {
                let shown = own.deck.len().min(TRACKED);
                require((1..=shown).contains(&number.into()), Illegal::NoSuchPick)
            }
            (Phase::Tracking, _) => Err(Illegal::PickPending),
            (Phase::Main, Move::Mulligan(_)) => Err(Illegal::NoMulligan),
            (Phase::Main, Move::Pick(_)) => Err(Illegal::NothingToPick),
            (Phase::Main, Move::End) => Ok(()),
            (Phase::Main, Move::Play { slot, choice, at, target }) => {
                let card = self.check_card(slot, &self.prices(self.mover))?;
                let play = self.check_option(card, choice)?;
                self.check_place(card, at)?;
                self.check_target(card, self.required_aim(card, play), target)
            }
            (Phase::Main, Move::Power { target }) => {
                let power = self.check_power()?;
                self.check_target(power, self.required_aim(power, &power.text.play), target)
            }
            (Phase::Main, Move::Attack { attacker, defender }) => {
                self.check_attacker(attacker)?;
                self.check_defender(defender)
            }
        }
    }

    /// Tries each part of a move against that part's test, in ascending order.
    pub(super) fn try_every_move(&self) -> Vec<Move> {
        let passes = |mv: &Move| self.check_move(*mv).is_ok();
        if self.outcome.is_some() {
            return Vec::new();
        }
        match self.phase {
            Phase::Mulligan => (0..=u8::MAX).map(Move::Mulligan).filter(passes).collect(),
            Phase::Tracking => (0..=TRACKED as u8).map(Move::Pick).filter(passes).collect(),
            Phase::Main => {
                let mut moves = Vec::with_capacity(64);
                moves.push(Move::End);
                self.try_cards(&mut moves);
                if let Ok(power) = self.check_power() {
                    let targets = self.try_targets(power, &power.text.play);
                    moves.extend(targets.into_iter().map(|target| Move::Power { target }));
                }
                self.try_attacks(&mut moves);
                moves
            }
        }
    }

    fn try_cards(&self, moves: &mut Vec<Move>) {
        let (own, prices) = (&self.sides[self.mover], self.prices(self.mover));
        for slot in (0..own.hand.len() as u8).map(HandSlot) {
            let Ok(card) = self.check_card(slot, &prices) else { continue };
            for choice in [None, Some(Choice::First), Some(Choice::Second)] {
                let Ok(play) = self.check_option(card, choice) else { continue };
                let targets = self.try_targets(card, play);
                let places = once(None).chain(own.places().map(|left| Some(Place(left.0 + 1))));
                for at in places.filter(|&at| self.check_place(card, at).is_ok()) {
                    moves.extend(targets.iter().map(|&target| Move::Play {
                        slot,
                        choice,
                        at,
                        target,
                    }));
                }
            }
        }
    }

    fn try_targets(&self, card: &Card, play: &Play) -> Targets {
        let aim = self.required_aim(card, play);
        if aim.is_none() {
            return once(None).collect();
        }
        let friends = self.sides[self.mover].places().map(Target::Friendly);
        let enemies = self.sides[self.mover.opponent()].places().map(Target::Enemy);
        let candidates = friends.chain(enemies).map(Some);
        candidates.filter(|&target| self.check_target(card, aim, target).is_ok()).collect()
    }

    fn try_attacks(&self, moves: &mut Vec<Move>) {
        let (own, enemy) = (&self.sides[self.mover], &self.sides[self.mover.opponent()]);
        for attacker in own.places().filter(|&place| self.check_attacker(place).is_ok()) {
            let defenders = enemy.places().filter(|&place| self.check_defender(place).is_ok());
            moves.extend(defenders.map(|defender| Move::Attack { attacker, defender }));
        }
    }

    fn check_card(&self, slot: HandSlot, prices: &Prices<'_>) -> Checked<&Definition> {
        let own = &self.sides[self.mover];
        let held = *own.hand.get(usize::from(slot.0)).ok_or(Illegal::NoSuchCard)?;
        let card = self.format.card(held.card);
        self.check_mana(card, prices.of(held))?;
        if card.kind == Kind::Minion {
            require(own.has_free_slot(), Illegal::BoardFull(card.id))?;
        }
        if card.is_secret() {
            require(!own.has_secret(card.id), Illegal::DuplicateSecret(card.id))?;
            require(own.secrets.len() < limits::SECRETS, Illegal::TooManySecrets)?;
        }
        Ok(card)
    }

    fn check_power(&self) -> Checked<&Definition> {
        let power = self.power_in_effect(self.mover);
        require(!self.power_used, Illegal::PowerUsed)?;
        self.check_mana(power, power.cost.into())?;
        self.check_needs(power, &power.text.play)?;
        Ok(power)
    }

    fn check_mana(&self, card: &Card, cost: i32) -> Checked {
        let mana = self.sides[self.mover].mana;
        require(cost <= mana.into(), Illegal::NotEnoughMana { card: card.id, cost, mana })
    }

    /// The option of a card's text that a choice names, if it may be played.
    fn check_option<'c>(&self, card: &'c Definition, choice: Option<Choice>) -> Checked<&'c Play> {
        match choice {
            None => require(!card.is_choose_one(), Illegal::ChoiceMissing(card.id))?,
            Some(_) => require(card.is_choose_one(), Illegal::ChoiceSurplus(card.id))?,
        }
        let play = card.text.option(choice);
        self.check_needs(card, play)?;
        Ok(play)
    }

    fn check_needs(&self, card: &Card, play: &Play) -> Checked {
        let context = Context::new(self.mover, card.id);
        play.needs
            .iter()
            .try_for_each(|need| require(self.holds(need, &context), need.refusal(card.id)))
    }

    fn check_place(&self, card: &Card, at: Option<Place>) -> Checked {
        if card.kind != Kind::Minion {
            return require(at.is_none(), Illegal::PlaceSurplus(card.id));
        }
        let places = 1..=self.sides[self.mover].board.len() + 1;
        require(at.is_some_and(|at| places.contains(&at.0.into())), Illegal::BadPlace(card.id))
    }

    /// The selector from which the mover must name a target, if it must name one.
    fn required_aim<'p>(&self, card: &Card, play: &'p Play) -> Option<&'p Selector> {
        let aim = play.aim.as_ref()?;
        let must_aim = match card.kind {
            Kind::Spell | Kind::HeroPower => true,
            _ if play.combo && !self.has_combo(self.mover) => false,
            _ if (self.rulings.needs_target)(card) => true,
            _ => self.characters().any(|character| self.can_target(card, aim, character)),
        };
        must_aim.then_some(aim)
    }

    fn check_target(&self, card: &Card, aim: Option<&Selector>, target: Option<Target>) -> Checked {
        match (aim, target) {
            (None, None) => Ok(()),
            (None, Some(_)) => Err(Illegal::TargetSurplus(card.id)),
            (Some(_), None) => Err(Illegal::TargetMissing(card.id)),
            (Some(aim), Some(target)) => {
                let character = self.character_at(target)?;
                require(self.can_target(card, aim, character), Illegal::BadTarget(card.id, target))
            }
        }
    }

    fn can_target(&self, card: &Card, aim: &Selector, character: &Character) -> bool {
        let hides = character.controller != self.mover && character.is_hidden();
        let eludes =
            matches!(card.kind, Kind::Spell | Kind::HeroPower) && character.has(Keywords::ELUSIVE);
        !hides && !eludes && self.is_in(character, aim, &Context::new(self.mover, card.id))
    }

    pub(super) fn character_at(&self, target: Target) -> Result<&Character, Illegal> {
        let character = match target {
            Target::Friendly(place) => self.sides[self.mover].at(place),
            Target::Enemy(place) => self.sides[self.mover.opponent()].at(place),
        };
        character.ok_or(Illegal::NoSuchCharacter(target))
    }

    fn check_attacker(&self, place: Place) -> Checked {
        let attacker = self.character_at(Target::Friendly(place))?;
        require(attacker.attack > 0, Illegal::NoAttack)?;
        require(attacker.attacks_made < attacker.attacks_per_turn(), Illegal::AttacksUsed)?;
        require(!attacker.has(Keywords::FROZEN), Illegal::Frozen)?;
        require(!attacker.has(Keywords::CANT_ATTACK), Illegal::CannotAttack)?;
        require(!attacker.is_asleep(), Illegal::JustArrived)
    }

    fn check_defender(&self, place: Place) -> Checked {
        let defender = self.character_at(Target::Enemy(place))?;
        require(!defender.is_hidden(), Illegal::DefenderHidden)?;
        let guards = |minion: &Character| minion.has(Keywords::TAUNT) && !minion.is_hidden();
        let board = &self.sides[defender.controller].board;
        require(guards(defender) || !board.iter().any(guards), Illegal::TauntInTheWay)
    }
}
