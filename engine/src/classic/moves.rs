//! Moves, and the reasons for refusing one.

use std::fmt;

use super::CardId;

/// A place on one side: 0 is the hero, and 1 to 7 are the minions from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(pub u8);

impl Place {
    /// The hero's place.
    pub const HERO: Place = Place(0);
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A card's index in the hand, counted from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HandSlot(pub u8);

/// A character, as the mover sees it before the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// One of the mover's own.
    Friendly(Place),
    /// One of the opponent's.
    Enemy(Place),
}

/// Writes `f0` to `f7` and `e0` to `e7`, as logs do.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Friendly(place) => write!(f, "f{place}"),
            Target::Enemy(place) => write!(f, "e{place}"),
        }
    }
}

/// An option of a Choose One card, in the card's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Choice {
    /// `choose 1`.
    First,
    /// `choose 2`.
    Second,
}

/// One action. Lists of legal moves follow the derived order.
///
/// It prints, parses and serializes in a log's words, but with slots of the hand in place of cards:
/// `play slot 2 at 1 on e0`, `mulligan slots 0 2`. A [`View`](super::View) has the words with cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Ends the turn.
    End,
    /// Plays a card from the hand.
    Play {
        /// Which card. Two copies are two moves.
        slot: HandSlot,
        /// Given exactly for a Choose One card.
        choice: Option<Choice>,
        /// Given exactly for a minion: the place that it takes.
        at: Option<Place>,
        /// Given exactly when the card must be aimed.
        target: Option<Target>,
    },
    /// Uses the hero power.
    Power {
        /// Given exactly when the power must be aimed.
        target: Option<Target>,
    },
    /// Attacks.
    Attack {
        /// On the mover's side.
        attacker: Place,
        /// On the opponent's side.
        defender: Place,
    },
    /// Answers Tracking with one of the cards shown, counted from 1 at the top of the deck.
    Pick(u8),
    /// Replaces cards of the opening hand. Bit `n` stands for slot `n`.
    Mulligan(u8),
}

/// The rule that a move breaks. A move that breaks several may be refused for any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's documentation")]
pub enum Illegal {
    #[error("the game is over")]
    GameOver,
    #[error("the mover must answer the mulligan first")]
    MulliganPending,
    #[error("the mulligans are over")]
    NoMulligan,
    #[error("the mover must answer Tracking with `pick` first")]
    PickPending,
    #[error("there is nothing to pick")]
    NothingToPick,
    #[error("there is no such card to pick")]
    NoSuchPick,
    #[error("the hand has no such card")]
    NoSuchCard,
    #[error("{card} costs {cost}, and the mover has {mana} mana")]
    NotEnoughMana { card: CardId, cost: i32, mana: u8 },
    #[error("the hero power has been used this turn")]
    PowerUsed,
    #[error("{0} needs a free slot on the board")]
    BoardFull(CardId),
    #[error("{0} needs a weapon")]
    NeedsWeapon(CardId),
    #[error("{0} needs more minions in play")]
    NeedsMinions(CardId),
    #[error("{0} has nothing left to summon")]
    NothingToSummon(CardId),
    #[error("{0} is in play already, and no two secrets may be alike")]
    DuplicateSecret(CardId),
    #[error("a player can have only 5 secrets")]
    TooManySecrets,
    #[error("{0} needs `choose 1` or `choose 2`")]
    ChoiceMissing(CardId),
    #[error("{0} offers no choice")]
    ChoiceSurplus(CardId),
    #[error("{0} needs a place from 1 to one past the last minion")]
    BadPlace(CardId),
    #[error("{0} is no minion, so it takes no place")]
    PlaceSurplus(CardId),
    #[error("{0} needs a target")]
    TargetMissing(CardId),
    #[error("{0} takes no target here")]
    TargetSurplus(CardId),
    #[error("there is no character at {0}")]
    NoSuchCharacter(Target),
    #[error("{0} cannot be aimed at {1}")]
    BadTarget(CardId, Target),
    #[error("the attacker has no Attack")]
    NoAttack,
    #[error("the attacker has used its attacks this turn")]
    AttacksUsed,
    #[error("the attacker is frozen")]
    Frozen,
    #[error("the attacker is unable to attack")]
    CannotAttack,
    #[error("the attacker arrived this turn and lacks Charge")]
    JustArrived,
    #[error("the defender has Stealth or is Immune")]
    DefenderHidden,
    #[error("a minion with Taunt is in the way")]
    TauntInTheWay,
    #[error("what {0} needs does not hold")]
    NeedUnmet(CardId),
}

/// Why a text stands for no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadMove {
    /// What is wrong with its words.
    #[error("{0}")]
    Unreadable(String),
    /// The rule that it breaks.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// It was read in the view of the player who waits.
    #[error("it is the opponent's turn")]
    NotTheMover,
}
