//! The twelve rulings of release 0.1 that have been corrected since, so that its logs still open.

use std::fmt;

use super::Character;
use super::board::RIGHTMOST;
use super::cost::through_portals;
use super::rulings::Rulings;
use crate::classic::language::{Amount, Condition, Effect, Effects, Moment};
use crate::classic::{CardId, limits};

/// What a ruling is on, and how it departs from today's.
type OldRuling = (&'static str, fn(&mut Rulings));

const RULINGS: [OldRuling; 12] = [
    ("Enrage", |rulings| {
        rulings.update_enrage = |minion, attack| {
            minion.enchantments.detach_enrage();
            minion.update_enrage(attack);
        };
    }),
    ("Shadow Madness", |rulings| {
        rulings.copy =
            |minion, id, controller| Character { borrowed: false, ..minion.copy(id, controller) };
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
    ("dead minions' auras", |rulings| rulings.start_lingering = |_| Vec::new()),
    ("full zones", |rulings| {
        rulings.turn_away = |game, id| {
            if let Some(minion) = game.find_mut(id) {
                minion.marked = true;
            }
        };
    }),
    ("Nourish", |rulings| rulings.rewrites.push(mana_only_with_crystals)),
    ("Warsong Commander", |rulings| {
        rulings.trigger_event = |card, printed| match (card, printed) {
            (CardId::WarsongCommander, Moment::Summon) => Moment::AfterSummon,
            _ => printed,
        };
    }),
    ("Wrath", |rulings| rulings.rewrites.push(draw_and_damage_swapped)),
    ("Keeper of the Grove", |rulings| rulings.needs_target = |_| false),
    ("Redemption", |rulings| rulings.after_death_index = |_| RIGHTMOST),
    ("later deathrattles", |rulings| rulings.deathrattle_index = |remembered, _| remembered),
];

fn mana_only_with_crystals(card: CardId, effects: &[Effect]) -> Option<Effects> {
    let (CardId::Nourish, [Effect::Crystals(times), Effect::Mana(_)]) = (card, effects) else {
        return None;
    };
    let full_crystal = Effect::If {
        that: Condition::AtLeast(Amount::Crystals, Amount::Number(limits::MANA.into())),
        then: Vec::new(),
        otherwise: vec![Effect::Crystals(Amount::one()), Effect::Mana(Amount::one())],
    };
    Some(vec![Effect::Repeat { times: times.clone(), effects: vec![full_crystal] }])
}

fn draw_and_damage_swapped(card: CardId, effects: &[Effect]) -> Option<Effects> {
    matches!(card, CardId::Wrath | CardId::LifeTap).then(|| effects.iter().rev().cloned().collect())
}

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
