//! How the deck as it is did: against each opponent, and with each of its cards.

use serde::{Deserialize, Serialize};
use stoker_engine::classic::{CardId, Move, Phase, State};
use stoker_engine::{Game, Player};
use stoker_search::play::{Record, Tally};

/// What became of a card's copies in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fate {
    /// One was in the hand that was dealt.
    pub offered: bool,
    /// One of those stayed through the mulligan.
    pub kept: bool,
    /// One was in the hand at any time after the mulligans.
    pub drawn: bool,
    pub played: bool,
}

/// The fate of each of these cards, in the hands of the player in this seat.
pub fn fates(game: &Record<State>, seat: Player, cards: &[CardId]) -> Vec<Fate> {
    let mut fates = vec![Fate::default(); cards.len()];
    for (position, &(mv, _)) in game.positions().zip(&game.moves) {
        let own_move = (position.mover() == seat).then_some(mv);
        for (card, held_at) in position.hand(seat).zip(0_u8..) {
            let Some(place) = cards.iter().position(|&it| it == card) else { continue };
            let fate = &mut fates[place];
            fate.drawn |= position.phase() != Phase::Mulligan;
            match own_move {
                Some(Move::Mulligan(replaced)) => {
                    fate.offered = true;
                    fate.kept |= replaced >> held_at & 1 == 0;
                }
                Some(Move::Play { slot, .. }) => fate.played |= slot.0 == held_at,
                _ => {}
            }
        }
    }
    fates
}

/// The games in which a card had each [`Fate`].
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct CardGames {
    pub offered: Tally,
    pub kept: Tally,
    pub drawn: Tally,
    pub played: Tally,
}

#[derive(Serialize, Deserialize)]
pub struct Usage {
    /// For each deck of the field.
    pub matchups: Vec<Tally>,
    /// For each different card of the deck.
    pub cards: Vec<CardGames>,
}

impl Usage {
    pub fn new(opponents: usize, cards: usize) -> Usage {
        let matchups = vec![Tally::default(); opponents];
        Usage { matchups, cards: vec![CardGames::default(); cards] }
    }

    pub fn add(&mut self, opponent: usize, result: Tally, fates: &[Fate]) {
        let add = |games: &mut Tally, counts: bool| {
            if counts {
                *games = *games + result;
            }
        };
        add(&mut self.matchups[opponent], true);
        for (games, fate) in self.cards.iter_mut().zip(fates) {
            add(&mut games.offered, fate.offered);
            add(&mut games.kept, fate.kept);
            add(&mut games.drawn, fate.drawn);
            add(&mut games.played, fate.played);
        }
    }

    pub fn tallies(&self) -> impl Iterator<Item = Tally> {
        let of_cards = self.cards.iter().flat_map(|it| [it.offered, it.kept, it.drawn, it.played]);
        self.matchups.iter().copied().chain(of_cards)
    }
}
