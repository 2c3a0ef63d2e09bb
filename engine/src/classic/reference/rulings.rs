//! The points at which the rules have changed since a release, and what happens there today.

use super::cost::through_portals;
use super::legality::{Checked, chosen_play};
use super::{Action, Character, Flow, Id, Reference, Side};
use crate::Player;
use crate::classic::language::{On, Play};
use crate::classic::{Card, CardId, Choice, Keywords};

#[derive(Clone, Copy, Debug)]
pub(super) struct Rulings {
    /// In each update, for a minion whose text gives this much Attack while it is damaged.
    pub update_enrage: fn(&mut Character, i32),
    pub copy: fn(&Character, Id, Player) -> Character,
    /// All that follows the end-of-turn triggers.
    pub close_turn: fn(&mut Action<'_>) -> Flow,
    /// From the printed cost, the number of Summoning Portals and the sum of all other changes.
    pub cost: fn(i32, i32, i32) -> i32,
    /// What combat step 1 does to the attacker.
    pub declare_attack: fn(&mut Character),
    /// What combat step 4 does to the attacker, before the blows.
    pub strike: fn(&mut Character),
    /// Precedes step 1 of a death check.
    pub start_lingering: fn(&mut Reference),
    /// For a minion that is sent to a full hand or board.
    pub turn_away: fn(&mut Reference, Id),
    pub gain_full_crystals: fn(&mut Side, u8),
    /// The event that a minion's printed trigger waits for.
    pub trigger_event: fn(CardId, On) -> On,
    /// What playing a card or using a power does.
    pub play: fn(&'static Card, Option<Choice>) -> Checked<&'static Play>,
    /// Whether a minion that aims cannot be played without a target.
    pub needs_target: fn(&Card) -> bool,
    /// Where Redemption summons, from the remembered index.
    pub redemption_index: fn(usize) -> usize,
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
        gain_full_crystals: |side, crystals| {
            side.gain_crystals(crystals);
            side.gain_mana(crystals);
        },
        trigger_event: |_, printed| printed,
        play: chosen_play,
        needs_target: Card::is_choose_one,
        redemption_index: |remembered| remembered,
        deathrattle_index: |remembered, summoned| remembered + summoned,
    };
}
