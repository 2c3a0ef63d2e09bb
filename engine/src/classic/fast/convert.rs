//! Builds a state from the shared vocabulary, and describes it in that vocabulary.

use super::auras::Passing;
use super::listing::ListedPower;
use super::parts::{BoonList, Cells, Hand, Mark, MarkList, Marks, Pile, Slot};
use super::signals::Signals;
use super::state::{Equipped, Extras, Handle, Seat, Stamp, TurnFacts, Unit};
use super::{State, StateIn};
use crate::Player;
use crate::classic::snapshot::refilled;
use crate::classic::{
    Boons, CardId, Class, Current, Format, HandCard, Hero, InvalidPosition, Keywords, Minion,
    Opening, Phase, Place, Position, Secret, Side, Snapshot, Stats, Weapon, limits,
};

impl State {
    /// Starts from a position. A state cannot own its format, so each different format that comes
    /// here is kept until the process ends. [`State::within`] keeps none.
    ///
    /// # Errors
    ///
    /// The position is impossible.
    pub fn new(position: &Position) -> Result<State, InvalidPosition> {
        State::within(position.format.kept(), position)
    }
}

impl Format {
    /// Deals the opening hands, and keeps the format as [`State::new`] does. Player 1's mulligan
    /// is due.
    pub fn deal(&self, opening: &Opening) -> State {
        let mut state = State::empty(self.kept(), opening.classes);
        for player in Player::BOTH {
            let (hand, deck) = opening.decks[player].split_at(Opening::HAND_SIZES[player]);
            state.deal_to(player, hand, deck);
        }
        state
    }
}

/// [`Format::deal`] in the `classic` format.
impl From<&Opening> for State {
    fn from(opening: &Opening) -> State {
        Format::classic().deal(opening)
    }
}

impl<'f> State<&'f Format> {
    /// As [`State::new`], but borrows the position's format, or an equal one.
    ///
    /// # Errors
    ///
    /// The position is impossible, or of another format.
    pub fn within(format: &'f Format, position: &Position) -> Result<Self, InvalidPosition> {
        if *format != position.format {
            return Err(InvalidPosition::Inconsistent("the position is of another format"));
        }
        let position = position.normalized()?;
        let mut state = State::empty(format, position.sides.each_ref().map(|side| side.class));
        (state.turn, state.phase) = (position.turn, position.phase);
        if position.mover != state.mover {
            state.pass_move();
        }
        let Position { cards_played, minion_played, power_used, .. } = position;
        state.this_turn = TurnFacts { cards_played, minion_played, power_used, has_fleeting: true };
        state.died = position.died.iter().map(|&card| state.watch_bit(card)).sum();
        for player in Player::BOTH {
            state.load_side(player, &position.sides[player]);
            let mut boons = BoonList::default();
            for (card, copies) in position.boons(player) {
                (0..copies).for_each(|_| _ = boons.add(card, copies));
            }
            state.put_boons(player, boons);
        }
        state.renumber();
        state.listen_afresh();
        state.list_power();
        // Minions arrive undamaged, so that their auras can only raise both kinds of health alike.
        state.settle_health(&Passing::none());
        for player in Player::BOTH {
            for (slot, minion) in state.row(player).zip(&position.sides[player].board) {
                let health = state.units[slot].max_health() - minion.damage;
                if health <= 0 {
                    return Err(InvalidPosition::DeadMinion(minion.card));
                }
                state.set_health(slot, health);
                if let Some((now, printed)) = minion.enrage.zip(state.printed_enrage(slot)) {
                    state.units.extra_mut(slot).enrage_change = (now - printed) as i16;
                }
            }
        }
        state.update_auras(&Passing::none());
        Ok(state)
    }

    /// Two heroes before the mulligans, without cards or crystals.
    #[inline(always)]
    fn empty(format: &'f Format, classes: [Class; 2]) -> Self {
        let seat = |player: Player| Seat {
            hand: Hand::default(),
            deck: Pile::EMPTY,
            weapon: None,
            secrets: [None; limits::SECRETS],
            power: classes[player].starting_cards().1,
            armor: 0,
            fatigue: 0,
            crystals: 0,
            mana: 0,
            overload: 0,
            boons: BoonList::default(),
        };
        let mut state = State {
            format,
            attached_cards: [CardId::Wisp; limits::ATTACHED_CARDS],
            dead: [[None; limits::DEAD]; 2],
            died: 0,
            aimed_at: Handle::NOBODY,
            units: const { Cells::new(Unit::VACANT, Extras::NONE) },
            marks: Marks::NONE,
            seats: [seat(Player::First), seat(Player::Second)],
            listening: Signals::NONE,
            clock: Stamp::FIRST_CARD,
            classes,
            weapon_bonus: [0; 2],
            mover: Player::First,
            turn: 1,
            phase: Phase::Mulligan,
            outcome: None,
            overflow: None,
            this_turn: TurnFacts::default(),
            power: ListedPower::USED,
        };
        for player in Player::BOTH {
            let (slot, hero) = (state.hero_slot(player), classes[player].starting_cards().0);
            state.units[slot] = Unit::fresh(format.card(hero), Stamp(player as u16));
            state.marks[Mark::InPlay] |= slot.set();
        }
        state
    }
}

impl StateIn<'_> {
    #[inline(never)]
    fn deal_to(&mut self, player: Player, hand: &[CardId], deck: &[CardId]) {
        self.seats[player].deck.fill(deck);
        hand.iter().for_each(|&card| self.hold(player, HandCard::new(card)));
    }

    fn load_side(&mut self, player: Player, side: &Side) {
        self.load_hero(self.hero_slot(player), &side.hero);
        for (minion, place) in side.board.iter().zip(1..) {
            self.load_minion(self.slot(player, Place(place)), minion);
        }
        side.hand.iter().for_each(|&held| self.hold(player, held));
        let weapon = side.weapon.map(|Weapon { card, order, attack, durability }| Equipped {
            card,
            stamp: stamp(order),
            attack: attack as i16,
            durability: durability as i16,
        });
        self.put_weapon(player, weapon);
        for (entry, &card) in self.dead[player].iter_mut().zip(&side.dead) {
            *entry = Some(card);
        }
        let seat = &mut self.seats[player];
        (seat.power, seat.deck) = (side.power, Pile::new(&side.deck));
        (seat.crystals, seat.mana, seat.overload) = (side.crystals, side.mana, side.overload);
        (seat.armor, seat.fatigue) = (side.hero.armor as i16, side.fatigue as i16);
        for (entry, secret) in seat.secrets.iter_mut().zip(&side.secrets) {
            *entry = Some((secret.card, stamp(secret.order)));
        }
    }

    fn load_hero(&mut self, slot: Slot, hero: &Hero) {
        let unit = &mut self.units[slot];
        (unit.card, unit.own_attack) = (hero.card, hero.attack as i16);
        self.set_max_health(slot, hero.max_health, hero.max_health - hero.health);
        let marks = MarkList::of(hero.keywords).with(Mark::Guarded, true);
        self.marks.add(slot.set(), marks);
        self.set_attacks_made(slot, hero.attacks_made);
    }

    fn load_minion(&mut self, slot: Slot, minion: &Minion) {
        self.insert(slot, self.fresh(minion.card));
        let printed =
            if minion.silenced { MarkList::SILENCEABLE } else { MarkList::of(Keywords::all()) };
        self.marks.remove(slot.set(), printed.with(Mark::NewArrival, true));
        let marks = MarkList::of(minion.keywords)
            .with(Mark::Silenced, minion.silenced)
            .with(Mark::ConcealedByFirst, minion.concealed_by[Player::First])
            .with(Mark::ConcealedBySecond, minion.concealed_by[Player::Second])
            .with(Mark::BendsRules, minion.spell_damage > 0)
            .with(Mark::NewArrival, minion.new_arrival)
            .with(Mark::Borrowed, minion.borrowed);
        self.marks.add(slot.set(), marks);
        self.set_attacks_made(slot, minion.attacks_made);

        let unit = &mut self.units[slot];
        (unit.stamp, unit.lasting_attack) = (stamp(minion.order), minion.lasting_attack as i16);
        self.units.extra_mut(slot).granted_spell_damage = minion.spell_damage;
        self.set_own_attack(slot, minion.attack);
        self.set_max_health(slot, minion.max_health, 0);
        for (card, caster) in minion.grants.attached() {
            self.attach(slot, card, caster);
        }
    }

    pub(super) fn to_snapshot(self) -> Snapshot {
        let mut snapshot = Snapshot::blank(self.format);
        self.describe(&mut snapshot);
        snapshot
    }

    pub(super) fn describe(mut self, snapshot: &mut Snapshot) {
        self.renumber();
        let Snapshot { position, outcome, current } = snapshot;
        *outcome = self.outcome;
        position.format.clone_from(self.format);
        (position.mover, position.turn, position.phase) = (self.mover, self.turn, self.phase);
        position.cards_played = self.this_turn.cards_played;
        position.minion_played = self.this_turn.minion_played;
        position.power_used = self.this_turn.power_used;
        position.headcracks = 0;
        let watched = self.format.watched().iter().copied();
        let died = watched.filter(|&card| self.died & self.watch_bit(card) != 0);
        position.died = refilled(&mut position.died, died);
        for player in Player::BOTH {
            position.sides[player] = self.describe_side(player, &mut position.sides[player]);
            if self.seats[player].boons.any() {
                position.set_boons(player, &self.seats[player].boons.iter().collect::<Vec<_>>());
            }
            current[player] = self.current(player, &mut current[player]);
        }
    }

    #[inline(always)]
    fn describe_side(&self, player: Player, old: &mut Side) -> Side {
        let (seat, slot) = (&self.seats[player], self.hero_slot(player));
        let hero = &self.units[slot];
        Side {
            class: self.classes[player],
            hero: Hero {
                card: hero.card,
                health: hero.health.into(),
                max_health: hero.max_health(),
                armor: seat.armor.into(),
                attack: hero.own_attack.into(),
                keywords: self.own_keywords(slot) & (Keywords::FROZEN | Keywords::IMMUNE),
                attacks_made: self.attacks_made(slot),
            },
            power: seat.power,
            crystals: seat.crystals,
            mana: seat.mana,
            overload: seat.overload,
            fatigue: seat.fatigue.into(),
            boons: Boons::empty(),
            other_boons: Vec::new(),
            dead: refilled(&mut old.dead, self.dead[player].iter().map_while(|&card| card)),
            hand: refilled(&mut old.hand, self.held(player)),
            deck: refilled(&mut old.deck, seat.deck.cards().iter().copied()),
            board: refilled(
                &mut old.board,
                self.row(player).map(|slot| self.describe_minion(slot)),
            ),
            weapon: seat.weapon.map(|weapon| Weapon {
                card: weapon.card,
                order: order(weapon.stamp),
                attack: weapon.attack.into(),
                durability: weapon.durability.into(),
            }),
            secrets: refilled(
                &mut old.secrets,
                seat.secrets().map(|(card, stamp)| Secret { card, order: order(stamp) }),
            ),
        }
    }

    #[inline(always)]
    fn describe_minion(&self, slot: Slot) -> Minion {
        let (unit, has) = (&self.units[slot], |mark: Mark| self.marks[mark].has(slot));
        let enrage_change = i32::from(self.units.extra(slot).enrage_change);
        Minion {
            card: unit.card,
            order: order(unit.stamp),
            attack: unit.own_attack.into(),
            lasting_attack: unit.lasting_attack.into(),
            enrage: (enrage_change != 0)
                .then(|| self.printed_enrage(slot).map(|printed| printed + enrage_change))
                .flatten(),
            max_health: unit.own_max_health.into(),
            damage: unit.damage(),
            keywords: self.own_keywords(slot),
            silenced: has(Mark::Silenced),
            concealed_by: Player::BOTH.map(|caster| has(Mark::concealed_by(caster))),
            spell_damage: self.units.extra(slot).granted_spell_damage,
            grants: self.grants(slot),
            attacks_made: self.attacks_made(slot),
            new_arrival: has(Mark::NewArrival),
            borrowed: has(Mark::Borrowed),
        }
    }

    pub(super) fn current(&self, player: Player, old: &mut Current) -> Current {
        let seat = &self.seats[player];
        let stats = |slot: Slot| Stats {
            attack: self.units[slot].attack.into(),
            health: self.units[slot].health.into(),
            charge: self.marks[Mark::Charge].has(slot),
            windfury: self.marks[Mark::Windfury].has(slot),
            keywords: self.marks.keywords(slot),
        };
        Current {
            hero_attack: self.units[self.hero_slot(player)].attack.into(),
            hero_keywords: self.marks.keywords(self.hero_slot(player)),
            weapon_attack: self.weapon_attack(player),
            spell_damage: self.row(player).map(|slot| self.spell_damage_of(slot)).sum(),
            costs: refilled(&mut old.costs, seat.hand.all().map(|slot| self.cost(player, slot))),
            board: refilled(&mut old.board, self.row(player).map(stats)),
        }
    }
}

fn stamp(order: u8) -> Stamp {
    Stamp(Stamp::FIRST_CARD.0 + u16::from(order))
}

/// The stamp must be freshly renumbered.
fn order(stamp: Stamp) -> u8 {
    (stamp.0 - Stamp::FIRST_CARD.0) as u8
}
