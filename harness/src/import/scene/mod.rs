//! The real game as a row of actions, each with all that could be seen after it.

mod capture;
mod entities;
mod foresight;
mod opening;
mod timeline;

use stoker_engine::classic::{Boons, CardId, Class, Format, Keywords, Phase, Place};
use stoker_engine::{Outcome, Player};

use super::recording::{Enchantment, EntityId, Use};

pub struct Timeline {
    /// The deal or, where the recording joins late, the game before its first action.
    pub start: Scene,
    pub actions: Vec<Action>,
    /// Whether one more action had begun when a player left or the recording stopped.
    pub unfinished: bool,
    pub has_end: bool,
    /// By the rules, or by conceding.
    pub loser: Option<Player>,
    pub deck_lists: [Vec<CardId>; 2],
    /// Secrets that are never revealed, with the class that the game shows for them.
    pub hidden_secrets: Vec<(EntityId, Option<Class>)>,
}

#[derive(Clone)]
pub struct Action {
    pub deed: Deed,
    pub course: Course,
    pub after: Scene,
    /// What the server allowed next, if it was the recording player's move.
    pub options: Option<Vec<Use>>,
}

/// What the mover did.
#[derive(Clone, Copy)]
pub enum Deed {
    Mulligan,
    /// A card, the hero power or an attack. The place is that which a minion took.
    Use(Use, Option<Place>),
    Pick(EntityId),
    End,
}

/// What happened within an action.
#[derive(Clone, Default)]
pub struct Course {
    /// Who was hit, in order.
    pub hits: Vec<(Player, Place)>,
    /// Values on the way, which the next hit or a death may have wiped out.
    pub readings: Vec<Reading>,
    /// Numbers that should have been those printed on their cards.
    pub misprints: Vec<Misprint>,
    /// The cost that the played card was shown with.
    pub shown_cost: Option<i32>,
    /// The entities whose text ran.
    pub sources: Vec<EntityId>,
    /// Cards that were made or drawn, each after the card whose text did it.
    pub arrivals: Vec<(CardId, Card)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Health(CardId, i32),
    Armor(Player, i32),
    Durability(Player, i32),
}

#[derive(Clone, Copy)]
pub struct Misprint {
    pub card: CardId,
    pub number: &'static str,
    pub printed: i32,
    pub real: i32,
}

/// The game between two actions, in totals: auras and enchantments are included.
#[derive(Clone)]
pub struct Scene {
    pub format: Format,
    pub turn: i32,
    pub mover: Player,
    pub phase: Phase,
    pub outcome: Option<Outcome>,
    pub cards_played: i32,
    pub minion_played: bool,
    pub power_used: bool,
    pub seats: [Seat; 2],
}

#[derive(Clone)]
pub struct Seat {
    pub class: Class,
    pub hero: Fighter,
    pub power: Card,
    pub armor: i32,
    pub crystals: i32,
    pub mana: i32,
    pub overload: i32,
    pub fatigue: i32,
    pub spell_damage: i32,
    pub boons: Boons,
    pub hand: Vec<Held>,
    /// In the order in which the cards will leave it.
    pub deck: Vec<Card>,
    pub board: Vec<Fighter>,
    pub weapon: Option<Fighter>,
    pub secrets: Vec<Card>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Card {
    pub entity: EntityId,
    /// `None` if the recording never reveals it.
    pub face: Option<CardId>,
    /// When it entered its zone.
    pub since: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Held {
    pub card: Card,
    /// `None` while the recording player cannot see it.
    pub cost: Option<i32>,
    pub cost_change: i8,
}

/// A hero, a minion or a weapon.
#[derive(Clone, PartialEq, Eq)]
pub struct Fighter {
    pub entity: EntityId,
    pub card: CardId,
    /// When it entered play.
    pub since: usize,
    pub attack: i32,
    /// Or a weapon's durability when new.
    pub max_health: i32,
    pub damage: i32,
    pub keywords: Keywords,
    pub silenced: bool,
    pub attacks_made: i32,
    pub new_arrival: bool,
    /// Whether it has an aura or Spell Damage.
    pub affects_others: bool,
    /// Oldest first, each with its caster.
    pub enchantments: Vec<(Enchantment, Player)>,
}

impl Course {
    fn size(&self) -> usize {
        let Course { hits, readings, misprints, sources, arrivals, .. } = self;
        hits.len() + readings.len() + misprints.len() + sources.len() + arrivals.len()
    }
}

impl Fighter {
    pub fn health(&self) -> i32 {
        self.max_health - self.damage
    }
}

impl Seat {
    /// The hero, then the minions.
    pub fn characters(&self) -> impl Iterator<Item = &Fighter> {
        [&self.hero].into_iter().chain(&self.board)
    }

    pub fn place_of(&self, entity: EntityId) -> Option<Place> {
        let index = self.characters().position(|character| character.entity == entity)?;
        index.try_into().ok().map(Place)
    }

    pub fn slot_of(&self, entity: EntityId) -> Option<usize> {
        self.hand.iter().position(|held| held.card.entity == entity)
    }
}

impl Timeline {
    /// The scene in which this action was taken.
    pub fn before(&self, action: usize) -> &Scene {
        action.checked_sub(1).map_or(&self.start, |last| &self.actions[last].after)
    }
}
