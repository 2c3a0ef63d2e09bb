//! A set-up that a real game could hold, and the turn that is meant to be played from it.

use std::sync::LazyLock;

use stoker_engine::chance::{Recorder, Roll};
use stoker_engine::classic::deck::Deck;
use stoker_engine::classic::{
    Ability, CardId, Class, HandCard, Kind, Minion, Move, Position, Secret, State, Story, Weapon,
    limits,
};
use stoker_engine::{Game, Player, Rng};

use super::goal::{Goal, Nearness};
use crate::classic::lethal::intent::{Intent, source};
use crate::shrink::Case;

/// The most that a player's cards in play may have cost together: one turn's mana.
const BUDGET: u32 = limits::MANA as u32;
/// Cards in each deck. Since neither may run out, no finding comes from fatigue.
const DECK: usize = 20;
/// The longest turn.
const MAX_MOVES: usize = 30;

/// What the decks hold: the cheapest minion without text that is not in the pool. It is never played.
static FILLER: LazyLock<CardId> = LazyLock::new(|| {
    let is_blank = |id: &CardId| {
        let card = id.card();
        (card.kind, card.tribe) == (Kind::Minion, None)
            && card.keywords.is_empty()
            && !id.is_collectible()
            && Ability::all_of(*id).next().is_none()
    };
    let blanks = CardId::ALL.iter().copied().filter(is_blank);
    blanks.min_by_key(|id| id.card().cost).expect("some token has no text")
});

/// The cards that a deck of this class may hold.
pub(super) fn pool(class: Class) -> &'static [CardId] {
    static POOLS: LazyLock<[Vec<CardId>; 9]> = LazyLock::new(|| {
        let allowed =
            |class| CardId::ALL.iter().copied().filter(move |&it| Deck::allows(class, it));
        Class::PLAYABLE.map(|class| allowed(class).collect())
    });
    &POOLS[class as usize]
}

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
pub(super) struct Scene {
    pub classes: [Class; 2],
    pub cards: Vec<(Zone, CardId)>,
    pub decks: [usize; 2],
    pub line: Vec<Intent>,
    /// Seeds each move's rolls afresh, so that dropping one move does not change another's.
    pub luck: u64,
}

impl Case for Scene {
    type Size = (usize, usize, usize);

    fn size(&self) -> Self::Size {
        (self.cards.len(), self.line.len(), self.decks.iter().sum())
    }
}

impl Scene {
    pub fn empty(classes: [Class; 2], luck: u64) -> Scene {
        Scene { classes, cards: Vec::new(), decks: [DECK; 2], line: Vec::new(), luck }
    }

    /// Whether the card can join the others, by the rules of decks and within the budget.
    pub fn has_room(&self, zone: Zone, id: CardId) -> bool {
        let card = id.card();
        let in_zone = self.cards.iter().filter(|it| it.0 == zone).map(|it| it.1.card());
        let copies =
            self.cards.iter().filter(|it| (it.0.owner(), it.1) == (zone.owner(), id)).count();
        if copies >= if card.legendary { 1 } else { 2 } {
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
        let mut position = Position::new(self.classes);
        for player in Player::BOTH {
            position.sides[player].deck = vec![*FILLER; self.decks[player]];
        }
        for &(zone, card) in &self.cards {
            let side = &mut position.sides[zone.owner()];
            match (zone, card.card().kind) {
                (Zone::Hand, _) => side.hand.push(HandCard::new(card)),
                (_, Kind::Minion) => side.board.push(Minion::new(card)),
                (_, Kind::Weapon) => side.weapon = Some(Weapon::new(card)),
                _ => side.secrets.push(Secret::new(card)),
            }
        }
        position
    }

    pub fn start(&self, goal: Goal) -> Turn {
        Turn {
            goal,
            luck: self.luck,
            state: State::new(&self.position()).expect("`has_room` keeps a scene valid"),
            line: Vec::new(),
            moves: Vec::new(),
            nearness: Nearness::Short(0),
            useful: 0,
        }
    }

    /// Plays the line, skipping what cannot be done.
    pub fn play(&self, goal: Goal) -> Turn {
        let mut turn = self.start(goal);
        turn.follow(&self.line);
        turn
    }
}

/// A turn that is being played.
pub(super) struct Turn {
    goal: Goal,
    luck: u64,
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
        if source(&self.state, mv) == Some(*FILLER) && matches!(mv, Move::Play { .. }) {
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
