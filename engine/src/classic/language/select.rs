//! Ways to name players and characters.

use crate::classic::{CardId, Tribe};

/// Players, seen from the controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    Own,
    Enemy,
    /// Where order matters, player 1 comes first.
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kinds {
    Characters,
    Minions,
    Heroes,
}

/// A test of a character's current state, auras included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filter {
    Any,
    /// Heroes have a tribe too: Lord Jaraxxus is a Demon.
    OfTribe(Tribe),
    Damaged,
    Undamaged,
    AttackAtMost(u8),
    AttackAtLeast(u8),
    Taunting,
    Shielded,
    Frozen,
    NotCard(CardId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Except {
    Nobody,
    This,
    Target,
}

/// All characters in play that pass every test here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub whose: Whose,
    pub kinds: Kinds,
    pub filter: Filter,
    pub except: Except,
    /// Leaves out dying characters.
    pub living: bool,
}

impl Group {
    pub const fn new(whose: Whose, kinds: Kinds) -> Group {
        Group { whose, kinds, filter: Filter::Any, except: Except::Nobody, living: false }
    }

    pub const fn only(self, filter: Filter) -> Group {
        Group { filter, ..self }
    }

    pub const fn of(self, tribe: Tribe) -> Group {
        self.only(Filter::OfTribe(tribe))
    }

    pub const fn other(self) -> Group {
        Group { except: Except::This, ..self }
    }

    pub const fn but_target(self) -> Group {
        Group { except: Except::Target, ..self }
    }

    pub const fn living(self) -> Group {
        Group { living: true, ..self }
    }
}

/// The characters that a clause acts on. They are fixed before it does anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Who {
    Target,
    This,
    Subject,
    OwnHero,
    EnemyHero,
    /// The minions directly left and right of this one.
    Neighbours,
    TargetsNeighbours,
    TargetAndNeighbours,
    All(Group),
    /// One member, picked at random.
    Random(Group),
    /// Two different members, picked one after the other, or as many as there are.
    TwoRandom(Group),
    /// Every member but one, which is picked at random.
    AllButRandom(Group),
}
