//! A set-up that a real game could hold, and the turn that is meant to be played from it.

use stoker_engine::chance::{Recorder, Roll};

use stoker_engine::classic::{
    CardId, Class, HandCard, Kind, Move, Position, Secret, State, Story, limits,
};
use stoker_engine::{Game, Player, Rng};

use super::goal::{Goal, Nearness};
use super::ground::Ground;
use crate::classic::lethal::intent::{Intent, source};
use crate::shrink::Case;

/// The most that a player's cards in play may have cost together: one turn's mana.
const BUDGET: u32 = limits::MANA as u32;
/// Cards in each deck. Since neither may run out, no finding comes from fatigue.
const DECK: usize = 20;
/// The longest turn.
const MAX_MOVES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Zone {
    /// Player 1's.
    Hand,
    /// On the board, equipped, or set as a secret.
    InPlay(Player),
}

impl Zone {
    pub fn owner(self) -> Player {
        match self {
            Zone::Hand => Player::First,
            Zone::InPlay(player) => player,
        }
    }
}

#[derive(Clone, Debug, Hash)]
pub(super) struct Scene<'a> {
    pub ground: &'a Ground,
    pub classes: [Class; 2],
    pub cards: Vec<(Zone, CardId)>,
    pub decks: [usize; 2],
    pub line: Vec<Intent>,
    /// Seeds each move's rolls afresh, so that dropping one move does not change another's.
    pub luck: u64,
}

impl Case for Scene<'_> {
    type Size = (usize, usize, usize);

    fn size(&self) -> Self::Size {
        (self.cards.len(), self.line.len(), self.decks.iter().sum())
    }
}

impl<'a> Scene<'a> {
    pub fn empty(ground: &'a Ground, classes: [Class; 2], luck: u64) -> Scene<'a> {
        Scene { ground, classes, cards: Vec::new(), decks: [DECK; 2], line: Vec::new(), luck }
    }

    /// Whether the card can join the others, by the rules of decks and within the budget.
    pub fn has_room(&self, zone: Zone, id: CardId) -> bool {
        let format = self.ground.format;
        let card = format.card(id);
        let in_zone = self.cards.iter().filter(|it| it.0 == zone).map(|it| format.card(it.1));
        let copies =
            self.cards.iter().filter(|it| (it.0.owner(), it.1) == (zone.owner(), id)).count();
        if copies >= card.copy_limit() {
            return false;
        }
        if zone == Zone::Hand {
            return in_zone.count() < limits::HAND;
        }
        let cost: u32 = in_zone.clone().chain([card]).map(|it| u32::from(it.cost)).sum();
        let alike = in_zone.filter(|it| it.kind == card.kind).count();
        cost <= BUDGET
            && match card.kind {
                Kind::Minion => alike < limits::BOARD,
                Kind::Weapon => alike == 0,
                _ => card.is_secret() && copies == 0 && alike < limits::SECRETS,
            }
    }

    pub fn position(&self) -> Position {
        let format = self.ground.format;
        let mut position = format.position(self.classes);
        for player in Player::BOTH {
            position.sides[player].deck = vec![self.ground.filler; self.decks[player]];
        }
        for &(zone, card) in &self.cards {
            let side = &mut position.sides[zone.owner()];
            match (zone, format.card(card).kind) {
                (Zone::Hand, _) => side.hand.push(HandCard::new(card)),
                (_, Kind::Minion) => side.board.push(format.card(card).minion()),
                (_, Kind::Weapon) => side.weapon = Some(format.card(card).weapon()),
                _ => side.secrets.push(Secret::new(card)),
            }
        }
        position
    }

    /// `None` if the set-up is impossible, as when an aura would kill a minion.
    pub fn start(&self, goal: Goal) -> Option<Turn> {
        Some(Turn {
            goal,
            luck: self.luck,
            filler: self.ground.filler,
            state: State::within(self.ground.format, &self.position()).ok()?,
            line: Vec::new(),
            moves: Vec::new(),
            nearness: Nearness::Short(0),
            useful: 0,
        })
    }

    /// Plays the line, skipping what cannot be done.
    pub fn play(&self, goal: Goal) -> Option<Turn> {
        let mut turn = self.start(goal)?;
        turn.follow(&self.line);
        Some(turn)
    }
}

/// A turn that is being played.
pub(super) struct Turn {
    goal: Goal,
    luck: u64,
    filler: CardId,
    pub state: State,
    line: Vec<Intent>,
    pub moves: Vec<(Move, Vec<Roll>)>,
    /// The nearest that it has come, and after how many moves.
    pub nearness: Nearness,
    useful: usize,
}

impl Turn {
    pub fn is_over(&self) -> bool {
        self.nearness == Nearness::Reached
            || self.state.outcome().is_some()
            || self.state.mover() != Player::First
            || self.line.len() == MAX_MOVES
    }

    pub fn follow(&mut self, intents: &[Intent]) {
        for intent in intents {
            if !self.is_over()
                && let Some(mv) = intent.resolve(&self.state)
            {
                self.play(mv);
            }
        }
    }

    /// Makes a legal move, unless the hunt forbids it.
    pub fn play(&mut self, mv: Move) -> bool {
        if source(&self.state, mv) == Some(self.filler) && matches!(mv, Move::Play { .. }) {
            return false;
        }
        let (mut after, mut chance) = (self.state, Recorder::new(self.rng()));
        let mut story = Story::default();
        if self.goal.reads_story(mv) {
            story = after.play_traced(mv, &mut chance).expect("the move is legal");
        } else {
            after.play_unchecked(mv, &mut chance);
        }
        let Some(nearness) = self.goal.judge(&after, &story) else { return false };
        if Player::BOTH.into_iter().any(|it| after.deck_len(it) == 0) && has_fatigue(&after) {
            return false;
        }
        self.line.push(Intent::new(&self.state, mv));
        self.moves.push((mv, chance.into_rolls()));
        self.state = after;
        if nearness > self.nearness {
            (self.nearness, self.useful) = (nearness, self.line.len());
        }
        true
    }

    /// The source of any move's rolls.
    pub fn rng(&self) -> Rng {
        Rng::new(self.luck, 0)
    }

    /// The line up to where it came nearest, and at most `spare` moves more.
    pub fn into_line(mut self, spare: usize) -> Vec<Intent> {
        self.line.truncate(self.useful + spare);
        self.line
    }
}

fn has_fatigue(state: &State) -> bool {
    state.snapshot().position.sides.iter().any(|side| side.fatigue > 0)
}
