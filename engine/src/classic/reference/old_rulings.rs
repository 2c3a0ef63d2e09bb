//! The twelve rulings of release 0.1 that have been corrected since, so that its logs still open.

use std::fmt;

use super::board::RIGHTMOST;
use super::character::Enchantment;
use super::cost::through_portals;
use super::legality::chosen_play;
use super::rulings::Rulings;
use crate::classic::language::{Amount, Effect, On, Play, Who, Whose};
use crate::classic::{CardId, Choice};

/// What a ruling is on, and how it departs from today's.
type OldRuling = (&'static str, fn(&mut Rulings));

const RULINGS: [OldRuling; 12] = [
    ("Enrage", |rulings| {
        rulings.update_enrage = |minion, attack| {
            minion.enchantments.retain(|enchantment| !enchantment.is_enrage());
            minion.update_enrage(attack);
        };
    }),
    ("Shadow Madness", |rulings| {
        rulings.copy = |minion, id, controller| {
            let mut copy = minion.copy(id, controller);
            copy.detach(Enchantment::Borrowed);
            copy
        };
        rulings.close_turn = |action| {
            action.check_deaths_and_result()?;
            action.game.clear_turn()?;
            action.game.give_back_borrowed()?;
            action.check_deaths_and_result()
        };
    }),
    ("Summoning Portal", |rulings| {
        rulings.cost = |printed, portals, changes| through_portals(printed + changes, portals);
    }),
    ("cancelled attacks", |rulings| {
        rulings.declare_attack = |attacker| {
            (Rulings::CURRENT.declare_attack)(attacker);
            attacker.attacks_made += 1;
        };
        rulings.strike = |_| {};
    }),
    ("dead minions' auras", |rulings| rulings.start_lingering = |_| {}),
    ("full zones", |rulings| {
        rulings.turn_away = |game, id| {
            if let Some(minion) = game.find_mut(id) {
                minion.marked = true;
            }
        };
    }),
    ("Nourish", |rulings| {
        rulings.gain_full_crystals = |side, crystals| {
            let before = side.crystals;
            side.gain_crystals(crystals);
            side.gain_mana(side.crystals - before);
        };
    }),
    ("Warsong Commander", |rulings| {
        rulings.trigger_event = |card, printed| match (card, printed) {
            (CardId::WarsongCommander, On::EarlySummon(group)) => On::LateSummon(group),
            _ => printed,
        };
    }),
    ("Wrath", |rulings| {
        rulings.play = |card, choice| match (card.id, choice) {
            (CardId::Wrath, Some(Choice::Second)) => Ok(&WRATH),
            (CardId::LifeTap, None) => Ok(&LIFE_TAP),
            _ => chosen_play(card, choice),
        };
    }),
    ("Keeper of the Grove", |rulings| rulings.needs_target = |_| false),
    ("Redemption", |rulings| rulings.redemption_index = |_| RIGHTMOST),
    ("later deathrattles", |rulings| rulings.deathrattle_index = |remembered, _| remembered),
];

const DRAW: Effect = Effect::Draw(Whose::Own, Amount::Fixed(1));
const WRATH: Play = Play {
    effects: &[Effect::Damage(Who::Target, Amount::Fixed(1)), DRAW],
    ..CardId::Wrath.card().play
};
const LIFE_TAP: Play =
    Play { aim: None, effects: &[DRAW, Effect::Damage(Who::OwnHero, Amount::Fixed(2))] };

/// Some of the rulings of release 0.1 that have been corrected since. It prints as in
/// `rulings on Enrage, Nourish`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OldRulings([bool; RULINGS.len()]);

impl OldRulings {
    /// Today's rules.
    pub const NONE: OldRulings = OldRulings([false; RULINGS.len()]);
    /// The rules of release 0.1.
    pub const RELEASE_0_1: OldRulings = OldRulings([true; RULINGS.len()]);

    /// Leaves out one ruling after another, for as long as the rest suffice.
    pub(crate) fn narrowed(self, suffice: impl Fn(OldRulings) -> bool) -> OldRulings {
        let mut kept = self;
        for index in (0..RULINGS.len()).filter(|&index| self.0[index]) {
            kept.0[index] = false;
            kept.0[index] = !suffice(kept);
        }
        // A ruling may have been needed only because of one that went after it.
        if kept == self { self } else { kept.narrowed(suffice) }
    }

    pub(super) fn table(self) -> Rulings {
        let mut rulings = Rulings::CURRENT;
        self.members().for_each(|(_, apply)| apply(&mut rulings));
        rulings
    }

    fn members(self) -> impl Iterator<Item = OldRuling> {
        RULINGS.into_iter().zip(self.0).filter_map(|(ruling, is_in)| is_in.then_some(ruling))
    }
}

impl fmt::Display for OldRulings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.members().map(|(name, _)| name).collect::<Vec<_>>()[..] {
            [] => f.write_str("no ruling"),
            [name] => write!(f, "ruling on {name}"),
            ref names => write!(f, "rulings on {}", names.join(", ")),
        }
    }
}
