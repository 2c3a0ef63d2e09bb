//! The words for what happens in a `classic` log.

use std::sync::LazyLock;

use stoker_engine::classic::mechanics::Mechanics;
use stoker_engine::classic::{
    Actor, EventKind, Keywords, Kind, Move, Phase, Place, Snapshot, State, Story, limits,
};
use stoker_engine::{Game, Player};
use stoker_search::classic::generate::Playthrough;

use crate::stress::trace::{KINDS, SET_UP, Step, Tag, Trace};

/// The words beside the [`KINDS`] and the mechanics' names.
const WORDS: [Tag; 34] = [
    "@hand-cards",
    "@deck-cards",
    "@minions",
    "@minion",
    "@spell",
    "@trigger",
    "@hero-damage",
    "@minion-damage",
    "@death",
    "@card-drawn",
    "@wounded",
    "@full-board",
    "@full-hand",
    "@placement",
    "@overload",
    "@hero-attack",
    "@second-attack",
    "@armor-hit",
    "@armor-gained",
    "@shield-lost",
    "@fatigue",
    "@burn",
    "@discard",
    "@lethal",
    "@overkill",
    "@exact-kill",
    "@drawn-game",
    "@secret-revealed",
    "@redirect",
    "@counter",
    "@weapon-lost",
    "@several-deaths",
    "@several-triggers",
    "@turn-limit",
];

/// Mechanics that count while a card with them is in play.
const STANDING: Mechanics = Mechanics::AURA.union(Mechanics::ENRAGE).union(Mechanics::SPELL_DAMAGE);

/// Every word that a step may have.
pub fn words() -> impl Iterator<Item = Tag> {
    KINDS.into_iter().chain(WORDS).chain(words_of(Mechanics::all()))
}

fn words_of(mechanics: Mechanics) -> impl Iterator<Item = Tag> {
    static NAMES: LazyLock<Vec<(Mechanics, String)>> =
        LazyLock::new(|| Mechanics::all().iter().map(|it| (it, format!("@{it}"))).collect());
    NAMES.iter().filter(move |(it, _)| mechanics.contains(*it)).map(|(_, name)| name.as_str())
}

pub fn trace(game: &Playthrough) -> Trace {
    let start = game.start();
    let mut state = State::within(&start.format, start).expect("a case's set-up is valid");
    let mut before = state.snapshot();
    let mut steps = vec![set_up(&before)];
    for (mv, mut chance) in game.moves() {
        let story = state.play_traced(mv, &mut chance).expect("a case's moves are legal");
        let (after, mut step) = (state.snapshot(), Step::default());
        [&before, &after].into_iter().for_each(|state| note_board(&mut step, state));
        note_move(&mut step, mv, &before);
        note_story(&mut step, &story, &before);
        step.note([(
            "@turn-limit",
            mv == Move::End && before.position.turn + 1 == limits::DRAWN_TURN,
        )]);
        step.is_unfinished = after.position.phase == Phase::Tracking && after.outcome.is_none();
        steps.push(step);
        before = after;
    }
    Trace::new(steps)
}

fn set_up(state: &Snapshot) -> Step {
    let mut step = Step::default();
    note_board(&mut step, state);
    for side in &state.position.sides {
        let cards = side.hand.iter().map(|held| held.card).chain(side.deck.iter().copied());
        step.tags.extend(cards.map(|card| card.slug()));
        step.note([
            (SET_UP, true),
            ("@hand-cards", !side.hand.is_empty()),
            ("@deck-cards", !side.deck.is_empty()),
            ("@armor", side.hero.armor > 0),
            ("@wounded", side.board.iter().any(|minion| minion.damage > 0)),
        ]);
    }
    step
}

/// What is in play.
fn note_board(step: &mut Step, state: &Snapshot) {
    let mut mechanics = Mechanics::empty();
    for (side, now) in state.position.sides.iter().zip(&state.current) {
        for (minion, stats) in side.board.iter().zip(&now.board) {
            let printed = state.position.format.card(minion.card).mechanics();
            mechanics |= Mechanics::from(stats.keywords) | (printed & STANDING);
            step.tags.insert(minion.card.slug());
        }
        mechanics |= Mechanics::from(now.hero_keywords);
        let others = side.secrets.iter().map(|it| it.card).chain(side.weapon.map(|it| it.card));
        step.tags.extend(others.map(|card| card.slug()));
        step.note([
            ("@minions", !side.board.is_empty()),
            ("@full-board", side.board.len() == limits::BOARD),
            ("@full-hand", side.hand.len() == limits::HAND),
            ("@weapon", side.weapon.is_some()),
            ("@secret", !side.secrets.is_empty()),
            ("@overkill", side.hero.health < 0),
        ]);
    }
    step.tags.extend(words_of(mechanics));
    let is_draw = state.outcome == Some(stoker_engine::Outcome::Draw);
    step.note([("@lethal", state.outcome.is_some()), ("@drawn-game", is_draw)]);
}

fn note_move(step: &mut Step, mv: Move, before: &Snapshot) {
    let side = &before.position.sides[before.position.mover];
    match mv {
        Move::Play { slot, at, choice, .. } => {
            let index = usize::from(slot.0);
            let card = before.position.format.card(side.hand[index].card);
            step.played = Some(card.id.slug());
            step.note([
                ("@play", true),
                ("@minion", card.kind == Kind::Minion),
                ("@spell", card.kind == Kind::Spell),
                ("@overload", card.overload > 0),
                ("@choice", choice.is_some()),
                ("@placement", at.is_some_and(|at| usize::from(at.0) <= side.board.len())),
                (
                    "@cost",
                    before.current[before.position.mover].costs[index] != i32::from(card.cost),
                ),
            ]);
        }
        Move::Power { .. } => {
            step.played = Some(side.power.slug());
            step.note([("@power", true)]);
        }
        Move::Attack { attacker, .. } => {
            let minion = usize::from(attacker.0).checked_sub(1).map(|index| &side.board[index]);
            step.acting.extend(
                minion
                    .map_or(side.weapon.map(|it| it.card), |it| Some(it.card))
                    .map(|it| it.slug()),
            );
            let made = minion.map_or(side.hero.attacks_made, |minion| minion.attacks_made);
            step.note([
                ("@attack", true),
                ("@hero-attack", minion.is_none()),
                ("@second-attack", made > 0),
            ]);
        }
        Move::End => step.note([("@end", true)]),
        Move::Pick(_) | Move::Mulligan(_) => step.note([("@pick", true)]),
    }
    step.acting.extend(step.played);
    step.tags.extend(step.played);
}

fn note_story(step: &mut Step, story: &Story, before: &Snapshot) {
    let format = &before.position.format;
    for &ability in &story.abilities {
        step.tags.extend(words_of(format.card(ability.card()).mechanics_of(ability)));
        step.tags.insert(ability.card().slug());
        step.acting.push(ability.card().slug());
    }
    let mut armor = Player::BOTH.map(|player| before.position.sides[player].hero.armor);
    let (mut deaths, mut triggers) = (0, 0);
    for event in &story.events {
        use EventKind::*;
        let (word, card) = match event.kind {
            Damaged {
                target: Actor { player, place: Some(Place::HERO), .. }, armor: left, ..
            } => {
                step.note([("@armor-hit", std::mem::replace(&mut armor[player], left) > left)]);
                ("@hero-damage", None)
            }
            ArmorGained { player, amount } => {
                armor[player] += amount;
                ("@armor-gained", None)
            }
            Triggered(actor) | Deathrattle(actor) | SecretRevealed(actor) => {
                triggers += 1;
                step.note([("@secret-revealed", matches!(event.kind, SecretRevealed(_)))]);
                ("@trigger", Some(actor.card))
            }
            Died(actor) if actor.place != Some(Place::HERO) => {
                deaths += 1;
                ("@death", Some(actor.card))
            }
            Damaged { health, .. } => {
                step.note([("@exact-kill", health == 0)]);
                ("@minion-damage", None)
            }
            ShieldBroken(_) => ("@shield-lost", None),
            Gained(_, keywords) if keywords.contains(Keywords::FROZEN) => ("@freeze", None),
            Healed { .. } => ("@healing", None),
            Redirected(_) => ("@redirect", None),
            Countered(_) => ("@counter", None),
            Destroyed(_) => ("@weapon-lost", None),
            Fatigued { .. } => ("@fatigue", None),
            Drew { card, .. } => ("@card-drawn", Some(card)),
            Received { card, .. } => ("@hand", Some(card)),
            Burned { card, .. } => ("@burn", Some(card)),
            Discarded { card, .. } => ("@discard", Some(card)),
            _ => continue,
        };
        step.tags.extend([word].into_iter().chain(card.map(|card| card.slug())));
    }
    step.note([("@several-deaths", deaths > 1), ("@several-triggers", triggers > 1)]);
}
