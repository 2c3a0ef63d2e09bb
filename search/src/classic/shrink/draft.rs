//! Moves that name cards instead of places, so that they survive changes around them.

use std::ops::Range;

use stoker_engine::classic::reference::Reference;
use stoker_engine::classic::{CardId, HandSlot, Move, Place, Position, Side, Target};
use stoker_engine::{Game, Player};

use super::substitute::like_plays;
use super::{Bounds, position};
use crate::classic::generate::{Action, Playthrough, alter};

/// A game that is being edited, and need not be legal.
#[derive(Clone)]
pub(super) struct Draft {
    pub start: Position,
    pub wishes: Vec<Wish>,
}

#[derive(Clone)]
pub(super) struct Wish {
    pub player: Player,
    pub action: Action,
    /// The card played, or the attacker.
    pub source: Option<Name>,
    /// The target, or the defender.
    pub target: Option<Name>,
    /// Whether its card may be played in another way.
    pub is_loose: bool,
}

/// A card in a hand or on a board, and how many copies of it are to its left.
#[derive(Clone, Copy)]
pub(super) struct Name(pub CardId, pub usize);

impl Name {
    fn at(cards: &[CardId], index: usize) -> Option<Name> {
        let card = *cards.get(index)?;
        Some(Name(card, cards[..index].iter().filter(|&&other| other == card).count()))
    }

    /// Its index, or that of the last copy if there are fewer now.
    fn find(self, cards: &[CardId]) -> Option<usize> {
        (0..cards.len()).filter(|&index| cards[index] == self.0).take(self.1 + 1).last()
    }
}

fn hand(side: &Side) -> Vec<CardId> {
    side.hand.iter().map(|held| held.card).collect()
}

fn board(side: &Side) -> Vec<CardId> {
    side.board.iter().map(|minion| minion.card).collect()
}

/// A move's card or attacker, and its target or defender, each with the side that it is on.
enum Part<'a> {
    Held(&'a mut HandSlot),
    Character(Player, &'a mut Place),
}

fn parts(mv: &mut Move, mover: Player) -> [Option<Part<'_>>; 2] {
    fn aimed(target: &mut Option<Target>, mover: Player) -> Option<Part<'_>> {
        target.as_mut().map(|target| match target {
            Target::Friendly(place) => Part::Character(mover, place),
            Target::Enemy(place) => Part::Character(mover.opponent(), place),
        })
    }
    match mv {
        Move::Play { slot, target, .. } => [Some(Part::Held(slot)), aimed(target, mover)],
        Move::Power { target } => [None, aimed(target, mover)],
        Move::Attack { attacker, defender } => [(mover, attacker), (mover.opponent(), defender)]
            .map(|(player, place)| Some(Part::Character(player, place))),
        Move::End | Move::Pick(_) | Move::Mulligan(_) => [None, None],
    }
}

impl Wish {
    fn new(before: &Position, action: &Action) -> Wish {
        let (player, mut mv) = (before.mover, action.mv);
        let [source, target] = parts(&mut mv, player).map(|part| match part? {
            Part::Held(slot) => Name::at(&hand(&before.sides[player]), slot.0.into()),
            Part::Character(owner, place) => {
                Name::at(&board(&before.sides[owner]), place.0.checked_sub(1)?.into())
            }
        });
        Wish { player, action: action.clone(), source, target, is_loose: false }
    }

    /// The move that it stands for now. A minion that is gone yields to the one in its place.
    fn resolve(&self, now: &Position) -> Option<Move> {
        let (own, mut mv) = (&now.sides[self.player], self.action.mv);
        if let Move::Play { at: Some(at), .. } = &mut mv {
            at.0 = at.0.min(own.board.len() as u8 + 1);
        }
        for (part, name) in parts(&mut mv, self.player).into_iter().zip([self.source, self.target])
        {
            match (part, name) {
                (Some(Part::Held(slot)), Some(name)) => slot.0 = name.find(&hand(own))? as u8,
                (Some(Part::Character(owner, place)), Some(name)) => {
                    let board = board(&now.sides[owner]);
                    let in_its_place = place.0.min(board.len() as u8);
                    place.0 = name.find(&board).map_or(in_its_place, |index| index as u8 + 1);
                }
                _ => {}
            }
        }
        (now.mover == self.player).then_some(mv)
    }
}

impl Draft {
    pub fn of(playthrough: &Playthrough) -> Draft {
        let mut game = playthrough.reference_after(0);
        let wishes = playthrough.actions.iter().map(|action| {
            let wish = Wish::new(&game.snapshot().position, action);
            game.play_unchecked(action.mv, &mut action.chance());
            wish
        });
        Draft { wishes: wishes.collect(), start: playthrough.start.clone() }
    }

    /// Makes each move that is still legal. `None` if the set-up is impossible or out of bounds.
    pub fn play(mut self, bounds: Bounds<'_>) -> Option<Playthrough> {
        let mut game = Reference::new(&self.start).ok().or_else(|| {
            alter::revive(&mut self.start);
            Reference::new(&self.start).ok()
        })?;
        let mut record = Playthrough::new(self.start.normalized().ok()?);
        if !bounds.allow_start(&record.start) {
            return None;
        }
        let mut now = game.snapshot();
        for wish in &self.wishes {
            let Some(mv) = wish.resolve(&now.position) else { continue };
            let rightmost = Place(now.position.sides[wish.player].board.len() as u8 + 1);
            let others = if wish.is_loose { like_plays(mv, rightmost) } else { Vec::new() };
            // A battlecry whose last target is gone is played without one.
            let mut ways = [mv, unaimed(mv)].into_iter().chain(others);
            let Some(mv) = ways.find(|&mv| game.check(mv).is_ok()) else {
                continue;
            };
            let action = Action::play(&mut game, mv, wish.action.chance());
            let before = std::mem::replace(&mut now, game.snapshot());
            if !bounds.allow_action(&before, &action, &now) {
                return None;
            }
            record.actions.push(action);
        }
        bounds.allow_end(&now).then_some(record)
    }

    pub fn without(&self, moves: Range<usize>) -> Draft {
        let mut draft = self.clone();
        draft.wishes.drain(moves);
        draft
    }

    /// Starts from `start`, without the first `skipped` moves.
    pub fn restarted(&self, skipped: usize, start: Position) -> Draft {
        Draft { start, wishes: self.wishes[skipped..].to_vec() }
    }

    /// With player 1 to move, and a plain set-up.
    pub fn conformed(&self, bounds: Bounds<'_>) -> Draft {
        let draft = if self.start.mover == Player::First { self.clone() } else { self.swapped() };
        Draft { start: bounds.conform(&draft.start), ..draft }
    }

    fn swapped(&self) -> Draft {
        let mut draft = self.restarted(0, position::swapped(&self.start));
        draft.wishes.iter_mut().for_each(|wish| wish.player = wish.player.opponent());
        draft
    }

    /// Every draft that is one small step simpler.
    pub fn simpler(&self) -> Vec<Draft> {
        let mut drafts = vec![self.conformed(Bounds::NONE), self.swapped()];
        let starts = position::simpler_positions(&self.start).into_iter();
        drafts.extend(starts.map(|start| self.restarted(0, start)));
        let mut texts: Vec<CardId> = position::cards(&self.start).collect();
        texts.sort();
        texts.dedup();
        for card in texts {
            drafts.extend(
                position::stand_ins(&self.start.format, card)
                    .map(|plain| self.with_card_replaced(card, plain)),
            );
        }
        for (index, wish) in self.wishes.iter().enumerate() {
            drafts.extend(wish.simpler().into_iter().map(|wish| {
                let mut draft = self.clone();
                draft.wishes[index] = wish;
                draft
            }));
        }
        drafts
    }

    fn with_card_replaced(&self, old: CardId, new: CardId) -> Draft {
        let mut draft = self.restarted(0, position::with_card_replaced(&self.start, old, new));
        for wish in &mut draft.wishes {
            if let (Move::Play { choice, .. }, Some(Name(card, _))) =
                (&mut wish.action.mv, wish.source)
            {
                *choice = choice.filter(|_| card != old);
            }
            let names = [&mut wish.source, &mut wish.target].into_iter().flatten();
            names.filter(|name| name.0 == old).for_each(|name| name.0 = new);
        }
        draft
    }

    /// Every draft with two moves fewer, such as two ends of turns.
    pub fn without_pairs(&self) -> Vec<Draft> {
        let pairs =
            (0..self.wishes.len()).flat_map(|late| (0..late).map(move |early| (early, late)));
        pairs.map(|(early, late)| self.without(late..late + 1).without(early..early + 1)).collect()
    }
}

impl Wish {
    /// The same with the first outcomes, in the usual place, or aimed at the enemy hero.
    fn simpler(&self) -> Vec<Wish> {
        let mut wishes = [(); 3].map(|()| self.clone());
        let [unrolled, rightmost, at_hero] = &mut wishes;
        unrolled.action.rolls.clear();
        if let Move::Play { at: Some(at), .. } = &mut rightmost.action.mv {
            at.0 = u8::MAX;
        }
        at_hero.target = None;
        match &mut at_hero.action.mv {
            Move::Play { target: Some(target), .. } | Move::Power { target: Some(target) } => {
                *target = Target::Enemy(Place::HERO);
            }
            Move::Attack { defender, .. } => *defender = Place::HERO,
            Move::Mulligan(slots) => *slots = 0,
            _ => {}
        }
        wishes.into_iter().filter(|wish| wish.action != self.action).collect()
    }
}

fn unaimed(mut mv: Move) -> Move {
    if let Move::Play { target, .. } = &mut mv {
        *target = None;
    }
    mv
}
