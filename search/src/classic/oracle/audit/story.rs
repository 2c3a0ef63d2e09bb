//! A move's events against the snapshots before and after it.

use rustc_hash::FxHashSet;
use stoker_engine::classic::{
    Actor, CardId, Cycle, Event, EventKind, Format, HiddenZone, Keywords, Kind, Move, Phase, Place,
    Position, Side, Snapshot, Story, Target,
};
use stoker_engine::{Outcome, Player};

use super::{Discrepancy, require};

pub(super) fn check(
    before: &Snapshot,
    mv: Move,
    story: &Story,
    after: &Snapshot,
) -> Result<(), Discrepancy> {
    let kinds = || story.events.iter().map(|event| event.kind);
    let told = matches!(mv, Move::Pick(_)) || kinds().any(|it| tells(it, mv, &before.position));
    require(told, "the story leaves out the last move")?;
    require(causes_fit(story), "an event of the last move has no fitting cause")?;
    require(losses_fit(story, &before.position), "a minion is said to lose what it lacks")?;
    let explained = shields(after) + kinds().filter(takes_shield).count() >= shields(before);
    require(explained, "the story leaves out the loss of a Divine Shield")?;

    require(minions_fit(story, before, after), "the story mistakes which minion is which")?;
    require(hands_fit(story, before, after), "the story keeps a card that left a hand")?;
    require(hands_are_kept(story, before), "the story loses a card that stayed in a hand")?;
    require(counters_fit(story, mv, &before.position), "the story belies what was countered")?;
    let may_bring = |it| {
        use EventKind::*;
        matches!(it, Enchanted { .. } | Summoned(_) | Transformed { .. })
    };
    let explained = attachments(after) <= attachments(before) || kinds().any(may_bring);
    require(explained, "the story leaves out an attachment")?;

    // Events do not say that a mulligan takes from the hand, or that Tracking's discards were never
    // in it. Nor do they tell whence a card outside `classic` discards.
    let format = &before.position.format;
    let may_take = format != Format::classic();
    let keeps_hand_count = before.position.phase == Phase::Main && !may_take;
    // A minion of either side can become a player's hero.
    let is_crowning =
        |it| matches!(it, EventKind::Transformed { target, .. } if target.id.is_none());
    let keeps_row_count = !(may_take && kinds().any(is_crowning));
    for player in Player::BOTH {
        let mut ledger = Ledger::new(player, &before.position.sides[player]);
        kinds().for_each(|kind| ledger.enter(kind, format));
        let end = Ledger::new(player, &after.position.sides[player]);
        require(ledger.hand == end.hand || !keeps_hand_count, "the story miscounts a hand")?;
        require(ledger.row == end.row || !keeps_row_count, "the story miscounts a row")?;
        require(ledger.secrets <= end.secrets || may_take, "the story leaves out a secret's end")?;
        require(ledger.weapon == end.weapon, "the story ends with another weapon")?;
        let same_crystals = ledger.crystals.is_none() || ledger.crystals == end.crystals;
        require(same_crystals, "the story ends with other crystals")?;
        require(ledger.fatigue == end.fatigue, "the story ends with another fatigue")?;
        let same_health = ledger.health.is_none() || ledger.health == end.health;
        require(same_health, "the story ends with another health for a hero")?;
        let fits = match after.outcome {
            Some(Outcome::Draw) => ledger.deaths <= 1,
            outcome => ledger.deaths == u32::from(outcome == Some(Outcome::Win(player.opponent()))),
        };
        require(fits, "the story belies the result")?;
    }
    Ok(())
}

/// A runaway chain must be named by as many cards as its last triggers have, up to three.
pub(super) fn check_cycle(story: &Story, cycle: Cycle) -> Result<(), Discrepancy> {
    /// Well within the triggers that a cycle is taken from.
    const LAST: usize = 16;
    let (mut cards, mut triggers) = (FxHashSet::default(), 0);
    for event in story.events.iter().rev() {
        match event.kind {
            _ if triggers == LAST => break,
            EventKind::Triggered(actor) => {
                cards.insert(actor.card);
                triggers += 1;
            }
            // A deathrattle may be another card's text.
            EventKind::Deathrattle(_) | EventKind::SecretRevealed(_) => triggers += 1,
            // The cycle names a hero's weapon, and the event only the hero.
            EventKind::HealingTurned(actor) if actor.place == Some(Place::HERO) => {}
            // What follows the last trigger came after the cycle was named.
            EventKind::HealingTurned(actor) if triggers > 0 => _ = cards.insert(actor.card),
            _ => {}
        }
    }
    let named = cycle.cards().count();
    require(named >= cards.len().clamp(1, 3), "a runaway chain's cycle leaves out a card")
}

/// Whether an event is the making of this move.
fn tells(event: EventKind, mv: Move, before: &Position) -> bool {
    let (mover, side) = (before.mover, &before.sides[before.mover]);
    let name = |actor: Actor| (actor.player, actor.place, actor.card);
    let named = |target: Target| {
        let (player, place) = match target {
            Target::Friendly(place) => (mover, place),
            Target::Enemy(place) => (mover.opponent(), place),
        };
        let side = &before.sides[player];
        let index = usize::from(place.0).checked_sub(1);
        (player, Some(place), index.map_or(side.hero.card, |index| side.board[index].card))
    };
    match (event, mv) {
        (EventKind::TurnEnded(player), Move::End) => player == mover,
        (EventKind::Mulliganed { player, cards }, Move::Mulligan(slots)) => {
            (player, u32::from(cards)) == (mover, slots.count_ones())
        }
        (EventKind::Played { player, card, target: aim }, Move::Play { slot, target, .. }) => {
            let played = side.hand[usize::from(slot.0)].card;
            (player, card, aim.map(name)) == (mover, played, target.map(named))
        }
        (EventKind::UsedPower { player, power, target: aim }, Move::Power { target }) => {
            // With `power-as`, the event names the power that acts.
            let fits = power == side.power || before.format != *Format::classic();
            fits && (player, aim.map(name)) == (mover, target.map(named))
        }
        (
            EventKind::Attacked { attacker: by, defender: on },
            Move::Attack { attacker, defender },
        ) => [by, on].map(name) == [Target::Friendly(attacker), Target::Enemy(defender)].map(named),
        _ => false,
    }
}

/// The ids must be in the order of play, and one from before the move must be on the same card.
fn minions_fit(story: &Story, before: &Snapshot, after: &Snapshot) -> bool {
    let [old, new] = [before, after]
        .map(|state| state.position.sides.iter().flat_map(|side| &side.board).collect::<Vec<_>>());
    let pairs = || story.minions.iter().zip(&new);
    story.minions.len() == new.len()
        && pairs().all(|(actor, minion)| {
            let was = old.iter().find(|was| actor.id == Some(was.order.into()));
            actor.card == minion.card
                && was.is_none_or(|was| was.card == minion.card)
                && pairs().all(|(other, it)| other.id.cmp(&actor.id) == it.order.cmp(&minion.order))
        })
}

fn hands_fit(story: &Story, before: &Snapshot, after: &Snapshot) -> bool {
    Player::BOTH.into_iter().all(|player| {
        let [old, new] = [before, after].map(|state| &state.position.sides[player].hand);
        let mut kept = story.kept_cards[player].iter().enumerate();
        let changes = |it: &Event| matches!(it.kind, EventKind::CardChanged { player: whose, .. } if whose == player);
        let changed = story.events.iter().any(changes);
        kept.all(|(index, slot)| {
            new.get(index).is_some_and(|held| changed || *held == old[usize::from(slot.0)])
        })
    })
}

/// No more cards may be missing from those kept than events have taken.
fn hands_are_kept(story: &Story, before: &Snapshot) -> bool {
    Player::BOTH.into_iter().all(|own| {
        let taken = story.events.iter().map(|event| match event.kind {
            EventKind::Mulliganed { player, cards } if player == own => cards.into(),
            EventKind::Played { player, .. }
            | EventKind::Discarded { player, .. }
            | EventKind::Taken { player, .. } => usize::from(player == own),
            _ => 0,
        });
        story.kept_cards[own].len() + taken.sum::<usize>() >= before.position.sides[own].hand.len()
    })
}

/// Only the played spell is countered, at most once, and always if a Counterspell is revealed.
fn counters_fit(story: &Story, mv: Move, before: &Position) -> bool {
    let kinds = || story.events.iter().map(|event| event.kind);
    let played = match mv {
        Move::Play { slot, .. } => Some(before.sides[before.mover].hand[usize::from(slot.0)].card),
        _ => None,
    };
    let is_counterspell =
        |it| matches!(it, EventKind::SecretRevealed(secret) if secret.card == CardId::Counterspell);
    let is_due =
        kinds().any(is_counterspell) && !before.format.amended().contains(&CardId::Counterspell);
    match kinds().filter(|it| matches!(it, EventKind::Countered(_))).collect::<Vec<_>>()[..] {
        [] => !is_due,
        [only] => played.map(EventKind::Countered) == Some(only),
        _ => false,
    }
}

fn attachments(state: &Snapshot) -> usize {
    let minions = state.position.sides.iter().flat_map(|side| &side.board);
    minions.map(|minion| minion.grants.attached().count()).sum()
}

fn causes_fit(story: &Story) -> bool {
    story.events.iter().enumerate().all(|(index, event)| {
        let cause = event.cause.map(|cause| story.events[..index].get(cause).map(|it| it.kind));
        match (event.kind, cause) {
            (_, Some(None)) => false,
            (EventKind::Damaged { source: None, amount, .. }, Some(Some(cause))) => {
                matches!(cause, EventKind::Fatigued { amount: due, .. } if due == amount)
            }
            (EventKind::Damaged { amount, .. } | EventKind::Healed { amount, .. }, cause) => {
                amount > 0 && cause.is_some()
            }
            _ => true,
        }
    })
}

/// Only the losses that directly follow a spell are judged, as the board is still as it was.
fn losses_fit(story: &Story, before: &Position) -> bool {
    use EventKind::*;
    let had = |actor: Actor, lost: Keywords| {
        if actor.place == Some(Place::HERO) {
            return before.sides[actor.player].hero.keywords.intersects(lost);
        }
        let index = actor.place.and_then(|place| usize::from(place.0).checked_sub(1));
        index.and_then(|index| before.sides[actor.player].board.get(index)).is_some_and(|minion| {
            let concealed = minion.concealed_by.contains(&true) && lost.contains(Keywords::STEALTH);
            concealed || minion.keywords.intersects(lost)
        })
    };
    let mut calm = story.events.iter().map(|event| event.kind).take_while(|kind| match kind {
        Played { card, .. } => before.format.card(*card).kind != Kind::Minion,
        Lost(..) => true,
        _ => false,
    });
    calm.all(|kind| !matches!(kind, Lost(actor, lost) if !had(actor, lost)))
}

fn shields(state: &Snapshot) -> usize {
    let minions = state.position.sides.iter().flat_map(|side| &side.board);
    minions.filter(|minion| minion.keywords.contains(Keywords::DIVINE_SHIELD)).count()
}

/// Whether an event may leave one Divine Shield fewer in play.
fn takes_shield(event: &EventKind) -> bool {
    use EventKind::*;
    match event {
        Lost(_, keywords) => keywords.contains(Keywords::DIVINE_SHIELD),
        ShieldBroken(_)
        | Silenced(_)
        | Transformed { .. }
        | Died(_)
        | ReturnedToHand(_)
        | Removed(_) => true,
        _ => false,
    }
}

/// What the events say of one player.
struct Ledger {
    player: Player,
    hand: isize,
    row: isize,
    /// A played secret's arrival has no event of its own, so this is a lower bound.
    secrets: isize,
    weapon: Option<CardId>,
    fatigue: i32,
    /// `None` once its turn has started.
    crystals: Option<u8>,
    /// The hero's, or `None` once the hero is replaced.
    health: Option<i32>,
    deaths: u32,
}

impl Ledger {
    fn new(player: Player, side: &Side) -> Ledger {
        Ledger {
            player,
            hand: side.hand.len() as isize,
            row: side.board.len() as isize,
            secrets: side.secrets.len() as isize,
            weapon: side.weapon.map(|weapon| weapon.card),
            fatigue: side.fatigue,
            crystals: Some(side.crystals),
            health: Some(side.hero.health),
            deaths: 0,
        }
    }

    fn enter(&mut self, event: EventKind, format: &Format) {
        use EventKind::*;
        let own = self.player;
        let own_hero = |actor: Actor| actor.player == own && actor.place == Some(Place::HERO);
        match event {
            Drew { player, .. } | Received { player, .. } if player == own => self.hand += 1,
            Discarded { player, .. } if player == own => self.hand -= 1,
            Taken { player, from: HiddenZone::Hand, .. } if player == own => self.hand -= 1,
            Played { player, card, .. } if player == own => {
                self.hand -= 1;
                self.row += isize::from(format.card(card).kind == Kind::Minion);
            }
            SecretSet { player, .. } if player == own => self.secrets += 1,
            TurnStarted { player, .. } if player == own => self.crystals = None,
            ManaChanged { player, crystals, .. } if player == own => self.crystals = Some(crystals),
            Fatigued { player, amount } if player == own => self.fatigue = amount,
            Equipped { player, weapon } if player == own => self.weapon = Some(weapon),
            Damaged { target, health, .. }
            | Healed { target, health, .. }
            | StatsChanged { target, health, .. }
                if own_hero(target) =>
            {
                self.health = Some(health);
            }
            // Lord Jaraxxus leaves the row to become the hero.
            Transformed { target, .. } if own_hero(target) => {
                (self.health, self.row) = (None, self.row - 1);
            }
            Died(actor) if own_hero(actor) => self.deaths += 1,
            Died(actor) | Removed(actor) if actor.player == own => self.row -= 1,
            Summoned(actor) if actor.player == own => self.row += 1,
            ReturnedToHand(actor) if actor.player == own => {
                (self.row, self.hand) = (self.row - 1, self.hand + 1);
            }
            ChangedSides(actor) => self.row += if actor.player == own { -1 } else { 1 },
            Destroyed(actor) | SecretRevealed(actor) if actor.player == own => {
                match format.card(actor.card).kind {
                    Kind::Weapon => self.weapon = None,
                    _ => self.secrets -= 1,
                }
            }
            _ => {}
        }
    }
}
