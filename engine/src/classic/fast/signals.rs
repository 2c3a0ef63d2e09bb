//! Keeps track of which events have listeners, so that the others cost one test each.

use super::State;
use super::parts::Mark;
use super::tables::fresh;
use crate::classic::Grants;
use crate::classic::language::{On, Whose};

/// A moment at which a list of triggers is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    TurnStart,
    TurnEnd,
    CardPlayed,
    SpellCast,
    SpellAimed,
    AfterSpell,
    MinionPlayed,
    EarlySummon,
    LateSummon,
    Hit,
    FatalHit,
    Healed,
    Death,
    AfterDeath,
    SecretRevealed,
    AttackDeclared,
    Attack,
}

impl Signal {
    pub const fn heard_by(on: On) -> Signal {
        match on {
            On::TurnStart(_) => Signal::TurnStart,
            On::TurnEnd(_) => Signal::TurnEnd,
            On::CardPlayed(..) => Signal::CardPlayed,
            On::EnemySpell => Signal::SpellCast,
            On::EnemySpellOnMinion => Signal::SpellAimed,
            On::AfterOwnSpell => Signal::AfterSpell,
            On::EnemyPlayedMinion => Signal::MinionPlayed,
            On::EarlySummon(_) => Signal::EarlySummon,
            On::LateSummon(_) => Signal::LateSummon,
            On::Hit(_) | On::HitOnThis | On::HitByThis => Signal::Hit,
            On::FatalHit => Signal::FatalHit,
            On::Healed(_) => Signal::Healed,
            On::Death(..) => Signal::Death,
            On::AfterOwnDeath => Signal::AfterDeath,
            On::SecretRevealed => Signal::SecretRevealed,
            On::AttackDeclared(..) => Signal::AttackDeclared,
            On::ThisAttacks | On::OwnHeroAttacks | On::OwnHeroAttacked => Signal::Attack,
        }
    }
}

/// Whether such an event can only happen on its listener's controller's turn.
pub const fn needs_own_turn(on: &On) -> bool {
    matches!(
        on,
        On::TurnStart(Whose::Own)
            | On::TurnEnd(Whose::Own)
            | On::CardPlayed(Whose::Own, _)
            | On::AfterOwnSpell
            | On::OwnHeroAttacks
    )
}

/// A set of signals.
#[derive(Clone, Copy, Debug)]
pub struct Signals(u32);

impl Signals {
    pub const NONE: Signals = Signals(0);

    #[inline]
    pub const fn of(signal: Signal) -> Signals {
        Signals(1 << signal as u32)
    }

    #[inline]
    pub const fn has(self, signal: Signal) -> bool {
        self.0 & Signals::of(signal).0 != 0
    }

    #[inline]
    pub const fn add(&mut self, others: Signals) {
        self.0 |= others.0;
    }

    /// With the signals of these granted triggers too.
    #[inline]
    pub fn with_granted(mut self, grants: Grants) -> Signals {
        if grants != Grants::NONE {
            for on in grants.iter().filter_map(|(grant, _)| grant.on()) {
                self.add(Signals::of(Signal::heard_by(on)));
            }
        }
        self
    }

    pub const fn remove(&mut self, signal: Signal) {
        self.0 &= !Signals::of(signal).0;
    }
}

impl State {
    #[inline]
    pub(super) fn listen_for(&mut self, signals: Signals) {
        self.listening.add(signals);
        self.listening_next.add(signals);
    }

    /// Listens for just what the cards in play may answer.
    pub(super) fn listen_afresh(&mut self) {
        let mut signals = Signals::NONE;
        for slot in self.marks[Mark::Reacts] {
            signals.add(fresh(self.units[slot].card).listens.with_granted(self.grants(slot)));
        }
        for seat in &self.seats {
            let weapon = seat.weapon.map(|weapon| weapon.card);
            for card in seat.secrets().map(|(card, _)| card).chain(weapon) {
                signals.add(fresh(card).listens);
            }
        }
        (self.listening, self.listening_next) = (signals, signals);
    }
}
