//! The attachments of a minion in a position.

use arrayvec::ArrayVec;

use super::{CardId, limits};
use crate::Player;

/// The attachments of the `classic` format's cards. They run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grant {
    /// The minion comes back when it dies.
    AncestralSpirit,
    /// The caster draws when the minion attacks.
    BlessingOfWisdom,
    /// The minion is destroyed when the caster's turn starts.
    Corruption,
    /// The minion is destroyed when the caster's turn starts.
    Nightmare,
    /// The minion is destroyed when the turn ends.
    PowerOverwhelming,
    /// The minion leaves a Treant when it dies.
    SoulOfTheForest,
}

impl Grant {
    /// Every kind, in running order.
    pub const ALL: &'static [Grant] = {
        use Grant::*;
        &[
            AncestralSpirit,
            BlessingOfWisdom,
            Corruption,
            Nightmare,
            PowerOverwhelming,
            SoulOfTheForest,
        ]
    };

    /// The card that grants it.
    pub const fn card(self) -> CardId {
        match self {
            Grant::AncestralSpirit => CardId::AncestralSpirit,
            Grant::BlessingOfWisdom => CardId::BlessingOfWisdom,
            Grant::Corruption => CardId::Corruption,
            Grant::Nightmare => CardId::Nightmare,
            Grant::PowerOverwhelming => CardId::PowerOverwhelming,
            Grant::SoulOfTheForest => CardId::SoulOfTheForest,
        }
    }
}

/// How many attachments a minion has from each card and caster: up to 15, of up to 8 cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grants {
    /// Those in use come first, in order.
    cards: [CardId; limits::ATTACHED_CARDS],
    /// Player 1's in the low four bits.
    counts: [u8; limits::ATTACHED_CARDS],
}

impl Default for Grants {
    fn default() -> Grants {
        Grants::NONE
    }
}

impl Grants {
    /// None at all.
    pub const NONE: Grants = Grants {
        cards: [CardId::Wisp; limits::ATTACHED_CARDS],
        counts: [0; limits::ATTACHED_CARDS],
    };

    /// How many there are of this kind and caster.
    pub fn count(self, grant: Grant, caster: Player) -> u8 {
        self.count_attached(grant.card(), caster)
    }

    /// With one more, or `None` past a limit.
    #[must_use]
    pub fn with(self, grant: Grant, caster: Player) -> Option<Grants> {
        self.with_attached(grant.card(), caster)
    }

    /// Each [`Grant`] with its caster, in running order. [`Grants::attached`] has all cards' too.
    pub fn iter(self) -> impl Iterator<Item = (Grant, Player)> {
        self.attached().filter_map(|(card, caster)| {
            Some((*Grant::ALL.iter().find(|grant| grant.card() == card)?, caster))
        })
    }

    /// Each attachment, as the card that gave it and its caster, in running order.
    pub fn attached(self) -> impl Iterator<Item = (CardId, Player)> {
        let kinds = self.cards().flat_map(|card| Player::BOTH.map(|caster| (card, caster)));
        kinds.flat_map(move |it| std::iter::repeat_n(it, self.count_attached(it.0, it.1).into()))
    }

    /// With one more attachment of this card, or `None` past a limit.
    #[must_use]
    pub fn with_attached(mut self, card: CardId, caster: Player) -> Option<Grants> {
        let (used, shift) = (self.cards().count(), 4 * caster as u8);
        // Cards are slow to order, and most attachments join one of their own.
        let index = match self.cards[..used].iter().position(|&attached| attached == card) {
            Some(index) if self.counts[index] >> shift & 0xf == limits::GRANTS => return None,
            Some(index) => index,
            None if used == limits::ATTACHED_CARDS => return None,
            None => {
                let index = self.cards[..used].partition_point(|&earlier| earlier < card);
                self.cards[index..].rotate_right(1);
                self.counts[index..].rotate_right(1);
                self.cards[index] = card;
                index
            }
        };
        self.counts[index] += 1 << shift;
        Some(self)
    }

    /// From different cards, each with player 1's count in the low four bits and player 2's above.
    pub(crate) fn sorted(attached: impl Iterator<Item = (CardId, u8)>) -> Grants {
        let mut attached: ArrayVec<_, { limits::ATTACHED_CARDS }> = attached.collect();
        attached.sort_unstable_by_key(|&(card, _)| card);
        let mut grants = Grants::NONE;
        for (index, (card, counts)) in attached.into_iter().enumerate() {
            (grants.cards[index], grants.counts[index]) = (card, counts);
        }
        grants
    }

    pub(crate) fn count_attached(self, card: CardId, caster: Player) -> u8 {
        let index = self.cards().position(|attached| attached == card);
        index.map_or(0, |index| self.counts[index] >> (4 * caster as u8) & 0xf)
    }

    /// The different cards, in order.
    pub(crate) fn cards(self) -> impl Iterator<Item = CardId> {
        self.cards
            .into_iter()
            .zip(self.counts)
            .take_while(|&(_, counts)| counts != 0)
            .map(|it| it.0)
    }
}
