//! What is hunted, and how near a turn has come to it.

use stoker_engine::classic::{Actor, EventKind, Move, Overflow, Place, State, Story, Target};
use stoker_engine::{Game, Outcome, Player};
use strum::{Display, EnumString, VariantNames};

use crate::classic::lethal::intent::aim;

/// How often a trigger must have set itself off for its chain to be a loop.
const LAPS: u32 = 4;

/// A kind of turn. Player 1 makes it, and both heroes start at 30 health without armor.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "kebab-case")]
#[strum(parse_err_ty = UnknownGoal, parse_err_fn = UnknownGoal::new)]
#[non_exhaustive]
pub enum Goal {
    /// One card's trigger sets itself off, four times over in one chain of causes.
    Loop,
    /// The mover loses, without ever aiming damage at its own hero.
    Suicide,
    /// The mover wins.
    Otk,
}

impl Goal {
    /// Every goal.
    pub const ALL: &'static [Goal] = &[Goal::Loop, Goal::Suicide, Goal::Otk];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        Self::VARIANTS[self as usize]
    }

    /// Whether the story of this move must be read.
    pub(super) fn reads_story(self, mv: Move) -> bool {
        match self {
            Goal::Loop => true,
            Goal::Suicide => aim(mv) == Some(Target::Friendly(Place::HERO)),
            Goal::Otk => false,
        }
    }

    /// Judges a move by the state after it. `None` means that the hunt may not make this move.
    pub(super) fn judge(self, after: &State, story: &Story) -> Option<Nearness> {
        let lost = |player| {
            let hero = after.hero(player);
            Nearness::Short((30 - hero.health).clamp(0, 29) as u32)
        };
        match (self, after.outcome()) {
            (Goal::Loop, _) if matches!(after.overflow(), Some(Overflow::Triggers(_))) => {
                Some(Nearness::Reached)
            }
            (Goal::Loop, _) => Some(match Chain::longest(story) {
                Chain { laps: LAPS.., .. } => Nearness::Reached,
                Chain { laps, triggers, .. } => Nearness::Short(laps * 8 + triggers),
            }),
            (Goal::Suicide, _) if is_plain_self_harm(story) => None,
            (Goal::Suicide, Some(Outcome::Win(Player::Second)))
            | (Goal::Otk, Some(Outcome::Win(Player::First))) => Some(Nearness::Reached),
            (_, Some(_)) => None,
            (Goal::Suicide, None) => Some(lost(Player::First)),
            (Goal::Otk, None) => Some(lost(Player::Second)),
        }
    }
}

/// Whether the card or power itself damaged the hero at which its own player aimed it.
fn is_plain_self_harm(story: &Story) -> bool {
    let is_hit = |kind| {
        matches!(kind, EventKind::Damaged { target, .. }
            if (target.player, target.place) == (Player::First, Some(Place::HERO)))
    };
    let is_turned = |cause: usize| matches!(story.events[cause].kind, EventKind::HealingTurned(_));
    story.events.iter().any(|event| is_hit(event.kind) && !event.cause.is_some_and(is_turned))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nearness {
    /// More is nearer.
    Short(u32),
    Reached,
}

/// The triggers among an event's causes, and their causes, and so on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain {
    /// How often the last trigger is its own cause.
    pub laps: u32,
    triggers: u32,
    pub last: Option<Actor>,
}

impl Chain {
    pub fn longest(story: &Story) -> Chain {
        let trigger = |index: usize| match story.events[index].kind {
            EventKind::Triggered(it)
            | EventKind::Deathrattle(it)
            | EventKind::SecretRevealed(it) => Some(it),
            _ => None,
        };
        let ending_at = |index| {
            let last = trigger(index)?;
            let causes = std::iter::successors(Some(index), |&at| story.events[at].cause);
            let (mut triggers, mut own) = (0, 0);
            for actor in causes.filter_map(trigger) {
                triggers += 1;
                own += u32::from(actor == last);
            }
            Some(Chain { laps: own - 1, triggers, last: Some(last) })
        };
        let chains = (0..story.events.len()).filter_map(ending_at);
        chains.max_by_key(|chain| (chain.laps, chain.triggers)).unwrap_or_default()
    }
}

/// A name that no [`Goal`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the goals are loop, suicide and otk")]
#[non_exhaustive]
pub struct UnknownGoal;

impl UnknownGoal {
    fn new(_name: &str) -> Self {
        Self
    }
}
