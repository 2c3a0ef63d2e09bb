//! The points at which the rules have changed since a release, and what happens there today.

use super::cost::through_portals;
use super::stats::Lingering;
use super::{Action, Character, Flow, Id, Reference};
use crate::Player;
use crate::classic::language::{Effect, Effects, Moment};
use crate::classic::{Card, CardId, Keywords};

/// Other clauses for a card's play, if it has any.
type Rewrite = fn(CardId, &[Effect]) -> Option<Effects>;

#[derive(Clone, Debug)]
pub(super) struct Rulings {
    /// In each update, for a minion whose text gives this much Attack while it is damaged.
    pub update_enrage: fn(&mut Character, i32),
    pub copy: fn(&Character, Id, Player) -> Character,
    /// All that follows the end-of-turn triggers.
    pub close_turn: fn(&mut Action<'_>) -> Flow,
    /// From the printed cost, the discounts like Summoning Portal's, and all other changes.
    pub cost: fn(i32, i32, i32) -> i32,
    /// What combat step 1 does to the attacker.
    pub declare_attack: fn(&mut Character),
    /// What combat step 4 does to the attacker, before the blows.
    pub strike: fn(&mut Character),
    /// Precedes step 1 of a death check.
    pub start_lingering: fn(&mut Reference) -> Vec<Lingering>,
    /// For a minion that is sent to a full hand or board.
    pub turn_away: fn(&mut Reference, Id),
    /// The event that a printed trigger waits for.
    pub trigger_event: fn(CardId, Moment) -> Moment,
    /// For the spells and powers that did something else than their text says today.
    pub rewrites: Vec<Rewrite>,
    /// Whether a minion that aims cannot be played without a target.
    pub needs_target: fn(&Card) -> bool,
    /// Where an `after-death` trigger summons, from the remembered index.
    pub after_death_index: fn(usize) -> usize,
    /// Where a deathrattle summons, from the remembered index and what earlier ones summoned.
    pub deathrattle_index: fn(usize, usize) -> usize,
}

impl Rulings {
    pub const CURRENT: Rulings = Rulings {
        update_enrage: Character::update_enrage,
        copy: Character::copy,
        close_turn: |action| action.close_turn(),
        cost: |printed, portals, changes| through_portals(printed, portals) + changes,
        declare_attack: |attacker| attacker.strip(Keywords::STEALTH),
        strike: |attacker| attacker.attacks_made += 1,
        start_lingering: Reference::start_lingering,
        turn_away: Reference::remove_dead,
        trigger_event: |_, printed| printed,
        rewrites: Vec::new(),
        needs_target: Card::is_choose_one,
        after_death_index: |remembered| remembered,
        deathrattle_index: |remembered, summoned| remembered + summoned,
    };
}
