//! Where the recorded game of 2022 is known to differ from that of 2014.
//!
//! Each cause says exactly what it changes. The action is tried again with that change made up
//! for, and must then agree in everything, so a known cause covers for no other difference.

use stoker_engine::classic::{
    CardId, EventKind, Keywords, Kind, Move, Place, Position, Side, State,
};
use stoker_engine::{Game, Player};

use super::moves::Disputed;
use super::trial::{Attempt, Trial};
use crate::import::scene::{Action, Fighter, Reading, Scene, Seat};

/// The Attack up to which Warsong Commander gives Charge.
const WARSONG_ATTACK: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Swipe,
    Counterspell,
    Auchenai,
    Unleash,
    Warsong,
    Deathrattle,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Cause::Swipe => "swipe-is-one-batch",
            Cause::Counterspell => "counterspell-stops-triggers",
            Cause::Auchenai => "turned-healing-gains-no-spell-damage",
            Cause::Unleash => "unleash-needs-an-enemy-minion",
            Cause::Warsong => "warsong-ignores-auras",
            Cause::Deathrattle => "summon-keeps-its-side",
        }
    }

    pub fn of_action(trial: Trial<'_>, attempt: &Attempt) -> Option<Cause> {
        let allowances: [(Cause, Allowance); 5] = [
            (Cause::Swipe, swipe),
            (Cause::Counterspell, counterspell),
            (Cause::Auchenai, auchenai),
            (Cause::Warsong, warsong),
            (Cause::Deathrattle, deathrattle),
        ];
        allowances.into_iter().find_map(|(cause, allow)| {
            let (start, action) = (trial.state.snapshot().position, trial.action.clone());
            let mut retrial = Retrial { attempt, before: trial.before, start, action };
            allow(&mut retrial)?;
            let (state, action) = (&State::new(&retrial.start).ok()?, &retrial.action);
            Trial { state, action, ..trial }.run().mismatches.is_empty().then_some(cause)
        })
    }

    pub fn of_options(state: &State, disputed: &Disputed) -> Option<Cause> {
        let mover = state.mover();
        let is_unleash = |mv: &Move| {
            matches!(mv, Move::Play { slot, .. }
                if state.hand(mover).nth(slot.0.into()) == Some(CardId::UnleashTheHounds))
        };
        let is_all = disputed.real.is_empty() && disputed.strange == 0;
        let is_empty = state.minions(mover.opponent()).len() == 0;
        (is_all && is_empty && disputed.ours.iter().all(is_unleash)).then_some(Cause::Unleash)
    }
}

/// Makes up for a cause, or gives `None` if that is not at work.
type Allowance = fn(&mut Retrial<'_>) -> Option<()>;

/// An action that differed. A cause edits its start and its real outcome.
struct Retrial<'a> {
    attempt: &'a Attempt,
    before: &'a Scene,
    start: Position,
    action: Action,
}

impl<'a> Retrial<'a> {
    fn events(&self) -> impl Iterator<Item = EventKind> + Clone + use<'a> {
        self.attempt.story.events.iter().map(|event| event.kind)
    }

    fn played(&self) -> Option<CardId> {
        self.events().find_map(|event| match event {
            EventKind::Played { card, .. } => Some(card),
            _ => None,
        })
    }

    /// The indexes of a player's working minions of this card, at the start.
    fn unsilenced(&self, player: Player, card: CardId) -> Vec<usize> {
        let board = self.start.sides[player].board.iter().enumerate();
        board.filter(|(_, it)| it.card == card && !it.silenced).map(|(index, _)| index).collect()
    }

    /// A minion of the start, as it really was after the action.
    fn survivor(&mut self, player: Player, index: usize) -> Option<&mut Fighter> {
        let entity = self.before.seats[player].board.get(index)?.entity;
        let mut minions = self.action.after.seats.iter_mut().flat_map(|seat| &mut seat.board);
        minions.find(|minion| minion.entity == entity)
    }
}

/// Armor that Armorsmith gives for the first hit comes too late for the hero's.
fn swipe(retrial: &mut Retrial<'_>) -> Option<()> {
    retrial.played().filter(|&card| card == CardId::Swipe)?;
    let enemy = retrial.start.mover.opponent();
    let hero = &mut retrial.start.sides[enemy].hero;
    let (amount, health) =
        retrial.attempt.story.events.iter().find_map(|event| match event.kind {
            EventKind::Damaged { target, amount, health, source: Some(CardId::Swipe), .. }
                if target.place == Some(Place::HERO) =>
            {
                Some((amount, health))
            }
            _ => None,
        })?;
    let (absorbed, had) = (amount - (hero.health - health), hero.armor);
    let late = (absorbed - had).max(0);
    hero.health -= late;
    hero.armor += late;

    // On the way, the real armor first takes the hit, and then grows a point at a time.
    let is_gain = |it: &_| matches!(it, EventKind::ArmorGained { player, .. } if *player == enemy);
    let gains = retrial.events().filter(is_gain).count() as i32;
    let (left, readings) = ((had - amount).max(0), &mut retrial.action.course.readings);
    for armor in (left..=left + gains).skip(usize::from(had == 0)) {
        readings.remove(readings.iter().position(|&it| it == Reading::Armor(enemy, armor))?);
    }
    (gains > 0).then_some(())
}

/// The minions that reacted to a countered spell are silent for that action.
fn counterspell(retrial: &mut Retrial<'_>) -> Option<()> {
    let countered = retrial.events().position(|it| matches!(it, EventKind::Countered(_)))?;
    let listeners = retrial.events().take(countered).filter_map(|event| match event {
        EventKind::Triggered(actor) => Some((actor.player, actor.card)),
        _ => None,
    });
    for (player, card) in listeners {
        for index in retrial.unsilenced(player, card) {
            retrial.start.sides[player].board[index].silenced = true;
            let survivor = retrial.survivor(player, index).filter(|it| !it.silenced)?;
            survivor.silenced = true;
        }
    }
    Some(())
}

/// Each character that a spell's healing hurts starts with as much more as Spell Damage adds.
fn auchenai(retrial: &mut Retrial<'_>) -> Option<()> {
    retrial.events().find(|event| matches!(event, EventKind::HealingTurned(_)))?;
    let mover = retrial.start.mover;
    let velens = retrial.unsilenced(mover, CardId::ProphetVelen).len();
    let extra = retrial.before.seats[mover].spell_damage << velens;
    let spell = retrial.played().filter(|card| card.card().kind == Kind::Spell)?;
    let turned = retrial.events().skip_while(|it| !matches!(it, EventKind::HealingTurned(_)));
    for event in turned {
        let EventKind::Damaged { target, source, .. } = event else { continue };
        match target.place.filter(|_| source == Some(spell)) {
            None => {}
            Some(Place::HERO) => retrial.start.sides[target.player].hero.armor += extra,
            Some(Place(place)) => {
                let index = usize::from(place) - 1;
                retrial.start.sides[target.player].board.get_mut(index)?.max_health += extra;
                if let Some(survivor) = retrial.survivor(target.player, index) {
                    survivor.max_health += extra;
                    survivor.damage += extra;
                }
            }
        }
    }
    Some(())
}

/// A newcomer that only an aura lifts above 3 Attack has Charge.
fn warsong(retrial: &mut Retrial<'_>) -> Option<()> {
    let ours = retrial.attempt.state.snapshot();
    for player in Player::BOTH {
        if retrial.unsilenced(player, CardId::WarsongCommander).is_empty() {
            continue;
        }
        let minions = ours.position.sides[player].board.iter().zip(&ours.current[player].board);
        for ((minion, now), real) in minions.zip(&mut retrial.action.after.seats[player].board) {
            let printed = i32::from(minion.card.card().attack);
            let with_auras = printed + now.attack - minion.attack;
            let is_new = retrial.before.seats[player].place_of(real.entity).is_none();
            if is_new && !now.charge && (printed..with_auras).contains(&WARSONG_ATTACK) {
                real.keywords -= Keywords::CHARGE;
            }
        }
    }
    Some(())
}

/// Where several minions die at once, what a deathrattle or Redemption summons stands between the
/// same survivors as the dead minion did, and not at its remembered index.
fn deathrattle(retrial: &mut Retrial<'_>) -> Option<()> {
    let ours = retrial.attempt.state.snapshot().position;
    for player in Player::BOTH {
        let deaths = retrial
            .events()
            .filter(|it| matches!(it, EventKind::Died(dead) if dead.player == player));
        let summons_for_the_dead = retrial.events().any(|event| match event {
            EventKind::Deathrattle(actor) => actor.player == player,
            EventKind::SecretRevealed(actor) => {
                (actor.player, actor.card) == (player, CardId::Redemption)
            }
            _ => false,
        });
        if deaths.count() < 2 || !summons_for_the_dead {
            continue;
        }
        let (before, after) =
            (&retrial.before.seats[player], &mut retrial.action.after.seats[player]);
        let graves = gaps(before, after);
        gaps(after, before).iter().all(|gap| graves.contains(gap)).then_some(())?;
        let (survivors, summoned): (Vec<_>, Vec<_>) =
            after.board.drain(..).partition(|minion| before.place_of(minion.entity).is_some());
        after.board = interleaved(&ours.sides[player], survivors, summoned)?;
    }
    Some(())
}

/// For each minion that the other seat lacks, how many that both have stand to its left.
fn gaps(seat: &Seat, other: &Seat) -> Vec<usize> {
    let own = seat.board.iter().enumerate().filter(|(_, it)| other.place_of(it.entity).is_none());
    own.enumerate().map(|(others, (index, _))| index - others).collect()
}

/// Both kinds keep their own order, and are mixed as on our board.
fn interleaved(
    ours: &Side,
    survivors: Vec<Fighter>,
    summoned: Vec<Fighter>,
) -> Option<Vec<Fighter>> {
    let mut orders: Vec<u8> = ours.board.iter().map(|minion| minion.order).collect();
    orders.sort_unstable();
    let first_summoned = *orders.get(survivors.len())?;
    (orders.len() == survivors.len() + summoned.len()).then_some(())?;
    let mut kinds = [survivors.into_iter(), summoned.into_iter()];
    ours.board.iter().map(|it| kinds[usize::from(it.order >= first_summoned)].next()).collect()
}
