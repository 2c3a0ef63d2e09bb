//! Which effects have fired, and which mechanics have met.

use std::ops::BitOrAssign;

use stoker_engine::Game;
use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{Ability, Actor, EventKind, Format, Kind, State, Story};

/// What some games have exercised. `|=` adds what others have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    format: Format,
    /// For each card, a bit for each of its abilities.
    fired: Vec<u32>,
    /// For each mechanic, those that have been at work in one move with it.
    met: Vec<Mechanics>,
}

impl Default for Coverage {
    fn default() -> Coverage {
        Coverage::new(Format::classic())
    }
}

impl BitOrAssign<&Coverage> for Coverage {
    fn bitor_assign(&mut self, other: &Coverage) {
        self.fired.iter_mut().zip(&other.fired).for_each(|(own, other)| *own |= other);
        self.met.iter_mut().zip(&other.met).for_each(|(own, &other)| *own |= other);
    }
}

impl Coverage {
    /// That of no game in this format. It can take up only the coverage of the same format.
    pub fn new(format: &Format) -> Coverage {
        let ids = format.cards().iter().map(|&card| card as usize + 1).max().unwrap_or(0);
        let met = vec![Mechanics::empty(); Mechanics::all().iter().count()];
        Coverage { format: format.clone(), fired: vec![0; ids], met }
    }

    /// Every ability of every card, and whether it has made a difference.
    pub fn effects(&self) -> impl Iterator<Item = (Ability, bool)> {
        let all = self.format.cards().iter().flat_map(|&card| self.format.card(card).abilities());
        all.map(|it| (it, self.has_fired(it)))
    }

    pub(super) fn has_fired(&self, ability: Ability) -> bool {
        self.fired[ability.card() as usize] >> ability.index() & 1 == 1
    }

    /// Every pair of mechanics, and whether both have been at work in one move.
    pub fn pairs(&self) -> impl Iterator<Item = (Mechanics, bool)> {
        Mechanics::all().iter().zip(&self.met).enumerate().flat_map(|(index, (first, met))| {
            let later = Mechanics::all().iter().skip(index + 1);
            later.map(move |second| (first | second, met.contains(second)))
        })
    }

    pub(super) fn note(&mut self, before: &State<&Format>, story: &Story) {
        let mut at_work = Mechanics::empty();
        for ability in &story.abilities {
            self.fired[ability.card() as usize] |= 1 << ability.index();
            at_work |= self.format.card(ability.card()).mechanics_of(*ability);
        }
        at_work.extend(story.events.iter().map(|event| of_event(event.kind, before)));
        let mut bits = at_work.bits();
        while bits != 0 {
            self.met[bits.trailing_zeros() as usize] |= at_work;
            bits &= bits - 1;
        }
    }
}

/// The mechanics that show in an event, though no card's text is behind them.
fn of_event(event: EventKind, before: &State<&Format>) -> Mechanics {
    let printed = |card| before.format().card(card);
    match event {
        EventKind::Attacked { attacker, defender } => {
            let [attacker, defender] = [attacker, defender].map(|it| keywords(it, before));
            let either = Mechanics::POISON | Mechanics::FREEZE;
            attacker & (either | Mechanics::CHARGE | Mechanics::WINDFURY | Mechanics::STEALTH)
                | defender & (either | Mechanics::TAUNT)
        }
        EventKind::Played { card, .. } if printed(card).overload > 0 => Mechanics::MANA,
        EventKind::Damaged { source: Some(card), .. } if printed(card).kind == Kind::Spell => {
            let mut minions = before.minions(before.mover());
            let boosted = minions.any(|it| !it.silenced && printed(it.card).spell_damage > 0);
            if boosted && !printed(card).is_secret() {
                Mechanics::SPELL_DAMAGE
            } else {
                Mechanics::empty()
            }
        }
        EventKind::ShieldBroken(_) => Mechanics::DIVINE_SHIELD,
        EventKind::Unharmed(_) => Mechanics::IMMUNE,
        EventKind::Equipped { .. } | EventKind::WeaponChanged { .. } => Mechanics::WEAPON,
        EventKind::ChangedSides(_) => Mechanics::CONTROL,
        _ => Mechanics::empty(),
    }
}

fn keywords(fighter: Actor, before: &State<&Format>) -> Mechanics {
    let character = match fighter.place.map_or(0, |place| usize::from(place.0)) {
        0 => Some(before.hero(fighter.player)),
        place => before.minions(fighter.player).nth(place - 1),
    };
    character.map_or(Mechanics::empty(), |character| character.keywords.into())
}
