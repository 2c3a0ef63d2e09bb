//! Follows each piece through the events of a `classic` move.

use std::slice;

use stoker_engine::Player;
use stoker_engine::classic::{Actor, EventKind, HandSlot, Move, Place, Position, Story, Target};

use super::changes::{Called, Change, Changes, Exit, Fate, Rows, merge};
use crate::board::{Board, Piece, Side};

/// A move with its story, which leads from one board to the next.
pub struct Identities<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub story: &'a Story,
}

impl Identities<'_> {
    pub fn changes(&self, before: &Board, after: &Board) -> Changes {
        let rows = |player: Player| self.rows(player, &before.sides[player], &after.sides[player]);
        let mut changes = Changes(Player::BOTH.map(rows));
        let targets = match self.mv {
            Move::Attack { attacker, defender } => {
                vec![Target::Friendly(attacker), Target::Enemy(defender)]
            }
            Move::Play { target, .. } | Move::Power { target } => target.into_iter().collect(),
            _ => Vec::new(),
        };
        for target in targets {
            let (player, place) = locate(self.before.mover, target);
            changes.involve(player, place.0);
        }
        changes
    }

    /// Places shift within a move, so a minion keeps the number that the page draws on it.
    pub fn name(&self, actor: Actor) -> String {
        let Some(place) = actor.place.filter(|&place| place != Place::HERO) else {
            return actor.to_string();
        };
        if let Some(index) = self.index_before(actor) {
            return format!("{actor} (place {})", index + 1);
        }
        let mut last_seen = self.story.minions.iter().copied().chain(self.exits().map(|it| it.0));
        let last_seen = last_seen.find(|&other| is_same(other, actor));
        format!("{actor} (new, place {})", last_seen.and_then(|it| it.place).unwrap_or(place))
    }

    fn rows(&self, player: Player, old: &Side, new: &Side) -> Rows {
        use EventKind::*;
        let told = |is_it: &dyn Fn(EventKind) -> bool| self.kinds().any(is_it);
        let only = |old, new, is_replaced: bool| {
            merge(old, new, |_| is_replaced.then_some(Exit::Other), |_| is_replaced)
        };
        let ended = |piece: &Piece| {
            told(&|kind| {
                matches!(kind, Destroyed(it) | SecretRevealed(it)
                    if it.player == player && Some(it.card) == piece.card)
            })
        };
        let new_hero = told(&|kind| {
            matches!(kind, Transformed { target, .. }
                if (target.player, target.place) == (player, Some(Place::HERO)))
        });
        let new_power =
            told(&|kind| matches!(kind, PowerChanged { player: it, .. } if it == player));
        let kept = &self.story.kept_cards[player];
        let left_hand = |slot| (!kept.contains(&HandSlot(slot as u8))).then_some(Exit::Other);
        // No two secrets are alike, and new ones go last, as do new cards.
        let left_secrets = |index| {
            let secret: &Piece = &old.secrets()[index];
            let is_taken = !new.secrets().contains(secret);
            (is_taken || ended(secret)).then_some(Exit::Other)
        };
        // But a stolen secret keeps its place in the order of play.
        let is_new_secret = |index| !old.secrets().contains(&new.secrets()[index]);
        Rows {
            hero: only(slice::from_ref(&old.hero), slice::from_ref(&new.hero), new_hero),
            minions: self.minions(player, &old.minions, &new.minions),
            weapon: only(old.weapon(), new.weapon(), old.weapon().iter().any(ended)),
            power: only(old.power(), new.power(), new_power),
            secrets: merge(old.secrets(), new.secrets(), left_secrets, is_new_secret),
            hand: merge(old.hand(), new.hand(), left_hand, |_| false),
            choices: self.choices(old.choices(), new.choices()),
        }
    }

    fn minions(&self, player: Player, old: &[Piece], new: &[Piece]) -> Vec<Change> {
        let exits: Vec<_> = self.exits().filter(|(actor, _)| actor.player == player).collect();
        let exit = |index| {
            exits.iter().find(|(it, _)| self.index_before(*it) == Some(index)).map(|it| it.1)
        };
        let now: Vec<_> = self.story.minions.iter().filter(|it| it.player == player).collect();
        let is_new =
            |index: usize| self.index_before(*now[index]).is_none_or(|at| exit(at).is_some());
        let mut row = merge(old, new, exit, is_new);
        for change in row.iter_mut().filter(|change| change.fate == Fate::Came) {
            change.called = change.place.and_then(|at| self.played_at(*now[usize::from(at) - 1]));
        }

        // Those that came and went are on neither board.
        for &(actor, exit) in exits.iter().filter(|(actor, _)| self.index_before(*actor).is_none())
        {
            let piece = Piece { card: Some(actor.card), ..Piece::default() };
            let place = actor.place.map(|place| place.0);
            let index = row.iter().position(|change| change.place >= place).unwrap_or(row.len());
            let called = self.played_at(actor);
            row.insert(index, Change { called, ..Change::new(&piece, Fate::Left(exit)) });
        }
        row
    }

    fn choices(&self, old: &[Piece], new: &[Piece]) -> Vec<Change> {
        let mut row = merge(old, new, |_| Some(Exit::Other), |_| true);
        if let Move::Pick(number) = self.mv {
            for picked in row.iter_mut().filter(|it| it.called == Some(Called::Place(number))) {
                picked.fate = Fate::Stayed { before: picked.piece.clone() };
                picked.involved = true;
            }
        }
        row
    }

    fn kinds(&self) -> impl Iterator<Item = EventKind> {
        self.story.events.iter().map(|event| event.kind)
    }

    /// The minions that leave a row, in order.
    fn exits(&self) -> impl Iterator<Item = (Actor, Exit)> {
        let exits = self.kinds().filter_map(|kind| match kind {
            EventKind::Died(actor) => Some((actor, Exit::Died)),
            EventKind::ReturnedToHand(actor) => Some((actor, Exit::ToHand)),
            EventKind::Transformed { target, .. } => Some((target, Exit::Transformed)),
            EventKind::Removed(actor) => Some((actor, Exit::Other)),
            EventKind::ChangedSides(actor) => Some((actor, Exit::ChangedSides)),
            _ => None,
        });
        exits.filter(|(actor, _)| actor.id.is_some())
    }

    fn index_before(&self, actor: Actor) -> Option<usize> {
        let row = &self.before.sides[actor.player].board;
        row.iter().position(|minion| actor.id == Some(minion.order.into()))
    }

    /// A played minion is the first card to enter play, so its id follows all the earlier ones.
    fn played_at(&self, actor: Actor) -> Option<Called> {
        let Move::Play { at: Some(place), .. } = self.mv else { return None };
        let sides = self.before.sides.iter();
        let earlier = sides.map(|it| it.board.len() + it.secrets.len() + it.weapon.iter().len());
        let is_played = actor.id.map(usize::from) == Some(earlier.sum());
        (is_played && actor.player == self.before.mover).then_some(Called::At(place.0))
    }
}

/// On another side, a minion has another place and is drawn anew.
fn is_same(a: Actor, b: Actor) -> bool {
    (a.player, a.id) == (b.player, b.id)
}

pub fn locate(mover: Player, target: Target) -> (Player, Place) {
    match target {
        Target::Friendly(place) => (mover, place),
        Target::Enemy(place) => (mover.opponent(), place),
    }
}
